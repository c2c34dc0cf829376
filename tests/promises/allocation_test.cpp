// A program of its own, because it replaces the allocator.

#include "promises/busy_scene.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/entity_hall.hpp"
#include "support/meshes.hpp"
#include "support/playing.hpp"
#include "support/scenes.hpp"

#include <strafelab/mover.hpp>
#include <strafelab/save.hpp>
#include <strafelab/view.hpp>

#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* const memory = std::malloc(size + 1)) {
        return memory;
    }
    throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace strafelab::test {

TEST_CASE("a scene's tick, its hash and a copy into another scene allocate nothing") {
    BusyScene busy;
    Scene earlier = busy.scene;
    Scene hall = load_scene_bytes(
        entity_hall() + entity_text("func_pushable", "", box_text({20, 20, 0}, {60, 60, 40})));
    const std::array players{hall.add_player(hall.start()), hall.add_player(hall.start())};
    Scene hall_copy = hall;

    const std::size_t before = allocations;
    std::uint64_t hashes = 0;
    for (int tick = 0; tick < 2000; ++tick) {
        earlier = busy.scene;
        earlier.step();
        busy.tick(tick);
        hall_copy.set_command(players[0], shared_command(tick));
        hall_copy.set_command(players[1], shared_command(tick + 999));
        hall_copy.step();
        hall = hall_copy;
        hashes += busy.scene.hash();
    }
    CHECK(allocations == before);
    CHECK(hashes != 0);
}

TEST_CASE("a tick allocates nothing") {
    const std::size_t at_start = allocations;
    Runner run{EACH_MODEL,
               {ground(), ramp(30, 0, 200), wall({-300, -999, 0}, {-300, 999, 0}),
                block({-999, 99, 0}, {999, 999, 80}, Contents::water)},
               {50, 0, 24}};
    const Settings other = preset("quake2");
    REQUIRE(allocations > at_start);

    Dice dice{3};
    Command command;
    View view;
    const std::size_t before = allocations;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        follow(view, run.player,
               step(run.player, command, tick % 1000 == 999 ? other : run.settings, run.world),
               run.settings);
    }
    const std::size_t after = allocations;
    CHECK(after == before);
}

TEST_CASE("a tick among a user's movers, a teleport, a launch and a hash allocate nothing") {
    Runner run{EACH_MODEL, {ground()}};
    Mover mover{1, World{{block({-999, -999, 0}, {999, 999, 8})}}};
    int rides = 0;
    const std::size_t before = allocations;
    for (int tick = 0; tick < 500; ++tick) {
        if (tick % 100 == 0 && teleport(run.player, {50, 0, 30}, run.settings, mover)) {
            launch(run.player, {0, 0, 50});
        }
        mover.move_to({.degrees = static_cast<float>(tick)});
        const Events events = step(run.player, forward, run.settings, run.world, {&mover, 1});
        rides += events.ground.body == 1 && hash_of(run.player) != 0 ? 1 : 0;
    }
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(rides > 300);
}

TEST_CASE("a tick among triangles allocates nothing") {
    const Settings settings = preset(EACH_MODEL);
    const World world{{}, {hills(GENERATE(6.0F, 48.0F), 64).mesh()}};
    Player player = player_at({0, 0, 99}, settings, world);
    StepCache cache;
    Dice dice{3};
    Command command;
    int landings = 0;
    const std::size_t before = allocations;
    for (int tick = 0; tick < 1000; ++tick) {
        dice.fidget(command);
        landings += step(player, command, settings, world, cache).landed ? 1 : 0;
    }
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(landings > 0);
}

TEST_CASE("a whole tick among machines, and a copy of its state, allocate nothing") {
    Play game{entity_hall(), EACH_MODEL};
    GameState copy = game.state;
    Dice dice{3};
    Command command;
    int presses = 0;
    const std::size_t before = allocations;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        const Input input{command, dice.one_in(50)};
        presses += play_tick(game.state, input, game.tuning, game.level, game.cache).pressed_button
                       ? 1
                       : 0;
        copy = game.state;
    }
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(copy == game.state);
    CHECK(presses > 0);
}

}  // namespace strafelab::test
