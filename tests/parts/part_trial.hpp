// A trial, with ways to ask after the first car's parts.
#pragma once

#include "model/embedding.hpp"
#include "model/unbend.hpp"
#include "parts/geometry.hpp"
#include "scene/yard.hpp"

#include <crumple/parts.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::test {

inline const std::array<std::string, 4> stock_names = {"sedan", "hatchback", "pickup", "van"};

class PartTrial : public Trial {
public:
    using Trial::Trial;

    int index(std::string_view name) { return find_part(*view().model, name); }
    PartStatus part(int index) { return *part_status(world(), car(), index); }
    PartStatus part(std::string_view name) { return part(index(name)); }
    JoltHost& host() { return simulation().host(); }
    int part_count() { return static_cast<int>(view().model->parts.size()); }
    auto count(EventType type) const { return std::ranges::count(events, type, &Event::type); }

    float least_health() {
        float least = full_joint_health;
        for (int index = 1; index < part_count(); ++index) {
            for (const JointStatus& joint : part(index).joints) least = std::min(least, joint.health);
        }
        return least;
    }

    // Of a part that has a body of its own, in the world.
    Vec3 centre_m(int index) {
        const BodyId body = part(index).body;
        return host().state(body).pose.to_world(host().mass_of(body).centre_m);
    }
};

inline Scene crash_of(CrashTest test, float kmh, const std::string& car = "sedan") {
    return crash_scene({test, mps(kmh), stock_car(car)});
}

// How far a point in the car's frame is under the lattice's surface.
inline float depth_in_body_m(const CarView& car, Vec3 point_m) {
    const LatticeModel& lattice = car.model->lattice;
    const Vec3 coordinates = lattice_coordinates(lattice, unbend_point(lattice, car.nodes_m, point_m));
    const Vec3 last = lattice.size - 1;
    if (glm::clamp(coordinates, Vec3(0), last) != coordinates) return 0;
    float least_m = infinity;
    for (int side = 0; side < 6; ++side) {
        Vec3 on_surface = coordinates;
        on_surface[side / 2] = side % 2 == 0 ? 0 : last[side / 2];
        const Vec3 surface_m = CellPoint(lattice, on_surface).blend([&](int node) {
            return car.nodes_m.empty() ? lattice.nodes[node].position_m : car.nodes_m[node];
        });
        least_m = std::min(least_m, glm::distance(surface_m, point_m));
    }
    return least_m;
}

// The mean over the part's sheet of how much deeper it lies than it would in its seat.
inline float sunk_m(const CarView& car, int part) {
    if (car.parts.empty() || car.parts[part].state == PartState::seated) return 0;
    const PartView& view = car.parts[part];
    const parts::Geometry geometry(*car.model, part);
    float sum_m = 0;
    for (const parts::Probe& probe : geometry.probes) {
        const Vec3 point_m = view.pose.to_world(probe.under(view.nodes_m.empty() ? car.nodes_m : view.nodes_m));
        sum_m += std::max(
            depth_in_body_m(car, point_m) - std::max(depth_in_body_m(car, probe.under(car.nodes_m)), 0.0F), 0.0F);
    }
    return sum_m / static_cast<float>(geometry.probes.size());
}

} // namespace crumple::test
