#include "world/glass_panes.hpp"

#include "core/geometry.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "model/embedding.hpp"
#include "world/car.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr int face_points = 96;
constexpr float least_span_m = 0.5F; // a smaller pane moves in its seal about as far as one of this size

using Rim = std::array<Vec3, PaneShape::rim_points>;

struct Facet {
    std::array<Vec3, 3> corners_m{};
    Vec3 outward{0};
    float area_m2 = 0;
};

// A pane may have two skins, or one that is wound inward.
std::vector<Facet> outer_facets(const CarModel& model, int pane) {
    std::array<std::vector<Facet>, 2> skins;
    std::array<float, 2> areas_m2{};
    for (const CarMesh& mesh : model.meshes) {
        if (mesh.pane != pane || (mesh.stages & 1U) == 0) continue;
        const Mesh& surface = mesh.surface;
        for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
            const auto corner = [&](std::size_t step) { return surface.positions[surface.indices[first + step]]; };
            const Vec3 doubled = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            const float facing = glm::dot(direction_or(doubled, Vec3(0)), model.panes[pane].normal);
            constexpr float edge_on = 0.2F;
            if (std::abs(facing) < edge_on) continue;
            const int skin = facing > 0 ? 0 : 1;
            const Vec3 outward = glm::normalize(facing > 0 ? doubled : -doubled);
            skins[skin].push_back({{corner(0), corner(1), corner(2)}, outward, 0.5F * glm::length(doubled)});
            areas_m2[skin] += skins[skin].back().area_m2;
        }
    }
    return skins[areas_m2[0] >= 0.5F * areas_m2[1] ? 0 : 1];
}

PanePoint point_at(const LatticeModel& lattice, Vec3 position_m, Vec3 normal) {
    return {position_m, normal, lattice_coordinates(lattice, position_m)};
}

std::vector<PanePoint> spread_points(const LatticeModel& lattice, std::span<const Facet> facets) {
    float area_m2 = 0;
    for (const Facet& facet : facets) area_m2 += facet.area_m2;
    std::vector<PanePoint> points;
    Random random(1);
    float owed = 0.5F;
    for (const Facet& facet : facets) {
        owed += face_points * facet.area_m2 / area_m2;
        while (owed >= 1) {
            owed -= 1;
            Vec2 share{random.unit(), random.unit()};
            if (share.x + share.y > 1) share = 1.0F - share;
            const auto& [a, b, c] = facet.corners_m;
            points.push_back(point_at(lattice, a + share.x * (b - a) + share.y * (c - a), facet.outward));
        }
    }
    return points;
}

PaneShape shape_of(const CarModel& model, int index) {
    const Pane& pane = model.panes[index];
    const std::vector<Facet> facets = outer_facets(model, index);
    PaneShape shape{spread_points(model.lattice, facets), {}, least_span_m};
    if (shape.face.empty()) shape.face.push_back(point_at(model.lattice, pane.centre_m, pane.normal));
    const Vec3 level = direction_or(glm::cross(pane.normal, Vec3(0, 1, 0)), {1, 0, 0});
    const Vec3 rising = glm::cross(pane.normal, level);
    for (int point = 0; point < PaneShape::rim_points; ++point) {
        const float angle_rad = 2 * pi * static_cast<float>(point) / PaneShape::rim_points;
        const Vec3 way = trig::cos(angle_rad) * level + trig::sin(angle_rad) * rising;
        Vec3 farthest_m = pane.centre_m;
        for (const Facet& facet : facets) {
            for (const Vec3 corner_m : facet.corners_m) {
                if (glm::dot(corner_m - farthest_m, way) > 0) farthest_m = corner_m;
            }
        }
        shape.rim[point] = point_at(model.lattice, farthest_m, pane.normal);
        shape.span_m = std::max(shape.span_m, 2 * glm::distance(farthest_m, pane.centre_m));
    }
    return shape;
}

// Of each point, above the rim's mean plane.
std::array<float, PaneShape::rim_points> heights_m(const Rim& rim_m) {
    Vec3 centre_m(0);
    for (const Vec3 point_m : rim_m) centre_m += point_m / static_cast<float>(rim_m.size());
    Vec3 area(0);
    for (std::size_t point = 0; point < rim_m.size(); ++point)
        area += glm::cross(rim_m[point] - centre_m, rim_m[(point + 1) % rim_m.size()] - centre_m);
    const Vec3 normal = direction_or(area, Vec3(0));
    std::array<float, PaneShape::rim_points> heights{};
    std::ranges::transform(rim_m, heights.begin(), [&](Vec3 point_m) { return glm::dot(point_m - centre_m, normal); });
    return heights;
}

} // namespace

Vec3 PanePoint::bent_m(const LatticeModel& lattice, std::span<const Vec3> nodes_m) const {
    if (nodes_m.empty()) return position_m;
    const auto shift_m = [&](int node) { return nodes_m[node] - lattice.nodes[node].position_m; };
    return position_m + CellPoint(lattice, coordinates).blend(shift_m);
}

const PanePoint& PaneShape::nearest(Vec3 undamaged_m) const {
    return *std::ranges::min_element(
        face, {}, [&](const PanePoint& point) { return length_squared(point.position_m - undamaged_m); });
}

PaneShapes::PaneShapes(const CarKind& kind) {
    panes.reserve(kind.model->panes.size());
    for (int pane = 0; pane < std::ssize(kind.model->panes); ++pane) panes.push_back(shape_of(*kind.model, pane));
}

Distortion distortion_of(const PaneShape& pane, const LatticeModel& lattice, std::span<const Vec3> nodes_m) {
    if (nodes_m.empty()) return {};
    Rim built_m{};
    Rim bent_m{};
    for (int point = 0; point < PaneShape::rim_points; ++point) {
        built_m[point] = pane.rim[point].position_m;
        bent_m[point] = pane.rim[point].bent_m(lattice, nodes_m);
    }
    const auto built_heights_m = heights_m(built_m);
    const auto bent_heights_m = heights_m(bent_m);
    Distortion worst;
    const auto consider = [&](float change_m, int point) {
        const float share = std::abs(change_m) / pane.span_m;
        if (share > worst.share) worst = {share, built_m[point]};
    };
    const auto moved = [&](int point) { return length_squared(bent_m[point] - built_m[point]); };
    for (int point = 0; point < PaneShape::rim_points; ++point) {
        consider(bent_heights_m[point] - built_heights_m[point], point);
        for (int other = 0; other < point; ++other) {
            consider(glm::distance(bent_m[point], bent_m[other]) - glm::distance(built_m[point], built_m[other]),
                     moved(point) > moved(other) ? point : other);
        }
    }
    return worst;
}

} // namespace crumple
