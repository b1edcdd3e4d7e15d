#include "core/geometry.hpp"
#include "world/debris_field.hpp"
#include "world/glass_panes.hpp"
#include "world/health.hpp"
#include "world/parts/state.hpp"
#include "world/state_checks.hpp"
#include "world/systems.hpp"
#include "world/world_state.hpp"

#include <crumple/car_file.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr double longest_frame_s = 0.25;

Result<std::shared_ptr<const CarKind>> kind_of(WorldState& world, const SharedCarModel& model) {
    if (!model) return Error{"a car needs a model"};
    std::erase_if(world.kinds, [](const auto& kind) { return kind.expired(); });
    for (const auto& known : world.kinds) {
        if (auto kind = known.lock(); kind->model == model) return kind;
    }
    if (const Status valid = validate_car(*model); !valid) return valid.error();
    auto kind = std::make_shared<const CarKind>(model);
    // Now, so that the first crash does not stall.
    kind->derived<KindParts>();
    kind->derived<PaneShapes>();
    debris_field(world);
    world.kinds.push_back(kind);
    return kind;
}

double energy_j(const Car& car, Vec3 gravity_mps2) {
    const double potential_j = -car.mass.mass_kg * glm::dot(gravity_mps2, car.state.pose.to_world(car.mass.centre_m));
    const double elastic_j = car.lattice ? car.lattice->elastic_energy_j() : 0;
    if (car.live) return potential_j + elastic_j + car.lattice->kinetic_energy_j();
    const Vec3 spin_radps = glm::conjugate(car.state.pose.rotation) * car.state.spin_radps;
    return potential_j + elastic_j + 0.5 * car.mass.mass_kg * length_squared(car.state.velocity_mps) +
           0.5 * glm::dot(spin_radps, car.mass.inertia_kgm2 * spin_radps);
}

} // namespace

Car* WorldState::find(CarId id) const {
    const auto at = std::ranges::lower_bound(cars, id, {}, [](const auto& car) { return car->id; });
    return at != cars.end() && (*at)->id == id ? at->get() : nullptr;
}

Car* WorldState::car_of(BodyId body) const {
    const auto at = cars_by_body.find(body);
    return at != cars_by_body.end() ? at->second : nullptr;
}

BodyKind WorldState::kind_of(BodyId body) const {
    if (cars_by_body.contains(body)) return BodyKind::vehicle;
    const auto at = body_kinds.find(body);
    return at != body_kinds.end() ? at->second : BodyKind::scenery;
}

World::World(Host& host, const WorldDef& def) : state_(std::make_unique<WorldState>(host, def)) {
    state_->def.tick_s = def.tick_s > 0 ? std::clamp(def.tick_s, 1.0F / 240, 1.0F / 30) : WorldDef{}.tick_s;
}

World::~World() {
    while (!state_->cars.empty()) remove_car(state_->cars.back()->id);
    empty_pool(*this);
    for (const System* system : systems()) {
        if (system->close != nullptr) system->close(*state_);
    }
}

Result<CarId> World::add_car(const CarDef& def) {
    const Result<BodyState> start = checked_car_state(def.state);
    if (!start) return start.error();
    const auto kind = kind_of(*state_, def.model);
    if (!kind) return kind.error();
    if (const Status valid = check_damage_settings(def.damage, *def.model); !valid) return valid.error();
    const BodyId body = state_->host.add_car_body((*kind)->collider, *start);
    if (!body) return Error{"the host has no room for another body"};
    CarDef accepted = def;
    accepted.state = *start;
    const CarId id{++state_->last_car_id};
    state_->cars_by_body[body] = state_->cars.emplace_back(std::make_unique<Car>(id, body, *kind, accepted)).get();
    if (state_->reports) state_->cars.back()->motion = CarMotion::mirrored;
    return id;
}

void World::remove_car(CarId car) {
    Car* found = state_->find(car);
    if (found == nullptr) return;
    for (const System* system : systems()) {
        if (system->reset_car != nullptr) system->reset_car(*state_, *found);
    }
    found->gear.remove(*state_);
    state_->host.remove_body(found->body);
    state_->cars_by_body.erase(found->body);
    std::erase_if(state_->cars, [&](const auto& owned) { return owned.get() == found; });
}

Status World::teleport(CarId car, const BodyState& state) {
    Car* found = state_->find(car);
    if (found == nullptr) return stale_car_error();
    const Result<BodyState> destination = checked_car_state(state);
    if (!destination) return destination.error();
    if (found->live) found->sleep(state_->host);
    found->state = *destination;
    found->asleep = false;
    found->wake_rule = {};
    found->gear.teleported(found->state);
    state_->host.set_state(found->body, found->state);
    return {};
}

Status World::set_damage(CarId car, const DamageSettings& damage) {
    Car* found = state_->find(car);
    if (found == nullptr) return stale_car_error();
    if (Status valid = check_damage_settings(damage, *found->kind->model); !valid) return valid;
    found->damage = damage;
    if (found->live && !found->uses_lattice()) found->sleep(state_->host);
    return {};
}

