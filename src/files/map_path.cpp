#include "files/map_path.hpp"

#include "files/archive.hpp"
#include "files/failure.hpp"
#include "files/names.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace strafelab {
namespace {

namespace fs = std::filesystem;

/// Files that are not gathered until one is wanted.
class Deferred final : public FileSource {
public:
    explicit Deferred(std::function<Files()> gather) : gather_(std::move(gather)) {}

    [[nodiscard]] bool has(const Name& name) const override { return files().has(name); }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        return files().bytes(name, limit_mib);
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        return files().list(folder);
    }

private:
    [[nodiscard]] const Files& files() const {
        if (!files_) {
            files_ = gather_();
        }
        return *files_;
    }

    std::function<Files()> gather_;
    mutable std::optional<Files> files_;
};

/// A folder's loose files, and then its archives from last to first.
Files with_its_archives(const fs::path& folder) {
    Files files = Files::folder(folder);
    const std::vector<std::string> names = files.list("");
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        if (!is_archive_name(*name) || extension_of(*name) == ".zip") {
            continue;
        }
        try {
            files = std::move(files).then(Files{std::make_shared<Archive>(folder / *name)});
        } catch (const Error&) {
            continue;  // A neighbour's fault is no reason to refuse this map.
        }
    }
    return files;
}

/// The one that has `maps` in it, for a map there or one folder deeper.
fs::path game_folder_of(const fs::path& beside) {
    for (const fs::path& folder : {beside, beside.parent_path()}) {
        if (lowered(folder.filename().string()) == "maps") {
            return folder.parent_path();
        }
    }
    return beside;
}

Files files_around(const fs::path& beside) {
    const fs::path game = game_folder_of(beside);
    Files files = with_its_archives(beside);
    if (game != beside) {
        files = std::move(files).then(with_its_archives(game));
    }
    for (const char* const name : {"id1", "valve", "baseq2", "baseq3", "baseoa"}) {
        const std::optional<fs::path> base = find_in_any_case(game.parent_path(), name);
        if (base && *base != game) {
            files = std::move(files).then(with_its_archives(*base));
        }
    }
    return files;
}

Files deferred_files_around(const fs::path& file) {
    std::error_code ignored;
    const fs::path beside = fs::absolute(file, ignored).lexically_normal().parent_path();
    return Files{std::make_shared<Deferred>([beside] { return files_around(beside); })};
}

std::string list_of_maps(const fs::path& archive, const std::vector<std::string>& maps) {
    std::string text = one_line(archive.string()) + ": has " + std::to_string(maps.size()) +
                       " maps; name one of them:";
    for (const std::string& map : maps) {
        text += "\n  " + one_line((archive / map).string());
    }
    return text;
}

std::string only_map(const Archive& archive, const fs::path& file) {
    const std::vector<std::string> maps = archive.maps();
    if (maps.empty()) {
        fail_on(file, "has no .bsp or .map file in it");
    }
    if (maps.size() > 1) {
        throw SeveralMaps{file, maps};
    }
    return maps.front();
}

}  // namespace

SeveralMaps::SeveralMaps(const fs::path& archive, const std::vector<std::string>& maps)
    : Error(list_of_maps(archive, maps)) {}

fs::path file_on_disk(const fs::path& path) {
    fs::path start;
    for (const fs::path& part : path) {
        start /= part;
        std::error_code ignored;
        if (is_archive_name(part) && fs::is_regular_file(start, ignored)) {
            return start;
        }
    }
    return path;
}

MapText read_map_at(const fs::path& path) {
    const fs::path file = file_on_disk(path);
    if (!is_archive_name(file)) {
        return {path.string(), read_text_file(path, map_limit_mib),
                is_mesh_name(path) ? Files::closed_folder(path.parent_path())
                                   : deferred_files_around(path),
                path.filename()};
    }
    const auto archive = std::make_shared<Archive>(file);
    fs::path inside;
    for (auto part = std::next(path.begin(), std::distance(file.begin(), file.end()));
         part != path.end(); ++part) {
        inside /= *part;
    }
    if (inside.empty()) {
        inside = only_map(*archive, file);
    } else if (!archive->has(inside)) {
        const std::vector<std::string> maps = archive->maps();
        const std::vector<std::string_view> names{maps.begin(), maps.end()};
        fail_on(file, "has no file " + in_quotes(inside.generic_string()) +
                          one_line(suggestion(inside.generic_string(), names)));
    }
    const Files own{archive};
    return {(file / inside).string(), own.text(inside, map_limit_mib),
            is_mesh_name(inside) ? own : own.then(deferred_files_around(file)), inside};
}

}  // namespace strafelab
