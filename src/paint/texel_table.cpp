#include "paint/texel_table.hpp"

#include "core/geometry.hpp"
#include "paint/common.hpp"

#include <numeric>

namespace crumple::paint {
namespace {

// Bilinear filtering at the edge of a chart reads texels up to this far outside it.
constexpr float gutter_texels = 1.5F;
constexpr float least_area_texels = 1e-5F;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

struct Range {
    glm::ivec2 low;
    glm::ivec2 high; // included
};

// The texel centres within `margin` of a triangle's box, in a square of `side` texels.
Range texels_near(Vec2 a, Vec2 b, Vec2 c, float margin, int side) {
    return {glm::max(glm::ivec2(glm::ceil(glm::min(a, glm::min(b, c)) - margin)), 0),
            glm::min(glm::ivec2(glm::floor(glm::max(a, glm::max(b, c)) + margin)), side - 1)};
}

} // namespace

void TexelBlock::set(int lane, Vec3 offset_steps, Vec3 normal, Vec3 tangent) {
    // Two's complement, of `bits` bits.
    const auto quantised = [](float value, unsigned bits) {
        const auto most = static_cast<float>((1U << (bits - 1)) - 1);
        const auto above_zero = static_cast<std::uint32_t>(std::clamp(value, -most, most) + (2 * most + 2.5F));
        return above_zero & ((1U << bits) - 1);
    };
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis][lane] = quantised(offset_steps[axis], 14) << 18U | quantised(unit * normal[axis], 7) << 11U |
                           quantised(unit * tangent[axis], 7) << 4U | 1U;
    }
}

// The nearest triangle to a texel's centre so far.
struct TexelTable::Claim {
    int entry = -1;
    float distance_squared = gutter_texels * gutter_texels;
    Vec3 weights{0}; // of the corners, at the triangle's nearest point
    Vec2 beyond{0};  // from there to the texel
};

TexelTable::TexelTable(std::span<const PaintMesh> meshes, int map_size) : map_size_(map_size) {
    for (const PaintMesh& mesh : meshes) add_mesh(mesh);
    double area_m2 = 0;
    double area_texels = 0;
    for (const Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        const Vertex& first = vertices_[a];
        area_m2 += glm::length(
            glm::cross(vertices_[b].position_m - first.position_m, vertices_[c].position_m - first.position_m));
        area_texels += std::abs(cross(vertices_[b].texel - first.texel, vertices_[c].texel - first.texel));
    }
    constexpr float finest_texel_m = 1e-5F;
    texel_m_ = std::max(area_texels > 0 ? static_cast<float>(std::sqrt(area_m2 / area_texels)) : 0, finest_texel_m);
    vertices_.shrink_to_fit();
    triangles_.shrink_to_fit();
    sort_into_tiles();
    form_patches();
}

void TexelTable::add_mesh(const PaintMesh& mesh) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const std::vector<Vec3> tangents = atlas_tangents(mesh.positions, mesh.normals, mesh.atlas_uvs, mesh.indices);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        vertices_.push_back({mesh.positions[vertex], mesh.normals[vertex], tangents[vertex],
                             mesh.atlas_uvs[vertex] * static_cast<float>(map_size_) - 0.5F});
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const std::array corners = {first + mesh.indices[corner], first + mesh.indices[corner + 1],
                                    first + mesh.indices[corner + 2]};
        const Vec2 origin = vertices_[corners[0]].texel;
        const float area = cross(vertices_[corners[1]].texel - origin, vertices_[corners[2]].texel - origin);
        if (std::abs(area) > least_area_texels) triangles_.push_back({corners, mesh.part});
    }
}

void TexelTable::sort_into_tiles() {
    const int across = map_size_ / paint_tile_size;
    const auto each_overlap = [&](const auto& visit) {
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            const auto& [a, b, c] = triangles_[triangle].corners;
            const Range near =
                texels_near(vertices_[a].texel, vertices_[b].texel, vertices_[c].texel, gutter_texels, map_size_);
            for (int y = near.low.y / paint_tile_size; y <= near.high.y / paint_tile_size; ++y) {
                for (int x = near.low.x / paint_tile_size; x <= near.high.x / paint_tile_size; ++x) {
                    visit(y * across + x, triangle);
                }
            }
        }
    };
    filled_.assign(static_cast<std::size_t>(across) * across, false);
    first_entry_.assign(filled_.size() + 1, 0);
    each_overlap([&](int tile, std::uint32_t /*triangle*/) { ++first_entry_[tile + 1]; });
    std::partial_sum(first_entry_.begin(), first_entry_.end(), first_entry_.begin());
    entries_.resize(first_entry_.back());
    std::vector<int> next = first_entry_;
    each_overlap([&](int tile, std::uint32_t triangle) { entries_[next[tile]++].triangle = triangle; });
}

