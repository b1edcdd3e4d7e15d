// What the tests of replication share: a bad network, and a way to compare the damage in two worlds.
#pragma once

#include "core/archive.hpp"
#include "core/hash.hpp"
#include "scene/yard.hpp"

#include <crumple/hits.hpp>
#include <crumple/paint_map.hpp>
#include <crumple/replication.hpp>

#include <functional>
#include <map>

namespace crumple::test {

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool is_sanitized = true;
#else
inline constexpr bool is_sanitized = false;
#endif

// One way. Jitter of more than the gap between two datagrams reorders them.
struct Weather {
    double delay_s = 0.1;
    float jitter_s = 0.03F; // either side
    float loss = 0.1F;
    float repeats = 0.01F;
};

class BadLine {
public:
    explicit BadLine(std::uint64_t seed) : random_(seed) {}

    void post(const Datagram& datagram, const Weather& weather, double now_s) {
        if (random_.unit() < weather.loss) return;
        for (int copies = random_.unit() < weather.repeats ? 2 : 1; copies > 0; --copies)
            flying_.emplace(now_s + weather.delay_s + random_.between(-weather.jitter_s, weather.jitter_s), datagram);
    }
    template <class Take>
    void deliver(double now_s, const Take& take) {
        while (!flying_.empty() && flying_.begin()->first <= now_s) take(flying_.extract(flying_.begin()).mapped());
    }

private:
    Random random_;
    std::multimap<double, Datagram> flying_;
};

inline Bytes mutated(Bytes bytes, Random& random) {
    const int kind = random.below(8);
    if (kind == 0 || bytes.empty()) bytes.resize(bytes.size() + 1 + random.below(40), 0xFF);
    if (kind == 1) bytes.resize(random.below(static_cast<int>(bytes.size())));
    for (int flips = kind > 1 ? 1 + random.below(3) : 0; flips > 0; --flips) {
        std::uint8_t& byte = bytes[random.below(static_cast<int>(bytes.size()))];
        byte ^= static_cast<std::uint8_t>(1 + random.below(255));
    }
    return bytes;
}

// All that a player can see of a car's damage.
struct Looks {
    std::vector<Vec3> nodes_m; // of the body, then of each part that has its own
    std::vector<int> states;   // of parts, panes, wheels, lamps and the engine
    std::uint64_t paint = 0;   // a digest of every texel
};

inline void transfer(Archive& archive, Looks& looks) {
    archive(looks.nodes_m, looks.states, looks.paint);
}

inline Looks looks_of(const World& world, CarId id) {
    const std::optional<CarView> car = world.view(id);
    if (!car) return {};
    Looks looks{car->nodes_m};
    for (std::size_t node = looks.nodes_m.size(); node < car->model->lattice.nodes.size(); ++node)
        looks.nodes_m.push_back(car->model->lattice.nodes[node].position_m);
    for (const PartView& part : car->parts) {
        looks.states.insert(looks.states.end(), {static_cast<int>(part.state), static_cast<int>(part.stage)});
        if (part.state != PartState::gone)
            looks.nodes_m.insert(looks.nodes_m.end(), part.nodes_m.begin(), part.nodes_m.end());
    }
    for (const PaneView& pane : car->panes)
        looks.states.insert(looks.states.end(), {static_cast<int>(pane.state), static_cast<int>(1000 * pane.crazing)});
    for (const WheelView& wheel : car->wheels)
        looks.states.insert(looks.states.end(), {wheel.punctured, wheel.jammed, wheel.lost});
    looks.states.insert(looks.states.end(), car->lamps_broken.begin(), car->lamps_broken.end());
    const Dashboard dials = dashboard(world, id);
    looks.states.insert(looks.states.end(), {dials.steering_bent, dials.radiator_leaking, dials.engine_running});
    Hasher hasher;
    for (std::size_t tile = 0; car->paint && tile < car->paint->tiles.size(); ++tile) {
        if (!car->paint->tiles[tile]) continue;
        hasher.add(tile);
        hasher.add(*car->paint->tiles[tile]);
    }
    looks.paint = hasher.digest();
    return looks;
}

inline float worst_gap_m(const Looks& a, const Looks& b) {
    if (a.nodes_m.size() != b.nodes_m.size()) return infinity;
    float worst_m = 0;
    for (std::size_t node = 0; node < a.nodes_m.size(); ++node)
        worst_m = std::max(worst_m, glm::distance(a.nodes_m[node], b.nodes_m[node]));
    return worst_m;
}

// Empty if there is none.
inline std::string difference(const Looks& a, const Looks& b) {
    std::string words;
    if (const float gap_m = worst_gap_m(a, b); gap_m > 0.002F)
        words += "shapes " + std::to_string(gap_m) + " m apart; ";
    if (a.states != b.states) words += "other parts, glass or mechanics; ";
    if (a.paint != b.paint) words += "other paint; ";
    return words;
}

// From a random side.
inline void hit_somewhere(World& world, CarId car, float energy_j, Random& random) {
    const float angle_rad = random.between(0, 2 * pi);
    const Vec3 point_m(trig::cos(angle_rad), random.between(0.4F, 1.2F), 2.4F * trig::sin(angle_rad));
    or_fail(apply_hit(world, car, {.point_m = world.status(car)->state.pose.to_world(point_m), .energy_j = energy_j}));
}

} // namespace crumple::test
