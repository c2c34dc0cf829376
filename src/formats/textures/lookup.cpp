#include "formats/textures/lookup.hpp"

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
std::vector<std::string> wads_of(const RenderData& map, const TextureFiles& files) {
    std::vector<std::string> wads;
    const auto add = [&](const std::string& name) {
        if (wads.size() < most_wads && std::find(wads.begin(), wads.end(), name) == wads.end() &&
            files.has(name)) {
            wads.push_back(name);
        }
    };
    std::string listed = lowered(map.wads.substr(0, 8192));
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

void find_records(const RenderData& map, TextureFiles& files, std::vector<TextureSource>& sources) {
    const std::vector<TextureName>& textures = map.textures;
    std::size_t kept = 0;
    std::vector<std::size_t> wanted;
    const auto keep = [&](std::size_t index, const MipRecord& record) {
        if (kept + record.bytes.size() > most_record_bytes ||
            !read_paletted(record.bytes, record.packing)) {
            return false;
        }
        kept += record.bytes.size();
        sources[index].record = record.bytes;
        sources[index].packing = record.packing;
        return true;
    };
    const Packing own = map.dialect == Dialect::half_life ? Packing::half_life : Packing::quake;
    for (std::size_t index = 0; index < textures.size(); ++index) {
        if (sources[index].is_drawn && !keep(index, {textures[index].mip_record, own})) {
            wanted.push_back(index);
        }
    }
    for (const std::string& name : wads_of(map, files)) {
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

void find_shaders(const RenderData& map, TextureFiles& files, std::vector<TextureSource>& sources) {
    std::set<std::string, std::less<>> wanted;
    for (const TextureName& texture : map.textures) {
        wanted.insert({texture.name, path_of(texture)});
    }
    Shaders shaders;
    for (const std::string& name : files.list("scripts", ".shader")) {
        read_shaders(files.read(name, script_limit_mib), wanted, shaders);
    }
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const TextureName& texture = map.textures[index];
        for (const std::string& name : {path_of(texture), texture.name}) {
            if (const auto found = shaders.find(name); found != shaders.end()) {
                sources[index].shader = found->second;
            }
        }
    }
}

/// Chooses the shader stage that best represents the surface: the one with the shader's own image,
/// or else the first that is not a reflection.
void find_stage(TextureSource& source, const Shader& shader, const TextureFiles& files) {
    const std::string own = source.file;
    int best = 0;
    for (const Stage& stage : shader.stages) {
        const std::string file = files.image_named(stage.image);
        const int rank = file == own ? 3 : (stage.is_mirrored ? 1 : 2);
        if (!file.empty() && rank > best && (rank > 1 || own.empty())) {
            best = rank;
            source.file = file;
            source.stage = stage;
        }
    }
    if (source.file.empty()) {
        source.file = files.image_named(shader.editor_image);
    }
}

void find_file(TextureSource& source, const TextureName& texture, const TextureFiles& files) {
    std::string path = path_of(texture);
    std::replace(path.begin(), path.end(), '*', '#');
    source.file = files.has(path + ".wal") ? path + ".wal" : files.image_named(path + ".tga");
    if (source.file.empty()) {
        source.file = files.image_named(texture.name);
    }
    if (source.shader) {
        find_stage(source, *source.shader, files);
    }
}

std::vector<std::string> find_sky_box(const RenderData& map, const TextureSource& source,
                                      const TextureFiles& files) {
    const std::string& name = map.sky;
    const std::vector<std::string> starts =
        source.shader ? std::vector{source.shader->sky_box + "_"}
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

void find_source_files(TextureSource& source, const TextureName& texture, const RenderData& map,
                       TextureFiles& files) {
    const auto image_of = [&files](const std::optional<SourceMaterial>& material) {
        return material && files.has(material->image) ? material->image : "";
    };
    if (!source.is_sky) {
        source.material = read_material(texture.name, files);
        source.file = image_of(source.material);
        source.is_missing = source.file.empty();
        return;
    }
    for (const char* side : {"ft", "bk", "up", "dn", "rt", "lf"}) {
        source.sky_box.push_back(image_of(read_material("skybox/" + map.sky + side, files)));
    }
    source.is_missing = std::ranges::count(source.sky_box, "") > 0;
    source.sky_box.resize(source.is_missing ? 0 : source.sky_box.size());
}

}  // namespace

bool TextureFiles::has(const std::string& name) const {
    constexpr std::size_t longest = 255;
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != ':' && c != '\\'; };
    return !name.empty() && name.size() <= longest && name[0] != '/' && !contains(name, "../") &&
           std::all_of(name.begin(), name.end(), is_plain) && files_.has(name);
}

std::string TextureFiles::image_named(std::string_view name) const {
    const std::string stem = without_ending(name);
    for (const char* ending : {".tga", ".jpg", ".png", ".webp"}) {
        if (!stem.empty() && has(stem + ending)) {
            return stem + ending;
        }
    }
    return {};
}

std::vector<std::string> TextureFiles::list(const std::string& folder,
                                            std::string_view ending) const {
    std::vector<std::string> names;
    for (const std::string& name : files_.list(folder)) {
        if (lowered(name).ends_with(ending)) {
            names.push_back(lowered(name));
        }
    }
    return names;
}

std::string TextureFiles::read(const std::string& name, std::size_t limit_mib) {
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
        bytes_read_ += limit_mib << 20U;  // That much may have been unpacked before it failed.
        faults.emplace_back(error.what());
        return {};
    }
}

std::vector<TextureSource> find_textures(const RenderData& map, TextureFiles& files) {
    const std::vector<TextureName>& textures = map.textures;
    std::vector<TextureSource> sources(textures.size());
    for (std::size_t index = 0; index < textures.size(); ++index) {
        if (const TextureName& texture = textures[index]; !is_lab_texture(texture)) {
            sources[index].is_drawn =
                texture.is_drawn && (!texture.colour || map.dialect == Dialect::source);
            sources[index].is_sky = texture.is_sky;
        }
    }
    if (map.dialect == Dialect::source) {
        for (std::size_t index = 0; index < textures.size(); ++index) {
            if (sources[index].is_drawn) {
                find_source_files(sources[index], textures[index], map, files);
            }
        }
        return sources;
    }
    if (map.dialect == Dialect::quake3) {
        find_shaders(map, files, sources);
    } else if (!map.is_mesh) {
        find_records(map, files, sources);
    }
    for (std::size_t index = 0; index < textures.size(); ++index) {
        TextureSource& source = sources[index];
        if (const std::optional<MeshMaterial>& own = textures[index].material; own && own->image) {
            source.is_missing = map.images[*own->image].bytes.empty();
        }
        if (source.is_drawn && source.is_sky) {
            source.sky_box = find_sky_box(map, source, files);
        }
        if (source.is_drawn && source.record.empty()) {
            find_file(source, textures[index], files);
            const bool needs_none = source.shader && source.shader->stages.empty();
            source.is_missing = source.file.empty() && source.sky_box.empty() && !needs_none;
        }
    }
    return sources;
}

std::size_t count_missing_textures(const RenderData& map, const Files& files) {
    TextureFiles reader{map, files};
    return static_cast<std::size_t>(
        std::ranges::count_if(find_textures(map, reader), &TextureSource::is_missing));
}

}  // namespace strafelab
