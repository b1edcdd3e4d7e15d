#include "world/parts.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System part_system{};

void move_parts(WorldState& /*world*/) {}
bool is_seated(const Car& /*car*/, int /*part*/) {
    return true;
}
bool is_loose(const Car& /*car*/, int /*part*/) {
    return false;
}
PartOwner owner_of(const WorldState& /*world*/, BodyId /*body*/) {
    return {};
}
Pose part_pose(const Car& car, int /*part*/) {
    return car.state.pose;
}
std::span<const Vec3> part_nodes_m(const Car& car, int /*part*/) {
    return car.shape_m;
}
Vec3 part_velocity_mps(const Car& car, int /*part*/, Vec3 point_m) {
    return car.velocity_at_mps(point_m);
}
void tear_off(WorldState& /*world*/, Car& /*car*/, int /*part*/) {}

} // namespace crumple
