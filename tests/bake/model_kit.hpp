// Builds and disguises models, for the tests of how the baker understands them.
#pragma once

#include "bake/understand/understand.hpp"
#include "core/failure.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/folders.hpp"

#include <algorithm>

namespace crumple::test::kit {

struct Understood {
    CarModel car;
    BakeReport report;
};

inline Understood understand(const Model& model, const BakeSettings& settings = {}) {
    BakeReport report;
    bake::Draft draft = bake::understand_car(model, settings, report);
    report.warnings = draft.warnings;
    return {std::move(draft.car), std::move(report)};
}

inline bool any_contains(const std::vector<std::string>& texts, std::string_view words) {
    return std::ranges::any_of(texts, [&](const std::string& text) { return text.find(words) != std::string::npos; });
}

inline Model stock_model(const std::string& name) {
    return or_fail(read_model(build_folder() / "share" / "crumple" / "cars" / (name + ".glb")));
}

// The materials of `blank_model`.
enum Finish : std::uint8_t { blue, black, red, clear };

inline Model blank_model() {
    Model model;
    model.materials = {{"m0", {0.1F, 0.2F, 0.7F, 1}},
                       {"m1", {0.02F, 0.02F, 0.02F, 1}},
                       {"m2", {0.7F, 0.01F, 0.01F, 1}},
                       {"m3", {0.1F, 0.1F, 0.1F, 0.4F}}};
    model.materials[clear].alpha_mode = AlphaMode::blend;
    return model;
}

inline void add_polygon(Mesh& mesh, const std::vector<Vec3>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec3 corner : corners) {
        mesh.positions.push_back(corner);
        mesh.normals.push_back(glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])));
    }
    for (std::uint32_t at = 2; at < corners.size(); ++at)
        mesh.indices.insert(mesh.indices.end(), {first, first + at - 1, first + at});
}

// An outline of (z, y) points, all visible from the first, swept from one x to another.
inline Mesh prism(const std::vector<Vec2>& outline, float low_x, float high_x, Finish finish) {
    Mesh mesh{.material = finish};
    std::vector<Vec3> right;
    std::vector<Vec3> left;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2 from = outline[at];
        const Vec2 to = outline[(at + 1) % outline.size()];
        const Vec2 backwards = outline[(outline.size() - at) % outline.size()];
        add_polygon(mesh,
                    {{low_x, from.y, from.x}, {high_x, from.y, from.x}, {high_x, to.y, to.x}, {low_x, to.y, to.x}});
        right.emplace_back(low_x, from.y, from.x);
        left.emplace_back(high_x, backwards.y, backwards.x);
    }
    add_polygon(mesh, right);
    add_polygon(mesh, left);
    return mesh;
}

inline Mesh box(Vec3 low, Vec3 high, Finish finish) {
    return prism({{low.z, low.y}, {high.z, low.y}, {high.z, high.y}, {low.z, high.y}}, low.x, high.x, finish);
}

inline Mesh cylinder(float radius, float width, int sides = 16) {
    std::vector<Vec2> outline;
    for (int side = 0; side < sides; ++side) {
        const float angle_rad = 2 * pi * static_cast<float>(side) / static_cast<float>(sides);
        outline.push_back(radius * Vec2(trig::cos(angle_rad), trig::sin(angle_rad)));
    }
    return prism(outline, -width / 2, width / 2, black);
}

inline ModelNode& add(Model& model, Mesh mesh, Vec3 position = Vec3(0), float yaw_rad = 0) {
    Mat4 to_world = glm::mat4_cast(trig::rotation({0, 1, 0}, yaw_rad));
    to_world[3] = Vec4(position, 1);
    return model.nodes.emplace_back(
        ModelNode{"n" + std::to_string(model.nodes.size()), -1, to_world, {std::move(mesh)}});
}

inline void add_axle(Model& model, float z, float half_track = 0.78F, float radius = 0.32F, float steer_rad = 0,
                     int sides = 16) {
    for (const float x : {half_track, -half_track})
        add(model, cylinder(radius, 0.22F, sides), {x, radius, z}, steer_rad);
}

// A nameless saloon body, 4.4 m long, with dark side windows and red tail lamps.
inline Model saloon_body() {
    Model model = blank_model();
    add(model, prism({{0, 0.25F},
                      {2.2F, 0.3F},
                      {2.2F, 0.7F},
                      {0.95F, 0.9F},
                      {0.3F, 1.42F},
                      {-1, 1.42F},
                      {-1.5F, 1},
                      {-2.19F, 0.95F},
                      {-2.19F, 0.3F}},
                     -0.85F, 0.85F, blue));
    for (const float side : {1.0F, -1.0F}) {
        add(model, box({-0.15F, 0.7F, -2.2F}, {0.15F, 0.85F, -2.15F}, red), {0.6F * side, 0, 0});
        add(model, box({-0.005F, 1, -0.9F}, {0.005F, 1.35F, 0.3F}, black), {0.85F * side, 0, 0});
    }
    return model;
}

inline Model saloon() {
    Model model = saloon_body();
    add_axle(model, 1.35F);
    add_axle(model, -1.3F);
    return model;
}

inline Model transformed(Model model, const Mat4& change) {
    for (ModelNode& node : model.nodes) {
        node.to_world = change * node.to_world;
        if (node.animated_axis) node.animated_axis = glm::normalize(Mat3(change) * *node.animated_axis);
    }
    return model;
}

inline Quat any_rotation(Random& random) {
    return glm::normalize(
        Quat(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)));
}

inline Model renamed(Model model, Random& random) {
    const auto any_name = [&] {
        std::string name;
        for (int letter = 0; letter < 8; ++letter) name += static_cast<char>('a' + random.below(26));
        return name;
    };
    for (Material& material : model.materials) material.name = any_name();
    for (ModelNode& node : model.nodes) {
        node.name = any_name();
        for (Mesh& mesh : node.meshes) mesh.name = node.name;
    }
    return model;
}

// One node, with one mesh for each material. Custom properties and UVs are lost.
inline Model merged(Model model) {
    std::vector<Mesh> meshes(model.materials.size());
    for (const ModelNode& node : model.nodes) {
        for (const Mesh& mesh : node.meshes) {
            Mesh& into = meshes[mesh.material];
            into.material = mesh.material;
            for (const std::uint32_t index : mesh.indices)
                into.indices.push_back(index + static_cast<std::uint32_t>(into.positions.size()));
            for (const Vec3 position : mesh.positions) into.positions.emplace_back(node.to_world * Vec4(position, 1));
            for (const Vec3 normal : mesh.normals) into.normals.push_back(glm::normalize(Mat3(node.to_world) * normal));
        }
    }
    std::erase_if(meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    model.nodes = {{"merged", -1, Mat4(1), std::move(meshes)}};
    return model;
}

inline std::size_t triangles_of(const CarModel& car, std::optional<MeshRole> role = {}) {
    std::size_t indices = 0;
    for (const CarMesh& mesh : car.meshes)
        indices += mesh.role == role.value_or(mesh.role) ? mesh.surface.indices.size() : 0;
    return indices / 3;
}

} // namespace crumple::test::kit
