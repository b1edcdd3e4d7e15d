#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <cmath>

namespace crumple::stock {

Mesh tucked_inside(const Surface& surface, Mesh mesh) {
    constexpr int pushes = 6;
    for (Vec3& position : mesh.positions) {
        for (int push = 0; push < pushes; ++push) {
            const float excess_m = surface.distance(position) + clearance_m;
            if (excess_m <= 0) break;
            position -= (excess_m + 0.001F) * surface.normal(position);
        }
    }
    return mesh;
}

Mesh partition(const Surface& surface, const std::vector<Vec2>& profile) {
    constexpr float step_m = 0.12F;
    constexpr int columns = 4;
    Rows rows;
    const auto add_row = [&](Vec2 drawn) {
        const Vec3 skin = surface.from_side(drawn);
        const bool in_well = surface.arch_distance(skin) < 0.01F;
        std::vector<Vec3>& row = rows.emplace_back();
        const float wall_m = std::min(skin.x, well_wall_m(surface.design().wheels) - 0.002F);
        for (int i = 0; i < columns; ++i) row.emplace_back(wall_m * i / (columns - 1), drawn.y, drawn.x);
        row.emplace_back(in_well ? wall_m : skin.x, drawn.y, drawn.x);
    };
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        const int steps = int(std::ceil(glm::distance(profile[i], profile[i + 1]) / step_m));
        for (int step = 0; step < steps; ++step) add_row(glm::mix(profile[i], profile[i + 1], float(step) / steps));
    }
    add_row(profile.back());
    return tucked_inside(surface, loft(rows));
}

} // namespace crumple::stock
