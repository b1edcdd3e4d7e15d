// The fields of a car in the order of the file, for writing, reading and validation alike.
// Each list is a structured binding, so a struct that gains a field stops compiling until it is listed here.
// Any change to a list needs a new `car_file_version`.
#pragma once

#include <crumple/car_model.hpp>

#include <concepts>
#include <type_traits>

namespace crumple::model {

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

// Calls `visit` with every field of the first argument.
void fields(Is<Bounds> auto& bounds, auto& visit) {
    auto& [low, high] = bounds;
    visit(low, high);
}

void fields(Is<Quat> auto& rotation, auto& visit) {
    visit(rotation.x, rotation.y, rotation.z, rotation.w);
}

void fields(Is<GridIndex> auto& index, auto& visit) {
    visit(index.x, index.y, index.z);
}

void fields(Is<Pose> auto& pose, auto& visit) {
    auto& [position, rotation] = pose;
    visit(position, rotation);
}

void fields(Is<Texture> auto& texture, auto& visit) {
    auto& [name, encoded] = texture;
    visit(name, encoded);
}

void fields(Is<TextureUse> auto& use, auto& visit) {
    auto& [texture, uv_set, offset, scale, rotation, wrap_u, wrap_v, nearest] = use;
    visit(texture, uv_set, offset, scale, rotation, wrap_u, wrap_v, nearest);
}

void fields(Is<Material> auto& material, auto& visit) {
    auto& [name, base_colour, metallic, roughness, emissive, clearcoat, clearcoat_roughness, transmission, normal_scale,
           alpha_mode, alpha_cutoff, double_sided, unlit, base_colour_map, metallic_roughness_map, normal_map,
           occlusion_map, emissive_map] = material;
    visit(name, base_colour, metallic, roughness, emissive, clearcoat, clearcoat_roughness, transmission, normal_scale,
          alpha_mode, alpha_cutoff, double_sided, unlit, base_colour_map, metallic_roughness_map, normal_map,
          occlusion_map, emissive_map);
}

void fields(Is<Mesh> auto& mesh, auto& visit) {
    auto& [name, material, positions, normals, uv_sets, colours, indices] = mesh;
    visit(name, material, positions, normals, uv_sets, colours, indices);
}

// False only for a reader of an older file, which leaves the newer fields at their defaults.
bool has_version(const auto& visit, std::uint32_t version) {
    if constexpr (requires { visit.version; }) return visit.version >= version;
    return true;
}

void fields(Is<CarMesh> auto& mesh, auto& visit) {
    auto& [surface, role, part, pane, lamp, wheel, spins, generated, atlas_uvs, embedding, coarser_indices, stages] =
        mesh;
    visit(surface, role, part, pane, lamp, wheel, spins, generated, atlas_uvs, embedding, coarser_indices);
    if (has_version(visit, 2)) visit(stages);
}

void fields(Is<Joint> auto& joint, auto& visit) {
    auto& [kind, position, axis] = joint;
    visit(kind, position, axis);
}

void fields(Is<Part> auto& part, auto& visit) {
    auto& [name, kind, origin, mass, joints] = part;
    visit(name, kind, origin, mass, joints);
}

void fields(Is<Pane> auto& pane, auto& visit) {
    auto& [name, kind, part, centre, normal, area] = pane;
    visit(name, kind, part, centre, normal, area);
}

void fields(Is<Lamp> auto& lamp, auto& visit) {
    auto& [name, part, centre] = lamp;
    visit(name, part, centre);
}

void fields(Is<Wheel> auto& wheel, auto& visit) {
    auto& [name, centre, radius, width, axle, dual] = wheel;
    visit(name, centre, radius, width, axle, dual);
}

void fields(Is<Socket> auto& socket, auto& visit) {
    auto& [name, part, pose] = socket;
    visit(name, part, pose);
}

void fields(Is<LatticeNode> auto& node, auto& visit) {
    auto& [position, mass, region] = node;
    visit(position, mass, region);
}

void fields(Is<Link> auto& link, auto& visit) {
    auto& [stiffness, damping, yield] = link;
    visit(stiffness, damping, yield);
}

void fields(Is<LatticeModel> auto& lattice, auto& visit) {
    auto& [size, nodes, links] = lattice;
    visit(size, nodes, links);
}

void fields(Is<SwapPanel> auto& panel, auto& visit) {
    auto& [name, part, centre, normal, damaged_shifts, wrecked_shifts] = panel;
    visit(name, part, centre, normal, damaged_shifts, wrecked_shifts);
}

void fields(Is<CarModel> auto& car, auto& visit) {
    auto& [name, vehicle_class, bounds, mass, front_weight_share, rear_engine, cabin_front, cabin_rear, paint_colour,
           atlas_size, materials, textures, meshes, parts, panes, lamps, wheels, sockets, lattice, swap_panels] = car;
    visit(name, vehicle_class, bounds, mass, front_weight_share, rear_engine, cabin_front, cabin_rear, paint_colour,
          atlas_size, materials, textures, meshes, parts, panes, lamps, wheels, sockets, lattice);
    if (has_version(visit, 2)) visit(swap_panels);
}

// Stored exactly as it lies in memory.
template <class T>
concept Plain =
    (std::is_arithmetic_v<T> && !Is<T, bool>) || std::is_enum_v<T> || Is<T, Vec2> || Is<T, Vec3> || Is<T, Vec4>;

// A string or a vector.
template <class T>
concept List = requires(T list) { list.capacity(); };

// The most entries in a list of anything but plain values.
inline constexpr std::size_t most_records = std::size_t{1} << 18U;
inline constexpr std::size_t most_swap_panels = 256;

} // namespace crumple::model
