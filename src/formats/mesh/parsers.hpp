#pragma once

#include "formats/mesh/import.hpp"

namespace strafelab {

[[nodiscard]] inline bool is_glb(std::string_view bytes) {
    return bytes.starts_with("glTF");
}

// These throw `Error`.
void read_gltf(std::string_view bytes, Import& import);
void read_obj(std::string_view text, Import& import);

}  // namespace strafelab
