#include "lattice/skin_table.hpp"

#include <algorithm>
#include <mutex>

namespace crumple::lattice {

SkinTable::SkinTable(const CarModel& model) {
    const LatticeModel& lattice = model.lattice;
    constexpr int none = -1;
    struct OpenBlock {
        int index = none;
        int filled = 0;
    };
    std::vector<OpenBlock> open;
    first_blocks_.reserve(model.meshes.size() + 1);
    for (const CarMesh& mesh : model.meshes) {
        first_blocks_.push_back(static_cast<int>(blocks_.size()));
        if (mesh.wheel >= 0 || lattice.nodes.empty()) continue;
        open.assign(lattice.nodes.size(), {});
        for (std::uint32_t vertex = 0; vertex < mesh.embedding.size(); ++vertex) {
            const GridIndex cell =
                glm::clamp(GridIndex(glm::floor(mesh.embedding[vertex])), GridIndex(0), lattice.size - 2);
            OpenBlock& filling = open[lattice.index(cell)];
            if (filling.index == none || filling.filled == skin_block_size) {
                filling = {static_cast<int>(blocks_.size()), 0};
                blocks_.push_back({cell});
            }
            auto& vertices = blocks_[filling.index].vertices;
            std::fill(vertices.begin() + filling.filled++, vertices.end(), vertex);
        }
        // So that the kernel reads each cell's corners once.
        std::stable_sort(
            blocks_.begin() + first_blocks_.back(), blocks_.end(),
            [&](const auto& one, const auto& other) { return lattice.index(one.cell) < lattice.index(other.cell); });
    }
    first_blocks_.push_back(static_cast<int>(blocks_.size()));
    reliefs_ = std::vector<std::atomic<const BlockRelief*>>(blocks_.size());
}

SkinTable::~SkinTable() {
    for (const auto& kept : reliefs_) delete kept.load();
}

const BlockRelief& SkinTable::relief(const CarModel& model, int mesh, int block) const {
    const BlockRelief* kept = reliefs_[block].load(std::memory_order_acquire);
    if (kept != nullptr) return *kept;
    auto made = std::make_unique<BlockRelief>();
    FoldPattern pattern(model.lattice);
    for (int lane = 0; lane < skin_block_size; ++lane) {
        const Vec3 undamaged_m = model.meshes[mesh].surface.positions[blocks_[block].vertices[lane]];
        for (int layer = 0; layer < FoldPattern::layers; ++layer) {
            const Vec4 found = pattern.relief(undamaged_m, layer);
            for (int component = 0; component < 4; ++component) (*made)[layer][component][lane] = found[component];
        }
    }
    // Another thread may have got there first, with the same numbers.
    return reliefs_[block].compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
}

void SkinTable::prepare_reliefs(const CarModel& model) const {
    for (int mesh = 0; mesh < std::ssize(model.meshes); ++mesh) {
        if (model.meshes[mesh].role == MeshRole::engine) continue;
        for (int index = first_block(mesh); index < end_block(mesh); ++index) relief(model, mesh, index);
    }
}

std::shared_ptr<const SkinTable> shared_skin_table(const SharedCarModel& model) {
    struct Entry {
        std::weak_ptr<const CarModel> model;
        std::shared_ptr<const SkinTable> table;
    };
    static std::mutex mutex;
    static std::vector<Entry> entries;
    const std::scoped_lock lock(mutex);
    std::erase_if(entries, [](const Entry& entry) { return entry.model.expired(); });
    for (const Entry& entry : entries) {
        if (entry.model.lock() == model) return entry.table;
    }
    entries.push_back({model, std::make_shared<const SkinTable>(*model)});
    return entries.back().table;
}

} // namespace crumple::lattice
