// Boxes on a car that change how it takes damage, or that count its hits. They serve every damage model.
// See docs/zones.md.
#pragma once

#include <crumple/world.hpp>

#include <variant>

namespace crumple {

// On the undamaged car, in its frame.
struct ZoneBox {
    Pose pose; // of its centre
    Vec3 size_m{1};
};

enum class ZoneType : std::uint8_t { soft, panel, structure, reinforced };
inline constexpr std::array<std::string_view, 4> zone_type_names = {"soft", "panel", "structure", "reinforced"};
inline constexpr std::array<float, 4> zone_type_resistances = {0.5F, 1, 2, 4};
inline constexpr float least_resistance = 0.25F;
inline constexpr float greatest_resistance = 100;

// Makes a region softer or stronger. Where two overlap, the later lies over the earlier.
struct DamageZone {
    ZoneBox box;
    ZoneType type = ZoneType::panel;
    std::optional<float> resistance; // multiplies strength; unset takes the type's
    float blend_m = 0.2F;            // it fades out over this distance outside the box
};

// Keeps dents out of a volume, whatever damage zones lie there.
struct ProtectionBox {
    ZoneBox box;
    float blend_m = 0.1F;
};

// Adds up the energy of hits. Each raises a `zone_hit` event, and reaching the threshold a `zone_threshold` event.
struct HitZone {
    ZoneBox box;
    std::string name;
    std::string group;
    float least_energy_j = 0;  // weaker hits do not count
    float sphere_radius_m = 0; // a hit counts if a sphere about it touches the box; 0 tests its point
    float threshold_j = infinity;
    bool repeats = false; // at every multiple of the threshold, rather than once
};

using ZoneDef = std::variant<DamageZone, ProtectionBox, HitZone>;

// Of a hit zone, since it was last reset.
struct HitTally {
    int hits = 0;
    float energy_j = 0;
    int thresholds = 0; // `zone_threshold` events
};

struct Zone {
    ZoneId id;
    ZoneDef def;
    HitTally tally;
};

inline constexpr int most_zones = 256; // on one car

// A zone's id belongs to its car. A car numbers its zones from 1, in the order in which they are added.
Result<ZoneId> add_zone(World& world, CarId car, const ZoneDef& def);
// Keeps the zone's tally and its place in the order.
Status set_zone(World& world, CarId car, ZoneId zone, const ZoneDef& def);
Status remove_zone(World& world, CarId car, ZoneId zone);
// Valid until the car's zones are next changed. Empty for a stale id.
std::span<const Zone> zones_of(const World& world, CarId car);

// These take the name of a hit zone or of a group. An empty one stands for all of the car's.
Result<HitTally> hit_tally(const World& world, CarId car, std::string_view name = {});
Status reset_hit_zones(World& world, CarId car, std::string_view name = {});

const ZoneBox& box_of(const ZoneDef& def);
// How much a hit does at a point: 1 outside all zones, one over the resistance in a damage zone, 0 where protected.
float softness_at(std::span<const Zone> zones, Vec3 point_m);

// The zones of a car in a scene.
struct SceneZones {
    std::vector<ZoneDef> defs;
};

} // namespace crumple
