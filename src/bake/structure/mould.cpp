#include "bake/structure/mould.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::bake {
namespace {

constexpr int most_nodes = 336;
constexpr int fewest_nodes = 200;
// Bumpers are shallower than other cells, so that a light knock stays at the tip of the car.
constexpr float end_cell_share = 0.8F;
// Aerials, badges and tow hooks have less area than this, and do not shape the block.
constexpr float telling_area_m2 = 0.006F;
constexpr float sample_spacing_m = 0.08F;

struct MouldSample {
    Vec3 position_m;
    float area_m2;
};

// Points all over the bodywork, in order of z.
std::vector<MouldSample> sample_body(const CarModel& car) {
    std::vector<MouldSample> samples;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.wheel >= 0) continue;
        const Mesh& surface = mesh.surface;
        for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
            const Vec3 a = surface.positions[surface.indices[first]];
            const Vec3 ab = surface.positions[surface.indices[first + 1]] - a;
            const Vec3 ac = surface.positions[surface.indices[first + 2]] - a;
            const float longest_m = std::sqrt(std::max(length_squared(ab), length_squared(ac)));
            const int steps = std::min(1 + static_cast<int>(longest_m / sample_spacing_m), 64);
            const float area_m2 = glm::length(glm::cross(ab, ac)) / static_cast<float>(steps * (steps + 1));
            for (int i = 0; i < steps; ++i) {
                for (int j = 0; i + j < steps; ++j) {
                    const Vec2 share = (Vec2(i, j) + 1.0F / 3) / static_cast<float>(steps);
                    samples.push_back({a + ab * share.x + ac * share.y, area_m2});
                }
            }
        }
    }
    std::ranges::stable_sort(samples, {}, [](const MouldSample& sample) { return sample.position_m.z; });
    return samples;
}

class Body {
public:
    explicit Body(const CarModel& car) : samples_(sample_body(car)), bounds_m_(car.bounds_m) {}

    // How far the bodywork inside `window_m` reaches along an axis, upward or downward. Nothing if there is none.
    std::optional<float> reach_m(const Bounds& window_m, int axis, bool upward) const {
        constexpr int bins = 512;
        const float bin_m = bounds_m_.size()[axis] / bins;
        std::array<float, bins> area_m2{};
        const auto z_of = [](const MouldSample& sample) { return sample.position_m.z; };
        for (auto sample = std::ranges::lower_bound(samples_, window_m.low.z, {}, z_of);
             sample != samples_.end() && z_of(*sample) <= window_m.high.z; ++sample) {
            if (!window_m.contains(sample->position_m)) continue;
            const float along_m = sample->position_m[axis];
            const float inward_m = upward ? bounds_m_.high[axis] - along_m : along_m - bounds_m_.low[axis];
            area_m2[std::clamp(static_cast<int>(inward_m / bin_m), 0, bins - 1)] += sample->area_m2;
        }
        float passed_m2 = 0;
        for (int bin = 0; bin < bins; ++bin) {
            passed_m2 += area_m2[bin];
            if (passed_m2 < telling_area_m2) continue;
            const float inward_m = static_cast<float>(bin) * bin_m;
            return upward ? bounds_m_.high[axis] - inward_m : bounds_m_.low[axis] + inward_m;
        }
        return std::nullopt;
    }

private:
    std::vector<MouldSample> samples_;
    Bounds bounds_m_;
};

Bounds narrowed(Bounds window_m, int axis, float low_m, float high_m) {
    window_m.low[axis] = low_m;
    window_m.high[axis] = high_m;
    return window_m;
}

GridIndex choose_size(Vec3 body_m) {
    GridIndex size(0);
    for (int step = 0; step < 200; ++step) {
        const float cell_m = body_m.z / 18 * (1 + 0.02F * static_cast<float>(step));
        // Most of a car is lower than its roof.
        const GridIndex coarser = glm::max(GridIndex(body_m * Vec3(1, 0.8F, 1) / cell_m + 1.6F), GridIndex(4, 4, 9));
        const int count = coarser.x * coarser.y * coarser.z;
        if (count < fewest_nodes && step > 0) break;
        size = coarser;
        if (count <= most_nodes) break;
    }
    return size;
}

float share(int step, int count) {
    return static_cast<float>(step) / static_cast<float>(count - 1);
}

