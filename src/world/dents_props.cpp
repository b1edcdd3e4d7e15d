// Barrels, guard rails and other bodies of the host that cars dent.
#include "core/geometry.hpp"
#include "dent/prop_mesh.hpp"
#include "world/by_car.hpp"
#include "world/dents_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float edges_per_wrinkle = 12;
constexpr float unit_strength_j = 5000; // at toughness 1
constexpr float widest_m = 5;
constexpr float longest_wrinkle_m = 2;
constexpr Vec2 half_bumper_m{0.3F, 0.04F};

// The contact is found where the car is, which can be a tick's travel short of the prop.
Vec3 struck_point_m(const DentableProp& prop, Vec3 point_m) {
    const bool meets_dents = prop.dented && prop.settings.collider_follows;
    const std::vector<Vec3>& solid_m = (meets_dents ? std::get<TriangleMesh>(*prop.dented) : prop.built).vertices_m;
    const auto nearest =
        std::ranges::min_element(solid_m, {}, [&](Vec3 at_m) { return length_squared(at_m - point_m); });
    return prop.built.vertices_m[nearest - solid_m.begin()];
}

// Thicker metal spreads a blow and folds less, so a rail bows where a drum would cave in.
float spread_of(const DentableProp& prop) {
    return std::sqrt(std::max(prop.toughness, 1.0F));
}

DentHit hit_of(const WorldState& world, const DentableProp& prop, const Event& impact) {
    const Quat to_prop = glm::conjugate(prop.pose.rotation);
    const float spread = spread_of(prop);
    const Vec2 patch_m = half_bumper_m * Vec2(std::sqrt(spread), spread);
    DentHit hit{.point_m = struck_point_m(prop, prop.pose.to_local(impact.point_m)),
                .direction = to_prop * -impact.normal,
                .strength = std::sqrt(impact.energy_j / (unit_strength_j * prop.toughness)),
                .radius_m = std::min(prop.settings.radius_m * spread, widest_m),
                .patch_low_m = -patch_m,
                .patch_high_m = patch_m,
                .speed_mps = impact.closing_speed_mps,
                .seed = static_cast<std::uint32_t>(world.def.seed) + prop.body.value,
                .time_s = world.time_s};
    const Car* car = world.find(impact.car);
    if (car == nullptr) return hit;
    const auto contacts = contacts_of(world, *car);
    const auto contact = std::ranges::find(contacts, prop.body, &CarContact::other);
    if (contact == contacts.end()) return hit;
    const Vec3 heading = direction_or(to_prop * (*contact)->velocity_mps, Vec3(0));
    hit.slide = heading - hit.direction * glm::dot(heading, hit.direction);
    hit.shear = std::min(glm::length(hit.slide), 1.0F);
    return hit;
}

void dent_prop(WorldState& world, DentableProp& prop, const Event& impact) {
    DentSettings settings = prop.settings;
    settings.wrinkle_m = std::min(settings.wrinkle_m * spread_of(prop), longest_wrinkle_m);
    settings.noise /= spread_of(prop);
    const Result<Dent> dent = prop.mesh.hit(hit_of(world, prop, impact), settings);
    if (!dent || dent->depth_m == 0) return;
    TriangleMesh dented = prop.built;
    std::ignore = prop.mesh.write(0, dented.vertices_m, {});
    if (prop.settings.collider_follows)
        world.host.set_collider(prop.body,
                                {dent::sliced_hulls(prop.built, dented.vertices_m), world.host.mass_of(prop.body)});
    prop.dented = std::make_shared<const Shape>(std::move(dented));
}

std::vector<Vec3> vertex_normals(const TriangleMesh& mesh) {
    std::vector<Vec3> normals(mesh.vertices_m.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner_m = [&](int corner) { return mesh.vertices_m[mesh.indices[first + corner]]; };
        const Vec3 normal = direction_or(glm::cross(corner_m(1) - corner_m(0), corner_m(2) - corner_m(0)), Vec3(0));
        for (int corner = 0; corner < 3; ++corner) normals[mesh.indices[first + corner]] += normal;
    }
    for (Vec3& normal : normals) normal = direction_or(normal, Vec3(0));
    return normals;
}

auto place_of(std::vector<DentableProp>& props, BodyId body) {
    return std::ranges::lower_bound(props, body, {}, &DentableProp::body);
}

} // namespace

// Events, unlike hits, are raised for invulnerable cars too.
void dent_props(WorldState& world) {
    std::vector<DentableProp>& props = world.dents->props;
    std::erase_if(props, [&](const DentableProp& prop) { return !world.host.has_body(prop.body); });
    for (const Event& event : world.events) {
        const bool is_of_this_tick = event.time_s >= world.time_s;
        if (event.type != EventType::impact || !is_of_this_tick) continue;
        const auto prop = place_of(props, event.other_body);
        if (prop != props.end() && prop->body == event.other_body) dent_prop(world, *prop, event);
    }
    for (DentableProp& prop : props) prop.pose = world.host.state(prop.body).pose;
}

Result<DentableMesh> undented_prop_mesh(const TriangleMesh& built, bool simd) {
    const std::vector<Vec3> normals = vertex_normals(built);
    return DentableMesh::create(std::array{DentPrimitive{built.vertices_m, normals}}, simd);
}

Status make_dentable(World& world, BodyId body, const DentablePropDef& def) {
    WorldState& state = WorldState::of(world);
    if (!state.host.has_body(body)) return Error{"there is no such body in this world"};
    if (state.car_of(body) != nullptr) return Error{"a car is dented by its damage model, and cannot be made a prop"};
    if (!(def.toughness >= 0.01F && def.toughness <= 1000))
        return Error{"a prop's toughness must be from 0.01 to 1000"};
    if (Status valid = validate_dent_settings(def.settings); !valid) return valid;
    Result<TriangleMesh> built = dent::fine_mesh(def.shape, def.settings.wrinkle_m / edges_per_wrinkle);
    if (!built) return built.error();
    Result<DentableMesh> mesh = undented_prop_mesh(*built, state.def.simd);
    if (!mesh) return mesh.error();

    if (!state.dents) state.dents = make_state<WorldDents>();
    std::vector<DentableProp>& props = state.dents->props;
    DentableProp prop{
        body, def.toughness, def.settings, *std::move(built), *std::move(mesh), nullptr, state.host.state(body).pose};
    const auto place = place_of(props, body);
    if (place == props.end() || place->body != body) {
        props.insert(place, std::move(prop));
        return {};
    }
    if (place->dented && place->settings.collider_follows)
        state.host.set_collider(body,
                                {dent::sliced_hulls(prop.built, prop.built.vertices_m), state.host.mass_of(body)});
    *place = std::move(prop);
    return {};
}

std::shared_ptr<const Shape> dented_prop_shape(const World& world, BodyId body) {
    if (!WorldState::of(world).dents) return nullptr;
    std::vector<DentableProp>& props = WorldState::of(world).dents->props;
    const auto prop = place_of(props, body);
    return prop != props.end() && prop->body == body ? prop->dented : nullptr;
}

} // namespace crumple
