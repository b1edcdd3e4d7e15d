#include "jolt/shapes.hpp"

#include "core/geometry.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

namespace crumple::jolt {
namespace {

// Small, since the lattice sees the same shapes with sharp edges.
constexpr float rounding_m = 0.01F;
constexpr float hull_tolerance_m = 0.008F;
// A hull that has moved less than this is kept.
constexpr float same_hull_m = hull_tolerance_m;
constexpr float smallest_m = 0.001F;
constexpr float largest_m = 1e5F;

bool is_size(float size_m) {
    return size_m >= smallest_m && size_m <= largest_m;
}

Error size_error() {
    return {"a shape's sizes must be from 1 mm to 100 km"};
}

Result<JPH::ShapeRefC> create(const JPH::ShapeSettings& settings) {
    const JPH::Shape::ShapeResult result = settings.Create();
    if (result.HasError()) return Error{"the shape cannot be built: " + std::string(result.GetError())};
    return JPH::ShapeRefC(result.Get());
}

Result<JPH::ShapeRefC> make(const Box& box) {
    if (!is_size(box.size_m.x) || !is_size(box.size_m.y) || !is_size(box.size_m.z)) return size_error();
    const JPH::Vec3 half_m = to_jolt(0.5F * box.size_m);
    return create(JPH::BoxShapeSettings(half_m, std::min(rounding_m, 0.5F * half_m.ReduceMin())));
}

Result<JPH::ShapeRefC> make(const Cylinder& cylinder) {
    if (!is_size(cylinder.radius_m) || !is_size(cylinder.height_m)) return size_error();
    const float rounding = std::min({rounding_m, cylinder.radius_m / 2, cylinder.height_m / 4});
    return create(JPH::CylinderShapeSettings(cylinder.height_m / 2, cylinder.radius_m, rounding));
}

Result<JPH::ShapeRefC> make(const Sphere& sphere) {
    if (!is_size(sphere.radius_m)) return size_error();
    return create(JPH::SphereShapeSettings(sphere.radius_m));
}

Result<JPH::ShapeRefC> make(const TriangleMesh& mesh) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0)
        return Error{"a mesh needs three indices for each triangle"};
    if (std::ranges::max(mesh.indices) >= mesh.vertices_m.size()) return Error{"a mesh has an index past its vertices"};
    if (!std::ranges::all_of(mesh.vertices_m, is_finite)) return Error{"a mesh has a vertex that is not finite"};
    JPH::VertexList vertices;
    for (const Vec3 vertex : mesh.vertices_m) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    JPH::IndexedTriangleList triangles;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        triangles.emplace_back(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2], 0);
    }
    return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

Result<JPH::ShapeRefC> make(const HeightField& field) {
    const auto samples = static_cast<std::size_t>(std::max(field.samples, 0));
    if (samples < 4 || field.heights_m.size() != samples * samples) {
        return Error{"a height field needs at least 4 samples a side, and a height for each"};
    }
    if (!is_size(field.cell_m)) return size_error();
    if (!std::ranges::all_of(field.heights_m, [](float height_m) { return std::abs(height_m) <= largest_m; })) {
        return Error{"a height field's heights must be finite, and within 100 km"};
    }
    JPH::HeightFieldShapeSettings settings(field.heights_m.data(), JPH::Vec3::sZero(), {field.cell_m, 1, field.cell_m},
                                           static_cast<JPH::uint32>(samples));
    return create(settings);
}

JPH::ShapeRefC make_hull(const std::vector<Vec3>& points_m) {
    JPH::ConvexHullShapeSettings settings;
    for (const Vec3 point_m : points_m) settings.mPoints.push_back(to_jolt(point_m));
    settings.mMaxConvexRadius = rounding_m;
    settings.mHullTolerance = hull_tolerance_m;
    if (const auto hull = create(settings)) return *hull;
    // The builder gives up on some nearly flat sets at a coarse tolerance.
    settings.ClearCachedResult();
    settings.mHullTolerance = hull_tolerance_m / 16;
    const auto finer = create(settings);
    return finer ? *finer : nullptr;
}

Result<JPH::ShapeRefC> make(const ConvexHull& hull) {
    constexpr std::size_t most_points = 64;
    if (hull.points_m.size() < 4 || hull.points_m.size() > most_points)
        return Error{"a hull needs from 4 to 64 points"};
    if (!std::ranges::all_of(hull.points_m, [](Vec3 point_m) { return glm::length(point_m) <= largest_m; })) {
        return Error{"a hull's points must be finite, and within 100 km"};
    }
    const JPH::ShapeRefC shape = make_hull(hull.points_m);
    if (shape == nullptr) return Error{"a hull's points must not all lie in one line"};
    return shape;
}

} // namespace

Result<JPH::ShapeRefC> make_shape(const Shape& shape) {
    return std::visit([](const auto& kind) { return make(kind); }, shape);
}

JPH::ShapeRefC CarHulls::rebuild(const Collider& collider) {
    std::vector<Hull> hulls;
    JPH::StaticCompoundShapeSettings compound;
    for (const std::vector<Vec3>& points_m : collider.hulls_m) {
        const auto kept = std::ranges::find_if(hulls_, [&](const Hull& hull) {
            return std::ranges::equal(hull.points_m, points_m,
                                      [](Vec3 a, Vec3 b) { return glm::distance(a, b) < same_hull_m; });
        });
        Hull hull = kept != hulls_.end() ? *kept : Hull{points_m, make_hull(points_m)};
        if (hull.shape == nullptr) continue;
        compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), hull.shape);
        hulls.push_back(std::move(hull));
    }
    const auto whole = create(compound);
    if (!whole) return nullptr;
    hulls_ = std::move(hulls);
    centre_m_ = collider.mass.centre_m;
    return new JPH::OffsetCenterOfMassShape(*whole, to_jolt(collider.mass.centre_m) - (*whole)->GetCenterOfMass());
}

std::optional<Collider> CarHulls::collider() const {
    if (hulls_.empty()) return std::nullopt;
    Collider built{.mass = {.centre_m = centre_m_}};
    built.hulls_m.reserve(hulls_.size());
    for (const Hull& hull : hulls_) built.hulls_m.push_back(hull.points_m);
    return built;
}

} // namespace crumple::jolt
