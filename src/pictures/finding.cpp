#include "pictures/finding.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace strafelab {
namespace {

constexpr std::size_t reading_limit_mib = 1024;
constexpr std::size_t wad_limit_mib = 256;
constexpr std::size_t script_limit_mib = 4;
constexpr std::size_t most_wads = 64;
constexpr std::size_t most_record_bytes = std::size_t{128} << 20U;

std::string without_ending(std::string_view name) {
    const std::size_t mark = name.find_last_of("./");
    return std::string{mark != std::string_view::npos && name[mark] == '.' ? name.substr(0, mark)
                                                                           : name};
}

/// Those that the map lists, by their path and then by its last part, and then any beside it.
std::vector<std::string> wads_of(const Level& level, const PictureFiles& files) {
    std::vector<std::string> wads;
    const auto add = [&](const std::string& name) {
        if (wads.size() < most_wads && std::find(wads.begin(), wads.end(), name) == wads.end() &&
            files.has(name)) {
            wads.push_back(name);
        }
    };
    std::string listed = lowered(level.looks.wads.substr(0, 8192));
    std::replace(listed.begin(), listed.end(), '\\', '/');
    std::replace(listed.begin(), listed.end(), ';', '\n');
    for (std::string_view rest = listed; !rest.empty();) {
        const std::string path{trimmed(take_line(rest))};
        add(path);
        add(path.substr(path.rfind('/') + 1));
    }
    for (const std::string& name : files.list("", ".wad")) {
        add(name);
    }
    return wads;
}

void find_records(const Level& level, PictureFiles& files, std::vector<Finding>& findings) {
    const std::vector<TextureName>& textures = level.looks.textures;
    std::size_t kept = 0;
    std::vector<std::size_t> wanted;
    const auto keep = [&](std::size_t index, const MipRecord& record) {
        if (kept + record.bytes.size() > most_record_bytes ||
            !read_paletted(record.bytes, record.packing)) {
            return false;
        }
        kept += record.bytes.size();
        findings[index].record = record.bytes;
        findings[index].packing = record.packing;
        return true;
    };
    const Packing own = level.dialect == Dialect::half_life ? Packing::half_life : Packing::quake;
    for (std::size_t index = 0; index < textures.size(); ++index) {
        if (findings[index].is_drawn && !keep(index, {textures[index].mip_record, own})) {
            wanted.push_back(index);
        }
    }
    for (const std::string& name : wads_of(level, files)) {
        const std::string wad = wanted.empty() ? "" : files.read(name, wad_limit_mib);
        const std::map<std::string, MipRecord> records = wad_records(wad);
        std::erase_if(wanted, [&](std::size_t index) {
            const auto found = records.find(textures[index].name);
            return found != records.end() && keep(index, found->second);
        });
    }
}

/// A .map leaves out the folder that a compiled map spells.
std::string path_of(const TextureName& texture) {
    const std::string name = without_ending(texture.name);
    return name.starts_with("textures/") || name.starts_with("models/") ? name : "textures/" + name;
}

void find_shaders(const Level& level, PictureFiles& files, std::vector<Finding>& findings) {
    std::set<std::string, std::less<>> wanted;
    for (const TextureName& texture : level.looks.textures) {
        wanted.insert({texture.name, path_of(texture)});
    }
    Shaders shaders;
    for (const std::string& name : files.list("scripts", ".shader")) {
        read_shaders(files.read(name, script_limit_mib), wanted, shaders);
    }
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const TextureName& texture = level.looks.textures[index];
        for (const std::string& name : {path_of(texture), texture.name}) {
            if (const auto found = shaders.find(name); found != shaders.end()) {
                findings[index].shader = found->second;
            }
        }
    }
}

/// Of a shader's stages, the one that says most about the surface: that with its own picture, or
/// else the first that is no reflection.
void find_stage(Finding& finding, const Shader& shader, const PictureFiles& files) {
    const std::string own = finding.file;
    int best = 0;
    for (const Stage& stage : shader.stages) {
        const std::string file = files.image_named(stage.picture);
        const int rank = file == own ? 3 : (stage.is_mirrored ? 1 : 2);
        if (!file.empty() && rank > best && (rank > 1 || own.empty())) {
            best = rank;
            finding.file = file;
            finding.stage = stage;
        }
    }
    if (finding.file.empty()) {
        finding.file = files.image_named(shader.editor_picture);
    }
}

