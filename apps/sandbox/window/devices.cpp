#include "window/devices.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

// Keys go by their place on the keyboard, whatever its layout.
struct Binding {
    Action action;
    SDL_Scancode key;
    SDL_GamepadButton button;
    const char* purpose;
};

constexpr SDL_GamepadButton no_button = SDL_GAMEPAD_BUTTON_INVALID;
constexpr auto bindings = std::to_array<Binding>({
    {Action::restart, SDL_SCANCODE_R, SDL_GAMEPAD_BUTTON_BACK, "Restart"},
    {Action::set_upright, SDL_SCANCODE_F, SDL_GAMEPAD_BUTTON_WEST, "Back on wheels"},
    {Action::repair, SDL_SCANCODE_M, no_button, "Mend the car"},
    {Action::next_tool, SDL_SCANCODE_V, no_button, "Hit, blast, straighten"},
    {Action::next_camera, SDL_SCANCODE_C, SDL_GAMEPAD_BUTTON_NORTH, "Camera"},
    {Action::watch_next, SDL_SCANCODE_K, no_button, "Watch another car"},
    {Action::replay, SDL_SCANCODE_I, no_button, "Instant replay"},
    {Action::next_car, SDL_SCANCODE_N, SDL_GAMEPAD_BUTTON_DPAD_RIGHT, "Next car"},
    {Action::next_handling, SDL_SCANCODE_B, SDL_GAMEPAD_BUTTON_DPAD_LEFT, "Handling"},
    {Action::slow_motion, SDL_SCANCODE_T, SDL_GAMEPAD_BUTTON_DPAD_DOWN, "Slow motion"},
    {Action::pause, SDL_SCANCODE_P, SDL_GAMEPAD_BUTTON_START, "Pause"},
    {Action::single_step, SDL_SCANCODE_O, SDL_GAMEPAD_BUTTON_LEFT_STICK, "One tick"},
    {Action::lattice_view, SDL_SCANCODE_L, SDL_GAMEPAD_BUTTON_DPAD_UP, "Lattice"},
    {Action::gear_up, SDL_SCANCODE_X, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "Gear up"},
    {Action::gear_down, SDL_SCANCODE_Z, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, "Gear down"},
    {Action::toggle_gearbox, SDL_SCANCODE_G, SDL_GAMEPAD_BUTTON_EAST, "Auto or manual"},
    {Action::mute, SDL_SCANCODE_U, no_button, "Mute"},
    {Action::settings, SDL_SCANCODE_TAB, no_button, "Cars, garage, tuning"},
    {Action::help, SDL_SCANCODE_H, SDL_GAMEPAD_BUTTON_RIGHT_STICK, "This help"},
});
constexpr SDL_GamepadButton handbrake_button = SDL_GAMEPAD_BUTTON_SOUTH;

// By the letter on the key where the interface's font has it, or else by its place on a US keyboard.
std::string name_of(SDL_Scancode key) {
    const SDL_Keycode code = SDL_GetKeyFromScancode(key, SDL_KMOD_NONE, false);
    return code > ' ' && code <= '~' ? SDL_GetKeyName(code) : SDL_GetScancodeName(key);
}

std::string name_of(SDL_Gamepad* gamepad, SDL_GamepadButton button) {
    constexpr std::array labels = {"", "A", "B", "X", "Y", "Cross", "Circle", "Square", "Triangle"};
    constexpr std::array places = {"A",     "B",        "X",          "Y",           "Back",
                                   "Guide", "Start",    "Left click", "Right click", "LB",
                                   "RB",    "D-pad up", "D-pad down", "D-pad left",  "D-pad right"};
    if (gamepad == nullptr || button == no_button) return {};
    const SDL_GamepadButtonLabel label = SDL_GetGamepadButtonLabel(gamepad, button);
    return label > SDL_GAMEPAD_BUTTON_LABEL_UNKNOWN && label < std::ssize(labels) ? labels[label] : places[button];
}

PadState state_of(SDL_Gamepad* gamepad) {
    const auto axis = [&](SDL_GamepadAxis which) {
        return static_cast<float>(SDL_GetGamepadAxis(gamepad, which)) / SDL_JOYSTICK_AXIS_MAX;
    };
    return {{axis(SDL_GAMEPAD_AXIS_LEFTX), -axis(SDL_GAMEPAD_AXIS_LEFTY)},
            {axis(SDL_GAMEPAD_AXIS_RIGHTX), -axis(SDL_GAMEPAD_AXIS_RIGHTY)},
            axis(SDL_GAMEPAD_AXIS_LEFT_TRIGGER),
            axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER),
            SDL_GetGamepadButton(gamepad, handbrake_button)};
}

// Zero if the window has gone.
float height_of(SDL_WindowID window) {
    int height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(window), nullptr, &height);
    return static_cast<float>(height);
}

} // namespace

