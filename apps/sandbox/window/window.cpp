#include "window/window.hpp"

#include "sandbox.hpp"

#include <SDL3/SDL.h>

#include <cstdlib>

namespace crumple::sandbox {
namespace {

constexpr float usual_refresh_hz = 60;
constexpr float largest_share_of_display = 0.92F;
constexpr glm::ivec2 smallest_size(320, 240);

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

// Left to itself SDL tries every driver, some of which print complaints, take over the console or draw to nowhere.
Status start_video() {
#ifdef __linux__
    const bool wayland = is_set("WAYLAND_DISPLAY");
    if (!is_set("SDL_VIDEO_DRIVER") && !is_set("SDL_VIDEODRIVER")) {
        if (!wayland && !is_set("DISPLAY")) return Error{"neither DISPLAY nor WAYLAND_DISPLAY is set"};
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, wayland ? "wayland,x11" : "x11");
    }
#endif
    SDL_SetAppMetadata("Crumple", nullptr, nullptr);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // so that Ctrl+C also ends a long load
    SDL_SetHint(SDL_HINT_OPENGL_ES_DRIVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_FORCE_EGL, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_Init(SDL_INIT_VIDEO)) return Error{SDL_GetError()};
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy" || driver == "evdev")
        return Error{"SDL's " + std::string(driver) + " driver shows nothing"};
    return {};
}

glm::ivec2 fitted_to_display(glm::ivec2 size) {
    const SDL_DisplayID display = SDL_GetPrimaryDisplay();
    Vec2 scaled = Vec2(size) * std::max(SDL_GetDisplayContentScale(display), 1.0F);
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(display, &room))
        scaled = glm::min(scaled, largest_share_of_display * Vec2(room.w, room.h));
    return scaled;
}

} // namespace

bool has_display() {
    return static_cast<bool>(Window::open(smallest_size));
}

Result<std::unique_ptr<Window>> Window::open(glm::ivec2 size) {
    std::unique_ptr<Window> window(new Window);
    if (const Status started = start_video(); !started) {
        return Error{"there is no display for the sandbox's window (" + started.error().message +
                     "); `crumple crash` and `crumple sim` work without one"};
    }

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    size = fitted_to_display(size);
    window->window_ =
        SDL_CreateWindow("Crumple", size.x, size.y,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN);
    if (window->window_ != nullptr) window->context_ = SDL_GL_CreateContext(window->window_);
    if (window->context_ == nullptr) {
        return Error{std::string("cannot open a window with OpenGL ES 3.0 (") + SDL_GetError() +
                     "); install a graphics driver, or what Debian calls libegl-mesa0 and libgl1-mesa-dri"};
    }
    SDL_SetWindowMinimumSize(window->window_, smallest_size.x, smallest_size.y);
    SDL_GL_SetSwapInterval(1);
    return window;
}

Window::~Window() {
    if (context_ != nullptr) SDL_GL_DestroyContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

glm::ivec2 Window::size_px() const {
    glm::ivec2 size(0);
    SDL_GetWindowSizeInPixels(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

float Window::refresh_s() const {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_));
    return 1 / (mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : usual_refresh_hz);
}

} // namespace crumple::sandbox
