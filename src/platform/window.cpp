#include "platform/window.hpp"

#include "base/target.hpp"
#include "base/text.hpp"
#include "files/saving.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#elif defined(STRAFELAB_GLAD_1)
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

#include <utility>
#include <vector>

namespace strafelab {
namespace {

void ask_for_opengl() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, in_browser ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        in_browser ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS,
                        in_browser ? 0 : SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    for (const SDL_GLattr colour : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(colour, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
}

/// Makes the current context's functions callable. Returns its renderer's name, or null on failure.
const GLubyte* load_opengl() {
#ifdef __EMSCRIPTEN__
    constexpr GLenum unmasked_renderer = 0x9246;
    const bool tells = emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                                         "WEBGL_debug_renderer_info");
    return glGetString(tells ? unmasked_renderer : GL_RENDERER);
#elif defined(STRAFELAB_GLAD_1)
    const bool is_loaded = gladLoadGLLoader(SDL_GL_GetProcAddress) != 0 && GLAD_GL_VERSION_3_3 != 0;
    return is_loaded ? glGetString(GL_RENDERER) : nullptr;
#else
    const auto load = [](const char* name) {
        return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name));
    };
    return gladLoadGL(load) >= GLAD_MAKE_VERSION(3, 3) ? glGetString(GL_RENDERER) : nullptr;
#endif
}

}  // namespace

Window::Library::Library() {
#ifdef __linux__
    // Wayland cannot work without this, and would print an error of its own on being tried.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen");
    }
#endif
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        throw Error(fmt::format("there is no display to open a window on ({})", SDL_GetError()));
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // The game plays without it.
}

Window::Library::~Library() {
    SDL_Quit();
}

Window::Window(glm::ivec2 size, bool for_screenshot) {
    // Lacking a display, SDL picks a driver that shows nothing, and does not call that a failure.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* const asked_for = SDL_getenv("SDL_VIDEODRIVER");
    if ((driver == "offscreen" || driver == "dummy") && !for_screenshot &&
        (asked_for == nullptr || *asked_for == '\0')) {
        throw Error("there is no display to open a window on; sim, verify, check and --screenshot "
                    "need none");
    }
    ask_for_opengl();
    const Uint32 density = for_screenshot ? 0U : Uint32{SDL_WINDOW_ALLOW_HIGHDPI};
    window_.reset(SDL_CreateWindow("strafelab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   size.x, size.y,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | density));
    context_.reset(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr);
    const GLubyte* const name = context_ ? load_opengl() : nullptr;
    if (name == nullptr) {
        throw Error(fmt::format("{} is not available ({})", in_browser ? "WebGL 2" : "OpenGL 3.3",
                                SDL_GetError()));
    }
    const std::string renderer = lowered(reinterpret_cast<const char*>(name));
    software_ = contains(renderer, "llvmpipe") || contains(renderer, "software") ||
                contains(renderer, "softpipe") || contains(renderer, "basic render") ||
                contains(renderer, "swiftshader");
}

glm::ivec2 Window::pixel_size() const {
    glm::ivec2 size{0};
    SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

bool Window::is_shown() const {
    return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        SDL_SetWindowTitle(window_.get(), title.c_str());
    }
}

// Each of these may fail on some displays, and the game goes on without it. In a browser they
// are the page's business.

void Window::apply(const Preferences::Display& display) {
    if (in_browser) {
        return;
    }
    if (std::exchange(fullscreen_, display.fullscreen) != display.fullscreen) {
        SDL_SetWindowFullscreen(window_.get(),
                                display.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    const int interval = display.vsync ? 1 : 0;
    if (std::exchange(swap_interval_, interval) != interval) {
        SDL_GL_SetSwapInterval(interval);
    }
}

void Window::capture_mouse(bool captured) {
    if (!in_browser && std::exchange(captured_, captured) != captured) {
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void Window::present() const {
    SDL_GL_SwapWindow(window_.get());
}

void Window::save_png(const std::filesystem::path& file) const {
    const glm::ivec2 size = pixel_size();
    const auto count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    std::vector<unsigned char> pixels(count * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

    std::string png;
    const auto append = [](void* to, void* bytes, int length) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(length));
    };
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png_to_func(append, &png, size.x, size.y, 3, pixels.data(), size.x * 3) == 0) {
        throw Error(one_line(file.string()) + ": the picture is too large to encode");
    }
    save_file(file, png);
}

}  // namespace strafelab
