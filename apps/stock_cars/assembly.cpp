#include "assembly.hpp"

#include "fittings/number_plate.hpp"
#include "geometry/shapes.hpp"

#include <algorithm>

namespace crumple::stock {
namespace {

constexpr std::string_view left_suffix = "_left";

std::string twin_of(const std::string& name) {
    return is_sided(name) ? name.substr(0, name.size() - left_suffix.size()) + "_right" : name;
}

} // namespace

bool is_sided(const std::string& name) {
    return name.ends_with(left_suffix);
}

Assembly::Assembly(const std::string& root_name, Vec3 paint_colour) : paint_colour_(paint_colour) {
    model_.nodes.push_back({.name = root_name});
    model_.textures.push_back(number_plate_picture());
}

void Assembly::declare(const std::string& name, const std::string& parent, Vec3 origin_m) {
    const auto place = [&](const std::string& child_name, const std::string& parent_name, Vec3 position_m) {
        const int parent_index = parent_name.empty() ? 0 : node_index(parent_name);
        ModelNode& node = model_.nodes[node_index(child_name)];
        node.parent = parent_index;
        node.to_world[3] = Vec4(position_m, 1);
    };
    place(name, parent, origin_m);
    if (is_sided(name)) place(twin_of(name), twin_of(parent), {0 - origin_m.x, origin_m.y, origin_m.z});
}

void Assembly::add(const std::string& node, Finish finish, const Mesh& mesh) {
    if (mesh.indices.empty()) return;
    const int material = material_index(finish);
    const int index = node_index(node);
    std::vector<Mesh>& meshes = model_.nodes[index].meshes;
    const auto found = std::ranges::find(meshes, material, &Mesh::material);
    append(found != meshes.end() ? *found : meshes.emplace_back(Mesh{.name = node, .material = material}), mesh);
}

void Assembly::add_pair(const std::string& node, Finish finish, const Mesh& mesh) {
    add(node, finish, mesh);
    add(twin_of(node), finish, mirrored(mesh));
}

int Assembly::node_index(const std::string& name) {
    const auto index = std::ranges::find(model_.nodes, name, &ModelNode::name) - model_.nodes.begin();
    if (index == std::ssize(model_.nodes)) model_.nodes.push_back({.name = name, .parent = 0});
    return int(index);
}

int Assembly::material_index(Finish finish) {
    const auto index = std::ranges::find(finishes_, finish) - finishes_.begin();
    if (index == std::ssize(finishes_)) {
        finishes_.push_back(finish);
        model_.materials.push_back(material_of(finish, paint_colour_));
    }
    return int(index);
}

} // namespace crumple::stock
