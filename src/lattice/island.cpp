#include "lattice/island.hpp"

#include "core/geometry.hpp"
#include "core/profile.hpp"
#include "lattice/car_contacts.hpp"
#include "lattice/crush_cap.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

constexpr int guard_rounds = 24;
constexpr int securing_attempts = 12;
constexpr float nearly_flat_ratio = 0.03F;
// A corner this squashed shows that the guard is not keeping up.
constexpr float losing_ratio = 0.17F;

float fastest_node_mps(const Lattice& lattice, Vec3 reference_mps) {
    float squared = 0;
    for (int node = 0; node < lattice.structure->node_count; ++node) {
        squared = std::max(squared, length_squared(lattice.velocity_mps[node] - reference_mps));
    }
    return std::sqrt(squared);
}

// Whether a car that pushes the body has something immovable behind it. Returns that car.
const Lattice* backed_car(std::span<const Contact> contacts, const ObstacleMotion& motion) {
    const Lattice* car = nullptr;
    bool is_backed = false;
    const Vec3 push = direction_or(motion.impulse_ns, Vec3(0));
    for (const Contact& contact : contacts) {
        if (contact.impulse_ns <= 0 || contact.obstacle == nullptr) continue;
        if (contact.obstacle == &motion) car = contact.point.lattice;
        is_backed |= contact.obstacle->body.inverse_mass == 0 && glm::dot(contact.normal, push) > 0.7F;
    }
    return is_backed ? car : nullptr;
}

// A car that is crushed solid against the ground or a wall passes a load straight through, but each round of the guard
// passes on only the momentum of its nodes. So the heaviest body on such a car is slowed as if it weighed no more than
// the car, and the ground takes the difference. It is never thrown back.
void restore_braced(std::span<Contact> contacts, std::span<ObstacleMotion> motions, int substep) {
    ObstacleMotion* load = nullptr;
    for (ObstacleMotion& motion : motions) {
        if (motion.body.inverse_mass == 0 || motion.impulse_ns == Vec3(0)) continue;
        if (load == nullptr || motion.body.inverse_mass < load->body.inverse_mass) load = &motion;
    }
    const Vec3 before_ns = load != nullptr ? load->impulse_ns : Vec3(0);
    const Vec3 before_nms = load != nullptr ? load->angular_impulse_nms : Vec3(0);
    restore_contacts(contacts, substep);
    const Lattice* car = load != nullptr ? backed_car(contacts, *load) : nullptr;
    if (car == nullptr) return;
    Obstacles::Body& body = load->body;
    const Vec3 push_ns = load->impulse_ns - before_ns;
    const Vec3 twist_nms = load->angular_impulse_nms - before_nms;
    const Vec3 change_mps = push_ns * body.inverse_mass;
    const Vec3 change_radps = body.inverse_inertia * twist_nms;
    // So many more such pushes would leave the load with the least energy.
    const float stopping = -(glm::dot(push_ns, body.velocity_mps) + glm::dot(twist_nms, body.spin_radps)) /
                           std::max(glm::dot(push_ns, change_mps) + glm::dot(twist_nms, change_radps), 1e-12F);
    const float more = std::min(stopping, 1 / (body.inverse_mass * car->structure->mass_kg) - 1);
    if (more <= 0) return;
    load->impulse_ns += more * push_ns;
    load->angular_impulse_nms += more * twist_nms;
    body.velocity_mps += more * change_mps;
    body.spin_radps += more * change_radps;
}

} // namespace

int substep_count(float dt_s) {
    return static_cast<int>(std::ceil(dt_s / lattice_step_s - 1e-3F));
}

template <class IsStale>
void Island::drop_contacts(const IsStale& is_stale) {
    std::erase_if(contacts_, [&](const Contact& contact) {
        if (!is_stale(contact)) return false;
        if (contact.first_substep >= 0) tally(contact);
        return true;
    });
}

void Island::step(const Kernels& kernels, Vec3 gravity_mps2, float dt_s,
                  const std::function<void(int)>& after_substep) {
    CRUMPLE_ZONE("lattices");
    const int substeps = substep_count(dt_s);
    const float step_s = dt_s / static_cast<float>(substeps);
    start_tick(kernels);
    for (substep_ = 0; substep_ < substeps; ++substep_) {
        find_contacts(step_s);
        for (std::size_t i = 0; i < lattices.size(); ++i) {
            Member& member = members_[i];
            Lattice& lattice = *lattices[i];
            const CrushCap cap(lattice);
            member.spread_mps = kernels.step_links(lattice, member.forces, member.mean_velocity_mps, step_s);
            member.stretch_guard.watch(lattice, substep_);
            // A node that meets something stops at once, so its speed against its neighbours is the closing speed.
            member.guard.note_travel((member.closing_mps > 0 ? member.closing_mps : 2 * member.spread_mps) * step_s);
        }
        move_obstacles(gravity_mps2, step_s);
        hold_contacts(contacts_, substep_, step_s);
        guard_shapes(step_s);
        if (substep_ + 1 == substeps) secure_shapes(step_s);
        if (after_substep) after_substep(substep_);
    }
    drop_contacts([](const Contact& /*contact*/) { return true; });
    for (std::size_t i = 0; i < lattices.size(); ++i) members_[i].guard.finish_tick();
}

