// Steps lattices that may touch each other through one tick: a pure function of their nodes and of plain obstacles.
#pragma once

#include "lattice/search_timer.hpp"
#include "lattice/stretch_guard.hpp"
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
    // As if it had touched nothing.
    void forget_step();

private:
    struct Member {
        LinkForces forces;
        VolumeGuard guard;
        StretchGuard stretch_guard;
        Surface surface;
        Vec3 mean_velocity_mps{0};
        float spread_mps = 0;   // of the fastest node, from the mean velocity
        float closing_mps = 0;  // on anything that is near
        int surveyed_step = -1; // the sub-step that `surface` is of
    };

    void start_tick(const Kernels& kernels);
    Surface& surface_of(std::size_t member);
    void watch_obstacle(std::size_t body, float dt_s);
    void watch_cars(std::size_t member, std::size_t other, float dt_s);
    void find_contacts(float dt_s);
    void move_obstacles(Vec3 gravity_mps2, float dt_s);
    void guard_shapes(float dt_s);
    void secure_shapes(float dt_s);
    void tally(const Contact& contact);
    template <class IsStale>
    void drop_contacts(const IsStale& is_stale);

    const Kernels* kernels_ = nullptr;
    int substep_ = 0;
    std::vector<Member> members_;
    std::vector<ObstacleMotion> motions_;
    std::vector<ObstacleShape> shapes_;
    std::vector<SearchTimer> obstacle_timers_; // by body, then by lattice
    std::vector<SearchTimer> car_timers_;      // by lattice, then by lattice
    std::vector<Contact> contacts_;
    std::vector<Contact> found_;
    std::vector<Touch> touches_;
    std::vector<Pressing> pressings_;
    NearRods near_rods_;
};

} // namespace crumple::lattice
