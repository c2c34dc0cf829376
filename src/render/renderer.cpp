#include "render/renderer.hpp"

#include "base/box.hpp"
#include "render/frame.hpp"
#include "render/props.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

struct Air {
    glm::vec4 haze;
    glm::vec3 tint;
};

Air air_of(Contents around_eye) {
    switch (around_eye) {
    case Contents::water:
        return {{0.02F, 0.22F, 0.38F, 1.0F / 520.0F}, {0.42F, 0.78F, 0.95F}};
    case Contents::slime:
        return {{0.07F, 0.24F, 0.02F, 1.0F / 260.0F}, {0.55F, 0.9F, 0.3F}};
    case Contents::lava:
        return {{0.75F, 0.12F, 0.01F, 1.0F / 200.0F}, {1.0F, 0.5F, 0.2F}};
    default:
        return {{0.70F, 0.80F, 0.92F, 1.0F / 12000.0F}, glm::vec3{1.0F}};
    }
}

}  // namespace

Renderer::Programs::Programs(Quality quality) {
    const auto level = static_cast<int>(quality);
    for (const auto& [program, fragment] : {std::pair{&depth, "depth.frag"},
                                            {&solid, "solid.frag"},
                                            {&sky, "sky.frag"},
                                            {&liquid, "liquid.frag"},
                                            {&veil, "veil.frag"},
                                            {&sign, "sign.frag"},
                                            {&prop, "prop.frag"}}) {
        *program = Program{"mesh.vert", fragment, level};
    }
    for (const auto& [program, fragment] :
         {std::pair{&occlusion, "occlusion.frag"}, {&blur, "blur.frag"}, {&copy, "copy.frag"}}) {
        *program = Program{"screen.vert", fragment, level};
    }
    backdrop = Program{"backdrop.vert", "sky.frag", level};
}

Renderer::Renderer() {
    gun_.upload(gun_triangles());
}

void Renderer::set_view(const Program& program, const RenderFrame& frame,
                        const glm::mat4& view_projection) const {
    const Air air = air_of(frame.around_eye);
    program.use();
    program.set("u_view_projection", view_projection);
    program.set("u_model", glm::mat4{1.0F});
    program.set("u_eye", frame.camera.eye);
    program.set("u_sun", toward_sun);
    program.set("u_haze", air.haze);
    program.set("u_tint", air.tint);
    program.set("u_time", frame.time);
    program.set("u_pixel", 1.0F / glm::vec2{size_});
    program.set("u_lamp", sun_.lamp);
    const glm::mat4 to_texture =
        glm::scale(glm::translate(glm::mat4{1.0F}, glm::vec3{0.5F}), glm::vec3{0.5F});
    program.set("u_shadow_matrix", to_texture * sun_.view_projection);
    program.set("u_shadow_texel",
                glm::vec2{1.0F, sun_.width} / static_cast<float>(std::max(shadows_.size.x, 1)));
}

bool Renderer::choose_level_renderer(const std::shared_ptr<const MaterialSet>& material_set) {
    std::shared_ptr<LevelRenderer>& wanted = material_set ? textured_ : untextured_;
    if (!wanted || wanted->material_set() != material_set) {
        wanted = std::make_shared<LevelRenderer>(*level_, material_set);
    }
    if (std::exchange(shown_, wanted) == wanted) {
        return false;
    }
    needs_sun_ = !material_set || !level_->render_data.is_lit || shown_->has(LabMaterial::solid) ||
                 shown_->has(LabMaterial::moving_solid);
    return true;
}

void Renderer::upload(const std::vector<Sign>& signs) {
    if (!glyphs_ && !signs.empty()) {
        glyph_texture_ = {Unit::glyphs, GL_R8, glm::ivec2{Glyphs::atlas_size}, GL_LINEAR,
                          glyphs_.emplace().coverage().data()};
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 5);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    Triangles triangles;
    for (const Sign& sign : signs) {
        add_sign(triangles, sign, *glyphs_);
    }
    signs_.upload(triangles);
}

