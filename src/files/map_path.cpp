#include "files/map_path.hpp"

#include "files/archive.hpp"
#include "files/compression.hpp"
#include "files/failure.hpp"
#include "files/file.hpp"
#include "files/vpk.hpp"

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
        try {
            if (Vpk::is_directory_name(*name)) {
                files = files.then(Files{std::make_shared<Vpk>(archive_on_disk(folder / *name))});
            } else if (file_type_by_name(*name) == FileType::archive &&
                       extension_of(*name) != ".zip") {
                files = std::move(files).then(Files{std::make_shared<Archive>(folder / *name)});
            }
        } catch (const Error&) {
            continue;  // A broken archive next to the map is no reason to refuse the map.
        }
    }
    return files;
}

/// The game folder is the one that holds `home`, if the file is in that or one folder deeper.
fs::path game_folder_of(const fs::path& beside, std::string_view home) {
    for (const fs::path& folder : {beside, beside.parent_path()}) {
        if (lowered(folder.filename().string()) == home) {
            return folder.parent_path();
        }
    }
    return beside;
}

/// A file's folder, its game's, and the base game's.
std::vector<fs::path> folders_around(const fs::path& beside, std::string_view home) {
    fs::path game = game_folder_of(beside, home);
    std::vector<fs::path> folders{beside};
    if (game != beside) {
        folders.push_back(game);
    }
    // Source keeps the maps that come from servers in a folder inside the game's.
    if (game != beside && lowered(game.filename().string()) == "download") {
        game = game.parent_path();
        folders.push_back(game);
    }
    for (const char* const name : {"id1", "valve", "baseq2", "baseq3", "baseoa", "hl2"}) {
        const std::optional<fs::path> base = find_in_any_case(game.parent_path(), name);
        if (base && *base != game) {
            folders.push_back(*base);
        }
    }
    return folders;
}

Files files_around(const fs::path& beside) {
    Files files;
    for (const fs::path& folder : folders_around(beside, "maps")) {
        files = std::move(files).then(with_its_archives(folder));
    }
    return files;
}

std::optional<fs::path> find_in_archives(const fs::path& folder, const std::string& inside) {
    const std::vector<std::string> names = Files::folder(folder).list("");
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        try {
            if (file_type_by_name(*name) == FileType::archive &&
                Archive{folder / *name}.has(inside)) {
                return folder / *name / inside;
            }
        } catch (const Error&) {
            continue;  // The map may be in another.
        }
    }
    return std::nullopt;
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

std::string only_map(const Archive& archive) {
    const fs::path& file = archive.name();
    const std::vector<std::string> maps = archive.maps();
    if (maps.empty()) {
        fail_on(file, "has no .bsp or .map file in it, and no mesh");
    }
    if (maps.size() > 1) {
        throw SeveralMaps{file, maps};
    }
    return maps.front();
}

/// The files of the archives inside one, from the last to the first, as in a folder.
Files deferred_inner_files(const std::shared_ptr<Archive>& archive) {
    return Files{std::make_shared<Deferred>([archive] {
        Files files;
        const std::vector<std::string> names = archive->inner_archives();
        for (auto name = names.rbegin(); name != names.rend(); ++name) {
            try {
                files = std::move(files).then(Files{archive->open_inner(*name)});
            } catch (const Error&) {
                continue;  // A broken archive next to the map is no reason to refuse the map.
            }
        }
        return files;
    })};
}

/// The parts of `path` after those of `start`.
fs::path rest_of(const fs::path& path, const fs::path& start) {
    fs::path rest;
    for (auto part = std::next(path.begin(), std::distance(start.begin(), start.end()));
         part != path.end(); ++part) {
        rest /= *part;
    }
    return rest;
}

/// An empty `inside` means the archive's only map. The map's files are looked for in the archive,
/// and then in `around`.
MapText read_map_in(const std::shared_ptr<Archive>& archive, fs::path inside, const Files& around) {
    if (inside.empty()) {
        inside = only_map(*archive);
    }
    const Files own{archive};
    const Files all = own.then(deferred_inner_files(archive)).then(around);
    const std::string wanted = lowered(inside.generic_string()) + "/";
    for (const std::string& inner : archive->inner_archives()) {
        if (wanted.starts_with(lowered(inner) + "/")) {
            return read_map_in(archive->open_inner(inner), rest_of(inside, inner), all);
        }
    }
    if (!archive->has(inside)) {
        const std::vector<std::string> maps = archive->maps();
        const std::vector<std::string_view> names{maps.begin(), maps.end()};
        fail_on(archive->name(), "has no file " + in_quotes(inside.generic_string()) +
                                     one_line(suggestion(inside.generic_string(), names)));
    }
    MapText map = map_from_bytes(archive->name() / inside, own.bytes(inside, map_limit_mib));
    map.files = is_mesh(file_type(map.name, map.text)) ? own : all;
    map.name_in_files = unpacked_name(inside);
    return map;
}

}  // namespace

SeveralMaps::SeveralMaps(const fs::path& archive, const std::vector<std::string>& maps)
    : Error(list_of_maps(archive, maps)) {}

fs::path file_on_disk(const fs::path& path) {
    fs::path start;
    for (const fs::path& part : path) {
        start /= part;
        if (std::error_code ignored; fs::is_regular_file(start, ignored)) {
            return start;
        }
    }
    return path;
}

std::optional<fs::path> find_map_for_demo(const fs::path& demo, std::string_view name) {
    std::error_code ignored;
    const fs::path beside = fs::absolute(demo, ignored).lexically_normal().parent_path();
    const std::string stem{name};
    for (const fs::path& folder : folders_around(beside, "demos")) {
        for (const std::string& file :
             {"maps/" + stem + ".bsp", stem + ".bsp", "maps/" + stem + ".map", stem + ".map"}) {
            if (std::optional<fs::path> found = find_in_any_case(folder, file)) {
                return found;
            }
        }
        if (std::optional<fs::path> found = find_in_archives(folder, "maps/" + stem + ".bsp")) {
            return found;
        }
    }
    return std::nullopt;
}

Files files_of_archive(const fs::path& file) {
    const auto archive = std::make_shared<Archive>(file);
    return Files{archive}.then(deferred_inner_files(archive));
}

MapText map_from_bytes(const fs::path& name, std::string bytes) {
    require_within_limit(name, bytes.size(), map_limit_mib);
    if (file_type(name, bytes) == FileType::bzip2) {
        bytes = unpack_bzip2(bytes, map_limit_mib, name.string());
    }
    return {name.string(), decoded_text(std::move(bytes))};
}

MapText read_map_at(const fs::path& path) {
    const fs::path file = file_on_disk(path);
    const fs::path inside = rest_of(path, file);
    if (file_type_on_disk(file) == FileType::archive) {
        return read_map_in(std::make_shared<Archive>(file), inside, deferred_files_around(file));
    }
    if (!inside.empty()) {
        fail_on(file,
                "is no folder or archive, so it has no " + in_quotes(inside.generic_string()));
    }
    MapText map = map_from_bytes(path, Files::disk().bytes(path, map_limit_mib));
    map.files = is_mesh(file_type(path, map.text)) ? Files::closed_folder(path.parent_path())
                                                   : deferred_files_around(path);
    map.name_in_files = unpacked_name(path.filename());
    return map;
}

}  // namespace strafelab
