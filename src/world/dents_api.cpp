#include "world/dents_state.hpp"

namespace crumple {

std::vector<Vec3> crushed_nodes_m(const CarView& car) {
    if (!car.dents) return car.nodes_m;
    std::vector<Vec3> nodes_m = car.dents->node_shifts_m;
    for (std::size_t node = 0; node < nodes_m.size(); ++node)
        nodes_m[node] += car.nodes_m.empty() ? car.model->lattice.nodes[node].position_m : car.nodes_m[node];
    return nodes_m;
}

Status set_dent_settings(World& world, CarId car, const DentSettings& settings) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (Status valid = validate_dent_settings(settings); !valid) return valid;
    dents_of(*found).settings = settings;
    return {};
}

std::optional<DentSettings> dent_settings(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return std::nullopt;
    return found->dents ? found->dents->settings : DentSettings{};
}

std::vector<float> section_damage(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return {};
    std::vector<float> damage;
    if (found->dents && found->dents->meshes) {
        const std::span<const float> sections = found->dents->meshes->mesh.section_damage();
        damage.assign(sections.begin(), sections.end());
    }
    damage.resize(found->kind->model->parts.size());
    return damage;
}

std::vector<CarDentHit> recent_dent_hits(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    return found != nullptr && found->dents ? found->dents->recent : std::vector<CarDentHit>();
}

Status dent_car(World& world, CarId car, const CarDentHit& hit) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (hit.loose_part < -1 || hit.loose_part >= std::ssize(found->kind->model->parts))
        return Error{"the car has no such part"};
    if (found->damage.mode == DamageMode::invulnerable) return {};
    if (Status dented = add_dent(WorldState::of(world), *found, hit); !dented) return dented;
    if (found->dents) follow_dents(WorldState::of(world), *found);
    return {};
}

} // namespace crumple
