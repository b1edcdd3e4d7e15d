#include "bake/finish/exposure.hpp"

#include "bake/finish/lookup.hpp"

namespace crumple::bake {
namespace {

constexpr int rays_along_side = 192;

// The nearest mesh along each of a square of parallel rays.
struct Sight {
    float height = -infinity;
    std::uint32_t mesh = none;
};

// Corners are (column, row, height towards the viewer), with rays at whole numbers.
void draw(std::vector<Sight>& sights, const std::array<Vec3, 3>& corners, std::uint32_t mesh) {
    const auto& [a, b, c] = corners;
    const auto doubled_area = [](Vec2 p, Vec2 q, Vec2 r) {
        return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    };
    const float whole = doubled_area(a, b, c);
    if (whole == 0) return;
    constexpr float last_ray = rays_along_side - 1;
    const glm::ivec2 low(glm::clamp(glm::ceil(Vec2(glm::min(a, glm::min(b, c)))), 0.0F, last_ray));
    const glm::ivec2 high(glm::clamp(Vec2(glm::max(a, glm::max(b, c))), 0.0F, last_ray));
    for (int row = low.y; row <= high.y; ++row) {
        for (int column = low.x; column <= high.x; ++column) {
            const Vec2 ray(column, row);
            const Vec3 weights =
                Vec3(doubled_area(ray, b, c), doubled_area(a, ray, c), doubled_area(a, b, ray)) / whole;
            if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
            const float height = glm::dot(weights, Vec3(a.z, b.z, c.z));
            Sight& sight = sights[row * rays_along_side + column];
            if (height > sight.height) sight = {height, mesh};
        }
    }
}

} // namespace

std::vector<float> exposed_areas_m2(const CarModel& car) {
    constexpr std::array<std::pair<int, float>, 5> views = {{{0, 1}, {0, -1}, {1, 1}, {2, 1}, {2, -1}}};
    const Vec3 spacing_m = car.bounds_m.size() / static_cast<float>(rays_along_side);
    std::vector<float> areas_m2(car.meshes.size());
    for (const auto& [axis, towards] : views) {
        const int across = (axis + 1) % 3;
        const int up = (axis + 2) % 3;
        std::vector<Sight> sights(rays_along_side * rays_along_side);
        for (std::uint32_t number = 0; number < car.meshes.size(); ++number) {
            if (car.meshes[number].wheel >= 0) continue;
            const Mesh& mesh = car.meshes[number].surface;
            const auto seen = [&](std::size_t corner) {
                const Vec3 at = (mesh.positions[mesh.indices[corner]] - car.bounds_m.low) / spacing_m - 0.5F;
                return Vec3(at[across], at[up], towards * at[axis]);
            };
            for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
                draw(sights, {seen(corner), seen(corner + 1), seen(corner + 2)}, number);
            }
        }
        for (const Sight& sight : sights) {
            if (sight.mesh != none) areas_m2[sight.mesh] += spacing_m[across] * spacing_m[up];
        }
    }
    return areas_m2;
}

} // namespace crumple::bake
