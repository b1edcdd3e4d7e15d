#include "arguments.hpp"
#include "command.hpp"
#include "sandbox.hpp"

#include <crumple/derby.hpp>

#include <CLI/CLI.hpp>

namespace crumple::cli {
namespace {

constexpr int smallest_window = 240;
constexpr int largest_window = 8192;

struct PlayArguments {
    std::string scene;
    std::string car;
    std::string handling;
    std::string quality = "auto";
    std::vector<int> size;
    sandbox::PlayOptions options;
};

Status play(const PlayArguments& arguments) {
    sandbox::PlayOptions options = arguments.options;
    // Written so that NaN fails.
    if (!(options.volume >= 0 && options.volume <= 1)) return Error{"--volume must be from 0 to 1"};
    options.scene_file = arguments.scene;
    options.car = arguments.car;
    options.handling_file = arguments.handling;
    if (arguments.quality == "low") options.quality = RenderQuality::low;
    if (arguments.quality == "medium") options.quality = RenderQuality::medium;
    if (arguments.quality == "high") options.quality = RenderQuality::high;
    if (!arguments.size.empty()) options.window_size = {arguments.size[0], arguments.size[1]};
    return sandbox::play(options);
}

std::function<Status()> declare_play(CLI::App& command) {
    const auto arguments = std::make_shared<PlayArguments>();
    command.add_option("scene", arguments->scene,
                       "A scene's TOML file, or a track's model (default: the proving ground)");
    command.add_option("--car", arguments->car, "A stock name, a .crumple file or a model, for the scene's first car");
    command.add_option("--handling", arguments->handling, "A handling TOML file, read again whenever it is saved");
    command.add_option("--quality", arguments->quality, "Of the picture; auto drops it on a slow renderer")
        ->check(CLI::IsMember({"auto", "low", "medium", "high"}));
    command.add_option("--size", arguments->size, "Of the window, such as 1280x720")
        ->expected(2)
        ->delimiter('x')
        ->allow_extra_args(false)
        ->check(CLI::Range(smallest_window, largest_window));
    sandbox::PlayOptions& options = arguments->options;
    command.add_option("--cars", options.derby_cars, "How many take part in the scene's derby, you among them")
        ->check(CLI::Range(1, most_derby_cars));
    command.add_option("--volume", options.volume, "From 0, which opens no audio device, to 1")->check(plain_number);
    CLI::Option* host = command.add_flag("--host", options.host, "Let others join over UDP");
    command.add_option("--listen", options.listen, "The address to host on; 0.0.0.0 lets other machines in")
        ->capture_default_str()
        ->check(not_empty)
        ->needs(host);
    command.add_option("--port", options.port, "The UDP port to host on (default: 27460)")
        ->check(not_empty)
        ->needs(host);
    command.add_option("--join", options.join, "Join the server at HOST or HOST:PORT, which has the same scene")
        ->check(not_empty)
        ->excludes(host);
    command.add_option("--password", options.password, "Of the server")->envname("CRUMPLE_PASSWORD");
    return [arguments] { return play(*arguments); };
}

const CommandRegistration play_command({"play", "Drive and wreck cars in a window", declare_play});

} // namespace
} // namespace crumple::cli
