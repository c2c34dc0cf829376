#include "render/level_renderer.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/contents.hpp"

#include <algorithm>
#include <cassert>
#include <map>

namespace strafelab {
namespace {

Texture mipmapped(Unit unit, const Material& material) {
    const Image plain{{1, 1}, {Texel{255}}};
    const Image& image = material.image ? *material.image : plain;
    Texture texture{unit, GL_RGBA8, image.size, GL_LINEAR, image.texels.data()};
    glGenerateMipmap(GL_TEXTURE_2D);
    if (!material.clamps) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
    return texture;
}

GLenum gl_factor(Factor factor) {
    constexpr std::array<GLenum, 8> factors{GL_ZERO,      GL_ONE,
                                            GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                            GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                            GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};
    return factors[static_cast<std::size_t>(factor)];
}

/// From where a body was built to where it is.
glm::mat4 model_matrix(const Hinge& hinge, const Pose& pose) {
    const Turn turn{hinge.axis, pose.degrees};
    return {glm::vec4{turn({1, 0, 0}), 0.0F}, glm::vec4{turn({0, 1, 0}), 0.0F},
            glm::vec4{turn({0, 0, 1}), 0.0F}, glm::vec4{posed(zero_vector, hinge, pose), 1.0F}};
}

Pose pose_in(const RenderFrame& frame, BodyId body) {
    return body < frame.poses.size() ? frame.poses[body] : Pose{};
}

/// `rows` are the rows of the view-projection matrix.
bool is_in_view(const Box& box, const glm::mat4& rows) {
    const auto reaches = [&box](glm::vec4 plane) {
        const glm::vec3 normal{plane};
        return glm::dot(normal, centre(box)) + 0.5F * glm::dot(glm::abs(normal), extent(box)) +
                   plane.w >=
               0.0F;
    };
    return reaches(rows[3]) && reaches(rows[3] + rows[0]) && reaches(rows[3] - rows[0]) &&
           reaches(rows[3] + rows[1]) && reaches(rows[3] - rows[1]);
}

}  // namespace

LevelRenderer::LevelRenderer(const Level& level, std::shared_ptr<const MaterialSet> material_set)
    : material_set_(std::move(material_set)), is_compiled_(level.format != "map"),
      liquids_ripple_(level.dialect != Dialect::quake3) {
    const MaterialSet no_materials;
    const MaterialSet& set = material_set_ ? *material_set_ : no_materials;
    const LightAtlas atlas = material_set_ ? LightAtlas{level, set} : LightAtlas{};
    LevelMesh mesh = level_mesh_of(level, set, atlas);
    mesh_.upload(mesh.vertices, mesh.indices);
    batches_ = std::move(mesh.batches);
    for (const Image& page : atlas.pages()) {
        pages_.emplace_back(Unit::light, GL_RGBA8, page.size, GL_LINEAR, page.texels.data());
    }
    std::map<std::pair<const Image*, bool>, std::size_t> uploaded;
    for (const Material& material : set.materials) {
        const auto [entry, is_new] =
            uploaded.try_emplace({material.image.get(), material.clamps}, textures_.size());
        if (is_new) {
            textures_.push_back(mipmapped(Unit::material, material));
        }
        texture_of_material_.push_back(entry->second);
    }
    for (const Material& clouds : set.sky.clouds) {
        sky_.push_back(mipmapped(sky_.empty() ? Unit::material : Unit::light, clouds));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    }
    if (!set.sky.box.empty()) {
        sky_.emplace_back(Unit::box, set.sky.box);
    }
}

void LevelRenderer::set_filters() const {
    for (const Texture& texture : textures_) {
        texture.bind();
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        quality_ == Quality::low ? GL_LINEAR_MIPMAP_NEAREST
                                                 : GL_LINEAR_MIPMAP_LINEAR);
    }
}

