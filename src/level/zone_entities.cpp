#include "level/zone_entities.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"
#include "files/file.hpp"

namespace strafelab {
namespace {

std::string vector_text(glm::vec3 vector) {
    return number_text(vector.x) + " " + number_text(vector.y) + " " + number_text(vector.z);
}

/// A timer shrinks a zone on each axis that has room, so that the player's middle must enter it.
/// Outside Source the bottom stays where it is: a player who crouches may be less than 31 high.
Box trigger_box(const TimerZone& zone, Dialect dialect) {
    constexpr glm::vec3 half_player{16.0F, 16.0F, 31.0F};
    Box box{zone.low, zone.high};
    box = grown(box, -half_player * glm::vec3{glm::greaterThan(extent(box), 2.0F * half_player)});
    box.min.z = dialect == Dialect::source ? box.min.z : zone.low.z;
    return box;
}

std::vector<Polygon> faces_of(const Box& box) {
    std::vector<Polygon> faces;
    for (const Facet& facet : intersect(box_planes(box)).facets) {
        Polygon& face = faces.emplace_back(Polygon{.kind = SurfaceKind::trigger});
        for (const glm::dvec3& corner : facet.corners) {
            face.corners.push_back({corner, facet.plane.normal});
        }
    }
    return faces;
}

}  // namespace

void add_zone_entities(MapData& map, bool with_render_data) {
    for (const TimerZone& zone : map.zones) {
        // It has no line in the map, so messages tell it by this name.
        const std::string name =
            "zone-" + std::to_string(&zone - map.zones.data() + 1) + "-" + zone.type;
        map.entities.push_back({0,
                                std::string{timer_zone_class},
                                {{0, "targetname", name},
                                 {0, "type", zone.type},
                                 {0, "track", std::to_string(zone.track)},
                                 {0, "data", std::to_string(zone.data)},
                                 {0, "low", vector_text(zone.low)},
                                 {0, "high", vector_text(zone.high)},
                                 {0, "destination", vector_text(zone.destination)}},
                                map.models.size()});
        map.models.push_back({.solids = {{solid_box(trigger_box(zone, map.dialect))}}});
        if (with_render_data) {
            map.render_data.textures.resize(
                std::max<std::size_t>(map.render_data.textures.size(), 1));
            map.render_data.models.resize(map.models.size());
            map.render_data.models.back() = faces_of({zone.low, zone.high});
        }
    }
}

std::string hash_with_zones(const std::string& map_hash, const TimerZones& zones) {
    std::string text = map_hash;
    for (const TimerZone& zone : zones) {
        for (const std::string& field :
             {zone.type, std::to_string(zone.track), std::to_string(zone.data),
              vector_text(zone.low), vector_text(zone.high), vector_text(zone.destination)}) {
            text.append(" ").append(field);
        }
    }
    return zones.empty() ? map_hash : text_hash(text);
}

}  // namespace strafelab
