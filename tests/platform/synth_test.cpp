#include "platform/synth.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab::test {
namespace {

/// The highest sample in half a second.
float peak(const GameEvents& events, const Player& player, float volume = 1.0F) {
    Synth synth;
    synth.follow(player, 0.0F, volume);
    synth.hear(events, player);
    std::vector<float> samples(Synth::sample_rate / 50);
    float highest = 0.0F;
    for (int frame = 0; frame < 25; ++frame) {
        synth.follow(player, 0.02F, volume);
        synth.render(samples);
        for (const float sample : samples) {
            highest = std::max(highest, std::abs(sample));
        }
    }
    return highest;
}

}  // namespace

TEST_CASE("each event makes a sound, within range and at the volume set") {
    const Events events =
        GENERATE(Events{.jumped = true}, Events{.bounced = true}, Events{.entered_water = true},
                 Events{.landed = true, .landing_speed = 5000.0F});
    CHECK(peak({events}, {}) > 0.01F);
    CHECK(peak({events}, {}) <= 1.0F);
    CHECK(peak({events}, {}, 0.0F) == 0.0F);
}

TEST_CASE("rest is silent, running has steps, and wind rises with speed") {
    CHECK(peak({}, {.on_ground = true}) < 0x1p-24F);
    CHECK(peak({}, {.velocity = {320, 0, 0}, .on_ground = true}) >
          2.0F * peak({}, {.velocity = {320, 0, 0}}));
    CHECK(peak({}, {.velocity = {1500, 0, 0}}) > 2.0F * peak({}, {.velocity = {600, 0, 0}}));
}

}  // namespace strafelab::test
