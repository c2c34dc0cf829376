// The check values of Half-Life and Source, and those of their rules that no reference run has.

#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

#define EACH_HALF_LIFE GENERATE("halflife", "source")

const Command ducking{.crouch = true};

Runner at_rest(const char* preset_name, std::vector<Brush> brushes = {}) {
    brushes.push_back(ground());
    Runner run{preset_name, brushes, {0, 0, standing}};
    run.hold({}, 0.1F);
    return run;
}

/// How high the feet get when `first` is played for a tick, and `rest` until the landing.
float apex(Runner run, const Command& first, const Command& rest) {
    run.tick(first);
    float highest = run.player.origin.z;
    run.until(rest, [&] {
        highest = std::max(highest, run.player.origin.z);
        return run.player.on_ground;
    });
    return highest - standing;
}

/// A wall 900 high at x = 100, with a `func_ladder` before it or a ladder brush in it.
Rig before_ladder(const char* preset_name, bool is_zone = true) {
    const std::string ladder =
        box_text({is_zone ? 96 : 100, -32, 0}, {is_zone ? 100 : 104, 32, 900}, "lab/ladder");
    const std::string wall = box_text({100, -300, 0}, {900, 300, 900});
    return {is_zone ? in_hl : in_q1, is_zone ? entity_text("func_ladder", "", ladder) : "",
            preset_name, "0 0 24", is_zone ? wall : wall + ladder};
}

}  // namespace

TEST_CASE("Half-Life and Source jump, start, stop and creep as their check values say") {
    const auto [name, height, in_air, to_top, to_stop, stop_distance, creep] =
        GENERATE(table<const char*, double, int, int, int, double, double>(
            {{"halflife", 44.99, 66, 13, 54, 64.80, 106.56},
             {"source", 43.01, 43, 9, 36, 63.45, 106.67}}));
    CAPTURE(name);
    Runner run = at_rest(name);
    CHECK(run.player.origin.z == standing);
    const Runner::Hop hop = Runner{run}.hop();
    CHECK(hop.height == near(height, 0.006));
    CHECK(hop.ticks - 1 == in_air);
    CHECK(run.until(forward, [&] { return run.speed() >= 319.999F; }) == to_top);
    const float from = run.player.origin.x;
    CHECK(run.until({}, [&] { return run.speed() == 0.0F; }) == to_stop);
    CHECK(run.player.origin.x - from == near(stop_distance, 0.006));
    run.hold({.forward = 1, .crouch = true}, 3);
    CHECK(run.speed() == near(creep, 0.006));
}

TEST_CASE("Half-Life has the duck jump and the double duck") {
    Runner run = at_rest("halflife");
    CHECK(apex(run, {.jump = true}, ducking) == near(62.99, 0.006));
    run.tick(ducking);
    CHECK(run.until({}, [&] { return run.player.on_ground; }) - 1 == 20);
}

TEST_CASE("a crouch jump of Source is the higher the sooner crouch is pressed") {
    const Command both{.jump = true, .crouch = true};
    Runner run = at_rest("source");
    CHECK(apex(run, {.jump = true}, ducking) == near(79.01, 0.006));
    CHECK(apex(run, both, ducking) == near(80.99, 0.006));
    run.hold(ducking, 1);
    CHECK(apex(run, both, ducking) == near(44.99, 0.006));
}

TEST_CASE("Half-Life slows a jump that is faster than its cap") {
    const auto [cap, speed, left] = GENERATE(
        table<float, float, double>({{1.7F, 540, 540}, {1.7F, 550, 353.6}, {0, 900, 900}}));
    Runner run = at_rest("halflife");
    run.settings.jump.bunny_cap = cap;
    run.player.velocity.x = speed;
    run.tick({.jump = true});
    CHECK(run.speed() == near(left, 0.02));
}

TEST_CASE("Source's keys have a quarter of their strength in a slow rise") {
    const auto [rise, gain] = GENERATE(table<float, double>({{200, 30}, {100, 12}, {-50, 30}}));
    Runner run{"source", {}, zero_vector, {0, 0, rise}};
    run.tick();
    run.tick(forward);
    CHECK(run.speed() == near(gain, 0.001));
}

TEST_CASE("a long tick of Half-Life is played in halves, and one of Source whole") {
    Runner slow = at_rest("halflife");
    Runner fast = slow;
    slow.settings.tick_rate = 10;
    fast.settings.tick_rate = 20;
    for (const Command& command : {forward, Command{.side = 1, .jump = true}, ducking, forward}) {
        slow.hold(command, 0.5F);
        fast.hold(command, 0.5F);
        CHECK(slow.player.origin == fast.player.origin);
        CHECK(slow.player.velocity == fast.player.velocity);
    }

    Runner whole = at_rest("source");
    whole.settings.tick_rate = 10;
    whole.tick({.jump = true});
    CHECK(whole.player.origin.z - standing == near(0.1 * (268.328 - 80), 0.001));
}

TEST_CASE("Half-Life and Source climb either kind of ladder, hang on it, and jump off") {
    const char* const name = EACH_HALF_LIFE;
    const bool is_zone = GENERATE(false, true);
    CAPTURE(name, is_zone);
    Rig rig = before_ladder(name, is_zone);
    CHECK(rig.wait(1, forward).velocity().z == near(200, 0.01));
    CHECK(rig.wait(0.3F, {.forward = 1, .pitch = -45}).velocity().z == near(282.84, 0.01));
    const glm::vec3 hanging = rig.origin();
    CHECK(rig.wait(1).origin() == hanging);
    CHECK(rig.wait(0.3F, {.forward = -1}).velocity().z == near(-200, 0.01));

    const GameState on_ladder = rig.state;
    CHECK(rig.wait(0.1F, {.jump = true}).velocity().x == near(-270, 0.01));
    rig.state = on_ladder;
    CHECK(rig.wait(2, {.forward = -1}).origin().x < 0);
    rig.state = on_ladder;
    CHECK(rig.wait(5, forward).origin().z == near(925, 1));
    CHECK(rig.origin().x > 120);
}

TEST_CASE("a func_ladder stops a sweep only in Source") {
    Rig rig = before_ladder("source");
    for (const char* name : {"source", "halflife", "source", "default"}) {
        rig.tuning.settings = preset(name);
        const bool is_solid = rig.tuning.settings.model == Model::source;
        CHECK(rig.scene().sweep({{0, 0, 50}, {200, 0, 50}, {}}).end.x ==
              near(is_solid ? 96 : 100, 0.2));
    }
}

}  // namespace strafelab::test
