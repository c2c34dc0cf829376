#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/scenes.hpp"

#include <strafelab/save.hpp>

namespace strafelab::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// A yard with water, a ladder, ice, mud, a ramp and a low roof.
std::vector<Brush> playground() {
    return {ground().with_body(0xFFFFFFFFU),
            block({-300, -300, 0}, {-250, 300, 400}).with_surface({.ladder = true}),
            block({250, -300, 0}, {300, 300, 9000}),
            block({-350, -300, 0}, {-300, 300, 9000}),
            block({-300, -300, 0}, {300, -250, 9000}),
            block({-300, 250, 0}, {300, 300, 9000}),
            block({-250, 100, 0}, {0, 250, 60}, Contents::water),
            block({0, 100, 0}, {100, 250, 64}),
            block({-100, -250, 0}, {0, -100, 8}).with_surface({.slick = true}),
            block({0, -250, 0}, {100, -100, 8}).with_surface({.friction = 0.3F}),
            block({-200, -100, 48}, {-100, 0, 60}),
            ramp(30, 100, 250, 0, 80)};
}

/// With the check that the bytes before it call for.
Bytes sealed(Bytes bytes) {
    std::uint32_t crc = ~0U;
    for (std::size_t bit = 0; bit < 8 * (bytes.size() - 4); ++bit) {
        crc = crc >> 1U ^ ((crc ^ std::uint32_t{bytes[bit / 8]} >> bit % 8) & 1U) * 0xEDB88320U;
    }
    for (std::size_t i = 0; i < 4; ++i) {
        bytes[bytes.size() - 4 + i] = static_cast<std::uint8_t>(~crc >> 8 * i);
    }
    return bytes;
}

}  // namespace

TEST_CASE("a saved player loads to the same bits and plays on the same, in every preset") {
    for (const PresetInfo& info : list_presets()) {
        CAPTURE(info.name);
        Runner runner{std::string{info.name}.c_str(), playground()};
        Dice dice{3};
        Command command;
        Player twin = runner.player;
        for (int tick = 0; tick < 6000; ++tick) {
            const Bytes bytes = save_player(runner.player);
            const Player loaded = load_player(bytes);
            if (loaded != runner.player || save_player(twin) != bytes ||
                hash_of(loaded) != hash_of(twin) || bytes.size() > 128) {
                FAIL("tick " << tick << ", " << bytes.size() << " bytes");
            }
            twin = dice.one_in(10) ? loaded : twin;
            if (dice.one_in(300)) {
                const glm::vec3 kick = dice.within(glm::vec3{300});
                launch(twin, kick);
                launch(runner.player, kick);
            }
            dice.fidget(command);
            step(twin, command, runner.settings, runner.world);
            runner.tick(command);
        }
    }
}

TEST_CASE("a player's hash follows equality") {
    Player player;
    const std::uint64_t fresh = hash_of(player);
    player.velocity.x = -0.0F;
    CHECK(hash_of(player) == fresh);
    CHECK(std::signbit(load_player(save_player(player)).velocity.x));
    player.memory.air_jumps = 1;
    CHECK(hash_of(player) != fresh);
}

TEST_CASE("the bytes of version 1 stay as they are") {
    const Bytes bytes{83, 80,  1, 8,  79,  22, 0, 192, 9,   0,  0,  0, 0,  0,   128, 63, 0, 0,
                      0,  192, 0, 0,  196, 65, 0, 0,   160, 67, 1,  9, 0,  0,   0,   66, 1, 44,
                      1,  0,   0, 77, 0,   0,  0, 0,   0,   0,  63, 1, 55, 191, 253, 181};
    Player player{.origin = {1, -2, 24.5F}, .velocity = {320, 0, 0}, .on_ground = true};
    player.memory.model = Model::quakelive;
    player.memory.box_width = 32.0F;
    player.memory.underfoot = {.body = 77, .friction = 0.5F};
    player.memory.game = detail::QuakeLiveMemory{.since_jump = 300};
    player.memory.launched = true;
    CHECK(save_player(player) == bytes);
    CHECK(load_player(bytes) == player);
}

TEST_CASE("a rider's rounding remainder is saved, as version 2") {
    Player player;
    player.memory.carry_remainder = {0.03F, -0.05F, 0};
    Bytes bytes = save_player(player);
    CHECK(bytes[2] == 2);
    CHECK(load_player(bytes) == player);
    CHECK(hash_of(player) != hash_of(Player{}));
    bytes[2] = 1;
    CHECK_THROWS_WITH(load_player(sealed(bytes)), says("more than a player"));
    player.memory.carry_remainder.x = 9;
    CHECK_THROWS_WITH(load_player(save_player(player)), says("out of range"));
}

TEST_CASE("damaged bytes are refused") {
    Runner runner{"source", playground()};
    runner.hold(forward, 1);
    const Bytes bytes = save_player(runner.player);
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        Bytes damaged = bytes;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        CHECK_THROWS_AS(load_player(damaged), Error);
        CHECK_THROWS_AS(load_player(std::span{bytes}.first(bit / 8)), Error);
    }
    Bytes later = bytes;
    later[2] = 3;
    CHECK_THROWS_WITH(load_player(sealed(later)), says("version 3"));

    Player wrong = runner.player;
    wrong.memory.model = Model::quake;
    CHECK_THROWS_WITH(load_player(save_player(wrong)), says("not that of its model"));
    runner.player.velocity.y = std::nanf("");
    CHECK_THROWS_WITH(load_player(save_player(runner.player)), says("velocity is out of range"));
}

TEST_CASE("whatever loads, even with a check that was made to fit, can be played") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    Runner runner{preset_name, playground()};
    Dice dice{9};
    Command command;
    int loaded = 0;
    for (int round = 0; round < 3000; ++round) {
        dice.fidget(command);
        runner.tick(command);
        Bytes bytes = save_player(runner.player);
        for (unsigned changes = 1 + dice.below(3); changes > 0; --changes) {
            bytes[dice.below(static_cast<unsigned>(bytes.size()))] =
                static_cast<std::uint8_t>(dice.below(dice.one_in(2) ? 2 : 256));
        }
        Player player;
        try {
            player = load_player(sealed(bytes));
        } catch (const Error&) {
            continue;
        }
        ++loaded;
        for (int tick = 0; tick < 5; ++tick) {
            step(player, command, runner.settings, runner.world);
        }
        if (!std::isfinite(glm::length(player.origin) + glm::length(player.velocity))) {
            FAIL("round " << round);
        }
    }
    CHECK(loaded > 500);
}

}  // namespace strafelab::test
