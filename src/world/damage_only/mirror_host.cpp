#include "world/damage_only/mirror_host.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr BodyId level{1};
constexpr std::size_t most_lasting_faces = 64;
constexpr float same_face_m = 0.5F;
constexpr float touching_m = 0.025F;

std::vector<Vec3> points_of(const Shape& shape) {
    if (const auto* hull = std::get_if<ConvexHull>(&shape)) return hull->points_m;
    std::vector<Vec3> points_m;
    const auto* wheel = std::get_if<Cylinder>(&shape);
    constexpr int sides = 16;
    for (int side = 0; wheel != nullptr && side < sides; ++side) {
        const float angle_rad = 2 * pi * static_cast<float>(side) / sides;
        for (const float end : {-0.5F, 0.5F}) {
            points_m.emplace_back(wheel->radius_m * trig::cos(angle_rad), end * wheel->height_m,
                                  wheel->radius_m * trig::sin(angle_rad));
        }
    }
    return points_m;
}

// A hull's points lie on its rim, where the mass of a plate or a drum would have about twice its true inertia.
MassProperties mass_within(std::span<const Vec3> points_m, float mass_kg) {
    constexpr float least_gyration_m2 = 0.002F;
    const auto count = static_cast<float>(points_m.size());
    MassProperties mass{mass_kg, Vec3(0), Mat3(mass_kg * least_gyration_m2)};
    for (const Vec3 point_m : points_m) mass.centre_m += point_m / count;
    for (const Vec3 point_m : points_m)
        mass.inertia_kgm2 += (0.5F * mass_kg / count) * point_inertia(point_m - mass.centre_m);
    return mass;
}

} // namespace

MirrorHost::MirrorHost(float ground_height_m, std::function<float(Vec3)> ground_under)
    : ground_under_(std::move(ground_under)) {
    add({.state = {{{0, ground_height_m, 0}}}, .asleep = true});
}

const MirrorHost::Body* MirrorHost::find(BodyId body) const {
    const auto at = bodies_.find(body);
    return at != bodies_.end() ? &at->second : nullptr;
}

MirrorHost::Body* MirrorHost::find(BodyId body) {
    const auto at = bodies_.find(body);
    return at != bodies_.end() ? &at->second : nullptr;
}

BodyId MirrorHost::add(Body body) {
    if (last_id_ + 1 == game_body_bit) return {};
    return bodies_.emplace(BodyId{++last_id_}, std::move(body)).first->first;
}

Vec3 MirrorHost::level_m() const {
    return bodies_.begin()->second.state.pose.position_m;
}

float MirrorHost::height_above_ground_m(Vec3 point_m) const {
    const float ground_m = ground_under_ ? ground_under_(point_m) : level_m().y;
    return point_m.y - (std::isfinite(ground_m) ? ground_m : level_m().y);
}

void MirrorHost::add_face(Face face) {
    face.centre_m -= level_m();
    std::erase_if(faces_, [&](const Face& known) {
        return known.body == face.body && glm::distance(known.centre_m, face.centre_m) < same_face_m &&
               glm::dot(known.normal, face.normal) > 0.9F;
    });
    faces_.push_back(face);
}

void MirrorHost::age_faces(float dt_s) {
    for (Face& face : faces_) face.life_s -= dt_s;
    std::erase_if(faces_, [](const Face& face) { return face.life_s <= 0; });
    if (faces_.size() > most_lasting_faces) faces_.erase(faces_.begin(), faces_.end() - most_lasting_faces);
}

void MirrorHost::hand_over(BodyId body) {
    if (Body* found = find(body)) found->falls = false;
}

bool MirrorHost::report(BodyId body, const BodyState& state) {
    const Body* found = find(body);
    if (found == nullptr || found->falls) return false;
    set_state(body, state);
    return true;
}

std::span<const Vec3> MirrorHost::hull_of(BodyId body) const {
    const Body* found = find(body);
    return found != nullptr ? found->hull_m : std::span<const Vec3>();
}

void MirrorHost::step(float dt_s) {
    for (auto& [id, body] : bodies_) {
        if (body.falls && !body.asleep) fall(body, dt_s);
    }
}

BodyId MirrorHost::add_car_body(const Collider& collider, const BodyState& state) {
    return add({state, collider.mass});
}

