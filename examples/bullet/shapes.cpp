#include "shapes.hpp"

#include <numeric>

namespace example {
namespace {

// Small, since the lattice sees the same shapes with sharp edges.
constexpr float margin_m = 0.005F;

std::unique_ptr<btCollisionShape> make_hull(std::span<const Vec3> points_m, const btTransform& centre) {
    auto hull = std::make_unique<btConvexHullShape>();
    for (const Vec3 point_m : points_m) hull->addPoint(centre.invXform(to_bullet(point_m)), false);
    hull->optimizeConvexHull();
    hull->setMargin(margin_m);
    hull->recalcLocalAabb();
    return hull;
}

void build(OwnedShape& made, const Box& box) {
    made.root = std::make_unique<btBoxShape>(to_bullet(0.5F * box.size_m));
}

void build(OwnedShape& made, const Cylinder& cylinder) {
    made.root =
        std::make_unique<btCylinderShape>(btVector3(cylinder.radius_m, cylinder.height_m / 2, cylinder.radius_m));
}

void build(OwnedShape& made, const Sphere& sphere) {
    made.root = std::make_unique<btSphereShape>(sphere.radius_m);
}

void build(OwnedShape& made, const ConvexHull& hull) {
    if (hull.points_m.size() < 4) return;
    const Vec3 sum_m = std::accumulate(hull.points_m.begin(), hull.points_m.end(), Vec3(0));
    made.centre.setOrigin(to_bullet(sum_m / static_cast<float>(hull.points_m.size())));
    made.root = make_hull(hull.points_m, made.centre);
}

void build(OwnedShape& made, const TriangleMesh& mesh) {
    if (mesh.indices.size() < 3) return;
    made.triangles = std::make_unique<btTriangleMesh>();
    const auto corner_m = [&](std::size_t at) { return to_bullet(mesh.vertices_m[mesh.indices[at]]); };
    for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3)
        made.triangles->addTriangle(corner_m(at), corner_m(at + 1), corner_m(at + 2));
    made.root = std::make_unique<btBvhTriangleMeshShape>(made.triangles.get(), true);
}

void build(OwnedShape& made, const HeightField& field) {
    TriangleMesh mesh;
    const auto row = static_cast<std::uint32_t>(field.samples);
    for (std::uint32_t z = 0; z < row; ++z) {
        for (std::uint32_t x = 0; x < row; ++x) {
            const std::uint32_t at = z * row + x;
            mesh.vertices_m.emplace_back(static_cast<float>(x) * field.cell_m, field.heights_m[at],
                                         static_cast<float>(z) * field.cell_m);
            if (x + 1 < row && z + 1 < row)
                mesh.indices.insert(mesh.indices.end(), {at, at + row, at + row + 1, at, at + row + 1, at + 1});
        }
    }
    build(made, mesh);
}

} // namespace

OwnedShape make_shape(const Shape& shape, float mass_kg) {
    OwnedShape made;
    std::visit([&](const auto& kind) { build(made, kind); }, shape);
    if (made.root == nullptr) return made;
    if (made.root->isConcave()) return mass_kg > 0 ? OwnedShape{} : std::move(made);
    if (!std::holds_alternative<Sphere>(shape)) made.root->setMargin(margin_m);
    if (mass_kg > 0) made.root->calculateLocalInertia(mass_kg, made.inertia_kgm2);
    return made;
}

OwnedShape make_shape(const Collider& collider) {
    OwnedShape made;
    const Mat3& inertia = collider.mass.inertia_kgm2;
    btMatrix3x3 principal(to_bullet(inertia[0]), to_bullet(inertia[1]), to_bullet(inertia[2]));
    principal.diagonalize(made.centre.getBasis(), 1e-6F, 20);
    made.centre.setOrigin(to_bullet(collider.mass.centre_m));
    made.inertia_kgm2 = {principal[0][0], principal[1][1], principal[2][2]};
    auto compound = std::make_unique<btCompoundShape>();
    for (const std::vector<Vec3>& points_m : collider.hulls_m) {
        if (points_m.size() < 4) continue;
        made.children.push_back(make_hull(points_m, made.centre));
        compound->addChildShape(btTransform::getIdentity(), made.children.back().get());
    }
    if (!made.children.empty()) made.root = std::move(compound);
    return made;
}

} // namespace example
