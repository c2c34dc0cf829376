#pragma once

#include "lab/lab.hpp"
#include "platform/keys.hpp"

#include <SDL.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace strafelab {

/// What the interface is taking for itself this frame.
struct InputClaim {
    bool mouse = false;
    bool keyboard = false;  ///< Text is being typed.
    std::function<void(const std::string&)>
        key;  ///< If set, takes the next press in place of the game.
};

/// Hands SDL's events to the lab: keys, mouse, controllers, dropped files and quitting.
class InputRouter {
public:
    explicit InputRouter(Lab& lab) : lab_(lab) {}

    void handle(const SDL_Event& event, const InputClaim& claim);

    /// Reads the sticks and triggers. Call it once a frame.
    void poll_controllers(const InputClaim& claim);

    [[nodiscard]] bool has_focus() const { return focused_; }

private:
    using Controller = std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>;

    struct NewFocus {
        Uint32 timestamp = 0;
        int frames = 0;
    };

    bool handle_history_chord(const SDL_Event& event, const InputClaim& claim);
    void handle_key(const SDL_Event& event, const KeyChange& change, const InputClaim& claim);
    void handle_window(const SDL_WindowEvent& event);
    bool is_for_the_desktop(const SDL_Event& event);
    void release_all();
    void route(const KeyChange& change, const InputClaim& claim);
    void handle_drop(const SDL_DropEvent& event);

    Lab& lab_;
    bool focused_ = true;
    bool last_click_was_claimed_ = false;
    std::optional<NewFocus> new_focus_;  ///< Until the first click after it.
    /// Each name with the key or controller that holds it: both Ctrl keys have one name.
    std::set<std::pair<std::string, int>> held_;
    std::vector<Controller> controllers_;
    std::array<bool, 2> triggers_down_{};
    glm::ivec2 stick_push_{0};  ///< The way that the left stick points, for the menu.
    std::vector<std::filesystem::path> dropped_;
    bool more_dropping_ = false;
};

}  // namespace strafelab