BodyId MirrorHost::add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) {
    std::vector<Vec3> hull_m = points_of(shape);
    if (hull_m.empty() || !(mass_kg > 0)) return {};
    const MassProperties mass = mass_within(hull_m, mass_kg);
    return add({state, mass, std::move(hull_m), true});
}

void MirrorHost::remove_body(BodyId body) {
    if (body != level) bodies_.erase(body);
}

void MirrorHost::set_collider(BodyId car, const Collider& collider) {
    if (Body* found = find(car)) found->mass = collider.mass;
}

MassProperties MirrorHost::mass_of(BodyId body) const {
    const Body* found = find(body);
    return found != nullptr ? found->mass : MassProperties{};
}

BodyState MirrorHost::state(BodyId body) const {
    const Body* found = find(body);
    return found != nullptr ? found->state : BodyState{};
}

void MirrorHost::set_state(BodyId body, const BodyState& state) {
    Body* found = find(body);
    if (found == nullptr) return;
    found->state = state;
    found->asleep = !found->falls && state.velocity_mps == Vec3(0) && state.spin_radps == Vec3(0);
}

bool MirrorHost::is_asleep(BodyId body) const {
    const Body* found = find(body);
    return found == nullptr || found->asleep;
}

void MirrorHost::put_to_sleep(BodyId body) {
    Body* found = find(body);
    if (found == nullptr) return;
    found->state = {found->state.pose};
    found->asleep = true;
    found->still_s = 0;
}

void MirrorHost::apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) {
    Body* found = find(body);
    if (found == nullptr || !found->falls) return;
    const Quat turn = found->state.pose.rotation;
    found->state.velocity_mps += linear_ns / found->mass.mass_kg;
    found->state.spin_radps += turn * (glm::inverse(found->mass.inertia_kgm2) * (glm::conjugate(turn) * angular_nms));
    found->asleep = false;
    found->still_s = 0;
}

void MirrorHost::apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) {
    const Vec3 arm_m = point_m - state(body).pose.to_world(mass_of(body).centre_m);
    apply_impulse(body, linear_ns, glm::cross(arm_m, linear_ns));
}

void MirrorHost::find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) {
    found.clear();
    const Body* mover = find(body);
    if (mover == nullptr || !mover->falls || mover->asleep) return;
    find_touches(*mover, touching_m + std::max(-mover->state.velocity_mps.y, 0.0F) * dt_s);
    const auto nearest = std::ranges::min_element(touches_, {}, &Touch::gap_m);
    if (nearest == touches_.end()) return;
    found.push_back({level, mover->state.pose.to_world(mover->mass.centre_m) + nearest->arm_m, nearest->normal,
                     std::max(-nearest->gap_m, 0.0F)});
}

void MirrorHost::gather_obstacles(const Bounds& /*region_m*/, Vec3 /*origin_m*/, float /*dt_s*/, Obstacles& found) {
    found.clear();
}

std::optional<RayHit> MirrorHost::cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) {
    std::optional<RayHit> nearest;
    if (const float end_m = height_above_ground_m(from_m + travel_m); end_m < 0 && accepts(level)) {
        const float start_m = height_above_ground_m(from_m);
        if (start_m >= 0) nearest = RayHit{level, start_m / (start_m - end_m), {0, 1, 0}};
    }
    for (const Face& face : faces_) {
        const Vec3 start_m = from_m - level_m() - face.centre_m;
        const float ahead_m = glm::dot(start_m, face.normal);
        const float inward_m = -glm::dot(travel_m, face.normal);
        if (ahead_m < 0 || inward_m <= ahead_m) continue;
        const float fraction = ahead_m / inward_m;
        if ((nearest && nearest->fraction <= fraction) || glm::length(start_m + fraction * travel_m) > face.radius_m)
            continue;
        if (accepts(face.body)) nearest = RayHit{face.body, fraction, face.normal};
    }
    return nearest;
}

void MirrorHost::find_bodies(const Bounds& region_m, std::vector<BodyId>& found) {
    found.clear();
    for (const auto& [id, body] : bodies_) {
        Bounds bounds_m;
        bounds_m.add(body.state.pose.to_world(body.mass.centre_m));
        for (const Vec3 point_m : body.hull_m) bounds_m.add(body.state.pose.to_world(point_m));
        if (bounds_m.overlaps(region_m)) found.push_back(id);
    }
}

} // namespace crumple
