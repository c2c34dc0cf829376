#include "formats/mesh/gltf_file.hpp"

#include "base/text.hpp"
#include "formats/mesh/gltf_compression.hpp"
#include "formats/mesh/import.hpp"

#include <fmt/format.h>

#include <cstring>

namespace strafelab {
namespace {

/// Takes the next chunk off the front of a .glb's body.
std::string_view take_chunk(std::string_view& rest) {
    constexpr std::size_t header_size = 8;
    if (rest.size() < header_size ||
        number_at<std::uint32_t>(rest, 0) > rest.size() - header_size) {
        throw GltfError("is cut short");
    }
    const std::string_view chunk = rest.substr(header_size, number_at<std::uint32_t>(rest, 0));
    rest.remove_prefix(header_size + chunk.size());
    return chunk;
}

/// What follows a .glb's header.
std::string_view body_of_glb(std::string_view bytes) {
    constexpr std::size_t header_size = 12;
    if (bytes.size() >= header_size && number_at<std::uint32_t>(bytes, 4) != 2) {
        throw GltfError(
            fmt::format("is glTF {}, and only glTF 2 is read", number_at<std::uint32_t>(bytes, 4)));
    }
    if (bytes.size() < header_size || number_at<std::uint32_t>(bytes, 8) > bytes.size()) {
        throw GltfError("is cut short");
    }
    return bytes.substr(0, std::max<std::size_t>(number_at<std::uint32_t>(bytes, 8), header_size))
        .substr(header_size);
}

/// The extensions that we read, and those that only affect rendering, sound or animation.
bool can_play_with(std::string_view extension) {
    constexpr std::array parts{"KHR_mesh_quantization",
                               "KHR_draco_mesh_compression",
                               "_meshopt_compression",
                               "EXT_mesh_gpu_instancing",
                               "KHR_node_",
                               "OMI_physics_",
                               "GODOT_single_root",
                               "_materials_",
                               "_texture_",
                               "_lights_",
                               "_animation_",
                               "_audio",
                               "_xmp"};
    return std::ranges::any_of(parts,
                               [extension](const char* part) { return contains(extension, part); });
}

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            throw GltfError("has a data URI that is not base64");
        }
        bits = bits << 6U | digit;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, Import& import) : import_(import) {
    if (is_glb(bytes)) {
        std::string_view rest = body_of_glb(bytes);
        bytes = take_chunk(rest);
        binary_chunk_ = rest.empty() ? rest : take_chunk(rest);
    }
    json_ = parse_gltf_json(bytes);
    if (!root().object("asset").text("version").starts_with("2")) {
        throw GltfError("is not glTF 2");
    }
    for (const std::string_view extension : root().texts("extensionsRequired")) {
        if (!can_play_with(extension)) {
            throw GltfError("needs the extension " + in_quotes(extension) +
                            ", which is not read; export it without that");
        }
    }
}

void GltfFile::spend(std::uint64_t bytes) {
    constexpr std::uint64_t limit_mib = 512;
    spent_ += bytes;
    if (spent_ > limit_mib << 20U) {
        throw GltfError(fmt::format("its buffers pass the limit of {} MiB in all", limit_mib));
    }
}

std::string_view GltfFile::buffer(std::size_t index) {
    if (const auto found = buffers_.find(index); found != buffers_.end()) {
        return found->second;
    }
    const std::string_view uri = root().item("buffers", index, "buffer").text("uri");
    if (uri.empty()) {
        return index == 0 ? binary_chunk_ : std::string_view{};
    }
    std::optional<std::string> bytes = data_of_uri(uri);
    try {
        bytes = bytes ? std::move(bytes) : import_.read_beside(file_of_uri(uri, import_));
    } catch (const Error& error) {
        throw GltfError(std::string{"cannot read a buffer: "} + error.what());
    }
    spend(bytes->size());
    return buffers_[index] = std::move(*bytes);
}

std::string_view GltfFile::range_of(const GltfObject& view) {
    const std::string_view bytes = buffer(view.whole("buffer"));
    const std::size_t offset = view.whole("byteOffset", 0);
    const std::size_t length = view.whole("byteLength");
    if (offset > bytes.size() || length > bytes.size() - offset) {
        view.fail("is not within a buffer");
    }
    return bytes.substr(offset, length);
}

std::string_view GltfFile::view(std::size_t index) {
    if (const auto found = unpacked_views_.find(index); found != unpacked_views_.end()) {
        return found->second;
    }
    const GltfObject view = root().item("bufferViews", index, "buffer view");
    for (const char* const name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (view.has_extension(name)) {
            const GltfObject packed = view.extension(name);
            spend(std::uint64_t{packed.whole("count")} *
                  std::min<std::size_t>(packed.whole("byteStride"), 256));
            std::string bytes = unpack_meshopt(packed, range_of(packed));
            return unpacked_views_[index] = std::move(bytes);
        }
    }
    return range_of(view);
}

std::optional<std::string> data_of_uri(std::string_view uri) {
    return uri.starts_with("data:") ? std::optional{from_base64(uri.substr(uri.find(',') + 1))}
                                    : std::nullopt;
}

std::string file_of_uri(std::string_view uri, const Import& import) {
    std::string decoded = percent_decoded(uri);
    return !import.has_beside(decoded) && import.has_beside(uri) ? std::string{uri} : decoded;
}

}  // namespace strafelab
