#include "lab/session/controls.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

/// The dead zone is round, and the travel beyond it is stretched to start from zero.
glm::vec2 past_dead_zone(glm::vec2 stick, float dead_zone) {
    const float length = glm::length(stick);
    return length > dead_zone
               ? stick * ((std::min(length, 1.0F) - dead_zone) / (1.0F - dead_zone) / length)
               : glm::vec2{0.0F};
}

float axis(bool positive, bool negative) {
    return (positive ? 1.0F : 0.0F) - (negative ? 1.0F : 0.0F);
}

}  // namespace

std::optional<Button> button_named(std::string_view command) {
    static constexpr std::array<std::pair<std::string_view, Button>, 15> names{
        {{"+forward", Button::forward},
         {"+back", Button::back},
         {"+moveleft", Button::move_left},
         {"+moveright", Button::move_right},
         {"+jump", Button::jump},
         {"+moveup", Button::jump},
         {"+crouch", Button::crouch},
         {"+movedown", Button::crouch},
         {"+duck", Button::crouch},
         {"+sprint", Button::sprint},
         {"+attack", Button::attack},
         {"+left", Button::look_left},
         {"+right", Button::look_right},
         {"+lookup", Button::look_up},
         {"+lookdown", Button::look_down}}};
    for (const auto& [name, button] : names) {
        if (name == command) {
            return button;
        }
    }
    return std::nullopt;
}

std::optional<float> centimetres_per_turn(const Preferences::Look& look) {
    const float degrees_per_inch = std::abs(look.sensitivity * look.yaw) * look.dpi;
    return degrees_per_inch > 1e-3F ? std::optional{360.0F / degrees_per_inch * 2.54F}
                                    : std::nullopt;
}

void Controls::press(Button button, std::string_view key) {
    Held& held = state_of(button);
    held.pressed = held.keys.emplace(key).second || held.pressed;
}

void Controls::release(std::string_view key) {
    for (Held& held : buttons_) {
        held.keys.erase(std::string{key});
    }
}

void Controls::release_all() {
    buttons_ = {};
    move_stick_ = aim_stick_ = glm::vec2{0.0F};
}

void Controls::forget_presses() {
    for (Held& held : buttons_) {
        held.pressed = false;
    }
}

void Controls::turn(double right, double down) {
    yaw_ = std::remainder(yaw_ - right, 360.0);
    unsent_turn_ -= right;
    pitch_ = std::clamp(pitch_ + down, -90.0, 90.0);
}

void Controls::move_mouse(glm::vec2 counts, const Preferences::Look& look) {
    const glm::dvec2 scaled = glm::dvec2{counts} * double{look.sensitivity};
    turn(scaled.x * double{look.yaw}, scaled.y * double{look.invert ? -look.pitch : look.pitch});
}

void Controls::set_sticks(glm::vec2 move, glm::vec2 aim, const Preferences::Look& look) {
    move_stick_ = past_dead_zone(move, look.dead_zone);
    aim_stick_ = past_dead_zone(aim, look.dead_zone);
    aim_stick_ *= glm::length(aim_stick_);  // Fine near the middle, fast at the edge.
    aim_stick_.y *= look.invert ? -1.0F : 1.0F;
}

void Controls::turn_for(double seconds, const Preferences::Look& look) {
    const auto held = [this](Button button) { return !state_of(button).keys.empty(); };
    const glm::vec2 keys{axis(held(Button::look_right), held(Button::look_left)),
                         axis(held(Button::look_down), held(Button::look_up))};
    const glm::dvec2 rate{keys * look.key_speed + aim_stick_ * look.stick_speed};
    turn(rate.x * seconds, rate.y * seconds);
}

void Controls::face(float pitch, float yaw) {
    pitch_ = pitch;
    yaw_ = yaw;
    unsent_turn_ = 0.0;
}

bool Controls::take(Button button) {
    Held& held = state_of(button);
    // A second jump counts only after a tick without the key, so a quick new press waits for one.
    if (button == Button::jump && held.pressed && held.sent) {
        held.sent = false;
    } else {
        held.sent = held.pressed || !held.keys.empty();
        held.pressed = false;
    }
    return held.sent;
}

Input Controls::take_input(int ticks_due) {
    const bool fires = take(Button::attack);
    unsent_turn_ *= fires ? 0.0 : 1.0 - 1.0 / ticks_due;
    const auto sent_yaw = static_cast<float>(std::remainder(yaw_ - unsent_turn_, 360.0));
    const float forward = axis(take(Button::forward), take(Button::back)) - move_stick_.y;
    const float side = axis(take(Button::move_right), take(Button::move_left)) + move_stick_.x;
    return {{std::clamp(forward, -1.0F, 1.0F), std::clamp(side, -1.0F, 1.0F), take(Button::jump),
             take(Button::crouch), pitch(), sent_yaw, take(Button::sprint)},
            fires,
            std::exchange(weapon_, Weapon::none)};
}

}  // namespace strafelab