void Island::forget_step() {
    motions_.clear();
    touches_.clear();
    pressings_.clear();
}

void Island::start_tick(const Kernels& kernels) {
    kernels_ = &kernels;
    if (members_.size() < lattices.size()) members_.resize(lattices.size());
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        Member& member = members_[i];
        Lattice& lattice = *lattices[i];
        member.forces.fit(*lattice.structure);
        member.guard.start_tick(lattice, kernels);
        member.surveyed_step = -1;
        member.mean_velocity_mps = lattice.mean_velocity_mps();
        member.spread_mps = fastest_node_mps(lattice, member.mean_velocity_mps);
    }
    forget_step();
    for (const Obstacles::Body& body : obstacles.bodies) {
        const bool moves = body.inverse_mass > 0 || body.velocity_mps != Vec3(0) || body.spin_radps != Vec3(0);
        motions_.push_back({.body = body, .moves = moves});
    }
    sort_into_shapes(obstacles, shapes_);
    car_timers_.assign(lattices.size() * lattices.size(), {});
    obstacle_timers_.assign(motions_.size() * lattices.size(), {});
    for (const auto& [lattice, id] : ignored) {
        const auto member = std::ranges::find(lattices, lattice);
        if (member == lattices.end()) continue;
        const auto body = std::ranges::find(obstacles.bodies, id, &Obstacles::Body::id) - obstacles.bodies.begin();
        obstacle_timers_[body * lattices.size() + (member - lattices.begin())].stop();
    }
}

Surface& Island::surface_of(std::size_t member) {
    Surface& surface = members_[member].surface;
    if (std::exchange(members_[member].surveyed_step, substep_) != substep_)
        surface.update(*lattices[member], *kernels_);
    return surface;
}

void Island::watch_obstacle(std::size_t body, float dt_s) {
    ObstacleMotion& motion = motions_[body];
    const ObstacleShape& shape = shapes_[body];
    const std::span<SearchTimer> timers = std::span(obstacle_timers_).subspan(body * lattices.size(), lattices.size());
    const float spin_radps = glm::length(motion.body.spin_radps);
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        const Vec3 arm_m =
            lattices[i]->position_m[lattices[i]->structure->node_count / 2] - motion.body.centre_of_mass_m;
        const bool is_small = length_squared(arm_m) > shape.radius_m * shape.radius_m;
        const Vec3 velocity_mps =
            motion.body.velocity_mps + glm::cross(motion.body.spin_radps, is_small ? Vec3(0) : arm_m);
        timers[i].pass(members_[i].mean_velocity_mps - velocity_mps, is_small ? spin_radps * shape.radius_m : 0,
                       members_[i].spread_mps, dt_s);
    }
    if (std::ranges::none_of(timers, &SearchTimer::is_due)) return;
    shape.catch_up(motion);
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        // Contacts with a body that moves are relative to where it last caught up.
        if (!timers[i].is_due() && !(motion.moves && timers[i].is_near())) continue;
        if (timers[i].is_near())
            drop_contacts([&](const Contact& contact) {
                return contact.obstacle == &motion && contact.point.lattice == lattices[i];
            });
        Surface& surface = surface_of(i);
        if (const auto ahead = timers[i].restart(shape.clearance_from(surface.box()), dt_s))
            find_obstacle_contacts(surface, shape, motion, *ahead, near_rods_, found_);
    }
}

// The two may be one car.
void Island::watch_cars(std::size_t member, std::size_t other, float dt_s) {
    SearchTimer& timer = car_timers_[member * lattices.size() + other];
    const float first_mps = members_[member].spread_mps;
    const float second_mps = members_[other].spread_mps;
    timer.pass(members_[member].mean_velocity_mps - members_[other].mean_velocity_mps, 0,
               timer.is_near() ? std::max(first_mps, second_mps) : first_mps + second_mps, dt_s);
    if (!timer.is_due()) return;
    if (timer.is_near()) {
        drop_contacts([&](const Contact& contact) {
            return std::minmax(contact.point.lattice, contact.other.lattice) ==
                   std::minmax(lattices[member], lattices[other]);
        });
    }
    if (member == other) {
        // A car takes many ticks to fold.
        constexpr float unfolded_m = 0.5F;
        if (const auto ahead = timer.restart({is_folded_double(*lattices[member]) ? 0 : unfolded_m}, dt_s))
            find_car_contacts(surface_of(member), surface_of(member), ahead->reach_m, found_);
        return;
    }
    Surface& first = surface_of(member);
    Surface& second = surface_of(other);
    const auto ahead =
        timer.restart({std::max(first.box().gap_m(second.box()), second.box().gap_m(first.box()))}, dt_s);
    if (!ahead) return;
    find_car_contacts(first, second, ahead->reach_m, found_);
    find_car_contacts(second, first, ahead->reach_m, found_);
}

