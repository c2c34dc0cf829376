// The check values of CPM and Quake Live, and those of their rules that no reference run has.

#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

const Command hopping{.forward = 1.0F, .jump = true};

/// CPM's check values are those of its published code, which rounds and jumps as Quake III does.
void use_published_cpm(Settings& settings) {
    if (settings.model == Model::cpm) {
        settings.jump.speed = 270.0F;
        settings.arena.double_jump = 100.0F;
        settings.variants.round_velocity = true;
    }
}

Runner flying(const char* preset_name, float speed) {
    Runner run{preset_name, {}, zero_vector, {speed, 0, 0}};
    use_published_cpm(run.settings);
    return run;
}

Runner running(const char* preset_name, float speed, const std::vector<Brush>& more = {}) {
    std::vector<Brush> brushes = more;
    brushes.push_back(ground());
    Runner run{preset_name, brushes, {0, 0, 24.125F}, {speed, 0, 0}};
    use_published_cpm(run.settings);
    return run;
}

Brush ledge(float from, float height) {
    return block({from, -512, 0}, {4096, 512, height});
}

/// Sets the player back on the floor `ticks` ticks after a jump, and gives the next jump's speed.
float second_jump_speed(Runner& run, int ticks) {
    run.tick({.jump = true});
    run.player.origin.z = 24.125F;
    run.player.velocity = zero_vector;
    run.hold({}, static_cast<float>(ticks - 1) * tick_length(run.settings));
    return run.tick({.jump = true}).jumped
               ? run.player.velocity.z + run.settings.air.gravity * tick_length(run.settings)
               : 0.0F;
}

Rig on_ice(const char* preset_name) {
    Rig rig{in_q1, "", preset_name, "0 0 32",
            box_text({-4000, -4000, 0}, {4000, 4000, 8}, "slick")};
    use_published_cpm(rig.tuning.settings);
    rig.wait(0.32F);
    return rig;
}

}  // namespace

TEST_CASE("CPM starts, brakes and steers as its check values say, beside Quake III") {
    const auto [name, to_top, circling, to_stop, turned, strafed] =
        GENERATE(table<const char*, int, double, int, double, double>(
            {{"quake3", 19, 409, 134, 0, 213}, {"cpm", 11, 496, 67, 30.4, 458}}));
    CAPTURE(name);
    Runner run = running(name, 0);
    CHECK(run.until(forward, [&] { return run.speed() >= 320; }) == to_top);

    float fastest = 0;
    for (int hundredths = 50; hundredths <= 400; ++hundredths) {
        run = running(name, 0);
        float sum = 0;
        for (int tick = 0; tick < 1000; ++tick) {
            run.tick({.forward = 1, .yaw = 0.01F * static_cast<float>(tick * hundredths)});
            sum += tick >= 500 ? run.speed() : 0.0F;
        }
        fastest = std::max(fastest, sum / 500);
    }
    CHECK(fastest == near(circling, 2));

    run = flying(name, 400);
    CHECK(run.until({.forward = -1}, [&] { return run.player.velocity.x <= 0; }) == to_stop);

    run = flying(name, 600);
    run.hold({.forward = 1, .yaw = 45}, 0.2F);
    CHECK(glm::degrees(std::atan2(run.player.velocity.y, run.player.velocity.x)) ==
          near(turned, 0.05));

    run = flying(name, 400);
    for (int tick = 0; tick < 125; ++tick) {
        run.tick({.side = -1, .yaw = static_cast<float>(tick)});
    }
    CHECK(run.speed() == near(strafed, 0.5));
}

TEST_CASE("a CPM jump within 0.4 s of the last is a double jump") {
    Runner soon = running("cpm", 0);
    CHECK(second_jump_speed(soon, 49) == near(370, 0.5));
    soon.until({}, [&] { return soon.player.velocity.z <= 0; });
    CHECK(soon.player.origin.z - 24.125F == near(91.16, 0.02));
    Runner late = running("cpm", 0);
    CHECK(second_jump_speed(late, 50) == near(270, 0.5));
}

TEST_CASE("Quake Live jumps as high at any tick rate, and hops while jump is held") {
    Runner run = running("quakelive", 0);
    run.tick({.jump = true});
    const int ticks = run.until({.jump = true}, [&] { return run.player.velocity.z > 268; });
    CHECK(ticks == 86);

    run = running("quakelive", 0);
    run.settings.tick_rate = GENERATE(60.0F, 125.0F, 250.0F);
    CHECK(run.hop().height == near(47.27, 0.1));
}

TEST_CASE("Quake Live starts and stops as its check values say") {
    Runner run = running("quakelive", 0);
    CHECK(run.until(forward, [&] { return run.speed() > 319.99F; }) == 19);
    const float released_at = run.player.origin.x;
    run.hold({}, 1);
    CHECK(run.player.origin.x - released_at == near(42.84, 0.1));
}

