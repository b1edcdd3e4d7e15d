#include "core/random.hpp"
#include "core/trig.hpp"

#include <crumple/surfaces.hpp>

namespace crumple {
namespace {

// With the mean radius these add up to 1, so that a blob stays inside its box.
constexpr std::array<float, 4> largest_waves = {0.075F, 0.07F, 0.045F, 0.03F};
constexpr float smallest_radius = 2 * BlobOutline::mean_radius - 1;

Vec2 add_angles(Vec2 first, Vec2 second) {
    return {first.x * second.x - first.y * second.y, first.x * second.y + first.y * second.x};
}

} // namespace

float BlobOutline::radius_towards(Vec2 unit_direction) const {
    float radius = mean_radius;
    Vec2 multiple = unit_direction;
    for (const Vec2 wave : waves) {
        multiple = add_angles(multiple, unit_direction);
        radius += glm::dot(wave, multiple);
    }
    return radius;
}

bool BlobOutline::contains(Vec2 point) const {
    const float radius = glm::length(point);
    return radius <= smallest_radius || radius <= radius_towards(point / radius);
}

BlobOutline blob_outline(std::uint32_t seed) {
    Random random(seed);
    BlobOutline outline;
    for (std::size_t wave = 0; wave < outline.waves.size(); ++wave) {
        const float height = largest_waves[wave] * random.between(0.6F, 1);
        const float phase_rad = random.between(0, 2 * pi);
        outline.waves[wave] = height * Vec2(trig::cos(phase_rad), trig::sin(phase_rad));
    }
    return outline;
}

} // namespace crumple