void Island::find_contacts(float dt_s) {
    const std::size_t count = lattices.size();
    for (std::size_t body = 0; body < motions_.size(); ++body) watch_obstacle(body, dt_s);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j <= i; ++j) watch_cars(i, j, dt_s);
    }
    for (Contact& contact : found_) prepare_contact(contacts_.emplace_back(contact));
    found_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        float& closing_mps = members_[i].closing_mps = 0;
        const auto heed = [&](const SearchTimer& timer) {
            if (timer.is_near()) closing_mps = std::max(closing_mps, timer.speed_mps());
        };
        for (std::size_t body = 0; body < motions_.size(); ++body) heed(obstacle_timers_[body * count + i]);
        for (std::size_t j = 0; j < count; ++j) heed(car_timers_[std::max(i, j) * count + std::min(i, j)]);
    }
}

void Island::move_obstacles(Vec3 gravity_mps2, float dt_s) {
    for (ObstacleMotion& motion : motions_) {
        if (!motion.moves) continue;
        // Only a body that the car bears falls here: any other is held up by things that the island cannot see.
        if (motion.body.inverse_mass > 0 && glm::dot(motion.impulse_ns, gravity_mps2) < 0) {
            motion.body.velocity_mps += gravity_mps2 * dt_s;
        }
        motion.shift_m += motion.body.velocity_mps * dt_s;
        motion.turn_rad += motion.body.spin_radps * dt_s;
    }
}

void Island::guard_shapes(float dt_s) {
    for (int round = 0; round < guard_rounds; ++round) {
        float least_ratio = 1;
        bool was_overstretched = false;
        for (std::size_t i = 0; i < lattices.size(); ++i) {
            was_overstretched |= members_[i].stretch_guard.mend(*lattices[i]);
            least_ratio = std::min(least_ratio, members_[i].guard.mend(dt_s));
        }
        if (least_ratio >= resisting_ratio && !was_overstretched) return;
        if (least_ratio < losing_ratio) {
            restore_braced(contacts_, motions_, substep_);
        } else {
            restore_contacts(contacts_, substep_);
        }
        if (least_ratio >= VolumeGuard::safe_ratio) return;
    }
}

// The shape that a tick ends in is the one that is seen. A round of the guard can spoil a cell as it mends another, so
// all are looked at once more, until none is nearly flat.
void Island::secure_shapes(float dt_s) {
    for (int attempt = 0;; ++attempt) {
        float least_ratio = 1;
        for (std::size_t i = 0; i < lattices.size(); ++i)
            least_ratio = std::min(least_ratio, members_[i].guard.survey());
        if (least_ratio > nearly_flat_ratio || attempt == securing_attempts) return;
        guard_shapes(dt_s);
    }
}

// Folds a contact that has pushed into the touches.
void Island::tally(const Contact& contact) {
    const auto add_side = [&](const SurfacePoint& point, const Lattice* other, float sign) {
        const Lattice* lattice = point.lattice;
        const Vec3 normal = sign * contact.normal;
        const Pressing& pressing =
            pressings_.emplace_back(Pressing{lattice, other, contact.obstacle, point.undamaged_m(), point.position_m(),
                                             normal, sign * sliding_velocity_mps(contact), contact.impulse_ns});
        auto touch = std::ranges::find_if(touches_, [&](const Touch& known) {
            return known.lattice == lattice && known.other_lattice == other && known.obstacle == contact.obstacle;
        });
        if (touch == touches_.end()) {
            touch = touches_.insert(touch, {lattice, other, contact.obstacle, Vec3(0), contact.first_substep + 1});
        }
        touch->impulse_ns += normal * contact.impulse_ns;
        if (std::pair(contact.first_substep, -contact.closing_speed_mps) <
            std::pair(touch->first_substep, -touch->closing_speed_mps)) {
            touch->first_substep = contact.first_substep;
            touch->undamaged_m = pressing.undamaged_m;
            touch->point_m = contact.point.position_m();
            touch->normal = normal;
            touch->closing_speed_mps = contact.closing_speed_mps;
        }
    };
    add_side(contact.point, contact.other.lattice, 1);
    if (contact.other.lattice != nullptr) add_side(contact.other, contact.point.lattice, -1);
}

} // namespace crumple::lattice
