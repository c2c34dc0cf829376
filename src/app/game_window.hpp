#pragma once

#include "lab/lab.hpp"
#include "platform/audio.hpp"
#include "render/renderer.hpp"
#include "ui/frame_builder.hpp"
#include "ui/interface.hpp"

#include <chrono>

namespace strafelab {

/// A lab in a window. Whoever runs the loop calls `frame`, which never waits.
class GameWindow {
public:
    using Clock = std::chrono::steady_clock;

    /// Throws `Error` as `Window` does.
    GameWindow(Lab& lab, glm::ivec2 size, bool for_screenshot);

    void frame();

    /// The earliest time for the next frame.
    [[nodiscard]] Clock::time_point next_frame_at() const;

    /// Whether the mouse should turn the view.
    [[nodiscard]] bool wants_mouse() { return input_.has_focus() && !interface_.claim().mouse; }

    /// For when no frames will come for a while.
    void fall_silent() { audio_.update({}, {}, 1.0F, 0.0F); }

    /// Lets the player land, and draws one frame.
    void take_screenshot(const std::filesystem::path& file);

private:
    void draw(std::span<const GameEvents> frame_events, float seconds, Quality automatic);

    Lab& lab_;
    Window window_;
    Renderer renderer_;
    FrameBuilder frame_builder_;
    Interface interface_{window_, lab_};
    InputRouter input_{lab_};
    Audio audio_;
    Clock::time_point last_frame_ = Clock::now();
};

}  // namespace strafelab
