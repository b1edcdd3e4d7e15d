// Recordings of all that is done to a world, which play back to the same bits. See docs/saves.md.
#pragma once

#include <crumple/blast.hpp>
#include <crumple/handling.hpp>
#include <crumple/repair.hpp>
#include <crumple/saves.hpp>

namespace crumple {

inline constexpr std::uint32_t replay_file_version = 1;

// Controls, forces and hits made by hand are recorded by themselves, in a few bytes. So is whatever goes through
// `apply_input`. Any other change between ticks is noticed, and costs a snapshot.
// `host` is the world's own. It drops any earlier recording.
Status start_recording(World& world, const HostSaves& host);
bool is_recording(const World& world);
void stop_recording(World& world);
// Of the ticks so far, with the models of their cars. The recording goes on.
Result<Bytes> encode_replay(const World& world);
// Atomic. Errors name the file.
Status save_replay(const std::filesystem::path& path, const World& world);
// Makes the next tick start from a snapshot, for a change that a recording would not notice, such as a repainted body.
void note_outside_change(World& world);

// Each calls the function of that name. Those that need no part, pane, wheel or lamp ignore the index.
enum class CarAction : std::uint8_t {
    remove_car,
    open_part,
    shut_part,
    unlatch_part,
    detach_part,
    refit_part,
    fit_new_part,
    break_pane,
    replace_pane,
    puncture_tyre,
    replace_tyre,
    replace_wheel,
    replace_lamp,
    replace_radiator,
    replace_engine,
    respray,
    stop_straightening,
    repair_all,
};

struct CarInput {
    CarId car;
    CarAction action = CarAction::repair_all;
    int index = 0;
};
struct TeleportInput {
    CarId car;
    BodyState state;
};
struct DamageInput {
    CarId car;
    DamageSettings damage;
};
struct HandlingInput {
    CarId car;
    Handling handling;
};
struct StraightenInput {
    CarId car;
    StraightenDef def;
};
// Moves a body of the host that is no car, such as a lift or a gate.
struct BodyInput {
    BodyId body;
    BodyState state;
};

using WorldInput =
    std::variant<CarInput, TeleportInput, DamageInput, HandlingInput, StraightenInput, BodyInput, BlastDef>;

// Does it, whether or not the world is being recorded.
Status apply_input(World& world, const WorldInput& input);

struct ReplayOutcome {
    std::uint64_t ticks = 0; // played
    // Counted from 0 at the start of the recording. Playing stops after it.
    std::optional<std::uint64_t> first_differing_tick;
    std::uint64_t recorded_hash = 0; // after the last tick that was played
    std::uint64_t hash = 0;
};

// Immutable, and cheap to copy.
class Replay {
public:
    static Result<Replay> decode(std::span<const std::uint8_t> bytes);
    static Result<Replay> load(const std::filesystem::path& path);

    // For the world to play it in. Threads and SIMD are the caller's choice.
    WorldDef world_def() const;
    std::uint64_t tick_count() const;
    std::span<const SharedCarModel> models() const;

    // Replaces all that is in the world and its host with what the recording starts from.
    Status rewind(World& world, HostSaves& host) const;
    // Takes one tick, counted from 0, in a world that has taken those before it.
    Result<ReplayOutcome> play_tick(World& world, HostSaves& host, std::uint64_t tick) const;
    // Rewinds, then plays to the end or to the first tick that differs.
    Result<ReplayOutcome> play(World& world, HostSaves& host) const;

private:
    struct Content;
    explicit Replay(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

    std::shared_ptr<const Content> content_;
};

} // namespace crumple