Status World::set_paint_colour(CarId car, std::optional<Vec3> colour) {
    Car* found = state_->find(car);
    if (found == nullptr) return stale_car_error();
    found->paint_colour = colour;
    return {};
}

Status World::add_force(CarId car, Vec3 force_n, Vec3 point_m) {
    Car* found = state_->find(car);
    if (found == nullptr) return stale_car_error();
    if (Status valid = check_force(force_n, point_m, *found->kind->model); !valid) return valid;
    found->loads.push_back({force_n, point_m});
    return {};
}

void World::set_body_kind(BodyId body, BodyKind kind) {
    if (kind == BodyKind::scenery) {
        state_->body_kinds.erase(body);
    } else {
        state_->body_kinds[body] = kind;
    }
}

void World::step() {
    state_->events.clear();
    step_world(*state_);
}

int World::advance(double elapsed_s) {
    // A tick's length is rounded to single precision, so that whole frames must not fall a hair short of it.
    constexpr double whole_tick = 1 - 1e-3;
    state_->events.clear();
    if (elapsed_s > 0) state_->unspent_s += std::min(elapsed_s, longest_frame_s);
    int ticks = 0;
    for (; state_->unspent_s >= whole_tick * tick_s(); ++ticks) {
        state_->unspent_s -= tick_s();
        step_world(*state_);
    }
    return ticks;
}

float World::tick_progress() const {
    return std::clamp(static_cast<float>(state_->unspent_s) / tick_s(), 0.0F, 1.0F);
}

float World::tick_s() const {
    return state_->def.tick_s;
}

double World::time_s() const {
    return state_->time_s;
}

std::span<const Event> World::events() const {
    return state_->events;
}

std::vector<CarId> World::cars() const {
    std::vector<CarId> ids;
    ids.reserve(state_->cars.size());
    for (const auto& car : state_->cars) ids.push_back(car->id);
    return ids;
}

std::optional<CarView> World::view(CarId car) const {
    const Car* found = state_->find(car);
    if (found == nullptr) return std::nullopt;
    CarView view{.id = car,
                 .model = found->kind->model,
                 .pose = found->state.pose,
                 .velocity_mps = found->state.velocity_mps,
                 .nodes_m = found->shape_m,
                 .shape_revision = found->shape_revision,
                 .lattice_live = found->live,
                 .paint_colour = found->paint_colour};
    found->gear.describe(*state_, view);
    for (const System* system : systems()) {
        if (system->describe_car != nullptr) system->describe_car(*state_, *found, view);
    }
    return view;
}

Frame World::frame() const {
    Frame frame{.time_s = time_s(), .patches = patches()};
    for (const auto& car : state_->cars) frame.cars.push_back(*view(car->id));
    for (const System* system : systems()) {
        if (system->describe_world != nullptr) system->describe_world(*state_, frame);
    }
    return frame;
}

std::optional<CarStatus> World::status(CarId car) const {
    const Car* found = state_->find(car);
    if (found == nullptr) return std::nullopt;
    return CarStatus{.body = found->body,
                     .state = found->state,
                     .mass = found->mass,
                     .damage = found->damage,
                     .health = health_of(found->kind->model->lattice, found->crushed_shape_m()),
                     .last_hit_by = found->last_hit_by,
                     .lattice_live = found->live,
                     .asleep = found->asleep,
                     .inverted_cells = found->lattice ? found->lattice->inverted_cell_count() : 0,
                     .energy_j = energy_j(*found, state_->host.gravity_mps2())};
}

std::vector<PatchDef> World::patches() const {
    return state_->ground.visible_patches();
}

std::vector<LinkState> World::link_states(CarId car) const {
    const Car* found = state_->find(car);
    if (found == nullptr) return {};
    if (found->lattice) return found->lattice->link_states();
    lattice::Lattice relaxed(found->kind->structure);
    if (!found->shape_m.empty()) relaxed.rest_in(found->shape_m);
    relaxed.place(found->shape_m, {}, Vec3(0));
    return relaxed.link_states();
}

std::span<const FloorSample> World::floor_trace(CarId car) const {
    const Car* found = state_->find(car);
    return found != nullptr ? found->floor_trace : std::span<const FloorSample>();
}

std::uint64_t World::state_hash() const {
    Hasher hasher;
    hasher.add(state_->tick);
    for (const auto& car : state_->cars) {
        hasher.add(car->id);
        hasher.add(car->state);
        if (car->motion != CarMotion::simulated) hasher.add(car->motion);
        hasher.add_all(car->shape_m);
        if (car->lattice) hasher.add_all(car->lattice->rest_length_m);
        if (car->live) hasher.add_all(car->lattice->velocity_mps.values());
        car->gear.add_to(hasher);
        for (const System* system : systems()) {
            if (system->hash_car != nullptr) system->hash_car(*car, hasher);
        }
    }
    for (const System* system : systems()) {
        if (system->hash_world != nullptr) system->hash_world(*state_, hasher);
    }
    return hasher.digest();
}

} // namespace crumple
