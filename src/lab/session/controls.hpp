#pragma once

#include "config/preferences.hpp"
#include "game/events.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace strafelab {

/// What a key can hold down.
enum class Button {
    forward,
    back,
    move_left,
    move_right,
    jump,
    crouch,
    sprint,
    attack,
    look_left,
    look_right,
    look_up,
    look_down
};

/// For a command such as `+forward`.
[[nodiscard]] std::optional<Button> button_named(std::string_view command);

/// Turns keys, mouse and sticks into a view that moves every frame and an `Input` for each tick.
class Controls {
public:
    void press(Button button, std::string_view key);
    void release(std::string_view key);

    /// For when the window loses focus, and will not hear of releases.
    void release_all();

    /// Drops the presses that no tick has seen. Keys that are still down stay so.
    void forget_presses();

    /// For the next tick.
    void choose_weapon(Weapon weapon) { weapon_ = weapon; }

    void move_mouse(glm::vec2 counts, const Preferences::Look& look);

    /// From -1 to 1, with y toward the player.
    void set_sticks(glm::vec2 move, glm::vec2 aim, const Preferences::Look& look);

    /// Turns by the look keys and the right stick.
    void turn_for(double seconds, const Preferences::Look& look);

    void face(float pitch, float yaw);
    void turn(double right, double down);
    [[nodiscard]] float pitch() const { return static_cast<float>(pitch_); }
    [[nodiscard]] float yaw() const { return static_cast<float>(yaw_); }

    /// The next tick's input. A press since the last tick counts even if it is already over.
    /// The turn since then is shared among the ticks that are due, so that strafing does not depend
    /// on the frame rate. A shot goes where the view points.
    Input take_input(int ticks_due = 1);

private:
    struct Held {
        std::set<std::string, std::less<>> keys;
        bool pressed = false;  ///< Since the last tick.
        bool sent = false;     ///< In the last tick.
    };

    Held& state_of(Button button) { return buttons_[static_cast<std::size_t>(button)]; }
    bool take(Button button);

    std::array<Held, static_cast<std::size_t>(Button::look_down) + 1> buttons_{};
    Weapon weapon_ = Weapon::none;
    glm::vec2 move_stick_{0.0F};
    glm::vec2 aim_stick_{0.0F};
    double pitch_ = 0.0;
    double yaw_ = 0.0;
    double unsent_turn_ = 0.0;  ///< The part of the yaw that no tick has had.
};

/// How far the mouse travels for a full turn; none if it does not turn.
[[nodiscard]] std::optional<float> centimetres_per_turn(const Preferences::Look& look);

}  // namespace strafelab
