// How many pieces each kind of damage throws, and which way. All is in the world's axes.
#pragma once

#include "debris/field.hpp"

namespace crumple::debris {

// A place on a car.
struct Source {
    Vec3 point_m{0};
    Vec3 outward{0, 1, 0};
    Vec3 velocity_mps{0};
};

inline constexpr float shard_clearance_m = 0.03F;
inline constexpr int glitter_per_shard = 3;
int shard_count(float area_m2, Tier tier);
// `face` holds evenly spread points of the pane's outer face.
void emit_shards(Field& field, std::span<const Source> face, float area_m2);
// The puff of fine glass where a windscreen cracks.
void emit_glitter(Field& field, const Source& from);

inline constexpr float least_breaking_energy_j = 10'000;
struct Breakable {
    Vec3 point_m{0};
    Vec3 colour{0};
};
// `from` is the contact, and the crumbs are of the bodywork round it.
void emit_crumbs(Field& field, const Source& from, std::span<const Breakable> bodywork, float breaking_energy_j);

// For one broken joint.
void emit_fasteners(Field& field, const Source& from);

inline constexpr float least_spark_speed_mps = 5;
inline constexpr Vec3 primer_colour{0.5F, 0.5F, 0.47F};
struct Scraping {
    Vec3 slide_mps{0};  // the car's motion over the other surface
    float severity = 0; // from 0 to 1
    Vec3 paint_colour{1};
    float duration_s = 1.0F / 60; // at most a tenth of a second counts
    bool is_on_hard = true;       // earth, grass and snow strike no sparks
};
void emit_scrapings(Field& field, const Source& from, const Scraping& scraping);

} // namespace crumple::debris
