#pragma once

#include "files/archive_formats.hpp"
#include "files/file_type.hpp"
#include "files/files.hpp"

namespace strafelab {

/// A zip or .pak archive. Its directory is read at once, and each file when it is asked for. Names
/// ignore case. A name that is absolute or leads out with `..` is left out.
class Archive final : public FileSource {
public:
    // These throw `Error`.
    explicit Archive(const std::filesystem::path& file);
    Archive(const std::filesystem::path& name, std::string bytes);

    [[nodiscard]] bool has(const Name& name) const override { return find(name) != nullptr; }
    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override;
    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override;

    [[nodiscard]] const std::filesystem::path& name() const { return bytes_.name; }

    /// Its .bsp files or, if it has none, its .map files, in order. Then come those of the archives
    /// inside it, as `a.pk3/maps/b.bsp`. With none of these, its mesh files.
    [[nodiscard]] std::vector<std::string> maps() const;

    /// The names of the archives inside it. Those that lie deeper still are not opened.
    [[nodiscard]] std::vector<std::string> inner_archives() const;
    /// Reads one of them into memory. Throws `Error`.
    [[nodiscard]] std::shared_ptr<Archive> open_inner(const Name& name) const;

private:
    explicit Archive(ArchiveBytes bytes);

    [[nodiscard]] const ArchiveEntry* find(const Name& name) const;
    [[nodiscard]] std::vector<std::string> names_of(FileType type) const;

    ArchiveBytes bytes_;
    bool is_pak_;
    bool is_inner_ = false;
    std::uint64_t inner_size_ = 0;                 ///< The total size of the archives inside it.
    std::map<std::string, ArchiveEntry> entries_;  ///< By name in lower case.
};

}  // namespace strafelab
