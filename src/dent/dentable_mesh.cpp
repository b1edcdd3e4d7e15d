#include "core/geometry.hpp"
#include "dent/layout.hpp"
#include "dent/shape.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr int most_sections = 1 << 16;
constexpr std::size_t most_vertices = 1 << 24;
constexpr float farthest_m = 1e4F;
constexpr float softest = 100;
// A hit this much stronger than the last is a new blow, however soon it comes.
constexpr float new_blow_ratio = 2;
constexpr float faded_away_m = 1e-5F;

constexpr dent::Softness plain_metal = [] {
    dent::Softness softness{};
    for (dent::Lanes& lanes : softness) lanes.fill(1);
    return softness;
}();

float softness_at(const DentMask& mask, Vec3 point_m) {
    const float softness = mask.softness(point_m);
    return softness > 0 ? std::min(softness, softest) : 0;
}

Status check(std::span<const DentPrimitive> primitives) {
    std::size_t vertices = 0;
    for (const DentPrimitive& primitive : primitives) {
        vertices += primitive.positions_m.size();
        if (vertices > most_vertices) return Error{"a mesh to dent may have no more than 16,777,216 vertices"};
        if (primitive.section < -1 || primitive.section >= most_sections || primitives.size() > most_sections)
            return Error{"a mesh to dent may have no more than 65,536 sections, counted from 0"};
        if (!primitive.normals.empty() && primitive.normals.size() != primitive.positions_m.size())
            return Error{"a mesh to dent needs a normal for each position, or none"};
        const auto is_near = [](Vec3 vector) { return length_squared(vector) <= farthest_m * farthest_m; };
        if (!std::ranges::all_of(primitive.positions_m, is_near) || !std::ranges::all_of(primitive.normals, is_near))
            return Error{"a mesh to dent must be finite, and within 10 km of its origin"};
    }
    return vertices > 0 ? Status() : Error{"a mesh to dent needs a vertex"};
}

Result<dent::Layout::Primitive> find(const dent::Layout& layout, int primitive, std::array<std::size_t, 3> sizes) {
    if (primitive < 0 || primitive >= std::ssize(layout.primitives)) return Error{"the mesh has no such primitive"};
    const dent::Layout::Primitive& found = layout.primitives[primitive];
    if (std::ranges::any_of(sizes, [&](std::size_t size) { return size != 0 && size != found.vertex_count; }))
        return Error{"each array needs an entry for every vertex of the primitive, or none"};
    return found;
}

Vec3 turned(Vec3 normal, Vec3 turn) {
    return turn == Vec3(0) ? normal : direction_or(normal + turn, normal);
}

} // namespace

Result<DentableMesh> DentableMesh::create(std::span<const DentPrimitive> primitives, bool simd) {
    if (const Status valid = check(primitives); !valid) return valid.error();
    DentableMesh mesh;
    mesh.layout_ = std::make_shared<const dent::Layout>(primitives, simd);
    mesh.blocks_.resize(mesh.layout_->blocks.size());
    mesh.block_revisions_.resize(mesh.blocks_.size());
    mesh.damage_.resize(mesh.layout_->section_count);
    return mesh;
}

DentSite DentableMesh::site_of(Vec3 point_m, const DentMask& mask) const {
    DentSite site{.mesh_m = layout_->bounds_m};
    const auto [block, lane] = layout_->nearest_vertex(point_m, mask);
    if (block < 0) return site;
    site.outward = layout_->rest[block].normals.at(lane);
    site.damage = damage_[layout_->blocks[block].section];
    if (blocks_[block]) site.offset_m = blocks_[block]->offsets_m[0].at(lane);
    if (mask.softness) site.softness = softness_at(mask, point_m);
    return site;
}

