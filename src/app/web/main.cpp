// The game in a web page, which runs the loop. web/src/lab.ts has the other end of these calls.

#include "app/game_window.hpp"
#include "lab/console/sharing.hpp"
#include "lab/features/features.hpp"

extern "C" {
void page_copy(const char* text);
void page_download(const char* name, const char* bytes, std::size_t size);
void page_fail(const char* why);
void page_pick_files();
void page_tuning_changed(const char* link);
void page_show(bool wants_mouse, bool wants_fullscreen);
}

namespace strafelab {
namespace {

std::optional<Lab> page_lab;
std::optional<GameWindow> page_window;
std::size_t reported_revision = 0;

/// Ends the page with the reason if the action throws. Returns whether it goes on.
template <class Action>
bool or_fail(Action action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        page_fail(error.what());
        return false;
    }
}

void push_drop(SDL_EventType type, const char* file) {
    SDL_Event event{};
    event.drop.type = type;
    event.drop.file = file != nullptr ? SDL_strdup(file) : nullptr;
    SDL_PushEvent(&event);
}

/// SDL's clipboard is only a variable here.
void pass_on_clipboard() {
    if (SDL_HasClipboardText() == SDL_TRUE) {
        char* const text = SDL_GetClipboardText();
        page_copy(text);
        SDL_free(text);
        SDL_SetClipboardText("");
    }
}

void report_tuning() {
    const std::size_t revision = page_lab->tuner.history().revision();
    if (std::exchange(reported_revision, revision) != revision) {
        page_tuning_changed(link_to_resume(*page_lab).c_str());
    }
}

}  // namespace

extern "C" {

bool lab_start(const char* folder, const char* page) {
    return or_fail([&] {
        const Profile profile{folder, is_lab_command};
        Notices notices;
        notices.hide_folder(std::string{folder} + "/runs");
        notices.hide_folder(folder);
        const Config stored = profile.load_config(notices);
        page_lab.emplace(profile, stored, stored, OpenMap{std::nullopt}, std::move(notices),
                         all_features());
        page_lab->config().preferences.display.fullscreen = false;  // That takes a click.
        Host& host = page_lab->host;
        host.page = page;
        host.threads = 1;
        host.pick_files = page_pick_files;
        host.download = [](const std::string& name, std::string_view bytes) {
            page_download(name.c_str(), bytes.data(), bytes.size());
        };
        page_window.emplace(*page_lab, glm::ivec2{1280, 720}, false);
    });
}

/// Returns whether it drew one. Unless it is `urgent`, it keeps to `vid_maxfps`.
bool lab_frame(bool behind_title, bool urgent) {
    page_lab->notices.hold(behind_title);
    // The browser's own pace is uneven, so a cap at just that pace would skip frames.
    constexpr std::chrono::milliseconds slack{3};
    const bool is_due = urgent || GameWindow::Clock::now() + slack >= page_window->next_frame_at();
    return is_due && or_fail([] {
               page_window->frame();
               pass_on_clipboard();
               report_tuning();
               page_show(page_window->wants_mouse(),
                         page_lab->config().preferences.display.fullscreen);
               if (page_lab->wants_quit) {
                   throw Error("The game has ended");
               }
           });
}

void lab_save() {
    page_lab->notices.attempt_quietly([] { page_lab->save(); });
}

void lab_hide() {
    page_window->fall_silent();
}

void lab_open_panel() {
    page_lab->panes.panel_open = true;
}

void lab_set_fullscreen(bool fullscreen) {
    page_lab->config().preferences.display.fullscreen = fullscreen;
}

void lab_follow_link(const char* address) {
    follow_link(*page_lab, address);
    reported_revision = page_lab->tuner.history().revision();  // The address is right as it is.
}

void lab_set_key_label(const char* key, const char* label) {
    set_key_label(key, label);
}

/// Returns whether the console took the text. If not, the page types it.
bool lab_paste(const char* text) {
    return paste_lines(*page_lab, text);
}

void lab_complain(const char* text) {
    page_lab->notices.complain_once(text);
}

void lab_begin_drop() {
    push_drop(SDL_DROPBEGIN, nullptr);
}

void lab_drop(const char* file) {
    push_drop(SDL_DROPFILE, file);
}

void lab_end_drop() {
    push_drop(SDL_DROPCOMPLETE, nullptr);
}
}

}  // namespace strafelab
