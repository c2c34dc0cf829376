#include "game/placing.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/playing.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {

TEST_CASE("in a run of 1.0, a door opens for a player who comes near, whatever it would want, and "
          "then closes") {
    const std::string keys =
        GENERATE("", "'targetname' 'button'", "'spawnflags' '16'", "'health' '5'");
    Play play{world_text() + start_text() +
                  entity_text("func_door", "'angle' '-1' 'wait' '1' " + keys,
                              box_text({400, -500, 0}, {416, 500, 128})),
              "default", Edition::first};
    play.hold({}, 1.0F);
    CHECK(play.pose_of("func_door").offset.z == 0.0F);
    play.hold(forward, 3.0F);
    CHECK(play.origin().x > 500.0F);
    play.hold(forward, 4.0F);
    CHECK(play.pose_of("func_door").offset.z == 0.0F);
}

TEST_CASE("in a run of 1.0, a lift carries its rider to the top, standing, and waits there") {
    Play play{
        world_text() + start_text("0 0 32") +
            entity_text("func_plat", "'height' '256'", box_text({-64, -64, 0}, {64, 64, 264})),
        EACH_MODEL, Edition::first};
    play.hold({}, 6.0F);
    CHECK(play.origin().z == near(288, 0.3));
    CHECK(play.state.player.on_ground);
}

TEST_CASE("doors and lifts never leave a restless player in solid") {
    const std::string room =
        box_text({-200, -200, 200}, {200, 200, 216}) + box_text({-216, -200, 0}, {-200, 200, 200}) +
        box_text({200, -200, 0}, {216, 200, 200}) + box_text({-200, -216, 0}, {200, -200, 200}) +
        box_text({-200, 200, 0}, {200, 216, 200});
    Play play{
        world_text(room) + start_text() +
            entity_text("func_plat", "'height' '172'", box_text({60, 60, 0}, {200, 200, 180})) +
            entity_text("func_door", "'angle' '180' 'speed' '900' 'wait' '0.1' 'lip' '-60'",
                        box_text({-120, -200, 0}, {-100, 200, 120})) +
            entity_text("func_door", "'angle' '-2' 'lip' '-90' 'wait' '0.1'",
                        box_text({40, -200, 100}, {200, -60, 110})),
        EACH_MODEL, GENERATE(Edition::first, Edition::current)};
    Dice dice{7};
    Command command;
    const auto poses = [&play] {
        return std::array{play.scene().pose_of(1), play.scene().pose_of(2),
                          play.scene().pose_of(3)};
    };
    int moving = 0;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        const std::array before = poses();
        play.tick(command);
        moving += before != poses() ? 1 : 0;
        const Box box = player_box(play.tuning.settings, play.state.player.crouched);
        const bool inside =
            play.scene()
                .sweep({play.origin(), play.origin(), {box.min + 0.01F, box.max - 0.01F}})
                .starts_solid;
        if (inside || std::abs(play.origin().x) > 200.0F || play.origin().z > 200.0F) {
            FAIL("in solid or outside the room at tick " << tick);
        }
    }
    CHECK(moving > 1000);
}

}  // namespace strafelab::test
