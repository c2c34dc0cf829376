#pragma once

// glTF's two kinds of compressed geometry, through meshoptimizer and Draco. Both throw `GltfError`.

#include "formats/mesh/gltf_accessor.hpp"

#include <map>

namespace strafelab {

/// `view` is a buffer view's EXT_meshopt_compression. The caller bounds its count.
[[nodiscard]] std::string unpack_meshopt(const GltfObject& view, std::string_view packed);

/// A primitive that Draco has unpacked.
struct DracoPrimitive {
    static constexpr std::size_t width = 3;

    std::vector<float> indices;  ///< Exact, as there are fewer than 2^24 points.
    std::map<std::size_t, std::vector<float>> attributes;  ///< By id; `width` for each point.
};

/// `primitive` is its KHR_draco_mesh_compression.
[[nodiscard]] DracoPrimitive unpack_draco(const GltfObject& primitive, GltfFile& file);

}  // namespace strafelab
