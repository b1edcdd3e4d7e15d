#include "capi/host_query.hpp"
#include "capi/shapes.hpp"

#include <algorithm>

using namespace crumple;
using namespace crumple::capi;

namespace {

class CallbackHost final : public Host {
public:
    CallbackHost(Session& session, const CrumpleHostDef& game)
        : session_(session),
          in_(session.in),
          out_(session.out),
          game_(game),
          gravity_mps2_(gravity_from(game.gravity_g)) {}

    Vec3 gravity_mps2() const override { return gravity_mps2_; }
    void step(float dt_s) override { game_.step(game_.user, dt_s); }

    BodyId add_car_body(const Collider& collider, const BodyState& state) override {
        const std::vector<CrumpleHullPoint> points = out_.hulls(collider.hulls_m);
        const CrumpleMass mass = out_.mass(collider.mass);
        const CrumpleBodyState start = out_.state(state);
        return {game_.add_car_body(game_.user, points.data(), count_of(points), &mass, &start)};
    }

    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override {
        std::vector<CrumpleVec3> points_m;
        const CrumpleShape flat = shape_for(shape, out_, points_m);
        const CrumpleBodyState start = out_.state(state);
        return {game_.add_loose_body(game_.user, &flat, mass_kg, &start)};
    }

    // Only breakable terrain asks for these, and that is no part of this API.
    BodyId add_fixed_body(const Shape&, const Pose&, float) override { return {}; }
    void remove_body(BodyId body) override { game_.remove_body(game_.user, body.value); }
    bool has_body(BodyId body) const override { return body && game_.has_body(game_.user, body.value) != 0; }

    void set_collider(BodyId car, const Collider& collider) override {
        const std::vector<CrumpleHullPoint> points = out_.hulls(collider.hulls_m);
        const CrumpleMass mass = out_.mass(collider.mass);
        game_.set_collider(game_.user, car.value, points.data(), count_of(points), &mass);
    }

    void set_proxy(BodyId car, bool is_proxy) override { game_.set_proxy(game_.user, car.value, is_proxy); }
    void ignore_car(BodyId loose, BodyId car) override { game_.ignore_car(game_.user, loose.value, car.value); }

    MassProperties mass_of(BodyId body) const override {
        CrumpleMass mass{};
        game_.get_mass(game_.user, body.value, &mass);
        return session_.answer("get_mass", MassProperties{}, [&] { return in_.mass(mass); });
    }

    BodyState state(BodyId body) const override {
        CrumpleBodyState state{plain(Pose{})};
        game_.get_state(game_.user, body.value, &state);
        return session_.answer("get_state", BodyState{}, [&] { return in_.state(state); });
    }

    void set_state(BodyId body, const BodyState& state) override {
        const CrumpleBodyState flat = out_.state(state);
        game_.set_state(game_.user, body.value, &flat);
    }

    bool is_asleep(BodyId body) const override { return game_.is_asleep(game_.user, body.value) != 0; }
    void put_to_sleep(BodyId body) override { game_.put_to_sleep(game_.user, body.value); }

    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override {
        const CrumpleVec3 linear = out_.point(linear_ns);
        const CrumpleVec3 angular = out_.torque(angular_nms);
        game_.apply_impulse(game_.user, body.value, &linear, &angular);
    }

    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override {
        const Vec3 centre_m = state(body).pose.to_world(mass_of(body).centre_m);
        apply_impulse(body, linear_ns, glm::cross(point_m - centre_m, linear_ns));
    }

    void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) override {
        found.clear();
        HostQuery query(session_);
        query.approaches = &found;
        game_.find_approaches(game_.user, body.value, dt_s);
        if (!std::ranges::is_sorted(found, {}, &Approach::other)) std::ranges::stable_sort(found, {}, &Approach::other);
    }

    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override {
        ObstacleBuilder builder(found);
        HostQuery query(session_);
        query.obstacles = &builder;
        query.reach_m = Bounds{region_m.low - origin_m, region_m.high - origin_m}.grown(fastest_obstacle_mps * dt_s);
        const CrumpleBounds region = out_.bounds(region_m);
        const CrumpleVec3 origin = out_.point(origin_m);
        game_.gather_obstacles(game_.user, &region, &origin, dt_s);
    }

