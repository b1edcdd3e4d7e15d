#include "scene/crash_figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crumple::scene {
namespace {

// The floor still rings when the car leaves the barrier, so the rebound is a mean over this time after the stop.
constexpr double rebound_from_s = 0.04;
constexpr double rebound_to_s = 0.08;
constexpr double delta_v_smoothing_s = 0.02;
constexpr double pulse_length_s = 0.3;
constexpr float least_closing_mps = 0.45F;

// The largest change of velocity, smoothed, up to sample `last`.
float delta_v_mps(std::span<const FloorSample> floor, std::size_t last, std::size_t smoothing) {
    float largest_mps = 0;
    for (std::size_t first = 0; first + smoothing <= std::min(last + 1, floor.size()); ++first) {
        Vec3 sum_mps(0);
        for (const FloorSample& sample : floor.subspan(first, smoothing)) sum_mps += sample.velocity_mps;
        largest_mps =
            std::max(largest_mps, glm::distance(sum_mps / static_cast<float>(smoothing), floor[0].velocity_mps));
    }
    return largest_mps;
}

// How much shorter the car is, averaged over its lengthwise slices.
float mean_shortening_m(const LatticeModel& lattice, std::span<const Vec3> shape_m) {
    std::vector<Bounds> before(lattice.size.x);
    std::vector<Bounds> after(lattice.size.x);
    for (int node = 0; node < static_cast<int>(shape_m.size()); ++node) {
        before[lattice.at(node).x].add(lattice.nodes[node].position_m);
        after[lattice.at(node).x].add(shape_m[node]);
    }
    float sum_m = 0;
    for (int x = 0; x < lattice.size.x; ++x) {
        // The two outer slices each stand for half a strip.
        sum_m += (before[x].size().z - after[x].size().z) * (x == 0 || x + 1 == lattice.size.x ? 0.5F : 1);
    }
    return sum_m / static_cast<float>(lattice.size.x - 1);
}

} // namespace

std::vector<double> filter_cfc60(std::vector<double> samples, double spacing_s) {
    const double w = std::tan(std::numbers::pi * 60 * 2.0775 * spacing_s);
    const double divisor = 1 + std::numbers::sqrt2 * w + w * w;
    const double input_gain = w * w / divisor;
    const double first_feedback = 2 * (1 - w * w) / divisor;
    const double second_feedback = (std::numbers::sqrt2 * w - 1 - w * w) / divisor;
    // A two-pole Butterworth filter, run in both directions so that it shifts nothing in time.
    for (int pass = 0; pass < 2; ++pass) {
        std::array<double, 2> inputs{};
        std::array<double, 2> outputs{};
        for (double& sample : samples) {
            const double filtered = input_gain * (sample + 2 * inputs[0] + inputs[1]) + first_feedback * outputs[0] +
                                    second_feedback * outputs[1];
            inputs = {sample, inputs[0]};
            outputs = {filtered, outputs[0]};
            sample = filtered;
        }
        std::ranges::reverse(samples);
    }
    return samples;
}

std::span<const FloorSample> crash_window(std::span<const FloorSample> trace, double start_s) {
    const double tolerance_s = lattice_step_s / 4;
    return {std::ranges::lower_bound(trace, start_s - tolerance_s, {}, &FloorSample::time_s),
            std::ranges::upper_bound(trace, start_s + crash_window_s, {}, &FloorSample::time_s)};
}

CrashFigures measure_impact(std::span<const FloorSample> floor, std::span<const FloorSample> other, Vec3 direction) {
    CrashFigures figures;
    if (!other.empty()) floor = floor.first(std::min(floor.size(), other.size()));
    if (floor.size() < 3) return figures;
    const double spacing_s = floor[1].time_s - floor[0].time_s;
    const auto samples_in = [&](double duration_s) {
        return static_cast<std::size_t>(std::lround(duration_s / spacing_s));
    };
    const auto closing_mps = [&](std::size_t at) {
        return glm::dot(floor[at].velocity_mps - (other.empty() ? Vec3(0) : other[at].velocity_mps), direction);
    };

    std::vector<double> deceleration_g;
    for (std::size_t at = 1; at < std::min(floor.size(), samples_in(pulse_length_s)); ++at) {
        const double lost_mps = glm::dot(floor[at - 1].velocity_mps - floor[at].velocity_mps, direction);
        deceleration_g.push_back(lost_mps / spacing_s / standard_gravity_mps2);
    }
    for (const double filtered_g : filter_cfc60(deceleration_g, spacing_s)) {
        figures.pulse.emplace_back(static_cast<double>(figures.pulse.size()) * spacing_s, filtered_g);
        figures.peak_g = std::max(figures.peak_g, figures.pulse.back().y);
    }

    std::size_t stop = 0;
    while (stop + 1 < floor.size() && closing_mps(stop) > 0) ++stop;
    // In a glancing blow, or a knock at one end, the floor never closes or never stops.
    const bool stops = closing_mps(0) > least_closing_mps && closing_mps(stop) <= 0;
    if (!stops) {
        figures.delta_v_mps = delta_v_mps(floor, floor.size() - 1, samples_in(delta_v_smoothing_s));
        return figures;
    }
    figures.time_to_stop_s = static_cast<float>(floor[stop].time_s - floor[0].time_s);
    figures.dynamic_crush_m = glm::dot(Vec3(floor[stop].position_m - floor[0].position_m), direction);
    const std::size_t first = std::min(stop + samples_in(rebound_from_s), floor.size() - 1);
    const std::size_t last = std::min(stop + samples_in(rebound_to_s), floor.size() - 1);
    float rebound_mps = 0;
    for (std::size_t at = first; at <= last; ++at)
        rebound_mps -= closing_mps(at) / static_cast<float>(last + 1 - first);
    figures.restitution = std::max(rebound_mps / closing_mps(0), 0.0F);
    figures.delta_v_mps = delta_v_mps(floor, last, samples_in(delta_v_smoothing_s));
    return figures;
}

Crush measure_crush(const LatticeModel& lattice, std::span<const Vec3> shape_m) {
    // A line that is only bent, as when a car wraps round a pole, is no shorter along itself, so that decides the
    // axis. The crush along it is then read from end to end, as with a tape measure.
    Vec3 squashed_m(0);
    Vec3 deepest_m(0);
    for (int first = 0; first < static_cast<int>(shape_m.size()); ++first) {
        for (int axis = 0; axis < 3; ++axis) {
            if (lattice.at(first)[axis] != 0) continue;
            const auto shortening_m = [&](int from, int to) {
                return glm::distance(lattice.nodes[from].position_m, lattice.nodes[to].position_m) -
                       glm::distance(shape_m[from], shape_m[to]);
            };
            const int stride = lattice.link_offset(axis);
            const int last = first + (lattice.size[axis] - 1) * stride;
            float along_m = 0;
            for (int node = first; node < last; node += stride) along_m += shortening_m(node, node + stride);
            squashed_m[axis] = std::max(squashed_m[axis], along_m);
            deepest_m[axis] = std::max(deepest_m[axis], shortening_m(first, last));
        }
    }
    const float across_m = std::max(squashed_m.x, squashed_m.y);
    if (squashed_m.z > across_m) return {std::max(mean_shortening_m(lattice, shape_m), 0.0F), deepest_m.z};
    const float crush_m = squashed_m.x == across_m ? deepest_m.x : deepest_m.y;
    return {crush_m, crush_m};
}

} // namespace crumple::scene
