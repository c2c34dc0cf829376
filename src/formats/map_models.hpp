#pragma once

#include "collision/polyhedron.hpp"
#include "formats/map_file.hpp"

#include <map>
#include <set>

namespace strafelab {

/// Turns the brushes and patches of a .map file's entities into models and their looks.
class ModelMaker {
public:
    ModelMaker(MapData& map, bool with_looks) : map_(map), with_looks_(with_looks) {}

    /// Returns the new model's number. What has no volume is skipped, with a warning.
    std::size_t add(const MapEntity& entity);

private:
    void add(const MapBrush& brush);
    void add(const MapPatch& patch);
    std::vector<Plane> distinct_planes(const MapBrush& brush, std::vector<const MapFace*>& faces);
    Polygon& add_polygon(const MapFace& face, Contents contents, bool ladder);
    void warn_of_texture(const MapFace& face);
    void warn(std::size_t line, std::string message);

    MapData& map_;
    bool with_looks_;
    std::map<std::string, std::uint32_t, std::less<>> textures_;
    std::set<std::string> unknown_;
};

}  // namespace strafelab
