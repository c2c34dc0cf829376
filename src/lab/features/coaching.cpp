#include "lab/features/coaching.hpp"

#include "tools/teach/strafing.hpp"

namespace strafelab {

void Coaching::on_tick(const GameEvents& events) {
    constexpr float kept_for = 8.0F;
    const Playthrough& game = lab.session.game();
    const auto seconds = static_cast<float>(lab.session.tick_seconds());
    age_ += seconds;
    if (const Jump* jump = tracker_.follow(game.previous_player(), game.player(),
                                           game.last_input().command, events, seconds)) {
        last_ = *jump;
        age_ = 0.0F;
        advice_.forget();
    } else if (last_ && age_ > kept_for) {
        last_.reset();
        advice_.forget();
    }
}

void Coaching::on_reset(const Reset& reset) {
    tracker_ = {};
    if (reset.ended_timeline || reset.cause == Reset::Cause::map_opened) {
        forget();
    }
}

void Coaching::forget() {
    tracker_ = {};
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
