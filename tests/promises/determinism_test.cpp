#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/machine_hall.hpp"
#include "support/playing.hpp"
#include "support/scenes.hpp"

#include <bit>
#include <thread>

namespace strafelab::test {
namespace {

World fixed_map() {
    return World{{block({-600, -600, -64}, {600, 600, 0}),
                  block({-600, -600, 400}, {600, 600, 432}), wall({-512, 512, 0}, {512, 480, 0}),
                  wall({512, 512, 0}, {512, -512, 0}), wall({512, -512, 0}, {-512, -450, 0}),
                  wall({-512, -512, 0}, {-512, 512, 0}), ramp(25, 0, 200, 20, 90),
                  ramp(55, 0, 150, 200, 60), block({200, 200, 0}, {600, 600, 12}),
                  block({240, 240, 0}, {600, 600, 28}), block({-600, 200, 44}, {-300, 600, 99}),
                  Brush::hull({{150, -300, 0}, {330, -380, 0}, {300, -160, 0}, {250, -270, 120}}),
                  block({-600, -600, 0}, {-150, -150, 70}, Contents::water)}};
}

/// Of the positions and velocities of 20,000 restless ticks.
std::uint64_t path_hash(const Settings& settings, const World& world) {
    Dice dice{7};
    Player player{.origin = {0, 300, 100}};
    Player uncached = player;
    StepCache cache;
    Command command;
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        step(player, command, settings, world, cache);
        step(uncached, command, settings, world);
        for (const glm::vec3& vector : {player.origin, player.velocity}) {
            for (int axis = 0; axis < 3; ++axis) {
                hash = (hash ^ std::bit_cast<std::uint32_t>(vector[axis])) * 0x100000001B3U;
            }
        }
    }
    return uncached == player ? hash : 0;
}

/// Of every state in 20,000 restless ticks among machines.
std::uint64_t game_hash(const char* preset_name) {
    Play game{machine_hall(), preset_name};
    Dice dice{7};
    Command command;
    std::uint64_t hash = 0;
    for (int tick = 1; tick <= 20000; ++tick) {
        dice.fidget(command);
        game.tick(command, dice.one_in(50));
        if (tick % 500 == 0) {
            game.perform(Action::next_spawn);
        }
        hash = (hash ^ hash_of(game.state)) * 0x100000001B3U;
    }
    return hash;
}

}  // namespace

TEST_CASE("the same commands give the same bits with every compiler and build") {
    const World world = fixed_map();
    CHECK(path_hash(preset("default"), world) == 0x979A39AECC91CFBDU);
    CHECK(path_hash(preset("quake"), world) == 0xEBF31CE2EF8E08DBU);
    CHECK(path_hash(preset("quakeworld"), world) == 0xF89BF42B2287062AU);
    CHECK(path_hash(preset("quake2"), world) == 0x74D123D87E692225U);
    CHECK(path_hash(preset("quake3"), world) == 0x5C24802A007C76BDU);
    CHECK(path_hash(preset("doom"), world) == 0xA166E0C8D7B3D2E7U);
    CHECK(path_hash(preset("surf"), world) == 0x7C0B5BC1ABDC9962U);
    CHECK(path_hash(preset("superball"), world) == 0x55B048BA0F502506U);
}

TEST_CASE("whole ticks among machines give the same bits with every compiler and build") {
    CHECK(game_hash("default") == 0xFA9D13E13A484231U);
    CHECK(game_hash("quake") == 0x789DEED84594EE24U);
    CHECK(game_hash("quakeworld") == 0x8784FBD2BE37E9A0U);
    CHECK(game_hash("quake2") == 0xA38EA48BB01FE149U);
    CHECK(game_hash("quake3") == 0x00CC81C74489546FU);
    CHECK(game_hash("doom") == 0x2588BDD5A4B1752BU);
}

TEST_CASE("threads that share a world get the results of one thread") {
    const World world = fixed_map();
    const Settings settings = preset(EACH_MODEL);
    std::vector<std::uint64_t> hashes(3);
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::uint64_t& hash : hashes) {
        threads.emplace_back([&] { hash = path_hash(settings, world); });
    }
    std::for_each(threads.begin(), threads.end(), [](std::thread& thread) { thread.join(); });
    CHECK(hashes == std::vector(3, path_hash(settings, world)));
}

}  // namespace strafelab::test
