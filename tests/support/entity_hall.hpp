#pragma once

#include "support/map_text.hpp"

namespace strafelab::test {

/// A closed room that is crowded with machines of most kinds. A pinned hash depends on it.
inline std::string entity_hall() {
    const auto thing = [](const char* classname, const std::string& keys, glm::vec3 low,
                          glm::vec3 high) {
        return entity_text(classname, keys, box_text(low, high));
    };
    const std::string room =
        box_text({-400, -400, 300}, {400, 400, 316}) + box_text({-416, -400, 0}, {-400, 400, 300}) +
        box_text({400, -400, 0}, {416, 400, 300}) + box_text({-400, -416, 0}, {400, -400, 300}) +
        box_text({-400, 400, 0}, {400, 416, 300}) +
        box_text({-400, -400, 0}, {-250, -250, 70}, "*water") +
        box_text({100, -400, 0}, {250, -250, 4}, "slick") +
        box_text({-400, -60, 0}, {-392, 60, 200}, "lab/ladder");
    return world_text(room) + start_text() +
           entity_text("info_player_coop", "'origin' '300 300 40'") +
           entity_text("info_player_coop", "'origin' '-200 200 60'") +
           entity_text("info_player_coop", "'origin' '280 -100 40'") +
           thing("func_plat", "'height' '120'", {240, 240, 0}, {400, 400, 128}) +
           thing("func_door", "'angle' '-1' 'wait' '0.5' 'target' 'late'", {100, -100, 0},
                 {116, 0, 128}) +
           thing("func_door", "'angle' '90' 'wait' '0.5'", {100, 0, 0}, {116, 100, 128}) +
           thing("func_button", "'target' 'count'", {392, -200, 0}, {400, 200, 60}) +
           thing("func_button", "'target' 'count' 'health' '1' 'angle' '-1'", {-100, -100, 290},
                 {100, 100, 300}) +
           point_text("trigger_counter", "count", "0 0 0", "'count' '3' 'target' 'secret'") +
           point_text("trigger_relay", "late", "0 0 0",
                      "'delay' '2' 'target' 'piston' 'message' 'Now'") +
           thing("func_door",
                 "'targetname' 'piston' 'angle' '270' 'speed' '600' 'lip' '-200' 'wait' '0.2'",
                 {-100, -200, 0}, {60, -184, 90}) +
           thing("func_door_secret", "'targetname' 'secret' 'angle' '90'", {0, 330, 0},
                 {64, 346, 100}) +
           thing("func_train", "'target' 'a' 'speed' '130'", {0, 0, 0}, {96, 96, 12}) +
           point_text("path_corner", "a", "-300 -200 0", "'target' 'b'") +
           point_text("path_corner", "b", "-150 100 30", "'target' 'a' 'wait' '0.5'") +
           thing("func_rotating", "'origin' '-200 250 0' 'spawnflags' '1' 'speed' '70'",
                 {-330, 220, 0}, {-70, 280, 24}) +
           thing("func_door_rotating", "'origin' '180 150 0' 'wait' '0.3'", {180, 146, 0},
                 {260, 154, 100}) +
           thing("func_bobbing", "'height' '40' 'speed' '3'", {-50, 120, 40}, {50, 200, 50}) +
           thing("func_conveyor", "'angle' '90'", {230, -240, 0}, {330, 60, 6}) +
           thing("func_breakable", "'target' 'late'", {-60, -330, 0}, {0, -290, 60}) +
           entity_text("item_key1", "'origin' '-100 -50 24'") +
           thing("func_door", "'spawnflags' '16' 'angle' '-2'", {-392, 120, 0}, {-340, 200, 80}) +
           thing("trigger_push", "'angle' '-1' 'speed' '50'", {40, -280, 0}, {70, -250, 8}) +
           thing("trigger_teleport", "'target' 'there'", {360, -400, 0}, {400, -360, 90}) +
           point_text("info_teleport_destination", "there", "0 0 40") +
           thing("trigger_changelevel", "", {-400, 360, 0}, {-360, 400, 90});
}

}  // namespace strafelab::test