void find_file(Finding& finding, const TextureName& texture, const PictureFiles& files) {
    std::string path = path_of(texture);
    std::replace(path.begin(), path.end(), '*', '#');
    finding.file = files.has(path + ".wal") ? path + ".wal" : files.image_named(path + ".tga");
    if (finding.file.empty()) {
        finding.file = files.image_named(texture.name);
    }
    if (finding.shader) {
        find_stage(finding, *finding.shader, files);
    }
}

std::vector<std::string> find_sky_box(const Level& level, const Finding& finding,
                                      const PictureFiles& files) {
    const std::string& name = level.looks.sky;
    const std::vector<std::string> starts =
        finding.shader ? std::vector{finding.shader->sky_box + "_"}
                       : std::vector{"gfx/env/" + name, "env/" + name, "gfx/env/" + name + "_"};
    for (const std::string& start : starts) {
        std::vector<std::string> box;
        for (const char* side : {"ft", "bk", "up", "dn", "rt", "lf"}) {
            box.push_back(files.image_named(start + side + ".tga"));
        }
        if (std::find(box.begin(), box.end(), "") == box.end()) {
            return box;
        }
    }
    return {};
}

}  // namespace

bool PictureFiles::has(const std::string& name) const {
    constexpr std::size_t longest = 255;
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != ':' && c != '\\'; };
    return !name.empty() && name.size() <= longest && name[0] != '/' && !contains(name, "../") &&
           std::all_of(name.begin(), name.end(), is_plain) && files_.has(name);
}

std::string PictureFiles::image_named(std::string_view name) const {
    const std::string stem = without_ending(name);
    for (const char* ending : {".tga", ".jpg", ".png", ".webp"}) {
        if (!stem.empty() && has(stem + ending)) {
            return stem + ending;
        }
    }
    return {};
}

std::vector<std::string> PictureFiles::list(const std::string& folder,
                                            std::string_view ending) const {
    std::vector<std::string> names;
    for (const std::string& name : files_.list(folder)) {
        if (lowered(name).ends_with(ending)) {
            names.push_back(lowered(name));
        }
    }
    return names;
}

std::string PictureFiles::read(const std::string& name, std::size_t limit_mib) {
    if (!has(name)) {
        return {};
    }
    if (bytes_read_ >> 20U >= reading_limit_mib) {
        faults.push_back(name + ": the map's files are past the limit of " +
                         std::to_string(reading_limit_mib) + " MiB in all");
        return {};
    }
    try {
        std::string bytes = files_.bytes(name, limit_mib);
        bytes_read_ += bytes.size();
        return bytes;
    } catch (const Error& error) {
        bytes_read_ += limit_mib << 20U;  // As much may have been unpacked before it failed.
        faults.emplace_back(error.what());
        return {};
    }
}

std::vector<Finding> find_textures(const Level& level, PictureFiles& files) {
    const std::vector<TextureName>& textures = level.looks.textures;
    std::vector<Finding> findings(textures.size());
    for (const Side& side : level.sides) {
        const Polygon& polygon = side.polygon;
        if (polygon.look != Look::none && polygon.look < Look::clip &&
            polygon.texture < textures.size() && !is_lab_texture(textures[polygon.texture])) {
            Finding& finding = findings[polygon.texture];
            finding.is_drawn = !textures[polygon.texture].colour;
            finding.is_sky = finding.is_sky || polygon.look == Look::sky;
        }
    }
    if (level.dialect == Dialect::quake3) {
        find_shaders(level, files, findings);
    } else if (!level.mesh_scale) {
        find_records(level, files, findings);
    }
    for (std::size_t index = 0; index < textures.size(); ++index) {
        Finding& finding = findings[index];
        if (const std::optional<MeshMaterial>& own = textures[index].material;
            own && own->picture) {
            finding.is_missing = level.looks.pictures[*own->picture].bytes.empty();
        }
        if (finding.is_drawn && finding.is_sky) {
            finding.sky_box = find_sky_box(level, finding, files);
        }
        if (finding.is_drawn && finding.record.empty()) {
            find_file(finding, textures[index], files);
            const bool needs_none = finding.shader && finding.shader->stages.empty();
            finding.is_missing = finding.file.empty() && finding.sky_box.empty() && !needs_none;
        }
    }
    return findings;
}

std::size_t count_missing_textures(const Level& level, const Files& files) {
    PictureFiles reader{files};
    return static_cast<std::size_t>(
        std::ranges::count_if(find_textures(level, reader), &Finding::is_missing));
}

}  // namespace strafelab
