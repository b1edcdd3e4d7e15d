// Ground that breaks. See docs/terrain.md. A Vec2 here is a place on the map: the world's x and z.
#pragma once

#include <crumple/blast.hpp>
#include <crumple/shapes.hpp>
#include <crumple/surfaces.hpp>

#include <algorithm>
#include <memory>
#include <optional>

namespace crumple {

inline constexpr float terrain_cell_m = 0.5F;
inline constexpr int tile_cells = 32; // along each side
inline constexpr float tile_m = tile_cells * terrain_cell_m;
inline constexpr int most_terrain_tiles = 64; // along each side
inline constexpr int most_tile_markings = 32;
inline constexpr float depth_step_m = 0.05F;
inline constexpr float greatest_depth_m = 255 * depth_step_m;
inline constexpr float curb_width_m = 0.35F;
inline constexpr float curb_height_m = 0.3F; // most of it is buried

// A rectangle on the map, by its centre line.
struct Strip {
    Vec2 from_m{0};
    Vec2 to_m{0, 1};
    float width_m = 1;
};

struct TerrainArea {
    Strip strip;
    SurfaceId surface = SurfaceId::concrete;
};

// Road paint, which shows only on asphalt and concrete.
struct Marking {
    Strip strip;
    float dash_m = 1;
    float gap_m = 0;    // none makes a solid line
    Vec3 colour{0.62F}; // linear
};

// A straight road. Where two cross, neither has curbs or lines.
struct StreetDef {
    Strip road{{0, -50}, {0, 50}, 8};
    SurfaceId surface = SurfaceId::tarmac;
    int lanes = 2;                   // with lines between them; 0 leaves the road unpainted
    float sidewalk_m = 3;            // wide, on each side, behind a curb; 0 for neither
    std::vector<float> crosswalks_m; // how far along the road the middle of each is
    float manhole_spacing_m = 0;     // 0 for none
    float lamp_spacing_m = 0;
};

// A post, a sign or a cover. It goes when a crater's centre is within 0.8 radii of it.
struct StreetPiece {
    Shape shape;
    Pose pose;
    Vec3 colour{0.2F}; // linear
    bool solid = true;
};

struct TerrainDef {
    Vec3 corner_m{-64, 0, -64}; // of least x and z, at the level that heights are measured from
    glm::ivec2 tiles{8, 8};
    SurfaceId surface = SurfaceId::grass;
    std::vector<SurfaceId> cells; // empty, or a surface for each cell, x fastest
    std::vector<float> heights_m; // empty, or a height for each corner of a cell, x fastest
    // Laid in this order, over the cells.
    std::vector<TerrainArea> areas;
    std::vector<StreetDef> streets;
    std::vector<Marking> markings;
    std::vector<StreetPiece> pieces;
};

// The same craters, dug in the same terrain, always leave the same ground.
struct Crater {
    Vec2 centre_m{0};
    float radius_m = 3;
    float depth_m = 0; // 0 for a third of the radius
    std::uint32_t seed = 0;

    bool operator==(const Crater&) const = default;
};

enum class Digging : std::uint8_t {
    live,
    replayed, // it happened earlier or elsewhere: nothing flies, and its event is marked as old
};

// A world has at most one terrain.
Status add_terrain(World& world, const TerrainDef& def);
// Collision changes at once, and the next step raises the event. A centre off the terrain is an error.
Result<CraterOutcome> dig_crater(World& world, const Crater& crater, Digging digging = Digging::live);
// Oldest first. Valid until the next is dug.
std::span<const Crater> craters(const World& world);
// Nothing off the terrain.
std::optional<float> terrain_height_m(const World& world, Vec2 at_m);
// Whether every slab and length of curb is asleep.
bool is_rubble_at_rest(const World& world);

// The rest is for renderers. Whatever is behind a shared pointer is immutable, and keeps its address until it changes.

enum class Paving : std::uint8_t { none, asphalt, concrete };

constexpr float thickness_m(Paving paving) {
    if (paving == Paving::none) return 0;
    return paving == Paving::asphalt ? 0.13F : 0.1F;
}

// The ground as it was built. Sample (x, z) is the corner of least x and z of cell (x, z).
struct TerrainPlan {
    static constexpr std::uint8_t unknown_border = 255;

