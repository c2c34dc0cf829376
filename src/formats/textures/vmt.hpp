#pragma once

// Source's materials, as far as they say how a surface looks.

#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

class TextureFiles;

struct SourceMaterial {
    std::string image;  ///< The name of its .vtf file, which may be missing.
    glm::vec3 colour{1.0F};
    bool is_translucent = false;
    std::optional<float> holes_below{};  ///< The alpha, from 0 to 1, under which it has holes.
    bool is_unlit = false;
};

/// Reads `materials/NAME.vmt`, and any that it patches. None if there is no such file. A faulty one
/// is noted in `files`, and what comes before the fault is used.
[[nodiscard]] std::optional<SourceMaterial> read_material(std::string_view name,
                                                          TextureFiles& files);

}  // namespace strafelab
