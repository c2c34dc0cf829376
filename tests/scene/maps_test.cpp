#include "support/dice.hpp"
#include "support/entity_hall.hpp"
#include "support/playing.hpp"
#include "support/staging.hpp"

#include <strafelab/map.hpp>

namespace strafelab::test {
namespace {

std::string map_with_crate() {
    return world_text() + start_text() +
           entity_text("func_pushable", "'targetname' 'box'",
                       box_text({60, -24, 30}, {108, 24, 78}));
}

}  // namespace

TEST_CASE("one player in a map's scene plays to the same bits as in the sandbox") {
    const char* const name = EACH_MODEL;
    Play sandbox{entity_hall(), name};
    Scene scene = load_scene_bytes(entity_hall(), "hall", preset(name));
    const BodyId player = scene.add_player(scene.start());
    Dice dice{4};
    Command command;
    for (int tick = 0; tick < 6000; ++tick) {
        dice.fidget(command);
        sandbox.tick(command);
        scene.set_command(player, command);
        scene.step();
        CAPTURE(tick);
        REQUIRE(scene.player(player) == sandbox.state.player);
        REQUIRE(scene.lap_time(player) == sandbox.state.course.time);
    }
}

TEST_CASE("a program fires a map's door by name, and hears of what the map does") {
    Staging game;
    game.scene = load_scene_bytes(
        world_text() + start_text() +
        entity_text("func_door", "'targetname' 'Gate' 'angle' '-1' 'wait' '-1' 'target' 'music'",
                    box_text({100, -64, 0}, {116, 64, 128})) +
        trigger_text("trigger_once", "'message' 'Well done'", 200, 210) +
        trigger_text("trigger_teleport", "'target' 'far'", 300, 310) +
        point_text("info_teleport_destination", "far", "2000 0 0") +
        entity_text("trigger_changelevel", "", box_text({1900, 200, 0}, {2100, 210, 99})));
    const BodyId player = game.scene.add_player(game.scene.start());
    const BodyId door = game.scene.ray({50, 0, 50}, {999, 0, 50}).body;
    CHECK(game.scene.body(door).name == "Gate");
    CHECK(game.scene.body(door).classname == "func_door");
    game.scene.set_command(player, {.forward = 1});
    game.run(1);
    REQUIRE(game.scene.fire("gate"));
    game.run(2);
    CHECK(game.scene.body(door).placement.position == glm::vec3{0, 0, 120});
    REQUIRE(game.scene.teleport(player, {2000, 0, 24}));
    game.scene.set_command(player, {.forward = 1, .yaw = 90});
    game.run(2);

    using Kind = SceneEvent::Kind;
    std::vector<Kind> kinds;
    std::vector<std::string> texts;
    for (const SceneEvent& event : game.events) {
        CHECK(event.body == player);
        kinds.push_back(event.kind);
        texts.push_back(event.text);
    }
    CHECK(kinds == std::vector{Kind::clock_started, Kind::fired, Kind::message, Kind::fired,
                               Kind::teleported, Kind::message, Kind::finished});
    CHECK(texts == std::vector<std::string>{"", "music", "Well done", "far", "",
                                            "You have reached the exit", ""});
}

TEST_CASE("a map's delayed effect goes to the player who set it off, also after a load") {
    Staging game;
    game.scene = load_scene_bytes(
        world_text() + start_text() + trigger_text("trigger_once", "'target' 'late'", 200, 210) +
        point_text("trigger_relay", "late", "0 0 0", "'delay' '1' 'message' 'You'"));
    const BodyId idle = game.scene.add_player({0, 500, 24});
    const BodyId runner = game.scene.add_player({100, 0, 24});
    game.scene.set_command(runner, {.forward = 1});
    game.run(0.7F);
    game.scene.load(game.scene.save());
    game.run(1);
    CHECK(game.count(SceneEvent::Kind::message, runner) == 1);
    CHECK(game.count(SceneEvent::Kind::message, idle) == 0);
}

TEST_CASE("a map's lift carries two players stacked") {
    Staging game{};
    game.scene = load_scene_bytes(
        world_text() + start_text() +
        entity_text("func_door", "'targetname' 'lift' 'angle' '-1' 'lip' '-192' 'wait' '-1'",
                    box_text({100, -64, 0}, {228, 64, 8})));
    game.scene.add_player({160, 0, 40});
    const BodyId top = game.scene.add_player({160, 0, 120});
    game.run(1);
    REQUIRE(game.scene.fire("lift"));
    game.run(3);
    CHECK(game.foot(top).z == near(8 + 200 + 56, 0.2));
}

TEST_CASE("a func_pushable is the same crate in the sandbox and in a scene, and fixed in a Map") {
    const char* const name = EACH_MODEL;
    Play sandbox{map_with_crate(), name};
    Staging game;
    game.scene = load_scene_bytes(map_with_crate(), "map", preset(name));
    const BodyId player = game.scene.add_player(game.scene.start());
    const BodyId crate = game.scene.bodies().front();
    REQUIRE(game.scene.body(crate).kind == BodyKind::crate);
    game.scene.set_command(player, {.forward = 1});
    for (int tick = 0; tick < 200; ++tick) {
        sandbox.tick({.forward = 1});
        game.scene.step();
        REQUIRE(game.scene.player(player) == sandbox.state.player);
    }
    CHECK(game.foot(crate).x > 180.0F);
    CHECK(game.foot(crate).z == near(0, 0.1));
    CHECK(load_map_bytes(map_with_crate()).world.contents({80, 0, 50}, Margin::standard) ==
          Contents::solid);
}

}  // namespace strafelab::test