// One cross-section of the block.
struct Layer {
    float z_m = 0;
    Bounds window_m;
    float bottom_m = 0;
    float top_m = 0;
    std::vector<float> rows_m;
    std::vector<float> half_widths_m;
};

class Mould {
public:
    explicit Mould(const CarModel& car)
        : body_(car), bounds_m_(car.bounds_m), everywhere_m_(car.bounds_m.grown(1)), scale_(bounds_m_.size().y / 1.4F) {
        // Suspension arms and exhausts hang lower than the floor that matters in a crash.
        const float wheel_radius_m = car.wheels.empty() ? 0.3F : car.wheels.front().radius_m;
        const float lowest_m = body_.reach_m(everywhere_m_, 1, false).value_or(0);
        floor_m_ = std::clamp(lowest_m, 0.55F * wheel_radius_m, wheel_radius_m);
        size_ = choose_size(bounds_m_.size() - Vec3(0, floor_m_, 0));
        cell_m_ = bounds_m_.size().z / (static_cast<float>(size_.z - 3) + 2 * end_cell_share);
        for (int z = 0; z < size_.z; ++z) layers_.push_back(measure_layer(z));
        place_rows();
        fill_wheel_arches();
    }

    LatticeModel block() const {
        LatticeModel lattice{size_, std::vector<LatticeNode>(size_.x * size_.y * size_.z)};
        for (int node = 0; node < static_cast<int>(lattice.nodes.size()); ++node) {
            lattice.nodes[node].position_m = place_node(lattice.at(node));
        }
        round_end(lattice, true);
        round_end(lattice, false);
        return lattice;
    }

    Bounds plain_box_m() const { return narrowed(bounds_m_, 1, floor_m_, bounds_m_.high.y); }

private:
    Layer measure_layer(int z) const {
        Layer layer;
        const bool is_end = z == 0 || z + 1 == size_.z;
        const float inner_m = bounds_m_.low.z + cell_m_ * (static_cast<float>(z - 1) + end_cell_share);
        layer.z_m = std::clamp(inner_m, bounds_m_.low.z, bounds_m_.high.z);
        const float half_m = cell_m_ * (is_end ? 0.5F : 0.2F);
        layer.window_m = narrowed(everywhere_m_, 2, layer.z_m - half_m, layer.z_m + half_m);
        if (is_end) layer.window_m = with_end_wall(layer.window_m);
        const float lowest_m = body_.reach_m(layer.window_m, 1, false).value_or(floor_m_);
        const bool is_overhang = z < 2 || z + 2 >= size_.z;
        layer.bottom_m = std::clamp(lowest_m, floor_m_ + (is_end ? 0.06F : 0) * scale_,
                                    floor_m_ + (is_overhang ? 0.15F : 0.03F) * scale_);
        layer.top_m = std::max(body_.reach_m(layer.window_m, 1, true).value_or(0), layer.bottom_m + 0.4F * scale_);
        return layer;
    }

    // A step or a bumper may stand well proud of a tall, upright end, whose top corner must not be left outside.
    Bounds with_end_wall(const Bounds& window_m) const {
        const Bounds deeper_m =
            narrowed(window_m, 2, window_m.low.z - 0.2F * cell_m_, window_m.high.z + 0.2F * cell_m_);
        const auto top_m = [&](const Bounds& within_m) { return body_.reach_m(within_m, 1, true).value_or(0); };
        return top_m(deeper_m) > top_m(window_m) + 0.4F * scale_ ? deeper_m : window_m;
    }

    // Lower rows rise only half as much as the roof does, so that they carry a crash along the car in straight lines.
    void place_rows() {
        float mean_top_m = 0;
        for (const Layer& layer : layers_) mean_top_m += layer.top_m / static_cast<float>(size_.z);
        const float half_m = 0.5F * bounds_m_.size().x;
        for (Layer& layer : layers_) {
            const float shoulder_m = std::min(layer.top_m, 0.5F * (layer.top_m + mean_top_m));
            for (int y = 0; y < size_.y; ++y) {
                const float row_m =
                    glm::mix(layer.bottom_m, y + 1 == size_.y ? layer.top_m : shoulder_m, share(y, size_.y));
                const Bounds window_m = narrowed(layer.window_m, 1, row_m - 0.11F * scale_, row_m + 0.06F * scale_);
                const float left_m = body_.reach_m(window_m, 0, true).value_or(0) - bounds_m_.centre().x;
                const float right_m = bounds_m_.centre().x - body_.reach_m(window_m, 0, false).value_or(0);
                layer.rows_m.push_back(row_m);
                layer.half_widths_m.push_back(std::max({left_m, right_m, 0.6F * half_m}));
            }
        }
    }

