#include "lab/lab.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "lab/commands.hpp"

#include <fmt/core.h>

#include <utility>

namespace strafelab {

Lab::Lab(Profile user_profile, Config stored, Config launched, Stage stage, Notices so_far)
    : profile(std::move(user_profile)), notices(std::move(so_far)), config(launched),
      other(profile.load_set_b(notices).value_or(launched.tuning)),
      session(std::move(stage), config.tuning, profile, notices), stored_(stored),
      launched_(std::move(launched)), saved_(std::move(stored)), saved_b_(other) {
    controls.face(0.0F, session.level().spawns.front().yaw);
}

void Lab::press(std::string_view key) {
    const auto bound = config.bindings.find(key);
    if (bound == config.bindings.end()) {
        return;
    }
    for (const Words& words : statements_of(bound->second)) {
        if (const std::optional<Button> button = button_named(words[0])) {
            controls.press(*button, key);
        } else {
            attempt([&] { run_statement(*this, words); });
        }
    }
}

void Lab::execute(std::string_view line) {
    // Quake III's console wants a slash before a command.
    if (line.starts_with('\\') || (line.starts_with('/') && !line.starts_with("//"))) {
        line.remove_prefix(1);
    }
    attempt([&] {
        for (const Words& words : statements_of(line)) {
            run_statement(*this, words);
        }
    });
}

void Lab::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notices.complain(error.what());
    }
}

void Lab::note(const Happenings& happenings) {
    if (happenings.placed_facing && session.replay() == nullptr) {
        controls.face(0.0F, *happenings.placed_facing);
    }
    happened_.push_back(happenings);
}

std::vector<Happenings> Lab::advance(double seconds) {
    constexpr double save_interval = 2.0;
    const auto tick = [this] { return double{tick_length(session.tuning().settings)}; };
    const double lived = std::min(seconds, TickClock::longest_frame);
    notices.age_by(lived);
    session.watch_map(seconds);
    controls.turn_for(lived, config.preferences.look);
    if (!paused) {
        const double speed = session.replay() != nullptr ? replay_speed : 1.0F;
        clock_.add_frame(seconds, speed, tick());
        while (clock_.take(tick())) {
            note(session.tick(controls.take_input()));
        }
    }
    if (session.replay() != nullptr) {
        controls.face(session.last_input().command.pitch, session.last_input().command.yaw);
    }
    since_save_ += seconds;
    if (since_save_ > save_interval) {
        since_save_ = 0.0;
        attempt([this] { save_config(); });
    }
    return std::exchange(happened_, {});
}

float Lab::blend() const {
    return paused ? 1.0F : clock_.blend(tick_length(session.tuning().settings));
}

glm::vec2 Lab::frame_angles() const {
    if (session.replay() == nullptr) {
        return {controls.pitch(), controls.yaw()};
    }
    const Command& from = session.previous_input().command;
    const Command& to = session.last_input().command;
    const glm::vec2 turn{to.pitch - from.pitch, std::remainder(to.yaw - from.yaw, 360.0F)};
    return glm::vec2{from.pitch, from.yaw} + turn * blend();
}

Camera Lab::frame_camera() const {
    Settings settings = session.tuning().settings;
    if (config.preferences.display.comfort) {
        settings.sway.roll_angle = 0.0F;
        settings.sway.bob = 0.0F;
    }
    const float share = blend();
    const glm::vec2 angles = frame_angles();
    const auto at = [&](const GameState& state) {
        return camera_of(state.view, state.player, angles.x, angles.y, settings);
    };
    const Camera before = at(session.previous_state());
    const Camera after = at(session.state());
    return {glm::mix(before.eye, after.eye, share),
            after.forward,
            unit(glm::mix(before.up, after.up, share)),
            glm::mix(before.roll, after.roll, share),
            glm::mix(before.bob, after.bob, share),
            glm::mix(before.gun_shift, after.gun_shift, share)};
}

void Lab::swap_sets() {
    std::swap(config.tuning, other);
    is_b = !is_b;
}

void Lab::take_over() {
    if (session.tuning() != config.tuning) {
        if (!is_b) {
            swap_sets();
        }
        saved_b_ = session.tuning();  // Borrowed, so not saved unless it is changed.
        notices.tell("The run's cvars are now set B. Set A is as you left it.");
    }
    session.take_over();
}

void Lab::perform(Action action) {
    take_over();
    paused = false;
    note(session.perform(action));
}

void Lab::open_map(const std::optional<std::filesystem::path>& map) {
    session.enter(open_stage(map));
    controls.face(0.0F, session.level().spawns.front().yaw);
    introduce_map();
    remember_map();
}

void Lab::introduce_map() {
    for (const std::string& warning : warning_lines(session.level())) {
        notices.reply(warning);
    }
    const std::string& note = session.level().note;
    const std::size_t warnings = session.level().warnings.size();
    if (warnings > 0) {
        notices.tell(fmt::format("This map has {} warning{}; see the console", warnings,
                                 warnings > 1 ? "s" : ""));
    }
    if (!note.empty()) {
        notices.reply(note);
        notices.tell(note.substr(0, note.find(':')) + "; see the console");
    }
}

void Lab::remember_map() {
    if (session.stage().map) {
        attempt([this] { profile.remember_map(*session.stage().map); });
    }
}

bool Lab::is_still() const {
    return paused || (session.replay() != nullptr && session.replay()->now().done());
}

const Sign* Lab::sign_at_hand() const {
    float nearest = 320.0F;
    const Sign* found = nullptr;
    for (const Sign& sign : session.level().signs) {
        const float distance = glm::distance(sign.origin, session.state().player.origin);
        if (!sign.offer.empty() && distance < nearest) {
            nearest = distance;
            found = &sign;
        }
    }
    return found;
}

std::string Lab::title_of(const Tuning& tuning) const {
    const std::size_t changes = differences(tuning_of(tuning.preset), tuning).size();
    for (const auto& [name, saved] : own_presets) {
        if (changes > 0 && saved == tuning) {
            return name;
        }
    }
    return changes == 0
               ? tuning.preset
               : fmt::format("{}, {} change{}", tuning.preset, changes, changes > 1 ? "s" : "");
}

void Lab::save_config() {
    Config with_a = config;
    Tuning& a = with_a.tuning;
    const Tuning& b = is_b ? config.tuning : other;
    a = is_b ? other : a;
    const Config wanted = with_changes(stored_, launched_, with_a);
    if (a != launched_.tuning && a.preset != wanted.tuning.preset &&
        !std::exchange(warned_unsaved_, true)) {
        notices.tell(
            "Changes to a preset from the command line are kept only if you save them, in Files");
    }
    if (std::exchange(saved_b_, b) != b) {
        profile.save_set_b(b);
    }
    if (wanted != saved_) {
        saved_ = wanted;  // First, so that a failure is reported once.
        profile.save_config(wanted);
    }
}

}  // namespace strafelab
