#include "capi/shapes.hpp"

namespace crumple::capi {
namespace {

constexpr int most_samples = 4097;

std::vector<Vec3> points_from(const CrumpleShape& given, const Inward& in) {
    const auto points = list_from(given.points_m, given.point_count, "points_m");
    std::vector<Vec3> own_m;
    own_m.reserve(points.size());
    for (const CrumpleVec3& point_m : points) own_m.push_back(in.point(point_m, "points_m"));
    return own_m;
}

TriangleMesh mesh_from(const CrumpleShape& given, const Inward& in) {
    const auto indices = list_from(given.indices, given.index_count, "indices");
    if (indices.size() % 3 != 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "index_count must be a multiple of three");
    TriangleMesh mesh{points_from(given, in), {indices.begin(), indices.end()}};
    in.conversion().rewind(mesh.indices);
    return mesh;
}

// A height field runs along Crumple's +X and then +Z. One that runs any other way becomes a mesh of the same samples.
Shape field_from(const CrumpleShape& given, const Conventions& conventions) {
    const Inward in(conventions);
    check_range(given.samples, 2, most_samples, "samples");
    HeightField field{given.samples, in.length(given.cell_m, "cell_m")};
    if (field.cell_m <= 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "cell_m must be positive");
    const auto heights = list_from(given.heights_m, given.samples * given.samples, "heights_m");
    field.heights_m.reserve(heights.size());
    for (const float height_m : heights) field.heights_m.push_back(in.length(height_m, "heights_m"));

    const int up = static_cast<int>(conventions.up) / 2;
    const Vec3 fast = in.conversion().direction(up == 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
    const Vec3 slow = in.conversion().direction(up == 2 ? Vec3(0, 1, 0) : Vec3(0, 0, 1));
    if (fast.x > 0 && slow.z > 0) return field;

    TriangleMesh mesh;
    const auto side = static_cast<std::uint32_t>(field.samples);
    const bool faces_up = glm::cross(slow, fast).y > 0;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const std::uint32_t at = row * side + column;
            const Vec3 cells = static_cast<float>(column) * fast + static_cast<float>(row) * slow;
            mesh.vertices_m.push_back(field.cell_m * cells + Vec3(0, field.heights_m[at], 0));
            if (row + 1 == side || column + 1 == side) continue;
            const std::uint32_t first = at + (faces_up ? side : 1);
            const std::uint32_t last = at + (faces_up ? 1 : side);
            mesh.indices.insert(mesh.indices.end(), {at, first, at + side + 1, at, at + side + 1, last});
        }
    }
    return mesh;
}

} // namespace

Shape shape_from(const CrumpleShape& given, const Conventions& conventions) {
    const Inward in(conventions);
    check_range(given.kind, CRUMPLE_SHAPE_KIND_BOX, CRUMPLE_SHAPE_KIND_HULL, "the shape's kind");
    switch (given.kind) {
        case CRUMPLE_SHAPE_KIND_BOX:
            return Box{in.size(given.size_m, "size_m")};
        case CRUMPLE_SHAPE_KIND_CYLINDER:
            return Cylinder{in.length(given.radius_m, "radius_m"), in.length(given.height_m, "height_m")};
        case CRUMPLE_SHAPE_KIND_SPHERE:
            return Sphere{in.length(given.radius_m, "radius_m")};
        case CRUMPLE_SHAPE_KIND_MESH:
            return mesh_from(given, in);
        case CRUMPLE_SHAPE_KIND_HEIGHT_FIELD:
            return field_from(given, conventions);
        default:
            return ConvexHull{points_from(given, in)};
    }
}

CrumpleShape shape_for(const Shape& own, const Outward& out, std::vector<CrumpleVec3>& points_m) {
    if (const auto* box = std::get_if<Box>(&own))
        return {.kind = CRUMPLE_SHAPE_KIND_BOX, .size_m = out.size(box->size_m)};
    if (const auto* sphere = std::get_if<Sphere>(&own))
        return {.kind = CRUMPLE_SHAPE_KIND_SPHERE, .radius_m = out.length(sphere->radius_m)};
    if (const auto* cylinder = std::get_if<Cylinder>(&own)) {
        return {.kind = CRUMPLE_SHAPE_KIND_CYLINDER,
                .radius_m = out.length(cylinder->radius_m),
                .height_m = out.length(cylinder->height_m)};
    }
    points_m.clear();
    for (const Vec3 point_m : std::get<ConvexHull>(own).points_m) points_m.push_back(out.point(point_m));
    return {.kind = CRUMPLE_SHAPE_KIND_HULL, .points_m = points_m.data(), .point_count = count_of(points_m)};
}

} // namespace crumple::capi
