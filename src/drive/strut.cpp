#include "drive/strut.hpp"

#include "core/geometry.hpp"
#include "core/random.hpp"
#include "drive/units.hpp"

namespace crumple::drive {
namespace {

constexpr float tyre_squash_m = 0.025F;   // the tyre's own give, once the suspension has run out
constexpr float cast_headroom_m = 0.08F;  // so that a wheel driven past its stop still finds the road
constexpr float least_uprightness = 0.3F; // the cosine of the steepest face that can carry a wheel
constexpr float droop_speed_mps = 2;
// A tyre swallows a sharp edge; only a slope that lasts can lift the wheel much faster than this.
constexpr float sharpest_rise_mps = 1.2F;
constexpr float damper_blow_off_loads = 2.5F; // these two are multiples of the load at rest
constexpr float strongest_stop_loads = 16;
// The stop absorbs and does not spring back. Past it, a rubber buffer eases the wheel out again.
constexpr float buffer_loads_per_m = 40;
// Like a hydraulic stop, it slows a landing over most of the travel, before the body can reach the road.
constexpr float cushioned_share = 0.55F;
constexpr float cushion_mps2 = 35;
constexpr float slowest_cushioned_mps = 0.6F;
constexpr float leaning_sine = 0.1F;
constexpr float tipping_sine = 0.25F;
constexpr float least_burial_m = 0.008F;
// A buried wheel climbs out as if up this slope, once it moves faster than a wreck trembles.
constexpr float climbing_slope = 1;
constexpr float slowest_climb_mps = 1;
constexpr float slowest_climb_on_body_mps = 2;
constexpr float roughest_bump_m = 0.012F;
constexpr float bump_length_m = 0.35F;

float top_of_cast_m(const CornerSetup& setup) {
    return setup.bump_travel_m + tyre_squash_m + cast_headroom_m;
}

// Value noise from -1 to 1. It belongs to the place, so a parked car feels nothing.
float unevenness_at(Vec3 point_m) {
    const Vec2 at = Vec2(point_m.x, point_m.z) / bump_length_m;
    const Vec2 cell = glm::floor(at);
    const Vec2 blend = glm::smoothstep(0.0F, 1.0F, at - cell);
    const auto height = [&](int step_x, int step_z) {
        const auto x = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell.x) + step_x);
        const auto z = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell.y) + step_z);
        return Random((x << 32U) + z).between(-1, 1);
    };
    return glm::mix(glm::mix(height(0, 0), height(1, 0), blend.x), glm::mix(height(0, 1), height(1, 1), blend.x),
                    blend.y);
}

// An upright wheel's cast touches with either edge of the tread, so the middle is taken. One that leans far does stand
// on an edge, and a push anywhere else would do other work than the spring stores.
Vec3 hub_to_road_m(const Corner& corner, Vec3 normal) {
    const Vec3 middle_m = -corner.radius_m() * normal;
    const Vec3 axle = corner.hub_rotation * Vec3(1, 0, 0);
    const float lean = glm::dot(axle, normal);
    if (std::abs(lean) <= leaning_sine) return middle_m;
    const Vec3 edge_m = -corner.radius_m() * direction_or(normal - lean * axle, normal) -
                        std::copysign(corner.setup.width_m / 2, lean) * axle;
    return glm::mix(middle_m, edge_m, ramp(leaning_sine, tipping_sine, std::abs(lean)));
}

float median(float a, float b, float c) {
    return std::clamp(a, std::min(b, c), std::max(b, c));
}

} // namespace

float cast_length_m(const CornerSetup& setup) {
    return top_of_cast_m(setup) + setup.droop_m;
}

float spring_energy_j(const Corner& corner) {
    const CornerSetup& setup = corner.setup;
    const float mean_force_n = setup.rest_load_n + setup.spring_n_per_m * (corner.squeeze_m - setup.droop_m) / 2;
    const float past_stop_m = std::max(corner.squeeze_m - setup.bump_travel_m - tyre_squash_m, 0.0F);
    return mean_force_n * (corner.squeeze_m + setup.droop_m) +
           buffer_loads_per_m * setup.rest_load_n * square(past_stop_m) / 2;
}

WheelCast cast_for(const Corner& corner, BodyId body, const Pose& pose) {
    // A flat tyre is cast at its full size, from higher up, so that the host needs one shape for each wheel.
    const float flat_m = corner.setup.radius_m - corner.radius_m();
    const Pose start{corner.mount_m() + Vec3(0, top_of_cast_m(corner.setup) + flat_m, 0), corner.hub_rotation};
    return {body, pose * start, pose.rotation * Vec3(0, -cast_length_m(corner.setup), 0), corner.setup.radius_m,
            corner.setup.width_m};
}

