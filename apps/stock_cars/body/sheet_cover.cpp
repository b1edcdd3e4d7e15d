// The first, uncut triangles of a sheet: a surface net, evened out.
#include "body/sheet.hpp"

#include <algorithm>

namespace crumple::stock {

Sheet::Sheet(const Surface& surface, float edge_m) : surface_(surface) {
    cover_surface(edge_m);
    constexpr int relaxations = 5;
    for (int round = 0; round < relaxations; ++round) relax();
}

// One point for each grid cell that the surface crosses, and a quad across each grid edge that it crosses.
void Sheet::cover_surface(float edge_m) {
    const Design& design = surface_.design();
    constexpr float margin_m = 0.2F;
    // The first cells straddle the centre line, which puts their points on it.
    const Vec3 low{-0.5F * edge_m, 0, -design.hull.tail.reach_m - margin_m};
    const Vec3 high =
        Vec3(design.hull.half_width_m, design.greenhouse.roof.from.y, design.hull.nose.reach_m) + margin_m;
    const glm::ivec3 count = glm::ivec3((high - low) / edge_m) + 2;
    const auto index_of = [&](glm::ivec3 node) { return (node.z * count.y + node.y) * count.x + node.x; };
    const auto node_of = [&](int i) { return glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y); };

    std::vector<bool> inside(count.x * count.y * count.z);
    for (int i = 0; i < std::ssize(inside); ++i) inside[i] = surface_.distance(low + Vec3(node_of(i)) * edge_m) < 0;

    std::vector<int> point_of_cell(inside.size(), -1);
    const auto point_in = [&](glm::ivec3 cell) {
        int& point = point_of_cell[index_of(cell)];
        if (point < 0) {
            Vec3 middle = low + (Vec3(cell) + 0.5F) * edge_m;
            if (cell.x == 0) middle.x = 0;
            point = add_point(surface_.project(middle), cell.x == 0 ? centre_line : free_point);
        }
        return point;
    };
    for (int i = 0; i < std::ssize(inside); ++i) {
        const glm::ivec3 node = node_of(i);
        if (glm::any(glm::equal(node, glm::ivec3(0))) || glm::any(glm::equal(node, count - 1))) continue;
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 along{0};
            glm::ivec3 u{0};
            glm::ivec3 v{0};
            along[axis] = u[(axis + 1) % 3] = v[(axis + 2) % 3] = 1;
            if (inside[i] == inside[index_of(node + along)]) continue;
            std::array quad{point_in(node - u - v), point_in(node - v), point_in(node), point_in(node - u)};
            if (!inside[i]) std::ranges::reverse(quad);
            if (glm::distance(points_[quad[0]], points_[quad[2]]) >
                1.05F * glm::distance(points_[quad[1]], points_[quad[3]])) {
                std::ranges::rotate(quad, quad.begin() + 1);
            }
            facets_.push_back({{quad[0], quad[1], quad[2]}});
            facets_.push_back({{quad[0], quad[2], quad[3]}});
        }
    }
}

void Sheet::relax() {
    std::vector<Vec4> sums(points_.size(), Vec4(0));
    for (const Facet& facet : facets_) {
        const auto [a, b, c] = facet.corners;
        const float area = glm::length(glm::cross(points_[b] - points_[a], points_[c] - points_[a]));
        for (const int corner : facet.corners) sums[corner] += area * Vec4(centre(facet), 1);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
        Vec3 target = Vec3(sums[i]) / sums[i].w;
        if (lines_[i] == centre_line) target.x = 0;
        points_[i] = surface_.project(target);
    }
}

} // namespace crumple::stock
