#include "core/failure.hpp"
#include "model/car_fields.hpp"
#include "model/embedding.hpp"

#include <crumple/car_file.hpp>

#include <algorithm>
#include <cmath>

namespace crumple {
namespace {

constexpr float largest_number = 1e15F; // its square is still finite
constexpr float furthest_m = 1000;
constexpr float least_size_m = 1e-3F;
constexpr float least_mass_kg = 1e-4F;
constexpr float most_mass_kg = 1e7F;
constexpr float least_stiffness_n_per_m = 1e-3F; // the solver divides by it
constexpr float furthest_embedding = 1000;       // in cells; a mirror or an aerial may lie outside the lattice
constexpr int most_nodes_along_axis = 64;
constexpr int most_nodes = 4096;
constexpr int most_atlas_size = 16384;
constexpr std::size_t most_wheels = 32;
constexpr std::size_t most_levels = 16;

void require(bool holds, const char* fault) {
    if (!holds) throw Failure(fault);
}

// Each of these is false for NaN.
bool between(float value, float low, float high) {
    return value >= low && value <= high;
}

template <class Vec>
bool within(const Vec& vector, float reach) {
    bool inside = true;
    for (int axis = 0; axis < Vec::length(); ++axis) inside &= std::abs(vector[axis]) <= reach;
    return inside;
}

bool all_within(const std::vector<Vec3>& vectors, float reach) {
    return std::ranges::all_of(vectors, [&](Vec3 vector) { return within(vector, reach); });
}

bool is_unit(const auto& vector) {
    return between(glm::length(vector), 0.99F, 1.01F);
}

bool names_one_of(int index, const auto& list) {
    return index >= 0 && static_cast<std::size_t>(index) < list.size();
}

bool names_none_or_one_of(int index, const auto& list) {
    return index == -1 || names_one_of(index, list);
}

// Checks what holds for a value wherever it stands.
struct EveryValue {
    void operator()(const auto&... values) { (check(values), ...); }

