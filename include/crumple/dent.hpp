// Dents in any mesh, with no structural simulation, and the `dent` damage model of a world. See docs/dent.md.
#pragma once

#include <crumple/ids.hpp>
#include <crumple/result.hpp>
#include <crumple/shapes.hpp>

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace crumple {

class World;
struct CarView;

struct DentSettings {
    float radius_m = 0.45F; // beyond the edge of what strikes; a dent that is deeper than this is also wider
    // The influence at 0, 1/4, 1/2 and 3/4 of the radius, each from 0 to 1. It is 0 at the rim.
    std::array<float, 4> falloff{1, 0.72F, 0.34F, 0.1F};
    float amplitude_m = 0.25F; // the depth of a straight hit of strength 1 on new metal
    float noise = 0.6F;        // folds, wrinkles and an uneven outline; 0 leaves a smooth dent
    float wrinkle_m = 0.36F;   // from one fold to the next; it should span three or more edges of the mesh
    float hit_cap_m = 0.8F;    // how far one hit may move a vertex
    float total_cap_m = 1;     // how far all hits together may
    float least_speed_mps = 1.5F;
    float least_interval_s = 0.05F;

    bool advanced = true; // false ignores the four below
    float accumulation_rate = 0.42F;
    float nonlinearity_exponent = 2.2F;
    float shear_multiplier = 0.5F;
    float buckling_amplification = 0.85F;

    bool collider_follows = false; // in a world

    bool operator==(const DentSettings&) const = default;
};

struct DentSettingRange {
    std::string_view name; // the member's
    float DentSettings::* member;
    float least;
    float greatest;
    bool is_advanced;
};

// Every float of DentSettings but `falloff`, for tuning panels and files.
std::span<const DentSettingRange> dent_setting_ranges();
Status validate_dent_settings(const DentSettings& settings);

// Plain data, in the undamaged mesh's space. The same hits with the same settings give the same bits.
struct DentHit {
    Vec3 point_m{0};
    Vec3 direction{0}; // the reverse of the contact normal, made to point inward; zero aims at the mesh's centre
    float strength = 1;
    float shear = 0;    // 0 straight on, 1 fully glancing
    Vec3 slide{0};      // the way that shear drags the metal; zero takes the first of `patch_axes`
    float radius_m = 0; // 0 takes the settings'
    // The flat face of what strikes, from the point along `patch_axes`: wide for a wall, tall for a pole.
    Vec2 patch_low_m{0};
    Vec2 patch_high_m{0};
    float speed_mps = infinity; // for `least_speed_mps`
    std::uint32_t seed = 0;     // of the wrinkles
    double time_s = 0;          // for `least_interval_s`; hits at the very same time are one blow, and all count

    bool operator==(const DentHit&) const = default;
};

// Two axes across a unit direction. The first is level, or lies along Z where the direction is steep.
std::array<Vec3, 2> patch_axes(Vec3 direction);

// What a hit finds where it lands.
struct DentSite {
    Bounds mesh_m;      // the whole mesh
    Bounds nearby_m;    // the part that the dent reaches, out of which folds bulge; empty stands for the whole
    Vec3 outward{0};    // the surface's normal; zero stands for away from the mesh's centre
    float damage = 0;   // of the section that is struck
    Vec3 offset_m{0};   // of the surface, by earlier dents
    float softness = 1; // of the surface
};

// A hit worked out into the numbers that both back ends read. Lengths on the surface are along `axes`.
struct Dent {
    Vec3 point_m{0};
    Vec3 direction{0, 0, 1};
    std::array<Vec3, 2> axes{};
    Vec2 patch_low_m{0};
    Vec2 patch_high_m{0};
    std::array<Vec2, 2> to_rim{}; // the rows of a matrix that takes the footprint's rim to the unit circle
    std::array<float, 4> falloff{};
    float depth_m = 0;  // before buckling; 0 for a hit that leaves no dent
    float buckling = 0; // amplification times damage
    // The metal under the surface is squeezed from one profile to the next. Each is a depth, and how far in it is felt.
    Vec2 before_m{0, 1};
    Vec2 after_m{0, 1};
    Vec2 deepest_m{0, 1}; // at the total cap
    float hit_cap_m = 0;
    Vec3 drag{0}; // for each metre of depth
    Vec2 middle_m{0};
    Vec2 girth_m{1};
    float wavelength_m = 1;
    Vec3 phases{0};
    float unevenness = 0;
    float wrinkle_m = 0;
    float fold_m = 0;
    float ridge_m = 0;
};

// For a game that dents only on the GPU, and keeps each section's damage itself. Neither looks at speed or time.
Result<Dent> shape_dent(const DentHit& hit, const DentSettings& settings, const DentSite& site);
float damage_after(float damage, float strength, float influence, const DentSettings& settings);

// One primitive of a mesh. Vertices in the same place stay together, whichever primitives they are in.
struct DentPrimitive {
    std::span<const Vec3> positions_m;
    std::span<const Vec3> normals; // one for each position, or none
    int section = -1;              // -1 stands for the primitive's own index
};

// Either may be missing.
struct DentMask {
    std::function<bool(int section)> reaches;
    std::function<float(Vec3 undamaged_m)> softness; // multiplies the dent; 0 protects
};

// A ball in the undamaged mesh's space. Its effect eases off over a further half of its radius.
struct DentRegion {
    Vec3 centre_m{0};
    float radius_m = infinity;

    float weight_at(Vec3 point_m) const;
};

namespace dent {
struct Layout;
struct Block;
struct Saved;
} // namespace dent

// The CPU back end. A copy is cheap: it shares the undamaged mesh, and each block of dents until either changes it.
class DentableMesh {
public:
    // `simd` false runs the scalar reference kernel, which gives the same bits.
    static Result<DentableMesh> create(std::span<const DentPrimitive> primitives, bool simd = true);

    // Returns the dent that it made, which has no depth if the hit was too slow, too soon or out of reach.
    Result<Dent> hit(const DentHit& hit, const DentSettings& settings = {}, const DentMask& mask = {});
    // Moves the vertices by a dent that is already shaped, and adds no damage.
    Status press(const Dent& dent, const DentMask& mask = {});
    // Takes away this share, from 0 to 1, of the dents and the damage in a region.
    Status fade(float share, const DentRegion& region = {}, const DentMask& mask = {});

    // Writes the vertices that have changed since `revision()` was `since` over the caller's copy of the primitive.
    // Each span has an entry for every vertex, or none.
    Status write(int primitive, std::span<Vec3> positions_m, std::span<Vec3> normals, std::uint32_t since = 0) const;
    // Adds the dents to vertices that something else may have moved. `crumpling` is raised, up to 1, where metal folds.
    Status add_to(int primitive, std::span<Vec3> positions_m, std::span<Vec3> normals,
                  std::span<float> crumpling) const;

    std::uint32_t revision() const { return revision_; }
    bool is_dented() const;
    bool is_dented(int primitive) const;
    int primitive_count() const;
    std::span<const float> section_damage() const { return damage_; }
    // How many the last hit worked on.
    int vertices_visited() const { return vertices_visited_; }

private:
    friend struct dent::Saved;

    DentableMesh() = default;
    DentSite site_of(Vec3 point_m, const DentMask& mask) const;
    void press(const Dent& dent, const DentMask& mask, std::span<const int> blocks, std::span<float> influences);
    dent::Block& own_block(int index);

    std::shared_ptr<const dent::Layout> layout_;
    std::vector<std::shared_ptr<dent::Block>> blocks_; // none where there is no dent
    std::vector<std::uint32_t> block_revisions_;
    std::vector<float> damage_;
    std::uint32_t revision_ = 0;
    int vertices_visited_ = 0;
    double last_time_s_ = 0;
    float last_strength_ = 0;
};

// A car's dents, as in a CarView. `skin_car` in <crumple/car_meshes.hpp> adds them to the lattice's skin.
struct DentedMeshes {
    DentableMesh mesh;               // a primitive for each of the model's meshes, and a section for each part
    std::vector<Vec3> node_shifts_m; // the smooth part of the body's dents, at each node of the lattice
};

// `CarView::nodes_m` moved by the dents. Empty for an undamaged car.
std::vector<Vec3> crushed_nodes_m(const CarView& car);

// A hit that dented a car, in the undamaged car's frame, with the direction that it was given.
struct CarDentHit {
    DentHit hit;
    int loose_part = -1; // the only part that it reached; -1 for the body and all that is seated on it
};
inline constexpr int kept_dent_hits = 64;

Status set_dent_settings(World& world, CarId car, const DentSettings& settings);
std::optional<DentSettings> dent_settings(const World& world, CarId car);
// From 0 to 1 for each part, the shell first. Empty for a stale id.
std::vector<float> section_damage(const World& world, CarId car);
// The last `kept_dent_hits` since the car was new, oldest first.
std::vector<CarDentHit> recent_dent_hits(const World& world, CarId car);
// Dents the car at once, whatever its damage model, and raises no event. It replays `recent_dent_hits`.
Status dent_car(World& world, CarId car, const CarDentHit& hit);

struct DentablePropDef {
    Shape shape;         // a box, cylinder, sphere or mesh, in the body's frame
    float toughness = 1; // 1 suits an oil drum, and 20 a guard rail
    // Thinner sheet than a car's, which kinks sharply at the rim of a dent.
    DentSettings settings{.radius_m = 0.17F, .falloff = {1, 0.8F, 0.55F, 0.29F}, .noise = 1, .wrinkle_m = 0.17F};
};

// From now on, cars dent this body of the host. Doing it again makes the prop's mesh as new.
Status make_dentable(World& world, BodyId body, const DentablePropDef& def);
// A TriangleMesh to draw in place of the prop's shape, or none while it has no dent. Each new dent gives a new one.
std::shared_ptr<const Shape> dented_prop_shape(const World& world, BodyId body);

} // namespace crumple
