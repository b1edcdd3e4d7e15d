#include "core/geometry.hpp"
#include "lattice/hulls.hpp"
#include "world/damage_only/mirror_host.hpp"
#include "world/damage_only/reports.hpp"
#include "world/debris_state.hpp"
#include "world/parts/state.hpp"
#include "world/state_checks.hpp"

#include <crumple/damage_only.hpp>
#include <crumple/hits.hpp>
#include <crumple/origin.hpp>

namespace crumple {
namespace {

constexpr float movable_radius_m = 1;
// A wall is taken to run this far each way from where it was touched, and is remembered while parts fly.
constexpr float wall_reach_m = 2.5F;
constexpr float wall_life_s = 3;
constexpr float farthest_contact_m = 10; // from the car's bounds, which a fast car can cross in one long tick
constexpr std::size_t most_contacts = 100'000;

// In Crumple's conventions.
Status check(const ContactReport& contact, const Car& car) {
    if (!is_finite(contact.point_m) ||
        !car.kind->bounds_m.grown(farthest_contact_m).contains(car.state.pose.to_local(contact.point_m)))
        return Error{"a contact's point must be on or near the car, in the world"};
    if (!(length_squared(contact.normal) > 1e-12F && length_squared(contact.normal) < infinity))
        return Error{"a contact's normal must be finite, and not zero"};
    if (contact.other >= game_body_bit) return Error{"the number of a contact's other body must be below 2^31"};
    if (!(glm::length(contact.other_velocity_mps) <= 1000))
        return Error{"the speed of a contact's other body must be at most 1,000 m/s"};
    if (!(contact.other_mass_kg == 0 || contact.other_mass_kg >= 0.001F))
        return Error{"the mass of a contact's other body must be 0, or at least 1 g"};
    if (contact.energy_j && !(*contact.energy_j >= 0 && *contact.energy_j <= greatest_hit_energy_j))
        return Error{"a contact's energy must be from 0 to 100 MJ"};
    if (contact.radius_m && !(*contact.radius_m > 0 && *contact.radius_m < infinity))
        return Error{"a contact's radius must be positive and finite"};
    return {};
}

Result<BodyId> body_of_loose_part(const WorldState& world, CarId car, int part) {
    const Car* found = world.find(car);
    if (found == nullptr) return stale_car_error();
    if (!is_loose(*found, part) || !found->parts->parts[part].body.id)
        return Error{"that part is not loose: it is still on the car, or gone"};
    return found->parts->parts[part].body.id;
}

} // namespace

struct DamageOnly::State {
    explicit State(const DamageOnlyDef& def)
        : host(ground_height_m(def), in_own_terms(def.ground_under)), world(host, def.world) {
        WorldState::of(world).conventions = def.conventions;
        WorldState::of(world).reports = make_state<Reports>();
    }

    static float ground_height_m(const DamageOnlyDef& def) {
        return Conversion::from_game(def.conventions).length(def.ground_height_m);
    }
    std::function<float(Vec3)> in_own_terms(const std::function<float(Vec3)>& ground_under) const {
        if (!ground_under) return {};
        return [this, ground_under](Vec3 point_m) { return in().length(ground_under(out().point(point_m))); };
    }

    Conversion in() const { return Conversion::from_game(conventions_of(world)); }
    Conversion out() const { return Conversion::to_game(conventions_of(world)); }
    Reports& reports() { return *WorldState::of(world).reports; }

