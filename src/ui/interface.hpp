#pragma once

#include "platform/input.hpp"
#include "platform/window.hpp"
#include "ui/console.hpp"
#include "ui/hud.hpp"
#include "ui/panel.hpp"
#include "ui/plots.hpp"

namespace strafelab {

/// Dear ImGui, and all that is drawn with it.
class Interface {
public:
    Interface(Window& window, Lab& lab) : window_(window), lab_(lab) {}
    ~Interface() { close(); }
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;

    /// What it wants of the input, as things stand.
    [[nodiscard]] InputClaim claim();

    void handle(const SDL_Event& event);
    void draw(float seconds);

private:
    void fit_to_window();
    void close();

    Window& window_;
    Lab& lab_;
    ImGuiContext* context_ = nullptr;
    Theme theme_;
    float density_ = 1.0F;
    bool console_was_drawn_ = false;
    Panel panel_;
    Console console_;
    LivePlots plots_;
    Hud hud_;
};

}  // namespace strafelab
