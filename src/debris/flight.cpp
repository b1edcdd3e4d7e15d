// The pieces that are in the air. Each leg's ends are joined by a clear ray, so none passes through even a thin wall.
#include "core/geometry.hpp"
#include "debris/field.hpp"
#include "debris/materials.hpp"

#include <algorithm>

namespace crumple::debris {
namespace {

// An arc strays from its chord by g t² / 8, which is 10 cm for the longest leg. Their lengths vary, so that the rays
// of one burst spread over many ticks.
constexpr float shortest_leg_s = 0.18F;
constexpr float longest_leg_s = 0.28F;
constexpr float least_leg_s = 0.004F;
constexpr float air_drag_kg_per_m3 = 0.4F; // half the air's density, times a tumbling card's drag coefficient
constexpr float steepest_rest_cosine = 0.75F;
constexpr float resting_speed_mps = 1.2F;
constexpr float friction = 0.5F;
constexpr int most_bounces = 30; // any more, and it is caught in a crack

// Far from the origin, a float's own steps are more than a millimetre.
float clearance_m(Vec3 position_m) {
    const Vec3 far_m = glm::abs(position_m);
    return 0.002F + 5e-7F * std::max({far_m.x, far_m.y, far_m.z});
}

// When a point `height_m` above a plane comes down to it.
float time_to_plane_s(float height_m, float rise_mps, float rise_mps2) {
    const float root = std::sqrt(std::max(rise_mps * rise_mps - 2 * rise_mps2 * height_m, 0.0F));
    if (rise_mps <= 0) return root > rise_mps ? 2 * height_m / (root - rise_mps) : 0;
    return rise_mps2 < 0 ? -(rise_mps + root) / rise_mps2 : infinity;
}

} // namespace

bool Field::can_lie_on(Vec3 normal) const {
    return glm::dot(normal, up_) >= steepest_rest_cosine;
}

std::optional<Landing> Field::feel_for_ground(const Piece& piece, const CastRay& cast_ray) {
    const Vec3 reach_m = piece.normal * (0.01F + clearance_m(piece.position_m));
    return cast_ray(piece.position_m + reach_m, -2.0F * reach_m);
}

void Field::start_leg(Piece& piece, const CastRay& cast_ray) {
    const Stuff& stuff = stuff_of(piece.kind);
    float leg_s = random_.between(shortest_leg_s, longest_leg_s);
    // The drag is implicit, so that it never turns a light flake back.
    Vec3 free_mps = piece.velocity_mps + gravity_mps2_ * leg_s;
    const float speed_mps = 0.5F * glm::length(piece.velocity_mps + free_mps);
    if (stuff.flutter_mps > 0) free_mps += stuff.flutter_mps * glm::cross(scatter(random_), up_);
    const Vec3 end_mps = free_mps / (1 + air_drag_kg_per_m3 / stuff.sheet_kg_per_m2 * speed_mps * leg_s);
    piece.acceleration_mps2 = (end_mps - piece.velocity_mps) / leg_s;

    const auto flown_m = [&](float time_s) {
        return (piece.velocity_mps + 0.5F * time_s * piece.acceleration_mps2) * time_s;
    };
    Vec3 travel_m = flown_m(leg_s);
    std::optional<Landing> landing = cast_ray(piece.position_m, travel_m);
    if (landing) {
        // The arc meets that face at another place than the chord does, where the face may have ended.
        const float margin_m = clearance_m(piece.position_m);
        const float height_m = -landing->fraction * glm::dot(travel_m, landing->normal);
        leg_s = std::min(leg_s, time_to_plane_s(height_m + margin_m, glm::dot(piece.velocity_mps, landing->normal),
                                                glm::dot(piece.acceleration_mps2, landing->normal)));
        travel_m = flown_m(leg_s);
        landing = cast_ray(piece.position_m, travel_m);
    }
    piece.phase = landing ? Phase::landing : Phase::flying;
    if (landing) {
        // Stopping short on the ray itself keeps the piece out of both faces of a corner.
        const float depth_m = std::max(-glm::dot(travel_m, landing->normal), 1e-6F);
        const float share = std::max(landing->fraction - clearance_m(piece.position_m) / depth_m, 0.0F);
        const bool is_hop = glm::dot(piece.velocity_mps, landing->normal) > 0;
        // A hop starts as near the face as it ends, so its ray only grazes the face.
        travel_m =
            is_hop ? landing->fraction * travel_m + clearance_m(piece.position_m) * landing->normal : share * travel_m;
        if (!is_hop) leg_s *= landing->fraction;
        piece.normal = landing->normal;
    }
    piece.end_m = piece.position_m + travel_m;
    piece.leg_s = std::max(leg_s, least_leg_s);
    piece.leg_end_s += piece.leg_s;
}

// A piece is no ball: its corners turn some of a skid into a hop, and throw it off line.
void Field::bounce(Piece& piece) {
    const float into_mps = std::max(-glm::dot(piece.velocity_mps, piece.normal), 0.0F);
    const Vec3 along_mps = piece.velocity_mps - glm::dot(piece.velocity_mps, piece.normal) * piece.normal;
    const float skid_mps = glm::length(along_mps);
    const float restitution = stuff_of(piece.kind).restitution * random_.between(0.5F, 1.2F);
    const float out_mps = restitution * (into_mps + 0.3F * skid_mps);
    const float kept = skid_mps > 0 ? std::clamp(1 - friction * (into_mps + out_mps) / skid_mps, 0.3F, 0.75F) : 0;
    piece.velocity_mps = kept * along_mps + out_mps * (piece.normal + 0.7F * scatter(random_));
    ++piece.bounces;
}

void Field::end_leg(Piece& piece, const CastRay& cast_ray) {
    if (piece.phase == Phase::launched) {
        const Vec3 travel_m = piece.position_m - piece.end_m;
        if (const auto between = length_squared(travel_m) > 0 ? cast_ray(piece.end_m, travel_m) : std::nullopt) {
            const float depth_m = std::max(-glm::dot(travel_m, between->normal), 1e-6F);
            const float share = std::max(between->fraction - clearance_m(piece.end_m) / depth_m, 0.0F);
            piece.position_m = piece.end_m + share * travel_m;
        }
        return;
    }
    piece.position_m = piece.end_m;
    piece.velocity_mps += piece.leg_s * piece.acceleration_mps2;
    if (piece.phase != Phase::landing) return;
    bounce(piece);
    if (piece.bounces > most_bounces) {
        piece.phase = Phase::unused;
    } else if (piece.kind != DebrisKind::spark && can_lie_on(piece.normal) &&
               length_squared(piece.velocity_mps) < resting_speed_mps * resting_speed_mps) {
        // What the ray found at the start of the leg may have moved since.
        if (const auto ground = feel_for_ground(piece, cast_ray)) settle(piece, ground->body);
    }
}

void Field::step(float dt_s, const CastRay& cast_ray) {
    if (!(dt_s >= 0 && dt_s < infinity)) return;
    patrol(cast_ray);
    now_s_ += dt_s;
    std::erase_if(flying_, [&](int slot) {
        Piece& piece = pieces_[slot];
        if (now_s_ - piece.born_s > piece.life_s) piece.phase = Phase::unused;
        const auto is_over = [&] { return piece.phase == Phase::unused || piece.phase == Phase::settled; };
        while (!is_over() && piece.leg_end_s <= now_s_) {
            end_leg(piece, cast_ray);
            if (!is_over()) start_leg(piece, cast_ray);
        }
        return is_over();
    });
}

} // namespace crumple::debris
