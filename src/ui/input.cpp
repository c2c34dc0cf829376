#include "ui/input.hpp"

#include "lab/console/commands.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/menu.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// Tells apart the keys, and the controllers' buttons, that share a name.
int source_of(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event.key.keysym.scancode;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return event.cbutton.which;
    default:
        return 0;
    }
}

}  // namespace

void InputRouter::handle(const SDL_Event& event, const InputClaim& claim) {
    if (handle_history_chord(event, claim)) {
        return;
    }
    if (const std::optional<KeyChange> change = key_change(event)) {
        handle_key(event, *change, claim);
        return;
    }
    switch (event.type) {
    case SDL_QUIT:
        lab_.wants_quit = true;
        break;
    case SDL_MOUSEMOTION:
        if (focused_ && !claim.mouse) {
            lab_.session.controls.move_mouse({event.motion.xrel, event.motion.yrel},
                                             lab_.config().preferences.look);
        }
        break;
    case SDL_WINDOWEVENT:
        handle_window(event.window);
        break;
    case SDL_DROPBEGIN:
    case SDL_DROPFILE:
    case SDL_DROPCOMPLETE:
        handle_drop(event.drop);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* controller = SDL_GameControllerOpen(event.cdevice.which)) {
            controllers_.emplace_back(controller, SDL_GameControllerClose);
            lab_.notices.tell("Controller connected");
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        std::erase_if(controllers_, [](const Controller& c) {
            return SDL_GameControllerGetAttached(c.get()) == SDL_FALSE;
        });
        release_all();
        lab_.notices.tell("Controller disconnected");
        break;
    default:
        break;
    }
}

/// Ctrl+Z, Ctrl+Y and Ctrl+Shift+Z, by the letters that are printed on the keys. Returns whether
/// the event is one of them.
bool InputRouter::handle_history_chord(const SDL_Event& event, const InputClaim& claim) {
    const SDL_Keysym& key = event.key.keysym;
    if (event.type != SDL_KEYDOWN || (key.mod & (KMOD_CTRL | KMOD_GUI)) == 0 || claim.keyboard ||
        claim.key || lab_.panes.console_open) {
        return false;
    }
    // Ctrl also crouches, and on a French keyboard Z walks forward.
    const std::string_view name = key_with_usage(key.scancode);
    const auto bound = lab_.config().bindings.find(name);
    if (!claim.mouse && bound != lab_.config().bindings.end() && bound->second.starts_with('+')) {
        return false;
    }
    if (key.sym != SDLK_z && key.sym != SDLK_y) {
        return false;
    }
    execute(lab_, key.sym == SDLK_z && (key.mod & KMOD_SHIFT) == 0 ? "undo" : "redo");
    return true;
}

void InputRouter::handle_key(const SDL_Event& event, const KeyChange& change,
                             const InputClaim& claim) {
    if (is_for_the_desktop(event)) {
        return;
    }
    // The first half of a double click may close the panel, and then the second must not fire.
    if (event.type == SDL_MOUSEBUTTONDOWN && std::exchange(last_click_was_claimed_, claim.mouse) &&
        !claim.mouse && event.button.clicks > 1) {
        return;
    }
    if (change.down) {
        held_.emplace(change.key, source_of(event));
        route(change, claim);
    }
    if (!change.down || event.type == SDL_MOUSEWHEEL) {
        held_.erase({change.key, source_of(event)});
        if (std::none_of(held_.begin(), held_.end(),
                         [&change](const auto& held) { return held.first == change.key; })) {
            lab_.session.controls.release(change.key);
        }
    }
}

