#include "ground/rubble.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"
#include "ground/strips.hpp"

namespace crumple::ground {
namespace {

constexpr float nearest_radii = 0.4F;
constexpr float farthest_radii = 1.2F;
constexpr float narrowest_m = 0.3F;
constexpr float widest_m = 1.2F;
constexpr float density_kg_per_m3 = 2350;
// Wheels pass through anything much lighter.
constexpr float lightest_kg = 30;

Vec2 heading(float angle_rad) {
    return {trig::cos(angle_rad), -trig::sin(angle_rad)};
}

float reach_m(const RubblePiece& piece) {
    float farthest_m = 0;
    for (int corner = 0; corner < piece.corners; ++corner)
        farthest_m = std::max(farthest_m, glm::length(piece.outline_m[corner]));
    return farthest_m;
}

// Corners at uneven angles on an ellipse, which keeps them convex.
void shape_slab(RubblePiece& slab, float width_m, Random& random) {
    slab.corners = 4 + random.below(3);
    const float aspect = random.between(0.65F, 1);
    const Vec2 long_axis = heading(random.between(0, 2 * pi));
    float diameter = 0;
    for (int corner = 0; corner < slab.corners; ++corner) {
        const float turns =
            (static_cast<float>(corner) + random.between(-0.3F, 0.3F)) / static_cast<float>(slab.corners);
        const Vec2 round = heading(2 * pi * turns);
        slab.outline_m[corner] = long_axis * round.x + Vec2(-long_axis.y, long_axis.x) * (aspect * round.y);
        for (int other = 0; other < corner; ++other)
            diameter = std::max(diameter, glm::distance(slab.outline_m[corner], slab.outline_m[other]));
    }
    for (Vec2& corner_m : slab.outline_m) corner_m *= width_m / diameter;
}

// What lay nearer the middle goes higher, and everything tips outward as it leaves.
void launch(Thrown& thrown, const Crater& crater, float vigour, Random& random) {
    const Vec2 offset_m = thrown.piece.home_m - crater.centre_m;
    const float distance_m = glm::length(offset_m);
    const Vec2 outward = distance_m > 0.01F ? offset_m / distance_m : Vec2(1, 0);
    const float out = std::min(distance_m / crater.radius_m, farthest_radii);
    const float speed_mps = vigour * std::sqrt(standard_gravity_mps2 * crater.radius_m);
    const float outward_mps = speed_mps * random.between(0.15F, 0.55F);
    const float upward_mps = 1 + speed_mps * (1.55F - out) * random.between(0.7F, 1.3F);
    thrown.velocity_mps = {outward.x * outward_mps, upward_mps, outward.y * outward_mps};
    const float tip_radps = random.between(1, 5);
    const float turn_radps = random.between(-2, 2);
    thrown.spin_radps = {outward.y * tip_radps, turn_radps, -outward.x * tip_radps};
}

Thrown loosen(const Curb& stone) {
    constexpr float joint_m = 0.02F;
    const Rectangle plan(Strip{on_map(stone.from_m), on_map(stone.to_m), curb_width_m}, {-joint_m, 0});
    const Vec2 along_m = plan.along * plan.half_m.x;
    const Vec2 across_m = plan.across() * plan.half_m.y;
    return {{Paving::none,
             4,
             {along_m + across_m, along_m - across_m, -along_m - across_m, -along_m + across_m},
             curb_height_m,
             plan.centre_m,
             {0.5F * (stone.from_m + stone.to_m - Vec3(0, curb_height_m, 0))}}};
}

} // namespace

std::vector<Thrown> cut_slabs(const TerrainGround& ground, const Crater& crater, int most) {
    constexpr int tries = 10;
    const TerrainPlan& plan = *ground.plan;
    Random random(scramble(crater.seed));
    const float largest_m = std::clamp(0.45F * crater.radius_m, narrowest_m, widest_m);
    std::vector<Thrown> slabs;
    std::vector<float> reaches_m;
    for (int slot = 0; slot < most; ++slot) {
        // The largest come first, while there is room, and each has a sector so that they are spread all round.
        constexpr float golden_angle_rad = 2.3999632F;
        const float smallness = (static_cast<float>(slot) + random.unit()) / static_cast<float>(most);
        RubblePiece slab;
        shape_slab(slab, glm::mix(largest_m, narrowest_m, 0.5F * (smallness + std::sqrt(smallness))), random);
        const float own_reach_m = reach_m(slab);
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Vec2 direction = heading(golden_angle_rad * static_cast<float>(slot) + random.between(-0.5F, 0.5F));
            const float out = std::sqrt(random.between(nearest_radii * nearest_radii, farthest_radii * farthest_radii));
            slab.home_m = crater.centre_m + direction * (out * crater.radius_m);
            const glm::ivec2 cell = plan.cell_at(slab.home_m);
            slab.paving = plan.paving(cell);
            if (!plan.contains(slab.home_m) || slab.paving == Paving::none || ground.is_dug(cell)) break;
            std::size_t other = 0;
            while (other < slabs.size() &&
                   glm::distance(slabs[other].piece.home_m, slab.home_m) > reaches_m[other] + own_reach_m)
                ++other;
            if (other < slabs.size()) continue;
            slab.thickness_m = thickness_m(slab.paving);
            slab.pose.position_m = {slab.home_m.x, ground.height_at_m(slab.home_m) - slab.thickness_m / 2,
                                    slab.home_m.y};
            launch(slabs.emplace_back(Thrown{slab}), crater, 1, random);
            reaches_m.push_back(own_reach_m);
            break;
        }
    }
    return slabs;
}