TEST_CASE("in Quake Live, forward or back alone creeps toward twice the running speed") {
    const float way = GENERATE(1.0F, -1.0F);
    Runner run = running("quakelive", 320 * way);
    run.player.velocity.z = 400;
    run.until({.forward = way}, [&] { return run.player.on_ground; });
    CHECK(run.speed() - 320 == near(59.6, 0.1));

    const Command command{.forward = way, .jump = true};
    run = running("quakelive", 0);
    run.hold(command, 3);
    CHECK(run.speed() == near(355.9, 0.1));
    CHECK(run.player.origin.x * way == near(698.5, 0.1));

    run = running("quakelive", 320 * way);
    run.hold(command, 1);
    CHECK(run.speed() == near(379.6, 0.1));
    run.hold(command, 4);
    CHECK(run.speed() == near(525.8, 0.1));
    run.hold(command, 5);
    CHECK(run.speed() == near(599.2, 0.1));
}

TEST_CASE("Quake Live's chain jump fades, and is refused for 0.1 s") {
    const auto [ticks, window, speed] = GENERATE(table<int, float, double>(
        {{19, 0.5F, 0}, {20, 0.5F, 363}, {25, 0.5F, 357.5}, {100, 0.5F, 275}, {25, 0.0F, 275}}));
    Runner run = running("quakelive", 0);
    run.settings.tick_rate = 200;
    run.settings.arena.double_jump_time = window;
    CHECK(second_jump_speed(run, ticks) == near(speed, 0.01));
}

TEST_CASE("in Quake Live, holding jump at a ledge steps onto it in the air and jumps again") {
    Runner run = running("quakelive", 320, {ledge(55, 36)});
    run.hold(hopping, 16 * 0.008F);
    CHECK(run.player.velocity.z == near(358.6, 0.1));
    run.until(hopping, [&] { return run.player.velocity.z <= 0; });
    CHECK(run.player.origin.z - 24.125F == near(116.37, 0.1));
}

TEST_CASE("a Quake Live air step keeps the rise and costs 3%, and a slope is free") {
    const bool is_slope = GENERATE(false, true);
    Runner run{
        "quakelive", {is_slope ? ramp(30, 0, 512) : ledge(16, 20)}, {0, 0, 33.5F}, {400, 0, 100}};
    Runner free = run;
    free.settings.arena.air_step_friction = 0;
    run.tick();
    free.tick();
    CHECK(run.speed() / free.speed() == near(is_slope ? 1 : 0.97, 1e-5));
    CHECK(run.player.velocity.z == near(is_slope ? 196.6 : 93.6, 0.5));
}

TEST_CASE("Quake Live never overbounces") {
    Runner run{"quakelive",
               {ground()},
               {0, 0, 24.25F + 500 * 0.008F + 0.0256F},
               {GENERATE(0.0F, 50.0F), 0, -500}};
    run.hold({}, 0.024F);
    CHECK(run.player.on_ground);
    CHECK(glm::length(run.player.velocity) <= 50);
}

TEST_CASE("Quake Live wades and swims faster than Quake III") {
    const auto [depth, speed] = GENERATE(table<float, double>({{8, 298.67}, {512, 192}}));
    Runner run =
        running("quakelive", 0, {block({-4096, -512, 0}, {4096, 512, depth}, Contents::water)});
    run.hold(forward, 5);
    CHECK(run.speed() == near(speed, 0.1));
}

TEST_CASE("on level ice CPM keeps its acceleration, and Quake Live gains no speed") {
    Rig cpm = on_ice("cpm");
    CHECK(cpm.wait(0.064F, forward).velocity().x < 320);
    CHECK(cpm.wait(0.008F, forward).velocity().x == 320);
    Rig live = on_ice("quakelive");
    live.state.player.velocity.x = 30;
    CHECK(live.wait(2).velocity().x == near(30, 0.01));
}

TEST_CASE("the time for a double jump runs out on a ladder") {
    Rig rig{in_q1, "", GENERATE("cpm", "quakelive"), "60 0 24",
            box_text({100, -32, 0}, {104, 32, 400}, "lab/ladder")};
    const GameState start = rig.wait(0.3F).state;
    rig.wait(0.1F, forward).tick(hopping);
    rig.wait(1, forward);
    REQUIRE(rig.state.player.memory.ladder.held != zero_vector);
    const detail::GameMemory after_climb = rig.state.player.memory.game;
    rig.state = start;
    rig.state.player.memory.game = after_climb;
    rig.tick({.jump = true});
    CHECK(rig.velocity().z == near(rig.tuning.settings.jump.speed - 6.4, 0.5));
}

}  // namespace strafelab::test