    void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) override {
        found.clear();
        HostQuery query(session_);
        query.bodies = &found;
        const CrumpleBounds region = out_.bounds(region_m);
        game_.find_bodies(game_.user, &region);
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }

    std::optional<WheelHit> cast_wheel(const WheelCast& cast) override {
        const CrumpleWheelCast flat{.car = cast.car.value,
                                    .from_m = out_.point(cast.from.position_m),
                                    .axle = out_.direction(cast.from.rotation * Vec3(1, 0, 0)),
                                    .travel_m = out_.point(cast.travel_m),
                                    .radius_m = out_.length(cast.radius_m),
                                    .width_m = out_.length(cast.width_m)};
        CrumpleCastHit hit{};
        if (game_.cast_wheel(game_.user, &flat, &hit) == 0) return std::nullopt;
        return read("cast_wheel", hit);
    }

    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override {
        HostQuery query(session_);
        query.accepts = &accepts;
        const CrumpleVec3 from = out_.point(from_m);
        const CrumpleVec3 travel = out_.point(travel_m);
        CrumpleCastHit hit{};
        if (game_.cast_ray(game_.user, &from, &travel, &hit) == 0) return std::nullopt;
        const std::optional<WheelHit> own = read("cast_ray", hit);
        if (!own) return std::nullopt;
        return RayHit{own->body, own->fraction, own->normal};
    }

private:
    // Edges that are further off than something this fast can come are left out.
    static constexpr float fastest_obstacle_mps = 100;

    std::optional<WheelHit> read(const char* callback, const CrumpleCastHit& hit) const {
        return session_.answer(callback, std::optional<WheelHit>(), [&] {
            return WheelHit{{hit.body},
                            std::clamp(number(hit.fraction, "fraction"), 0.0F, 1.0F),
                            in_.point(hit.point_m, "point_m"),
                            in_.direction(hit.normal, "normal"),
                            in_.point(hit.ground_velocity_mps, "ground_velocity_mps"),
                            number(hit.ground_inverse_mass, "ground_inverse_mass")};
        });
    }

    Session& session_;
    const Inward& in_;
    const Outward& out_;
    CrumpleHostDef game_;
    Vec3 gravity_mps2_;
};

void check_callbacks(const CrumpleHostDef& game) {
    const auto check = [](auto callback, const char* name) {
        if (callback == nullptr) refuse(CRUMPLE_RESULT_NULL_POINTER, name, "is null");
    };
    check(game.step, "step");
    check(game.add_car_body, "add_car_body");
    check(game.add_loose_body, "add_loose_body");
    check(game.remove_body, "remove_body");
    check(game.has_body, "has_body");
    check(game.set_collider, "set_collider");
    check(game.set_proxy, "set_proxy");
    check(game.ignore_car, "ignore_car");
    check(game.get_mass, "get_mass");
    check(game.get_state, "get_state");
    check(game.set_state, "set_state");
    check(game.is_asleep, "is_asleep");
    check(game.put_to_sleep, "put_to_sleep");
    check(game.apply_impulse, "apply_impulse");
    check(game.find_approaches, "find_approaches");
    check(game.gather_obstacles, "gather_obstacles");
    check(game.find_bodies, "find_bodies");
    check(game.cast_wheel, "cast_wheel");
    check(game.cast_ray, "cast_ray");
}

} // namespace

CrumpleResult crumple_default_host_def(CrumpleHostDef* def) {
    return guarded(__func__, [&] { required(def, "def") = {.world = default_world_def(), .gravity_g = 1}; });
}

CrumpleResult crumple_world_create_hosted(const CrumpleHostDef* def, CrumpleWorld* world) {
    return guarded(__func__, [&] {
        CrumpleWorld& id = required(world, "world");
        const CrumpleHostDef& given = required(def, "def");
        check_callbacks(given);
        const auto session = std::make_shared<Session>(given.world);
        session->host = std::make_unique<CallbackHost>(*session, given);
        session->hosted = std::make_unique<World>(*session->host, session->def);
        id = publish(session);
    });
}