void Devices::take(const SDL_Event& event, bool typing, bool pointing) {
    switch (event.type) {
        case SDL_EVENT_QUIT:
        case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
            pending_.actions.push_back(Action::quit);
            break;
        case SDL_EVENT_KEY_DOWN:
            if (!typing) press(event.key);
            break;
        case SDL_EVENT_KEY_UP:
            held_[event.key.scancode] = false;
            break;
        case SDL_EVENT_MOUSE_MOTION:
            if (!pointing && event.motion.state != 0) drag(event.motion);
            break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            if (event.button.button == SDL_BUTTON_LEFT) click(event.button, pointing);
            break;
        case SDL_EVENT_MOUSE_WHEEL:
            if (!pointing) pending_.scroll += event.wheel.y;
            break;
        case SDL_EVENT_DROP_FILE:
            pending_.dropped_files.emplace_back(event.drop.data);
            break;
        case SDL_EVENT_GAMEPAD_ADDED:
            if (SDL_Gamepad* gamepad = SDL_OpenGamepad(event.gdevice.which)) gamepads_.push_back(gamepad);
            break;
        case SDL_EVENT_GAMEPAD_REMOVED:
            if (SDL_Gamepad* gamepad = SDL_GetGamepadFromID(event.gdevice.which)) {
                std::erase(gamepads_, gamepad);
                SDL_CloseGamepad(gamepad);
            }
            break;
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
            for (const Binding& binding : bindings) {
                if (binding.button == event.gbutton.button) pending_.actions.push_back(binding.action);
            }
            break;
        default:
            break;
    }
}

void Devices::press(const SDL_KeyboardEvent& event) {
    if ((event.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) != 0) {
        if ((event.mod & SDL_KMOD_CTRL) != 0 && event.key == SDLK_Q) pending_.actions.push_back(Action::quit);
        return;
    }
    held_[event.scancode] = tapped_[event.scancode] = true;
    SDL_Scancode key = event.scancode;
    if (key == SDL_SCANCODE_ESCAPE && !event.repeat) pending_.actions.push_back(Action::back);
    if (key == SDL_SCANCODE_F1) key = SDL_SCANCODE_H;
    const auto* binding = std::ranges::find(bindings, key, &Binding::key);
    if (binding != bindings.end() && (!event.repeat || binding->action == Action::single_step))
        pending_.actions.push_back(binding->action);
}

void Devices::drag(const SDL_MouseMotionEvent& event) {
    constexpr float unsteady_hand = 6; // in the window's units
    if (pressed_at_ && glm::distance(*pressed_at_, Vec2(event.x, event.y)) <= unsteady_hand) return;
    pressed_at_.reset();
    const float height = height_of(event.windowID);
    if (height > 0) pending_.drag += Vec2(event.xrel, -event.yrel) / height;
}

void Devices::click(const SDL_MouseButtonEvent& event, bool pointing) {
    const float height = height_of(event.windowID);
    if (!event.down && pressed_at_ && height > 0)
        pending_.clicks.emplace_back(pressed_at_->x / height, 0.5F - pressed_at_->y / height);
    pressed_at_ = event.down && !pointing ? std::optional(Vec2(event.x, event.y)) : std::nullopt;
}

Input Devices::read(float scene_width) {
    Input input = std::exchange(pending_, {});
    // imgui learns where the mouse is only when it draws, so a quick click on the panel can get this far.
    std::erase_if(input.clicks, [&](Vec2 place) { return place.x >= scene_width; });
    for (Vec2& place : input.clicks) place.x -= scene_width / 2;
    input.arrows = {is_down(SDL_SCANCODE_UP), is_down(SDL_SCANCODE_DOWN), is_down(SDL_SCANCODE_LEFT),
                    is_down(SDL_SCANCODE_RIGHT)};
    input.letters = {is_down(SDL_SCANCODE_W), is_down(SDL_SCANCODE_S), is_down(SDL_SCANCODE_A),
                     is_down(SDL_SCANCODE_D)};
    input.handbrake = is_down(SDL_SCANCODE_SPACE);
    input.look_left = is_down(SDL_SCANCODE_Q);
    input.look_right = is_down(SDL_SCANCODE_E);
    input.hurry = is_down(SDL_SCANCODE_LSHIFT) || is_down(SDL_SCANCODE_RSHIFT);
    for (SDL_Gamepad* gamepad : gamepads_) input.pads.push_back(state_of(gamepad));
    tapped_ = {};
    return input;
}

std::vector<HelpRow> Devices::help(bool flying) const {
    SDL_Gamepad* gamepad = has_gamepad() ? gamepads_.back() : nullptr;
    const std::string letters =
        name_of(SDL_SCANCODE_W) + name_of(SDL_SCANCODE_A) + name_of(SDL_SCANCODE_S) + name_of(SDL_SCANCODE_D);
    const std::string looks = name_of(SDL_SCANCODE_Q) + " " + name_of(SDL_SCANCODE_E);
    std::vector<HelpRow> rows;
    if (flying) {
        rows = {{"Drive", "Arrows", "Triggers"},
                {"Fly", letters + ", Shift", "Left stick"},
                {"Down, up", looks},
                {"Look", "Drag", "Right stick"}};
    } else {
        rows = {{"Drive", letters + ", arrows", "Triggers, stick"}, {"Look round", looks + ", drag", "Right stick"}};
    }
    rows.push_back({"Handbrake", name_of(SDL_SCANCODE_SPACE), name_of(gamepad, handbrake_button)});
    for (const Binding& binding : bindings)
        rows.push_back({binding.purpose, name_of(binding.key), name_of(gamepad, binding.button)});
    return rows;
}

std::string Devices::key_for(Action action) {
    return name_of(std::ranges::find(bindings, action, &Binding::action)->key);
}

} // namespace crumple::sandbox
