#include "world/car.hpp"

#include "lattice/hulls.hpp"
#include "model/embedding.hpp"
#include "world/zones.hpp"

#include <algorithm>

namespace crumple {
namespace {

bool is_nearly_undamaged(const LatticeModel& model, std::span<const Vec3> shape_m) {
    constexpr float unseen_m = 0.02F;
    return std::ranges::equal(model.nodes, shape_m, [](const LatticeNode& node, Vec3 now_m) {
        return glm::distance(node.position_m, now_m) < unseen_m;
    });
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
      mass(kind->collider.mass),
      bounds_m(kind->bounds_m) {}

void Car::wake(Host& host) {
    if (!lattice) {
        lattice = std::make_unique<lattice::Lattice>(structure_of(*this));
        if (!shape_m.empty()) lattice->rest_in(shape_m);
    }
    lattice->place(shape_m, state, mass.centre_m);
    host.set_proxy(body, true);
    live = true;
    asleep = false;
    sleep_rule = {};
}

void Car::sleep(Host& host) {
    // A knock that left no mark must not leave the body frozen in its elastic flexing.
    if (lattice->is_unmarked() && is_nearly_undamaged(kind->model->lattice, shape_m)) {
        const Vec3 moved_m = state.pose.rotation * (mass.centre_m - kind->collider.mass.centre_m);
        state.pose.position_m += moved_m;
        lattice.reset();
        shape_m = {};
        ++shape_revision;
        mass = kind->collider.mass;
        bounds_m = kind->bounds_m;
    }
    host.set_proxy(body, false);
    update_collider(host);
    host.set_state(body, state);
    live = false;
}

void Car::update_collider(Host& host) const {
    host.set_collider(body, {lattice::convex_pieces(kind->model->lattice, shape_m), mass});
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
    mass = lattice::mass_properties(kind->model->lattice, shape_m);
    if (was_live) host.set_proxy(body, false);
    update_collider(host);
    host.set_state(body, state);
}

void Car::follow_lattice(float dt_s) {
    const lattice::RigidMotion motion = lattice->measure(shape_m);
    state = motion.state;
    mass = motion.mass;
    ++shape_revision;
    Bounds now_m;
    for (const int node : kind->structure.surface_nodes) now_m.add(shape_m[node]);
    bounds_m = now_m;
    sleep_rule.observe(motion, dt_s);
    if (sleep_rule.is_calm()) lattice->relax_jammed_cells();
}

} // namespace crumple
