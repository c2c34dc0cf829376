#pragma once

#include "files/file.hpp"

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strafelab {

/// One place that files are kept in, such as a folder or an archive.
class FileSource {
public:
    using Name = std::filesystem::path;

    virtual ~FileSource() = default;

    [[nodiscard]] virtual bool has(const Name& name) const = 0;

    /// Throws `Error` if the file is not there, cannot be read or is larger than `limit_mib`.
    [[nodiscard]] virtual std::string bytes(const Name& name, std::size_t limit_mib) const = 0;

    /// The whole names of the files directly in a folder, in order without regard to case.
    [[nodiscard]] virtual std::vector<std::string> list(const Name& folder) const = 0;

    /// Whether two of its names refer to the same file.
    [[nodiscard]] virtual bool same_file(const Name& a, const Name& b) const {
        return a.lexically_normal() == b.lexically_normal();
    }
};

/// A virtual file system: it reads a name from the first of a chain of sources that has it. Copies
/// share the sources. A source is a folder, an `Archive` or memory; map_path.hpp builds the chain
/// for a map. file_type.hpp decides what a file is, and saving.hpp writes files safely.
class Files {
public:
    using Name = FileSource::Name;

    /// Has no file.
    Files() = default;
    explicit Files(std::shared_ptr<const FileSource> source) : sources_{std::move(source)} {}

    /// Names are plain paths.
    [[nodiscard]] static Files disk();

    /// Names are paths below `root`, in any case and with either slash. A name that is absolute or
    /// leads out with `..` is not found.
    [[nodiscard]] static Files folder(std::filesystem::path root);

    /// Like `folder`, but a symbolic link that leads out of the folder is not followed.
    [[nodiscard]] static Files closed_folder(const std::filesystem::path& root);

    /// The files are not copied, and must outlive it.
    [[nodiscard]] static Files embedded(std::span<const EmbeddedFile> files);

    /// Name to bytes.
    [[nodiscard]] static Files memory(std::map<std::string, std::string> files);

    /// A chain that looks in these sources first, and then in `later`.
    [[nodiscard]] Files then(const Files& later) const&;
    [[nodiscard]] Files then(const Files& later) &&;

    [[nodiscard]] bool has(const Name& name) const { return source_of(name) != nullptr; }
    [[nodiscard]] bool same_file(const Name& a, const Name& b) const;

    /// The whole names of the files directly in a folder, such as `scripts/a.shader`. Each comes
    /// once, and those of an earlier source come first.
    [[nodiscard]] std::vector<std::string> list(const Name& folder) const;

    /// Throws `Error` if the file is not there, cannot be read or is larger than `limit_mib`.
    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const;

    /// The same, as `decoded_text`.
    [[nodiscard]] std::string text(const Name& name, std::size_t limit_mib) const;

private:
    [[nodiscard]] const FileSource* source_of(const Name& name) const;

    std::vector<std::shared_ptr<const FileSource>> sources_;
};

/// Without a byte-order mark; UTF-16 is turned into UTF-8.
[[nodiscard]] std::string decoded_text(std::string bytes);

/// The file or folder below `root` with this name in any letter case, if there is one.
[[nodiscard]] std::optional<std::filesystem::path>
find_in_any_case(const std::filesystem::path& root, const Files::Name& name);

}  // namespace strafelab