Result<Dent> DentableMesh::hit(const DentHit& hit, const DentSettings& settings, const DentMask& mask) {
    vertices_visited_ = 0;
    DentSite site = site_of(hit.point_m, mask);
    Result<Dent> dent = shape_dent(hit, settings, site);
    if (!dent) return dent;
    const Dent none{.point_m = dent->point_m, .direction = dent->direction, .axes = dent->axes};
    const double since_s = hit.time_s - last_time_s_;
    const bool too_soon =
        since_s > 0 && since_s < settings.least_interval_s - 1e-6 && hit.strength < new_blow_ratio * last_strength_;
    if (!(dent->depth_m > 0) || too_soon || hit.speed_mps < settings.least_speed_mps) return none;

    const std::vector<int> blocks = layout_->blocks_within(*dent);
    for (const int block : blocks) site.nearby_m.add(layout_->blocks[block].bounds_m);
    dent = shape_dent(hit, settings, site);
    std::vector<float> influences(damage_.size());
    press(*dent, mask, blocks, influences);
    if (std::ranges::max(influences) <= 0) return none;
    for (std::size_t section = 0; section < damage_.size(); ++section)
        damage_[section] = damage_after(damage_[section], hit.strength, influences[section], settings);
    last_strength_ = since_s == 0 ? std::max(last_strength_, hit.strength) : hit.strength;
    last_time_s_ = hit.time_s;
    return dent;
}

Status DentableMesh::press(const Dent& dent, const DentMask& mask) {
    vertices_visited_ = 0;
    if (Status valid = dent::check_dent(dent); !valid || dent.depth_m == 0) return valid;
    std::vector<float> influences(damage_.size());
    press(dent, mask, layout_->blocks_within(dent), influences);
    return {};
}

void DentableMesh::press(const Dent& dent, const DentMask& mask, std::span<const int> blocks,
                         std::span<float> influences) {
    ++revision_;
    dent::Softness softness = plain_metal;
    for (const int index : blocks) {
        const dent::BlockInfo& info = layout_->blocks[index];
        if (!dent::reaches(mask, info.section)) continue;
        const dent::RestBlock& rest = layout_->rest[index];
        for (int point = 0; mask.softness && point < 3; ++point) {
            for (int lane = 0; lane < dent::block_size; ++lane)
                softness[point][lane] = softness_at(mask, rest.points_m[point].at(lane));
        }
        const bool was_dented = blocks_[index] != nullptr;
        dent::Block& block = own_block(index);
        const float influence = layout_->kernel.press(dent, rest, softness, block);
        influences[info.section] = std::max(influences[info.section], influence);
        vertices_visited_ += info.count;
        if (!was_dented && block.crumpling == dent::Lanes{}) blocks_[index].reset();
    }
}

dent::Block& DentableMesh::own_block(int index) {
    std::shared_ptr<dent::Block>& block = blocks_[index];
    if (!block) {
        block = std::make_shared<dent::Block>();
    } else if (block.use_count() > 1) {
        block = std::make_shared<dent::Block>(*block);
    }
    block_revisions_[index] = revision_;
    return *block;
}

