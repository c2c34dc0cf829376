#pragma once

#include <SDL.h>

#include <deque>
#include <set>

namespace strafelab {

/// Older ImGui looks at the keys once a frame, so it misses a quick tap and takes typed text out of
/// order with Enter. This hands it the keyboard's events no faster than it can take them.
class KeyQueue {
public:
    [[nodiscard]] static bool takes(const SDL_Event& event) {
        return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_TEXTINPUT;
    }

    /// The release of a key that was pressed elsewhere is dropped, as it would cost a frame.
    void add(const SDL_Event& event) {
        if (event.type == SDL_KEYDOWN) {
            down_.insert(event.key.keysym.scancode);
        }
        if (event.type != SDL_KEYUP || down_.erase(event.key.keysym.scancode) > 0) {
            events_.push_back(event);
        }
    }
    [[nodiscard]] bool empty() const { return events_.empty(); }

    /// Delivers one frame's worth: some text, or one move of a key that edits.
    template <class Deliver>
    void release(Deliver deliver) {
        bool typed = false;
        while (!events_.empty() && !(typed && edits(events_.front()))) {
            const SDL_Event event = events_.front();
            events_.pop_front();
            deliver(event);
            typed = typed || event.type == SDL_TEXTINPUT;
            if (edits(event)) {
                return;
            }
        }
    }

private:
    [[nodiscard]] static bool edits(const SDL_Event& event) {
        if (event.type == SDL_TEXTINPUT) {
            return false;
        }
        const SDL_Keysym& key = event.key.keysym;
        const bool prints =
            key.sym >= ' ' && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
        return (key.mod & KMOD_CTRL) != 0 ||
               (!prints && key.sym != SDLK_LSHIFT && key.sym != SDLK_RSHIFT);
    }

    std::deque<SDL_Event> events_;
    std::set<SDL_Scancode> down_;
};

}  // namespace strafelab
