#pragma once

#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <SDL3/SDL_video.h>

#include <memory>

namespace crumple::sandbox {

// SDL, and one window whose OpenGL ES 3.0 context is current. The window starts hidden.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(glm::ivec2 size);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    SDL_Window* handle() const { return window_; }
    glm::ivec2 size_px() const;
    // Of the display that the window is on.
    float refresh_s() const;

private:
    Window() = default;

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

} // namespace crumple::sandbox
