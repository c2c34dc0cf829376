#pragma once

#include "game/events.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace strafelab {

/// A short sound: a gliding tone and filtered noise that die away together.
struct Tone {
    float seconds = 0.0F;
    float tone = 0.0F;        ///< Loudness of the tone.
    float from_hertz = 0.0F;  ///< Its pitch at the start,
    float to_hertz = 0.0F;    ///< and at the end.
    float noise = 0.0F;       ///< Loudness of the noise.
    float brightness = 0.0F;  ///< Hertz above which the noise is cut.
};

/// Makes all of the game's sound from its events. There are no recordings.
class Synth {
public:
    static constexpr int sample_rate = 44100;

    /// Starts the sounds of one tick.
    void hear(const GameEvents& events, const Player& player);

    /// Follows the player for a frame: footsteps, wind, and scraping along a wall.
    void follow(const Player& player, float seconds, float volume);

    /// Mono samples from -1 to 1.
    void render(std::span<float> samples);

private:
    struct Voice {
        Tone sound;
        float age = 0.0F;
        float phase = 0.0F;
        float filtered = 0.0F;
    };

    /// Noise that goes on, and whose loudness eases toward a goal.
    struct NoiseLoop {
        float goal = 0.0F;
        float brightness = 0.0F;
        float loudness = 0.0F;
        std::array<float, 2> filtered{};
    };

    void play(const Tone& sound);
    float noise();
    float next(Voice& voice);
    float next(NoiseLoop& loop);

    std::array<Voice, 12> voices_{};
    NoiseLoop wind_;
    NoiseLoop scrape_;
    float since_wall_ = 1.0F;
    float stride_ = 0.0F;
    bool left_foot_ = false;
    bool began_last_tick_ = false;  ///< A starting gun may fire for as long as it is touched.
    float volume_ = 0.0F;
    std::uint32_t seed_ = 1;
};

}  // namespace strafelab