/// Alt+Tab, the wheel over a window without focus, and the click that gives it focus. That click
/// comes before the focus or just after it, which on a slow machine may be the next frame.
bool InputRouter::is_for_the_desktop(const SDL_Event& event) {
    constexpr Uint32 soon_ms = 200;
    if (event.type == SDL_KEYDOWN) {
        return event.key.keysym.sym == SDLK_TAB &&
               (event.key.keysym.mod & (KMOD_ALT | KMOD_GUI)) != 0;
    }
    if (event.type != SDL_MOUSEBUTTONDOWN) {
        return event.type == SDL_MOUSEWHEEL && !focused_;
    }
    const std::optional<NewFocus> focus = std::exchange(new_focus_, std::nullopt);
    return !focused_ ||
           (focus && (focus->frames < 2 || event.button.timestamp - focus->timestamp < soon_ms));
}

void InputRouter::handle_window(const SDL_WindowEvent& event) {
    if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        focused_ = true;
        new_focus_ = NewFocus{.timestamp = event.timestamp};
    } else if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        focused_ = false;
        release_all();
    }
}

void InputRouter::release_all() {
    held_.clear();
    lab_.session.controls.release_all();
}

void InputRouter::route(const KeyChange& change, const InputClaim& claim) {
    const std::string& key = change.key;
    if (!change.down) {
        lab_.session.controls.release(key);
    } else if (claim.key) {
        claim.key(key);
    } else if (lab_.panes.menu_open) {
        lab_.feature<Menu>().press(key);
    } else if (!lab_.panes.map_list.empty()) {
        if (key == "escape" || key.starts_with("pad_")) {
            lab_.panes.map_list.clear();
        }
    } else if (lab_.panes.console_open) {
        lab_.panes.console_open = key != "escape" && !toggles_console(lab_.config().bindings, key);
    } else if (key.starts_with("mouse") || key.starts_with("mwheel")
                   ? !claim.mouse
                   : !claim.keyboard || key.starts_with("pad_")) {
        // Whatever has been rebound, there is a way to the panel.
        if (key == "escape" && !lab_.config().bindings.contains(key)) {
            execute(lab_, "panel");
        }
        press(lab_, key);
    }
}

void InputRouter::handle_drop(const SDL_DropEvent& event) {
    if (event.type == SDL_DROPFILE) {
        dropped_.emplace_back(event.file);
        SDL_free(event.file);
    } else {
        more_dropping_ = event.type == SDL_DROPBEGIN;
    }
    if (!more_dropping_) {
        lab_.feature<Drops>().open(std::exchange(dropped_, {}));
    }
}

void InputRouter::poll_controllers(const InputClaim& claim) {
    if (new_focus_) {
        ++new_focus_->frames;
    }
    // With several controllers, the one that is pushed farthest counts.
    const auto axis = [this](SDL_GameControllerAxis which) {
        float farthest = 0.0F;
        for (const Controller& controller : controllers_) {
            const float value =
                static_cast<float>(SDL_GameControllerGetAxis(controller.get(), which)) / 32767.0F;
            farthest = std::abs(value) > std::abs(farthest) ? value : farthest;
        }
        return focused_ ? farthest : 0.0F;
    };
    const glm::vec2 stick{axis(SDL_CONTROLLER_AXIS_LEFTX), axis(SDL_CONTROLLER_AXIS_LEFTY)};
    const glm::ivec2 push{glm::round(stick)};
    if (std::exchange(stick_push_, push) == glm::ivec2{0} && lab_.panes.menu_open) {
        lab_.feature<Menu>().select(lab_.feature<Menu>().selection() + push);
    }
    lab_.session.controls.set_sticks(
        lab_.panes.menu_open ? glm::vec2{0.0F} : stick,
        {axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY)},
        lab_.config().preferences.look);
    for (const bool right : {false, true}) {
        bool& was_down = triggers_down_[right ? 1 : 0];
        const bool down = axis(right ? SDL_CONTROLLER_AXIS_TRIGGERRIGHT
                                     : SDL_CONTROLLER_AXIS_TRIGGERLEFT) > (was_down ? 0.3F : 0.5F);
        if (std::exchange(was_down, down) != down) {
            route({right ? "pad_rt" : "pad_lt", down}, claim);
        }
    }
}

}  // namespace strafelab
