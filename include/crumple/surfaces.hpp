// What the ground is made of.
#pragma once

#include <crumple/ids.hpp>
#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

class World;

// These values never change. A game's own surfaces start at `first_custom`.
enum class SurfaceId : std::uint8_t {
    tarmac = 0,
    wet_tarmac = 1,
    concrete = 2,
    cobbles = 3,
    rumble = 4,
    gravel = 5,
    dirt = 6,
    grass = 7,
    sand = 8,
    mud = 9,
    snow = 10,
    ice = 11,
    puddle = 12,
    oil = 13,
    first_custom = 128,
};

enum class SurfaceClass : std::uint8_t { paved, wet, loose, soft, snow, ice };
inline constexpr int surface_class_count = 6;

enum class SkidSound : std::uint8_t { tarmac, gravel, soft, none };

struct SurfaceDef {
    SurfaceId id = SurfaceId::tarmac;
    std::string name;  // for files and the command line: "wet_tarmac"
    std::string label; // for people: "Wet tarmac"
    SurfaceClass surface_class = SurfaceClass::paved;
    float peak_grip = 1;               // these three multiply the tyre's own figures,
    float sliding_grip = 1;            // this one its grip when locked or spinning,
    float stiffness = 1;               // and this one how quickly force builds with slip
    float rolling_resistance = 0.016F; // a share of the wheel's load
    float bogging_per_s = 0;           // the share of its speed that a car loses each second
    float roughness = 0;               // 0 to 1
    Vec3 dust_colour{0.8F};            // linear: of smoke, dust or spray
    SkidSound skid_sound = SkidSound::tarmac;
    SurfaceId look = SurfaceId::tarmac; // the built-in surface that it is drawn as
    bool patch_only = false;
};

// The fourteen, in order of id.
std::span<const SurfaceDef> builtin_surfaces();
// Tarmac for any id that is not built in.
const SurfaceDef& builtin_surface(SurfaceId id);
// The error lists the names that there are.
Result<SurfaceId> builtin_surface_named(std::string_view name);

// A patch counts this far above and below its box.
inline constexpr float patch_reach_m = 0.35F;

// Overrides the ground under a turned box whose origin is at ground level.
struct PatchDef {
    SurfaceId surface = SurfaceId::puddle;
    Pose pose; // in the world, or in the frame of `follows`
    Vec3 size_m{2, 0.1F, 2};
    BodyId follows; // the patch is removed with this body
    bool visible = true;
    std::uint32_t outline_seed = 0; // chooses the blob of water or oil
    int priority = 0;               // where patches overlap the highest wins, and among equals the newest
};

// Whether a patch with this look is a blob inside its box. Other patches fill the box.
constexpr bool is_blob(SurfaceId look) {
    return look == SurfaceId::puddle || look == SurfaceId::oil;
}

// How far the top of a visible patch with this look stands above its origin.
constexpr float patch_height_m(SurfaceId look) {
    if (is_blob(look)) return 0;
    return look == SurfaceId::rumble ? 0.03F : 0.02F;
}

// The edge of a blob, where the patch's box spans -1 to 1 in its own x and z. At the angle a from +x towards +z,
// the edge is at the radius mean_radius + the sum over k of dot(waves[k], (cos((k + 2) a), sin((k + 2) a))).
struct BlobOutline {
    static constexpr float mean_radius = 0.78F;
    std::array<Vec2, 4> waves{};

    float radius_towards(Vec2 unit_direction) const;
    bool contains(Vec2 point) const;
};

BlobOutline blob_outline(std::uint32_t seed);

// A surface for each cell of a grid in a body's frame. Cell (x, z) starts at (x * cell_m, z * cell_m).
struct TerrainSurfaces {
    int columns = 0; // cells along x
    float cell_m = 0.5F;
    std::vector<SurfaceId> cells; // x runs fastest
};

// Adds or replaces a game's own surface, whose id must be `first_custom` or above.
Status define_surface(World& world, const SurfaceDef& surface);
// Built in or the game's own. An unknown id gives tarmac.
const SurfaceDef& surface_def(const World& world, SurfaceId id);

// What a wheel that touches `body` at `point_m` is on: the top patch, or else the terrain's cell, or else the paint
// of the body or of its nearest painted ancestor, or else tarmac.
SurfaceId surface_at(const World& world, BodyId body, Vec3 point_m);

Status paint_body(World& world, BodyId body, SurfaceId surface);
Status paint_terrain(World& world, BodyId body, TerrainSurfaces terrain);
// Removes the body's own paint and cells, so that it inherits again.
void unpaint_body(World& world, BodyId body);
// Declares the game's hierarchy, down which paint is inherited. No parent makes `body` a root again.
Status set_parent_body(World& world, BodyId body, BodyId parent);

Result<PatchId> add_patch(World& world, const PatchDef& patch);
// A stale id is ignored.
void remove_patch(World& world, PatchId patch);

} // namespace crumple
