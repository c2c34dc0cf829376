#include "platform/audio.hpp"

#include "base/target.hpp"

namespace strafelab {

namespace {

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/,
                       const char* /*format*/, ...) {}

/// With no sound card, ALSA prints a screenful of errors about something that is no error to us.
void quieten_alsa() {
    using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
    void* const alsa = SDL_LoadObject("libasound.so.2");
    if (void* const function =
            alsa != nullptr ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr) {
        reinterpret_cast<int (*)(Handler)>(function)(ignore_alsa_error);
    }
}

}  // namespace

Audio::Audio() {
    if (!in_browser) {
        quieten_alsa();
    }
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return;
    }
    SDL_AudioSpec wanted{};
    wanted.freq = Synth::sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = in_browser ? 2048 : 512;  // A browser mixes between frames.
    wanted.userdata = &synth_;
    wanted.callback = [](void* synth, Uint8* bytes, int length) {
        static_cast<Synth*>(synth)->render(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(length) / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

Audio::~Audio() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
}

void Audio::update(std::span<const GameEvents> frame_events, const Player& player, float seconds,
                   float volume) {
    if (device_ == 0) {
        return;
    }
    SDL_LockAudioDevice(device_);
    for (const GameEvents& events : frame_events) {
        synth_.hear(events, player);
    }
    synth_.follow(player, seconds, volume);
    SDL_UnlockAudioDevice(device_);
}

}  // namespace strafelab
