#include "lattice/island.hpp"

#include "core/geometry.hpp"
#include "core/profile.hpp"
#include "lattice/car_contacts.hpp"
#include "lattice/crush_cap.hpp"
#include "lattice/obstacle_contacts.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

// Contacts are planes, which stand in for the real shapes over this much travel.
constexpr float travel_between_searches_m = 0.05F;
// For nodes that speed up, or that the volume guard moves, between searches.
constexpr float spare_reach_m = 0.03F;
constexpr int guard_rounds = 24;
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

void Island::step(const Kernels& kernels, Vec3 gravity_mps2, float dt_s,
                  const std::function<void(int)>& after_substep) {
    CRUMPLE_ZONE("lattices");
    const int substeps = substep_count(dt_s);
    const float step_s = dt_s / static_cast<float>(substeps);
    start_tick(kernels);
    float travel_m = infinity;
    for (int substep = 0; substep < substeps; ++substep) {
        const float speed_mps = closing_speed_bound_mps();
        travel_m += speed_mps * step_s;
        if (travel_m > travel_between_searches_m) {
            find_contacts(speed_mps, step_s);
            travel_m = speed_mps * step_s;
        }
        for (std::size_t i = 0; i < lattices.size(); ++i) {
            Member& member = members_[i];
            Lattice& lattice = *lattices[i];
            const CrushCap cap(lattice);
            member.spread_mps = kernels.step_links(lattice, member.forces, member.mean_velocity_mps, step_s);
            // A node that meets something stops at once, so its speed against its neighbours is the closing speed.
            member.guard.note_travel((contacts_.empty() ? 2 * member.spread_mps : speed_mps) * step_s);
        }
        move_obstacles(gravity_mps2, step_s);
        hold_contacts(contacts_, substep, step_s);
        guard_volumes(substep, step_s);
        if (after_substep) after_substep(substep);
    }
    tally_contacts();
    for (std::size_t i = 0; i < lattices.size(); ++i) members_[i].guard.finish_tick();
}

void Island::start_tick(const Kernels& kernels) {
    if (members_.size() < lattices.size()) members_.resize(lattices.size());
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        Member& member = members_[i];
        Lattice& lattice = *lattices[i];
        member.forces.fit(*lattice.structure);
        member.guard.start_tick(lattice, kernels);
        member.mean_velocity_mps = lattice.mean_velocity_mps();
        member.spread_mps = fastest_node_mps(lattice, member.mean_velocity_mps);
    }
    motions_.clear();
    for (const Obstacles::Body& body : obstacles.bodies) {
        const bool moves = body.inverse_mass > 0 || body.velocity_mps != Vec3(0) || body.spin_radps != Vec3(0);
        motions_.push_back({.body = body, .moves = moves});
    }
    contacts_.clear();
    touches_.clear();
    pressings_.clear();
}

float Island::closing_speed_bound_mps() const {
    float fastest_mps = 0;
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        const Member& member = members_[i];
        float against_mps = 0;
        for (const ObstacleMotion& motion : motions_) {
            const Obstacles::Body& body = motion.body;
            const Vec3 arm_m = lattices[i]->position_m[lattices[i]->structure->node_count / 2] - body.centre_of_mass_m;
            const Vec3 velocity_mps = body.velocity_mps + glm::cross(body.spin_radps, arm_m);
            against_mps = std::max(against_mps, glm::distance(member.mean_velocity_mps, velocity_mps));
        }
        for (std::size_t j = 0; j < i; ++j) {
            const float apart_mps = glm::distance(member.mean_velocity_mps, members_[j].mean_velocity_mps);
            against_mps = std::max(against_mps, std::max(apart_mps, members_[j].spread_mps));
        }
        // In a crash the nodes that are far from the mean velocity have been stopped, so the two speeds do not add up.
        fastest_mps = std::max({fastest_mps, against_mps, member.spread_mps});
    }
    return fastest_mps;
}