Status DentableMesh::fade(float share, const DentRegion& region, const DentMask& mask) {
    if (!(share >= 0 && share <= 1)) return Error{"the share of dents to fade must be from 0 to 1"};
    if (!is_finite(region.centre_m) || !(region.radius_m >= 0))
        return Error{"a region needs a finite centre, and a radius of 0 or more"};
    ++revision_;
    // A section loses its damage in step with the dents that it has, wherever in it they are.
    std::vector<Vec2> before_and_after_m(damage_.size());
    for (int index = 0; index < std::ssize(blocks_); ++index) {
        const dent::BlockInfo& info = layout_->blocks[index];
        if (!blocks_[index] || !dent::reaches(mask, info.section)) continue;
        const auto dented_m = [&] {
            float sum_m = 0;
            for (int lane = 0; lane < info.count; ++lane) sum_m += glm::length(blocks_[index]->offsets_m[0].at(lane));
            return sum_m;
        };
        const float before_m = dented_m();
        before_and_after_m[info.section] += before_m;
        const Bounds box_m = info.bounds_m.grown(dent::companion_m);
        if (region.weight_at(glm::clamp(region.centre_m, box_m.low, box_m.high)) <= 0) continue;
        const dent::RestBlock& rest = layout_->rest[index];
        dent::Block& block = own_block(index);
        for (int point = 0; point < 3; ++point) {
            for (int lane = 0; lane < dent::block_size; ++lane) {
                const float taken = share * region.weight_at(rest.points_m[point].at(lane));
                const Vec3 left_m = block.offsets_m[point].at(lane) * (1 - taken);
                const bool is_gone = taken > 0 && length_squared(left_m) < faded_away_m * faded_away_m;
                block.offsets_m[point].set(lane, is_gone ? Vec3(0) : left_m);
            }
        }
        layout_->kernel.follow(rest, block);
        before_and_after_m[info.section].y += dented_m() - before_m;
        if (block.crumpling == dent::Lanes{}) blocks_[index].reset();
    }
    for (int section = 0; section < std::ssize(damage_); ++section) {
        const Vec2 sums_m = before_and_after_m[section];
        if (!dent::reaches(mask, section)) continue;
        damage_[section] *= sums_m.x > 0 ? std::clamp(sums_m.y / sums_m.x, 0.0F, 1.0F) : 0;
    }
    return {};
}

Status DentableMesh::write(int primitive, std::span<Vec3> positions_m, std::span<Vec3> normals,
                           std::uint32_t since) const {
    const auto found = find(*layout_, primitive, {positions_m.size(), normals.size(), 0});
    if (!found) return found.error();
    static constexpr dent::Block undented;
    for (int index = found->first_block; index < found->end_block; ++index) {
        if (block_revisions_[index] <= since) continue;
        const dent::BlockInfo& info = layout_->blocks[index];
        const dent::RestBlock& rest = layout_->rest[index];
        const dent::Block& block = blocks_[index] ? *blocks_[index] : undented;
        for (int lane = 0; !positions_m.empty() && lane < info.count; ++lane)
            positions_m[info.vertices[lane]] = rest.points_m[0].at(lane) + block.offsets_m[0].at(lane);
        // The turn was measured from this very normal, so the sum is of unit length already.
        for (int lane = 0; !normals.empty() && lane < info.count; ++lane)
            normals[info.vertices[lane]] = rest.normals.at(lane) + block.turns.at(lane);
    }
    return {};
}

Status DentableMesh::add_to(int primitive, std::span<Vec3> positions_m, std::span<Vec3> normals,
                            std::span<float> crumpling) const {
    const auto found = find(*layout_, primitive, {positions_m.size(), normals.size(), crumpling.size()});
    if (!found) return found.error();
    for (int index = found->first_block; index < found->end_block; ++index) {
        if (!blocks_[index]) continue;
        const dent::BlockInfo& info = layout_->blocks[index];
        const dent::Block& block = *blocks_[index];
        for (int lane = 0; lane < info.count; ++lane) {
            const std::uint32_t vertex = info.vertices[lane];
            if (!positions_m.empty()) positions_m[vertex] += block.offsets_m[0].at(lane);
            if (!normals.empty()) normals[vertex] = turned(normals[vertex], block.turns.at(lane));
            if (!crumpling.empty()) crumpling[vertex] = std::max(crumpling[vertex], block.crumpling[lane]);
        }
    }
    return {};
}

bool DentableMesh::is_dented() const {
    return std::ranges::any_of(blocks_, [](const auto& block) { return block != nullptr; });
}

bool DentableMesh::is_dented(int primitive) const {
    if (primitive < 0 || primitive >= primitive_count()) return false;
    const dent::Layout::Primitive& found = layout_->primitives[primitive];
    return std::any_of(blocks_.begin() + found.first_block, blocks_.begin() + found.end_block,
                       [](const auto& block) { return block != nullptr; });
}

int DentableMesh::primitive_count() const {
    return static_cast<int>(layout_->primitives.size());
}

} // namespace crumple
