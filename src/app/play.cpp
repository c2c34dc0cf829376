#include "app/play.hpp"

#include "app/subcommands.hpp"
#include "base/text.hpp"
#include "files/saving.hpp"
#include "lab/commands.hpp"
#include "platform/audio.hpp"
#include "render/renderer.hpp"
#include "ui/interface.hpp"
#include "ui/picture_maker.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace strafelab {
namespace {

using Clock = std::chrono::steady_clock;

volatile std::sig_atomic_t asked_to_stop = 0;

/// Ctrl-C, a closed terminal and SIGTERM all end the game in good order, so a recording is saved.
void catch_stop_signals() {
    const auto stop = [](int /*signal*/) { asked_to_stop = 1; };
    std::signal(SIGINT, stop);
    std::signal(SIGTERM, stop);
#ifdef SIGHUP
    if (std::signal(SIGHUP, stop) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);  // As `nohup` left it.
    }
#endif
}

/// Reads every file that the command line names, so that bad input is refused before a window
/// opens.
std::unique_ptr<Lab> set_up_lab(const Options& options) {
    Profile profile{default_profile_folder()};
    Notices notices;
    const Config stored = profile.load_config(notices);
    Config config = stored;
    if (options.overrides.preset) {
        script_for(config, config_commands(config, profile, notices))
            .run({"preset", *options.overrides.preset});
    }
    notices.complain(apply_files_and_assignments(config, options.overrides,
                                                 config_commands(config, profile, notices)));

    std::optional<Run> replay =
        options.replay ? std::optional{read_run(*options.replay)} : std::nullopt;
    std::optional<Run> ghost =
        options.ghost ? std::optional{read_run(*options.ghost)} : std::nullopt;
    const std::optional<Run>& names_map = replay ? replay : ghost;
    const Options::Path map = options.map || !names_map ? options.map : names_map->map;

    auto lab = std::make_unique<Lab>(profile, stored, config, OpenMap{map}, std::move(notices));
    lab->map().introduce(lab->notices());
    if (replay) {
        Overrides overrides = options.overrides;
        if (const auto saved = profile.find_preset(overrides.preset.value_or(""))) {
            overrides.preset.reset();
            overrides.files.insert(overrides.files.begin(), *saved);
        }
        override_cvars(*replay, overrides);
        lab->start_replay(std::move(*replay), lab->map());
    }
    if (ghost) {
        lab->race(std::move(*ghost));
    }
    if (options.record) {
        lab->start_recording(*options.record);
    }
    if (options.screenshot) {
        require_writable(*options.screenshot, ".png");
    }
    return lab;
}

class Game {
public:
    Game(Lab& lab, const Options& options)
        : lab_(lab), window_({options.width, options.height}, options.screenshot.has_value()) {}

    /// The body of the loop.
    void frame() {
        const Clock::time_point now = Clock::now();
        const double seconds =
            std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
        const Preferences::Display& display = lab_.config().preferences.display;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            input_.handle(event, interface_.claim());
            interface_.handle(event);
        }
        input_.poll_controllers(interface_.claim());
        window_.capture_mouse(input_.has_focus() && !interface_.claim().mouse);
        window_.apply(display);

        const std::vector<Happenings> happened = lab_.advance(seconds);
        const auto shown = static_cast<float>(std::min(seconds, TickClock::longest_frame));
        const bool still =
            lab_.clock().is_paused() || (lab_.replay() != nullptr && lab_.replay()->now().done());
        audio_.update(happened, still ? Player{} : lab_.game().player(), shown, display.volume);
        if (window_.is_shown()) {
            draw(happened, shown, window_.is_software() ? Quality::low : Quality::high);
            window_.present();
        }
        wait_for_next_frame(display.max_fps);
    }

    /// Lets the player land, and draws one frame.
    void take_screenshot(const std::filesystem::path& file) {
        constexpr int most_ticks = 2000;
        for (int tick = 0; lab_.replay() == nullptr && tick < most_ticks &&
                           !lab_.game().previous_player().on_ground;
             ++tick) {
            lab_.tick(lab_.controls().take_input());
        }
        draw({}, 0.0F, Quality::high);  // ImGui lays its windows out a frame before it shows them.
        draw({}, 0.0F, Quality::high);
        window_.save_png(file);
    }

private:
    void wait_for_next_frame(float max_fps) const {
        constexpr float slowest = 10.0F;
        const float limit = window_.is_shown() ? max_fps : slowest;
        if (limit > 0.0F) {
            std::this_thread::sleep_until(
                last_frame_ + std::chrono::duration<double>(1.0F / std::max(limit, slowest)));
        }
    }

    void draw(std::span<const Happenings> happened, float seconds, Quality automatic) {
        const int chosen = lab_.config().preferences.display.quality;
        const Options::Path& map = lab_.map().file();
        window_.set_title(map ? "strafelab - " + one_line(map->filename().string()) : "strafelab");
        renderer_.draw(picture_maker_.make(lab_, happened, seconds), window_.pixel_size(),
                       chosen == 0 ? automatic : static_cast<Quality>(chosen - 1));
        interface_.draw(seconds);
    }

    Lab& lab_;
    Window window_;
    Renderer renderer_;
    PictureMaker picture_maker_;
    Interface interface_{window_, lab_};
    InputRouter input_{lab_};
    Audio audio_;
    Clock::time_point last_frame_ = Clock::now();
};

int finish_recording(Lab& lab) {
    lab.notices() = {};
    lab.stop_recording();
    const auto& notices = lab.notices().all();
    if (notices.empty() || notices.front().kind != Notice::Kind::problem) {
        return succeeded;
    }
    for (const Notice& notice : notices) {
        print_error(notice.text);
    }
    return bad_input;
}

/// Saves the recording and the settings however the game ends: by an exception, or by the `exit`
/// that Xlib calls when the window is destroyed or the display goes away.
class LastResort {
public:
    explicit LastResort(Lab& lab) {
        unsaved = &lab;
        std::atexit(save_or_report);
    }
    ~LastResort() { save_or_report(); }
    LastResort(const LastResort&) = delete;
    LastResort& operator=(const LastResort&) = delete;

    /// Returns the exit status.
    static int save_now() {
        Lab* const lab = std::exchange(unsaved, nullptr);
        if (lab == nullptr) {
            return succeeded;
        }
        try {
            lab->save_config();
        } catch (const Error& error) {
            print_error(error.what());
            finish_recording(*lab);
            return bad_input;
        }
        return finish_recording(*lab);
    }

private:
    static void save_or_report() {
        try {
            save_now();
        } catch (const std::exception& error) {
            print_error(error.what());
        }
    }

    static inline Lab* unsaved = nullptr;
};

}  // namespace

int run_game(const Options& options) {
    catch_stop_signals();
    const std::unique_ptr<Lab> lab = set_up_lab(options);
    for (const Notice& notice : lab->notices().all()) {
        if (notice.kind != Notice::Kind::news) {
            print_warnings({notice.text});
        }
    }
    Game game{*lab, options};
    if (options.screenshot) {
        game.take_screenshot(*options.screenshot);
        return finish_recording(*lab);
    }
    lab->remember_map();
    const LastResort last_resort{*lab};
    while (!lab->wants_quit() && asked_to_stop == 0) {
        game.frame();
    }
    return LastResort::save_now();
}

}  // namespace strafelab
