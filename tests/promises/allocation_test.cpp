// A program of its own, because it replaces the allocator.

#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/machine_hall.hpp"
#include "support/playing.hpp"
#include "support/scenes.hpp"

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

TEST_CASE("a whole tick among machines, and a copy of its state, allocate nothing") {
    Play game{machine_hall(), EACH_MODEL};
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
