#pragma once

// All that is asked of SDL: `Window` for the window and its OpenGL context, `keys` for the names of
// input events, and `Audio` to play what `Synth` makes. None of it knows the lab.

#include "config/preferences.hpp"

#include <SDL.h>
#include <glm/vec2.hpp>

#include <filesystem>
#include <memory>
#include <string>

namespace strafelab {

/// SDL, a window and its OpenGL 3.3 context.
class Window {
public:
    /// Throws `Error` if there is no display or no OpenGL 3.3. One `for_screenshot` does
    /// without a display, and has `size` pixels however dense the display is.
    Window(glm::ivec2 size, bool for_screenshot);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] SDL_GLContext context() const { return context_.get(); }
    [[nodiscard]] glm::ivec2 pixel_size() const;

    /// False while it is minimised or hidden.
    [[nodiscard]] bool is_shown() const;

    /// Whether OpenGL runs on the processor.
    [[nodiscard]] bool is_software() const { return software_; }

    void set_title(const std::string& title);
    void apply(const Preferences::Display& display);
    void capture_mouse(bool captured);
    void present() const;

    /// Saves what has been drawn and not yet presented. Throws `Error`.
    void save_png(const std::filesystem::path& file) const;

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    Library library_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
    std::string title_;
    bool software_ = false;
    bool captured_ = false;
    bool fullscreen_ = false;
    int swap_interval_ = -1;
};

}  // namespace strafelab