// A wheel is not solid from the side, so it can come upon a road that it is already deep inside, as when it slips over
// another car's edge. That depth squeezes no spring, which would be energy from nowhere, until travel has paid for it.
void Strut::note_burial(Corner& corner, const Motion& motion, float reach_m, float dt_s) {
    if (corner.is_placed) return;
    const Vec3 velocity_mps =
        motion.velocity_at(corner.contact_m) - motion.from_world(corner.road.hit->ground_velocity_mps);
    const float closing_mps = -glm::dot(velocity_mps, normal());
    const float before_m = corner.touched ? corner.last_reach_m : corner.squeeze_m;
    const float jump_m = reach_m - before_m - closing_mps * dt_s;
    // A cast that begins inside the road cannot tell how deep.
    if (std::abs(jump_m) > least_burial_m || corner.road.hit->fraction <= 0) corner.buried_m += jump_m;
    corner.buried_m = std::clamp(corner.buried_m, 0.0F, std::max(reach_m + corner.setup.droop_m, 0.0F));

    const Vec3 passing_m = (velocity_mps + closing_mps * normal()) * dt_s;
    const float least_mps = corner.road.inverse_mass > 0 ? slowest_climb_on_body_mps : slowest_climb_mps;
    if (corner.buried_m == 0 || glm::length(passing_m) < least_mps * dt_s) return;
    const float climbed_m = std::min(corner.buried_m, climbing_slope * glm::length(passing_m));
    corner.buried_m -= climbed_m;
    climb_drag_ = -passing_m * (climbed_m / glm::dot(passing_m, passing_m));
}

// There are three estimates, and each is fooled by something: the change in reach by a step, the speed towards the
// road by a seam's stray normal, and the speed along the strut by the body's pitch. Two of them always agree.
float Strut::closing_rate_mps(Corner& corner, const Motion& motion, float reach_m, float dt_s) const {
    const Vec3 velocity_mps =
        motion.velocity_at(corner.contact_m) - motion.from_world(corner.road.hit->ground_velocity_mps);
    const float towards_road_mps = -glm::dot(velocity_mps, normal());
    const float along_strut_mps = -velocity_mps.y;
    const float measured_mps = corner.touched ? (reach_m - corner.last_reach_m) / dt_s : towards_road_mps;
    float road_rate_mps = median(measured_mps, towards_road_mps, along_strut_mps) - along_strut_mps;
    road_rate_mps = std::min(road_rate_mps, std::max(corner.last_road_rate_mps, 0.0F) + sharpest_rise_mps);
    corner.last_road_rate_mps = road_rate_mps;
    // Under a car that is tipping over, both of the others are fooled.
    const float excess_mps = std::max(along_strut_mps + road_rate_mps - towards_road_mps, 0.0F);
    return along_strut_mps + road_rate_mps - excess_mps * ramp(leaning_sine, tipping_sine, std::abs(normal().x));
}

void Strut::meet_road(Corner& corner, const Motion& motion, float dt_s) {
    *this = {};
    const CornerSetup& setup = corner.setup;
    const std::optional<WheelHit>& hit = corner.road.hit;
    const Vec3 normal = hit ? motion.from_world(hit->normal) : Vec3(0);
    on_ground_ = normal.y > least_uprightness;
    if (!on_ground_) {
        corner.travel_m = move_towards(corner.travel_m, -setup.droop_m, droop_speed_mps * dt_s);
        corner.squeeze_m = std::min(corner.squeeze_m, corner.travel_m);
        corner.buried_m = 0;
        corner.is_placed = false;
        corner.touched = false;
        corner.last_road_rate_mps = 0;
        return;
    }
    const float rise_m = top_of_cast_m(setup) - hit->fraction * cast_length_m(setup);
    float bump_m = corner.road.raised_m;
    if (const float roughness = corner.road.surface->roughness; roughness > 0) {
        bump_m += roughness * roughest_bump_m * unevenness_at(hit->point_m);
    }
    corner.travel_m = std::min(rise_m + bump_m, setup.bump_travel_m + tyre_squash_m);
    corner.contact_m = corner.mount_m() + Vec3(0, rise_m + bump_m, 0) + hub_to_road_m(corner, normal);

    // The spring pushes along the road's normal. Were it squeezed along a strut that leans, it would store more than
    // the body had lost. So it feels how deep the hanging wheel would be, and pushes where that would be.
    const float sideways = square(normal.x) / std::max(square(normal.x) + square(normal.z), 1e-6F);
    corner.contact_m -= sideways * (rise_m + setup.droop_m) * (Vec3(0, 1, 0) - normal.y * normal);
    corner.push_point_m = corner.contact_m + setup.roll_centre_m * normal;
    axis_ = motion.axis(corner.contact_m, normal);
    const float reach_m = (rise_m + setup.droop_m) * std::sqrt(std::max(1 - square(normal.x), 0.0F)) - setup.droop_m;
    note_burial(corner, motion, reach_m, dt_s);
    // Nor can a road squeeze the spring harder than it can be pushed.
    const float firmest_m =
        std::max(corner.squeeze_m, (corner.road.most_load_n - setup.rest_load_n) / setup.spring_n_per_m);
    corner.buried_m = std::max(corner.buried_m, reach_m + bump_m - firmest_m);
    compression_m_ = reach_m - corner.buried_m + bump_m;
    corner.squeeze_m = compression_m_;

    rate_mps_ = closing_rate_mps(corner, motion, reach_m, dt_s);
    if (corner.touched) rate_mps_ += within((bump_m - corner.last_bump_m) / dt_s, sharpest_rise_mps / 2);
    road_speed_mps_ = rate_mps_ + motion.speed_along(axis_);
    corner.is_placed = false;
    corner.touched = true;
    corner.last_reach_m = reach_m;
    corner.last_bump_m = bump_m;
}

