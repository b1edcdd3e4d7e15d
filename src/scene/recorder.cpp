#include "scene/crash_figures.hpp"
#include "world/world_state.hpp"

#include <crumple/derby.hpp>
#include <crumple/replay.hpp>
#include <crumple/swap.hpp>
#include <crumple/tools/crash.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple {
namespace {

constexpr std::size_t most_kept_frames = 64;
constexpr float most_car_seconds = 50000; // their traces take about 400 MB

// Keeps frames that are evenly spread over a run of any length, and every frame of the first impact.
class FrameKeeper {
public:
    void offer(const Simulation& simulation, bool has_crashed) {
        constexpr std::size_t crash_ticks = 9;
        if (has_crashed && crash_.size() < crash_ticks) {
            if (crash_.empty()) crash_.push_back(latest_);
            crash_.push_back(simulation.frame());
        }
        if (!has_crashed) latest_ = simulation.frame();
        if (tick_++ % stride_ != 0) return;
        spread_.push_back(simulation.frame());
        if (spread_.size() < most_kept_frames) return;
        for (std::size_t kept = 1; 2 * kept < spread_.size(); ++kept) spread_[kept] = std::move(spread_[2 * kept]);
        spread_.resize(spread_.size() / 2);
        stride_ *= 2;
    }

    // One blow is shown close up in time. A longer story is shown up to its last impact.
    std::vector<Frame> choose(const Simulation& simulation, double first_impact_s, double last_impact_s) const {
        constexpr std::size_t moments = 4;
        std::vector<Frame> frames;
        if (!crash_.empty() && last_impact_s - first_impact_s < scene::crash_window_s) {
            for (const std::size_t tick : {0, 2, 4, 8}) frames.push_back(crash_[std::min(tick, crash_.size() - 1)]);
        } else {
            const double until_s = crash_.empty() ? simulation.world().time_s() : last_impact_s;
            for (std::size_t moment = 0; moment < moments; ++moment) {
                const double time_s = until_s * static_cast<double>(moment) / moments;
                frames.push_back(
                    *std::ranges::lower_bound(spread_.begin(), spread_.end() - 1, time_s, {}, &Frame::time_s));
            }
        }
        frames.push_back(simulation.frame());
        return frames;
    }

private:
    std::vector<Frame> spread_;
    std::vector<Frame> crash_;
    Frame latest_;
    int tick_ = 0;
    int stride_ = 1;
};

class Recorder {
public:
    explicit Recorder(Simulation& simulation) : simulation_(simulation), world_(simulation.world()) {
        for (const CarId car : simulation.cars()) recording_.cars.push_back({.before = *world_.view(car)});
        detailed_until_s_.assign(recording_.cars.size(), 2 * scene::crash_window_s);
        deepest_seen_m_.resize(recording_.cars.size());
        frames_.offer(simulation, false);
    }

    void step() {
        simulation_.step();
        for (const Event& event : world_.events()) {
            recording_.events.push_back(event);
            if (event.type == EventType::impact) note_impact(event);
        }
        for (std::size_t car = 0; car < recording_.cars.size(); ++car) sample(car);
        frames_.offer(simulation_, recording_.cars[0].first_impact.has_value());
    }

    // `axis` is the line along which impacts are measured; unset, it is each impact's own.
    Recording finish(std::optional<Vec3> axis) {
        for (std::size_t car = 0; car < recording_.cars.size(); ++car) {
            CarRecord& record = recording_.cars[car];
            record.after = *world_.view(record.before.id);
            record.status = *world_.status(record.before.id);
            const scene::Crush crush = crush_of(record.before.id);
            record.residual_crush_m = crush.residual_m;
            record.deepest_crush_m = crush.deepest_m;
            if (record.first_impact) measure(car, axis);
        }
        const std::optional<Event>& first = recording_.cars[0].first_impact;
        recording_.frames = frames_.choose(simulation_, first ? first->time_s : 0, last_impact_s_);
        recording_.state_hash = world_.state_hash();
        if (const DerbyState* derby = simulation_.derby())
            recording_.derby = std::make_shared<const DerbyState>(*derby);
        return std::move(recording_);
    }

private:
    std::size_t index_of(CarId car) const {
        return std::ranges::find(simulation_.cars(), car) - simulation_.cars().begin();
    }

    bool is_rigid(CarId car) const { return !WorldState::of(world_).find(car)->uses_lattice(); }

    scene::Crush crush_of(CarId id) const {
        const Car& car = *WorldState::of(world_).find(id);
        return scene::measure_crush(car.kind->model->lattice, car.crushed_shape_m());
    }

    void note_impact(const Event& impact) {
        constexpr float telling_energy_j = 2000;
        const std::size_t car = index_of(impact.car);
        if (car == 0 && impact.energy_j > telling_energy_j) last_impact_s_ = impact.time_s;
        if (recording_.cars[car].first_impact) return;
        recording_.cars[car].first_impact = impact;
        for (const std::size_t involved : {car, impact.other_car ? index_of(impact.other_car) : car}) {
            detailed_until_s_[involved] = std::max(detailed_until_s_[involved], impact.time_s + scene::crash_window_s);
        }
    }

