#pragma once

// The one place that decides what kind of file something is.

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace strafelab {

enum class FileType : std::uint8_t {
    unknown,
    map_source,    ///< .map
    vmf,           ///< Hammer's .vmf
    compiled_map,  ///< .bsp, of a version that we read or not.
    gltf,          ///< .gltf or .glb
    obj,
    archive,  ///< .pak, .pk3 or .zip
    bzip2,
    run,
    demo,    ///< A game's own recording.
    config,  ///< .cfg text, or a tuning that was exported as JSON.
};

/// Decides by the bytes. The name counts only for what has no signature, such as a .cfg or a .qwd.
[[nodiscard]] FileType file_type(const std::filesystem::path& name, std::string_view bytes);

/// The same for a file on disk, of which it reads only both ends. If the file cannot be read it
/// goes by the name, so that the reader of that type reports why.
[[nodiscard]] FileType file_type_on_disk(const std::filesystem::path& file);

/// What a name's ending promises, with any `.bz2` taken off. It is for listing folders and
/// archives, where reading every file would take too long.
[[nodiscard]] FileType file_type_by_name(const std::filesystem::path& name);

/// Without any `.bz2` at its end.
[[nodiscard]] std::filesystem::path unpacked_name(std::filesystem::path name);

[[nodiscard]] constexpr bool is_mesh(FileType type) {
    return type == FileType::gltf || type == FileType::obj;
}

[[nodiscard]] constexpr bool is_map(FileType type) {
    return type == FileType::map_source || type == FileType::vmf ||
           type == FileType::compiled_map || is_mesh(type);
}

/// What opens as a map, for messages and help.
constexpr std::string_view map_endings =
    ".map, .vmf, .bsp, .glb, .gltf or .obj, loose or in a .pk3, .pak, .zip or .bz2";

/// Throws an `Error` that says that the file is no map, and what opens.
[[noreturn]] void fail_as_no_map(const std::filesystem::path& name, std::string_view bytes);

}  // namespace strafelab