void Island::find_contacts(float speed_mps, float dt_s) {
    CRUMPLE_ZONE("find contacts");
    tally_contacts();
    catch_up_obstacles();
    const float travel_m = std::max(travel_between_searches_m, speed_mps * dt_s);
    const Lookahead ahead{travel_m + spare_reach_m + speed_mps * dt_s,
                          std::min(travel_m / std::max(speed_mps, 1e-3F), 32 * dt_s)};
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        Surface& surface = members_[i].surface;
        surface.update(*lattices[i]);
        find_obstacle_contacts(surface, obstacles, motions_, ahead, contacts_);
        for (const auto& pair : ignored) {
            if (pair.first != lattices[i]) continue;
            std::erase_if(contacts_, [&](const Contact& contact) {
                return contact.obstacle != nullptr && contact.point.lattice == pair.first &&
                       contact.obstacle->body.id == pair.second;
            });
        }
        if (is_folded_double(*lattices[i])) find_car_contacts(surface, surface, ahead.reach_m, near_points_, contacts_);
        for (std::size_t j = 0; j < i; ++j) {
            find_car_contacts(surface, members_[j].surface, ahead.reach_m, near_points_, contacts_);
            find_car_contacts(members_[j].surface, surface, ahead.reach_m, near_points_, contacts_);
        }
    }
    for (Contact& contact : contacts_) prepare_contact(contact);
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

// Moves the primitives to where their bodies now are.
void Island::catch_up_obstacles() {
    if (std::ranges::none_of(motions_, &ObstacleMotion::moves)) return;
    const auto carry = [&](int body, Vec3& point_m) {
        const ObstacleMotion& motion = motions_[body];
        if (!motion.moves) return;
        const Vec3 centre_m = motion.body.centre_of_mass_m;
        point_m = centre_m + motion.shift_m + small_rotation(motion.turn_rad) * (point_m - centre_m);
    };
    for (const Obstacles::Convex& convex : obstacles.convexes) {
        if (!motions_[convex.body].moves) continue;
        for (Obstacles::Plane& plane : std::span(obstacles.planes).subspan(convex.first_plane, convex.plane_count)) {
            Vec3 on_plane_m = plane.normal * plane.offset_m;
            carry(convex.body, on_plane_m);
            plane.normal = small_rotation(motions_[convex.body].turn_rad) * plane.normal;
            plane.offset_m = glm::dot(plane.normal, on_plane_m);
        }
    }
    for (Obstacles::Triangle& triangle : obstacles.triangles) {
        for (Vec3& corner_m : triangle.corners_m) carry(triangle.body, corner_m);
    }
    for (Obstacles::Rod& rod : obstacles.rods) {
        carry(rod.body, rod.from_m);
        carry(rod.body, rod.to_m);
    }
    for (ObstacleMotion& motion : motions_) {
        motion.body.centre_of_mass_m += motion.shift_m;
        motion.shift_m = motion.turn_rad = Vec3(0);
    }
}

void Island::guard_volumes(int substep, float dt_s) {
    for (int round = 0; round < guard_rounds; ++round) {
        float least_ratio = 1;
        for (std::size_t i = 0; i < lattices.size(); ++i)
            least_ratio = std::min(least_ratio, members_[i].guard.mend(dt_s));
        if (least_ratio >= resisting_ratio) return;
        if (least_ratio < losing_ratio) {
            restore_braced(contacts_, motions_, substep);
        } else {
            restore_contacts(contacts_, substep);
        }
        if (least_ratio >= VolumeGuard::safe_ratio) return;
    }
}

// Folds the contacts into the touches, and drops them.
void Island::tally_contacts() {
    for (const Contact& contact : contacts_) {
        if (contact.first_substep < 0) continue;
        const auto add_side = [&](const SurfacePoint& point, const Lattice* other, float sign) {
            const Lattice* lattice = point.lattice;
            const Vec3 normal = sign * contact.normal;
            const Pressing& pressing = pressings_.emplace_back(
                Pressing{lattice, other, contact.obstacle, point.undamaged_m(), point.position_m(), normal,
                         sign * sliding_velocity_mps(contact), contact.impulse_ns});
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
    contacts_.clear();
}

} // namespace crumple::lattice
