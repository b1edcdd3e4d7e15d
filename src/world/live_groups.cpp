#include "world/live_groups.hpp"

#include "core/geometry.hpp"
#include "world/world_state.hpp"

#include <algorithm>
#include <numeric>

namespace crumple {
namespace {

// A car's origin is not at the middle of its bounds.
constexpr float reach_per_radius = 1.5F;

float radius_m(const Car& car) {
    return 0.5F * glm::length(car.bounds_m.size());
}

// Whether one of `car`'s three axes keeps the two apart throughout the tick.
bool parted_along_axes_of(const Car& car, const Car& other, float dt_s, float stray_m) {
    const Quat to_car = glm::conjugate(car.state.pose.rotation);
    const Mat3 turn = glm::mat3_cast(to_car * other.state.pose.rotation);
    const Vec3 centre_m = car.state.pose.to_local(other.state.pose.to_world(other.bounds_m.centre()));
    const Vec3 half_m = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (0.5F * other.bounds_m.size());
    const Vec3 travel_m = to_car * (other.state.velocity_mps - car.state.velocity_mps) * dt_s;
    const float swing_m =
        (glm::length(car.state.spin_radps) * radius_m(car) + glm::length(other.state.spin_radps) * radius_m(other)) *
        dt_s;
    const Bounds swept_m{centre_m - half_m + glm::min(travel_m, 0.0F), centre_m + half_m + glm::max(travel_m, 0.0F)};
    return !swept_m.grown(swing_m + stray_m + spare_reach_m).overlaps(car.bounds_m);
}

// A lattice that is running keeps its place against an equal, so that a crash is not cut short.
bool comes_first(const Car* car, const Car* other) {
    return std::tuple(-car->damage.importance, !car->live, car->id) <
           std::tuple(-other->damage.importance, !other->live, other->id);
}

} // namespace

bool may_touch(const Car& car, const Car& other, float dt_s, float stray_m) {
    const float travel_m = glm::distance(car.state.velocity_mps, other.state.velocity_mps) * dt_s;
    const float reach_m = reach_per_radius * (radius_m(car) + radius_m(other)) + travel_m + stray_m;
    if (length_squared(car.state.pose.position_m - other.state.pose.position_m) > reach_m * reach_m) return false;
    return !parted_along_axes_of(car, other, dt_s, stray_m) && !parted_along_axes_of(other, car, dt_s, stray_m);
}

void LiveGroups::form(const WorldState& world, std::span<Car* const> threatened) {
    candidates_.clear();
    seeds_.clear();
    over_budget_.clear();
    for (const auto& car : world.cars) {
        car->is_over_budget = false;
        const bool can_wake = car->motion == CarMotion::simulated || car->motion == CarMotion::traffic;
        if (!car->uses_lattice() || !can_wake) continue;
        if (car->live || std::ranges::binary_search(threatened, car->id, {}, &Car::id))
            seeds_.push_back(static_cast<int>(candidates_.size()));
        candidates_.push_back(car.get());
    }
    link(world.def.tick_s);
    if (world.def.lattice_budget <= 0 || std::ssize(members_) <= world.def.lattice_budget) return;
    keep_within(world.def.lattice_budget);
    link(world.def.tick_s);
}

std::span<Car* const> LiveGroups::group(int index) const {
    const int first = index > 0 ? ends_[index - 1] : 0;
    return members().subspan(first, ends_[index] - first);
}

void LiveGroups::link(float dt_s) {
    members_.clear();
    ends_.clear();
    if (seeds_.empty()) return;
    places_.clear();
    largest_radius_m_ = fastest_mps_ = 0;
    for (const Car* car : candidates_) {
        // A game's own engine may report a position that is no number, which could not be sorted.
        const float x_m = car->state.pose.position_m.x;
        places_.push_back({std::isnan(x_m) ? infinity : x_m, static_cast<int>(places_.size())});
        largest_radius_m_ = std::max(largest_radius_m_, radius_m(*car));
        fastest_mps_ = std::max(fastest_mps_, glm::length(car->state.velocity_mps));
    }
    std::ranges::sort(places_, {}, &Place::x_m);
    for (const int seed : seeds_) {
        if (candidates_[seed] == nullptr) continue;
        std::size_t next = members_.size();
        members_.push_back(std::exchange(candidates_[seed], nullptr));
        for (; next < members_.size(); ++next) add_neighbours(*members_[next], dt_s);
        ends_.push_back(static_cast<int>(members_.size()));
    }
}

void LiveGroups::add_neighbours(const Car& car, float dt_s) {
    const float reach_m = 2 * (reach_per_radius * largest_radius_m_ + fastest_mps_ * dt_s);
    const float x_m = car.state.pose.position_m.x;
    near_.clear();
    for (auto place = std::ranges::lower_bound(places_, x_m - reach_m, {}, &Place::x_m);
         place != places_.end() && place->x_m <= x_m + reach_m; ++place) {
        const Car* other = candidates_[place->candidate];
        if (other != nullptr && may_touch(car, *other, dt_s)) near_.push_back(place->candidate);
    }
    std::ranges::sort(near_);
    for (const int candidate : near_) members_.push_back(std::exchange(candidates_[candidate], nullptr));
}

// Leaves the chosen members as the only candidates.
void LiveGroups::keep_within(int budget) {
    std::ranges::sort(members_, comes_first);
    candidates_.assign(members_.begin(), members_.begin() + budget);
    over_budget_.assign(members_.begin() + budget, members_.end());
    for (Car* car : over_budget_) car->is_over_budget = true;
    std::ranges::sort(candidates_, {}, &Car::id);
    seeds_.resize(candidates_.size());
    std::iota(seeds_.begin(), seeds_.end(), 0);
}

} // namespace crumple
