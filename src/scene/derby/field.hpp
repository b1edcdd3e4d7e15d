// The derby as its drivers see it: where every car is on the plan of the arena, and which are near a point.
#pragma once

#include <crumple/math.hpp>

#include <vector>

namespace crumple::scene {

// Vectors are the world's x and z.
struct Rival {
    Vec2 position_m{0};
    Vec2 velocity_mps{0};
    Vec2 nose{0, 1};
    float yaw_radps = 0; // positive to the left
    float half_length_m = 0;
    bool is_running = false;
    int chasers = 0;
};

class Field {
public:
    Field(int cars, float radius_m);

    // Call after `rivals` have moved. Allocates nothing.
    void sort();

    // Calls `visit` with the index of each car within `reach_m`, and of some beyond, in a repeatable order.
    template <class Visit>
    void near(Vec2 point_m, float reach_m, const Visit& visit) const {
        const glm::ivec2 low = cell_of(point_m - reach_m);
        const glm::ivec2 high = cell_of(point_m + reach_m);
        for (int row = low.y; row <= high.y; ++row) {
            for (int column = low.x; column <= high.x; ++column) {
                for (int car = first_[row * side_ + column]; car >= 0; car = next_[car]) visit(car);
            }
        }
    }

    float radius_m() const { return radius_m_; }
    const std::vector<int>& running() const { return running_; }

    std::vector<Rival> rivals;

private:
    glm::ivec2 cell_of(Vec2 point_m) const;

    float radius_m_;
    int side_;
    std::vector<int> first_; // car in each cell, or -1
    std::vector<int> next_;  // car in the same cell, or -1
    std::vector<int> running_;
};

} // namespace crumple::scene