    // The host stops a rigid car at a stroke, and then moves it out of what it met without giving it speed. So its
    // velocity is the body's own, changing evenly through the tick, and not that of its path.
    std::span<const FloorSample> rigid_samples(const CarRecord& record) {
        const Car& car = *WorldState::of(world_).find(record.before.id);
        rigid_samples_ = car.floor_trace;
        const Vec3 from_mps = record.trace.empty() ? record.before.velocity_mps : record.trace.back().velocity_mps;
        const Vec3 to_mps = car.velocity_at_mps(Vec3(rigid_samples_.back().position_m));
        const auto count = static_cast<float>(rigid_samples_.size());
        for (std::size_t index = 0; index < rigid_samples_.size(); ++index)
            rigid_samples_[index].velocity_mps = glm::mix(from_mps, to_mps, static_cast<float>(index) / (count - 1));
        return rigid_samples_;
    }

    void sample(std::size_t car) {
        CarRecord& record = recording_.cars[car];
        const std::span<const FloorSample> samples =
            is_rigid(record.before.id) ? rigid_samples(record) : world_.floor_trace(record.before.id);
        const bool detailed = samples.front().time_s <= detailed_until_s_[car];
        record.trace.insert(record.trace.end(), detailed ? samples.begin() : samples.end() - 1, samples.end());
        if (!record.first_impact || world_.time_s() > record.first_impact->time_s + scene::crash_window_s) return;
        deepest_seen_m_[car] = std::max(deepest_seen_m_[car], crush_of(record.before.id).residual_m);
    }

    void measure(std::size_t car, std::optional<Vec3> axis) {
        CarRecord& record = recording_.cars[car];
        const Event& impact = *record.first_impact;
        const Vec3 direction = axis ? *axis * (glm::dot(*axis, impact.normal) > 0 ? -1.0F : 1.0F) : -impact.normal;
        std::span<const FloorSample> other;
        if (impact.other_car)
            other = scene::crash_window(recording_.cars[index_of(impact.other_car)].trace, impact.time_s);
        record.figures = scene::measure_impact(scene::crash_window(record.trace, impact.time_s), other, direction);
        // Two cars share the cabin's travel, and a rigid car has none, so their crush is read from their shapes.
        if (impact.other_car || is_rigid(impact.car)) record.figures.dynamic_crush_m = deepest_seen_m_[car];
    }

    Simulation& simulation_;
    const World& world_;
    Recording recording_;
    FrameKeeper frames_;
    std::vector<double> detailed_until_s_;
    std::vector<float> deepest_seen_m_;
    std::vector<FloorSample> rigid_samples_;
    double last_impact_s_ = 0;
};

Result<Recording> record(const Scene& scene, SimulationDef def, std::optional<Vec3> axis, bool with_replay,
                         AnimationRecorder* animation) {
    if (scene.cars.empty()) return Error{"the scene has no car to record"};
    if (scene.duration_s * static_cast<float>(scene.cars.size()) > most_car_seconds) {
        return Error{
            fmt::format("{} cars for {} s is past the limit of {} car-seconds in one recording; shorten its duration",
                        scene.cars.size(), scene.duration_s, most_car_seconds)};
    }
    def.world.record_floors = true;
    const auto simulation = Simulation::create(scene, def);
    if (!simulation) return simulation.error();
    Recorder recorder(**simulation);
    World& world = (*simulation)->world();
    if (const Status started = with_replay ? start_recording(world, (*simulation)->host()) : Status(); !started)
        return started.error();
    const auto animate = [&] { return animation != nullptr ? animation->add((*simulation)->frame()) : Status(); };
    if (const Status added = animate(); !added) return added.error();
    while (world.time_s() < scene.duration_s - 0.5 * world.tick_s()) {
        recorder.step();
        if (const Status added = animate(); !added) return added.error();
        if (world.time_s() > 2 * scene::crash_window_s && (*simulation)->is_at_rest()) break;
    }
    Result<Bytes> replay = with_replay ? encode_replay(world) : Bytes();
    if (!replay) return replay.error();
    Recording recording = recorder.finish(axis);
    recording.replay = *std::move(replay);
    return recording;
}

} // namespace

Result<Recording> record_scene(const Scene& scene, const SimulationDef& def, bool with_replay,
                               AnimationRecorder* animation) {
    Result<Recording> recording = record(scene, def, std::nullopt, with_replay, animation);
    if (!recording) return recording;
    recording->test = "scene";
    recording->title = scene.name;
    recording->speed_kmh = glm::length(scene.cars[0].def.state.velocity_mps) * kmh_per_mps;
    return recording;
}

Result<Recording> record_crash(const CrashDef& crash, const SimulationDef& def, AnimationRecorder* animation) {
    if (!crash.car) return Error{"a crash needs a car"};
    if (!(crash.speed_mps > 0)) return Error{"a crash needs a speed above zero"};
    const Scene scene = crash_scene(crash);
    const bool rolls = crash.test == CrashTest::rollover;
    Result<Recording> recording =
        record(scene, def, rolls ? std::nullopt : std::optional(Vec3(0, 0, 1)), false, animation);
    if (!recording) return recording;
    recording->test = scene.name;
    recording->speed_kmh = crash.speed_mps * kmh_per_mps;
    recording->title = fmt::format("{}: {} at {:.4g} km/h", crash.car->name, scene.name, recording->speed_kmh);
    if (crash.damage.model != DamageModel::lattice)
        recording->title += fmt::format(" ({})", damage_model_names[static_cast<int>(crash.damage.model)]);
    // A car that is too slow for an impact, or that never leaves its wheels, is timed from its release.
    if (const auto& impact = recording->cars[0].first_impact) recording->zero_s = impact->time_s;
    return recording;
}

} // namespace crumple