void Strut::prepare(const Corner& corner, float partner_squeeze_m, float dt_s) {
    const CornerSetup& setup = corner.setup;
    held_ns_ = dt_s * (setup.rest_load_n + setup.spring_n_per_m * corner.squeeze_m +
                       setup.anti_roll_n_per_m * (corner.squeeze_m - partner_squeeze_m));
    spring_kg_ = setup.spring_n_per_m * square(dt_s);
    bump_kg_ = setup.bump_ns_per_m * dt_s;
    rebound_kg_ = setup.rebound_ns_per_m * dt_s;
    most_damping_ns_ = damper_blow_off_loads * setup.rest_load_n * dt_s;
    most_stop_ns_ = strongest_stop_loads * setup.rest_load_n * dt_s;
    road_give_ = corner.road.inverse_mass;
    borne_ns_ = corner.load_n * dt_s;
    most_ns_ = corner.road.most_load_n * dt_s;
    const float room_m = setup.bump_travel_m + tyre_squash_m - compression_m_;
    const float cushion_m =
        std::max(0.0F, cushioned_share * setup.bump_travel_m - compression_m_ - rate_mps_ * dt_s / 2);
    const float cushioned_mps = std::max(std::sqrt(2 * cushion_mps2 * cushion_m), slowest_cushioned_mps);
    allowed_rate_mps_ = std::clamp(room_m / dt_s, 0.0F, cushioned_mps);
    if (room_m >= 0) return;
    held_ns_ -= buffer_loads_per_m * setup.rest_load_n * room_m * dt_s;
    spring_kg_ += buffer_loads_per_m * setup.rest_load_n * square(dt_s);
}

Vec3 Strut::force_n(float dt_s) const {
    return (impulse_ns() * normal() + std::clamp(held_ns_, 0.0F, most_ns_) * climb_drag_) / dt_s;
}

void Strut::warm_start(Motion& motion) {
    if (!on_ground_) return;
    spring_ns_ = std::clamp(held_ns_, 0.0F, most_ns_);
    motion.push(axis_, spring_ns_);
}

void Strut::solve(Motion& motion) {
    if (!on_ground_) return;
    const float give = axis_.inverse_mass + road_give_;
    // The rate at which the tick would end without this strut, and then with the spring's present force.
    const float free_rate_mps =
        road_speed_mps_ - motion.speed_along(axis_) + impulse_ns() * axis_.inverse_mass + borne_ns_ * road_give_;
    const float held_rate_mps = free_rate_mps - held_ns_ * give;
    const float resistance_kg = spring_kg_ + (held_rate_mps > 0 ? bump_kg_ : rebound_kg_);
    const float damping_ns = std::min(most_damping_ns_, resistance_kg * held_rate_mps / (1 + resistance_kg * give));
    const float before_ns = impulse_ns();
    spring_ns_ = std::clamp(held_ns_ + damping_ns, 0.0F, most_ns_);
    stop_ns_ = std::clamp((free_rate_mps - allowed_rate_mps_) / give - spring_ns_, 0.0F,
                          std::min(most_stop_ns_, most_ns_ - spring_ns_));
    motion.push(axis_, impulse_ns() - before_ns);
}

} // namespace crumple::drive
