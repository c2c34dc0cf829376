#pragma once

// Where each body is, as a texture that the vertex shaders read.

#include "render/frame.hpp"
#include "render/gl.hpp"

namespace strafelab {

[[nodiscard]] Texture pose_texture(const Level& level);

/// Also binds the texture, which must have been made for the frame's level.
void upload_poses(const Texture& texture, const RenderFrame& frame);

}  // namespace strafelab
