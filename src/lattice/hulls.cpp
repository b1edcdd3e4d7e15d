#include "lattice/hulls.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

// A grid line on the surface may sag this far below its chord. Dents are held more closely than the car's own
// hollows, because the thing that made them is still there.
constexpr float undamaged_hollow_m = 0.1F;
constexpr float dented_hollow_m = 0.02F;
constexpr float unmoved_m = 0.008F;

// Nodes from `low` to `high`, inclusive.
struct Block {
    GridIndex low;
    GridIndex high;
};

class Splitter {
public:
    Splitter(const LatticeModel& model, std::span<const Vec3> shape_m) : model_(model), shape_m_(shape_m) {
        undamaged_m_.reserve(model.nodes.size());
        for (const LatticeNode& node : model.nodes) undamaged_m_.push_back(node.position_m);
        if (shape_m.empty()) shape_m_ = undamaged_m_;
        for (std::vector<float>& hollows_m : whole_hollows_m_) hollows_m.assign(model.nodes.size() * 9, -1);
    }

    void add_pieces(const Block& block, bool dented, std::vector<std::vector<Vec3>>& pieces) {
        if (!dented && split(block, false, pieces)) return;
        bool moved = false;
        for_each_outer_node(
            block, [&](GridIndex at) { moved |= glm::distance(point(at, true), point(at, false)) > unmoved_m; });
        if (moved && split(block, true, pieces)) return;
        std::vector<Vec3>& points = pieces.emplace_back();
        for_each_outer_node(block, [&](GridIndex at) { points.push_back(point(at, moved)); });
    }

private:
    Vec3 point(GridIndex at, bool dented) const {
        return dented ? shape_m_[model_.index(at)] : undamaged_m_[model_.index(at)];
    }

    // The block's corners, and its nodes on the car's surface. No others matter to its hull.
    template <class Visit>
    void for_each_outer_node(const Block& block, const Visit& visit) const {
        for (int z = block.low.z; z <= block.high.z; ++z) {
            for (int y = block.low.y; y <= block.high.y; ++y) {
                for (int x = block.low.x; x <= block.high.x; ++x) {
                    const GridIndex at(x, y, z);
                    const bool corner = glm::min(at - block.low, block.high - at) == GridIndex(0);
                    const GridIndex inset = glm::min(at, model_.size - 1 - at);
                    if (corner || std::min({inset.x, inset.y, inset.z}) == 0) visit(at);
                }
            }
        }
    }

    // How far the node sags below the chords of its grid line along `axis`, on the side that faces along `side`.
    float hollow_m(const Block& block, GridIndex at, int axis, int side, bool dented) const {
        if (at[axis] == block.low[axis] || at[axis] == block.high[axis]) return 0;
        const GridIndex strides(1, model_.size.x, model_.size.x * model_.size.y);
        const int node = model_.index(at);
        const std::span<const Vec3> nodes_m = dented ? shape_m_ : std::span<const Vec3>(undamaged_m_);
        const Vec3 position_m = nodes_m[node];
        const Vec3 outward = position_m - nodes_m[node + (at[side] == 0 ? strides[side] : -strides[side])];
        float deepest_squared = 0;
        for (int back = block.low[axis] - at[axis]; back < 0; ++back) {
            const Vec3 from_m = nodes_m[node + back * strides[axis]] - position_m;
            const float from_out = glm::dot(from_m, outward);
            for (int on = 1; on <= block.high[axis] - at[axis]; ++on) {
                const Vec3 to_m = nodes_m[node + on * strides[axis]] - position_m;
                // Measured along the part of `outward` that is square to the chord. Most nodes stand proud of most
                // chords, so the sign is found first.
                const Vec3 chord_m = to_m - from_m;
                const float chord_squared = length_squared(chord_m);
                const float chord_out = glm::dot(chord_m, outward);
                const float sag = from_out * chord_squared - glm::dot(from_m, chord_m) * chord_out;
                if (sag <= 0) continue;
                const float scale = (length_squared(outward) * chord_squared - chord_out * chord_out) * chord_squared;
                if (scale > 1e-12F) deepest_squared = std::max(deepest_squared, sag * sag / scale);
            }
        }
        return std::sqrt(deepest_squared);
    }

    // The same along the node's whole grid line, which no part of the line can exceed.
    float whole_hollow_m(GridIndex at, int axis, int side, bool dented) {
        float& known_m = whole_hollows_m_[dented ? 1 : 0][9 * model_.index(at) + 3 * side + axis];
        if (known_m < 0) known_m = hollow_m({GridIndex(0), model_.size - 1}, at, axis, side, dented);
        return known_m;
    }

    // Cuts the block in two at its deepest hollow, if that is deep enough.
    bool split(const Block& block, bool dented, std::vector<std::vector<Vec3>>& pieces) {
        float deepest_m = dented ? dented_hollow_m : undamaged_hollow_m;
        int cut_axis = -1;
        int cut = 0;
        for_each_outer_node(block, [&](GridIndex at) {
            for (int side = 0; side < 3; ++side) {
                if (at[side] != 0 && at[side] != model_.size[side] - 1) continue;
                for (const int axis : {(side + 1) % 3, (side + 2) % 3}) {
                    if (at[axis] == block.low[axis] || at[axis] == block.high[axis] ||
                        whole_hollow_m(at, axis, side, dented) <= deepest_m)
                        continue;
                    float depth_m = hollow_m(block, at, axis, side, dented);
                    if (dented && depth_m > deepest_m) depth_m -= hollow_m(block, at, axis, side, false);
                    if (depth_m <= deepest_m) continue;
                    deepest_m = depth_m;
                    cut_axis = axis;
                    cut = at[axis];
                }
            }
        });
        if (cut_axis < 0) return false;
        Block first = block;
        Block second = block;
        first.high[cut_axis] = second.low[cut_axis] = cut;
        add_pieces(first, dented, pieces);
        add_pieces(second, dented, pieces);
        return true;
    }

    const LatticeModel& model_;
    std::span<const Vec3> shape_m_;
    std::vector<Vec3> undamaged_m_;
    std::array<std::vector<float>, 2> whole_hollows_m_; // undamaged and dented; negative until they are measured
};

} // namespace

std::vector<std::vector<Vec3>> convex_pieces(const LatticeModel& model, std::span<const Vec3> shape_m) {
    std::vector<std::vector<Vec3>> pieces;
    Splitter(model, shape_m).add_pieces({GridIndex(0), model.size - 1}, false, pieces);
    return pieces;
}

} // namespace crumple::lattice
