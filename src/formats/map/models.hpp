#pragma once

#include "collision/polyhedron.hpp"
#include "formats/map/file.hpp"

#include <map>
#include <set>

namespace strafelab {

/// Turns the brushes and patches of a .map file's entities into models and polygons.
class ModelMaker {
public:
    ModelMaker(MapData& map, bool with_render_data)
        : map_(map), with_render_data_(with_render_data) {}

    /// Returns the new model's number. What has no volume is skipped, with a warning.
    std::size_t add(const ParsedEntity& entity);

    /// One face of a brush, which is not added to any model. None if it has no area.
    [[nodiscard]] std::optional<Polygon> polygon_of(const MapBrush& brush, std::size_t face);

private:
    void add(const MapBrush& brush);
    void add(const MapPatch& patch);
    std::vector<Plane> distinct_planes(const MapBrush& brush, std::vector<const MapFace*>& faces);
    /// Without corners.
    Polygon style_of(const MapFace& face, Contents contents, bool ladder);
    Polygon polygon_of(const Facet& facet, const MapFace& face, Contents contents, bool ladder);
    void warn_of_texture(const MapFace& face);
    void warn(std::size_t line, std::string message);

    MapData& map_;
    bool with_render_data_;
    std::map<std::string, std::uint32_t, std::less<>> textures_;
    std::set<std::string> unknown_;
};

}  // namespace strafelab
