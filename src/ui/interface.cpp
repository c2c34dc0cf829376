#include "ui/interface.hpp"

#include "ui/overlays.hpp"
#include "ui/transport.hpp"

#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace strafelab {

InputClaim Interface::claim() {
    InputClaim claim;
    claim.mouse = lab_.panes().panel_open || lab_.panes().console_open ||
                  lab_.clock().is_paused() || lab_.replay() != nullptr;
    claim.keyboard = claim.mouse && context_ != nullptr && ImGui::GetIO().WantTextInput;
    if (panel_.awaits_key()) {
        claim.key = [this](const std::string& key) { panel_.bind_key(lab_, key); };
    }
    return claim;
}

void Interface::handle(const SDL_Event& event) {
    const bool toggled =
        std::exchange(console_was_open_, lab_.panes().console_open) != lab_.panes().console_open;
    key_toggled_console_ = event.type == SDL_KEYDOWN ? toggled : key_toggled_console_;
    if (!KeyQueue::takes(event)) {
        if (context_ != nullptr) {
            ImGui_ImplSDL2_ProcessEvent(&event);
        }
    } else if (event.type == SDL_KEYUP ||
               (!key_toggled_console_ && (lab_.panes().console_open || claim().keyboard))) {
        keys_.add(event);  // But not the key that opens or closes the console, nor the game's.
    }
}

void Interface::close() {
    if (context_ != nullptr) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext(std::exchange(context_, nullptr));
    }
}

/// A new scale needs new fonts, and a new context is the one way to get them in every ImGui.
void Interface::fit_to_window() {
    glm::ivec2 size{1};
    SDL_GetWindowSize(window_.handle(), &size.x, &size.y);
    const glm::vec2 room = glm::vec2{glm::max(size, 1)} / glm::vec2{960.0F, 720.0F};
    const float wanted = lab_.config().preferences.display.ui_scale;
    const float scale = std::clamp(
        std::floor((wanted > 0.0F ? wanted : std::min(room.x, room.y)) * 8.0F) / 8.0F, 0.75F, 4.0F);
    const float density =
        static_cast<float>(window_.pixel_size().y) / static_cast<float>(std::max(size.y, 1));
    if (context_ != nullptr &&
        ((scale == theme_.scale && density == density_) || ImGui::IsAnyItemActive())) {
        return;
    }
    close();
    context_ = ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_.handle(), window_.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    theme_ = apply_theme(scale, density);
    density_ = density;
}

/// Older ImGui asks for a pointer position that goes stale with tablets and remote desktops, and
/// loses a click that comes in the same frame as the move.
void Interface::steady_mouse() {
    if constexpr (IMGUI_VERSION_NUM < 18700) {
        ImGuiIO& io = ImGui::GetIO();
        const glm::ivec2 before = mouse_;
        SDL_GetMouseState(&mouse_.x, &mouse_.y);
        io.MousePos = im(mouse_);
        const bool was_held_back = click_held_back_;
        click_held_back_ =
            io.MouseDown[0] && io.MouseDownDuration[0] < 0.0F && mouse_ != before && !was_held_back;
        io.MouseDown[0] = (io.MouseDown[0] || was_held_back) && !click_held_back_;
    }
}

void Interface::draw(float seconds) {
    fit_to_window();
    // A captured mouse would still click on whatever is under it.
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags =
        claim().mouse ? 0 : ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
    console_shown_ = lab_.panes().console_open || (console_shown_ && !keys_.empty());
#if IMGUI_VERSION_NUM >= 18700
    // Newer ImGui has a queue of its own, whose text would arrive after the console had closed.
    io.ConfigInputTrickleEventQueue = !console_shown_;
#endif
    if (!console_shown_ || ImGui::IsAnyItemActive()) {
        keys_.release([](const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); });
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    steady_mouse();
    ImGui::NewFrame();

    Canvas canvas{*ImGui::GetBackgroundDrawList(), theme_, {0.0F, 0.0F}, vec(io.DisplaySize)};
    if (lab_.panes().panel_open) {
        canvas.low.x = panel_.draw(lab_, theme_);
    }
    if (lab_.replay() != nullptr) {
        canvas.high.y -= draw_transport(lab_, theme_, canvas.low.x);
    }
    if (lab_.config().preferences.show.plots) {
        const glm::vec2 size{theme_.px(320),
                             std::min(theme_.px(390), canvas.high.y - theme_.px(20))};
        const float left = canvas.high.x - size.x - theme_.px(10);
        plots_.draw(lab_, theme_, {left, theme_.px(10)}, size);
        if (lab_.panes().panel_open && left - canvas.low.x > theme_.px(200)) {
            canvas.high.x = left;
        }
    }
    if (console_shown_) {
        console_.draw(lab_, theme_);
    }
    hud_.draw(lab_, canvas, seconds);
    draw_overlays(lab_, canvas);

    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace strafelab