    template <class T>
    void check(const T& value) {
        if constexpr (std::same_as<T, float>) {
            require(std::abs(value) <= largest_number, "a number is not finite, or is absurdly large");
        } else if constexpr (model::List<T>) {
            require(model::Plain<typename T::value_type> || value.size() <= model::most_records, "a list is too long");
            for (const auto& entry : value) check(entry);
        } else if constexpr (!std::is_scalar_v<T> && model::Plain<T>) {
            for (int axis = 0; axis < T::length(); ++axis) check(value[axis]);
        } else if constexpr (!std::is_scalar_v<T>) {
            model::fields(value, *this);
        }
    }
};

// Puts the entry's kind and number in front of any fault.
template <class Entry, class Check>
void check_each(const char* kind, const std::vector<Entry>& entries, const Check& check) {
    EveryValue every_value;
    for (std::size_t number = 0; number < entries.size(); ++number) {
        try {
            every_value(entries[number]);
            check(entries[number]);
        } catch (const Failure& fault) {
            throw Failure(std::string(kind) + " " + std::to_string(number) + ": " + fault.what());
        }
    }
}

void check_material(const CarModel& car, const Material& material) {
    require(material.alpha_mode <= AlphaMode::blend, "its alpha mode is unknown");
    for (const TextureUse* use : {&material.base_colour_map, &material.metallic_roughness_map, &material.normal_map,
                                  &material.occlusion_map, &material.emissive_map}) {
        require(names_none_or_one_of(use->texture, car.textures), "its texture does not exist");
        require(use->uv_set >= 0, "its UV set is negative");
        require(use->wrap_u <= TextureWrap::mirror && use->wrap_v <= TextureWrap::mirror, "its wrapping is unknown");
    }
}

void check_triangles(const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    require(indices.size() % 3 == 0, "its indices do not make whole triangles");
    require(indices.empty() || std::ranges::max(indices) < vertex_count, "an index is past its last vertex");
}

void check_mesh(const CarModel& car, const CarMesh& mesh) {
    const Mesh& surface = mesh.surface;
    require(names_one_of(surface.material, car.materials), "its material does not exist");
    require(mesh.role <= MeshRole::wheel, "its role is unknown");
    require(names_one_of(mesh.part, car.parts), "its part does not exist");
    require(names_none_or_one_of(mesh.pane, car.panes), "its pane does not exist");
    require(names_none_or_one_of(mesh.lamp, car.lamps), "its lamp does not exist");
    require(names_none_or_one_of(mesh.wheel, car.wheels), "its wheel does not exist");
    require(mesh.role != MeshRole::wheel || mesh.wheel >= 0, "it is part of a wheel, but names none");
    require(mesh.stages != 0, "it is shown at no stage");

    const std::size_t vertex_count = surface.positions.size();
    const auto complete = [&](const auto& values) { return values.size() == vertex_count; };
    require(complete(surface.normals), "its normals do not match its vertices");
    require(std::ranges::all_of(surface.uv_sets, complete), "a UV set does not match its vertices");
    require(surface.colours.empty() || complete(surface.colours), "its colours do not match its vertices");
    require(mesh.atlas_uvs.empty() || complete(mesh.atlas_uvs), "its atlas UVs do not match its vertices");
    require(complete(mesh.embedding) || (mesh.wheel >= 0 && mesh.embedding.empty()),
            "its embedding does not match its vertices");
    require(all_within(surface.positions, furthest_m), "a vertex is far from the car");
    require(all_within(mesh.embedding, furthest_embedding), "a vertex is far outside the lattice");
    require(std::ranges::all_of(mesh.atlas_uvs, [](Vec2 uv) { return between(uv.x, 0, 1) && between(uv.y, 0, 1); }),
            "a vertex is outside the paint atlas");

    check_triangles(surface.indices, vertex_count);
    require(mesh.coarser_indices.size() <= most_levels, "it has more than 16 coarser levels of detail");
    require(mesh.coarser_indices.size() == car.meshes[0].coarser_indices.size(),
            "it has a different number of levels of detail from the first mesh");
    for (const std::vector<std::uint32_t>& level : mesh.coarser_indices) check_triangles(level, vertex_count);
}

void check_part(const Part& part) {
    require(part.kind <= PartKind::fender && part.origin <= PartOrigin::cut, "its kind or origin is unknown");
    require(between(part.mass_kg, 0, most_mass_kg), "its mass is out of range");
    check_each("joint", part.joints, [](const Joint& joint) {
        require(joint.kind <= JointKind::mount, "its kind is unknown");
        require(within(joint.position_m, furthest_m), "it is far from the car");
        require(joint.kind != JointKind::hinge || is_unit(joint.axis), "its axis is not a unit vector");
    });
}

void check_fittings(const CarModel& car) {
    const auto check_place = [&](int part, Vec3 position_m) {
        require(names_one_of(part, car.parts), "its part does not exist");
        require(within(position_m, furthest_m), "it is far from the car");
    };
    check_each("pane", car.panes, [&](const Pane& pane) {
        check_place(pane.part, pane.centre_m);
        require(pane.kind <= PaneKind::roof, "its kind is unknown");
        require(is_unit(pane.normal), "its normal is not a unit vector");
        require(between(pane.area_m2, 0, furthest_m * furthest_m), "its area is out of range");
    });
    check_each("lamp", car.lamps, [&](const Lamp& lamp) { check_place(lamp.part, lamp.centre_m); });
    check_each("socket", car.sockets, [&](const Socket& socket) {
        check_place(socket.part, socket.pose.position_m);
        require(is_unit(socket.pose.rotation), "its rotation is not a unit quaternion");
    });
}

void check_wheels(const std::vector<Wheel>& wheels) {
    require(wheels.size() <= most_wheels, "the car has more than 32 wheels");
    int last_axle = -1;
    check_each("wheel", wheels, [&](const Wheel& wheel) {
        require(within(wheel.centre_m, furthest_m), "it is far from the car");
        require(between(wheel.radius_m, least_size_m, furthest_m) && between(wheel.width_m, least_size_m, furthest_m),
                "its radius or width is out of range");
        require(wheel.axle == std::max(last_axle, 0) || wheel.axle == last_axle + 1, "its axle is out of order");
        last_axle = wheel.axle;
    });
}

void check_link(const LatticeModel& lattice, const Link& link) {
    require(link.stiffness_n_per_m >= 0 && link.damping_ns_per_m >= 0 && link.yield_n >= 0, "its strength is negative");
    require(link.stiffness_n_per_m == 0 || link.stiffness_n_per_m >= least_stiffness_n_per_m,
            "its stiffness is next to nothing, but not zero");
    const auto number = static_cast<std::size_t>(&link - lattice.links.data());
    const auto first = static_cast<int>(number % lattice.nodes.size());
    const auto& step = link_steps[number / lattice.nodes.size()];
    const GridIndex end = lattice.at(first) + GridIndex(step[0], step[1], step[2]);
    if (end != glm::clamp(end, GridIndex(0), lattice.size - 1)) {
        require(link.stiffness_n_per_m == 0 && link.damping_ns_per_m == 0, "it leaves the lattice");
        return;
    }
    const LatticeNode& a = lattice.nodes[first];
    const LatticeNode& b = lattice.nodes[lattice.index(end)];
    require(glm::distance(a.position_m, b.position_m) >= least_size_m, "its ends coincide");

    // Past this bound even one link alone gains energy in every semi-implicit Euler step.
    const float kick = lattice_step_s * (link.stiffness_n_per_m * lattice_step_s + 2 * link.damping_ns_per_m);
    require(kick * (1 / a.mass_kg + 1 / b.mass_kg) <= 4, "it is too stiff for the mass of its nodes");
}

void check_lattice(const LatticeModel& lattice) {
    const GridIndex size = lattice.size;
    require(size == glm::clamp(size, 2, most_nodes_along_axis), "the lattice must have 2 to 64 nodes along each axis");
    const int node_count = size.x * size.y * size.z;
    require(node_count <= most_nodes, "the lattice has more than 4,096 nodes");
    require(std::ssize(lattice.nodes) == node_count, "the lattice's nodes do not match its size");
    require(std::ssize(lattice.links) == link_directions * node_count, "the lattice must have 9 links for each node");
    check_each("lattice node", lattice.nodes, [](const LatticeNode& node) {
        require(within(node.position_m, furthest_m), "it is far from the car");
        require(between(node.mass_kg, least_mass_kg, most_mass_kg), "its mass is out of range");
        require(node.region <= Region::cabin, "its region is unknown");
    });
    check_each("lattice link", lattice.links, [&](const Link& link) { check_link(lattice, link); });
    for (int node = 0; node < node_count; ++node) {
        for (int corner = 0; corner < 8 && starts_cell(lattice, node); ++corner) {
            require(corner_volume(undamaged_cell(lattice, node), corner) >= least_size_m * least_size_m * least_size_m,
                    "a cell of the lattice is flat or inside out");
        }
    }
}

void check_swap_panels(const CarModel& car) {
    require(car.swap_panels.size() <= model::most_swap_panels, "the car has more than 256 swap panels");
    check_each("swap panel", car.swap_panels, [&](const SwapPanel& panel) {
        require(names_one_of(panel.part, car.parts), "its part does not exist");
        require(within(panel.centre_m, furthest_m), "it is far from the car");
        require(is_unit(panel.normal), "its normal is not a unit vector");
        for (const std::vector<Vec3>* shifts_m : {&panel.damaged_shifts_m, &panel.wrecked_shifts_m}) {
            require(shifts_m->size() == car.lattice.nodes.size(), "its shifts do not match the lattice's nodes");
            require(all_within(*shifts_m, glm::length(car.bounds_m.size())), "a shift is longer than the car");
        }
    });
}

void check_car(const CarModel& car) {
    require(car.vehicle_class <= VehicleClass::bus, "the vehicle class is unknown");
    const Vec3 size_m = car.bounds_m.size();
    require(within(car.bounds_m.low, furthest_m) && within(car.bounds_m.high, furthest_m) &&
                std::min({size_m.x, size_m.y, size_m.z}) >= least_size_m,
            "the car's bounds are out of range");
    require(between(car.mass_kg, least_mass_kg, most_mass_kg), "the car's mass is out of range");
    require(between(car.front_weight_share, 0, 1), "the front weight share is not between 0 and 1");
    require(within(Vec2(car.cabin_front_m, car.cabin_rear_m), furthest_m), "the cabin is far from the car");
    require(within(car.paint_colour, largest_number), "the paint colour is not finite");
    require(car.atlas_size >= 2 && car.atlas_size <= most_atlas_size, "the atlas size is not between 2 and 16,384");
    require(!car.parts.empty(), "the car has no body");
    require(std::max({car.materials.size(), car.textures.size(), car.meshes.size(), car.parts.size(), car.panes.size(),
                      car.lamps.size(), car.sockets.size()}) <= model::most_records,
            "a list is too long");

    check_each("material", car.materials, [&](const Material& material) { check_material(car, material); });
    check_each("part", car.parts, check_part);
    check_fittings(car);
    check_wheels(car.wheels);
    check_lattice(car.lattice);
    check_swap_panels(car);
    check_each("mesh", car.meshes, [&](const CarMesh& mesh) { check_mesh(car, mesh); });
}

} // namespace

Status validate_car(const CarModel& car) {
    try {
        check_car(car);
        return {};
    } catch (const Failure& fault) {
        return Error{fault.what()};
    }
}

} // namespace crumple
