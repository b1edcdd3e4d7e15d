#include "playing.hpp"
#include "support/program.hpp"

#include <future>
#include <thread>

namespace crumple::sandbox {
namespace {

// A frame every few milliseconds, for about 16 s at most.
template <class Frame>
bool play_until(const Frame& frame) {
    for (int count = 0; count < 4000; ++count) {
        if (frame()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    return false;
}

class SandboxOnline : public testing::Test {
protected:
    test::ScratchFolder folder;
    PlayOptions options{.scene_file = written(folder / "scene.toml", wall_scene),
                        .stock_folder = test::stock_folder(),
                        .password = "derby"};
};

TEST_F(SandboxOnline, AGuestDrivesIntoAWallAndTheHostSeesIt) {
    PlayOptions hosted = options;
    hosted.host = true;
    hosted.port = 0;
    std::optional<Game> host = or_fail(Game::create(hosted));
    const std::string said = host->feed().lines().back().text;
    ASSERT_TRUE(said.starts_with("Hosting on 127.0.0.1:")) << said;
    options.join = said.substr(said.rfind(' ') + 1);
    auto joining = std::async(std::launch::async, [&] { return Game::create(options); });
    ASSERT_TRUE(play_until([&] {
        host->update({}, frame_s);
        return joining.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }));
    Game guest = or_fail(joining.get());
    ASSERT_EQ(guest.frame().cars.size(), 2U);

    guest.update({.actions = {Action::repair, Action::pause, Action::restart}}, frame_s);
    EXPECT_EQ(lines_with(guest.feed(), "Only the host"), 1);
    EXPECT_FALSE(guest.settings.paused);
    EXPECT_TRUE(play_until([&] {
        host->update({}, frame_s);
        guest.update({.arrows = {.up = true}}, frame_s);
        return health_of(guest).overall < 1;
    }));
    EXPECT_LT(host->world().status(host->frame().cars.back().id)->health.overall, 1);
    EXPECT_EQ(health_of(*host).overall, 1);

    host.reset();
    EXPECT_TRUE(play_until([&] {
        guest.update({}, frame_s);
        return guest.error == "You are alone now: the server ended the session";
    }));
}

TEST_F(SandboxOnline, ServeListensOnLoopbackAndLetsAPlayerIn) {
    // The port is free until the server takes it.
    const PeerAddress address =
        or_fail(online::UdpSocket::listen(or_fail(online::resolve(online::loopback, 0)))).address();
    const std::string script = R"("$0" serve scene.toml --password derby --port "$1" --duration 25 >out & server=$!
        for _ in $(seq 500); do grep -q left out && break; sleep 0.05; done; kill $server; wait $server && cat out)";
    auto serving = std::async(std::launch::async, [&] {
        return test::run_program({"bash", "-c", script, (test::build_folder() / "bin" / "crumple").string(),
                                  std::to_string(address & 0xFFFFU)},
                                 folder.path());
    });
    options.join = online::address_text(address);
    EXPECT_EQ(or_fail(Game::create(options)).frame().cars.size(), 1U);
    const test::Ran ran = serving.get();
    EXPECT_EQ(ran.out, "Listening on " + options.join + "\nPlayer 1 joined\nPlayer 1 left\n") << ran.errors;
}

} // namespace
} // namespace crumple::sandbox
