#include "world/debris_crumbs.hpp"

#include "core/geometry.hpp"
#include "debris/emitters.hpp"
#include "world/debris_field.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float landing_cosine = 0.7071F;
constexpr float crumbling_reach_m = 1;
constexpr float crumbling_depth_m = 0.3F;

Region region_at(const LatticeModel& lattice, Vec3 undamaged_m) {
    const auto distance = [&](const LatticeNode& node) { return length_squared(node.position_m - undamaged_m); };
    return std::ranges::min_element(lattice.nodes, {}, distance)->region;
}

// None for glass, and for sheet metal, which bends.
std::optional<Vec3> crumb_colour(const Car& car, const SkinSample& skin) {
    constexpr Vec3 plastic{0.02F, 0.02F, 0.022F};
    constexpr Vec3 bright_trim{0.45F, 0.46F, 0.48F};
    constexpr Vec3 clear_lens{0.8F, 0.82F, 0.85F};
    constexpr Vec3 red_lens{0.6F, 0.015F, 0.01F};
    const CarModel& model = *car.kind->model;
    // A skin sample does not know its material. Most trim is black, and a bright share stands for its chrome.
    if (skin.role == MeshRole::trim) return skin.normal.y > 0.3F ? bright_trim : plastic;
    if (skin.role == MeshRole::lamp) return skin.position_m.z > 0 ? clear_lens : red_lens;
    if (skin.role != MeshRole::paint || model.parts[skin.part].kind != PartKind::bumper) return std::nullopt;
    return car.paint_colour.value_or(model.paint_colour);
}

std::vector<debris::Breakable> breakables_near(const Hit& hit) {
    const Car& car = *hit.car;
    std::vector<debris::Breakable> found;
    for (const SkinSample& skin : car.kind->skin.samples()) {
        const Vec3 offset_m = glm::conjugate(hit.spot.to_undamaged) * (skin.position_m - hit.spot.undamaged_m);
        if (length_squared(offset_m) > crumbling_reach_m * crumbling_reach_m ||
            glm::dot(offset_m, hit.normal) > crumbling_depth_m)
            continue;
        if (skin.part != hit.spot.part && !(is_seated(car, skin.part) && is_seated(car, hit.spot.part))) continue;
        if (const auto colour = crumb_colour(car, skin)) found.push_back({hit.point_m + offset_m, *colour});
    }
    // A model may be all one painted mesh.
    if (found.empty()) found.push_back({hit.point_m, car.paint_colour.value_or(car.kind->model->paint_colour)});
    return found;
}

} // namespace

float breaking_energy_j(Region struck, float energy_j, float toughness) {
    if (struck == Region::cabin) return 0;
    // Half gives way at this energy, which has a soft nose begin to shed at 18 kJ, and the engine's bay at 30 kJ.
    const float half_way_j = toughness * (struck == Region::engine ? 60'000.0F : 14'400.0F);
    return energy_j * (energy_j / (energy_j + half_way_j));
}

void shed_crumbs(WorldState& world, const Hit& hit) {
    if (hit.closing.energy_j < debris::least_breaking_energy_j) return;
    const Vec3 up = direction_or(-world.host.gravity_mps2(), {0, 1, 0});
    if (std::abs(glm::dot(hit.normal, up)) > landing_cosine) return;
    const Car& car = *hit.car;
    const float energy_j = breaking_energy_j(region_at(car.kind->model->lattice, hit.spot.undamaged_m),
                                             hit.closing.energy_j, car.damage.toughness);
    if (energy_j < debris::least_breaking_energy_j) return;
    // Between two cars, what breaks off goes along with both.
    const Car* other = world.car_of(hit.other);
    Vec3 velocity_mps = part_velocity_mps(car, hit.spot.part, hit.point_m);
    if (other != nullptr) velocity_mps = 0.5F * (velocity_mps + other->velocity_at_mps(hit.point_m));
    debris::emit_crumbs(debris_field(world), {hit.point_m, -hit.normal, velocity_mps}, breakables_near(hit), energy_j);
}

} // namespace crumple
