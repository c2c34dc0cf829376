#include "collision/free_spot.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

#include <strafelab/mover.hpp>

namespace strafelab::test {
namespace {

Runner runner_on(const char* preset_name, const Soup& soup, glm::vec3 above) {
    Runner run{preset_name, {}};
    run.world = World{{}, {soup.mesh()}};
    const Box box = player_box(run.settings, false);
    run.player = player_at(run.world.sweep({above, above - 999.0F * upward, box}).end + upward,
                           run.settings, run.world);
    run.hold({}, 0.5F);
    return run;
}

/// What a tick did besides running.
struct Snags {
    int hits = 0;
    int touches = 0;
    int airborne = 0;
    int slowed = 0;
};

/// Runs on from a good speed.
Snags snags_of(Runner& run, const Command& command, float seconds, float least_share) {
    Snags snags;
    float speed = run.speed();
    glm::vec3 place = run.player.origin;
    run.hold(command, seconds, [&](const Events& events) {
        const float covered =
            horizontal_length(run.player.origin - place) / tick_length(run.settings);
        snags.hits += events.hit_wall ? 1 : 0;
        snags.touches += events.wall_normal != zero_vector ? 1 : 0;
        snags.airborne += run.player.on_ground ? 0 : 1;
        snags.slowed += run.speed() < least_share * speed || covered < 0.75F * speed ? 1 : 0;
        speed = run.speed();
        place = run.player.origin;
    });
    return snags;
}

}  // namespace

TEST_CASE("on rolling hills our runner keeps top speed and the ground on every tick") {
    const float cell = GENERATE(12.0F, 40.0F, 128.0F);
    const glm::vec3 middle{GENERATE(0.0F, 30000.0F), 0, 0};
    Runner run = runner_on("default", hills(cell, static_cast<std::uint32_t>(2400 / cell), middle),
                           middle + 200.0F * upward);
    const Player start = run.player;
    Dice dice{11};
    for (int way = 0; way < 36; ++way) {
        const Command command{
            .forward = 1, .yaw = way < 8 ? 45.0F * static_cast<float>(way) : dice.between(0, 360)};
        CAPTURE(cell, middle.x, command.yaw);
        run.player = start;
        run.hold(command, 0.5F);
        float slowest = run.speed();
        bool stays_down = true;
        const glm::vec3 from = run.player.origin;
        run.hold(command, 2.5F, [&](const Events& events) {
            slowest = std::min(slowest, run.speed());
            stays_down = stays_down && run.player.on_ground && events.wall_normal == zero_vector;
        });
        REQUIRE(stays_down);
        REQUIRE(slowest == near(320, 0.01));
        REQUIRE(horizontal_length(run.player.origin - from) == near(800, 1));
    }
}

TEST_CASE("a box that lands right on a seam or a corner of a slope finds the slope") {
    const Box box = player_box({}, false);
    const Soup soup = hills(GENERATE(12.0F, 200.0F), 20);
    const World world{{}, {soup.mesh()}};
    Dice dice{16};
    for (int i = 0; i < 5000; ++i) {
        const std::size_t first = 3 * std::size_t{dice.below(800)};
        const glm::vec3 place = glm::mix(soup.points[soup.indices[first]],
                                         soup.points[soup.indices[first + 1 + dice.below(2)]],
                                         dice.one_in(2) ? 0.0F : dice.between(0, 1));
        const glm::vec3 above =
            place - corner_of(box, dice.below(4)) + dice.within({0.01F, 0.01F, 0}) + 99.0F * upward;
        const glm::vec3 rest =
            world.sweep({above, above - 200.0F * upward, box}).end - upward / 32.0F;
        const glm::vec3 way =
            dice.within({4, 4, 0}) - dice.between(0, 1) * dice.between(0, 4) * upward;
        const Hit hit = world.sweep({rest - way, rest + way, box});
        if (!hit.starts_solid && hit.fraction < 1.0F &&
            soup.points.back().x - std::max(std::abs(rest.x), std::abs(rest.y)) > 24) {
            CAPTURE(i);
            REQUIRE(hit.normal.z > 0.8F);
        }
    }
}

TEST_CASE("in no game do hills have walls in them") {
    const char* const name = EACH_MODEL;
    const glm::vec3 middle{GENERATE(0.0F, 3000.0F), 0, 0};
    Runner run = runner_on(name, hills(24, 160, middle), middle + 200.0F * upward);
    const Player start = run.player;
    Dice dice{12};
    for (int way = 0; way < 24; ++way) {
        const Command command{.forward = 1, .yaw = dice.between(0, 360)};
        CAPTURE(name, middle.x, command.yaw);
        run.player = start;
        run.hold(command, 0.5F);
        const Snags snags = snags_of(run, command, 2.5F, 0.75F);
        REQUIRE(snags.touches == 0);
        REQUIRE(snags.slowed == 0);
    }
}

TEST_CASE("a floor of boxes set side by side is as smooth as one brush") {
    const char* const name = EACH_MODEL;
    Soup tiles;
    for (int i = 0; i < 40 * 40; ++i) {
        const glm::vec3 corner{i % 40 * 64 - 1280, i / 40 * 64 - 1280, -64};
        tiles.box({corner, corner + 64.0F});
    }
    Runner run = runner_on(name, tiles, {0, 0, 99});
    const Player start = run.player;
    Dice dice{13};
    for (int way = 0; way < 8; ++way) {
        const Command command{.forward = 1, .yaw = dice.between(0, 360)};
        CAPTURE(name, command.yaw);
        run.player = start;
        Runner plain{name, {ground()}};
        plain.player = start;
        for (int tick = 0; tick < std::lround(2 * run.settings.tick_rate); ++tick) {
            Command now = command;
            now.jump = way % 2 == 1 && tick % 50 < 25;
            REQUIRE(run.tick(now).wall_normal == zero_vector);
            plain.tick(now);
        }
        REQUIRE(glm::distance(run.player.origin, plain.player.origin) < 0.5F);
    }
}

TEST_CASE("sliding along a wall of many triangles is one hit, and as quick as along a brush") {
    const char* const name = EACH_MODEL;
    Dice dice{14};
    for (int trial = 0; trial < 24; ++trial) {
        const float yaw = trial < 4 ? 45.0F * static_cast<float>(trial) : dice.between(0, 360);
        const Axes axes = yaw_axes(yaw);
        const glm::vec3 middle = dice.within({1500, 1500, 0});
        const Command command{.forward = 1, .yaw = yaw - dice.between(20, 50)};
        Soup soup;
        soup.flat({-4096, -4096, 0}, {512, 0, 0}, {0, 512, 0}, 16, 16);
        const glm::vec3 foot = middle + 80.0F * axes.right - 99.0F * axes.forward;
        soup.flat(foot, 20.0F * axes.forward, 20.0F * upward, 120, 6);
        Runner run = runner_on(name, soup, middle + 99.0F * upward);
        Runner plain{name, {ground(), wall(foot + 2400.0F * axes.forward, foot)}};
        plain.player = run.player;
        CAPTURE(name, trial, yaw, command.yaw);

        const Snags meeting = snags_of(run, command, 2.0F, 0.0F);
        const Snags sliding = snags_of(run, command, 2.0F, 0.97F);
        plain.hold(command, 2.0F);
        plain.hold(command, 2.0F);
        REQUIRE(glm::distance(run.player.origin, plain.player.origin) < 4.0F);
        // Quake II's grid keeps putting a player off any slanting wall.
        if (run.settings.model != Model::quake2 || trial == 0) {
            REQUIRE(meeting.hits + sliding.hits == 1);
        }
        REQUIRE(sliding.slowed == 0);
        REQUIRE(sliding.airborne == 0);
    }
}

TEST_CASE("a mesh that rises, sinks and turns carries a player") {
    const Mesh deck = Soup{}.flat({-200, -200, 0}, {25, 0, 0}, {0, 25, 0}, 16, 16).mesh();
    Mover mover{5, World{{}, {deck}}};
    Runner run{EACH_MODEL, {}, {100, 0, 24.125F}};
    step(run.player, {}, run.settings, run.world, {&mover, 1});
    for (int tick = 1; tick <= 180; ++tick) {
        const auto share = static_cast<float>(tick);
        mover.move_to(
            {.position = {share, 0, 40 * sin_cos(2 * share).sin}, .degrees = 0.5F * share});
        const Events events = step(run.player, {}, run.settings, run.world, {&mover, 1});
        REQUIRE(events.ground.body == 5);
        REQUIRE(!events.squeezed);
    }
    CHECK(glm::distance(run.player.origin, {180, 100, 24}) < 2.0F);
}

TEST_CASE("among loose triangles and brushes a player stays free, and the cache changes nothing") {
    const char* const name = EACH_MODEL;
    const Settings settings = preset(name);
    Dice dice{15};
    StepCache cache;
    for (int trial = 0; trial < 6; ++trial) {
        Soup litter;
        std::vector<Brush> brushes;
        for (int i = 0; i < 40; ++i) {
            const glm::vec3 place = dice.within({300, 300, 60});
            litter.flat(place, dice.within(glm::vec3{90}), dice.within(glm::vec3{90}));
            brushes.push_back(block(place - 99.0F, place - dice.between(40, 90)));
        }
        const Box room{{-350, -350, -99}, {350, 350, 400}};
        const World world{brushes,
                          {hills(trial == 0 ? 7.0F : 50.0F, 100).mesh(), litter.box(room).mesh()}};
        Player player = player_at({0, 0, 300}, settings, world);
        Command command;
        for (int tick = 0; tick < 1500; ++tick) {
            dice.fidget(command);
            Player plain = player;
            step(plain, command, settings, static_cast<const Collider&>(world));
            step(player, command, settings, world, cache);
            const bool is_free = !is_in_solid(
                world, player.origin, player_box(settings, player.crouched), Margin::standard);
            if (!(player == plain) || !is_free || !overlap(room, {player.origin, player.origin})) {
                CAPTURE(name, trial, tick, is_free, player.origin.x, player.origin.y,
                        player.origin.z);
                FAIL();
            }
        }
    }
}

}  // namespace strafelab::test
