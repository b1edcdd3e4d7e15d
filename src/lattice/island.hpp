// Steps lattices that may touch each other through one tick: a pure function of their nodes and of plain obstacles.
#pragma once

#include "lattice/surface.hpp"
#include "lattice/volume_guard.hpp"

#include <functional>

namespace crumple::lattice {

// All the contact in one tick between a lattice and one other thing.
struct Touch {
    const Lattice* lattice = nullptr;
    const Lattice* other_lattice = nullptr;
    const ObstacleMotion* obstacle = nullptr;
    Vec3 impulse_ns{0}; // on `lattice`, without friction
    // The fastest of the first contacts.
    int first_substep = 0;
    Vec3 undamaged_m{0};
    Vec3 point_m{0};
    Vec3 normal{0};
    float closing_speed_mps = 0;
};

// One point at which a lattice was pushed, for as long as one search for contacts held.
struct Pressing {
    const Lattice* lattice = nullptr;
    const Lattice* other_lattice = nullptr;
    const ObstacleMotion* obstacle = nullptr;
    Vec3 undamaged_m{0};
    Vec3 point_m{0};
    Vec3 normal{0};
    Vec3 velocity_mps{0}; // relative to the other side, once the push was over
    float impulse_ns = 0;
};

// Sub-steps in a tick of this length.
int substep_count(float dt_s);

// Keeps its working memory between ticks.
class Island {
public:
    // The caller fills these before each step. The lattices share one origin, to which the obstacles are relative.
    std::vector<Lattice*> lattices;
    Obstacles obstacles;
    std::vector<std::pair<const Lattice*, BodyId>> ignored; // pairs that pass through each other

    void step(const Kernels& kernels, Vec3 gravity_mps2, float dt_s,
              const std::function<void(int)>& after_substep = {});

    // Results of the last step.
    const std::vector<ObstacleMotion>& obstacle_motions() const { return motions_; }
    const std::vector<Touch>& touches() const { return touches_; }
    const std::vector<Pressing>& pressings() const { return pressings_; }

private:
    struct Member {
        LinkForces forces;
        VolumeGuard guard;
        Surface surface;
        Vec3 mean_velocity_mps{0};
        float spread_mps = 0; // of the fastest node, from the mean velocity
    };

    void start_tick(const Kernels& kernels);
    float closing_speed_bound_mps() const;
    void find_contacts(float speed_mps, float dt_s);
    void move_obstacles(Vec3 gravity_mps2, float dt_s);
    void catch_up_obstacles();
    void guard_volumes(int substep, float dt_s);
    void tally_contacts();

    std::vector<Member> members_;
    std::vector<ObstacleMotion> motions_;
    std::vector<Contact> contacts_;
    std::vector<Touch> touches_;
    std::vector<Pressing> pressings_;
    std::vector<int> near_points_;
};

} // namespace crumple::lattice
