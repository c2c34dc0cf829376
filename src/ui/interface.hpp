#pragma once

// The game's user interface. `InputRouter` turns SDL's events into keys and commands for the `Lab`.
// `FrameBuilder` turns the lab into a `RenderFrame`, and `Interface` draws the rest with ImGui: the
// panel and console, which may change the lab, and the HUD and overlays, which only read it. Each
// asks `Layout` for its place.

#include "platform/window.hpp"
#include "ui/console.hpp"
#include "ui/hud.hpp"
#include "ui/input.hpp"
#include "ui/key_queue.hpp"
#include "ui/map_list.hpp"
#include "ui/panel.hpp"
#include "ui/plots.hpp"

namespace strafelab {

/// Dear ImGui, and all that is drawn with it.
class Interface {
public:
    Interface(Window& window, Lab& lab);
    ~Interface();
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;

    /// What it wants of the input, as things stand.
    [[nodiscard]] InputClaim claim();

    void handle(const SDL_Event& event);
    void draw(float seconds);

private:
    static int SDLCALL watch_for_console_key(void* lab, SDL_Event* event);
    void lay_out(float seconds);
    void on_view_clicked();
    void fit_to_window();
    void steady_mouse();
    void close();

    Window& window_;
    Lab& lab_;
    ImGuiContext* context_ = nullptr;
    Theme theme_;
    float density_ = 1.0F;
    KeyQueue keys_;
    glm::ivec2 mouse_{0};
    bool click_held_back_ = false;
    bool console_shown_ = false;  ///< It stays until all that was typed into it has arrived.
    bool console_was_open_ = false;
    bool key_toggled_console_ = false;
    Panel panel_;
    Console console_;
    MapList map_list_;
    LivePlots plots_;
    Hud hud_;
};

}  // namespace strafelab
