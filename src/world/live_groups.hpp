// Which cars need their lattices in a tick, which may have them, and which of those must be stepped together.
#pragma once

#include <crumple/math.hpp>

#include <span>
#include <vector>

namespace crumple {

struct Car;
struct WorldState;

// For nodes that move faster than their car, as they do in a crash.
inline constexpr float spare_reach_m = 0.12F;

// Whether the two may meet within `dt_s`, if they also stray by `stray_m`.
bool may_touch(const Car& car, const Car& other, float dt_s, float stray_m = 0);

class LiveGroups {
public:
    // Groups the live cars, the `threatened` ones, and all that those may touch. Cars past the world's budget are left
    // out, and marked. Nothing is woken or put to sleep.
    void form(const WorldState& world, std::span<Car* const> threatened);

    int count() const { return static_cast<int>(ends_.size()); }
    std::span<Car* const> group(int index) const;
    std::span<Car* const> members() const { return members_; }
    std::span<Car* const> over_budget() const { return over_budget_; }

private:
    struct Place {
        float x_m = 0;
        int candidate = 0;
    };

    void link(float dt_s);
    void add_neighbours(const Car& car, float dt_s);
    void keep_within(int budget);

    std::vector<Car*> candidates_; // in order of id; null once it is in a group
    std::vector<int> seeds_;
    std::vector<Place> places_; // of the candidates, from west to east
    float largest_radius_m_ = 0;
    float fastest_mps_ = 0;
    std::vector<int> near_;

    std::vector<Car*> members_; // group after group
    std::vector<int> ends_;
    std::vector<Car*> over_budget_;
};

} // namespace crumple
