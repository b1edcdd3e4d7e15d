// What skinning needs that depends on the model alone.
#pragma once

#include "lattice/folds.hpp"

#include <atomic>

namespace crumple::lattice {

inline constexpr int skin_block_size = 8;

// Vertices of one mesh in one cell, which therefore blend the same eight nodes. Spare lanes repeat the last vertex.
struct SkinBlock {
    GridIndex cell{0};
    std::array<std::uint32_t, skin_block_size> vertices{};
};

// FoldPattern::relief, by layer, component and lane.
using BlockRelief = std::array<std::array<std::array<float, skin_block_size>, 4>, FoldPattern::layers>;

// Any number of threads may use one table. Each call takes the model that it was made from.
class SkinTable {
public:
    explicit SkinTable(const CarModel& model);
    ~SkinTable();
    SkinTable(const SkinTable&) = delete;
    SkinTable& operator=(const SkinTable&) = delete;

    int first_block(int mesh) const { return first_blocks_[mesh]; }
    int end_block(int mesh) const { return first_blocks_[mesh + 1]; }
    const SkinBlock& block(int index) const { return blocks_[index]; }

    // Worked out when the block first folds, and kept: it costs many times more than the rest of skinning.
    const BlockRelief& relief(const CarModel& model, int mesh, int block) const;
    // Works out every block's now, so that no crash has to.
    void prepare_reliefs(const CarModel& model) const;

private:
    std::vector<SkinBlock> blocks_;
    std::vector<int> first_blocks_;
    mutable std::vector<std::atomic<const BlockRelief*>> reliefs_; // owned
};

// One table for as long as the model lives.
std::shared_ptr<const SkinTable> shared_skin_table(const SharedCarModel& model);

} // namespace crumple::lattice
