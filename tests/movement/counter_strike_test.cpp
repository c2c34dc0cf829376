// The check values of the Counter-Strike presets, which come from published descriptions.

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

const Command crouch_held{.crouch = true};

Runner standing_still(const char* preset_name) {
    Runner run{preset_name, {ground()}, {0, 0, standing}};
    run.hold({}, 0.1F);
    return run;
}

struct Jump {
    float height = 0.0F;
    float distance = 0.0F;
    int ticks_in_air = 0;
};

/// Plays `first` for a tick, and `rest` until the landing.
Jump jump(Runner& run, const Command& first, const Command& rest) {
    const float from = run.player.origin.x;
    run.tick(first);
    float highest = run.player.origin.z;
    const int ticks = run.until(rest, [&] {
        highest = std::max(highest, run.player.origin.z);
        return run.player.on_ground;
    });
    return {highest - standing, run.player.origin.x - from, ticks};
}

Jump jump_of_copy(Runner run, const Command& first, const Command& rest) {
    return jump(run, first, rest);
}

Runner at_top_speed(const char* preset_name) {
    Runner run = standing_still(preset_name);
    run.hold(forward, 1);
    return run;
}

}  // namespace

TEST_CASE("the Counter-Strike presets jump as high and as far as their check values say") {
    const auto [name, height, in_air, distance, tucked, tucked_distance, at_once] =
        GENERATE(table<const char*, double, int, double, double, double, double>(
            {{"kz", 44.99, 66, 167.5, 62.99, 182.5, 62.99},
             {"css", 54.75, 48, 183.75, 63.25, 191.25, 65.5},
             {"source-surf", 54.75, 48, 191.1, 63.25, 198.9, 65.5},
             {"source-bhop", 55.5, 73, 192.4, 64.0, 200.2, 65.5}}));
    CAPTURE(name);
    const Runner run = at_top_speed(name);
    const Jump plain = jump_of_copy(run, {.jump = true}, {});
    CHECK(plain.height == near(height, 0.006));
    CHECK(plain.ticks_in_air == in_air);
    CHECK(plain.distance == near(distance, 0.05));
    const Jump crouched = jump_of_copy(run, {.jump = true}, crouch_held);
    CHECK(crouched.height == near(tucked, 0.006));
    CHECK(crouched.distance == near(tucked_distance, 0.05));
    CHECK(jump_of_copy(run, {.jump = true, .crouch = true}, crouch_held).height ==
          near(at_once, 0.006));
}

TEST_CASE("Counter-Strike's stamina and speed cap are off on surf and hop servers") {
    const auto [name, second_height, lowest_speed, speed_from_400] =
        GENERATE(table<const char*, double, double, double>({{"kz", 34.63, 101.8, 240},
                                                             {"css", 44.80, 142.6, 275},
                                                             {"source-surf", 56.21, 260, 400},
                                                             {"source-bhop", 56.97, 260, 400}}));
    CAPTURE(name);
    Runner run = at_top_speed(name);
    Runner fast = run;
    jump(run, {.jump = true}, {});
    CHECK(jump_of_copy(run, {.jump = true}, {}).height == near(second_height, 0.006));
    float lowest = run.speed();
    for (int tick = 0; tick < 200; ++tick) {
        run.tick(forward);
        lowest = std::min(lowest, run.speed());
    }
    CHECK(lowest == near(lowest_speed, 0.05));
    fast.player.velocity.x = 400;
    fast.tick({.jump = true});
    CHECK(fast.speed() == near(speed_from_400, 0.05));
}

TEST_CASE("the Counter-Strike presets start, stop and creep as their check values say") {
    const auto [name, top, to_top, stop_distance, creep] = GENERATE(
        table<const char*, float, int, double, double>({{"kz", 250, 41, 51.0, 83.25},
                                                        {"css", 250, 27, 49.92, 85},
                                                        {"source-surf", 260, 27, 52.29, 88.4},
                                                        {"source-bhop", 260, 41, 53.4, 88.4}}));
    CAPTURE(name);
    Runner run = standing_still(name);
    CHECK(run.until(forward, [&, top = top] { return run.speed() >= top - 0.001F; }) == to_top);
    const float from = run.player.origin.x;
    run.until({}, [&] { return run.speed() == 0.0F; });
    CHECK(run.player.origin.x - from == near(stop_distance, 0.006));
    run.hold({.forward = 1, .crouch = true}, 6);
    CHECK(run.speed() == near(creep, 0.006));
}

}  // namespace strafelab::test
