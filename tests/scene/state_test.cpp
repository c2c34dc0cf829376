#include "base/bytes.hpp"
#include "promises/busy_scene.hpp"
#include "support/dice.hpp"
#include "support/entity_hall.hpp"
#include "support/staging.hpp"

#include <limits>

namespace strafelab::test {

TEST_CASE("a scene that is copied, or saved and loaded, plays on to the same bits") {
    BusyScene busy;
    BusyScene copied;
    BusyScene loaded;
    for (int tick = 0; tick < 900; ++tick) {
        if (tick % 97 == 0) {
            copied.scene = busy.scene;
            loaded.scene.load(busy.scene.save());
            REQUIRE(loaded.scene.save() == busy.scene.save());
        }
        for (BusyScene* each : {&busy, &copied, &loaded}) {
            each->tick(tick);
        }
        REQUIRE(copied.scene.hash() == busy.scene.hash());
        REQUIRE(loaded.scene.hash() == busy.scene.hash());
        REQUIRE(loaded.scene.events().size() == busy.scene.events().size());
    }
}

TEST_CASE("loading brings back the settings, and the players and crates that were there") {
    Staging game{"quake3"};
    const BodyId player = game.scene.add_player({0, 0, 24});
    const std::vector<std::uint8_t> bytes = game.scene.save();
    Staging other;
    other.crate({0, 0, 0});
    other.crate({99, 0, 0});
    other.scene.load(bytes);
    CHECK(other.scene.bodies() == std::vector{player});
    CHECK(other.scene.settings() == preset("quake3"));

    game.scene.add_mover(slab({0, 0, 0}, {1, 1, 1}), {{200, 0, 0}});
    CHECK_THROWS_WITH(other.scene.load(game.scene.save()), says("whose shape this scene lacks"));
    CHECK_THROWS_WITH(load_scene_bytes(entity_hall()).load(bytes), says("another map"));
}

TEST_CASE("damaged bytes are refused and change nothing, or else give a scene that plays") {
    BusyScene busy;
    for (int tick = 0; tick < 200; ++tick) {
        busy.tick(tick);
    }
    const std::vector<std::uint8_t> good = busy.scene.save();
    Dice dice{5};
    int refused = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        std::vector<std::uint8_t> bytes{good.begin(), good.end() - 4};
        bytes[dice.below(static_cast<unsigned>(bytes.size()))] =
            static_cast<std::uint8_t>(dice.below(256));
        bytes.resize(dice.one_in(20) ? dice.below(static_cast<unsigned>(bytes.size()))
                                     : bytes.size());
        append_bits(bytes, checksum_of(bytes), 4);
        Scene scene = busy.scene;
        try {
            scene.load(bytes);
            scene.step();
        } catch (const Error&) {
            ++refused;
            REQUIRE(scene.hash() == busy.scene.hash());
        }
    }
    CHECK(refused > 300);
}

TEST_CASE("a bad call throws, and changes nothing") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Staging game;
    Scene& scene = game.scene;
    const BodyId gone = game.crate({0, 0, 0});
    scene.remove(gone);
    scene.step();
    const BodyId crate = game.crate({0, 0, 0});
    const BodyId player = scene.add_player({99, 0, 24});
    const BodyId lift = scene.add_mover(slab({0, 0, 0}, {9, 9, 9}), {{300, 0, 0}});
    const std::uint64_t before = scene.hash();
    Settings stopped;
    stopped.tick_rate = 0.0F;

    CHECK_THROWS_AS(scene.launch(gone, {1, 0, 0}), Error);
    CHECK_THROWS_AS(scene.launch(crate, {nan, 0, 0}), Error);
    CHECK_THROWS_AS(scene.add_player({0, nan, 0}), Error);
    CHECK_THROWS_WITH(game.crate({10, 0, 0}), says("no room"));
    CHECK_THROWS_AS(scene.add_trigger({{1, 1, 1}, {0, 0, 0}}), Error);
    CHECK_THROWS_AS(scene.set_command(crate, {}), Error);
    CHECK_THROWS_AS(scene.set_command(player, {.yaw = nan}), Error);
    CHECK_THROWS_AS(scene.move_to(lift, {}, nan), Error);
    CHECK_THROWS_AS(scene.move_to(player, {}), Error);
    CHECK_THROWS_AS(scene.remove(0), Error);
    CHECK_THROWS_AS(scene.ray({nan, 0, 0}, {}), Error);
    CHECK_THROWS_WITH(scene.set_settings(stopped), says("tick_rate"));
    CHECK_FALSE(scene.teleport(player, {0, 0, 24}, 1));
    CHECK_FALSE(scene.fire("nothing"));
    CHECK(scene.hash() == before);
}

TEST_CASE("sweeps, rays and overlaps find every kind of body") {
    Staging game;
    Scene& scene = game.scene;
    const BodyId player = scene.add_player({0, 0, 24});
    const BodyId trigger = scene.add_trigger({{30, -9, 0}, {40, 9, 99}});
    const BodyId crate = game.crate({100, 0, 0});
    const BodyId door = scene.add_mover(slab({-4, -99, 0}, {4, 99, 99}), {{200, 0, 0}});
    CHECK(scene.ray({-99, 0, 30}, {999, 0, 30}).body == player);
    CHECK(scene.ray({0, 0, 30}, {999, 0, 30}, player).body == crate);
    CHECK(scene.ray({0, 0, 30}, {999, 0, 30}, player).end.x == near(76, 0.1));
    CHECK(scene.sweep({{0, 60, 30}, {999, 60, 30}, {{-9, -9, -9}, {9, 9, 9}}}).body == door);
    CHECK(scene.overlaps({{0, -1, 9}, {300, 1, 10}}) == std::vector{player, trigger, crate, door});
    CHECK(scene.overlaps({{50, -1, 9}, {60, 1, 10}}).empty());
    CHECK(scene.contents({100, 0, 9}, Margin::standard) == Contents::solid);
}

}  // namespace strafelab::test
