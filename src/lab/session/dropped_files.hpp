#pragma once

#include "files/files.hpp"

#include <filesystem>
#include <map>
#include <span>
#include <vector>

namespace strafelab {

/// All that has been dropped on the window so far, as one set of files. Later ones come first.
class DroppedFiles {
public:
    /// Adds files, archives and folders. An archive that cannot be read is left out. Returns the
    /// maps among them.
    std::vector<std::filesystem::path> add(std::span<const std::filesystem::path> dropped);

    /// For a map to find its textures and other files in. A file that was dropped by itself answers
    /// to its name in any folder, and one in a folder to any name that ends as its path does.
    [[nodiscard]] Files files() const;

    [[nodiscard]] const std::vector<std::filesystem::path>& maps() const { return maps_; }

private:
    struct Entry {
        std::filesystem::path path;
        bool came_alone = false;
    };

    /// By file name in lower case, and then in the order that they came.
    using Entries = std::multimap<std::string, Entry>;

    class Source;

    void add_file(const std::filesystem::path& file, bool came_alone);

    Entries entries_;
    std::vector<std::pair<std::filesystem::path, Files>> archives_;
    std::vector<std::filesystem::path> maps_;
};

}  // namespace strafelab
