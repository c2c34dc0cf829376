#pragma once

#include "files/archive_formats.hpp"
#include "files/files.hpp"

namespace strafelab {

/// A .pk3 or .pak, read in place: its directory at once, and each file when it is asked for. Case
/// does not matter in its names. One that is absolute or climbs out is left out.
class Archive final : public FileSource {
public:
    // These throw `Error`.
    explicit Archive(const std::filesystem::path& file);
    Archive(const std::filesystem::path& name, std::string bytes);

    [[nodiscard]] bool has(const Name& name) const override { return find(name) != nullptr; }
    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override;
    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override;

    /// Its .bsp files or, if it has none, its .map files, in order.
    [[nodiscard]] std::vector<std::string> maps() const;

private:
    explicit Archive(ArchiveBytes bytes);

    [[nodiscard]] const ArchiveEntry* find(const Name& name) const;

    ArchiveBytes bytes_;
    bool is_pak_;
    std::map<std::string, ArchiveEntry> entries_;  ///< By name in lower case.
};

}  // namespace strafelab
