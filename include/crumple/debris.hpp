// Shards, crumbs, fasteners, flakes and sparks, as a renderer needs them. Debris is only for show: it never touches a
// car, and is no part of the state hash. See docs/debris.md.
#pragma once

#include <crumple/image.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace crumple {

class World;

enum class DebrisKind : std::uint8_t { shard, glitter, crumb, fastener, flake, spark };

// A square card in its own XZ plane, cut out by one cell of the atlas. A spark is a streak along its velocity instead.
struct DebrisPiece {
    Vec3 position_m{0};
    float size_m = 0; // the side of the card, or the width of a spark
    Quat rotation{1, 0, 0, 0};
    Vec3 velocity_mps{0};
    float heat = 0; // of a spark: from 1 when struck to 0 when it goes out
    Vec3 colour{1}; // linear
    DebrisKind kind = DebrisKind::crumb;
    std::uint8_t shape = 0; // the cell in column `shape % 3` and row `shape / 3`
};

struct DebrisView {
    double time_s = 0; // to draw between ticks, move each flying piece along its velocity from this time
    std::vector<DebrisPiece> flying;
    // Never null. It is the same list from one view to the next until it changes, so it can stay on the GPU.
    std::shared_ptr<const std::vector<DebrisPiece>> settled;
};

inline constexpr int debris_atlas_cells = 3; // along each side
inline constexpr int debris_shape_count = debris_atlas_cells * debris_atlas_cells;

// Nine broken shapes. Alpha is coverage, and the linear grey is the brightness of each facet, premultiplied by it.
// Upload it uncompressed: block compression puts halos round the shapes.
const Image& debris_atlas();

// Sweeps up every piece, flying or settled.
void clear_debris(World& world);

} // namespace crumple
