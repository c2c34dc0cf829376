#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/rig.hpp"

namespace strafelab::test {
namespace {

enum class Snapshot : std::uint8_t { jumping, ducked, climbing };

/// A wall ahead. Its `func_ladder` is at y = 0, a duct at y = 300, and a low roof at y = 600.
Rig yard(const char* preset_name) {
    return {in_hl, solid_text("func_ladder", "", {92, -32, 0}, {100, 32, 900}), preset_name,
            "0 0 24",
            box_text({100, -900, 0}, {200, 900, 900}) + box_text({20, 200, 44}, {100, 400, 900}) +
                box_text({-100, 500, 90}, {100, 700, 900})};
}

void play_up_to(Rig& rig, Snapshot moment, Dice& dice) {
    const float aside = dice.between(-10, 10);
    if (moment == Snapshot::climbing) {
        rig.go_to({40, aside, 24.125F});
        rig.wait(dice.between(0.5F, 1), {.forward = 1, .crouch = dice.one_in(3)});
    } else if (moment == Snapshot::ducked) {
        rig.go_to({-10, 300 + aside, 24.125F});
        rig.wait(dice.between(0.1F, 1.5F), {.forward = 1, .crouch = true});
    } else {
        rig.go_to({60, 600 + aside, 24.125F}).wait(0.1F).wait(0.05F, {.jump = true});
        rig.wait(dice.between(0, 0.3F), {.forward = 1, .crouch = dice.one_in(2)});
    }
}

}  // namespace

TEST_CASE("switching between any two models in mid-jump, ducked or on a ladder traps nobody") {
    const char* const from = EACH_MODEL;
    const char* const to = EACH_MODEL;
    Rig rig = yard(from);
    const GameState start = rig.state;
    Dice dice{5};
    for (int round = 0; round < 12; ++round) {
        rig.state = start;
        rig.tuning.settings = preset(from);
        play_up_to(rig, static_cast<Snapshot>(round % 3), dice);
        const glm::vec3 before = rig.origin();
        CAPTURE(from, to, round, before.x, before.z);
        rig.tuning.settings = preset(to);
        rig.tick({.crouch = dice.one_in(2)});
        REQUIRE_FALSE(rig.is_in_solid());
        REQUIRE(glm::distance(rig.origin(), before) < 128);
        REQUIRE(rig.wait(5, {.forward = -1}).origin().x < -200);
        REQUIRE(rig.state.player.on_ground);
        REQUIRE_FALSE(rig.state.player.crouched);
    }
}

TEST_CASE("a player whom a taller box would put in a roof is crouched where they are") {
    const std::string to = GENERATE("halflife", "source", "taller");
    const float seconds = GENERATE(0.0F, 0.03F, 0.1F);
    Rig rig{in_hl, "", "default", "0 0 24", box_text({-300, -300, 66}, {300, 300, 900})};
    rig.wait(0.2F).wait(seconds, {.jump = true});
    if (to == "taller") {
        rig.tuning.settings.body.height = 80;
    } else {
        rig.tuning.settings = preset(to);
    }
    CAPTURE(to, seconds);
    CHECK(rig.tick().moves.displaced == zero_vector);
    CHECK(rig.wait(1).state.player.crouched);
    CHECK(horizontal(rig.origin()) == zero_vector);
    CHECK_FALSE(rig.is_in_solid());
    CHECK_FALSE(rig.wait(6, {.forward = 1}).state.player.crouched);
}

TEST_CASE("a player who fits in no posture is moved, and the tick says how far") {
    Rig rig{in_q1, "", "default", "0 0 24", box_text({-90, -90, 48}, {90, 90, 900})};
    rig.state.player = {.origin = {0, 0, 24.125F}, .crouched = true};
    rig.wait(0.2F, {.crouch = true});
    rig.tuning.settings = preset("quake");
    const glm::vec3 displaced = rig.tick().moves.displaced;
    CHECK(horizontal_length(displaced) > 106);
    CHECK(horizontal(displaced) == horizontal(rig.origin()));
    CHECK(rig.tick().moves.displaced == zero_vector);
}

}  // namespace strafelab::test
