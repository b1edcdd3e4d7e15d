#include "command.hpp"
#include "sandbox.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

// What to do when given no arguments.
std::vector<const char*> first_run() {
    if (crumple::sandbox::has_display()) return {"crumple", "play"};
    std::fputs("crumple: there is no display for the sandbox, so here is a crash instead\n", stderr);
    return {"crumple", "crash", "sedan", "--test", "wall", "--speed", "56", "--out", "out"};
}

int run(const std::vector<const char*>& words) {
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
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const bool unknown = app.get_subcommands().empty();
        const std::string cause = unknown ? "there is no command \"" + std::string(words[1]) + "\"" : error.what();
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
        return run(argc > 1 ? std::vector<const char*>(argv, argv + argc) : first_run());
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "crumple: %s\n", failure.what());
        return failure_status;
    }
}
