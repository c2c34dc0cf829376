#pragma once

#include "formats/map_reader.hpp"
#include "support/rig.hpp"

namespace strafelab::test {

/// A floor, a start and these entities, as a Source map has them.
inline Play source_play(const std::string& entities, const char* preset_name = "default",
                        TimerZones zones = {}) {
    MapData map = read_map(world_text() + start_text("0 0 0") + entities, "test.bsp", false);
    map.dialect = Dialect::source;
    map.zones = std::move(zones);
    return Play{build_level(std::move(map), Purpose::simulate), preset_name};
}

/// 100 long, across the x axis.
inline std::string players_trigger(const std::string& classname, const std::string& keys,
                                   float from) {
    return trigger_text(classname, flags_text(1) + keys, from, from + 100.0F);
}

/// Puts the player in the air there, and plays a tick.
inline GameEvents visit(Play& play, float x, glm::vec3 velocity = {}) {
    play.state.player = {.origin = {x, 0, 60}, .velocity = velocity};
    return play.tick();
}

}  // namespace strafelab::test
