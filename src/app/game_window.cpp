#include "app/game_window.hpp"

#include "base/text.hpp"

namespace strafelab {

GameWindow::GameWindow(Lab& lab, glm::ivec2 size, bool for_screenshot)
    : lab_(lab), window_(size, for_screenshot) {
    lab_.host.copy = [](const std::string& text) { SDL_SetClipboardText(text.c_str()); };
}

void GameWindow::frame() {
    const Clock::time_point now = Clock::now();
    const double seconds =
        std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    const Preferences::Display& display = lab_.config().preferences.display;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        input_.handle(event, interface_.claim());
        interface_.handle(event);
    }
    input_.poll_controllers(interface_.claim());
    window_.capture_mouse(wants_mouse());
    window_.apply(display);

    const std::vector<GameEvents> frame_events = lab_.advance(seconds);
    const auto shown = static_cast<float>(std::min(seconds, TickClock::longest_frame));
    const bool still = lab_.session.clock.is_paused() ||
                       (!lab_.session.is_live() && lab_.session.timeline()->done());
    audio_.update(frame_events, still ? Player{} : lab_.session.game().player(), shown,
                  display.volume);
    if (window_.is_shown()) {
        draw(frame_events, shown, window_.is_software() ? Quality::low : Quality::high);
        window_.present();
    }
}

GameWindow::Clock::time_point GameWindow::next_frame_at() const {
    constexpr float slowest = 10.0F;
    const float limit = window_.is_shown() ? lab_.config().preferences.display.max_fps : slowest;
    const std::chrono::duration<float> wait{limit > 0.0F ? 1.0F / std::max(limit, slowest) : 0.0F};
    return last_frame_ + std::chrono::duration_cast<Clock::duration>(wait);
}

void GameWindow::take_screenshot(const std::filesystem::path& file) {
    constexpr int most_ticks = 2000;
    lab_.advance(0.0);  // A map gets its tuning and its marked zones in its first frame.
    for (int tick = 0; lab_.session.is_live() && tick < most_ticks &&
                       !lab_.session.game().previous_player().on_ground;
         ++tick) {
        lab_.session.tick(lab_.session.controls.take_input());
    }
    draw({}, 0.0F, Quality::high);  // ImGui lays its windows out a frame before it shows them.
    draw({}, 0.0F, Quality::high);
    window_.save_png(file);
}

void GameWindow::draw(std::span<const GameEvents> frame_events, float seconds, Quality automatic) {
    const int chosen = lab_.config().preferences.display.quality;
    const std::optional<std::filesystem::path>& map = lab_.session.map().file();
    window_.set_title(map && !lab_.session.map().is_built_in()
                          ? "strafelab - " + one_line(map->filename().string())
                          : "strafelab");
    renderer_.draw(frame_builder_.make(lab_, frame_events, seconds), window_.pixel_size(),
                   chosen == 0 ? automatic : static_cast<Quality>(chosen - 1));
    interface_.draw(seconds);
}

}  // namespace strafelab
