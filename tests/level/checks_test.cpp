#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/rig.hpp"

#include <strafelab/map.hpp>

namespace strafelab::test {
namespace {

std::string loose_ends(const std::string& game, const std::string& entities) {
    std::string all;
    const Level level = level_of(game + world_text() + start_text() + entities, Purpose::simulate);
    for (const std::string& line : warning_lines(level)) {
        all.append(line).append("\n");
    }
    return all;
}

const std::string named_door = solid_text("func_door", "'targetname' 'd'");

}  // namespace

TEST_CASE("a target that names nothing is a warning with its line") {
    const std::string relay = logic_text("trigger_relay", "r", "'target' 'lost' 'killtarget' 'R'");
    CHECK_THAT(loose_ends(in_q1, relay),
               says("test.map:18: the target 'lost' names nothing") && says("killtarget"));
    CHECK_THAT(loose_ends(in_q2, relay), !says("killtarget"));
    CHECK_THAT(loose_ends(in_hl, logic_text("multi_manager", "m", "'lost#1' '2'")), says("'lost'"));
}

TEST_CASE("a teleporter whose target is missing gets one warning, and not two") {
    CHECK_THAT(loose_ends(in_q1, trigger_text("trigger_teleport", "'target' 'lost'", 99, 128)),
               says("skipped a trigger_teleport whose target 'lost' is missing") &&
                   !says("names nothing"));
}

TEST_CASE("a door that nothing can open is a warning") {
    const auto is_shut = [](const std::string& entities) {
        return contains(loose_ends(in_q1, entities), "nothing can open this door");
    };
    const std::string relay = logic_text("trigger_relay", "r", "'target' 'd'");
    const std::string counter = logic_text("trigger_counter", "r", "'target' 'd'");
    const std::string once = trigger_text("trigger_once", "'target' 'r'", 99, 128);
    const std::string key_door = solid_text("func_door", flags_text(16));
    CHECK(is_shut(named_door));
    CHECK(is_shut(named_door + relay));
    CHECK(is_shut(named_door + counter + once));
    CHECK(is_shut(key_door + entity_text("item_key2", "")));
    CHECK_FALSE(is_shut(solid_text("func_door", "")));
    CHECK_FALSE(is_shut(named_door + relay + once));
    CHECK_FALSE(is_shut(named_door + counter + once + once));
    CHECK_FALSE(is_shut(named_door + entity_text("monster_dog", "'target' 'd'")));
    CHECK_FALSE(is_shut(key_door + entity_text("item_key1", "")));
}

TEST_CASE("worldspawn's gravity, Quake II's unnamed start and its larger triggers apply") {
    Play play{in_q2 +
                  entity_text("worldspawn", "'gravity' '200'",
                              box_text({-999, -999, -16}, {999, 999, 0})) +
                  point_text("info_player_start", "arrival", "500 0 24") + start_text() +
                  trigger_text("trigger_hurt", "'dmg' '999'", 200, 300),
              "default"};
    CHECK(play.level.gravity == 0.25F);
    CHECK(play.origin().x == 0);
    play.state.player.origin = {183, 0, 25};
    CHECK(play.tick().placed_facing);
}

TEST_CASE("load_map gives a file's still world, start and warnings") {
    TempFolder folder;
    const Map map = load_map(folder.write(
        "small.map", world_text() + point_text("info_player_start", "s", "10 20 24") + named_door +
                         solid_text("func_button", "", {100, -8, 0}, {108, 8, 64})));
    CHECK(map.start == glm::vec3{10, 20, 25});
    CHECK(map.start_yaw == 90);
    CHECK(map.world.sweep({{0, 0, 32}, {200, 0, 32}, {}}).end.x == near(100, 0.2));
    CHECK(map.world.sweep({{0, 532, 32}, {900, 532, 32}, {}}).fraction == 1);
    REQUIRE(map.warnings.size() == 1);
    CHECK_THAT(map.warnings[0], says("small.map:"));
    CHECK_THROWS_AS(load_map(folder / "missing.map"), Error);
}

}  // namespace strafelab::test