    MirrorHost host;
    World world;
    std::vector<Event> events;
};

DamageOnly::DamageOnly(std::unique_ptr<State> state) : state_(std::move(state)) {}
DamageOnly::~DamageOnly() = default;

Result<std::unique_ptr<DamageOnly>> DamageOnly::create(const DamageOnlyDef& def) {
    if (const Status valid = validate_conventions(def.conventions); !valid) return valid.error();
    if (!std::isfinite(def.ground_height_m)) return Error{"the ground's height must be finite"};
    return std::unique_ptr<DamageOnly>(new DamageOnly(std::make_unique<State>(def)));
}

World& DamageOnly::world() {
    return state_->world;
}

const World& DamageOnly::world() const {
    return state_->world;
}

Result<CarId> DamageOnly::add_car(const CarDef& def) {
    CarDef own = def;
    own.state = state_->in().state(def.state);
    return take_from_pool(world(), own);
}

Status DamageOnly::teleport(CarId car, const BodyState& state) {
    if (Status moved = world().teleport(car, state_->in().state(state)); !moved) return moved;
    forget_reports(state_->reports(), car);
    return {};
}

Status DamageOnly::shift_origin(Vec3 new_origin_m) {
    if (Status shifted = crumple::shift_origin(world(), state_->in().point(new_origin_m)); !shifted) return shifted;
    for (Event& event : state_->events) event.point_m -= new_origin_m;
    return {};
}

Status DamageOnly::report_state(CarId car, const BodyState& state) {
    if (WorldState::of(world()).find(car) == nullptr) return stale_car_error();
    const Result<BodyState> own = checked_car_state(state_->in().state(state));
    if (!own) return own.error();
    keep_state(state_->reports(), car, *own);
    return {};
}

Status DamageOnly::report_contact(CarId car, const ContactReport& contact) {
    const Car* found = WorldState::of(world()).find(car);
    const Car* other = WorldState::of(world()).find(contact.other_car);
    if (found == nullptr || (contact.other_car && other == nullptr)) return stale_car_error();
    if (other == found) return Error{"a car cannot touch itself"};
    const Conversion in = state_->in();
    ContactReport own = contact;
    own.point_m = in.point(contact.point_m);
    own.normal = in.direction(contact.normal);
    own.other_velocity_mps = in.point(contact.other_velocity_mps);
    if (contact.radius_m) own.radius_m = in.length(*contact.radius_m);
    if (Status valid = check(own, *found); !valid) return valid;
    if (state_->reports().contacts.size() >= most_contacts) return Error{"a step takes at most 100,000 contacts"};

    const float mass_kg = other != nullptr ? other->mass.mass_kg : own.other_mass_kg;
    state_->reports().contacts.push_back({car, other != nullptr ? other->body : BodyId{game_body_bit | own.other},
                                          own.point_m, glm::normalize(own.normal), own.other_velocity_mps,
                                          mass_kg > 0 ? 1 / mass_kg : 0, own.energy_j,
                                          own.radius_m.value_or(mass_kg > 0 ? movable_radius_m : flat_hit_radius_m)});
    return {};
}

void DamageOnly::step() {
    Reports& reports = state_->reports();
    order_contacts(reports);
    for (const Reports::Contact& contact : reports.contacts) {
        const bool is_fixed = contact.other_inverse_mass == 0 && contact.other_velocity_mps == Vec3(0);
        state_->host.add_face({contact.other, contact.point_m, contact.normal, std::min(contact.radius_m, wall_reach_m),
                               is_fixed ? wall_life_s : 0});
    }
    world().step();
    reports.states.clear();
    state_->host.age_faces(world().tick_s());

    const Conversion out = state_->out();
    state_->events.clear();
    for (const Event& event : world().events()) {
        BodyId& other = state_->events.emplace_back(out.event(event)).other_body;
        other = {other.value >= game_body_bit ? other.value - game_body_bit : 0};
    }
}

std::span<const Event> DamageOnly::events() const {
    return state_->events;
}

std::optional<WheelDamage> DamageOnly::wheel(CarId car, int wheel) const {
    Car* found = WorldState::of(world()).find(car);
    if (found == nullptr || wheel < 0 || wheel >= std::ssize(found->kind->model->wheels)) return std::nullopt;
    const drive::CornerCondition& condition = found->gear.vehicle().corners()[wheel].condition;
    const Conversion out = state_->out();
    return WheelDamage{out.point(condition.shift_m),
                       out.rotation(drive::hub_rotation(condition, 0)),
                       condition.toe_rad,
                       condition.camber_rad,
                       condition.deflation,
                       condition.jammed,
                       condition.lost};
}

std::optional<PartPlace> DamageOnly::part(CarId car, int part) const {
    const Car* found = WorldState::of(world()).find(car);
    if (found == nullptr || part < 0 || part >= std::ssize(found->kind->model->parts)) return std::nullopt;
    const PartState state = found->parts && part > 0 ? state_of(found->parts->parts[part]) : PartState::seated;
    return PartPlace{state, state_->out().pose(part_pose(*found, part))};
}

std::vector<std::vector<Vec3>> DamageOnly::hulls_m(CarId car) const {
    const Car* found = WorldState::of(world()).find(car);
    if (found == nullptr) return {};
    std::vector<std::vector<Vec3>> hulls =
        lattice::convex_pieces(found->kind->model->lattice, found->crushed_shape_m());
    const Conversion out = state_->out();
    for (std::vector<Vec3>& hull_m : hulls) {
        for (Vec3& point_m : hull_m) point_m = out.point(point_m);
    }
    return hulls;
}

std::vector<DebrisPiece> DamageOnly::debris() const {
    const auto& debris = WorldState::of(world()).debris;
    if (!debris) return {};
    DebrisView view = debris->field.view();
    view.flying.insert(view.flying.end(), view.settled->begin(), view.settled->end());
    const Conversion out = state_->out();
    for (DebrisPiece& piece : view.flying) piece = out.debris(piece);
    return std::move(view.flying);
}

Result<LoosePart> DamageOnly::take_part(CarId car, int part) {
    const Result<BodyId> body = body_of_loose_part(WorldState::of(world()), car, part);
    if (!body) return body.error();
    MirrorHost& host = state_->host;
    host.hand_over(*body);
    const Conversion out = state_->out();
    LoosePart loose{{}, out.mass(host.mass_of(*body)), out.state(host.state(*body))};
    for (const Vec3 point_m : host.hull_of(*body)) loose.hull_m.push_back(out.point(point_m));
    return loose;
}

Status DamageOnly::report_part(CarId car, int part, const BodyState& state) {
    const Result<BodyId> body = body_of_loose_part(WorldState::of(world()), car, part);
    if (!body) return body.error();
    BodyState own = state_->in().state(state);
    const float turn = glm::length(own.pose.rotation);
    if (!is_finite(own.pose.position_m + own.velocity_mps + own.spin_radps) || !(turn > 0.5F && turn < 2))
        return Error{"a part's state must be finite, with a unit quaternion for its rotation"};
    own.pose.rotation /= turn;
    if (!state_->host.report(*body, own)) return Error{"a part must be taken before its state is reported"};
    return {};
}

} // namespace crumple
