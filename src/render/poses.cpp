#include "render/poses.hpp"

namespace strafelab {
namespace {

/// A body's pose is four texels: where its three axes point, and where its origin is.
glm::ivec2 size_for_poses(const Level& level) {
    constexpr int bodies_per_row = 256;
    return {4 * bodies_per_row, static_cast<int>(level.bodies.size()) / bodies_per_row + 1};
}

}  // namespace

Texture pose_texture(const Level& level) {
    return {Unit::poses, GL_RGB32F, size_for_poses(level), GL_NEAREST};
}

void upload_poses(const Texture& texture, const RenderFrame& frame) {
    std::vector<glm::vec3> texels;
    for (BodyId body = 0; body < frame.level->bodies.size(); ++body) {
        const glm::mat4 model = model_of(frame, body);
        texels.insert(texels.end(), {model[0], model[1], model[2], model[3]});
    }
    const glm::ivec2 size = size_for_poses(*frame.level);
    texels.resize(Image::area_of(size), zero_vector);
    texture.bind();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGB, GL_FLOAT, texels.data());
}

}  // namespace strafelab
