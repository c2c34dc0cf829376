#pragma once

// What is solid and what is seen, from texture names and bits, by each game's conventions.

#include "formats/map/file.hpp"

#include <optional>
#include <span>

namespace strafelab {

/// Whether a texture is in Quake III's folder of shaders for the compiler.
[[nodiscard]] bool is_common(std::string_view texture);

/// Whether it is in that folder, and we do not know what it does.
[[nodiscard]] bool is_unknown_common(std::string_view texture, Dialect dialect);

/// `empty` for a brush that the player and the water probes pass through.
[[nodiscard]] Contents contents_of(std::span<const MapFace> faces, Dialect dialect);

/// Whether the brush only marks its entity's pivot.
[[nodiscard]] bool is_origin(std::span<const MapFace> faces, Dialect dialect);

[[nodiscard]] bool is_ladder(std::span<const MapFace> faces, Dialect dialect);
[[nodiscard]] bool is_slick(const MapFace& face, Dialect dialect);

/// The way that a Quake II brush flows.
[[nodiscard]] glm::vec3 current_of(std::span<const MapFace> faces, Dialect dialect);

/// How one face of a brush with the given contents is drawn.
[[nodiscard]] SurfaceKind surface_kind_of(const MapFace& face, Contents contents, Dialect dialect);

[[nodiscard]] Paint paint_of(std::string_view texture);

}  // namespace strafelab
