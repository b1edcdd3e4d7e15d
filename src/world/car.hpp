#pragma once

#include "lattice/lattice.hpp"
#include "model/skin_index.hpp"
#include "world/running_gear.hpp"
#include "world/sleep_rule.hpp"
#include "world/system.hpp"
#include "world/wake_rule.hpp"

#include <crumple/traffic.hpp>
#include <crumple/world.hpp>

namespace crumple {

struct CarDents;
struct CarGlass;
struct CarPaint;
struct CarParts;
struct CarRepairs;
struct CarSwaps;
struct CarZones;

// What all cars of one model share, beyond the model itself.
struct CarKind {
    explicit CarKind(SharedCarModel baked);

    SharedCarModel model;
    lattice::Structure structure;
    Collider collider;
    Bounds bounds_m;
    std::vector<Vec3> wheel_coordinates; // in the lattice
    SkinIndex skin;

    // What a system works out once for a model. Made on first use, on the thread that steps the world.
    template <class Derived>
    const Derived& derived() const {
        static char key = 0;
        for (const auto& [known, value] : derived_) {
            if (known == &key) return *static_cast<const Derived*>(value.get());
        }
        const auto made = std::make_shared<const Derived>(*this);
        derived_.emplace_back(&key, made);
        return *made;
    }

private:
    mutable std::vector<std::pair<const void*, std::shared_ptr<const void>>> derived_;
};

struct LostMass {
    int key = 0; // a part's index, or -1 less a wheel's
    float mass_kg = 0;
    Vec3 undamaged_m{0};
};

struct Car {
    Car(CarId new_id, BodyId new_body, std::shared_ptr<const CarKind> shared, const CarDef& def);

    // The hand-overs between the host's rigid body and the lattice. Neither changes momentum or shape.
    void wake(Host& host);
    void sleep(Host& host);
    // The two halves of `sleep`. The first is the slow one, and may run on any thread.
    void prepare_sleep();
    void finish_sleep(Host& host);
    // Reads pose, motion and shape from the live lattice.
    void follow_lattice(float dt_s);
    // Gives a car a shape that no lattice crushed it into, and makes it rigid. Empty stands for undamaged.
    void reshape(Host& host, std::span<const Vec3> new_shape_m, bool collider_follows);
    // Gives the host's body this shape, and the car's present mass. It takes most of a millisecond where much is new.
    void update_collider(Host& host, std::span<const Vec3> collider_shape_m);

    // The lattice's masses and strengths, less what the car has lost.
    const lattice::Structure& structure() const;
    // Call when what `structure` is made from has changed.
    void restructure();
    // Something leaves with `momentum_ns` from `point_m`, in the world. The rest of the momentum stays with the car.
    void lose_mass(Host& host, const LostMass& lost, Vec3 momentum_ns, Vec3 point_m);
    void regain_mass(Host& host, int key);

    bool uses_lattice() const {
        return damage.model == DamageModel::lattice && damage.mode != DamageMode::invulnerable;
    }
    // The shape that mechanics, joints, glass and health answer to.
    std::span<const Vec3> crushed_shape_m() const { return dented_shape_m.empty() ? shape_m : dented_shape_m; }
    Vec3 velocity_at_mps(Vec3 point_m) const {
        return state.velocity_mps + glm::cross(state.spin_radps, point_m - state.pose.to_world(mass.centre_m));
    }

    CarId id;
    BodyId body;
    std::shared_ptr<const CarKind> kind;
    std::optional<Vec3> paint_colour;
    DamageSettings damage;
    CarMotion motion = CarMotion::simulated; // otherwise `state` rules, and the host's body follows it
    RunningGear gear;

    BodyState state;
    BodyState state_before; // at the start of the last tick
    MassProperties mass;
    bool asleep = false;
    std::vector<Vec3> shape_m;        // the nodes in the car's frame; empty while the car is rigid and undented
    std::vector<Vec3> dented_shape_m; // `shape_m` moved by the dents of the `dent` model; empty while there are none
    std::uint32_t shape_revision = 0; // changes whenever either does
    Bounds bounds_m;                  // of the shape

    std::vector<std::vector<Vec3>> hulls_m; // of the host's body; empty while they are the kind's
    std::vector<Vec3> hulled_shape_m;       // from which a lattice's hulls were last cut

    std::vector<LostMass> lost_masses;
    std::unique_ptr<lattice::Structure> own_structure;
    std::unique_ptr<lattice::Lattice> lattice; // made at a hit, and kept if that leaves a dent
    bool live = false;
    bool is_over_budget = false; // it needs its lattice in this tick and may not have it, so hits dent it
    SleepRule sleep_rule;
    WakeRule wake_rule;

    std::vector<BodyLoad> loads; // for the coming tick
    std::vector<FloorSample> floor_trace;

    struct RecentTouch {
        BodyId other;
        int part = 0; // one that is off its seat, or else 0
        double time_s = 0;
    };
    std::vector<RecentTouch> recent_impacts; // so that one crash is one event
    CarId last_hit_by;

    // Each is made when it is first needed.
    Opaque<CarParts> parts = no_state<CarParts>();
    Opaque<CarGlass> glass = no_state<CarGlass>();
    Opaque<CarPaint> paint = no_state<CarPaint>();
    Opaque<CarDents> dents = no_state<CarDents>();
    Opaque<CarSwaps> swaps = no_state<CarSwaps>();
    Opaque<CarZones> zones = no_state<CarZones>();
    Opaque<CarRepairs> repairs = no_state<CarRepairs>();
};

} // namespace crumple
