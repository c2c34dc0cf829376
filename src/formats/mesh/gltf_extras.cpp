#include "formats/mesh/gltf_extras.hpp"

#include "base/text.hpp"
#include "formats/map/file.hpp"

#include <algorithm>

namespace strafelab {
namespace {

using Extras = std::vector<GltfObject::Extra>;

bool has_extra(const Extras& extras, std::string_view key) {
    return std::ranges::any_of(
        extras, [key](const GltfObject::Extra& extra) { return lowered(extra.key) == key; });
}

/// `title` names the owner of the extras in a warning.
std::optional<MapEntity> entity_from(const Extras& extras, const std::string& title,
                                     std::size_t line, Import& import) {
    if (!has_extra(extras, "classname")) {
        return std::nullopt;
    }
    MapEntity entity{.line = line};
    for (const GltfObject::Extra& extra : extras) {
        if (lowered(extra.key) == "classname" && !extra.is_string) {
            import.warn(title + ": ignored its keys, because its classname is not a string");
            return std::nullopt;
        }
        if (extra.text) {
            entity.properties.push_back({line, extra.key, *extra.text});
        } else {
            import.warn(title + ": ignored " + in_quotes(extra.key) +
                        ": expected a string, a number, true, false or an array of numbers");
        }
    }
    normalize_keys(entity);
    return entity.classname.empty() ? std::nullopt : std::optional{std::move(entity)};
}

}  // namespace

std::optional<MapEntity> entity_of_node(const GltfObject& root, const MapNode& place,
                                        Import& import) {
    const GltfObject node = root.item("nodes", place.index, "node");
    const Extras extras = node.extras();
    if (has_extra(extras, "classname")) {
        return entity_from(extras, place.title(), place.line(), import);
    }
    // These two are easy mistakes to make in Blender, and would leave a door standing as a wall.
    if (node.has("mesh") &&
        has_extra(root.item("meshes", node.whole("mesh"), "mesh").extras(), "classname")) {
        import.warn(place.title() + ": ignored the classname of its mesh; keys go on the object");
    } else if (has_extra(extras, "targetname")) {
        import.warn(place.title() + ": ignored its targetname, because it has no classname");
    }
    return std::nullopt;
}

std::optional<MapEntity> entity_of_scene(const GltfObject& scene, Import& import) {
    std::optional<MapEntity> entity = entity_from(scene.extras(), "the scene", 0, import);
    if (entity && entity->classname != "worldspawn") {
        import.warn("the scene: ignored its keys, because its classname is not 'worldspawn'");
        return std::nullopt;
    }
    return entity;
}

}  // namespace strafelab
