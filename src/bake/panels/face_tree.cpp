#include "bake/panels/face_tree.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::bake::panels {
namespace {

constexpr int leaf_size = 4;
constexpr int max_depth = 64;
constexpr float edge_slack = 1e-5F; // of a barycentric weight, so that no ray slips between two faces
constexpr float box_slack_m = 1e-5F;

std::vector<Corners> all_corners(const Body& body) {
    std::vector<Corners> triangles;
    triangles.reserve(body.faces.size());
    for (const Face& face : body.faces) triangles.push_back(body.corners(face));
    return triangles;
}

float ray_distance(const Corners& at, Vec3 origin, Vec3 direction) {
    const Vec3 ab = at[1] - at[0];
    const Vec3 ac = at[2] - at[0];
    const Vec3 across = glm::cross(direction, ac);
    const float determinant = glm::dot(ab, across);
    if (std::abs(determinant) < 1e-12F) return infinity;
    const Vec3 offset = (origin - at[0]) / determinant;
    const float u = glm::dot(offset, across);
    const Vec3 turned = glm::cross(offset, ab);
    const float v = glm::dot(direction, turned);
    const float distance = glm::dot(ac, turned);
    const bool misses = u < -edge_slack || v < -edge_slack || u + v > 1 + edge_slack || distance < 0;
    return misses ? infinity : distance;
}

Vec3 nearest_on_triangle(const Corners& at, Vec3 point) {
    const Vec3 normal = unit_or(glm::cross(at[1] - at[0], at[2] - at[0]), Vec3{0});
    bool over_face = normal != Vec3{0};
    Vec3 best = at[0];
    for (int i = 0; i < 3; ++i) {
        const Vec3 edge = at[(i + 1) % 3] - at[i];
        over_face = over_face && glm::dot(glm::cross(edge, point - at[i]), normal) >= 0;
        const float along = glm::dot(point - at[i], edge) / std::max(glm::dot(edge, edge), 1e-20F);
        const Vec3 on_edge = at[i] + std::clamp(along, 0.0F, 1.0F) * edge;
        if (glm::dot(on_edge - point, on_edge - point) < glm::dot(best - point, best - point)) best = on_edge;
    }
    return over_face ? point - glm::dot(point - at[0], normal) * normal : best;
}

} // namespace

FaceTree::FaceTree(const Body& body) : FaceTree(all_corners(body)) {}

FaceTree::FaceTree(std::vector<Corners> triangles) : triangles_(std::move(triangles)), order_(triangles_.size()) {
    if (triangles_.empty()) return;
    std::iota(order_.begin(), order_.end(), 0);
    std::vector<Vec3> centres(triangles_.size());
    std::ranges::transform(triangles_, centres.begin(), centroid);
    nodes_.emplace_back();
    build(0, 0, static_cast<int>(order_.size()), centres);
}

void FaceTree::build(int node, int first, int count, const std::vector<Vec3>& centres) {
    const std::span<int> faces(&order_[first], count);
    Bounds bounds;
    if (count <= leaf_size) {
        for (const int face : faces) {
            for (const Vec3 corner : triangles_[face]) bounds.add(corner);
        }
        nodes_[node] = {bounds.grown(box_slack_m), first, count};
        return;
    }
    for (const int face : faces) bounds.add(centres[face]);
    const Vec3 size = bounds.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const int half = count / 2;
    std::ranges::nth_element(faces, faces.begin() + half, {},
                             [&](int face) { return std::pair(centres[face][axis], face); });
    const int child = static_cast<int>(nodes_.size());
    nodes_.resize(nodes_.size() + 2);
    build(child, first, half, centres);
    build(child + 1, first + half, count - half, centres);
    bounds = nodes_[child].bounds;
    bounds.add(nodes_[child + 1].bounds);
    nodes_[node] = {bounds, child, 0};
}

template <class BoxDistance, class TestFace>
void FaceTree::search(Hit& best, BoxDistance box_distance, TestFace test_face) const {
    if (nodes_.empty()) return;
    struct Pending {
        int node;
        float distance_m;
    };
    std::array<Pending, max_depth> stack;
    int pending = 0;
    stack[pending++] = {0, 0};
    while (pending > 0) {
        const Pending next = stack[--pending];
        if (next.distance_m >= best.distance_m) continue;
        const Node& node = nodes_[next.node];
        for (int i = 0; i < node.count; ++i) test_face(order_[node.first + i]);
        if (node.count > 0) continue;
        Pending near{node.first, box_distance(nodes_[node.first].bounds)};
        Pending far{node.first + 1, box_distance(nodes_[node.first + 1].bounds)};
        if (far.distance_m < near.distance_m) std::swap(near, far);
        stack[pending++] = far;
        stack[pending++] = near;
    }
}

Hit FaceTree::cast(Vec3 origin_m, Vec3 direction, float reach_m, const Filter& accepts) const {
    Vec3 inverse{0};
    for (int axis = 0; axis < 3; ++axis) inverse[axis] = direction[axis] == 0 ? 1e20F : 1 / direction[axis];
    Hit best{.distance_m = reach_m};
    const auto box_distance = [&](const Bounds& box) {
        const Vec3 a = (box.low - origin_m) * inverse;
        const Vec3 b = (box.high - origin_m) * inverse;
        const Vec3 enters = glm::min(a, b);
        const Vec3 leaves = glm::max(a, b);
        const float entry = std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0F));
        return entry <= std::min(std::min(leaves.x, leaves.y), leaves.z) ? entry : infinity;
    };
    search(best, box_distance, [&](int face) {
        const float distance_m = ray_distance(triangles_[face], origin_m, direction);
        if (distance_m < best.distance_m && (!accepts || accepts(face))) {
            best = {face, distance_m, origin_m + distance_m * direction};
        }
    });
    return best;
}

Hit FaceTree::nearest(Vec3 point_m, float reach_m, const Filter& accepts) const {
    Hit best{.distance_m = reach_m};
    const auto box_distance = [&](const Bounds& box) {
        return glm::distance(point_m, glm::clamp(point_m, box.low, box.high));
    };
    search(best, box_distance, [&](int face) {
        if (accepts && !accepts(face)) return;
        const Vec3 on_face = nearest_on_triangle(triangles_[face], point_m);
        const float distance_m = glm::distance(on_face, point_m);
        if (distance_m < best.distance_m) best = {face, distance_m, on_face};
    });
    return best;
}

} // namespace crumple::bake::panels
