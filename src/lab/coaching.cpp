#include "lab/coaching.hpp"

#include "tools/teach/strafing.hpp"

namespace strafelab {

void Coaching::follow(const Playthrough& game, const GameEvents& events, const Settings& settings) {
    constexpr float kept_for = 8.0F;
    const float seconds = tick_length(settings);
    age_ += seconds;
    if (const Jump* jump = watch_.follow(game.previous_player(), game.player(),
                                         game.last_input().command, events, seconds)) {
        last_ = *jump;
        age_ = 0.0F;
        advice_.forget();
    } else if (last_ && age_ > kept_for) {
        last_.reset();
        advice_.forget();
    }
}

void Coaching::forget() {
    cut();
    last_.reset();
    advice_.forget();
}

const std::string& Coaching::advice(const Settings& settings, Focus focus) const {
    return advice_.of(focus, [&] {
        return last_ ? advice_on(*last_, technique(settings), settings, focus) : "";
    });
}

std::string Coaching::with_instructions(std::string text, const Settings& settings) const {
    const auto fill = [&text](std::string_view blank, const auto& words) {
        if (const std::size_t at = text.find(blank); at != std::string::npos) {
            text.replace(at, blank.size(), words());
        }
    };
    fill("[how to hop]", [&] { return hopping_words(technique(settings), settings); });
    fill("[how to strafe]", [&] { return strafing_words(technique(settings)); });
    return text;
}

}  // namespace strafelab
