#pragma once

#include "files/archive_formats.hpp"
#include "files/files.hpp"

namespace strafelab {

/// Source's archive: a directory, `NAME_dir.vpk`, and the numbered files beside it. Names ignore
/// case. The directory is read at once, and each file when it is asked for.
class Vpk final : public FileSource {
public:
    /// Throws `Error`.
    explicit Vpk(ArchiveBytes directory);

    /// False too if the numbered archive that holds the file is missing.
    [[nodiscard]] bool has(const Name& name) const override;
    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override;
    /// Source's maps name each file that they need, so none is listed.
    [[nodiscard]] std::vector<std::string> list(const Name& /*folder*/) const override {
        return {};
    }

    [[nodiscard]] static bool is_directory_name(const std::filesystem::path& file);

private:
    struct Entry {
        std::string prefix;  ///< The file's first bytes, which are in the directory.
        std::uint32_t archive = 0;
        std::uint32_t offset = 0;
        std::uint32_t length = 0;

        [[nodiscard]] bool is_in_directory() const { return archive == 0x7FFF || length == 0; }
    };

    void read_tree(std::string_view tree);
    [[nodiscard]] const Entry* find(const Name& name) const;
    [[nodiscard]] std::filesystem::path archive_of(const Entry& entry) const;
    [[nodiscard]] std::string rest_of(const Entry& entry) const;

    ArchiveBytes directory_;
    std::uint64_t tree_end_ = 0;
    std::map<std::string, Entry> entries_;  ///< By name in lower case.
};

}  // namespace strafelab
