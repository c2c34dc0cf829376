#pragma once

#include "formats/mesh/gltf_json.hpp"
#include "formats/mesh/import.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace strafelab {

/// A .gltf or .glb file: its JSON, and the bytes of its buffers, which are read when first needed.
/// The file's bytes and to the import must outlive it. All of it throws `GltfError`.
class GltfFile {
public:
    GltfFile(std::string_view bytes, Import& import);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    [[nodiscard]] GltfObject root() const { return {json_, ""}; }

    /// The bytes of a buffer view, unpacked if meshoptimizer has packed them.
    [[nodiscard]] std::string_view view(std::size_t index);

    /// Counts bytes that are read or unpacked against a limit on all of them.
    void spend(std::uint64_t bytes);

private:
    [[nodiscard]] std::string_view buffer(std::size_t index);
    /// The part of a buffer that a view, or its packed form, names.
    [[nodiscard]] std::string_view range_of(const GltfObject& view);

    Import& import_;
    nlohmann::json json_;
    std::string_view binary_chunk_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> unpacked_views_;
    std::uint64_t spent_ = 0;
};

/// The bytes of a `data:` URI, or none for the name of a file.
[[nodiscard]] std::optional<std::string> data_of_uri(std::string_view uri);

/// The file that any other URI names. Some exporters do not escape a name that has a `%` in it.
[[nodiscard]] std::string file_of_uri(std::string_view uri, const Import& import);

}  // namespace strafelab