void Renderer::prepare(const RenderFrame& frame, glm::ivec2 size, Quality quality) {
    const bool new_level = std::exchange(level_, frame.level) != frame.level;
    const bool new_quality = std::exchange(quality_, quality) != quality || !programs_;
    if (new_level) {
        shown_ = textured_ = untextured_ = nullptr;
    }
    if (std::exchange(reworded_signs_, frame.signs) != frame.signs || new_level) {
        upload(frame.signs ? *frame.signs : level_->signs);
    }
    const bool new_look = choose_level_renderer(frame.material_set);
    if (new_quality) {
        programs_.emplace(quality);
    }
    if (std::exchange(size_, size) != size || new_quality) {
        buffers_.reset();
        if (quality != Quality::low) {
            buffers_.emplace(size, quality);
        }
    }

    props_.upload(frame.props, GL_STREAM_DRAW);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_BLEND);
    if (needs_sun_ && new_look) {
        draw_shadows(frame);
    }
}

void Renderer::draw_world(const RenderFrame& frame, const glm::mat4& view_projection) {
    const Programs& with = *programs_;
    const auto set = [&](const Program& program) { set_view(program, frame, view_projection); };
    for (const Program* program : {&with.depth, &with.sky, &with.backdrop, &with.liquid, &with.veil,
                                   &with.sign, &with.prop, &with.solid}) {
        set(*program);
    }
    glClearColor(0.0F, 0.0F, 0.0F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_calls_ += shown_->draw_opaque(set);

    // Depth first, so that each pixel is shaded once. Brushes overlap a great deal.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_with(with.depth, LabMaterial::solid);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_with(with.solid, LabMaterial::moving_solid);
    draw_with(with.solid, LabMaterial::solid);
    draw_sky(set);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_calls_ += shown_->draw_see_through(set);
    glDepthMask(GL_TRUE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.0F, -2.0F);
    draw_with(with.sign, signs_);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    draw_with(with.liquid, LabMaterial::liquid);
    glEnable(GL_CULL_FACE);
    draw_with(with.veil, LabMaterial::glass);
    if (frame.show_hidden) {
        draw_with(with.veil, LabMaterial::hidden);
    }
    draw_with(with.prop, props_);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void Renderer::draw_sky(const LevelRenderer::SetView& set) {
    const Program* own = shown_->use_sky(set);
    draw_with(own != nullptr ? *own : programs_->sky, LabMaterial::sky);
    // A map with lightmaps is sealed, so no sky is needed behind it.
    if (!shown_->material_set() || !level_->render_data.is_lit) {
        cover_screen(programs_->backdrop);
    }
}

/// The gun has its own projection and depth range, so it keeps its shape and never cuts into a
/// wall.
void Renderer::draw_gun(const RenderFrame& frame, const glm::mat4& view) {
    // Drawn around the origin, where floats are precise enough for its small parts.
    const glm::vec3 eye = frame.camera.eye;
    glClear(GL_DEPTH_BUFFER_BIT);
    programs_->prop.use();
    programs_->prop.set("u_view_projection",
                        projection_for(80.0F, size_, 256.0F) * glm::mat4{glm::mat3{view}});
    programs_->prop.set("u_model", glm::translate(glm::mat4{1.0F}, -eye) * *frame.gun);
    programs_->prop.set("u_eye", glm::vec3{0.0F});
    draw_with(programs_->prop, gun_);
}

void Renderer::draw(const RenderFrame& frame, glm::ivec2 size, Quality quality) {
    assert(frame.level);
    draw_calls_ = 0;
    prepare(frame, size, quality);
    const Camera& camera = frame.camera;
    const float farthest =
        4096.0F + glm::length(extent(united(level_->bounds, {camera.eye, camera.eye})));
    const glm::mat4 lens = projection_for(frame.fov, size, farthest);
    const glm::mat4 view =
        glm::translate(glm::lookAt(glm::vec3{0.0F}, camera.forward, camera.up), -camera.eye);

    shown_->cull(frame, lens * view, quality);
    glEnable(GL_CULL_FACE);
    if (quality == Quality::high && needs_sun_) {
        draw_occlusion(frame, lens, view);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, buffers_ ? buffers_->multisampled.id() : 0);
    glViewport(0, 0, size.x, size.y);
    draw_world(frame, lens * view);
    if (frame.gun) {
        draw_gun(frame, view);
    }
    if (buffers_) {
        resolve();
    }
    glActiveTexture(GL_TEXTURE0);
}

void Renderer::draw_with(const Program& program, LabMaterial material) {
    draw_calls_ += shown_->draw(material, program);
}

void Renderer::draw_with(const Program& program, const DrawList& mesh) {
    program.use();
    draw_calls_ += mesh.draw();
}

void Renderer::cover_screen(const Program& program) {
    program.use();
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++draw_calls_;
}

}  // namespace strafelab
