#pragma once

#include "render/frame.hpp"
#include "render/gl.hpp"
#include "render/glyphs.hpp"
#include "render/sun.hpp"
#include "render/textured_renderer.hpp"

#include <optional>

namespace strafelab {

/// Draws a `RenderFrame` into the window. It needs an OpenGL context for its whole life. A level is
/// uploaded once. In the lab's style (level_mesh.hpp) it takes the same few draw calls however
/// large it is; with its own textures, a `TexturedRenderer` draws it in batches. passes.cpp has the
/// shadow and occlusion passes, and props.hpp everything that is not the level.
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
    void change_look(const std::shared_ptr<const MaterialSet>& material_set);
    void set_view(const Program& program, const RenderFrame& frame,
                  const glm::mat4& view_projection) const;
    void draw_static_shapes();
    void draw_sky(const TexturedRenderer::SetView& set);
    void draw_shadows(const RenderFrame& frame);
    void draw_occlusion(const RenderFrame& frame, const glm::mat4& lens, const glm::mat4& view);
    void draw_world(const RenderFrame& frame, const glm::mat4& view_projection);
    void draw_gun(const RenderFrame& frame, const glm::mat4& view);
    void resolve();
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
    Texture poses_;
    Target shadows_;
    Sun sun_;
    bool needs_sun_ = true;
    std::optional<TexturedRenderer> textured_;  ///< Kept while the lab's style is shown.
    bool shows_textures_ = false;
    DrawList fixed_, moving_, sky_, liquid_, glass_, hidden_, signs_, props_, gun_;
    GlObject no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    int draw_calls_ = 0;
};

}  // namespace strafelab
