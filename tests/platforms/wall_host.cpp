#include "wall_host.hpp"

#include <algorithm>

namespace crumple::test {
namespace {

const std::array<Obstacles::Plane, 2> planes{{{{0, 1, 0}, 0}, {{0.6F, 0, -0.8F}, -4}}};
constexpr float contact_distance_m = 0.025F;

float height_above(const Obstacles::Plane& plane, Vec3 point_m) {
    return glm::dot(plane.normal, point_m) - plane.offset_m;
}

} // namespace

Vec3 WallHost::Body::velocity_at(Vec3 point_m) const {
    return state.velocity_mps + glm::cross(state.spin_radps, point_m - centre_m());
}

Mat3 WallHost::Body::inverse_inertia() const {
    const Mat3 axes = glm::mat3_cast(state.pose.rotation);
    return axes * glm::inverse(collider.mass.inertia_kgm2) * glm::transpose(axes);
}

void WallHost::step(float dt_s) {
    std::vector<Approach> touches;
    for (auto& [id, body] : bodies_) {
        if (body.is_proxy) continue;
        BodyState& state = body.state;
        state.velocity_mps += dt_s * gravity_mps2();
        find_approaches(id, dt_s, touches);
        for (const Approach& touch : touches) {
            const float gap_m = std::max(height_above(planes[touch.other.value - 1], touch.point_m), 0.0F);
            const float excess_mps = -glm::dot(body.velocity_at(touch.point_m), touch.normal) - gap_m / dt_s;
            const Vec3 lever_m = glm::cross(touch.point_m - body.centre_m(), touch.normal);
            const float give = 1 / body.collider.mass.mass_kg + glm::dot(lever_m, body.inverse_inertia() * lever_m);
            if (excess_mps > 0) apply_impulse_at(id, touch.normal * (excess_mps / give), touch.point_m);
        }
        const Vec3 centre_m = body.centre_m() + dt_s * state.velocity_mps;
        state.pose.rotation = glm::normalize(Quat(1, 0.5F * dt_s * state.spin_radps) * state.pose.rotation);
        state.pose.position_m = centre_m - state.pose.rotation * body.collider.mass.centre_m;
    }
}

BodyId WallHost::add_car_body(const Collider& collider, const BodyState& state) {
    const BodyId id{++last_id_};
    bodies_[id] = {collider, state};
    return id;
}

BodyId WallHost::add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) {
    const auto* hull = std::get_if<ConvexHull>(&shape);
    const std::vector<Vec3> points_m = hull != nullptr ? hull->points_m : std::vector{Vec3(0)};
    Bounds bounds_m;
    for (const Vec3 point_m : points_m) bounds_m.add(point_m);
    return add_car_body({{points_m}, {mass_kg, bounds_m.centre(), Mat3(0.1F * mass_kg)}}, state);
}

MassProperties WallHost::mass_of(BodyId body) const {
    return bodies_.contains(body) ? bodies_.at(body).collider.mass : MassProperties{};
}

BodyState WallHost::state(BodyId body) const {
    return bodies_.contains(body) ? bodies_.at(body).state : BodyState{};
}

void WallHost::apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) {
    if (!bodies_.contains(body)) return;
    Body& pushed = bodies_.at(body);
    pushed.state.velocity_mps += linear_ns / pushed.collider.mass.mass_kg;
    pushed.state.spin_radps += pushed.inverse_inertia() * angular_nms;
}

void WallHost::apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) {
    if (!bodies_.contains(body)) return;
    apply_impulse(body, linear_ns, glm::cross(point_m - bodies_.at(body).centre_m(), linear_ns));
}

void WallHost::find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) {
    found.clear();
    const Body& moving = bodies_.at(body);
    for (std::uint32_t at = 0; at < plane_count; ++at) {
        for (const std::vector<Vec3>& hull_m : moving.collider.hulls_m) {
            const auto height_m = [&](Vec3 local_m) {
                const Vec3 point_m = moving.state.pose.to_world(local_m);
                return height_above(planes[at], point_m + dt_s * moving.velocity_at(point_m));
            };
            const auto deepest = std::ranges::min_element(hull_m, {}, height_m);
            if (deepest == hull_m.end() || height_m(*deepest) > contact_distance_m) continue;
            const Vec3 point_m = moving.state.pose.to_world(*deepest);
            found.push_back({{at + 1}, point_m, planes[at].normal, std::max(-height_above(planes[at], point_m), 0.0F)});
        }
    }
}

void WallHost::gather_obstacles(const Bounds&, Vec3 origin_m, float, Obstacles& found) {
    found.clear();
    for (int at = 0; at < std::ssize(planes); ++at) {
        found.bodies.push_back({.id = {static_cast<std::uint32_t>(at + 1)}});
        found.planes.push_back({planes[at].normal, -height_above(planes[at], origin_m)});
        found.convexes.push_back({at, at, 1});
    }
}

std::optional<WheelHit> WallHost::cast_wheel(const WheelCast& cast) {
    const float gap_m = cast.from.position_m.y - cast.radius_m;
    if (cast.travel_m.y >= 0 || gap_m + cast.travel_m.y > 0) return std::nullopt;
    const float fraction = std::max(gap_m / -cast.travel_m.y, 0.0F);
    const Vec3 hub_m = cast.from.position_m + fraction * cast.travel_m;
    return WheelHit{.body = {1}, .fraction = fraction, .point_m = {hub_m.x, 0, hub_m.z}};
}

std::optional<RayHit> WallHost::cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) {
    std::optional<RayHit> nearest;
    for (std::uint32_t at = 0; at < plane_count; ++at) {
        const float start_m = height_above(planes[at], from_m);
        const float end_m = height_above(planes[at], from_m + travel_m);
        if (start_m < 0 || end_m >= 0 || (accepts && !accepts({at + 1}))) continue;
        const float fraction = start_m / (start_m - end_m);
        if (!nearest || fraction < nearest->fraction) nearest = {{at + 1}, fraction, planes[at].normal};
    }
    return nearest;
}

} // namespace crumple::test
