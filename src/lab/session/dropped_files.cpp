#include "lab/session/dropped_files.hpp"

#include "base/text.hpp"
#include "files/map_path.hpp"
#include "lab/session/map_choice.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// How many of their last parts two paths share, in any letter case.
std::ptrdiff_t shared_ending(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::ptrdiff_t parts = 0;
    for (auto a = one.end(), b = other.end();
         a != one.begin() && b != other.begin() &&
         lowered((--a)->string()) == lowered((--b)->string());) {
        ++parts;
    }
    return parts;
}

}  // namespace

class DroppedFiles::Source final : public FileSource {
public:
    explicit Source(Entries entries) : entries_(std::move(entries)) {}

    [[nodiscard]] bool has(const Name& name) const override { return find(name) != nullptr; }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        const Entry* const entry = find(name);
        return (entry != nullptr ? Files::disk() : Files{})
            .bytes(entry != nullptr ? entry->path : name, limit_mib);
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        std::vector<std::string> names;
        for (const auto& [key, entry] : entries_) {
            if (const Name name = folder / entry.path.filename(); find(name) == &entry) {
                names.push_back(name.generic_string());
            }
        }
        return names;
    }

private:
    /// The one whose path fits best.
    [[nodiscard]] const Entry* find(const Name& name) const {
        const Entry* best = nullptr;
        std::ptrdiff_t most_shared = 0;
        const auto [first, last] = entries_.equal_range(lowered(name.filename().string()));
        for (auto at = first; at != last; ++at) {
            const Entry& entry = at->second;
            const std::ptrdiff_t shared = shared_ending(name, entry.path);
            if (shared >= most_shared &&
                (entry.came_alone || shared > 1 || !name.has_parent_path())) {
                best = &entry;
                most_shared = shared;
            }
        }
        return best;
    }

    Entries entries_;
};

std::vector<std::filesystem::path>
DroppedFiles::add(std::span<const std::filesystem::path> dropped) {
    for (const std::filesystem::path& path : dropped) {
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            add_file(path, true);
        }
        for (const std::filesystem::path& file : files_below(path)) {
            add_file(file, false);
        }
    }
    std::vector<std::filesystem::path> maps = maps_among(dropped);
    std::erase_if(maps_, [&maps](const auto& map) { return std::ranges::count(maps, map) > 0; });
    maps_.insert(maps_.begin(), maps.begin(), maps.end());
    return maps;
}

void DroppedFiles::add_file(const std::filesystem::path& file, bool came_alone) {
    if ((came_alone ? file_type_on_disk(file) : file_type_by_name(file)) != FileType::archive) {
        entries_.emplace(lowered(file.filename().string()), Entry{file, came_alone});
        return;
    }
    std::erase_if(archives_, [&file](const auto& archive) { return archive.first == file; });
    try {
        archives_.emplace_back(file, files_of_archive(file));
    } catch (const Error&) {
        return;  // Opening it as a map says what is wrong.
    }
}

Files DroppedFiles::files() const {
    Files files{std::make_shared<Source>(entries_)};
    for (auto archive = archives_.rbegin(); archive != archives_.rend(); ++archive) {
        files = std::move(files).then(archive->second);
    }
    return files;
}

}  // namespace strafelab