    // No lower row is narrower than it is both ahead and behind.
    void fill_wheel_arches() {
        for (int y = 0; y + 1 < size_.y; ++y) {
            const auto width_of = [y](const Layer& layer) { return layer.half_widths_m[y]; };
            const int widest = static_cast<int>(std::ranges::max_element(layers_, {}, width_of) - layers_.begin());
            const auto widen = [&](int z, int from) {
                layers_[z].half_widths_m[y] = std::max(width_of(layers_[z]), width_of(layers_[from]));
            };
            for (int z = 1; z < widest; ++z) widen(z, z - 1);
            for (int z = size_.z - 2; z > widest; --z) widen(z, z + 1);
        }
    }

    Vec3 place_node(GridIndex at) const {
        const Layer& layer = layers_[at.z];
        const float x_m = bounds_m_.centre().x + layer.half_widths_m[at.y] * (2 * share(at.x, size_.x) - 1);
        float y_m = layer.rows_m[at.y];
        if (at.y + 1 == size_.y) {
            const Bounds column_m = narrowed(layer.window_m, 0, x_m - 0.08F * scale_, x_m + 0.08F * scale_);
            const float lowest_m = glm::mix(y_m, layer.rows_m[at.y - 1], 0.3F);
            y_m = std::clamp(body_.reach_m(column_m, 1, true).value_or(y_m), lowest_m, y_m);
        }
        return {x_m, y_m, layer.z_m};
    }

    // Draws the end layer back to where the nose or tail really is, and the next layer half as far.
    void round_end(LatticeModel& lattice, bool front) const {
        const int end = front ? size_.z - 1 : 0;
        const int inward = front ? -1 : 1;
        const float deepest_m = 0.6F * end_cell_share * cell_m_;
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                Vec3& tip_m = lattice.nodes[lattice.index({x, y, end})].position_m;
                const Vec3 half_m = Vec3(0.1F * bounds_m_.size().x, 0.1F * scale_, cell_m_);
                const auto reach_m = body_.reach_m({tip_m - half_m, tip_m + half_m}, 2, front);
                const float recess_m = reach_m ? std::min(std::abs(*reach_m - tip_m.z), deepest_m) : deepest_m;
                tip_m.z += static_cast<float>(inward) * recess_m;
                lattice.nodes[lattice.index({x, y, end + inward})].position_m.z +=
                    0.5F * static_cast<float>(inward) * recess_m;
            }
        }
    }

    Body body_;
    Bounds bounds_m_;
    Bounds everywhere_m_;
    float scale_; // against a sedan's height
    float floor_m_ = 0;
    GridIndex size_{0};
    float cell_m_ = 0;
    std::vector<Layer> layers_;
};

// Whether every corner of every cell is square enough to be told from an inverted one.
bool has_sound_cells(const LatticeModel& lattice) {
    constexpr float least_squareness = 0.15F;
    for (int node = 0; node < static_cast<int>(lattice.nodes.size()); ++node) {
        if (!starts_cell(lattice, node)) continue;
        const std::array<Vec3, 8> cell = undamaged_cell(lattice, node);
        for (int corner = 0; corner < 8; ++corner) {
            const auto edge_m = [&](int along) { return glm::distance(cell[corner], cell[corner ^ along]); };
            if (!(corner_volume(cell, corner) > least_squareness * edge_m(1) * edge_m(2) * edge_m(4))) return false;
        }
    }
    return true;
}

} // namespace

LatticeModel mould_block(const CarModel& car) {
    const Mould mould(car);
    LatticeModel lattice = mould.block();
    // An outlandish body is eased towards a plain box until its cells are sound.
    const Bounds box_m = mould.plain_box_m();
    for (int round = 0; round < 100 && !has_sound_cells(lattice); ++round) {
        for (int node = 0; node < static_cast<int>(lattice.nodes.size()); ++node) {
            const Vec3 plain_m = box_m.low + box_m.size() * Vec3(lattice.at(node)) / Vec3(lattice.size - 1);
            lattice.nodes[node].position_m = glm::mix(lattice.nodes[node].position_m, plain_m, 0.08F);
        }
    }
    return lattice;
}

} // namespace crumple::bake
