#include "map/movers.hpp"

#include "base/maths.hpp"
#include "collision/free_spot.hpp"
#include "collision/grid.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

#include <numeric>

namespace strafelab {
namespace {

constexpr unsigned starts_open = 1;
constexpr unsigned unlinked = 4;

/// How near the player must come to a door.
const glm::vec3 door_reach{60.0F, 60.0F, 8.0F};

/// Whether a player can stand on top of the mover where it is drawn.
bool has_deck(const Box& bounds, const World& world) {
    constexpr float smallest_deck = 40.0F;
    const glm::vec3 middle = centre(bounds);
    const glm::vec3 rider{middle.x, middle.y, bounds.max.z + origin_height + 1.0F};
    return std::min(extent(bounds).x, extent(bounds).y) >= smallest_deck &&
           is_clear(world, rider, player_box({}, false));
}

void set_up_door(Mover& door, const MapEntity& entity, const Entities& entities,
                 const Level& level) {
    const bool quake3 = level.dialect == Dialect::quake3;
    const glm::vec3 size = extent(door.bounds);
    const glm::vec3 direction = entities.direction(entity);
    door.away =
        direction * (glm::dot(glm::abs(direction), size) - entities.nonzero(entity, "lip", 8.0F));
    door.speed = entities.nonzero(entity, "speed", quake3 ? 400.0F : 100.0F);
    door.speed *= level.dialect == Dialect::quake2 && entities.is_deathmatch() ? 2.0F : 1.0F;
    door.wait = entities.nonzero(entity, "wait", quake3 ? 2.0F : 3.0F);
    door.zone = grown(door.bounds, door_reach);

    // Mappers make lifts and bridges out of doors too.
    const bool deck = has_deck(door.bounds, level.world);
    door.is_lift = deck && std::abs(direction.z) > 0.99F;
    if (door.is_lift) {
        door.zone = united(*door.zone, moved(*door.zone, door.away));
    }
    if (entities.has_flag(entity, starts_open)) {
        std::swap(door.rest, door.away);
        const bool is_bridge = deck && size.z < std::min(size.x, size.y);
        if (!door.is_lift && !is_bridge) {
            door.zone.reset();  // It could only shut in the player's way.
        }
    }
}

void set_up_plat(Mover& plat, const MapEntity& entity, const Entities& entities,
                 const Level& level) {
    plat.rest = -upward * entities.nonzero(entity, "height", extent(plat.bounds).z - 8.0F);
    plat.speed =
        entities.nonzero(entity, "speed", level.dialect == Dialect::quake ? 150.0F : 200.0F);
    plat.is_lift = true;
    // A named one waits at the top for a button; coming near takes the button's place.
    if (level.dialect == Dialect::quake && !entity.text("targetname").empty()) {
        plat.zone = grown(united(plat.bounds, moved(plat.bounds, plat.rest)), door_reach);
        std::swap(plat.rest, plat.away);
    }
}

/// Doors that touch move as one, so each gets the zone of them all.
void link_doors(std::vector<Mover>& movers, const std::vector<std::size_t>& doors) {
    std::vector<Box> bounds;
    bounds.reserve(doors.size());
    for (const std::size_t door : doors) {
        bounds.push_back(movers[door].bounds);
    }
    std::vector<std::size_t> leaders(doors.size());
    std::iota(leaders.begin(), leaders.end(), std::size_t{0});
    const auto leader_of = [&leaders](std::size_t i) {
        while (leaders[i] != i) {
            i = leaders[i] = leaders[leaders[i]];
        }
        return i;
    };
    const Grid grid{bounds};
    for (std::size_t i = 0; i < doors.size(); ++i) {
        grid.for_each_overlap(Float4{bounds[i].min}, Float4{bounds[i].max},
                              [&](std::size_t other) { leaders[leader_of(other)] = leader_of(i); });
    }
    for (std::size_t i = 0; i < doors.size(); ++i) {
        bounds[leader_of(i)] = united(bounds[leader_of(i)], movers[doors[i]].bounds);
    }
    for (std::size_t i = 0; i < doors.size(); ++i) {
        movers[doors[i]].zone = grown(bounds[leader_of(i)], door_reach);
    }
}

}  // namespace

void add_movers(Level& level, const Entities& entities, const std::vector<MoverSource>& sources) {
    std::vector<std::size_t> linkable;
    for (const MoverSource& source : sources) {
        const MapEntity& entity = *source.entity;
        Mover mover{.solids = World{source.brushes}, .bounds = source.bounds, .zone = std::nullopt};
        (entity.classname == "func_door" ? set_up_door : set_up_plat)(mover, entity, entities,
                                                                      level);
        mover.speed = std::abs(mover.speed);
        if (!mover.is_lift && mover.zone && !entities.has_flag(entity, unlinked)) {
            linkable.push_back(level.movers.size());
        }
        level.movers.push_back(std::move(mover));
    }
    link_doors(level.movers, linkable);
}

}  // namespace strafelab
