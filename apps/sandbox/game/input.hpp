// What the player is doing, apart from which key or button does it.
#pragma once

#include <crumple/driving.hpp>

#include <filesystem>
#include <vector>

namespace crumple::sandbox {

enum class Action : std::uint8_t {
    restart,
    set_upright,
    next_camera,
    pause,
    single_step,
    slow_motion,
    lattice_view,
    next_tool,
    repair,
    next_car,
    next_handling,
    gear_up,
    gear_down,
    toggle_gearbox,
    help,
    settings,
    replay,
    watch_next,
    mute,
    back, // out of a replay, or else into or out of the settings
    quit,
};

struct DirectionKeys {
    bool up = false;
    bool down = false;
    bool left = false;
    bool right = false;
};

// As the device reports it. Sticks run from -1 to 1, with +x to the right and +y away from the player.
struct PadState {
    Vec2 left_stick{0};
    Vec2 right_stick{0};
    float left_trigger = 0;
    float right_trigger = 0;
    bool handbrake = false;
};

// One frame's worth.
struct Input {
    DirectionKeys arrows;
    DirectionKeys letters;
    bool handbrake = false;
    bool look_left = false;
    bool look_right = false;
    bool hurry = false;
    std::vector<PadState> pads;
    Vec2 drag{0}; // of the mouse, in window heights, with +y up
    float scroll = 0;
    std::vector<Action> actions;
    std::vector<std::filesystem::path> dropped_files;
    std::vector<Vec2> clicks; // from the middle of the scene's picture, in window heights, with +y up
};

struct CameraInput {
    Vec2 turn_rad{0}; // of the view, to the right and up
    Vec3 fly{0};      // to the right, up and ahead; 1 is the usual speed
    float zoom = 0;   // in notches of a mouse wheel; positive moves in
};

// While the camera flies, it takes the letter keys and the left stick from the car.
Controls pedals_and_steering(const Input& input, bool flying);
CameraInput camera_input(const Input& input, bool flying, float elapsed_s);

} // namespace crumple::sandbox
