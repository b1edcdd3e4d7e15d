#include "window/app.hpp"

#include "window/interface.hpp"

#include <SDL3/SDL.h>

namespace crumple::sandbox {
namespace {

constexpr Vec3 sun_direction(0.55F, 0.72F, -0.42F); // behind a car that faces +Z, so that what lies ahead is lit
constexpr Uint32 minimised_wait_ms = 100;
// Where the driver does not wait for the display, frames are held to a little over its rate.
constexpr double shortest_share_of_refresh = 0.9;

double now_s() {
    return static_cast<double>(SDL_GetTicksNS()) / SDL_NS_PER_SECOND;
}

} // namespace

App::App(std::unique_ptr<Window> window, std::unique_ptr<ImguiPlatform> imgui, Renderer renderer, Game game,
         const PlayOptions& options)
    : game_(std::move(game)),
      window_(std::move(window)),
      imgui_(std::move(imgui)),
      renderer_(std::move(renderer)),
      quality_(options.quality, renderer_.software()) {
    SDL_SetWindowTitle(window_->handle(), ("Crumple: " + game_.scene().name).c_str());
    SDL_ShowWindow(window_->handle());
    SDL_SyncWindow(window_->handle());
    // The first frame compiles the shaders, which takes a software renderer many seconds.
    imgui_->begin_frame(0);
    draw_splash("Compiling shaders...");
    imgui_->end_frame();
    present();
}

Result<std::unique_ptr<App>> App::open(const PlayOptions& options) {
    Result<std::unique_ptr<Window>> window = Window::open(options.window_size);
    if (!window) return window.error();
    SDL_InitSubSystem(SDL_INIT_GAMEPAD); // if this fails, there is still the keyboard
    Result<Game> game = Game::create(options);
    if (!game) return game.error();
    Result<Renderer> renderer = Renderer::create();
    if (!renderer) return renderer.error();
    Result<std::unique_ptr<ImguiPlatform>> imgui = ImguiPlatform::start(**window);
    if (!imgui) return imgui.error();
    return std::unique_ptr<App>(
        new App(*std::move(window), *std::move(imgui), *std::move(renderer), *std::move(game), options));
}

void App::update(double elapsed_s) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        imgui_->take(event);
        devices_.take(event, imgui_->is_typing(), imgui_->is_pointing());
    }
    game_.update(devices_.read(scene_width_), elapsed_s);
}

void App::play_sound(float elapsed_s, bool is_shown) {
    const float volume = game_.settings.muted ? 0 : game_.settings.volume;
    if (!sound_ && volume > 0) sound_ = sound::Sound::open();
    if (!sound_) return;
    const Heard& heard = game_.heard();
    sound_->set_volume(volume);
    sound_->update(game_.frame(), heard.events, heard.readings, heard.listener, elapsed_s,
                   is_shown ? heard.time_scale : 0);
}

Status App::draw_scene(int width_px) {
    RenderOptions options{.quality = quality_.current().quality,
                          .resolution_scale = quality_.current().resolution_scale,
                          .sun_direction = sun_direction,
                          .lines = game_.overlays(),
                          .paint = game_.settings.paint_look};
    const float line_scale = std::max(SDL_GetWindowDisplayScale(window_->handle()), 1.0F);
    for (DebugLine& line : options.lines) line.width_px *= line_scale;
    return renderer_.draw(game_.frame(), game_.cameras.camera(), width_px, window_->size_px().y, options);
}

Status App::draw(float elapsed_s) {
    imgui_->begin_frame(elapsed_s);
    const float right_px = draw_settings(game_, quality_, sound_ ? sound_->problem() : "");
    scene_width_ = right_px / static_cast<float>(std::max(window_->size_px().y, 1));
    if (game_.replay() != nullptr) {
        draw_replay_bar(game_, right_px);
    } else if (game_.watched().id == game_.player().id) {
        draw_instruments(game_, right_px);
    }
    draw_notices(game_, devices_, right_px);
    Status drawn = draw_scene(std::max(static_cast<int>(right_px), 1));
    imgui_->end_frame();
    return drawn;
}

void App::present() {
    SDL_GL_SwapWindow(window_->handle());
}

Status App::run() {
    for (double last_s = now_s(); !game_.settings.quit;) {
        const double start_s = now_s();
        const double elapsed_s = start_s - std::exchange(last_s, start_s);
        const SDL_WindowFlags flags = SDL_GetWindowFlags(window_->handle());
        if ((flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0) {
            SDL_Delay(minimised_wait_ms);
            update(game_.is_online() ? elapsed_s : 0);
            play_sound(static_cast<float>(elapsed_s), false);
            continue;
        }
        update(elapsed_s);
        play_sound(static_cast<float>(elapsed_s));
        const double drawing_from_s = now_s();
        if (Status drawn = draw(static_cast<float>(elapsed_s)); !drawn) return drawn;
        present();
        const double end_s = now_s();
        // A bake slows a software renderer only for a while.
        if (!game_.garage().progress())
            quality_.count_frame(static_cast<float>(end_s - drawing_from_s), window_->refresh_s());
        const double spare_s = start_s + shortest_share_of_refresh * window_->refresh_s() - end_s;
        if (spare_s > 0) SDL_DelayNS(static_cast<Uint64>(spare_s * SDL_NS_PER_SECOND));
    }
    return {};
}

Status play(const PlayOptions& options) {
    const Result<std::unique_ptr<App>> app = App::open(options);
    return app ? (*app)->run() : app.error();
}

} // namespace crumple::sandbox
