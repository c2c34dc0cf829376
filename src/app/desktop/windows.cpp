// The program is a console one, since cmd neither waits for any other kind nor takes its status.

#include "app/desktop/host.hpp"
#include "app/output.hpp"

#include <SDL.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace strafelab {
namespace {

/// As after a double click: no shell shares the console, and no file or pipe takes the errors.
bool nobody_reads_errors() {
    DWORD ignored = 0;
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    const bool redirected =
        GetFileType(errors) != FILE_TYPE_UNKNOWN && GetConsoleMode(errors, &ignored) == 0;
    return !redirected && GetConsoleProcessList(&ignored, 1) <= 1;
}

void show_in_box(std::string_view message) {
    // The manifest makes these functions take UTF-8.
    MessageBoxA(nullptr, std::string{message}.c_str(), "strafelab",
                MB_ICONERROR | MB_SETFOREGROUND);
}

/// At 150%, the usual 1280x720 is all of a laptop's screen, and the title bar would be off it.
void fit_on_screen(Options& options) {
    RECT screen{};
    if (SystemParametersInfoA(SPI_GETWORKAREA, 0, &screen, 0) == 0) {
        return;
    }
    const auto room = [](LONG pixels) {
        return MulDiv(pixels, USER_DEFAULT_SCREEN_DPI, static_cast<int>(GetDpiForSystem()));
    };
    const int title_bar = GetSystemMetrics(SM_CYCAPTION);
    options.width = std::min(options.width, room(screen.right - screen.left));
    options.height = std::min(options.height, room(screen.bottom - screen.top - 4 * title_bar));
}

}  // namespace

void prepare_output() {
    // A line ends with LF alone, so that a run is the same bytes on every system.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    // The console is the shell's, which gets its code page back.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });

    if (nobody_reads_errors()) {
        error_display() = show_in_box;
    }
}

void prepare_for_window(Options& options) {
    if (nobody_reads_errors()) {
        // A closed console's handle may be given out again, to a file that must not get warnings.
        std::freopen("NUL", "wb", stdout);
        std::freopen("NUL", "wb", stderr);
        FreeConsole();
    }
    if (!options.screenshot) {  // That has the pixels that were asked for.
        SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
        fit_on_screen(options);
    }
}

}  // namespace strafelab
