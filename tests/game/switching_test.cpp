#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/rig.hpp"

namespace strafelab::test {
namespace {

enum class Moment : std::uint8_t { jumping, ducked, climbing };

/// A wall ahead. Its `func_ladder` is at y = 0, a duct at y = 300, and a low roof at y = 600.
Rig yard(const char* preset_name) {
    return {in_hl, solid_text("func_ladder", "", {92, -32, 0}, {100, 32, 900}), preset_name,
            "0 0 24",
            box_text({100, -900, 0}, {200, 900, 900}) + box_text({20, 200, 44}, {100, 400, 900}) +
                box_text({-100, 500, 90}, {100, 700, 900})};
}

void play_up_to(Rig& rig, Moment moment, Dice& dice) {
    const float aside = dice.between(-10, 10);
    if (moment == Moment::climbing) {
        rig.go_to({40, aside, 24.125F});
        rig.wait(dice.between(0.5F, 1), {.forward = 1, .crouch = dice.one_in(3)});
    } else if (moment == Moment::ducked) {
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
        play_up_to(rig, static_cast<Moment>(round % 3), dice);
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

}  // namespace strafelab::test
