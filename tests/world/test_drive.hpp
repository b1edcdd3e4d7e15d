// A world to drive one car in.
#pragma once

#include "support/stock_car.hpp"

#include <crumple/driving.hpp>
#include <crumple/pad.hpp>
#include <crumple/world.hpp>

#include <algorithm>

namespace crumple::test {

class TestDrive {
public:
    BodyId pad(const PadDef& slab = {.size_m = {1000, 2, 1000}}) { return or_fail(lay_pad(world, *host, slab)); }
    BodyId box(Vec3 centre_m, Vec3 size_m, Quat rotation = {1, 0, 0, 0}) {
        return or_fail(host->add_body({Box{size_m}, {{centre_m, rotation}}}));
    }
    void start(float speed_kmh = 0, const Pose& pose = {}, const std::string& name = "sedan") {
        car = or_fail(world.add_car({stock_car(name), {pose, pose.rotation * Vec3(0, 0, speed_kmh / kmh_per_mps)}}));
    }

    void run(float seconds, const std::function<void()>& each_tick = {}) {
        for (long left = std::lround(seconds / world.tick_s()); left > 0; --left) {
            world.step();
            events.insert(events.end(), world.events().begin(), world.events().end());
            if (each_tick) each_tick();
        }
    }
    void drive(const Controls& controls, float seconds, const std::function<void()>& each_tick = {}) {
        set_controls(world, car, controls);
        run(seconds, each_tick);
    }

    CarView view() const { return *world.view(car); }
    CarStatus status() const { return *world.status(car); }
    Vec3 position_m() const { return status().state.pose.position_m; }
    float speed_kmh() const { return glm::length(status().state.velocity_mps) * kmh_per_mps; }
    long count(EventType type) const { return std::ranges::count(events, type, &Event::type); }

    // How far the most displaced node is from where it was built.
    float dent_m() const {
        const CarView now = view();
        float most_m = 0;
        for (std::size_t node = 0; node < now.nodes_m.size(); ++node) {
            most_m = std::max(most_m, glm::distance(now.nodes_m[node], now.model->lattice.nodes[node].position_m));
        }
        return most_m;
    }

    WorldDef def;
    std::unique_ptr<JoltHost> host = JoltHost::create();
    World world{*host, def};
    CarId car;
    std::vector<Event> events;
};

inline const std::vector<std::string> stock_names = {"sedan", "hatchback", "pickup", "van"};

} // namespace crumple::test
