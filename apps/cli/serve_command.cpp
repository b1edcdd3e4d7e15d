#include "arguments.hpp"
#include "command.hpp"
#include "online/hosting.hpp"

#include <fmt/format.h>

#include <csignal>
#include <thread>

namespace crumple::cli {
namespace {

constexpr double longest_lag_s = 0.25;

struct ServeOptions {
    std::string scene;
    std::string car;
    online::HostingDef hosting;
    double duration_s = std::numeric_limits<double>::infinity();
    int threads = 1;
};

volatile std::sig_atomic_t is_interrupted = 0;

Result<Scene> scene_of(const ServeOptions& options) {
    const std::filesystem::path stock = default_stock_folder();
    const std::filesystem::path proving_ground = (stock / "../scenes/proving_ground.toml").lexically_normal();
    Result<Scene> scene =
        read_scene(options.scene.empty() ? proving_ground : std::filesystem::path(options.scene), stock);
    if (!scene) return scene;
    print_warnings(scene->warnings);
    if (options.car.empty() && !scene->cars.empty()) return scene;
    const Result<SharedCarModel> model = load_car_argument(options.car.empty() ? "sedan" : options.car);
    if (!model) return model.error();
    if (scene->cars.empty()) scene->cars.emplace_back();
    const CarDef first = scene->cars.front().def;
    scene->cars.front() = {{*model, first.state, std::nullopt, first.damage}};
    return scene;
}

Status serve(const ServeOptions& options) {
    if (!(options.duration_s > 0)) return Error{"--duration must be above zero"};
    const Result<Scene> scene = scene_of(options);
    if (!scene) return scene.error();
    const auto simulation = Simulation::create(*scene, {.threads = options.threads});
    if (!simulation) return simulation.error();
    Result<online::Hosting> hosting = online::Hosting::open(**simulation, *scene, options.hosting);
    if (!hosting) return hosting.error();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
    fmt::print("Listening on {}\n", online::address_text(hosting->address()));

    const double start_s = online::steady_s();
    for (double due_s = start_s; is_interrupted == 0 && due_s - start_s < options.duration_s;) {
        hosting->receive();
        (*simulation)->step();
        hosting->send();
        for (const ClientEvent& event : hosting->server().events())
            fmt::print("Player {} {}\n", event.client.value,
                       event.type == ClientEvent::Type::joined ? "joined" : "left");
        std::fflush(stdout);
        due_s = std::max(due_s + (*simulation)->world().tick_s(), online::steady_s() - longest_lag_s);
        std::this_thread::sleep_for(std::chrono::duration<double>(due_s - online::steady_s()));
    }
    hosting->close();
    return {};
}

std::function<Status()> declare_serve(CLI::App& command) {
    const auto options = std::make_shared<ServeOptions>();
    online::HostingDef& hosting = options->hosting;
    command.add_option("scene", options->scene, "A scene's TOML file (default: the proving ground)");
    command.add_option("--car", options->car, "A stock name, a .crumple file or a model, for the players' cars");
    command.add_option("--listen", hosting.listen, "The address to listen on; 0.0.0.0 lets other machines in")
        ->capture_default_str()
        ->check(not_empty);
    command.add_option("--port", hosting.port, "The UDP port; 0 takes a free one")
        ->capture_default_str()
        ->check(not_empty);
    command.add_option("--password", hosting.server.password, "That players must give")->envname("CRUMPLE_PASSWORD");
    command.add_option("--players", hosting.server.client_limit, "The most that may join")
        ->capture_default_str()
        ->check(CLI::Range(1, most_clients));
    command.add_option("--duration", options->duration_s, "Stop after this many seconds")->check(plain_number);
    command.add_option("--threads", options->threads, "Threads to simulate on")->check(CLI::Range(1, 64));
    return [options] { return serve(*options); };
}

const CommandRegistration serve_command({"serve", "Host a scene over UDP, with no window, for `play --join`",
                                         declare_serve});

} // namespace
} // namespace crumple::cli
