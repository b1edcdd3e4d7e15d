// The dents of the `dent` damage model, and of props.
#include "dent/saved.hpp"
#include "world/dents_state.hpp"
#include "world/saves/systems.hpp"

namespace crumple {
namespace {

void transfer_recent(Archive& archive, std::vector<CarDentHit>& hits, const Car& car) {
    archive.list(hits, [&](CarDentHit& hit) {
        dent::transfer_hit(archive, hit.hit);
        archive.within(hit.loose_part, -1, static_cast<int>(car.kind->model->parts.size()) - 1);
    });
    archive.require(hits.size() <= kept_dent_hits, "it has too many recent dents");
}

void write_dents(Archive& archive, const Car& car, Precision precision) {
    const bool exact = precision == Precision::exact;
    dent::Saved::transfer_mesh(archive, for_writing(car.dents->meshes->mesh), exact);
    dent::Saved::transfer_mesh(archive, *car.dents->nodes, exact);
    transfer_recent(archive, car.dents->recent, car);
}

// Only its meshes, nodes and recent hits are filled in.
CarDents read_meshes(Archive& archive, const WorldState& world, const Car& car, Precision precision) {
    auto [mesh, nodes] = or_fail(undented_meshes(world, car));
    dent::Saved::transfer_mesh(archive, mesh, precision == Precision::exact);
    dent::Saved::transfer_mesh(archive, nodes, precision == Precision::exact);
    std::vector<Vec3> shifts_m(car.kind->model->lattice.nodes.size());
    or_fail(nodes.add_to(0, shifts_m, {}, {}));
    CarDents dents{.meshes = std::make_shared<const DentedMeshes>(DentedMeshes{std::move(mesh), std::move(shifts_m)}),
                   .nodes = std::move(nodes)};
    transfer_recent(archive, dents.recent, car);
    return dents;
}

void take_meshes(CarDents& dents, const CarDents& read) {
    dents.meshes = read.meshes;
    dents.nodes = read.nodes;
    dents.recent = read.recent;
}

SectionChange read_dents(Archive* archive, WorldState& world, Car& car, Precision precision) {
    if (archive == nullptr) return [&world, &car] { dent_system.reset_car(world, car); };
    return [&world, &car, read = read_meshes(*archive, world, car, precision)] {
        take_meshes(dents_of(car), read);
        ++car.shape_revision;
        follow_dents(world, car);
    };
}

DentableProp transfer_prop(Archive& archive, const DentableProp* known, bool simd) {
    BodyId body = known != nullptr ? known->body : BodyId();
    TriangleMesh built = known != nullptr ? known->built : TriangleMesh();
    archive(body, built);
    DentableProp prop =
        known != nullptr ? *known
                         : DentableProp{.body = body, .built = built, .mesh = or_fail(undented_prop_mesh(built, simd))};
    archive.within(prop.toughness, 0.01F, 1000);
    archive(prop.pose);
    dent::transfer_settings(archive, prop.settings);
    dent::Saved::transfer_mesh(archive, prop.mesh, true);
    if (archive.flag(prop.dented != nullptr) && archive.is_reading()) {
        or_fail(prop.mesh.write(0, built.vertices_m, {}));
        prop.dented = std::make_shared<const Shape>(std::move(built));
    }
    return prop;
}

} // namespace

const SectionFormat dents_section{[](const Car& car) { return !car.dents || !car.dents->meshes; }, write_dents,
                                  read_dents};

void transfer_car_dents(Archive& archive, const WorldState& world, Car& car, Depth depth) {
    if (!transfer_presence(archive, car.dents)) return;
    CarDents& dents = *car.dents;
    dent::transfer_settings(archive, dents.settings);
    archive(dents.shape_revision, dents.collider_is_dented, dents.collider_is_stale);
    if (!archive.flag(dents.meshes != nullptr) || depth == Depth::outline) return;
    if (archive.is_reading()) {
        take_meshes(dents, read_meshes(archive, world, car, Precision::exact));
    } else {
        write_dents(archive, car, Precision::exact);
    }
}

void transfer_world_dents(Archive& archive, WorldState& world, Depth depth) {
    if (!transfer_presence(archive, world.dents)) return;
    std::vector<DentableProp>& props = world.dents->props;
    const std::size_t count = archive.count(props.size());
    for (std::size_t index = 0; depth == Depth::whole && index < count; ++index) {
        DentableProp prop = transfer_prop(archive, archive.is_reading() ? nullptr : &props[index], world.def.simd);
        if (!archive.is_reading()) continue;
        archive.require(props.empty() || props.back().body < prop.body, "its props are out of order");
        props.push_back(std::move(prop));
    }
}

} // namespace crumple
