#include "world/car.hpp"

#include "core/geometry.hpp"
#include "lattice/hulls.hpp"
#include "lattice/lighten.hpp"
#include "model/embedding.hpp"
#include "world/zones.hpp"

#include <crumple/skin.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr float same_collider_m = 0.012F;

bool is_within(std::span<const Vec3> first_m, std::span<const Vec3> second_m, float distance_m) {
    return std::ranges::equal(first_m, second_m, [&](Vec3 one_m, Vec3 other_m) {
        return length_squared(one_m - other_m) < distance_m * distance_m;
    });
}

bool is_nearly_undamaged(const LatticeModel& model, std::span<const Vec3> shape_m) {
    constexpr float unseen_m = 0.02F;
    return std::ranges::equal(model.nodes, shape_m, [](const LatticeNode& node, Vec3 now_m) {
        return glm::distance(node.position_m, now_m) < unseen_m;
    });
}

// The root mean square distance of the nodes from where they were in the car's frame.
float change_of_shape_m(const lattice::Lattice& lattice, std::span<const Vec3> before_m) {
    const Pose frame = lattice.fit_frame();
    const Mat3 turn = glm::mat3_cast(frame.rotation);
    float sum_m2 = 0;
    for (int node = 0; node < std::ssize(before_m); ++node)
        sum_m2 += length_squared(lattice.position_m[node] - frame.position_m - turn * before_m[node]);
    return std::sqrt(sum_m2 / static_cast<float>(before_m.size()));
}

void tell_host_of_mass(Host& host, const Car& car) {
    if (car.live) return;
    host.set_collider(car.body, {car.hulls_m.empty() ? car.kind->collider.hulls_m : car.hulls_m, car.mass});
    host.set_state(car.body, car.state);
}

} // namespace

CarKind::CarKind(SharedCarModel baked)
    : model(std::move(baked)),
      structure(model->lattice),
      collider{lattice::convex_pieces(model->lattice, {}), lattice::mass_properties(model->lattice, {})},
      skin(*model) {
    for (const LatticeNode& node : model->lattice.nodes) bounds_m.add(node.position_m);
    for (const Wheel& wheel : model->wheels)
        wheel_coordinates.push_back(lattice_coordinates(model->lattice, wheel.centre_m));
}

Car::Car(CarId new_id, BodyId new_body, std::shared_ptr<const CarKind> shared, const CarDef& def)
    : id(new_id),
      body(new_body),
      kind(std::move(shared)),
      paint_colour(def.paint_colour),
      damage(def.damage),
      gear(*kind->model, def.state),
      state(def.state),
      state_before(def.state),
      mass(kind->collider.mass),
      bounds_m(kind->bounds_m) {
    // The wheels', the air's, and those of as many wheels again that may stand on it.
    loads.reserve(2 * kind->model->wheels.size() + 1);
}

void Car::wake(Host& host) {
    if (!lattice) {
        lattice = std::make_unique<lattice::Lattice>(structure());
        if (!shape_m.empty()) lattice->rest_in(shape_m);
    }
    lattice->place(shape_m, state, mass.centre_m);
    host.set_proxy(body, true);
    live = true;
    asleep = false;
    sleep_rule = {};
}

void Car::sleep(Host& host) {
    prepare_sleep();
    finish_sleep(host);
}

void Car::prepare_sleep() {
    // A knock that left no mark must not leave the body frozen in its elastic flexing.
    if (lattice->is_unmarked() && is_nearly_undamaged(kind->model->lattice, shape_m)) {
        const MassProperties unbent = lattice::mass_properties(structure().model, {});
        state.pose.position_m += state.pose.rotation * (mass.centre_m - unbent.centre_m);
        lattice.reset();
        shape_m = {};
        ++shape_revision;
        mass = unbent;
        bounds_m = kind->bounds_m;
    }
    // Most knocks leave a wreck much as it was, and hulls are dear.
    if (!hulls_m.empty() && is_within(hulled_shape_m, shape_m, same_collider_m)) return;
    hulled_shape_m = shape_m;
    hulls_m = {};
    if (!shape_m.empty()) hulls_m = lattice::convex_pieces(kind->model->lattice, shape_m);
}

void Car::finish_sleep(Host& host) {
    host.set_proxy(body, false);
    live = false;
    tell_host_of_mass(host, *this);
}

