#include "benchmark.hpp"
#include "core/failure.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "ground/ground.hpp"

namespace crumple::bench {
namespace {

constexpr int many_patches = 10'000;
constexpr float field_m = 1000;
constexpr int painted_bodies = 1000;
constexpr int rounds = 7;

struct Probe {
    BodyId body;
    Vec3 point_m{0};
};

Vec3 somewhere(Random& random) {
    return {random.between(0, field_m), 0, random.between(0, field_m)};
}

std::vector<PatchDef> scattered_patches(int count) {
    constexpr std::array kinds = {SurfaceId::puddle, SurfaceId::oil, SurfaceId::rumble};
    Random random(1);
    std::vector<PatchDef> patches(count);
    for (PatchDef& patch : patches) {
        patch = {.surface = kinds[random.below(kinds.size())],
                 .pose = {somewhere(random), trig::rotation({0, 1, 0}, random.between(0, pi))},
                 .size_m = {random.between(1, 6), 0.1F, random.between(1, 6)},
                 .outline_seed = static_cast<std::uint32_t>(random.next())};
    }
    return patches;
}

// The wheels of 100 cars at 25 m/s, tick by tick, as a world would ask.
std::vector<Probe> wheel_tracks() {
    constexpr int cars = 100;
    constexpr int ticks = 300;
    constexpr float step_m = 25.0F / 60;
    Random random(2);
    std::vector<Pose> starts(cars);
    for (Pose& start : starts) start = {somewhere(random), trig::rotation({0, 1, 0}, random.between(0, 2 * pi))};
    std::vector<Probe> probes;
    for (int tick = 0; tick < ticks; ++tick) {
        for (std::uint32_t car = 0; car < cars; ++car) {
            for (const Vec3 wheel_m :
                 {Vec3(0.8F, 0, 1.4F), Vec3(-0.8F, 0, 1.4F), Vec3(0.8F, 0, -1.4F), Vec3(-0.8F, 0, -1.4F)}) {
                probes.push_back(
                    {{1 + car}, starts[car].to_world(wheel_m + Vec3(0, 0, step_m * static_cast<float>(tick)))});
            }
        }
    }
    return probes;
}

ground::Ground ground_with(const std::vector<PatchDef>& patches) {
    ground::Ground ground;
    for (std::uint32_t body = 1; body <= painted_bodies; ++body) or_fail(ground.paint({body}, SurfaceId::gravel));
    for (const PatchDef& patch : patches) or_fail(ground.add_patch(patch));
    return ground;
}

template <class LookUp>
double us_per_look_up(std::span<const Probe> probes, const LookUp& look_up) {
    // Using the answers keeps the compiler from dropping the work.
    [[maybe_unused]] static volatile int sink = 0;
    const double us = time_us([&] {
        int sum = 0;
        for (const Probe& probe : probes) sum += static_cast<int>(look_up(probe));
        sink = sum;
    });
    return us / static_cast<double>(probes.size());
}

Measurement measure() {
    const std::vector<PatchDef> patches = scattered_patches(many_patches);
    const std::vector<Probe> tracks = wheel_tracks();
    std::vector<Probe> scattered = tracks;
    Random random(3);
    for (Probe& probe : scattered) probe.point_m = somewhere(random);
    const ground::Ground crowded = ground_with(patches);
    const ground::Ground bare = ground_with(scattered_patches(1));

    const auto trial = [](const ground::Ground& ground, const std::vector<Probe>& probes) {
        return [&] {
            return us_per_look_up(
                probes, [&](const Probe& probe) { return ground.footing_at(probe.body, probe.point_m).surface; });
        };
    };
    const auto search_all = [&] {
        return us_per_look_up(std::span(tracks).first(200), [&](const Probe& probe) {
            for (const PatchDef& patch : patches) {
                const Vec3 local_m = glm::abs(patch.pose.to_local(probe.point_m));
                if (2 * local_m.x <= patch.size_m.x && 2 * local_m.z <= patch.size_m.z) return patch.surface;
            }
            return SurfaceId::gravel;
        });
    };
    Measurement result = race(rounds, trial(crowded, tracks), search_all);
    const Measurement others = race(rounds, trial(bare, tracks), trial(crowded, scattered));
    result.baseline = "testing each of the 10,000 patches' boxes in turn";
    result.figures = {{"one_patch_us", others.us}, {"scattered_points_us", others.baseline_us}};
    return result;
}

const Registration registration("surface_lookup", [](const Subject&) { return catch_failure("", measure); });

} // namespace
} // namespace crumple::bench
