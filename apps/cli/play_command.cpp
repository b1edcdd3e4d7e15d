#include "command.hpp"
#include "sandbox.hpp"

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
};

Status play(const PlayArguments& arguments) {
    sandbox::PlayOptions options{arguments.scene, arguments.car, arguments.handling};
    if (arguments.quality == "low") options.quality = RenderQuality::low;
    if (arguments.quality == "medium") options.quality = RenderQuality::medium;
    if (arguments.quality == "high") options.quality = RenderQuality::high;
    if (!arguments.size.empty()) options.window_size = {arguments.size[0], arguments.size[1]};
    return sandbox::play(options);
}

std::function<Status()> declare(CLI::App& command) {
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
    return [arguments] { return play(*arguments); };
}

const CommandRegistration registration({"play", "Drive and wreck cars in a window", declare});

} // namespace
} // namespace crumple::cli
