#include "cues.hpp"

#include <crumple/driving.hpp>
#include <crumple/throttle.hpp>

#include <algorithm>

namespace crumple::sound {
namespace {

constexpr float bang_from_j = 2500;   // a sedan into a wall at about 7 km/h
constexpr float crash_from_j = 25000; // and at 22
constexpr float loudest_impact_j = 250000;
// Six decibels for each tenfold energy, so that a nudge is still heard beside a wreck.
constexpr float impact_exponent = 0.3F;
constexpr float loudest_skid_mps = 15;
constexpr float full_revs_rpm = 6500;

Cue impact_cue(const Event& event) {
    const float energy_j = event.energy_j;
    const float gain = std::pow(std::clamp(energy_j / loudest_impact_j, 0.0F, 1.0F), impact_exponent);
    const Clip clip = energy_j >= crash_from_j ? Clip::crash : energy_j >= bang_from_j ? Clip::bang : Clip::knock;
    return {.clip = clip, .position_m = event.point_m, .gain = gain, .pitch = 1.1F - 0.2F * gain};
}

std::optional<Cue> cue_of(const Event& event) {
    const auto shot = [&](Clip clip, float gain, float pitch = 1) {
        return Cue{.clip = clip, .position_m = event.point_m, .gain = gain, .pitch = pitch};
    };
    switch (event.type) {
        case EventType::impact:
            return impact_cue(event);
        case EventType::glass_cracked:
            return shot(Clip::glass_crack, 0.35F);
        case EventType::glass_broken:
            return shot(Clip::glass_shatter, 0.55F);
        case EventType::lamp_broken:
            return shot(Clip::glass_shatter, 0.18F, 1.4F);
        case EventType::latch_opened:
        case EventType::latch_closed:
            return shot(Clip::clank, 0.12F, 1.2F);
        case EventType::joint_broken:
            return shot(Clip::clank, 0.22F);
        case EventType::wheel_lost:
            return shot(Clip::clank, 0.45F, 0.6F);
        case EventType::tyre_punctured:
            return shot(Clip::tyre_burst, 0.55F);
        case EventType::crater:
            return shot(Clip::blast, 1);
        default:
            return std::nullopt;
    }
}

// A hit between two cars is an event for each, and one sound.
bool is_second_of_pair(const Event& event, std::span<const Event> earlier) {
    return event.type == EventType::impact && event.other_car && std::ranges::any_of(earlier, [&](const Event& other) {
               return other.type == EventType::impact && other.car == event.other_car && other.other_car == event.car &&
                      other.time_s == event.time_s;
           });
}

void cue_engine(const CarView& car, const EngineReading& engine, std::vector<Cue>& cues) {
    if (!(engine.rpm > 0)) return;
    const float revs = std::min(engine.rpm / full_revs_rpm, 1.0F);
    const float load = std::clamp(engine.load, 0.0F, 1.0F);
    Cue cue{Clip::engine_hum, car.id, car.pose.position_m, car.velocity_mps};
    cue.pitch = engine.rpm / clip_rpm;
    cue.gain = 0.13F + 0.12F * revs + 0.05F * load;
    cues.push_back(cue);
    cue.clip = Clip::engine_roar;
    cue.gain = (0.12F + 0.88F * load) * (0.16F + 0.2F * revs);
    cues.push_back(cue);
}

void cue_skids(const CarView& car, std::vector<Cue>& cues) {
    constexpr std::array skids{std::pair{SkidSound::tarmac, Clip::skid_squeal},
                               std::pair{SkidSound::gravel, Clip::skid_gravel},
                               std::pair{SkidSound::soft, Clip::skid_soft}};
    for (const auto& [sound, clip] : skids) {
        float skid = 0;
        Vec3 moment_m{0};
        for (const WheelView& wheel : car.wheels) {
            if (!wheel.on_ground || wheel.lost || builtin_surface(wheel.surface).skid_sound != sound) continue;
            skid += wheel.skid;
            moment_m += wheel.skid * wheel.contact_m;
        }
        if (!(skid > 0)) continue;
        const float speed = std::min(glm::length(car.velocity_mps) / loudest_skid_mps, 1.0F);
        // Unrelated noises add by power.
        const float gain = std::sqrt(std::min(skid / 4, 1.0F)) * (0.28F + 0.17F * speed);
        cues.push_back({clip, car.id, moment_m / skid, car.velocity_mps, gain, 0.85F + 0.2F * speed});
    }
}

void cue_scrape(const CarView& car, std::span<const Scrape> scrapes, std::vector<Cue>& cues) {
    const Scrape* worst = nullptr;
    for (const Scrape& scrape : scrapes) {
        if (scrape.car == car.id && (worst == nullptr || scrape.severity > worst->severity)) worst = &scrape;
    }
    if (worst == nullptr) return;
    const float severity = worst->severity;
    cues.push_back(
        {Clip::scrape, car.id, worst->point_m, car.velocity_mps, 0.15F + 0.45F * severity, 0.75F + 0.5F * severity});
}

} // namespace

Readings take_readings(const World& world) {
    Readings readings{.scrapes = ongoing_scrapes(world)};
    for (const CarId car : world.cars()) {
        const Dashboard dials = dashboard(world, car);
        if (dials.engine_running)
            readings.engines.push_back({car, dials.engine_rpm, throttle_of(world, car) * dials.engine_power});
    }
    return readings;
}

void cue_events(std::span<const Event> events, std::vector<Cue>& cues) {
    for (std::size_t index = 0; index < events.size(); ++index) {
        if (events[index].is_old || is_second_of_pair(events[index], events.first(index))) continue;
        if (const std::optional<Cue> cue = cue_of(events[index])) cues.push_back(*cue);
    }
}

void cue_loops(const Frame& frame, const Readings& readings, std::vector<Cue>& cues) {
    for (const CarView& car : frame.cars) {
        const auto engine = std::ranges::find(readings.engines, car.id, &EngineReading::car);
        if (engine != readings.engines.end()) cue_engine(car, *engine, cues);
        cue_skids(car, cues);
        cue_scrape(car, readings.scrapes, cues);
    }
}

} // namespace crumple::sound
