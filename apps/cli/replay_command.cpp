#include "arguments.hpp"
#include "command.hpp"

#include <crumple/jolt.hpp>
#include <crumple/replay.hpp>

#include <fmt/format.h>

namespace crumple::cli {
namespace {

struct ReplayOptions {
    std::string file;
    int threads = 1;
    bool scalar = false;
};

Status replay(const ReplayOptions& options) {
    const Result<Replay> recorded = Replay::load(options.file);
    if (!recorded) return recorded.error();
    const std::unique_ptr<JoltHost> host = JoltHost::create({.threads = options.threads});
    WorldDef def = recorded->world_def();
    def.tasks = options.threads > 1 ? host.get() : nullptr;
    def.simd = !options.scalar;
    World world(*host, def);
    const Result<ReplayOutcome> outcome = recorded->play(world, *host);
    if (!outcome) return Error{options.file + ": " + outcome.error().message};
    if (const auto tick = outcome->first_differing_tick) {
        return Error{fmt::format("{} first differs in tick {} of {}, at {:.3f} s: its hash is {:016x}, but was {:016x}",
                                 options.file, *tick, recorded->tick_count(), world.time_s(), outcome->hash,
                                 outcome->recorded_hash)};
    }
    fmt::print("All {} ticks are as recorded. State hash: {:016x}\n", outcome->ticks, outcome->hash);
    return {};
}

std::function<Status()> declare_replay(CLI::App& command) {
    const auto options = std::make_shared<ReplayOptions>();
    command.add_option("FILE", options->file, "A replay, as `sim --record` writes")->required()->check(not_empty);
    command.add_option("--threads", options->threads, "Threads to simulate on")->check(CLI::Range(1, 64));
    command.add_flag("--scalar", options->scalar, "Use the scalar reference kernels, which give the same result");
    return [options] { return replay(*options); };
}

const CommandRegistration replay_command({"replay", "Play a replay, and report the first tick that differs",
                                          declare_replay});

} // namespace
} // namespace crumple::cli