    Vec3 corner_m{0};
    glm::ivec2 tiles{0};
    std::vector<float> heights_m; // of each sample, above the corner
    std::vector<SurfaceId> cells;
    std::vector<std::uint8_t> border_cm;        // from each cell's middle to the true edge of its area or street
    std::array<SurfaceId, 256> looks{};         // by surface
    std::vector<std::vector<Marking>> markings; // of each tile

    // These take any place, and answer for the nearest on the map.
    std::size_t cell_index(glm::ivec2 cell) const;
    std::size_t tile_index(glm::ivec2 cell) const;
    float height_m(glm::ivec2 sample) const; // in the world
    // On the triangles that collide, which meet along each cell's diagonal from its own sample.
    float height_at_m(Vec2 at_m) const;
    SurfaceId look(glm::ivec2 cell) const;
    Paving paving(glm::ivec2 cell) const;

    Vec2 place_m(glm::ivec2 sample) const { return Vec2(corner_m.x, corner_m.z) + Vec2(sample) * terrain_cell_m; }
    glm::ivec2 cell_at(Vec2 at_m) const { return glm::floor((at_m - place_m({0, 0})) / terrain_cell_m); }
    bool contains(Vec2 at_m) const;
};

// A straight run of equal stones, by the middle of its top.
struct Curb {
    Vec3 from_m{0};
    Vec3 to_m{0};
    int stones = 1;
};

// Replaced whenever a crater changes the tile or the two cells around it.
struct TerrainTile {
    std::vector<std::uint8_t> depth_steps; // of its 33 by 33 samples; empty until a crater is near
    std::vector<Crater> craters;           // whose cracks may reach it
    std::vector<Curb> curbs;               // whose middles were built in it
};

struct TerrainGround {
    std::shared_ptr<const TerrainPlan> plan;
    std::vector<std::shared_ptr<const TerrainTile>> tiles; // x fastest

    int depth_steps(glm::ivec2 sample) const;
    float depth_m(glm::ivec2 sample) const { return static_cast<float>(depth_steps(sample)) * depth_step_m; }
    float height_m(glm::ivec2 sample) const { return plan->height_m(sample) - depth_m(sample); }
    float depth_at_m(Vec2 at_m) const;
    float height_at_m(Vec2 at_m) const { return plan->height_at_m(at_m) - depth_at_m(at_m); }
    // Whether the cell is dug 10 cm or more, on average.
    bool is_dug(glm::ivec2 cell) const;
};

// A flat piece whose top faces its own +Y.
struct RubblePiece {
    Paving paving = Paving::asphalt; // none for a length of curb
    int corners = 0;
    std::array<Vec2, 6> outline_m{}; // convex, and counter-clockwise from above
    float thickness_m = 0;
    Vec2 home_m{0}; // where it lay, unturned
    Pose pose;

    // The point of the underside below a point of the outline. A slab is undercut, and so seldom stands on its edge.
    Vec2 underside_m(Vec2 top_m) const {
        return paving == Paving::none ? top_m : top_m * std::max(1 - 0.4F * thickness_m / glm::length(top_m), 0.6F);
    }
};

// What one crater threw.
struct Rubble {
    Crater crater;
    std::vector<RubblePiece> pieces;
};

// Street pieces are among the frame's props.
struct TerrainView {
    std::shared_ptr<const TerrainGround> ground;
    std::vector<std::shared_ptr<const Rubble>> rubble;
    bool cracked = true; // false on the lowest tier
};

} // namespace crumple