void TexelTable::form_patches() {
    // A triangle joins a patch that starts within a tile's width of it.
    const float together_m = paint_tile_size * texel_m_;
    std::vector<Bounds> reaches_m;
    for (int tile = 0; tile < std::ssize(filled_); ++tile) {
        const int first = patch_count();
        reaches_m.clear();
        for (int entry = first_entry_[tile]; entry < first_entry_[tile + 1]; ++entry) {
            const Triangle& triangle = triangles_[entries_[entry].triangle];
            Bounds box_m;
            for (const std::uint32_t corner : triangle.corners) box_m.add(vertices_[corner].position_m);
            int patch = first;
            while (patch < patch_count() &&
                   (patches_[patch].part != triangle.part || !reaches_m[patch - first].overlaps(box_m)))
                ++patch;
            if (patch == patch_count()) {
                patches_.push_back({.tile = tile, .part = triangle.part});
                reaches_m.push_back(box_m.grown(together_m));
            }
            patches_[patch].bounds_m.add(box_m.grown(gutter_texels * texel_m_));
            for (const std::uint32_t corner : triangle.corners)
                patches_[patch].normals.add(direction_or(vertices_[corner].normal, {0, 1, 0}));
            entries_[entry].patch = patch;
        }
    }
    by_low_z_.reserve(patches_.size());
    for (int patch = 0; patch < patch_count(); ++patch) {
        by_low_z_.emplace_back(bounds_m(patch).low.z, patch);
        longest_z_m_ = std::max(longest_z_m_, bounds_m(patch).size().z);
    }
    std::ranges::sort(by_low_z_);
}

void TexelTable::claim_texels(int entry, Vec2 tile_corner, bool gutter, std::span<Claim> claims) const {
    std::array<Vec2, 3> at{};
    for (int corner = 0; corner < 3; ++corner) {
        at[corner] = vertices_[triangles_[entries_[entry].triangle].corners[corner]].texel - tile_corner;
    }
    const float per_area = 1 / cross(at[1] - at[0], at[2] - at[0]);
    const Range near = texels_near(at[0], at[1], at[2], gutter ? gutter_texels : 0, paint_tile_size);
    for (int y = near.low.y; y <= near.high.y; ++y) {
        for (int x = near.low.x; x <= near.high.x; ++x) {
            Claim& claim = claims[y * paint_tile_size + x];
            if (claim.distance_squared == 0) continue;
            const Vec2 centre(x, y);
            if (!gutter) {
                const float second = cross(centre - at[0], at[2] - at[0]) * per_area;
                const float third = cross(at[1] - at[0], centre - at[0]) * per_area;
                if (second >= 0 && third >= 0 && second + third <= 1)
                    claim = {entry, 0, {1 - second - third, second, third}};
                continue;
            }
            for (int from = 0; from < 3; ++from) {
                const int to = (from + 1) % 3;
                const Vec2 edge = at[to] - at[from];
                const float share = clamp_unit(glm::dot(centre - at[from], edge) / (glm::dot(edge, edge) + 1e-20F));
                const Vec2 beyond = centre - at[from] - share * edge;
                if (glm::dot(beyond, beyond) >= claim.distance_squared) continue;
                claim = {entry, glm::dot(beyond, beyond), Vec3(0), beyond};
                claim.weights[from] = 1 - share;
                claim.weights[to] = share;
            }
        }
    }
}

void TexelTable::fill_tile(int tile) {
    const int across = map_size_ / paint_tile_size;
    const Vec2 tile_corner(glm::ivec2(tile % across, tile / across) * paint_tile_size);
    std::array<Claim, std::tuple_size_v<PaintTile>> claims;
    for (const bool gutter : {false, true}) {
        for (int entry = first_entry_[tile]; entry < first_entry_[tile + 1]; ++entry) {
            claim_texels(entry, tile_corner, gutter, claims);
        }
    }
    for (int place = 0; place < std::ssize(claims); ++place) {
        constexpr int blocks_across = paint_tile_size / TexelBlock::width;
        const int block = place / TexelBlock::size;
        const int lane = place % TexelBlock::size;
        const int first = block / blocks_across * 2 * paint_tile_size + block % blocks_across * TexelBlock::width;
        const Claim& claim = claims[first + lane / TexelBlock::width * paint_tile_size + lane % TexelBlock::width];
        if (claim.entry < 0) continue;
        Vertex mean{Vec3(0), Vec3(0), Vec3(0), Vec2(0)};
        for (int corner = 0; corner < 3; ++corner) {
            const Vertex& vertex = vertices_[triangles_[entries_[claim.entry].triangle].corners[corner]];
            mean.position_m += claim.weights[corner] * vertex.position_m;
            mean.normal += claim.weights[corner] * vertex.normal;
            mean.tangent += claim.weights[corner] * vertex.tangent;
        }
        const Vec3 normal = direction_or(mean.normal, {0, 1, 0});
        const Vec3 tangent = unit_across(normal, mean.tangent);
        // The surface is carried on into the gutter, so that a mark runs on across a seam.
        const Vec3 position_m =
            mean.position_m + texel_m_ * (claim.beyond.x * tangent + claim.beyond.y * glm::cross(normal, tangent));
        Patch& patch = patches_[entries_[claim.entry].patch];
        if (patch.blocks.empty() || patch.blocks.back().corner != first) patch.blocks.push_back({first});
        patch.blocks.back().set(lane, (position_m - patch.bounds_m.centre()) / patch.step_m(), normal, tangent);
    }
    for (int entry = first_entry_[tile]; entry < first_entry_[tile + 1]; ++entry) {
        patches_[entries_[entry].patch].blocks.shrink_to_fit();
    }
    filled_[tile] = true;
}

const Patch& TexelTable::filled_patch(int patch) {
    if (!filled_[tile_of(patch)]) fill_tile(tile_of(patch));
    return patches_[patch];
}

std::size_t TexelTable::memory_bytes() const {
    const auto bytes_of = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
    std::size_t bytes = bytes_of(vertices_) + bytes_of(triangles_) + bytes_of(entries_) + bytes_of(first_entry_) +
                        bytes_of(patches_) + bytes_of(by_low_z_);
    for (const Patch& patch : patches_) bytes += bytes_of(patch.blocks);
    return bytes;
}

} // namespace crumple::paint
