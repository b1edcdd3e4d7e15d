#include "command.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

int run(int argc, char** argv) {
    using namespace crumple;
    CLI::App app("Cars that crash like real ones.", "crumple");
    app.require_subcommand(1);
    app.set_version_flag("--version", CRUMPLE_VERSION);
    std::ranges::sort(cli::commands(), {}, &cli::Command::name);
    std::vector<std::pair<CLI::App*, std::function<Status()>>> actions;
    for (const cli::Command& command : cli::commands()) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        actions.emplace_back(parser, command.declare(*parser));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const bool unknown = argc > 1 && app.get_subcommands().empty();
        const std::string cause = unknown ? "there is no command \"" + std::string(argv[1]) + "\"" : error.what();
        std::fprintf(stderr, "crumple: %s (see --help)\n", cause.c_str());
        return usage_status;
    }
    for (const auto& [parser, action] : actions) {
        if (!parser->parsed()) continue;
        if (const Status status = action(); !status) {
            std::fprintf(stderr, "crumple: %s\n", status.error().message.c_str());
            return failure_status;
        }
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "crumple: %s\n", failure.what());
        return failure_status;
    }
}
