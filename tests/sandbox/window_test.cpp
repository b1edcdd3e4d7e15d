// The sandbox in a real window, on an X server of the test's own, with xdotool at the keyboard and mouse.
// Game time passes in fixed steps and each wait is for a condition, so that the machine's speed does not matter.
#include "bake/model_kit.hpp"
#include "playing.hpp"
#include "window/app.hpp"

#include <GLES3/gl3.h>
#include <SDL3/SDL.h>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>

namespace {
bool drivers_loaded = false;
}

// Xlib, D-Bus and Mesa keep memory to the end, in libraries that are unloaded before a suppression could name them.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __lsan_is_turned_off() {
    return drivers_loaded ? 1 : 0;
}

namespace crumple::sandbox {
namespace {

constexpr Uint64 patience_ms = 120'000; // only a failure waits this long

// So that no test is heard. OpenAL reads this once, in whichever test first uses it.
const bool is_unheard = setenv("ALSOFT_DRIVERS", "null", 1) == 0;

bool succeeds(const std::string& command) {
    return std::system(command.c_str()) == 0; // NOLINT(bugprone-command-processor): the commands are fixed
}

void forget_displays() {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER"}) unsetenv(name);
}

class XServer {
public:
    XServer() {
        forget_displays();
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) return;
        const std::string reply_to = std::to_string(ends[1]);
        process_ = fork();
        if (process_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            execlp("Xvfb", "Xvfb", "-displayfd", reply_to.c_str(), "-nolisten", "tcp", "-noreset", "-screen", "0",
                   "800x600x24", nullptr);
            _exit(EXIT_FAILURE);
        }
        close(ends[1]);
        std::string display = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
        close(ends[0]);
        if (display.size() > 1) setenv("DISPLAY", display.c_str(), 1);
    }
    ~XServer() {
        forget_displays();
        if (process_ > 0 && kill(process_, SIGTERM) == 0) waitpid(process_, nullptr, 0);
    }
    XServer(const XServer&) = delete;
    XServer& operator=(const XServer&) = delete;

private:
    pid_t process_ = -1;
};

class SandboxWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!succeeds("command -v Xvfb >/dev/null && command -v xdotool >/dev/null"))
            GTEST_SKIP() << "Xvfb or xdotool is not installed";
        drivers_loaded = true;
        ASSERT_TRUE(is_unheard);
        server.emplace();
        ASSERT_TRUE(has_display());
        std::filesystem::create_directory(folder / "here");
        std::filesystem::current_path(folder / "here");
        app = or_fail(App::open({.scene_file = written(folder / "scene.toml", wall_scene),
                                 .stock_folder = test::stock_folder(),
                                 .window_size = {400, 300}}));
        const SDL_PropertiesID properties = SDL_GetWindowProperties(app->window().handle());
        window_id = std::to_string(SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
        xdotool("windowfocus --sync " + window_id);
        wait_until([] { return SDL_GetKeyboardFocus() != nullptr; });
    }

    void TearDown() override {
        if (!app) return;
        app.reset();
        EXPECT_TRUE(std::filesystem::is_empty(folder / "here"));
        std::filesystem::current_path(first_folder);
    }

    const Game& game() const { return app->game(); }
    static void xdotool(const std::string& words) { EXPECT_TRUE(succeeds("xdotool " + words)) << words; }

    // With game time stopped.
    void wait_until(const std::function<bool()>& condition) {
        for (const Uint64 start_ms = SDL_GetTicks(); !condition(); app->update(0)) {
            if (SDL_GetTicks() - start_ms > patience_ms) throw Failure("what the test waited for never happened");
            SDL_Delay(2);
        }
    }

    // Returns once the sandbox has had it all: a toggle of the help follows it through the same queue.
    void send(const std::string& words) {
        const bool before = game().settings.show_help;
        xdotool(words + " key h");
        wait_until([&] { return game().settings.show_help != before; });
    }

    void play_for(double duration_s) {
        for (long frame = 0; frame < std::lround(duration_s / frame_s); ++frame) app->update(frame_s);
    }

    // The number of pixels whose colour passes the test.
    int draw(const std::function<bool(glm::ivec3)>& counts = [](glm::ivec3) { return true; }) {
        EXPECT_TRUE(app->draw(frame_s));
        const glm::ivec2 size_px = app->window().size_px();
        std::vector<glm::u8vec4> pixels(static_cast<std::size_t>(size_px.x) * size_px.y);
        glReadPixels(0, 0, size_px.x, size_px.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        app->present();
        return static_cast<int>(std::ranges::count_if(pixels, [&](glm::u8vec4 pixel) { return counts(pixel); }));
    }

    void drop(const std::filesystem::path& file) {
        SDL_Event event{.drop = {.type = SDL_EVENT_DROP_FILE, .data = file.c_str()}};
        ASSERT_TRUE(SDL_PushEvent(&event));
        app->update(0);
    }

    std::filesystem::path first_folder = std::filesystem::current_path();
    test::ScratchFolder folder;
    std::optional<XServer> server;
    std::unique_ptr<App> app;
    std::string window_id;
};

bool is_crushed_link(glm::ivec3 pixel) {
    return glm::distance(Vec3(pixel), 255.0F * link_colour(LinkState::shortened)) < 8;
}