void LevelRenderer::cull(const RenderFrame& frame, const glm::mat4& view_projection,
                         Quality quality) {
    if (std::exchange(quality_, quality) != quality) {
        programs_.clear();
        set_filters();
    }
    is_hazy_ = is_liquid(frame.around_eye);
    gamma_ = frame.gamma;
    time_ = frame.time;
    models_.clear();
    for (BodyId body = 0; body < frame.level->bodies.size(); ++body) {
        models_.push_back(model_matrix(frame.level->bodies[body].hinge, pose_in(frame, body)));
    }

    opaque_.clear();
    see_through_.clear();
    in_lab_style_.clear();
    const glm::mat4 rows = glm::transpose(view_projection);
    const glm::vec3 eye = frame.camera.eye;
    for (const Batch& batch : batches_) {
        const BodyId body = batch.draw_state.body;
        const Pose pose = pose_in(frame, body);
        const Box box =
            body == 0 ? batch.bounds : posed(batch.bounds, frame.level->bodies[body].hinge, pose);
        if (!pose.present || !is_in_view(box, rows)) {
            continue;
        }
        if (batch.draw_state.lab_material != LabMaterial::none) {
            in_lab_style_.push_back(&batch);
        } else {
            (blend_of(batch.draw_state) == opaque_blend ? opaque_ : see_through_)
                .push_back({&batch, glm::distance(eye, glm::clamp(eye, box.min, box.max)) +
                                        0.25F * glm::distance(eye, centre(box))});
        }
    }
    std::ranges::stable_sort(opaque_, std::less{}, &Seen::distance);
    std::ranges::stable_sort(see_through_, std::greater{}, &Seen::distance);
}

Blend LevelRenderer::blend_of(const DrawState& draw_state) const {
    const Blend own = material_set_->materials[draw_state.material].blend;
    if (draw_state.adds) {
        return {Factor::own_alpha, Factor::one};
    }
    return own == opaque_blend && draw_state.opacity < 1.0F ? alpha_blend : own;
}

/// A software renderer pays for every shader instruction, so each program has only the features
/// that its surface needs.
std::string LevelRenderer::defines_for(const DrawState& draw_state) const {
    constexpr std::array<const char*, 3> lightings{"LIGHTMAP", "VERTEX_LIGHT", "SUN"};
    constexpr std::array<const char*, 3> alphas{"OPACITY", "HOLES", "SHADE"};
    const Material& material = material_set_->materials[draw_state.material];
    std::string defines = lightings[static_cast<std::size_t>(draw_state.lighting)];
    defines += ' ';
    defines += alphas[static_cast<std::size_t>(material.alpha)];
    defines += draw_state.is_liquid && liquids_ripple_ ? " RIPPLES" : "";
    defines += material.is_tinted && draw_state.lighting == Lighting::sun ? " TINTED" : "";
    defines += draw_state.accent[3] != 0 ? " ACCENT" : "";
    // An additive or multiplying material has no colour of its own.
    const Blend blend = blend_of(draw_state);
    defines += gamma_ != 1.0F && (blend == opaque_blend || blend == alpha_blend) ? " GAMMA" : "";
    return is_hazy_ ? defines + " HAZE" : defines;
}

const Program& LevelRenderer::program_for(std::string_view fragment, const std::string& defines) {
    const std::string_view vertex = fragment == "textured.frag" ? "textured.vert" : "mesh.vert";
    return programs_
        .try_emplace(defines, vertex, fragment, static_cast<int>(quality_.value_or(Quality::low)),
                     defines)
        .first->second;
}

