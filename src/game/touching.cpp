#include "game/touching.hpp"

#include "game/behaviours.hpp"
#include "game/course.hpp"
#include "game/placing.hpp"

namespace strafelab {
namespace {

/// How far below the lowest brush the world ends.
constexpr float abyss = 512.0F;

bool relocates(const Machine& machine) {
    return machine.is<Teleporter>() || machine.is<Death>();
}

bool takes_away(const Part& part) {
    const auto* teleporter = part.machine.as<Teleporter>();
    return !part.state.gone && !part.state.off && !part.is_locked() &&
           (teleporter == nullptr || takes_player(part, *teleporter));
}

}  // namespace

void touch_zones(Works& works, glm::vec3 from, const Command& command) {
    const Sweep move{from, works.player.origin, works.box()};
    const Float4 low = lesser(Float4{move.from}, Float4{move.to}) + Float4{move.box.min};
    const Float4 high = greater(Float4{move.from}, Float4{move.to}) + Float4{move.box.max};

    // Whatever lies beyond the first zone that takes the player away is never reached.
    MachineId exit = no_machine;
    float reached = 1.0F;
    bool has_others = false;
    works.scene.for_each_zone(low, high, [&](BodyId zone) {
        const Part part{works, works.level.owners[zone]};
        has_others = has_others || (!relocates(part.machine) && !part.state.gone);
        const std::optional<float> touch =
            relocates(part.machine) ? works.scene.touch_of(zone, move) : std::nullopt;
        if (touch && takes_away(part) && *touch < reached) {
            exit = part.id;
            reached = *touch;
        }
    });
    if (has_others) {
        works.scene.for_each_zone(low, high, [&](BodyId zone) {
            const Part part{works, works.level.owners[zone]};
            if (!relocates(part.machine) && !part.state.gone &&
                works.scene.touch_of(zone, move).value_or(2.0F) <= reached) {
                enter(part, command);
            }
        });
    }

    start_clock_on_leaving(works);
    if (exit != no_machine) {
        enter({works, exit}, command);
    } else if (works.player.origin.z < works.level.bounds.min.z - abyss) {
        bring_back(works);
    }
}

}  // namespace strafelab