TEST_F(SandboxWindow, KeysAndMouseDriveCrashInspectAndRestart) {
    const int car_px = draw([](glm::ivec3 pixel) { return pixel.r > 2 * pixel.g && pixel.r > 60; });
    EXPECT_GT(car_px, 500);
    EXPECT_EQ(draw(is_crushed_link), 0);

    send("keydown w");
    play_for(3.5);
    app->play_sound(frame_s);
    EXPECT_GT(app->speakers()->voices(), 0);
    send("key u");
    app->play_sound(1);
    EXPECT_EQ(app->speakers()->voices(), 0);
    send("keyup w key p key l");
    EXPECT_LT(health_of(game()).sides[static_cast<int>(Side::front)], 0.95F);
    EXPECT_GT(draw(is_crushed_link), 20);

    const double paused_at_s = game().world().time_s();
    send("key o key o");
    play_for(0.5);
    EXPECT_NEAR(game().world().time_s() - paused_at_s, 2 * frame_s, 1e-5);

    const float camera_x_m = game().cameras.camera().position_m.x;
    send("mousemove --window " + window_id + " 200 150 mousedown 1 mousemove_relative 60 0 mouseup 1");
    EXPECT_GT(game().cameras.camera().position_m.x, camera_x_m + 1);

    // A click a quarter of the way along the replay's bar goes there.
    send("key i");
    ASSERT_NE(game().replay(), nullptr);
    for (int frame = 0; frame < 2; ++frame) draw();
    send("mousemove --window " + window_id + " 109 274 click 1");
    for (int frame = 0; frame < 5 && !game().replay()->is_paused(); ++frame) draw();
    EXPECT_NEAR(game().replay()->time_s() / game().world().time_s(), 0.25, 0.03);
    send("key Escape");
    EXPECT_EQ(game().replay(), nullptr);
    for (int frame = 0; frame < 2; ++frame) draw();

    // A drag uses no tool, and a click does.
    const std::size_t hits = game().hit_log().hits().size();
    send("key v mousemove --window " + window_id + " 200 170 mousedown 1 mousemove_relative 20 0 mouseup 1");
    EXPECT_EQ(game().hit_log().hits().size(), hits);
    send("mousemove --window " + window_id + " 200 170 click 1");
    EXPECT_EQ(game().hit_log().hits().size(), hits + 1);

    send("key r key c key Tab windowsize --sync " + window_id + " 520 340");
    EXPECT_EQ(health_of(game()).overall, 1);
    EXPECT_EQ(game().cameras.mode(), CameraMode::bonnet);
    wait_until([&] { return app->window().size_px() == glm::ivec2(520, 340); });

    // The panel's first button closes it. imgui takes one step of each click so far in each frame.
    draw();
    ASSERT_TRUE(game().settings.show_settings);
    send("mousemove --window " + window_id + " 272 15 click 1");
    for (int frame = 0; frame < 30 && game().settings.show_settings; ++frame) draw();
    EXPECT_FALSE(game().settings.show_settings);

    xdotool("key ctrl+q");
    EXPECT_TRUE(app->run());
}

TEST_F(SandboxWindow, AGamepadComesAndGoesAndADroppedModelIsDriven) {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    SDL_Joystick* pad = SDL_OpenJoystick(id);
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    play_for(0.1);
    const auto speed_after_restart_mps = [&](Sint16 trigger) {
        for (const bool down : {true, false}) {
            SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_BACK, down);
            app->update(0);
        }
        SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, trigger);
        play_for(1);
        return dashboard_of(game()).speed_mps;
    };
    const float half_mps = speed_after_restart_mps(0); // a joystick's axis rests at its minimum
    EXPECT_GT(half_mps, 0.5F);
    EXPECT_GT(speed_after_restart_mps(SDL_JOYSTICK_AXIS_MAX), 1.2F * half_mps);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    play_for(0.4);
    EXPECT_GT(dashboard_of(game()).steer_rad, 0.2F);

    SDL_CloseJoystick(pad);
    SDL_DetachVirtualJoystick(id);
    play_for(0.6);
    EXPECT_NEAR(dashboard_of(game()).steer_rad, 0, 0.05F);

    drop(written(folder / "broken.glb", "glTF"));
    wait_until([&] { return !game().error.empty(); });
    EXPECT_EQ(game().player().model->name, "sedan");

    ASSERT_TRUE(write_file(folder / "my 100%s ##car.GLB", or_fail(encode_glb(test::kit::saloon()))));
    drop(folder / "my 100%s ##car.GLB");
    EXPECT_TRUE(game().garage().progress());
    wait_until([&] { return !game().garage().progress(); });
    EXPECT_EQ(game().error, "");
    EXPECT_EQ(game().player().model->name, "my 100%s ##car");
    send("keydown Up");
    play_for(1);
    EXPECT_GT(dashboard_of(game()).speed_mps, 1);
}

TEST(SandboxWithoutADisplay, SaysSo) {
    forget_displays();
    EXPECT_FALSE(has_display());
    EXPECT_NE(play({}).error().message.find("no display"), std::string::npos);
    drivers_loaded = true;
    setenv("SDL_VIDEO_DRIVER", "offscreen", 1);
    EXPECT_FALSE(has_display());
    forget_displays();
}

} // namespace
} // namespace crumple::sandbox
