#pragma once

#include "game/game.hpp"
#include "game/quality.hpp"
#include "window/devices.hpp"
#include "window/imgui_platform.hpp"

namespace crumple::sandbox {

// The game in its window.
class App {
public:
    static Result<std::unique_ptr<App>> open(const PlayOptions& options);

    // Frame after frame in real time, until the player quits.
    Status run();

    // The parts of a frame.
    void update(double elapsed_s);
    // `is_shown` false fades it out.
    void play_sound(float elapsed_s, bool is_shown = true);
    Status draw(float elapsed_s);
    void present();

    const Game& game() const { return game_; }
    // Unset until there has first been something to hear.
    const std::optional<sound::Sound>& speakers() const { return sound_; }
    const Window& window() const { return *window_; }

private:
    App(std::unique_ptr<Window> window, std::unique_ptr<ImguiPlatform> imgui, Renderer renderer, Game game,
        const PlayOptions& options);
    Status draw_scene(int width_px);

    Game game_; // first, so that the window is gone before a bake is waited for
    std::unique_ptr<Window> window_;
    std::unique_ptr<ImguiPlatform> imgui_;
    Renderer renderer_;
    std::optional<sound::Sound> sound_;
    Devices devices_;
    QualityControl quality_;
    float scene_width_ = 0; // as last drawn, in window heights
};

} // namespace crumple::sandbox