void Car::update_collider(Host& host, std::span<const Vec3> collider_shape_m) {
    hulled_shape_m = {};
    hulls_m = {};
    if (!collider_shape_m.empty()) hulls_m = lattice::convex_pieces(kind->model->lattice, collider_shape_m);
    host.set_collider(body, {hulls_m.empty() ? kind->collider.hulls_m : hulls_m, mass});
}

const lattice::Structure& Car::structure() const {
    return own_structure ? *own_structure : structure_of(*this);
}

void Car::restructure() {
    std::unique_ptr<lattice::Structure> changed;
    if (!lost_masses.empty()) changed = std::make_unique<lattice::Structure>(structure_of(*this));
    for (const LostMass& lost : lost_masses) lattice::lighten(*changed, lost.mass_kg, lost.undamaged_m);
    own_structure = std::move(changed);
    if (lattice) lattice->structure = &structure();
}

void Car::lose_mass(Host& host, const LostMass& lost, Vec3 momentum_ns, Vec3 point_m) {
    const Vec3 kept_ns = mass.mass_kg * state.velocity_mps - momentum_ns;
    // The car has carried the mass at its seat, which a swinging part may have left far behind.
    const Vec3 seat_m = state.pose.to_world(follow_body(*kind->model, shape_m, {lost.undamaged_m}).position_m);
    const Vec3 seated_ns = lost.mass_kg * (velocity_at_mps(seat_m) - state.velocity_mps);
    const Vec3 leaving_ns = momentum_ns - lost.mass_kg * state.velocity_mps;
    lost_masses.push_back(lost);
    restructure();
    mass = lattice::mass_properties(structure().model, shape_m);
    const Vec3 centre_m = state.pose.to_world(mass.centre_m);
    const Quat& turn = state.pose.rotation;
    const Vec3 recoil_nms = glm::cross(seat_m - centre_m, seated_ns) - glm::cross(point_m - centre_m, leaving_ns);
    const Vec3 spin_change_radps = turn * (glm::inverse(mass.inertia_kgm2) * (glm::conjugate(turn) * recoil_nms));
    state.velocity_mps = kept_ns / mass.mass_kg;
    state.spin_radps += spin_change_radps;
    if (live) {
        lattice->add_motion(state.velocity_mps - lattice->mean_velocity_mps(), spin_change_radps,
                            centre_m - lattice->origin_m);
    }
    tell_host_of_mass(host, *this);
}

void Car::regain_mass(Host& host, int key) {
    if (std::erase_if(lost_masses, [&](const LostMass& lost) { return lost.key == key; }) == 0) return;
    restructure();
    mass = lattice::mass_properties(structure().model, shape_m);
    tell_host_of_mass(host, *this);
}

void Car::reshape(Host& host, std::span<const Vec3> new_shape_m, bool collider_follows) {
    const bool was_live = std::exchange(live, false);
    lattice.reset();
    if (new_shape_m.data() != shape_m.data()) shape_m.assign(new_shape_m.begin(), new_shape_m.end());
    if (new_shape_m.empty()) shape_m = {};
    ++shape_revision;
    bounds_m = shape_m.empty() ? kind->bounds_m : Bounds{};
    for (const Vec3 node_m : shape_m) bounds_m.add(node_m);
    if (!collider_follows && !was_live) return;
    mass = lattice::mass_properties(structure().model, shape_m);
    if (was_live) host.set_proxy(body, false);
    update_collider(host, shape_m);
    host.set_state(body, state);
}

void Car::follow_lattice(float dt_s) {
    const bool is_jammed = !lattice->jammed_cells.empty() && !shape_m.empty();
    const float reshaping_mps = is_jammed ? change_of_shape_m(*lattice, shape_m) / dt_s : infinity;
    lattice::RigidMotion measured = lattice->measure(shape_m);
    // Nodes that the volume guard holds against their links have a speed, but get nowhere.
    measured.vibration_mps = std::min(measured.vibration_mps, reshaping_mps);
    state = measured.state;
    mass = measured.mass;
    ++shape_revision;
    Bounds now_m;
    for (const int node : kind->structure.surface_nodes) now_m.add(shape_m[node]);
    bounds_m = now_m;
    sleep_rule.observe(measured, dt_s);
    if (sleep_rule.lets_cells_relax()) lattice->relax_jammed_cells();
}

} // namespace crumple
