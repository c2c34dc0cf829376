#pragma once

#include "render/frame.hpp"
#include "render/gl.hpp"
#include "render/level_mesh.hpp"

#include <functional>

namespace strafelab {

/// Draws a level's surfaces, in batches of one material and one body. Each `draw` returns the
/// number of calls made.
class LevelRenderer {
public:
    /// Puts a program in use, and gives it the view and the sun.
    using SetView = std::function<void(const Program&)>;

    /// With no material set, every surface gets one of the lab's materials.
    LevelRenderer(const Level& level, std::shared_ptr<const MaterialSet> material_set);

    [[nodiscard]] const std::shared_ptr<const MaterialSet>& material_set() const {
        return material_set_;
    }

    /// Culls the batches and sorts them nearest first, for the calls below.
    void cull(const RenderFrame& frame, const glm::mat4& view_projection, Quality quality);

    [[nodiscard]] bool has(LabMaterial material) const;

    /// Draws the surfaces of one of the lab's materials.
    [[nodiscard]] int draw(LabMaterial material, const Program& program) const;

    // These draw the surfaces that have the map's materials.
    [[nodiscard]] int draw_opaque(const SetView& set_view);
    [[nodiscard]] int draw_see_through(const SetView& set_view);

    /// Draws all the opaque static surfaces with the program that is in use.
    [[nodiscard]] int draw_static_shapes() const;

    /// Binds the map's sky, and returns its program. Null if it has none.
    [[nodiscard]] const Program* use_sky(const SetView& set_view);

private:
    struct Seen {
        const Batch* batch = nullptr;
        float distance = 0.0F;
    };

    [[nodiscard]] Blend blend_of(const DrawState& draw_state) const;
    [[nodiscard]] const Program& program_for(std::string_view fragment, const std::string& defines);
    [[nodiscard]] std::string defines_for(const DrawState& draw_state) const;
    [[nodiscard]] int draw(std::span<const Seen> batches, const SetView& set_view);
    void apply(const Program& program, const DrawState& draw_state) const;
    void set_filters() const;

    std::shared_ptr<const MaterialSet> material_set_;
    std::vector<Texture> textures_;  ///< Materials with the same image share one.
    std::vector<std::size_t> texture_of_material_;
    std::vector<Texture> pages_;
    std::vector<Texture> sky_;
    DrawList mesh_;
    std::vector<Batch> batches_;
    bool is_compiled_;
    bool liquids_ripple_;
    std::map<std::string, Program> programs_;  ///< Compiled when first needed.

    std::optional<Quality> quality_;
    bool is_hazy_ = false;
    float gamma_ = 1.0F;
    float time_ = 0.0F;
    std::vector<glm::mat4> models_;  ///< One for each body.
    std::vector<Seen> opaque_, see_through_;
    std::vector<const Batch*> in_lab_style_;
};

}  // namespace strafelab
