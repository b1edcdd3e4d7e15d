#include "world/saves/replay_format.hpp"

#include <crumple/car_file.hpp>

namespace crumple {

struct Replay::Content {
    WorldDef def;
    std::vector<SharedCarModel> models;
    Bytes start;
    // Ticks are kept as they were written, which is a fraction of the size.
    Bytes ticks;
    std::vector<std::size_t> tick_starts;
    std::uint32_t version = 0;
};

namespace {

// Whether each input could be given, which it cannot in a world that has gone another way.
bool give_inputs(World& world, const ReplayTick& tick, std::uint32_t version) {
    WorldState& state = WorldState::of(world);
    bool fits = true;
    for (const WorldInput& input : tick.inputs) fits = carry_out(world, input) && fits;
    for (const auto& [id, bytes] : tick.hands) {
        Car* car = state.find(id);
        fits = fits && car != nullptr;
        if (car == nullptr) continue;
        // A trial on a copy, so that bad numbers never reach the world.
        Car trial(id, car->body, car->kind, CarDef{car->kind->model});
        for (Car* reader : {&trial, car}) {
            Archive archive(bytes, version);
            transfer_hands(archive, *reader);
            archive.require_end();
        }
    }
    if (!tick.snapshot.empty()) return fits;
    const Bytes no_hits{0};
    Archive archive(tick.hits.empty() ? no_hits : tick.hits, version);
    transfer_hand_hits(archive, state);
    archive.require_end();
    return fits;
}

} // namespace

Result<Replay> Replay::decode(std::span<const std::uint8_t> bytes) {
    return catch_failure("", [&] {
        const auto content = std::make_shared<Content>();
        Archive archive = replay_envelope.open(bytes);
        content->version = archive.version();
        transfer_world_def(archive, content->def);
        archive.list(content->models, [&](SharedCarModel& model) {
            Bytes file;
            archive(file);
            model = std::make_shared<const CarModel>(or_fail(decode_car(file)));
        });
        archive(content->start);
        const std::size_t count = archive.count(0);
        const std::span<const std::uint8_t> ticks = archive.rest();
        content->ticks.assign(ticks.begin(), ticks.end());
        while (content->tick_starts.size() < count) {
            content->tick_starts.push_back(ticks.size() - archive.rest().size());
            ReplayTick tick;
            transfer_tick(archive, tick);
        }
        archive.require_end();
        return Replay(content);
    });
}

Result<Replay> Replay::load(const std::filesystem::path& path) {
    const Result<Bytes> bytes = read_file(path, save_limit_bytes);
    if (!bytes) return bytes.error();
    Result<Replay> replay = decode(*bytes);
    if (!replay) return Error{path.string() + ": " + replay.error().message};
    return replay;
}

WorldDef Replay::world_def() const {
    return content_->def;
}

std::uint64_t Replay::tick_count() const {
    return content_->tick_starts.size();
}

std::span<const SharedCarModel> Replay::models() const {
    return content_->models;
}

Status Replay::rewind(World& world, HostSaves& host) const {
    return restore_snapshot(world, host, content_->start, content_->models);
}

Result<ReplayOutcome> Replay::play_tick(World& world, HostSaves& host, std::uint64_t tick) const {
    if (tick >= tick_count()) return Error{"the replay has no tick " + std::to_string(tick)};
    return catch_failure("tick " + std::to_string(tick), [&] {
        const std::size_t start = content_->tick_starts[static_cast<std::size_t>(tick)];
        Archive archive(std::span(content_->ticks).subspan(start), content_->version);
        ReplayTick recorded;
        transfer_tick(archive, recorded);
        if (!recorded.snapshot.empty()) or_fail(restore_snapshot(world, host, recorded.snapshot, content_->models));
        const bool fits = give_inputs(world, recorded, content_->version);
        world.step();
        ReplayOutcome outcome{tick + 1, std::nullopt, recorded.hash, world.state_hash()};
        if (!fits || outcome.hash != outcome.recorded_hash) outcome.first_differing_tick = tick;
        return outcome;
    });
}

Result<ReplayOutcome> Replay::play(World& world, HostSaves& host) const {
    if (const Status rewound = rewind(world, host); !rewound) return rewound.error();
    Result<ReplayOutcome> outcome = ReplayOutcome{0, std::nullopt, world.state_hash(), world.state_hash()};
    while (outcome && !outcome->first_differing_tick && outcome->ticks < tick_count())
        outcome = play_tick(world, host, outcome->ticks);
    return outcome;
}

} // namespace crumple
