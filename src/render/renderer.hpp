#pragma once

#include "render/frame.hpp"
#include "render/gl.hpp"
#include "render/glyphs.hpp"
#include "render/level_renderer.hpp"
#include "render/sun.hpp"

#include <optional>

namespace strafelab {

/// Draws a `RenderFrame` into the window. It needs an OpenGL context for its whole life.
///
/// It runs the passes in order; those that draw off screen are in passes.cpp. A `LevelRenderer`
/// holds the level's mesh, which is uploaded once. Each surface has one of the map's materials, or
/// one of the lab's (lab_style.hpp). Signs and props are plain lists of triangles.
class Renderer {
public:
    Renderer();

    void draw(const RenderFrame& frame, glm::ivec2 size, Quality quality);

    /// In the last frame.
    [[nodiscard]] int draw_calls() const { return draw_calls_; }

private:
    struct Programs {
        explicit Programs(Quality quality);
        Program depth, solid, sky, backdrop, liquid, veil, sign, prop, occlusion, blur, copy;
    };

    /// What the higher qualities draw into before the window.
    struct Buffers {
        Buffers(glm::ivec2 size, Quality quality);
        GlObject multisampled{glGenFramebuffers, glDeleteFramebuffers};
        GlObject colour{glGenRenderbuffers, glDeleteRenderbuffers};
        GlObject depth{glGenRenderbuffers, glDeleteRenderbuffers};
        Target resolved, coarse_depth, noisy_occlusion, occlusion;
    };

    void prepare(const RenderFrame& frame, glm::ivec2 size, Quality quality);
    void upload(const std::vector<Sign>& signs);
    /// Returns whether the level or its materials have changed since the last frame.
    bool choose_level_renderer(const std::shared_ptr<const MaterialSet>& material_set);
    void set_view(const Program& program, const RenderFrame& frame,
                  const glm::mat4& view_projection) const;
    void draw_sky(const LevelRenderer::SetView& set);
    void draw_shadows(const RenderFrame& frame);
    void draw_occlusion(const RenderFrame& frame, const glm::mat4& lens, const glm::mat4& view);
    void draw_world(const RenderFrame& frame, const glm::mat4& view_projection);
    void draw_gun(const RenderFrame& frame, const glm::mat4& view);
    void resolve();
    void draw_with(const Program& program, LabMaterial material);
    void draw_with(const Program& program, const DrawList& mesh);
    void cover_screen(const Program& program);

    std::shared_ptr<const Level> level_;
    std::shared_ptr<const std::vector<Sign>> reworded_signs_;
    glm::ivec2 size_{0};
    Quality quality_ = Quality::low;
    std::optional<Programs> programs_;
    std::optional<Buffers> buffers_;
    std::optional<Glyphs> glyphs_;
    Texture glyph_texture_;
    Target shadows_;
    Sun sun_;
    bool needs_sun_ = true;
    // Both are kept, so that switching textures on and off is quick.
    std::shared_ptr<LevelRenderer> textured_, untextured_;
    std::shared_ptr<LevelRenderer> shown_;  ///< One of those two.
    DrawList signs_, props_, gun_;
    GlObject no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    int draw_calls_ = 0;
};

}  // namespace strafelab
