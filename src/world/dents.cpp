#include "core/hash.hpp"
#include "dent/shape.hpp"
#include "model/embedding.hpp"
#include "world/dents_state.hpp"
#include "world/zones.hpp"

namespace crumple {
namespace {

// The undented meshes and nodes of a model, which its cars copy at their first dent.
struct DentableKind {
    explicit DentableKind(const CarKind& kind, bool simd = true) {
        const CarModel& model = *kind.model;
        std::vector<DentPrimitive> primitives;
        primitives.reserve(model.meshes.size());
        for (const CarMesh& mesh : model.meshes) {
            primitives.push_back(mesh.wheel >= 0
                                     ? DentPrimitive{.section = 0}
                                     : DentPrimitive{mesh.surface.positions, mesh.surface.normals, mesh.part});
        }
        std::vector<Vec3> nodes_m;
        nodes_m.reserve(model.lattice.nodes.size());
        for (const LatticeNode& node : model.lattice.nodes) nodes_m.push_back(node.position_m);
        meshes = DentableMesh::create(primitives, simd);
        nodes = DentableMesh::create(std::array{DentPrimitive{nodes_m}}, simd);
    }

    Result<DentableMesh> meshes = Error{};
    Result<DentableMesh> nodes = Error{};
};

struct ScalarDentableKind : DentableKind {
    explicit ScalarDentableKind(const CarKind& kind) : DentableKind(kind, false) {}
};

const DentableKind& dentable_kind(const WorldState& world, const Car& car) {
    return world.def.simd ? car.kind->derived<DentableKind>() : car.kind->derived<ScalarDentableKind>();
}

void publish(Car& car, DentableMesh mesh) {
    CarDents& dents = *car.dents;
    std::vector<Vec3> shifts_m(car.kind->model->lattice.nodes.size());
    std::ignore = dents.nodes->add_to(0, shifts_m, {}, {});
    dents.meshes = std::make_shared<const DentedMeshes>(DentedMeshes{std::move(mesh), std::move(shifts_m)});
    dents.collider_is_stale = true;
    ++car.shape_revision;
}

void forget_dents(Car& car) {
    CarDents& dents = *car.dents;
    if (dents.meshes) ++car.shape_revision;
    dents.meshes.reset();
    dents.nodes.reset();
    dents.recent = {};
    car.dented_shape_m = {};
}

// A lattice crushes a bumper through its mounts. A dent only carries it back, which hardly strains them, so they are
// taken to have failed once all have been driven this far in.
void shed_crushed_bumper(WorldState& world, Car& car, int part) {
    constexpr float mount_travel_m = 0.34F;
    const CarModel& model = *car.kind->model;
    const auto is_spent = [&](const Joint& joint) {
        const CellPoint cell(model.lattice, lattice_coordinates(model.lattice, joint.position_m));
        return glm::length(cell.blend([&](int node) { return car.dents->meshes->node_shifts_m[node]; })) >
               mount_travel_m;
    };
    if (model.parts[part].kind != PartKind::bumper || !is_seated(car, part)) return;
    if (std::ranges::all_of(model.parts[part].joints, is_spent)) tear_off(world, car, part);
}

void step_dents(WorldState& world) {
    for (const Hit& hit : world.hits) {
        if (!is_fallback_hit(hit) && (hit.is_crushed || hit.car->damage.model != DamageModel::dent)) continue;
        // It fails only on a contact that is not finite, or on a model with no bodywork, and neither leaves a dent.
        std::ignore = add_dent(world, *hit.car, dent_hit_of(world, hit));
        if (!hit.car->dents || !hit.car->dents->meshes) continue;
        follow_dents(world, *hit.car);
        shed_crushed_bumper(world, *hit.car, hit.spot.part);
    }
    for (const auto& car : world.cars) {
        // Sorting a model's vertices takes milliseconds, which should not fall on the tick of a crash.
        const bool may_fall_back = world.def.lattice_budget > 0 && car->uses_lattice();
        if (car->damage.model == DamageModel::dent || may_fall_back) dentable_kind(world, *car);
        if (car->dents) follow_dents(world, *car);
    }
    if (world.dents) dent_props(world);
}

void describe_dents(const WorldState& /*world*/, const Car& car, CarView& view) {
    if (car.dents) view.dents = car.dents->meshes;
}

void hash_dents(const Car& car, Hasher& hasher) {
    if (!car.dents || !car.dents->meshes) return;
    hasher.add_all(car.dents->meshes->node_shifts_m);
    hasher.add_all(car.dents->meshes->mesh.section_damage());
}

void hash_world(const WorldState& world, Hasher& hasher) {
    if (!world.dents) return;
    for (const DentableProp& prop : world.dents->props) {
        if (prop.dented) hasher.add_all(std::get<TriangleMesh>(*prop.dented).vertices_m);
    }
}

void reset_dents(WorldState& world, Car& car) {
    if (!car.dents) return;
    forget_dents(car);
    follow_dents(world, car);
    if (car.dents->settings == DentSettings{}) car.dents.reset();
}

} // namespace

const System dent_system{.step = step_dents,
                         .describe_car = describe_dents,
                         .hash_car = hash_dents,
                         .hash_world = hash_world,
                         .reset_car = reset_dents};

bool is_fallback_hit(const Hit& hit) {
    // A part that is off its seat takes its own dents, lattice or no lattice.
    return hit.car->is_over_budget && !hit.is_crushed && is_seated(*hit.car, hit.spot.part);
}

CarDents& dents_of(Car& car) {
    if (!car.dents) car.dents = make_state<CarDents>();
    return *car.dents;
}

Result<std::pair<DentableMesh, DentableMesh>> undented_meshes(const WorldState& world, const Car& car) {
    const DentableKind& kind = dentable_kind(world, car);
    if (!kind.meshes) return kind.meshes.error();
    if (!kind.nodes) return kind.nodes.error();
    return std::pair(*kind.meshes, *kind.nodes);
}

Status add_dent(const WorldState& world, Car& car, const CarDentHit& hit) {
    const DentableKind& kind = dentable_kind(world, car);
    if (!kind.meshes) return kind.meshes.error();
    if (!kind.nodes) return kind.nodes.error();
    DentSettings settings = car.dents ? car.dents->settings : DentSettings{};
    settings.total_cap_m = std::min(settings.total_cap_m, car.damage.crush_cap_m);
    DentMask mask;
    if (has_damage_zones(car)) mask.softness = [&](Vec3 undamaged_m) { return zone_softness(car, undamaged_m); };
    mask.reaches = [&](int part) { return hit.loose_part < 0 ? is_seated(car, part) : part == hit.loose_part; };

    DentableMesh mesh = car.dents && car.dents->meshes ? car.dents->meshes->mesh : *kind.meshes;
    const Result<Dent> dent = mesh.hit(hit.hit, settings, mask);
    if (!dent) return dent.error();
    if (dent->depth_m == 0) return {};
    CarDents& dents = dents_of(car);
    if (!dents.nodes) dents.nodes = *kind.nodes;
    if (hit.loose_part < 0) std::ignore = dents.nodes->press(dent::smoothed(*dent), {.softness = mask.softness});
    publish(car, std::move(mesh));
    if (std::ssize(dents.recent) == kept_dent_hits) dents.recent.erase(dents.recent.begin());
    dents.recent.push_back(hit);
    return {};
}

void follow_dents(WorldState& world, Car& car) {
    CarDents& dents = *car.dents;
    const LatticeModel& lattice = car.kind->model->lattice;
    if (dents.meshes && dents.shape_revision != car.shape_revision) {
        car.dented_shape_m = dents.meshes->node_shifts_m;
        for (std::size_t node = 0; node < lattice.nodes.size(); ++node)
            car.dented_shape_m[node] += car.shape_m.empty() ? lattice.nodes[node].position_m : car.shape_m[node];
        dents.shape_revision = car.shape_revision;
        // Whatever else changed the car's shape may have given the host a collider without the dents.
        dents.collider_is_stale = true;
    }
    const bool follows = dents.meshes && dents.settings.collider_follows;
    if (car.live || (follows == dents.collider_is_dented && !(follows && dents.collider_is_stale))) return;
    car.update_collider(world.host, follows ? car.dented_shape_m : car.shape_m);
    dents.collider_is_dented = follows;
    dents.collider_is_stale = false;
}

void fade_dents(WorldState& world, Car& car, float share, Vec3 centre_m, float radius_m) {
    if (!car.dents || !car.dents->meshes || !(share > 0)) return;
    DentableMesh mesh = car.dents->meshes->mesh;
    for (DentableMesh* faded : {&mesh, &*car.dents->nodes}) {
        if (!faded->fade(std::min(share, 1.0F), {centre_m, radius_m})) return;
    }
    if (mesh.is_dented()) {
        publish(car, std::move(mesh));
    } else {
        forget_dents(car);
    }
    follow_dents(world, car);
}

void add_dents(const DentedMeshes& dents, std::span<SkinnedMesh> meshes) {
    for (int index = 0; index < std::ssize(meshes); ++index) {
        SkinnedMesh& mesh = meshes[index];
        if (dents.mesh.is_dented(index))
            std::ignore = dents.mesh.add_to(index, mesh.positions, mesh.normals, mesh.crumpling);
    }
}

} // namespace crumple
