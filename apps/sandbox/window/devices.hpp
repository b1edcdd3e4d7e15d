// Turns SDL's keyboard, mouse, gamepads and dropped files into Input.
#pragma once

#include "game/input.hpp"

#include <SDL3/SDL_events.h>

namespace crumple::sandbox {

// A row of the on-screen help.
struct HelpRow {
    std::string purpose;
    std::string keys;
    std::string buttons;
};

class Devices {
public:
    // The two flags say what the interface is using, and the game must therefore ignore.
    void take(const SDL_Event& event, bool typing, bool pointing);
    // All that happened since the last call.
    // `scene_width` is that of the scene's picture, in window heights.
    Input read(float scene_width);

    bool has_gamepad() const { return !gamepads_.empty(); }
    // With the names that this keyboard and gamepad have for their keys.
    std::vector<HelpRow> help(bool flying) const;
    static std::string key_for(Action action);

private:
    void press(const SDL_KeyboardEvent& event);
    void drag(const SDL_MouseMotionEvent& event);
    void click(const SDL_MouseButtonEvent& event, bool pointing);
    bool is_down(SDL_Scancode key) const { return held_[key] || tapped_[key]; }

    Input pending_;
    std::optional<Vec2> pressed_at_; // where the left button went down on the scene, until it is dragged
    std::array<bool, SDL_SCANCODE_COUNT> held_{};
    std::array<bool, SDL_SCANCODE_COUNT> tapped_{}; // so that a press shorter than a frame still counts
    std::vector<SDL_Gamepad*> gamepads_;            // SDL closes those that are left when it quits
};

} // namespace crumple::sandbox
