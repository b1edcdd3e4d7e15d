#pragma once

#include "window/window.hpp"

#include <SDL3/SDL_events.h>

namespace crumple::sandbox {

// Runs imgui in a Window, in units of pixels. The packaged imgui has no backend for SDL3.
class ImguiPlatform {
public:
    // The window must outlive it.
    static Result<std::unique_ptr<ImguiPlatform>> start(const Window& window);
    ~ImguiPlatform();
    ImguiPlatform(const ImguiPlatform&) = delete;
    ImguiPlatform& operator=(const ImguiPlatform&) = delete;

    void take(const SDL_Event& event);
    bool is_typing() const;
    bool is_pointing() const;

    void begin_frame(float elapsed_s);
    // Draws over whatever is in the bound framebuffer.
    void end_frame();

private:
    explicit ImguiPlatform(const Window& window);

    const Window& window_;
    bool drawing_started_ = false;
    float scale_ = 0;
};

} // namespace crumple::sandbox
