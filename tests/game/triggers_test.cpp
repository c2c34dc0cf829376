#include "support/catch.hpp"
#include "support/playing.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

const std::string course = world_text() + start_text() +
                           trigger_text("trigger_start", "", -64, 64) +
                           trigger_text("trigger_checkpoint", "'order' '1'", 300, 308) +
                           trigger_text("trigger_finish", "", 600, 608);

}  // namespace

TEST_CASE("a thin trigger fires when it is crossed within one tick") {
    Play play{world_text() + start_text("0 0 64") +
                  trigger_text("trigger_teleport", "'target' 'a'", 40, 41) +
                  point_text("info_teleport_destination", "a", "0 1000 0"),
              EACH_MODEL};
    play.tuning.settings.air.max_velocity = 10000.0F;
    play.state.player.velocity.x = 10000.0F;
    const GameEvents happened = play.tick();
    CHECK(happened.teleported);
    CHECK(happened.placed_facing == 90.0F);
    CHECK(play.origin().y == 1000.0F);
}

TEST_CASE("a teleporter that the player arrives inside waits until it has been left") {
    Play play{"// Game: Quake 3\n" + world_text() + start_text() +
                  trigger_text("trigger_teleport", "'target' 'there'", 10, 20) +
                  trigger_text("trigger_teleport", "'target' 'back'", 1008, 1020) +
                  point_text("misc_teleporter_dest", "there", "1000 0 24") +
                  point_text("misc_teleporter_dest", "back", "-500 0 24"),
              EACH_MODEL};
    play.state.entities[0].touched = never;
    CHECK(play.hold({}, 2.0F, &GameEvents::teleported) == 1);
    CHECK(play.origin().x == near(1000, 1));

    play.state.player.origin = {900, 0, 25};
    CHECK(play.hold(forward, 1.0F, &GameEvents::teleported) == 1);
}

TEST_CASE("a destination flush with the floor, entered crouching, can be walked away from") {
    // Each model rests its own margin above the floor. After a fall, the rules of Quake II and III
    // stay wherever the floor first came within a quarter of a unit.
    const auto [name, lifted, fallen] =
        GENERATE(table<const char*, double, double>({{"default", 24.03125, 24.03125},
                                                     {"quake", 24.03125, 24.03125},
                                                     {"quakeworld", 24.03125, 24.03125},
                                                     {"quake2", 24.125, 24.25},
                                                     {"quake3", 24.125, 24.126677},
                                                     {"doom", 24.03125, 24.03125},
                                                     {"halflife", 24.03125, 24.03125},
                                                     {"source", 24.03125, 24.03125},
                                                     {"cpm", 24.125, 24.36025},
                                                     {"quakelive", 24.125, 24.36}}));
    const bool is_sunken = GENERATE(true, false);
    CAPTURE(name, is_sunken);
    Play play{world_text() + start_text() +
                  trigger_text("trigger_teleport", "'target' 'a'", 40, 50) +
                  point_text("misc_teleporter_dest", "a", is_sunken ? "0 1000 0" : "0 1000 24"),
              name};
    REQUIRE(play.hold({.forward = 1.0F, .crouch = true}, 1.0F, &GameEvents::teleported) == 1);
    const glm::vec3 before = play.origin();
    play.hold(forward, 1.0F);
    CHECK(play.origin().x > before.x + 150.0F);
    CHECK(play.origin().z == near(is_sunken ? lifted : fallen, 1e-4));
}

TEST_CASE("each game's teleporter sends the player out at its own speed") {
    const auto [header, source, destination, speed, arrival] =
        GENERATE(table<std::string, std::string, std::string, float, Arrival>(
            {{"", "trigger_teleport", "info_teleport_destination", 300,
              Arrival{.no_backing = 0.7F}},
             {"// Game: Quake 2\n", "misc_teleporter", "misc_teleporter_dest", 0,
              Arrival{.held = 0.16F}},
             {"// Game: Quake 3\n", "trigger_teleport", "target_position", 400,
              Arrival{.knocked_back = 0.16F}}}));
    Play play{header + world_text() + start_text() +
              (speed == 0.0F ? entity_text(source, "'target' 'a' 'origin' '100 0 16'")
                             : trigger_text(source, "'target' 'a'", 100, 110)) +
              point_text(destination, "a", "0 1000 24")};
    for (int tick = 0; tick < 100 && !play.tick(forward).teleported; ++tick) {
    }
    CHECK(play.origin().y == 1000.0F);
    CHECK(play.state.player.velocity == glm::vec3{0, speed, 0});
    CHECK(play.state.arrival == arrival);
}

TEST_CASE("a Quake pad pushes at ten times its speed, and a Quake III pad throws to its target") {
    Play pushed{world_text() + start_text() +
                trigger_text("trigger_push", "'angle' '-1' 'speed' '70'", -32, 32)};
    CHECK(pushed.tick().pushed);
    CHECK(pushed.state.player.velocity == glm::vec3{0, 0, 700});

    Play thrown{world_text() + start_text() +
                entity_text("trigger_push", "'target' 'a'", box_text({-8, -8, 0}, {8, 8, 8})) +
                point_text("target_position", "a", "400 0 404")};
    CHECK(thrown.tick().pushed);
    CHECK(glm::distance(thrown.state.player.velocity, glm::vec3{400, 0, 800}) < 0.01F);
}

TEST_CASE("the void and a deadly trigger respawn, and lava and a mild trigger do not") {
    Play play{world_text(box_text({-64, -64, 0}, {64, 64, 40}, "*lava1")) + start_text() +
              trigger_text("trigger_hurt", "'dmg' '5'", 100, 110) +
              trigger_text("trigger_hurt", "'dmg' '1000'", 500, 510)};
    float farthest = 0.0F;
    for (int tick = 0; tick < 500 && !play.tick(forward).placed_facing; ++tick) {
        farthest = play.origin().x;
    }
    CHECK(farthest == near(480, 3));
    CHECK(play.origin().x == 0.0F);

    play.state.player.origin.x = 5000.0F;
    play.hold({}, 2.0F);
    CHECK(play.origin().x == 0.0F);
}

TEST_CASE("the clock runs from leaving the start to the finish, through every checkpoint") {
    Play play{course};
    play.hold({}, 1.0F);
    CHECK(play.state.course.phase == Course::Phase::ready);
    CHECK(play.hold(forward, 3.0F, &GameEvents::course_finished) == 1);
    CHECK(play.state.course.time == near((584.0 - 80.0) / 320.0, 0.03));

    play.perform(Action::restart);
    play.hold(forward, 0.6F);
    play.state.player.origin.x = 400.0F;
    CHECK(play.hold(forward, 2.0F, &GameEvents::course_finished) == 0);
}

TEST_CASE("noclip passes through walls, and leaving it inside one frees the player") {
    Play play{world_text(box_text({100, -500, 0}, {400, 500, 500})) + start_text() +
              entity_text("info_player_deathmatch", "'origin' '-900 0 24'")};
    play.perform(Action::noclip);
    play.hold(forward, 0.4F);
    CHECK(play.is_in_solid());
    play.perform(Action::noclip);
    CHECK_FALSE(play.is_in_solid());
    play.perform(Action::next_spawn);
    CHECK(play.origin().x == -900.0F);
}

}  // namespace strafelab::test
