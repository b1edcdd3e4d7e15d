#include "scene/derby/field.hpp"

#include <algorithm>
#include <utility>

namespace crumple::scene {
namespace {

constexpr float cell_m = 12;

} // namespace

Field::Field(int cars, float radius_m)
    : rivals(cars),
      radius_m_(radius_m),
      side_(1 + static_cast<int>(2 * radius_m / cell_m)),
      first_(static_cast<std::size_t>(side_) * side_, -1),
      next_(cars, -1) {
    running_.reserve(cars);
}

// Whatever is outside the arena belongs to the nearest cell.
glm::ivec2 Field::cell_of(Vec2 point_m) const {
    const auto last = static_cast<float>(side_ - 1);
    const auto index_of = [&](float at_m) { return static_cast<int>(std::min(last, std::max(0.0F, at_m / cell_m))); };
    return {index_of(point_m.x + radius_m_), index_of(point_m.y + radius_m_)};
}

void Field::sort() {
    std::ranges::fill(first_, -1);
    running_.clear();
    for (int car = 0; car < std::ssize(rivals); ++car) {
        const glm::ivec2 cell = cell_of(rivals[car].position_m);
        next_[car] = std::exchange(first_[cell.y * side_ + cell.x], car);
        if (rivals[car].is_running) running_.push_back(car);
    }
}

} // namespace crumple::scene
