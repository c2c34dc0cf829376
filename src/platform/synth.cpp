#include "platform/synth.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <numbers>

namespace strafelab {
namespace {

constexpr float sample_time = 1.0F / Synth::sample_rate;
constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;

float low_pass(float& state, float input, float hertz) {
    return state += (input - state) * std::min(1.0F, full_turn * hertz * sample_time);
}

float share_of(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

}  // namespace

void Synth::play(const Tone& sound) {
    const auto sooner = [](const Voice& a, const Voice& b) {
        return a.sound.seconds - a.age < b.sound.seconds - b.age;
    };
    *std::min_element(voices_.begin(), voices_.end(), sooner) = {sound};
}

void Synth::hear(const GameEvents& events, const Player& player) {
    const Events& moves = events.moves;
    const float landing = share_of(moves.landing_speed, 100.0F, 700.0F);
    const float impact = share_of(moves.impact_speed, 60.0F, 600.0F);
    const float burst =
        events.burst ? 1.0F / (1.0F + glm::distance(*events.burst, player.origin) / 600.0F) : 0.0F;
    const std::array<std::pair<bool, Tone>, 15> sounds{{
        {moves.jumped, {0.14F, 0.16F, 150, 260, 0.25F, 1100}},
        {landing > 0.0F,
         {0.12F + 0.16F * landing, 0.2F + 0.4F * landing, 110, 45, 0.3F + 0.6F * landing, 600}},
        {moves.bounced, {0.22F, 0.25F + 0.2F * impact, 170, 520, 0.1F, 900}},
        {impact > 0.0F && !moves.bounced && since_wall_ > 0.1F,
         {0.12F, 0.35F * impact, 95, 55, 0.7F * impact, 800}},
        {moves.entered_water, {0.55F, 0.08F, 420, 130, 0.55F, 3200}},
        {moves.left_water, {0.3F, 0.04F, 260, 520, 0.25F, 2400}},
        {events.fired, {0.3F, 0.3F, 210, 60, 0.6F, 1700}},
        {burst > 0.0F, {0.7F, 0.5F * burst, 85, 30, 1.6F * burst, 420}},
        {events.pushed && wind_.goal < 0.3F, {0.3F, 0.1F, 140, 620, 0.1F, 1500}},
        {events.teleported, {0.35F, 0.18F, 900, 220, 0.1F, 4000}},
        {events.pressed_button, {0.09F, 0.2F, 520, 390, 0.2F, 2500}},
        {events.message && events.message->kind == Message::Kind::got_key,
         {0.4F, 0.2F, 990, 1480, 0.0F, 0}},
        {events.course_began && !began_last_tick_, {0.18F, 0.2F, 660, 660, 0.0F, 0}},
        {events.passed_checkpoint, {0.3F, 0.2F, 880, 880, 0.0F, 0}},
        {events.course_finished, {0.9F, 0.25F, 1320, 1320, 0.0F, 0}},
    }};
    for (const auto& [heard, sound] : sounds) {
        if (heard) {
            play(sound);
        }
    }
    began_last_tick_ = events.course_began;
    since_wall_ = moves.wall_normal != zero_vector ? 0.0F : since_wall_;
}

void Synth::follow(const Player& player, float seconds, float volume) {
    constexpr float stride_length = 96.0F;  // Two steps to a bob, at 320 units/s.
    const float run = horizontal_length(player.velocity);
    const float rush =
        player.water_level < 3 ? share_of(glm::length(player.velocity), 300.0F, 1400.0F) : 0.0F;
    volume_ = volume;
    since_wall_ += seconds;
    wind_.goal = 1.2F * rush;
    wind_.brightness = 250.0F + 900.0F * rush;
    scrape_.goal = since_wall_ < 0.06F + seconds ? 0.22F * share_of(run, 40.0F, 600.0F) : 0.0F;
    scrape_.brightness = 1500.0F + 3.0F * std::min(run, 1000.0F);

    stride_ = player.on_ground ? stride_ + run * seconds : 0.5F * stride_length;
    if (stride_ > stride_length) {
        stride_ = 0.0F;
        left_foot_ = !left_foot_;
        const float weight = 0.4F + 0.6F * share_of(run, 0.0F, 320.0F);
        play(player.water_level > 0 ? Tone{0.2F, 0.0F, 0, 0, 0.2F * weight, 2600}
                                    : Tone{0.07F, 0.12F * weight, left_foot_ ? 130.0F : 115.0F, 70,
                                           0.3F * weight, 900});
    }
}

float Synth::noise() {
    seed_ = seed_ * 1664525U + 1013904223U;
    return static_cast<float>(seed_ >> 8U) / 8388608.0F - 1.0F;
}

float Synth::next(Voice& voice) {
    constexpr float attack = 0.004F;  // A shorter attack makes a click.
    const Tone& sound = voice.sound;
    if (voice.age >= sound.seconds) {
        return 0.0F;
    }
    const float gone = voice.age / sound.seconds;
    const float envelope =
        std::min(voice.age / attack, 1.0F) * (1.0F - gone) * (1.0F - gone) * (1.0F - gone);
    voice.age += sample_time;
    voice.phase += full_turn * glm::mix(sound.from_hertz, sound.to_hertz, gone) * sample_time;
    return envelope * (sound.tone * std::sin(voice.phase) +
                       sound.noise * low_pass(voice.filtered, noise(), sound.brightness));
}

float Synth::next(NoiseLoop& loop) {
    constexpr float easing_hertz = 4.0F;
    const float once = low_pass(loop.filtered[0], noise(), loop.brightness);
    const float loudness =
        low_pass(loop.loudness, loop.goal + 1e-9F, easing_hertz);  // Never denormal.
    return loudness * low_pass(loop.filtered[1], once, loop.brightness);
}

void Synth::render(std::span<float> samples) {
    for (float& sample : samples) {
        float mix = next(wind_) + next(scrape_);
        for (Voice& voice : voices_) {
            mix += next(voice);
        }
        sample = volume_ * std::tanh(mix);
    }
}

}  // namespace strafelab
