// A window in which to drive and wreck cars. See docs/sandbox.md.
#pragma once

#include <crumple/bake.hpp>
#include <crumple/render.hpp>

namespace crumple::sandbox {

struct PlayOptions {
    std::filesystem::path scene_file;    // empty is the proving ground
    std::string car;                     // a stock name or a file; empty keeps the scene's first car
    std::filesystem::path handling_file; // read again whenever it is saved
    std::filesystem::path stock_folder = default_stock_folder();
    std::optional<RenderQuality> quality; // unset starts high, and drops on a slow renderer
    glm::ivec2 window_size{1280, 720};    // before the display's scaling
    std::optional<int> derby_cars;        // in place of the scene's number
    float volume = 1;                     // from 0 to 1; no audio device is opened while it is 0
    bool host = false;
    std::string listen = "127.0.0.1";  // for a host
    std::optional<std::uint16_t> port; // for a host; unset is the usual one
    std::string join;                  // a server's address; empty for none
    std::string password;
};

// Whether a window can be opened where someone will see it. Prints nothing.
bool has_display();

// Returns when the player closes the window.
Status play(const PlayOptions& options);

} // namespace crumple::sandbox
