#pragma once

#include "platform/synth.hpp"

#include <SDL.h>

#include <span>

namespace strafelab {

/// The sound device. Where there is none, it is silent.
class Audio {
public:
    Audio();
    ~Audio();
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    void update(std::span<const GameEvents> frame_events, const Player& player, float seconds,
                float volume);

private:
    Synth synth_;
    SDL_AudioDeviceID device_ = 0;
};

}  // namespace strafelab
