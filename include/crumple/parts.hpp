// Doors, lids, bumpers and fenders: their joints, opening and shutting them, and what becomes of them once they are
// off. A part is named by its index in CarModel::parts. See docs/joints.md.
#pragma once

#include <crumple/part_profiles.hpp>
#include <crumple/world.hpp>

namespace crumple {

inline constexpr float full_joint_health = 100;

struct JointStatus {
    JointKind kind = JointKind::mount;
    float gap_m = 0;  // between its anchor on the body and its anchor on the part
    float load_n = 0; // as it counts against the joint's strength
    float health = full_joint_health;
    bool holds = true; // false once broken, and for an open latch
};

struct PartStatus {
    PartState state = PartState::seated;
    std::vector<JointStatus> joints; // in the order of Part::joints
    float open_rad = 0;
    float droop_rad = 0;
    BodyId body; // in the host, while the part stands open or is loose
    bool collides_with_car = false;
};

// -1 if there is none of that name.
int find_part(const CarModel& model, std::string_view name);
std::optional<PartStatus> part_status(const World& world, CarId car, int part);

// Swings a door or lid to its open stop, where it stays until it is pushed.
Status open_part(World& world, CarId car, int part);
// Swings it shut. It latches if its latch has more than half its health.
Status shut_part(World& world, CarId car, int part);
// Lets the latch go, and leaves the part to gravity, the wind and the car's motion.
Status unlatch_part(World& world, CarId car, int part);
// Breaks every joint, as a crash would.
Status detach_part(World& world, CarId car, int part);

// Gives a joint its full health. The part must still be on the car.
Status mend_joint(World& world, CarId car, int part, int joint);
// Puts the part back in its place with sound joints, keeping its marks and its glass. It takes the body's shape.
Status refit_part(World& world, CarId car, int part);

// Adds a profile, or retunes every part that uses one of that name.
Status define_part_profile(World& world, const PartProfile& profile);
// Until this is called, a part uses the profile named after its kind.
Status set_part_profile(World& world, CarId car, int part, std::string_view profile);

// By default loose parts stay for ever.
struct LoosePartLimits {
    float lifetime_s = infinity;
    int most = std::numeric_limits<int>::max(); // in the whole world; the oldest go first
};
Status limit_loose_parts(World& world, const LoosePartLimits& limits);

// Whether no part of any car is swinging, falling or about to.
bool are_parts_at_rest(const World& world);

} // namespace crumple
