// A loose body's fall: sequential impulses at the points of its hull.
#include "core/geometry.hpp"
#include "world/damage_only/mirror_host.hpp"

namespace crumple {
namespace {

constexpr int solver_passes = 8;
constexpr float friction = 0.55F;
constexpr float spin_drag_per_s = 0.3F;
constexpr float fastest_tumble_radps = 45;
// What starts inside the ground comes out without being thrown.
constexpr float fastest_recovery_mps = 0.5F;
constexpr float allowed_overlap_m = 0.003F;
// Further behind a face than this, a point was never in front of it.
constexpr float face_thickness_m = 0.3F;
constexpr float landed_mps = 0.05F;
constexpr float still_radps = 0.15F;
constexpr float dozing_s = 0.4F;

} // namespace

void MirrorHost::find_touches(const Body& body, float reach_m) {
    touches_.clear();
    const Pose& pose = body.state.pose;
    const Vec3 centre_m = pose.to_world(body.mass.centre_m);
    // One question for each body, since the game may answer it with a ray.
    const float height_m = height_above_ground_m(centre_m);
    const Vec3 in_level_m = centre_m - level_m();
    for (const Vec3 point_m : body.hull_m) {
        const Vec3 arm_m = pose.rotation * (point_m - body.mass.centre_m);
        if (height_m + arm_m.y < reach_m) touches_.push_back({arm_m, {0, 1, 0}, height_m + arm_m.y});
        for (const Face& face : faces_) {
            const Vec3 offset_m = in_level_m + arm_m - face.centre_m;
            const float gap_m = glm::dot(offset_m, face.normal);
            if (face.life_s > 0 && gap_m < reach_m && gap_m > -face_thickness_m &&
                length_squared(offset_m - gap_m * face.normal) < face.radius_m * face.radius_m)
                touches_.push_back({arm_m, face.normal, gap_m});
        }
    }
}

void MirrorHost::fall(Body& body, float dt_s) {
    Vec3& velocity_mps = body.state.velocity_mps;
    Vec3& spin_radps = body.state.spin_radps;
    Pose& pose = body.state.pose;
    velocity_mps += gravity_mps2() * dt_s;
    find_touches(body, (glm::length(velocity_mps) + glm::length(spin_radps)) * dt_s + allowed_overlap_m);

    const Mat3 turn = glm::mat3_cast(pose.rotation);
    const Mat3 inverse_inertia = turn * glm::inverse(body.mass.inertia_kgm2) * glm::transpose(turn);
    const auto mass_along_kg = [&](const Touch& touch, Vec3 direction) {
        const Vec3 lever_m = glm::cross(touch.arm_m, direction);
        return 1 / (1 / body.mass.mass_kg + glm::dot(lever_m, inverse_inertia * lever_m));
    };
    const auto push = [&](const Touch& touch, Vec3 impulse_ns) {
        velocity_mps += impulse_ns / body.mass.mass_kg;
        spin_radps += inverse_inertia * glm::cross(touch.arm_m, impulse_ns);
    };
    const auto motion_mps = [&](const Touch& touch) { return velocity_mps + glm::cross(spin_radps, touch.arm_m); };
    for (int pass = 0; pass < solver_passes; ++pass) {
        for (Touch& touch : touches_) {
            const float overlap_m = std::max(-touch.gap_m - allowed_overlap_m, 0.0F);
            const float least_mps =
                touch.gap_m > 0 ? -touch.gap_m / dt_s : std::min(0.2F * overlap_m / dt_s, fastest_recovery_mps);
            const float short_mps = least_mps - glm::dot(motion_mps(touch), touch.normal);
            const float pushed_ns = std::max(touch.pushed_ns + short_mps * mass_along_kg(touch, touch.normal), 0.0F);
            push(touch, (pushed_ns - touch.pushed_ns) * touch.normal);
            touch.pushed_ns = pushed_ns;

            const Vec3 slide_mps = motion_mps(touch) - touch.normal * glm::dot(motion_mps(touch), touch.normal);
            Vec3 dragged_ns = touch.dragged_ns - slide_mps * mass_along_kg(touch, direction_or(slide_mps, Vec3(0)));
            if (glm::length(dragged_ns) > friction * pushed_ns)
                dragged_ns = direction_or(dragged_ns, Vec3(0)) * (friction * pushed_ns);
            push(touch, dragged_ns - touch.dragged_ns);
            touch.dragged_ns = dragged_ns;
        }
    }

    const float spin_size_radps = glm::length(spin_radps);
    if (spin_size_radps > fastest_tumble_radps) spin_radps *= fastest_tumble_radps / spin_size_radps;
    const Quat rotation = glm::normalize(small_rotation(spin_radps * dt_s) * pose.rotation);
    pose.position_m += velocity_mps * dt_s + (pose.rotation * body.mass.centre_m - rotation * body.mass.centre_m);
    pose.rotation = rotation;
    if (!touches_.empty()) spin_radps /= 1 + spin_drag_per_s * dt_s;

    const bool is_still = !touches_.empty() && glm::length(velocity_mps) < landed_mps && spin_size_radps < still_radps;
    body.still_s = is_still ? body.still_s + dt_s : 0;
    if (body.still_s < dozing_s) return;
    body.state = {pose};
    body.asleep = true;
    body.still_s = 0;
}

} // namespace crumple
