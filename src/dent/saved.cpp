#include "dent/saved.hpp"

#include "core/range_coder.hpp"
#include "dent/layout.hpp"
#include "dent/shape.hpp"

namespace crumple::dent {
namespace {

constexpr float deepest_m = 100;

void transfer_exactly(Archive& archive, Block& block) {
    for (Lanes3& offsets_m : block.offsets_m) {
        for (Lanes* lanes : {&offsets_m.x, &offsets_m.y, &offsets_m.z}) {
            for (float& offset_m : *lanes) archive.within(offset_m, -deepest_m, deepest_m);
        }
    }
}

// A vertex's companions give its normal, so they are kept relative to it, and more finely.
struct BlockCoder {
    void code(RangeCoder& coder, Block& block) {
        for (int lane = 0; lane < block_size; ++lane) {
            const Vec3 own_m = block.offsets_m[0].at(lane);
            const Vec3 rounded_m = glm::clamp(vertices.code(coder, own_m), -deepest_m, deepest_m);
            for (int point = 1; point < 3; ++point) {
                const Vec3 apart_m = companions[point - 1].code(coder, block.offsets_m[point].at(lane) - own_m);
                if (coder.is_reading()) block.offsets_m[point].set(lane, rounded_m + glm::clamp(apart_m, -1.0F, 1.0F));
            }
            if (coder.is_reading()) block.offsets_m[0].set(lane, rounded_m);
        }
    }

    StepCoder vertices{0.0005F};
    std::array<StepCoder, 2> companions{StepCoder(companion_m / 48), StepCoder(companion_m / 48)};
};

} // namespace

void Saved::transfer_mesh(Archive& archive, DentableMesh& mesh, bool exact) {
    archive.expect(mesh.damage_.size(), "its dents are for another mesh");
    archive.expect(mesh.blocks_.size(), "its dents are for another mesh");
    for (float& damage : mesh.damage_) archive.within(damage, 0, 1);
    archive(mesh.last_time_s_, mesh.last_strength_);
    transfer_coded(archive, [&](RangeCoder& coder) {
        RangeCoder::Odds odds;
        for (auto& block : mesh.blocks_) {
            if (coder.bit(odds, block != nullptr) && !block) block = std::make_shared<Block>();
        }
        BlockCoder blocks;
        for (const auto& block : mesh.blocks_) {
            if (block && !exact) blocks.code(coder, *block);
        }
    });
    for (const auto& block : mesh.blocks_) {
        if (block && exact) transfer_exactly(archive, *block);
    }
    if (!archive.is_reading()) return;
    ++mesh.revision_;
    for (std::size_t index = 0; index < mesh.blocks_.size(); ++index) {
        if (!mesh.blocks_[index]) continue;
        mesh.layout_->kernel.follow(mesh.layout_->rest[index], *mesh.blocks_[index]);
        mesh.block_revisions_[index] = mesh.revision_;
    }
}

void transfer_settings(Archive& archive, DentSettings& settings) {
    for (const DentSettingRange& range : dent_setting_ranges())
        archive.within(settings.*range.member, -infinity, infinity);
    archive(settings.falloff, settings.advanced, settings.collider_follows);
    archive.require(static_cast<bool>(validate_dent_settings(settings)), "its dent settings are out of range");
}

void transfer_hit(Archive& archive, DentHit& hit) {
    archive(hit.point_m, hit.direction, hit.strength, hit.shear, hit.slide, hit.radius_m, hit.patch_low_m,
            hit.patch_high_m, hit.seed, hit.time_s);
    archive.within(hit.speed_mps, -infinity, infinity);
}

} // namespace crumple::dent
