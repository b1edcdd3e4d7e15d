// Records a world. Its outline after each tick is compared with that before the next, to notice what no input explains.
#include "world/hand_hits_state.hpp"
#include "world/saves/replay_format.hpp"
#include "world/saves/replay_hooks.hpp"
#include "world/saves/snapshot.hpp"

#include <crumple/car_file.hpp>

#include <algorithm>

namespace crumple {
namespace {

class Recorder final : public WorldReplay {
public:
    // Throws Failure.
    Recorder(const World& world, const HostSaves& host) : world_(world), host_(host), start_(snapshot()) {
        remember(WorldState::of(world));
    }

    void before_tick(WorldState& world) override {
        if (failure_) return;
        note_changes(world);
        if (needs_snapshot_) {
            Result<Bytes> taken = catch_failure("", [&] { return snapshot(); });
            if (!taken) failure_ = taken.error();
            tick_ = {taken ? *std::move(taken) : Bytes()};
            return;
        }
        for (const auto& car : world.cars) {
            write_hands(*car, scratch_);
            if (scratch_ != hands_[car->id]) tick_.hands.push_back({car->id, scratch_});
        }
        if (!world.hand_hits || world.hand_hits->waiting.empty()) return;
        Archive archive(tick_.hits);
        transfer_hand_hits(archive, world);
    }

    void after_tick(WorldState& world) override {
        if (failure_) return;
        tick_.hash = world_.state_hash();
        Archive archive(ticks_);
        transfer_tick(archive, tick_);
        ++tick_count_;
        tick_ = {};
        needs_snapshot_ = false;
        remember(world);
        if (ticks_.size() <= save_limit_bytes) return;
        failure_ = Error{"the replay has passed the limit of 1 GiB"};
        ticks_ = {};
    }

    Status apply(World& world, const WorldInput& input) {
        note_changes(WorldState::of(world));
        if (Status done = carry_out(world, input); !done) return done;
        tick_.inputs.push_back(input);
        write_outline(WorldState::of(world), outline_);
        return {};
    }

    void ask_for_snapshot() { needs_snapshot_ = true; }

    Bytes encode() const {
        if (failure_) throw Failure(failure_->message);
        Bytes file(Envelope::header_bytes);
        Archive archive(file);
        WorldDef def = WorldState::of(world_).def;
        transfer_world_def(archive, def);
        archive.count(models_.size());
        for (const SharedCarModel& model : models_) {
            Bytes bytes = or_fail(encode_car(*model));
            archive(bytes);
        }
        archive(for_writing(start_));
        archive.count(tick_count_);
        archive.bytes(for_writing(ticks_).data(), ticks_.size());
        replay_envelope.seal(file);
        return file;
    }

private:
    static void write_hands(Car& car, Bytes& bytes) {
        bytes.clear();
        Archive archive(bytes);
        transfer_hands(archive, car);
    }

    void keep_model(const CarKind& kind) {
        const auto key = std::pair(fingerprint_of(kind), kind.model->name);
        if (std::ranges::find(model_keys_, key) != model_keys_.end()) return;
        model_keys_.push_back(key);
        models_.push_back(kind.model);
    }

    Bytes snapshot() {
        for (const auto& car : WorldState::of(world_).cars) keep_model(*car->kind);
        for (const auto& spare : WorldState::of(world_).pool) keep_model(*spare->kind);
        return or_fail(encode_snapshot(world_, host_));
    }

    void remember(const WorldState& world) {
        write_outline(world, outline_);
        if (hands_.size() > 2 * world.cars.size()) hands_.clear();
        for (const auto& car : world.cars) write_hands(*car, hands_[car->id]);
    }

    void note_changes(const WorldState& world) {
        if (needs_snapshot_) return;
        write_outline(world, scratch_);
        needs_snapshot_ = scratch_ != outline_;
    }

    const World& world_;
    const HostSaves& host_;
    std::vector<SharedCarModel> models_;
    std::vector<std::pair<std::uint64_t, std::string>> model_keys_;
    Bytes start_;
    Bytes ticks_;
    std::size_t tick_count_ = 0;
    std::optional<Error> failure_;

    ReplayTick tick_; // the coming one
    bool needs_snapshot_ = false;
    Bytes outline_;
    std::map<CarId, Bytes> hands_; // after the last tick
    Bytes scratch_;
};

Recorder* recorder_of(const World& world) {
    return static_cast<Recorder*>(WorldState::of(world).replay.get());
}

} // namespace

Status start_recording(World& world, const HostSaves& host) {
    Result<std::unique_ptr<Recorder>> made = catch_failure("", [&] { return std::make_unique<Recorder>(world, host); });
    if (!made) return made.error();
    WorldState::of(world).replay = {made->release(), [](WorldReplay* recorder) { delete recorder; }};
    return {};
}

bool is_recording(const World& world) {
    return recorder_of(world) != nullptr;
}

void stop_recording(World& world) {
    WorldState::of(world).replay.reset();
}

Result<Bytes> encode_replay(const World& world) {
    if (!is_recording(world)) return Error{"this world is not being recorded"};
    return catch_failure("", [&] { return recorder_of(world)->encode(); });
}

Status save_replay(const std::filesystem::path& path, const World& world) {
    const Result<Bytes> bytes = encode_replay(world);
    return bytes ? write_file(path, *bytes) : Error{"cannot save " + path.string() + ": " + bytes.error().message};
}

void note_outside_change(World& world) {
    if (is_recording(world)) recorder_of(world)->ask_for_snapshot();
}

Status apply_input(World& world, const WorldInput& input) {
    return is_recording(world) ? recorder_of(world)->apply(world, input) : carry_out(world, input);
}

} // namespace crumple