void finish_rubble(std::vector<Thrown>& rubble, const TerrainGround& ground, const Crater& crater, const Dig& dug) {
    constexpr float clearance_m = 0.02F;
    constexpr float stone_vigour = 0.7F;
    for (const Curb& curb : dug.curbs_near) {
        const Rectangle run(Strip{on_map(curb.from_m), on_map(curb.to_m), curb_width_m});
        std::erase_if(rubble,
                      [&](const Thrown& slab) { return run.distance_m(slab.piece.home_m) < reach_m(slab.piece); });
    }
    Random random(scramble(scramble(crater.seed)));
    for (const Curb& stone : dug.broken_stones) {
        launch(*rubble.insert(rubble.begin(), loosen(stone)), crater, stone_vigour, random);
    }
    for (Thrown& thrown : rubble) {
        RubblePiece& piece = thrown.piece;
        float floor_m = ground.height_at_m(piece.home_m);
        for (int corner = 0; corner < piece.corners; ++corner)
            floor_m = std::max(floor_m, ground.height_at_m(piece.home_m + piece.outline_m[corner]));
        piece.pose.position_m.y = std::max(piece.pose.position_m.y, floor_m + clearance_m + piece.thickness_m / 2);
    }
}

ConvexHull hull_of(const RubblePiece& piece) {
    ConvexHull hull;
    hull.points_m.reserve(2 * piece.outline_m.size());
    for (const Vec2 corner_m : std::span(piece.outline_m).first(piece.corners)) {
        const Vec2 under_m = piece.underside_m(corner_m);
        hull.points_m.emplace_back(corner_m.x, piece.thickness_m / 2, corner_m.y);
        hull.points_m.emplace_back(under_m.x, -piece.thickness_m / 2, under_m.y);
    }
    return hull;
}

float mass_kg(const RubblePiece& piece) {
    float twice_area_m2 = 0;
    for (int corner = 0; corner < piece.corners; ++corner) {
        const Vec2 from_m = piece.outline_m[corner];
        const Vec2 to_m = piece.outline_m[(corner + 1) % piece.corners];
        twice_area_m2 += from_m.y * to_m.x - from_m.x * to_m.y;
    }
    return std::max(0.5F * twice_area_m2 * piece.thickness_m * density_kg_per_m3, lightest_kg);
}

} // namespace crumple::ground
