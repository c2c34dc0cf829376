#include "ui/interface.hpp"

#include "base/target.hpp"
#include "base/text.hpp"
#include "ui/overlays.hpp"

#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace strafelab {

namespace {

/// Outside a field, text input would let dead keys and input methods swallow the game's keys.
void allow_text_input(bool allowed) {
    if (allowed != (SDL_IsTextInputActive() == SDL_TRUE)) {
        allowed ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

/// Returns whether the event is a paste key, and the console has taken the clipboard's lines.
bool pastes_lines(Lab& lab, const SDL_Event& event) {
    const SDL_Keysym& key = event.key.keysym;
    const bool is_paste = event.type == SDL_KEYDOWN &&
                          ((key.sym == SDLK_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) ||
                           (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0));
    if (!is_paste || !lab.panes.console_open) {
        return false;
    }
    const std::unique_ptr<char, decltype(&SDL_free)> text{SDL_GetClipboardText(), SDL_free};
    return text && paste_lines(lab, text.get());
}

/// As `ui_scale` asks, or to suit the window, but never too large for the panel to fit.
float scale_for(glm::vec2 window, float ui_scale) {
    const auto fitting = [window](float width, float height) {
        return std::min(window.x / width, window.y / height);
    };
    const float wanted = std::clamp(ui_scale > 0.0F ? ui_scale : fitting(960, 720), 0.75F, 4.0F);
    return std::max(std::floor(std::min(wanted, fitting(460, 360)) * 8.0F) / 8.0F, 0.5F);
}

}  // namespace

Interface::Interface(Window& window, Lab& lab) : window_(window), lab_(lab) {
    allow_text_input(false);
    SDL_AddEventWatch(watch_for_console_key, &lab_);
}

Interface::~Interface() {
    SDL_DelEventWatch(watch_for_console_key, &lab_);
    close();
}

/// SDL reads a whole frame's keys before it hands over the first, so text input has to start here,
/// or what is typed straight after the console's key is lost. Starting also drops the accent that
/// is waiting if that key is a dead one.
int Interface::watch_for_console_key(void* lab, SDL_Event* event) {
    if (const auto change = event->type == SDL_KEYDOWN ? key_change(*event) : std::nullopt) {
        if (toggles_console(static_cast<const Lab*>(lab)->config().bindings, change->key)) {
            SDL_StartTextInput();
        }
    }
    return 0;
}

InputClaim Interface::claim() {
    const bool is_flying = lab_.session.camera.mode() == ReplayCamera::Mode::free;
    InputClaim claim;
    claim.mouse = lab_.panes.panel_open || lab_.panes.console_open || lab_.panes.menu_open ||
                  !lab_.panes.map_list.empty() ||
                  (!is_flying && (lab_.session.clock.is_paused() || !lab_.session.is_live()));
    claim.keyboard = claim.mouse && context_ != nullptr && ImGui::GetIO().WantTextInput;
    if (panel_.key_editor.awaits_key()) {
        claim.key = [this](const std::string& key) { panel_.key_editor.take_key(lab_, key); };
    }
    return claim;
}

void Interface::handle(const SDL_Event& event) {
    const bool toggled =
        std::exchange(console_was_open_, lab_.panes.console_open) != lab_.panes.console_open;
    key_toggled_console_ = event.type == SDL_KEYDOWN ? toggled : key_toggled_console_;
    if (!KeyQueue::takes(event)) {
        if (context_ != nullptr) {
            ImGui_ImplSDL2_ProcessEvent(&event);
        }
    } else if (event.type == SDL_KEYUP) {
        keys_.add(event);
    } else if (!key_toggled_console_ && (lab_.panes.console_open || claim().keyboard) &&
               !pastes_lines(lab_, event)) {
        keys_.add(event);  // But not the key that opens or closes the console, nor the game's.
        // One slow frame may hold a whole visit to the console, which must still get its keys.
        console_shown_ = console_shown_ || lab_.panes.console_open;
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
    const float scale = scale_for(size, lab_.config().preferences.display.ui_scale);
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
    ImGui_ImplOpenGL3_Init(glsl_version);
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
    console_shown_ = lab_.panes.console_open || (console_shown_ && !keys_.empty());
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
    lay_out(seconds);
    lab_.tuner.set_dragging(ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (claim().mouse && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.WantCaptureMouse) {
        on_view_clicked();
    }
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    allow_text_input(lab_.panes.console_open || claim().keyboard);
}

/// Goes back to play. A replay has no use for the mouse, so it keeps its pause.
void Interface::on_view_clicked() {
    if (panel_.key_editor.awaits_key()) {
        panel_.key_editor.cancel();
        return;
    }
    lab_.panes = {};
    if (lab_.session.is_live()) {
        lab_.session.clock.set_paused(false);
    }
}

void Interface::lay_out(float seconds) {
    const glm::vec2 margin = theme_.px(10, 10);
    const glm::vec2 inside = glm::max(vec(ImGui::GetIO().DisplaySize) - 2.0F * margin, 0.0F);
    Layout layout{{margin, inside}, theme_.px(6)};
    if (!lab_.session.is_live()) {
        draw_transport(lab_, theme_, layout);
    }
    if (console_shown_) {
        console_.draw(lab_, layout);
    } else {
        lab_.panes.pasted.clear();
    }
    map_list_.draw(lab_, theme_, layout);
    draw_menu(lab_, theme_, layout);
    if (lab_.panes.panel_open) {
        panel_.draw(lab_, theme_, layout);
    } else {
        panel_.key_editor.cancel();
    }
    if (lab_.config().preferences.show.plots) {
        plots_.draw(lab_, theme_, layout);
    }
    hud_.draw(lab_, {*ImGui::GetBackgroundDrawList(), theme_, layout}, seconds);
}

}  // namespace strafelab
