#include <crumple/converted_host.hpp>

namespace crumple {
namespace {

TriangleMesh mesh_of(const HeightField& field) {
    TriangleMesh mesh;
    const auto side = static_cast<std::uint32_t>(std::max(field.samples, 0));
    if (field.heights_m.size() != std::size_t{side} * side) return mesh;
    for (std::uint32_t z = 0; z < side; ++z) {
        for (std::uint32_t x = 0; x < side; ++x) {
            const std::uint32_t at = z * side + x;
            mesh.vertices_m.emplace_back(static_cast<float>(x) * field.cell_m, field.heights_m[at],
                                         static_cast<float>(z) * field.cell_m);
            if (x + 1 < side && z + 1 < side)
                mesh.indices.insert(mesh.indices.end(), {at, at + side, at + side + 1, at, at + side + 1, at + 1});
        }
    }
    return mesh;
}

void convert(const Conversion& by, std::vector<Vec3>& points_m) {
    for (Vec3& point_m : points_m) point_m = by.point(point_m);
}

Shape converted(const Conversion& by, const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) return Box{by.size(box->size_m)};
    if (const auto* drum = std::get_if<Cylinder>(&shape))
        return Cylinder{by.length(drum->radius_m), by.length(drum->height_m)};
    if (const auto* ball = std::get_if<Sphere>(&shape)) return Sphere{by.length(ball->radius_m)};
    if (const auto* hull = std::get_if<ConvexHull>(&shape)) {
        ConvexHull made = *hull;
        convert(by, made.points_m);
        return made;
    }
    const auto* field = std::get_if<HeightField>(&shape);
    TriangleMesh mesh = field != nullptr ? mesh_of(*field) : std::get<TriangleMesh>(shape);
    convert(by, mesh.vertices_m);
    by.rewind(mesh.indices);
    return mesh;
}

Collider converted(const Conversion& by, Collider collider) {
    for (std::vector<Vec3>& hull_m : collider.hulls_m) convert(by, hull_m);
    collider.mass = by.mass(collider.mass);
    return collider;
}

void convert(const Conversion& by, Obstacles& obstacles) {
    for (Obstacles::Body& body : obstacles.bodies) {
        body.centre_of_mass_m = by.point(body.centre_of_mass_m);
        body.velocity_mps = by.point(body.velocity_mps);
        body.spin_radps = by.spin(body.spin_radps);
        body.inverse_inertia = by.matrix(body.inverse_inertia) / by.length(by.length(1));
    }
    for (Obstacles::Plane& plane : obstacles.planes) plane = {by.direction(plane.normal), by.length(plane.offset_m)};
    for (Obstacles::Triangle& triangle : obstacles.triangles) {
        for (Vec3& corner_m : triangle.corners_m) corner_m = by.point(corner_m);
        if (by.reverses_winding()) std::swap(triangle.corners_m[1], triangle.corners_m[2]);
    }
    for (Obstacles::Rod& rod : obstacles.rods)
        rod = {rod.body, by.point(rod.from_m), by.point(rod.to_m), by.length(rod.radius_m)};
}

class ConvertedHost final : public Host {
public:
    ConvertedHost(Host& engine, const Conventions& conventions)
        : engine_(engine), out_(Conversion::to_game(conventions)), in_(Conversion::from_game(conventions)) {}

    Vec3 gravity_mps2() const override { return in_.point(engine_.gravity_mps2()); }
    void step(float dt_s) override { engine_.step(dt_s); }

    BodyId add_car_body(const Collider& collider, const BodyState& state) override {
        return engine_.add_car_body(converted(out_, collider), out_.state(state));
    }
    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override {
        return engine_.add_loose_body(converted(out_, shape), mass_kg, out_.state(state));
    }
    BodyId add_fixed_body(const Shape& shape, const Pose& pose, float friction) override {
        return engine_.add_fixed_body(converted(out_, shape), out_.pose(pose), friction);
    }
    void remove_body(BodyId body) override { engine_.remove_body(body); }
    bool has_body(BodyId body) const override { return engine_.has_body(body); }

    void set_collider(BodyId car, const Collider& collider) override {
        engine_.set_collider(car, converted(out_, collider));
    }
    void set_proxy(BodyId car, bool is_proxy) override { engine_.set_proxy(car, is_proxy); }
    void ignore_car(BodyId loose, BodyId car) override { engine_.ignore_car(loose, car); }

    MassProperties mass_of(BodyId body) const override { return in_.mass(engine_.mass_of(body)); }
    BodyState state(BodyId body) const override { return in_.state(engine_.state(body)); }
    void set_state(BodyId body, const BodyState& state) override { engine_.set_state(body, out_.state(state)); }
    bool is_asleep(BodyId body) const override { return engine_.is_asleep(body); }
    void put_to_sleep(BodyId body) override { engine_.put_to_sleep(body); }
    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override {
        engine_.apply_impulse(body, out_.point(linear_ns), out_.torque(angular_nms));
    }
    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override {
        engine_.apply_impulse_at(body, out_.point(linear_ns), out_.point(point_m));
    }

    void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) override {
        engine_.find_approaches(body, dt_s, found);
        for (Approach& approach : found) {
            approach.point_m = in_.point(approach.point_m);
            approach.normal = in_.direction(approach.normal);
            approach.depth_m = in_.length(approach.depth_m);
            approach.other_velocity_mps = in_.point(approach.other_velocity_mps);
        }
    }
    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override {
        engine_.gather_obstacles(out_.bounds(region_m), out_.point(origin_m), dt_s, found);
        convert(in_, found);
    }
    std::optional<WheelHit> cast_wheel(const WheelCast& cast) override {
        std::optional<WheelHit> hit = engine_.cast_wheel({cast.car, out_.pose(cast.from), out_.point(cast.travel_m),
                                                          out_.length(cast.radius_m), out_.length(cast.width_m)});
        if (!hit) return hit;
        hit->point_m = in_.point(hit->point_m);
        hit->normal = in_.direction(hit->normal);
        hit->ground_velocity_mps = in_.point(hit->ground_velocity_mps);
        return hit;
    }
    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override {
        std::optional<RayHit> hit = engine_.cast_ray(out_.point(from_m), out_.point(travel_m), accepts);
        if (hit) hit->normal = in_.direction(hit->normal);
        return hit;
    }
    void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) override {
        engine_.find_bodies(out_.bounds(region_m), found);
    }

private:
    Host& engine_;
    Conversion out_;
    Conversion in_;
};

} // namespace

Result<std::unique_ptr<Host>> convert_host(Host& engine, const Conventions& conventions) {
    if (const Status valid = validate_conventions(conventions); !valid) return valid.error();
    return std::unique_ptr<Host>(std::make_unique<ConvertedHost>(engine, conventions));
}

} // namespace crumple
