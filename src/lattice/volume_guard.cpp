#include "lattice/volume_guard.hpp"

#include "core/geometry.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::lattice {
namespace {

constexpr float shortlist_ratio = 0.5F;
constexpr float restoring_ratio = 0.2F;
constexpr float longest_move_m = 0.02F;
// Less than it takes the thinnest cell to fall from the shortlist's ratio to the restoring one.
constexpr float travel_between_shortlists_m = 0.04F;

} // namespace

void VolumeGuard::start_tick(Lattice& lattice, const Kernels& kernels) {
    lattice_ = &lattice;
    kernels_ = &kernels;
    all_blocks_.resize(lattice.structure->block_count);
    std::iota(all_blocks_.begin(), all_blocks_.end(), 0);
    least_ratios_.resize(all_blocks_.size() * block_size);
    travel_m_ = infinity;
}

void VolumeGuard::note_travel(float distance_m) {
    travel_m_ += distance_m;
}

void VolumeGuard::shortlist() {
    kernels_->measure_corners(*lattice_, all_blocks_, least_ratios_.data());
    squashed_blocks_.clear();
    for (const int block : all_blocks_) {
        const float* ratios = &least_ratios_[block * block_size];
        if (*std::min_element(ratios, ratios + block_size) < shortlist_ratio) squashed_blocks_.push_back(block);
    }
    travel_m_ = 0;
}

float VolumeGuard::mend(float dt_s) {
    if (travel_m_ > travel_between_shortlists_m) {
        shortlist();
    } else {
        kernels_->measure_corners(*lattice_, squashed_blocks_, least_ratios_.data());
    }
    float least = 1;
    float farthest_move_m = 0;
    for (const int block : squashed_blocks_) {
        for (int node = block * block_size; node < (block + 1) * block_size; ++node) {
            if (least_ratios_[node] >= resisting_ratio) continue;
            least = std::min(least, least_ratios_[node]);
            farthest_move_m = std::max(farthest_move_m, mend_cell(node, dt_s));
        }
    }
    note_travel(farthest_move_m);
    return least;
}

// Returns how far any node was moved without gaining velocity.
float VolumeGuard::mend_cell(int first_node, float dt_s) {
    Lattice& lattice = *lattice_;
    const Structure& structure = *lattice.structure;
    const CornerBlock& inverse_volumes = structure.inverse_corner_volumes[first_node / block_size];
    std::array<Vec3, 8> position_m;
    std::array<Vec3, 8> velocity_mps;
    std::array<float, 8> inverse_mass;
    for (int corner = 0; corner < 8; ++corner) {
        const int node = first_node + structure.corner_offsets[corner];
        position_m[corner] = lattice.position_m[node];
        velocity_mps[corner] = lattice.velocity_mps[node];
        inverse_mass[corner] = structure.inverse_mass[node];
    }
    float farthest_move_m = 0;
    for (int corner = 0; corner < 8; ++corner) {
        // Edges are taken away from the corner, so every other corner is left-handed.
        const bool mirrored = ((corner ^ corner >> 1 ^ corner >> 2) & 1) != 0;
        const float scale = inverse_volumes[corner][first_node % block_size] * (mirrored ? -1.0F : 1.0F);
        const std::array<int, 4> nodes = {corner ^ 1, corner ^ 2, corner ^ 4, corner};
        const Vec3 x = position_m[nodes[0]] - position_m[corner];
        const Vec3 y = position_m[nodes[1]] - position_m[corner];
        const Vec3 z = position_m[nodes[2]] - position_m[corner];
        const Vec3 along_x = glm::cross(y, z) * scale;
        const float ratio = glm::dot(x, along_x);
        if (ratio >= resisting_ratio) continue;

        const Vec3 along_y = glm::cross(z, x) * scale;
        const Vec3 along_z = glm::cross(x, y) * scale;
        const std::array<Vec3, 4> gradient = {along_x, along_y, along_z, -(along_x + along_y + along_z)};
        float rate = 0;
        float response = 1e-12F;
        float steepest_squared = 1e-12F;
        for (int i = 0; i < 4; ++i) {
            const float weighted = inverse_mass[nodes[i]] * length_squared(gradient[i]);
            rate += glm::dot(gradient[i], velocity_mps[nodes[i]]);
            response += weighted;
            steepest_squared = std::max(steepest_squared, inverse_mass[nodes[i]] * weighted);
        }
        // Cancelling the compressing velocity also takes back the distance that it covered in this sub-step.
        const float cancelled_rate = std::max(-rate, 0.0F);
        const float impulse = cancelled_rate / response;
        float shift = impulse * dt_s;
        // What is still missing is restored without velocity, which would be energy from nowhere.
        if (const float missing = restoring_ratio - ratio - cancelled_rate * dt_s; missing > 0) {
            const float steepest = std::sqrt(steepest_squared);
            const float move_m = std::min(missing / response * steepest, longest_move_m);
            shift += move_m / steepest;
            farthest_move_m = std::max(farthest_move_m, move_m);
        }
        for (int i = 0; i < 4; ++i) {
            const Vec3 push = gradient[i] * inverse_mass[nodes[i]];
            velocity_mps[nodes[i]] += push * impulse;
            position_m[nodes[i]] += push * shift;
        }
    }
    for (int corner = 0; corner < 8; ++corner) {
        lattice.position_m.set(first_node + structure.corner_offsets[corner], position_m[corner]);
        lattice.velocity_mps.set(first_node + structure.corner_offsets[corner], velocity_mps[corner]);
    }
    return farthest_move_m;
}

void VolumeGuard::finish_tick() {
    kernels_->measure_corners(*lattice_, all_blocks_, least_ratios_.data());
    for (int node = 0; node < lattice_->structure->node_count; ++node) {
        if (!(least_ratios_[node] > 0)) lattice_->was_inverted[node] = true;
    }
}

} // namespace crumple::lattice
