#include "world/running_gear.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "world/sunken_pieces.hpp"
#include "world/world_state.hpp"

namespace crumple {
namespace {

// A sleeping car touches nothing, so the host cannot tell it that the ground has gone: it tries one wheel this often.
constexpr std::uint64_t ticks_between_probes = 4;
constexpr float ground_moved_m = 0.004F;
constexpr float pinned_ground_moved_m = 0.03F;
constexpr float ground_moving_mps = 0.02F;
// The solve takes the ground to be immovable, so its push on a light body has to be held down.
constexpr float strongest_ground_kick_mps = 1.5F;
constexpr float hardest_tread_on_car_mps2 = 60;
constexpr float wheel_density_kg_per_m3 = 280;
constexpr float heaviest_wheel_share = 0.04F; // of the car
constexpr float thrown_wheel_gap_m = 0.05F;
constexpr float thrown_wheel_mps = 1.5F;
constexpr float fastest_thrown_radps = 30;
// At its tread. A wheel that is torn off drags its hub and strut with it, where a plain cylinder would roll for
// minutes.
constexpr float loose_wheel_slowing_mps2 = 4;
// A wheel's axle is its X, and a Cylinder's is its Y.
const Quat cylinder_to_wheel(0.70710678F, 0, 0, 0.70710678F);

int mass_key(int wheel) {
    return -1 - wheel;
}

float inverse_mass_at(const Car& car, const WheelHit& hit) {
    const Pose& pose = car.state.pose;
    const Vec3 lever_m =
        glm::cross(pose.to_local(hit.point_m) - car.mass.centre_m, glm::conjugate(pose.rotation) * hit.normal);
    return 1 / car.mass.mass_kg + glm::dot(lever_m, glm::inverse(car.mass.inertia_kgm2) * lever_m);
}

float most_push_n(const WorldState& world, const WheelHit& hit) {
    if (const Car* underneath = world.car_of(hit.body)) return hardest_tread_on_car_mps2 * underneath->mass.mass_kg;
    return hit.ground_inverse_mass > 0 ? strongest_ground_kick_mps / (hit.ground_inverse_mass * world.def.tick_s)
                                       : infinity;
}

drive::Road find_road(const WorldState& world, const Chassis& chassis, const drive::Corner& corner) {
    if (corner.condition.lost) return {};
    const std::optional<WheelHit> hit =
        world.host.cast_wheel(drive::cast_for(corner, chassis.body, chassis.state.pose));
    if (!hit) return {};
    const ground::Footing footing = world.ground.footing_at(hit->body, hit->point_m);
    drive::Road road{hit, &world.ground.surface(footing.surface), footing.raised_m, hit->ground_inverse_mass};
    if (const Car* underneath = world.car_of(hit->body)) road.inverse_mass = inverse_mass_at(*underneath, *hit);
    // A body that lies still has the ground behind it. One in flight must get all that it gives, grip included.
    constexpr float flying_mps = 1.6F;
    constexpr float load_share = 0.7F;
    if (road.inverse_mass == 0) return road;
    const float most_n = most_push_n(world, *hit);
    if (length_squared(hit->ground_velocity_mps) > flying_mps * flying_mps) road.most_load_n = load_share * most_n;
    // What it is not given does not move it either.
    if (corner.load_n > most_n) road.inverse_mass *= (most_n / corner.load_n) * (most_n / corner.load_n);
    return road;
}

void push_ground(WorldState& world, const Chassis& chassis, const WheelHit& hit, Vec3 impulse_ns) {
    Car* underneath = world.car_of(hit.body);
    if ((underneath == nullptr && hit.ground_inverse_mass == 0) || impulse_ns == Vec3(0)) return;
    // A pinned car came to rest under whatever only stands on it.
    constexpr float standing_mps = 0.3F;
    if (underneath != nullptr && underneath->asleep && underneath->wake_rule.is_pinned() &&
        glm::length(chassis.state.velocity_mps) < standing_mps)
        return;
    impulse_ns *= std::min(1.0F, most_push_n(world, hit) * world.def.tick_s / glm::length(impulse_ns));
    // The host's body of a live car, or of one that is about to wake, would lose the push.
    if (underneath != nullptr) {
        underneath->loads.push_back({impulse_ns / world.def.tick_s, underneath->state.pose.to_local(hit.point_m)});
    } else {
        world.host.apply_impulse_at(hit.body, impulse_ns, hit.point_m);
    }
}

// Just clear of the body, which would otherwise fling the wheel.
Vec3 thrown_hub_m(const CarModel& model, const drive::Corner& corner) {
    const float side = std::copysign(1.0F, corner.setup.centre_m.x);
    const float half_width_m = corner.setup.width_m / 2;
    Vec3 hub_m = corner.mount_m() + Vec3(0, corner.travel_m, 0);
    hub_m.x = side * (std::max(model.bounds_m.size().x / 2, side * hub_m.x + half_width_m) + half_width_m +
                      thrown_wheel_gap_m);
    return hub_m;
}

// A wheel that has a wall, a car or the ground in its way stays on, and is tried again when the body next bends.
void keep_pinned_wheels(const WorldState& world, const Chassis& chassis, const CarModel& model,
                        std::span<drive::Corner> corners, std::vector<drive::Fault>& faults) {
    std::erase_if(faults, [&](const drive::Fault& fault) {
        if (fault.type != EventType::wheel_lost) return false;
        drive::Corner& corner = corners[fault.index];
        const Pose& pose = chassis.state.pose;
        const BodyFilter is_solid = [&](BodyId body) {
            return body != chassis.body && owner_of(world, body).car == nullptr;
        };
        // A wreck's centre of mass may be in the solid that it is wrapped round, where a ray finds nothing.
        const Vec3 from_m = chassis.nodes_m.empty() ? chassis.mass.centre_m
                                                    : chassis.nodes_m[model.lattice.index(model.lattice.size / 2)];
        Vec3 way_m = thrown_hub_m(model, corner) - from_m;
        way_m += direction_or(way_m, Vec3(0)) * (corner.setup.radius_m / 2);
        if (!world.host.cast_ray(pose.to_world(from_m), pose.rotation * way_m, is_solid)) return false;
        corner.condition.lost = false;
        return true;
    });
}

void slow_loose_wheel(Host& host, BodyId wheel, float radius_m, float dt_s) {
    const BodyState state = host.state(wheel);
    const float tread_mps = glm::length(state.spin_radps) * radius_m;
    const float share = loose_wheel_slowing_mps2 * dt_s / std::max(tread_mps, loose_wheel_slowing_mps2 * dt_s);
    const Quat& turn = state.pose.rotation;
    host.apply_impulse(wheel, Vec3(0),
                       turn * (host.mass_of(wheel).inertia_kgm2 * (glm::conjugate(turn) * state.spin_radps)) * -share);
}

} // namespace

RunningGear::RunningGear(const CarModel& model, const BodyState& state)
    : model_(&model), vehicle_(model), mechanics_(model), loose_wheels_(model.wheels.size()) {
    vehicle_.restart(state);
}

void RunningGear::teleported(const BodyState& state) {
    vehicle_.restart(state);
}

void RunningGear::remove(WorldState& world) {
    for (const BodyId wheel : loose_wheels_) {
        if (wheel) world.host.remove_body(wheel);
    }
}

void RunningGear::puncture(int wheel) {
    if (wheel >= 0 && wheel < std::ssize(model_->wheels)) mechanics_.puncture(vehicle_.corners(), wheel, faults_);
}

void RunningGear::note_repair(std::span<const Vec3> nodes_m) {
    repaired_nodes_m_ = std::vector<Vec3>(nodes_m.begin(), nodes_m.end());
    shape_revision_.reset();
    vehicle_.disturb();
}

void RunningGear::note_straightening(std::span<const Vec3> nodes_m) {
    note_repair(nodes_m);
    mechanics_.realign(shape_of(nodes_m), vehicle_.corners());
}

void RunningGear::replace_wheel(Host& host, Car& car, int wheel) {
    if (const BodyId loose = std::exchange(loose_wheels_[wheel], {})) host.remove_body(loose);
    car.regain_mass(host, mass_key(wheel));
    const bool was_lost = !has_wheel(wheel);
    mechanics_.replace_wheel(vehicle_.corners(), wheel);
    std::erase_if(faults_, [&](const drive::Fault& fault) { return fault.index == wheel; });
    if (was_lost) vehicle_.refit(wheel);
}

void RunningGear::replace_tyre(int wheel) {
    drive::CornerCondition& condition = vehicle_.corners()[wheel].condition;
    condition.punctured = false;
    condition.deflation = 0;
    std::erase_if(faults_, [&](const drive::Fault& fault) { return fault.index == wheel; });
}

void RunningGear::follow_shape(const Chassis& chassis) {
    if (chassis.shape_revision == shape_revision_) return;
    shape_revision_ = chassis.shape_revision;
    mechanics_.inspect(shape_of(chassis.nodes_m), shape_of(repaired_nodes_m_), chassis.takes_mechanical_damage,
                       vehicle_.corners(), faults_);
    // A car that is asleep in a new shape came to rest in it.
    if (!chassis.asleep) vehicle_.disturb();
}

bool RunningGear::can_rest(const WorldState& world, const Chassis& chassis) {
    if (!chassis.asleep || !vehicle_.is_idle()) return false;
    const std::span<const drive::Corner> corners = vehicle_.corners();
    const std::uint64_t turn = world.tick + chassis.car.value;
    if (turn % ticks_between_probes != 0 || corners.empty()) return true;
    const drive::Corner& corner = corners[turn / ticks_between_probes % corners.size()];
    const drive::Road& before = corner.road;
    const drive::Road now = find_road(world, chassis, corner);
    // In a heap, wheels stand on hulls that were rebuilt as it came to rest.
    const bool is_pinned = world.find(chassis.car)->wake_rule.is_pinned();
    if (is_pinned && (!before.hit || before.inverse_mass > 0 || now.inverse_mass > 0)) return true;
    if (!now.hit || !before.hit) return !now.hit && !before.hit;
    const float moved_m = (now.hit->fraction - before.hit->fraction) * drive::cast_length_m(corner.setup);
    return now.surface == before.surface && std::abs(moved_m) < (is_pinned ? pinned_ground_moved_m : ground_moved_m) &&
           glm::length(now.hit->ground_velocity_mps) < ground_moving_mps;
}

void RunningGear::roll(const WorldState& world, const Chassis& chassis, float dt_s, std::vector<BodyLoad>& loads) {
    vehicle_.steer(chassis.state, chassis.mass, dt_s);
    for (drive::Corner& corner : vehicle_.corners()) corner.road = find_road(world, chassis, corner);
    vehicle_.push(chassis.state, chassis.mass, world.host.gravity_mps2(), mechanics_.engine_power(), dt_s);

    const Mat3 to_world = glm::mat3_cast(chassis.state.pose.rotation);
    loads.push_back({to_world * vehicle_.air_force_n(), chassis.mass.centre_m});
    for (int wheel = 0; wheel < std::ssize(model_->wheels); ++wheel) {
        const drive::Corner& corner = vehicle_.corners()[wheel];
        if (corner.load_n <= 0) continue;
        loads.push_back({to_world * corner.force_n, corner.push_point_m, wheel});
    }
    if (chassis.takes_mechanical_damage) mechanics_.feel_strikes(vehicle_.corners(), faults_);
    keep_pinned_wheels(world, chassis, *model_, vehicle_.corners(), faults_);
}

void RunningGear::throw_wheel(WorldState& world, const Chassis& chassis, int wheel) {
    const Wheel& built = model_->wheels[wheel];
    drive::Corner& corner = vehicle_.corners()[wheel];
    corner.condition.jammed = false;
    const BodyState& body = chassis.state;
    const float side = std::copysign(1.0F, built.centre_m.x);
    const Vec3 hub_m = thrown_hub_m(*model_, corner);
    const Vec3 axle = body.pose.rotation * Vec3(1, 0, 0);
    const Vec3 arm_m = body.pose.rotation * (hub_m - chassis.mass.centre_m);
    const BodyState start{body.pose * Pose{hub_m, glm::conjugate(cylinder_to_wheel)},
                          body.velocity_mps + glm::cross(body.spin_radps, arm_m) + side * thrown_wheel_mps * axle,
                          axle * std::clamp(corner.spin_radps, -fastest_thrown_radps, fastest_thrown_radps)};
    const float mass_kg = std::min(wheel_density_kg_per_m3 * pi * built.radius_m * built.radius_m * built.width_m,
                                   heaviest_wheel_share * model_->mass_kg);
    loose_wheels_[wheel] = world.host.add_loose_body(Cylinder{built.radius_m, built.width_m}, mass_kg, start);
    Car& car = *world.find(chassis.car);
    car.lose_mass(world.host, {mass_key(wheel), mass_kg, built.centre_m}, mass_kg * start.velocity_mps,
                  start.pose.position_m);
    vehicle_.reconnect();
}

void RunningGear::report_faults(WorldState& world, const Chassis& chassis) {
    for (const drive::Fault& fault : faults_) {
        if (fault.type == EventType::wheel_lost) throw_wheel(world, chassis, fault.index);
        world.events.push_back(
            {fault.type, world.time_s, chassis.car, fault.index, chassis.state.pose.to_world(fault.point_m)});
    }
    faults_.clear();
}

void RunningGear::step(const WorldState& world, const Chassis& chassis, float dt_s, std::vector<BodyLoad>& loads) {
    vehicle_.fit_once(chassis.mass);
    follow_shape(chassis);
    keep_pinned_wheels(world, chassis, *model_, vehicle_.corners(), faults_);
    mechanics_.pass_time(vehicle_.throttle(), dt_s, vehicle_.corners(), faults_);
    if (std::ranges::find(faults_, EventType::wheel_lost, &drive::Fault::type) != faults_.end()) vehicle_.reconnect();
    // Loads that are there already are the game's own, and are about to wake the car.
    has_rolled_ = !loads.empty() || !can_rest(world, chassis);
    if (has_rolled_) {
        roll(world, chassis, dt_s, loads);
    } else {
        vehicle_.rest(mechanics_.engine_power());
    }
}

void RunningGear::finish_step(WorldState& world, const Chassis& chassis, float dt_s) {
    const Mat3 to_world = glm::mat3_cast(chassis.state.pose.rotation);
    for (const drive::Corner& corner : vehicle_.corners()) {
        if (has_rolled_ && corner.load_n > 0 && corner.road.hit)
            push_ground(world, chassis, *corner.road.hit, -dt_s * (to_world * corner.force_n));
    }
    for (std::size_t wheel = 0; wheel < loose_wheels_.size(); ++wheel) {
        const BodyId loose = loose_wheels_[wheel];
        if (!loose || world.host.is_asleep(loose)) continue;
        slow_loose_wheel(world.host, loose, model_->wheels[wheel].radius_m, dt_s);
        world.host.find_approaches(loose, 0, world.approaches);
        lift_sunken_piece(world.host, loose, world.approaches);
        give_way_if_flattened(world, loose, world.approaches);
    }
    report_faults(world, chassis);
}

void RunningGear::coast(WorldState& world, const Chassis& chassis, float dt_s) {
    vehicle_.fit_once(chassis.mass);
    follow_shape(chassis);
    mechanics_.pass_time(vehicle_.throttle(), dt_s, vehicle_.corners(), faults_);
    report_faults(world, chassis);
    vehicle_.coast(chassis.state, dt_s);
}

void RunningGear::describe(const WorldState& world, CarView& view) const {
    view.lamps_broken = mechanics_.lamps_broken();
    view.wheels.clear();
    for (std::size_t index = 0; index < model_->wheels.size(); ++index) {
        const drive::Corner& corner = vehicle_.corners()[index];
        WheelView& wheel = view.wheels.emplace_back(
            WheelView{.hub = {corner.mount_m() + Vec3(0, corner.travel_m, 0), corner.hub_rotation},
                      .spin_rad = corner.spin_rad,
                      .spin_radps = corner.spin_radps,
                      .on_ground = corner.load_n > 0,
                      .load_n = corner.load_n,
                      .slip_ratio = corner.slip.x,
                      .slip_angle_rad = trig::atan(corner.slip.y),
                      .skid = corner.skid,
                      .punctured = corner.condition.punctured,
                      .jammed = corner.condition.jammed,
                      .lost = corner.condition.lost});
        if (wheel.on_ground) {
            // The car has moved on since the cast, but the road has kept its height.
            const WheelHit& hit = *corner.road.hit;
            const Vec3 under_hub_m = view.pose.to_world(corner.contact_m);
            wheel.contact_m =
                under_hub_m + hit.normal * (glm::dot(hit.point_m - under_hub_m, hit.normal) + corner.road.raised_m);
            wheel.contact_normal = hit.normal;
            wheel.surface = corner.road.surface->id;
        }
        if (wheel.lost && world.host.has_body(loose_wheels_[index])) {
            const Pose loose = world.host.state(loose_wheels_[index]).pose;
            wheel.hub = {view.pose.to_local(loose.position_m),
                         glm::conjugate(view.pose.rotation) * loose.rotation * cylinder_to_wheel};
            wheel.spin_rad = wheel.spin_radps = 0;
        }
    }
}

Dashboard RunningGear::dashboard() const {
    Dashboard dashboard = vehicle_.dashboard();
    mechanics_.describe(dashboard);
    return dashboard;
}

void RunningGear::add_to(Hasher& hasher) const {
    vehicle_.add_to(hasher);
    mechanics_.add_to(hasher);
    if (!repaired_nodes_m_.empty()) hasher.add_all(repaired_nodes_m_);
}

} // namespace crumple
