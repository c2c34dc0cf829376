#include "formats/map_reader.hpp"

#include "base/text.hpp"
#include "files/file.hpp"
#include "formats/bsp/reader.hpp"
#include "formats/map/file.hpp"
#include "formats/map/hash.hpp"
#include "formats/map/models.hpp"
#include "formats/map/patch.hpp"
#include "formats/source/props.hpp"
#include "formats/source/vmf.hpp"

#include <strafelab/error.hpp>

#include <map>
#include <unordered_set>

namespace strafelab {
namespace {

/// TrenchBroom's layers and groups, which nest.
class Layers {
public:
    explicit Layers(const MapFile& map) : default_layer_(map.entities.front()) {
        for (const ParsedEntity& entity : map.entities) {
            if (entity.find("_tb_type") != nullptr) {
                by_id_.emplace(entity.text("_tb_id"), &entity);
            }
        }
    }

    [[nodiscard]] bool omits(const ParsedEntity& entity) const {
        constexpr int deepest_nesting = 256;  // This also stops a loop of groups.
        const ParsedEntity* at = &entity;
        for (int depth = 0; depth < deepest_nesting && at->text("_tb_type") != "_tb_layer";
             ++depth) {
            const std::string_view id =
                at->text(at->find("_tb_group") != nullptr ? "_tb_group" : "_tb_layer");
            const auto parent = id.empty() ? by_id_.end() : by_id_.find(id);
            if (parent == by_id_.end()) {
                at = &default_layer_;
                break;
            }
            at = parent->second;
        }
        return at->text("_tb_layer_omit_from_export") == "1";
    }

private:
    const ParsedEntity& default_layer_;
    std::map<std::string_view, const ParsedEntity*> by_id_;
};

/// A few lines of patch can stand for a great many pieces.
void limit_curves(const MapFile& map, std::string_view source) {
    constexpr std::size_t most_cells = 200000;
    std::size_t cells = 0;
    for (const ParsedEntity& entity : map.entities) {
        for (const MapPatch& patch : entity.patches) {
            cells += cell_count(patch);
            if (cells > most_cells) {
                throw Error(located(source, patch.line,
                                    "the patches up to here pass the limit of " +
                                        std::to_string(most_cells) + " flat pieces"));
            }
        }
    }
}

MapCounts counts_of(const MapFile& map) {
    MapCounts counts{.entities = map.entities.size()};
    std::unordered_set<std::string_view> textures;
    for (const ParsedEntity& entity : map.entities) {
        counts.brushes += entity.brushes.size();
        counts.patches += entity.patches.size();
        counts.models += entity.brushes.empty() && entity.patches.empty() ? 0U : 1U;
        for (const MapBrush& brush : entity.brushes) {
            counts.faces += brush.faces.size();
            for (const MapFace& face : brush.faces) {
                textures.insert(face.texture);
            }
        }
        for (const MapPatch& patch : entity.patches) {
            textures.insert(patch.texture);
        }
    }
    counts.faces += counts.patches;
    counts.textures = textures.size();
    return counts;
}

/// Empty if there is none that can be read. The map then keeps its grey light.
std::string lit_file_of(const Files& files, Files::Name map) {
    try {
        return files.bytes(map.replace_extension(".lit"), map_limit_mib);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

MapData read_map(std::string_view text, std::string_view source, bool with_render_data,
                 const Files& files, const Files::Name& name) {
    const FileType type = file_type(source, text);
    if (type == FileType::compiled_map || type == FileType::vmf) {
        MapData map = type == FileType::vmf
                          ? read_vmf(text, source, with_render_data)
                          : read_bsp(text, source, with_render_data,
                                     with_render_data ? lit_file_of(files, name) : "");
        add_props(map, files, with_render_data);
        return map;
    }
    if (type != FileType::map_source) {
        fail_as_no_map(source, text);
    }
    const MapFile file = parse_map(text, source);
    limit_curves(file, source);

    MapData map{.source = std::string{source},
                .old_hashes = {text_hash(text)},
                .dialect = dialect_of(file),
                .counts = counts_of(file)};
    const Layers layers{file};
    ModelMaker models{map, with_render_data};
    PlayHash hash{map.dialect};
    for (const ParsedEntity& entity : file.entities) {
        const bool omitted = layers.omits(entity);
        if (!omitted || map.entities.empty()) {
            map.entities.push_back(entity);
            hash.add_keys(entity);
        }
        const bool drops_brushes =
            parse_number<double>(entity.text("_omitbrushes")).value_or(0.0) != 0.0;
        if (!omitted && !drops_brushes && (!entity.brushes.empty() || !entity.patches.empty())) {
            map.entities.back().model = models.add(entity);
            hash.add_geometry(entity);
        }
    }
    map.hash = hash.text();
    return map;
}

}  // namespace strafelab
