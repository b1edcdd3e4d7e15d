// A level yard to crash cars in, and ways to measure them.
#pragma once

#include "core/trig.hpp"
#include "scene/crash_figures.hpp"
#include "support/stock_car.hpp"

#include <crumple/car_meshes.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {

inline float mps(float kmh) {
    return kmh / kmh_per_mps;
}

inline Quat yawed(float degrees) {
    return trig::rotation({0, 1, 0}, degrees * pi / 180);
}

inline SceneCar car_at(Vec3 position_m, Vec3 velocity_mps = Vec3(0), Quat rotation = yawed(0),
                       const SharedCarModel& model = stock_car()) {
    return {{model, {{position_m, rotation}, velocity_mps}}};
}

inline SceneProp fixed(Shape shape, Vec3 position_m, Quat rotation = yawed(0)) {
    return {{std::move(shape), {{position_m, rotation}}}};
}

// Its face is at `z_m`.
inline SceneProp wall_at(float z_m, float thickness_m = 1) {
    return fixed(Box{{12, 6, thickness_m}}, {0, 2, z_m + thickness_m / 2});
}

inline Scene yard(std::vector<SceneCar> cars, std::vector<SceneProp> props = {}) {
    props.insert(props.begin(), flat_ground());
    return {"yard", 5, std::move(cars), std::move(props)};
}

class Trial {
public:
    explicit Trial(const Scene& scene, const SimulationDef& def = {})
        : simulation_(or_fail(Simulation::create(scene, def))) {}

    template <class EachTick>
    void play(float duration_s, const EachTick& each_tick) {
        for (long ticks = std::lround(duration_s / world().tick_s()); ticks > 0; --ticks) {
            simulation_->step();
            events.insert(events.end(), world().events().begin(), world().events().end());
            each_tick();
        }
    }
    void play(float duration_s) {
        play(duration_s, [] {});
    }

    Simulation& simulation() { return *simulation_; }
    World& world() { return simulation_->world(); }
    CarId car(int index = 0) const { return simulation_->cars()[index]; }
    CarStatus status(int index = 0) { return *world().status(car(index)); }
    CarView view(int index = 0) { return *world().view(car(index)); }
    scene::Crush crush(int index = 0) {
        const CarView now = view(index);
        return scene::measure_crush(now.model->lattice, now.nodes_m);
    }
    // Of the lattice, in the world.
    Bounds bounds_m(int index = 0) {
        const CarView now = view(index);
        Bounds all_m;
        for (std::size_t node = 0; node < now.model->lattice.nodes.size(); ++node) {
            all_m.add(
                now.pose.to_world(now.nodes_m.empty() ? now.model->lattice.nodes[node].position_m : now.nodes_m[node]));
        }
        return all_m;
    }

    std::vector<Event> events;

private:
    std::unique_ptr<Simulation> simulation_;
};

// Mesh edges that have grown past twice their length plus 10 cm.
inline int count_spikes(const CarView& car) {
    const std::vector<SkinnedMesh> bent = skin_car(car);
    int spikes = 0;
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const Mesh& mesh = car.model->meshes[index].surface;
        for (std::size_t at = 0; at < mesh.indices.size(); ++at) {
            const std::uint32_t from = mesh.indices[at];
            const std::uint32_t to = mesh.indices[at - at % 3 + (at + 1) % 3];
            const float limit_m = 2 * glm::distance(mesh.positions[from], mesh.positions[to]) + 0.1F;
            spikes += glm::distance(bent[index].positions[from], bent[index].positions[to]) <= limit_m ? 0 : 1;
        }
    }
    return spikes;
}

} // namespace crumple::test
