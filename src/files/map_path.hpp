#pragma once

// From the path that a user gives for a map to its bytes, and to the files that it may use.

#include "files/file_type.hpp"
#include "files/files.hpp"

#include <strafelab/error.hpp>

namespace strafelab {

constexpr std::size_t map_limit_mib = 128;

/// A map as it was read.
struct MapText {
    std::string name;  ///< Its path, which leads through its archive if it has one.
    std::string text;  ///< Or the bytes of a compiled map.

    /// Its archive, then what is beside it, its game's folder and the base folder. No folder is
    /// searched until a name is asked for. A mesh has only its own folder or archive.
    Files files{};
    Files::Name name_in_files{};  ///< Such as `maps/kaos.bsp`; a .lit file is beside that.
};

/// An archive was given where one of its maps was needed. The message lists them.
class SeveralMaps : public Error {
public:
    explicit SeveralMaps(const std::filesystem::path& archive,
                         const std::vector<std::string>& maps);
};

/// The archive that a path leads through, or else the path itself.
[[nodiscard]] std::filesystem::path file_on_disk(const std::filesystem::path& path);

/// Looks for the map of that name where a map's textures are looked for: beside the demo, in its
/// game's folder and in the base game's, loose or in their archives.
[[nodiscard]] std::optional<std::filesystem::path>
find_map_for_demo(const std::filesystem::path& demo, std::string_view name);

/// The files of an archive, and of the archives inside it. Throws `Error`.
[[nodiscard]] Files files_of_archive(const std::filesystem::path& file);

/// A map whose bytes are at hand, unpacked if they are bzip2. It has no other files. Throws
/// `Error`.
[[nodiscard]] MapText map_from_bytes(const std::filesystem::path& name, std::string bytes);

/// Reads a plain file, a path through an archive, or an archive's only map. Throws `Error`.
[[nodiscard]] MapText read_map_at(const std::filesystem::path& path);

}  // namespace strafelab