void LevelRenderer::apply(const Program& program, const DrawState& draw_state) const {
    assert(draw_state.lab_material == LabMaterial::none);
    const Material& material = material_set_->materials[draw_state.material];
    textures_[texture_of_material_[draw_state.material]].bind();
    if (draw_state.lighting == Lighting::lightmap) {
        pages_[draw_state.page].bind();
    }
    program.set("u_model", models_[draw_state.body]);
    program.set("u_colour", glm::vec4{material.colour, draw_state.opacity});
    program.set("u_shift", glm::fract(material.drift.speed * time_));
    if (const auto [red, green, blue, share] = draw_state.accent; share != 0) {
        program.set("u_accent", glm::vec4{red, green, blue, share} / 255.0F);
    }
    // A compiler gives a liquid a face for each side.
    (material.is_two_sided || (draw_state.is_liquid && !is_compiled_) ? glDisable
                                                                      : glEnable)(GL_CULL_FACE);
    if (const Blend blend = blend_of(draw_state); blend != opaque_blend) {
        glBlendFuncSeparate(gl_factor(blend.own), gl_factor(blend.behind), GL_ZERO, GL_ONE);
    }
}

int LevelRenderer::draw(std::span<const Seen> batches, const SetView& set_view) {
    std::vector<const Program*> ready;
    for (const Seen& seen : batches) {
        const Batch& batch = *seen.batch;
        const Program& program = program_for("textured.frag", defines_for(batch.draw_state));
        if (std::ranges::find(ready, &program) == ready.end()) {
            set_view(*ready.emplace_back(&program));
            program.set("u_power", 1.0F / gamma_);
        }
        program.use();
        apply(program, batch.draw_state);
        mesh_.draw_indexed(batch.first, batch.count);
    }
    glEnable(GL_CULL_FACE);
    return static_cast<int>(batches.size());
}

bool LevelRenderer::has(LabMaterial material) const {
    return std::ranges::any_of(batches_, [material](const Batch& batch) {
        return batch.draw_state.lab_material == material;
    });
}

int LevelRenderer::draw(LabMaterial material, const Program& program) const {
    program.use();
    int calls = 0;
    for (const Batch* batch : in_lab_style_) {
        if (batch->draw_state.lab_material == material) {
            program.set("u_model", models_[batch->draw_state.body]);
            mesh_.draw_indexed(batch->first, batch->count);
            ++calls;
        }
    }
    return calls;
}

int LevelRenderer::draw_opaque(const SetView& set_view) {
    return draw(opaque_, set_view);
}

int LevelRenderer::draw_see_through(const SetView& set_view) {
    // Decals lie in the plane of their wall.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.0F, -2.0F);
    const int calls = draw(see_through_, set_view);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return calls;
}

int LevelRenderer::draw_static_shapes() const {
    int calls = 0;
    for (const Batch& batch : batches_) {
        const DrawState& state = batch.draw_state;
        if (state.lab_material == LabMaterial::solid ||
            (state.lab_material == LabMaterial::none && state.body == 0 &&
             blend_of(state) == opaque_blend &&
             material_set_->materials[state.material].alpha != Material::Alpha::holes)) {
            mesh_.draw_indexed(batch.first, batch.count);
            ++calls;
        }
    }
    return calls;
}

const Program* LevelRenderer::use_sky(const SetView& set_view) {
    if (sky_.empty()) {
        return nullptr;
    }
    const std::vector<Material>& clouds = material_set_->sky.clouds;
    std::string defines = clouds.empty() ? "BOX" : "CLOUDS";
    if (clouds.size() > 1) {
        const Blend blend = clouds[1].blend;
        defines += blend.behind == Factor::one
                       ? " ADDED"
                       : (blend.own == Factor::own_alpha ? " BLENDED" : " FILTERED");
    }
    const Program& program = program_for("map_sky.frag", is_hazy_ ? defines + " HAZE" : defines);
    set_view(program);
    for (const Texture& texture : sky_) {
        texture.bind();
    }
    for (std::size_t layer = 0; layer < clouds.size(); ++layer) {
        const Drift& drift = clouds[layer].drift;
        program.set(layer == 0 ? "u_far" : "u_near",
                    glm::vec4{drift.scale, glm::fract(drift.speed * time_)});
    }
    return &program;
}

}  // namespace strafelab
