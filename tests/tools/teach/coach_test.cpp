#include "base/maths.hpp"
#include "base/text.hpp"
#include "config/tuning.hpp"
#include "cvars/presets.hpp"
#include "support/catch.hpp"
#include "tools/measure/predict.hpp"
#include "tools/measure/trials.hpp"
#include "tools/teach/coach.hpp"
#include "tools/teach/strafing.hpp"

namespace strafelab::test {
namespace {

/// A player at top speed along +x on an open floor.
struct Hopper {
    explicit Hopper(std::string_view preset) : settings(tuning_of(preset).settings) {}

    const Jump* play(Command command) {
        const Player before = player;
        const GameEvents events{step(player, command, settings, open_floor())};
        return watch.follow(before, player, command, events, tick_length(settings));
    }

    /// Turns left at `rate` degrees a second.
    Jump hop(float ahead, float side, float rate) {
        for (bool jump = true;; jump = false) {
            yaw += rate * tick_length(settings);
            if (const Jump* landed = play({ahead, side, jump, false, 0.0F, yaw})) {
                return *landed;
            }
        }
    }

    [[nodiscard]] std::string advice(const Jump& jump, Focus focus = Focus::flight) const {
        return advice_on(jump, technique, settings, focus);
    }

    Settings settings;
    Technique technique{settings};
    Player player = sprint(settings).player;
    JumpTracker watch;
    float yaw = 0.0F;
};

}  // namespace

TEST_CASE("a jump's figures are those that were played") {
    Hopper hopper{"quakeworld"};
    const glm::vec3 from = hopper.player.origin;
    const Jump straight = hopper.hop(1, 0, 0);
    CHECK(std::round(straight.take_off_speed()) == 320.0F);
    CHECK(straight.distance == horizontal_length(hopper.player.origin - from));
    CHECK(std::abs(straight.gain()) < 0.01F);
    CHECK(straight.sync == 0.0F);
    CHECK_FALSE(straight.lost_ticks);

    const Jump strafed = hopper.hop(0, -1, 120);
    CHECK(strafed.lost_ticks == 0);
    CHECK(strafed.gain() > 20.0F);
    CHECK(strafed.sync == 1.0F);
    CHECK(strafed.turn > 60.0F);

    for (int tick = 0; tick < 3; ++tick) {
        hopper.play({});
    }
    const Jump late = hopper.hop(0, 0, 0);
    CHECK(late.lost_ticks == 3);
    CHECK(late.hops_before == 2);
    CHECK(late.take_off_speed() < strafed.landing_speed - 30.0F);
}

TEST_CASE("the advice names the one change that gains most, and how much") {
    const auto advice = [](std::string_view preset, float ahead, float side, float rate) {
        Hopper hopper{preset};
        return hopper.advice(hopper.hop(ahead, side, rate));
    };
    const float with_forward = Hopper{"quake3"}.hop(1, -1, 40).landing_speed;
    const float without_forward = Hopper{"quake3"}.hop(0, -1, 40).landing_speed;
    CHECK(advice("quake3", 0, -1, 40) ==
          "Keeping [+forward] held would have gained " +
              std::to_string(std::lround(with_forward - without_forward)) + " more.");
    CHECK_THAT(advice("default", 1, -1, 330), says("Letting go of [+forward]"));
    CHECK_THAT(advice("default", 0, 1, 120), says("Holding the key of the side"));
    CHECK_THAT(advice("default", 0, -1, 60), says("Turning three times as fast"));
    CHECK_THAT(advice("default", 1, 0, 0), says("Holding [+moveleft] alone"));
    CHECK_THAT(advice("quake3", 1, 0, 0), says("Holding [+forward] with"));
    CHECK(advice("doom", 1, -1, 60) == "This tuning gains no speed in the air.");
}

TEST_CASE("the advice minds the take-off too") {
    Hopper hopper{"quakeworld"};
    CHECK(contains(hopper.advice(hopper.hop(0, -1, 250), Focus::whole), "before take-off"));
    for (int tick = 0; tick < 4; ++tick) {
        hopper.play({});
    }
    CHECK(hopper.advice(hopper.hop(0, -1, 250)).starts_with("Jumping 4 ticks sooner"));

    hopper.player = standing_player(hopper.settings);
    hopper.watch = {};
    CHECK(hopper.advice(hopper.hop(0, 0, 0)).starts_with("A run-up"));
}

TEST_CASE("in every preset, the guide has words wherever no view nearby gains speed") {
    constexpr float spread = 45.0F;
    for (const std::string_view preset : preset_names()) {
        Hopper hopper{preset};
        hopper.player.velocity *= 1.2F;
        hopper.play({.jump = true});
        for (int keys = 0; keys < 9 * 8; ++keys) {
            const int ahead = keys % 3 - 1;
            const int side = keys / 3 % 3 - 1;
            const int eighth = keys / 9;
            const Command held{.forward = static_cast<float>(ahead),
                               .side = static_cast<float>(side),
                               .yaw = 45.0F * static_cast<float>(eighth)};
            const auto gains = strafe_gains(hopper.player, held, hopper.settings, open_floor(), 45);
            CAPTURE(preset, ahead, side, held.yaw);
            CHECK((
                std::ranges::any_of(gains, [](const auto& one) { return one.gain > 0.0F; }) ||
                !strafing_hint(hopper.player, held, true, spread, hopper.technique, hopper.settings)
                     .empty()));
        }
    }
}

}  // namespace strafelab::test
