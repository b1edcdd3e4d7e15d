#include "debris/emitters.hpp"

#include "core/geometry.hpp"
#include "debris/materials.hpp"

#include <algorithm>

namespace crumple::debris {
namespace {

constexpr Vec3 glass_colour{0.5F, 0.82F, 0.76F};
// A contact can be a little inside what the car has hit, but this far into the car is in the open.
constexpr float clear_depth_m = 0.25F;

float plenty(Tier tier) {
    constexpr std::array<float, 3> by_tier = {0.4F, 1, 2.5F};
    return by_tier[static_cast<std::size_t>(tier)];
}

// Rounds up or down by chance, so that a low rate still throws its share.
int about(float count, Random& random) {
    return static_cast<int>(count + random.unit());
}

Vec3 across(Vec3 normal, Random& random) {
    const Vec3 any = scatter(random);
    return any - glm::dot(any, normal) * normal;
}

// Small ones are the commoner.
float size_between(float least_m, float most_m, Random& random) {
    const float share = random.unit();
    return least_m + (most_m - least_m) * share * share;
}

Launch leaving(const Source& from, DebrisKind kind, Vec3 colour) {
    return {kind, from.point_m, from.point_m - clear_depth_m * from.outward, from.velocity_mps, colour};
}

// A piece that moves outward is headed for whatever the car has met, and loses much of that speed on it.
Vec3 checked_mps(const Source& from, Random& random) {
    const float onward_mps = std::max(glm::dot(from.velocity_mps, from.outward), 0.0F);
    const float kept = random.unit();
    return from.velocity_mps - from.outward * (onward_mps * (1 - 0.6F * kept * kept));
}

void throw_glass(Field& field, const Source& from, DebrisKind kind, float spread_m) {
    Random& random = field.random();
    const bool is_shard = kind == DebrisKind::shard;
    Launch launch = leaving(from, kind, glass_colour * random.between(0.75F, 1.1F));
    launch.position_m += shard_clearance_m * from.outward + spread_m * across(from.outward, random);
    launch.velocity_mps = checked_mps(from, random);
    launch.velocity_mps += from.outward * random.between(0.3F, is_shard ? 2.2F : 3);
    launch.velocity_mps += (is_shard ? 1.1F : 1.8F) * across(from.outward, random) + 0.5F * field.up();
    launch.size_m = is_shard ? random.between(0.022F, 0.038F) : size_between(0.009F, 0.02F, random);
    field.add(launch);
}

} // namespace

int shard_count(float area_m2, Tier tier) {
    constexpr float shards_per_m2 = 180;
    const auto on_medium = static_cast<int>(std::round(std::clamp(shards_per_m2 * area_m2, 18.0F, 72.0F)));
    if (tier == Tier::low) return on_medium / 2;
    return tier == Tier::high ? 5 * on_medium : on_medium;
}

void emit_shards(Field& field, std::span<const Source> face, float area_m2) {
    if (face.empty() || !(area_m2 > 0)) return;
    const float spacing_m = std::sqrt(area_m2 / static_cast<float>(face.size()));
    const int pieces = shard_count(area_m2, field.tier()) * (1 + glitter_per_shard);
    for (int piece = 0; piece < pieces; ++piece) {
        const Source& from = face[field.random().below(static_cast<int>(face.size()))];
        const bool is_shard = piece % (1 + glitter_per_shard) == 0;
        throw_glass(field, from, is_shard ? DebrisKind::shard : DebrisKind::glitter, 0.6F * spacing_m);
    }
}

void emit_glitter(Field& field, const Source& from) {
    for (int left = about(16 * plenty(field.tier()), field.random()); left > 0; --left)
        throw_glass(field, from, DebrisKind::glitter, 0.1F);
}

void emit_crumbs(Field& field, const Source& from, std::span<const Breakable> bodywork, float breaking_energy_j) {
    if (bodywork.empty() || !(breaking_energy_j >= least_breaking_energy_j)) return;
    Random& random = field.random();
    const float violence = std::sqrt(std::min(breaking_energy_j / least_breaking_energy_j, 25.0F)); // from 1 to 5
    for (int left = about((60 * violence - 50) * plenty(field.tier()), random); left > 0; --left) {
        const Breakable& broken = bodywork[random.below(static_cast<int>(bodywork.size()))];
        Launch launch = leaving(from, DebrisKind::crumb, broken.colour * random.between(0.8F, 1.1F));
        launch.position_m = broken.point_m + 0.05F * scatter(random);
        // Crumbs are squeezed out from between the two bodies.
        const Vec3 offset_m = launch.position_m - from.point_m;
        const Vec3 aside = offset_m - glm::dot(offset_m, from.outward) * from.outward;
        const Vec3 squeezed = direction_or(aside + 0.5F * across(from.outward, random), field.up());
        launch.velocity_mps = checked_mps(from, random);
        launch.velocity_mps += squeezed * (violence * random.between(0.4F, 1.2F));
        launch.velocity_mps += field.up() * (std::sqrt(violence) * random.between(0.3F, 2));
        launch.size_m = size_between(0.035F, 0.08F, random);
        field.add(launch);
    }
}

void emit_fasteners(Field& field, const Source& from) {
    Random& random = field.random();
    for (int left = 1 + random.below(2); left > 0; --left) {
        Launch launch = leaving(from, DebrisKind::fastener, Vec3(random.between(0.3F, 0.6F)));
        launch.velocity_mps += from.outward * random.between(1, 3);
        launch.velocity_mps += 1.2F * scatter(random) + 1.5F * field.up();
        launch.size_m = random.between(0.016F, 0.022F);
        field.add(launch);
    }
}

void emit_scrapings(Field& field, const Source& from, const Scraping& scraping) {
    const float speed_mps = glm::length(scraping.slide_mps);
    if (!std::isfinite(speed_mps + scraping.severity) || !(scraping.duration_s > 0)) return;
    Random& random = field.random();
    const float severity = std::clamp(scraping.severity, 0.0F, 1.0F);
    const float duration_s = std::min(scraping.duration_s, 0.1F);
    const float amount = plenty(field.tier()) * duration_s;
    const auto rubbed_off = [&](DebrisKind kind, Vec3 colour, float scatter_mps) {
        Launch launch = leaving(from, kind, colour);
        // They come from all along the stretch that was rubbed, at a speed between those of the two surfaces.
        launch.position_m += from.velocity_mps * (duration_s * random.between(-0.5F, 0.5F));
        launch.position_m += 0.04F * across(from.outward, random);
        launch.velocity_mps -= scraping.slide_mps * random.between(0.25F, 0.85F);
        launch.velocity_mps += scatter_mps * (scatter(random) + 0.6F * from.outward + 0.4F * field.up());
        return launch;
    };

    const float flakes_per_s = glm::mix(40.0F, 160.0F, severity) * std::min(speed_mps, 1.0F);
    for (int left = about(flakes_per_s * amount, random); left > 0; --left) {
        const bool is_primer = random.unit() < glm::mix(0.05F, 0.6F, severity);
        Launch flake = rubbed_off(DebrisKind::flake, is_primer ? primer_colour : scraping.paint_colour, 1.5F);
        flake.size_m = size_between(0.008F, 0.02F + 0.012F * severity, random);
        field.add(flake);
    }
    if (!scraping.is_on_hard) return;
    const float sparks_per_s =
        glm::mix(15.0F, 45.0F, severity) * std::clamp(speed_mps - least_spark_speed_mps, 0.0F, 12.0F);
    for (int left = about(sparks_per_s * amount, random); left > 0; --left) {
        Launch spark = rubbed_off(DebrisKind::spark, {1, 0.55F, 0.16F}, 1 + 0.12F * std::min(speed_mps, 30.0F));
        spark.size_m = random.between(0.004F, 0.009F);
        field.add(spark);
    }
}

} // namespace crumple::debris
