#include "lattice/volume_guard.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::lattice {
namespace {

constexpr float shortlist_ratio = 0.5F;
constexpr float jammed_ratio = resisting_ratio + 0.005F;
constexpr float travel_between_shortlists_m = 0.04F;

// Under this ratio a block goes on the shortlist. A thin cell, as in the nose of a low car, could be squashed flat
// between two lists, so it goes on sooner.
float listing_ratio(float thinnest_per_m) {
    constexpr float spare_ratio = 0.1F;
    return std::max(shortlist_ratio, spare_ratio + travel_between_shortlists_m * thinnest_per_m);
}

} // namespace

void VolumeGuard::start_tick(Lattice& lattice, const Kernels& kernels) {
    lattice_ = &lattice;
    kernels_ = &kernels;
    batch_.restored_ratio = lattice.is_calm ? calm_restoring_ratio
                                            : std::clamp(lattice.restored_ratio, calm_restoring_ratio, restoring_ratio);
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
        if (*std::min_element(ratios, ratios + block_size) < listing_ratio(lattice_->structure->thinnest_per_m[block]))
            squashed_blocks_.push_back(block);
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
    for (const int block : squashed_blocks_) {
        for (int node = block * block_size; node < (block + 1) * block_size; ++node) {
            if (least_ratios_[node] >= resisting_ratio) continue;
            least = std::min(least, least_ratios_[node]);
            squashed_cells_[lattice_->structure->parities[node]].push_back(node);
        }
    }
    for (std::vector<int>& cells : squashed_cells_) {
        for (std::size_t first = 0; first < cells.size(); first += block_size) {
            mend_batch(std::span(cells).subspan(first, std::min<std::size_t>(block_size, cells.size() - first)), dt_s);
        }
        cells.clear();
    }
    // Opening a corner squeezes its neighbours by as much.
    note_travel(longest_mend_m * std::clamp((batch_.restored_ratio - least) / 0.1F, 0.0F, 1.0F));
    return least;
}

void VolumeGuard::mend_batch(std::span<const int> cells, float dt_s) {
    const Structure& structure = *lattice_->structure;
    const int count = static_cast<int>(cells.size());
    float* positions = lattice_->position_m.data();
    float* velocities = lattice_->velocity_mps.data();
    const auto for_each_value = [&, slots = structure.slots, offsets = structure.corner_offsets](const auto& copy) {
        for (int lane = 0; lane < count; ++lane) {
            for (int corner = 0; corner < 8; ++corner) {
                for (int axis = 0; axis < 3; ++axis) {
                    copy((3 * corner + axis) * block_size + lane, cells[lane] + offsets[corner] + axis * slots);
                }
            }
        }
    };
    batch_.inverse_volumes = {};
    for (int lane = 0; lane < count; ++lane) {
        const CornerBlock& inverse_volumes = structure.inverse_corner_volumes[cells[lane] / block_size];
        for (int corner = 0; corner < 8; ++corner) {
            batch_.inverse_masses[corner][lane] =
                structure.inverse_mass[cells[lane] + structure.corner_offsets[corner]];
            batch_.inverse_volumes[corner][lane] = inverse_volumes[corner][cells[lane] % block_size];
        }
    }
    for_each_value([&](int in_batch, int in_field) {
        batch_.positions_m[in_batch] = positions[in_field];
        batch_.velocities_mps[in_batch] = velocities[in_field];
    });
    kernels_->mend_cells(batch_, count, dt_s);
    for_each_value([&](int in_batch, int in_field) {
        positions[in_field] = batch_.positions_m[in_batch];
        velocities[in_field] = batch_.velocities_mps[in_batch];
    });
}

float VolumeGuard::survey() {
    shortlist();
    return std::ranges::min(std::span(least_ratios_).first(lattice_->structure->node_count));
}

void VolumeGuard::finish_tick() {
    lattice_->jammed_cells.clear();
    float least = 1;
    for (int node = 0; node < lattice_->structure->node_count; ++node) {
        if (least_ratios_[node] < jammed_ratio) lattice_->jammed_cells.push_back(node);
        if (!(least_ratios_[node] > 0)) lattice_->was_inverted[node] = true;
        least = std::min(least, std::max(least_ratios_[node], 0.0F));
    }
    // To open again what has been left as it was would be a jolt from nowhere.
    lattice_->restored_ratio = lattice_->is_calm ? least : std::max(lattice_->restored_ratio, least);
}

} // namespace crumple::lattice
