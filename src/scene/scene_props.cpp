#include "scene/scene_props.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"

#include <crumple/model_file.hpp>

#include <algorithm>
#include <charconv>

namespace crumple::scene {
namespace {

using formats::TomlTable;

constexpr float smallest_m = 0.001F;
constexpr float fastest_prop_kmh = 720;
constexpr int most_terrain_samples = 1024;
constexpr float radians_per_degree = pi / 180;

float required_size_m(const TomlTable& table, std::string_view key) {
    table.require(key);
    return *table.number(key, smallest_m, farthest_m);
}

Vec3 required_box_m(const TomlTable& table) {
    table.require("size_m");
    return *table.vector("size_m", smallest_m, farthest_m);
}

// It rises along +Z, and its origin is the middle of its base.
TriangleMesh ramp(Vec3 size_m) {
    const float x = size_m.x / 2;
    const float z = size_m.z / 2;
    return {{{-x, 0, -z}, {x, 0, -z}, {-x, 0, z}, {x, 0, z}, {-x, size_m.y, z}, {x, size_m.y, z}},
            {0, 4, 5, 0, 5, 1, 2, 3, 5, 2, 5, 4, 0, 2, 4, 1, 5, 3, 0, 1, 3, 0, 3, 2}};
}

TriangleMesh mesh_from_file(const TomlTable& table, const std::filesystem::path& folder) {
    table.require("file");
    const Result<Model> model = read_model(path_beside(folder, *table.text("file")));
    if (!model) table.refuse("file", "cannot be used: " + model.error().message);
    TriangleMesh joined;
    for (const ModelNode& node : model->nodes) {
        const bool mirrored = glm::determinant(node.to_world) < 0;
        for (const Mesh& mesh : node.meshes) {
            const auto first = static_cast<std::uint32_t>(joined.vertices_m.size());
            for (const Vec3 position : mesh.positions)
                joined.vertices_m.emplace_back(node.to_world * Vec4(position, 1));
            for (const std::uint32_t index : mesh.indices) joined.indices.push_back(first + index);
            if (mirrored) std::reverse(joined.indices.end() - std::ssize(mesh.indices), joined.indices.end());
        }
    }
    return joined;
}

// Rolling hills that sink to nothing at the border, so that a car can drive on to them from level ground.
std::vector<float> hills_m(const TomlTable& table, int samples, float cell_m) {
    constexpr int wave_count = 4;
    const float height_m = table.number("height_m", 0, 1000).value_or(0);
    const float wavelength_m = table.number("wavelength_m", 0.1F, farthest_m).value_or(20);
    Random random(table.integer("seed", 0, std::numeric_limits<int>::max()).value_or(0));
    std::array<Vec3, wave_count> waves{};
    for (Vec3& wave : waves) {
        const float heading_rad = random.between(0, 2 * pi);
        const float rad_per_cell = random.between(0.6F, 1.4F) * 2 * pi * cell_m / wavelength_m;
        wave = {rad_per_cell * trig::cos(heading_rad), rad_per_cell * trig::sin(heading_rad),
                random.between(0, 2 * pi)};
    }
    const auto fade = [&](int at) {
        return glm::smoothstep(0.0F, 0.2F,
                               static_cast<float>(std::min(at, samples - 1 - at)) / static_cast<float>(samples));
    };
    std::vector<float> heights_m;
    for (int z = 0; z < samples; ++z) {
        for (int x = 0; x < samples; ++x) {
            float level = 0.5F;
            for (const Vec3 wave : waves) level += trig::sin(glm::dot(wave, Vec3(x, z, 1))) / (2 * wave_count);
            heights_m.push_back(height_m * level * fade(x) * fade(z));
        }
    }
    return heights_m;
}

HeightField terrain(const TomlTable& table) {
    table.require("samples");
    HeightField field{*table.integer("samples", 4, most_terrain_samples),
                      table.number("cell_m", 0.05F, 100).value_or(0.5F)};
    const auto listed_m = table.numbers("heights_m", -farthest_m, farthest_m);
    field.heights_m = listed_m ? *listed_m : hills_m(table, field.samples, field.cell_m);
    if (std::ssize(field.heights_m) != field.samples * field.samples) {
        table.refuse("heights_m",
                     "must have " + std::to_string(field.samples * field.samples) + " numbers, one for each sample");
    }
    return field;
}

// The listed surfaces lie in equal bands of height, lowest first.
std::vector<SurfaceId> terrain_cells(const TomlTable& table, const HeightField& field) {
    std::vector<SurfaceId> bands;
    for (const std::string& name : table.texts("surfaces").value_or(std::vector<std::string>())) {
        const Result<SurfaceId> surface = builtin_surface_named(name);
        if (!surface) table.refuse("surfaces", "cannot be used: " + surface.error().message);
        bands.push_back(*surface);
    }
    std::vector<SurfaceId> cells;
    if (bands.empty()) return cells;
    const auto [lowest_m, highest_m] = std::ranges::minmax(field.heights_m);
    for (int z = 0; z + 1 < field.samples; ++z) {
        for (int x = 0; x + 1 < field.samples; ++x) {
            const float level =
                (field.heights_m[z * field.samples + x] - lowest_m) / std::max(highest_m - lowest_m, smallest_m);
            cells.push_back(
                bands[std::min(static_cast<std::size_t>(level * static_cast<float>(bands.size())), bands.size() - 1)]);
        }
    }
    return cells;
}

Shape read_shape(const TomlTable& table, const std::filesystem::path& folder) {
    const std::vector<std::string> kinds = {"box", "cylinder", "sphere", "ramp", "mesh", "terrain"};
    table.require("shape");
    const std::string& kind = kinds[*table.choice("shape", kinds)];
    if (kind == "box") return Box{required_box_m(table)};
    if (kind == "cylinder") return Cylinder{required_size_m(table, "radius_m"), required_size_m(table, "height_m")};
    if (kind == "sphere") return Sphere{required_size_m(table, "radius_m")};
    if (kind == "ramp") return ramp(required_box_m(table));
    if (kind == "mesh") return mesh_from_file(table, folder);
    return terrain(table);
}

} // namespace

Pose read_pose(const TomlTable& table) {
    const auto turn = [&](std::string_view key, Vec3 axis) {
        return trig::rotation(axis, table.number(key, -360, 360).value_or(0) * radians_per_degree);
    };
    const Vec3 position_m = table.vector("position_m", -farthest_m, farthest_m).value_or(Vec3(0));
    const Quat yaw = turn("yaw_deg", {0, 1, 0});
    const Quat pitch = turn("pitch_deg", {1, 0, 0});
    return {position_m, yaw * pitch * turn("roll_deg", {0, 0, 1})};
}

BodyState read_body_state(const TomlTable& table) {
    const Pose pose = read_pose(table);
    const auto speed_kmh = table.number("speed_kmh", -fastest_prop_kmh, fastest_prop_kmh);
    const auto velocity_kmh = table.vector("velocity_kmh", -fastest_prop_kmh, fastest_prop_kmh);
    if (speed_kmh && velocity_kmh) table.refuse("velocity_kmh", "and speed_kmh both set the speed; keep one");
    return {pose, velocity_kmh.value_or(pose.rotation * Vec3(0, 0, speed_kmh.value_or(0))) / kmh_per_mps,
            table.vector("spin_deg_per_s", -1440, 1440).value_or(Vec3(0)) * radians_per_degree};
}

std::optional<Vec3> read_colour(const TomlTable& table) {
    const auto text = table.text("colour");
    if (!text) return std::nullopt;
    unsigned bits = 0;
    const char* end = text->data() + text->size();
    if (text->size() != 7 || text->front() != '#' || std::from_chars(text->data() + 1, end, bits, 16).ptr != end) {
        table.refuse("colour", "must look like \"#c83218\"");
    }
    const Vec3 encoded = Vec3(bits >> 16U, bits >> 8U & 255U, bits & 255U) / 255.0F;
    return glm::pow(encoded, Vec3(2.2F));
}

std::optional<SurfaceId> read_surface(const TomlTable& table) {
    std::vector<std::string> names;
    for (const SurfaceDef& surface : builtin_surfaces()) names.push_back(surface.name);
    const auto chosen = table.choice("surface", names);
    return chosen ? std::optional(builtin_surfaces()[*chosen].id) : std::nullopt;
}

std::filesystem::path path_beside(const std::filesystem::path& folder, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return folder / written;
}

SceneProp read_prop(const TomlTable& table, const std::filesystem::path& folder) {
    SceneProp prop{{read_shape(table, folder), read_body_state(table)}, read_surface(table)};
    const BodyState& state = prop.body.state;
    const auto mass_kg = table.number("mass_kg", 0.001F, 1e7F);
    const bool moves = state.velocity_mps != Vec3(0) || state.spin_radps != Vec3(0);
    prop.body.motion = mass_kg ? Motion::dynamic : moves ? Motion::kinematic : Motion::fixed;
    prop.body.mass_kg = mass_kg.value_or(prop.body.mass_kg);
    prop.body.friction = table.number("friction", 0, 4).value_or(prop.body.friction);
    prop.colour = read_colour(table).value_or(prop.colour);
    prop.dent_toughness = table.number("dent_toughness", 0.01F, 1000).value_or(0);
    prop.collider_follows_dents = table.flag("collider_follows_dents").value_or(false);
    if (prop.collider_follows_dents) table.require("dent_toughness");
    if (const auto* field = std::get_if<HeightField>(&prop.body.shape)) prop.cells = terrain_cells(table, *field);
    return prop;
}

} // namespace crumple::scene
