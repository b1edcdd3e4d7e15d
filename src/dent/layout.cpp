#include "dent/layout.hpp"

#include "core/geometry.hpp"
#include "dent/shape.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::dent {
namespace {

// Their cross product is the normal. From Duff and others, "Building an Orthonormal Basis, Revisited".
std::array<Vec3, 2> tangents(Vec3 normal) {
    const float sign = normal.z >= 0 ? 1 : -1;
    const float a = -1 / (sign + normal.z);
    const float b = normal.x * normal.y * a;
    return {Vec3(1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x),
            Vec3(b, sign + normal.y * normal.y * a, -normal.y)};
}

float squared_distance_m2(const Bounds& box_m, Vec3 point_m) {
    return length_squared(glm::clamp(point_m, box_m.low, box_m.high) - point_m);
}

} // namespace

Layout::Layout(std::span<const DentPrimitive> all, bool simd) : kernel(choose_kernel(simd)) {
    std::size_t block_count = 0;
    for (const DentPrimitive& primitive : all)
        block_count += (primitive.positions_m.size() + block_size - 1) / block_size;
    rest.reserve(block_count);
    blocks.reserve(block_count);
    std::vector<std::uint32_t> vertices;
    for (const DentPrimitive& primitive : all) {
        const int section = primitive.section < 0 ? static_cast<int>(primitives.size()) : primitive.section;
        section_count = std::max(section_count, section + 1);
        const auto first_block = static_cast<int>(blocks.size());
        vertices.resize(primitive.positions_m.size());
        std::iota(vertices.begin(), vertices.end(), 0U);
        if (!vertices.empty()) add_tree(primitive, section, vertices);
        primitives.push_back({first_block, static_cast<int>(blocks.size()), vertices.size()});
    }
    for (const BlockInfo& block : blocks) bounds_m.add(block.bounds_m);
}

void Layout::add_tree(const DentPrimitive& primitive, int section, std::span<std::uint32_t> vertices) {
    Bounds box_m;
    for (const std::uint32_t vertex : vertices) box_m.add(primitive.positions_m[vertex]);
    const std::size_t node = nodes.size();
    nodes.push_back({box_m});
    if (vertices.size() <= block_size) {
        nodes[node].block = static_cast<int>(blocks.size());
        std::ranges::sort(vertices);
        add_block(primitive, section, vertices);
        blocks.back().bounds_m = box_m;
    } else {
        const Vec3 size_m = box_m.size();
        const int axis = size_m.x >= std::max(size_m.y, size_m.z) ? 0 : size_m.y >= size_m.z ? 1 : 2;
        // Every block but a primitive's last is full.
        const std::size_t half = (vertices.size() + block_size - 1) / block_size / 2 * block_size;
        std::ranges::nth_element(vertices, vertices.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](std::uint32_t at) { return std::pair(primitive.positions_m[at][axis], at); });
        add_tree(primitive, section, vertices.first(half));
        add_tree(primitive, section, vertices.subspan(half));
    }
    nodes[node].next = static_cast<int>(nodes.size());
}

// Spare lanes repeat the last vertex.
void Layout::add_block(const DentPrimitive& primitive, int section, std::span<const std::uint32_t> vertices) {
    BlockInfo& info = blocks.emplace_back(BlockInfo{.section = section, .count = static_cast<int>(vertices.size())});
    RestBlock& block = rest.emplace_back();
    for (int lane = 0; lane < block_size; ++lane) {
        const std::uint32_t vertex = vertices[std::min(lane, info.count - 1)];
        info.vertices[lane] = vertex;
        const Vec3 position_m = primitive.positions_m[vertex];
        const Vec3 normal = primitive.normals.empty() ? Vec3(0) : direction_or(primitive.normals[vertex], Vec3(0));
        const auto [first, second] = tangents(normal);
        block.normals.set(lane, normal);
        block.points_m[0].set(lane, position_m);
        block.points_m[1].set(lane, position_m + companion_m * first);
        block.points_m[2].set(lane, position_m + companion_m * second);
    }
}

std::vector<int> Layout::blocks_within(const Dent& dent) const {
    const Bounds reach = reach_m(dent).grown(2 * companion_m);
    const Mat3 to_dent = glm::transpose(Mat3(dent.axes[0], dent.axes[1], dent.direction));
    const Mat3 to_extents(glm::abs(to_dent[0]), glm::abs(to_dent[1]), glm::abs(to_dent[2]));
    std::vector<int> found;
    for (int at = 0; at < std::ssize(nodes);) {
        const Node& node = nodes[at];
        const Vec3 centre_m = to_dent * (node.bounds_m.centre() - dent.point_m);
        const Vec3 half_m = to_extents * (0.5F * node.bounds_m.size());
        const bool meets = reach.overlaps({centre_m - half_m, centre_m + half_m});
        if (meets && node.block >= 0) found.push_back(node.block);
        at = meets ? at + 1 : node.next;
    }
    return found;
}

Layout::Place Layout::nearest_vertex(Vec3 point_m, const DentMask& mask) const {
    Place nearest;
    float least_m2 = infinity;
    const auto search = [&](const auto& self, int at) -> void {
        const Node& node = nodes[at];
        if (!(squared_distance_m2(node.bounds_m, point_m) < least_m2)) return;
        if (node.block < 0) {
            int first = at + 1;
            int second = nodes[first].next;
            if (squared_distance_m2(nodes[second].bounds_m, point_m) <
                squared_distance_m2(nodes[first].bounds_m, point_m))
                std::swap(first, second);
            self(self, first);
            self(self, second);
            return;
        }
        if (!reaches(mask, blocks[node.block].section)) return;
        for (int lane = 0; lane < blocks[node.block].count; ++lane) {
            const float distance_m2 = length_squared(rest[node.block].points_m[0].at(lane) - point_m);
            if (distance_m2 >= least_m2) continue;
            least_m2 = distance_m2;
            nearest = {node.block, lane};
        }
    };
    for (int root = 0; root < std::ssize(nodes); root = nodes[root].next) search(search, root);
    return nearest;
}

} // namespace crumple::dent
