#include "panels_support.hpp"

#include "bake/finish/mesh_edit.hpp"

#include <algorithm>

namespace crumple::bake::panel_tests {
namespace {

constexpr float wheel_radius = 0.31F;
constexpr float belt = 0.92F;
constexpr float sill = 0.2F;
constexpr std::array axles{1.35F, -1.3F};

struct Station {
    float z;
    float top;
    float half_width;
};

// From the tail to the nose, for a saloon of the default size.
constexpr std::array<Station, 17> stations{{{-2.2F, 0.88F, 0.78F},
                                            {-2.0F, 0.97F, 0.87F},
                                            {-1.66F, 0.98F, 0.9F},
                                            {-1.5F, 0.98F, 0.9F},
                                            {-1.1F, 1.3F, 0.9F},
                                            {-0.94F, 1.42F, 0.9F},
                                            {-0.3F, 1.45F, 0.9F},
                                            {-0.2F, 1.45F, 0.9F},
                                            {0.25F, 1.42F, 0.9F},
                                            {0.75F, 1.1F, 0.9F},
                                            {0.92F, 0.98F, 0.9F},
                                            {0.99F, 0.97F, 0.9F},
                                            {1.15F, 0.96F, 0.9F},
                                            {1.55F, 0.92F, 0.9F},
                                            {1.71F, 0.9F, 0.89F},
                                            {2.05F, 0.84F, 0.85F},
                                            {2.2F, 0.72F, 0.76F}}};
constexpr int ring_points = 7;

// The left half of a cross-section, from the middle of the floor to the middle of the roof.
Vec3 section_point(const Station& station, int point) {
    const bool in_arch = std::ranges::any_of(axles, [&](float z) { return std::abs(station.z - z) < 0.3F; });
    const float waist = std::min(belt, station.top - 0.06F);
    const float lean = 0.35F * (station.top - waist);
    const std::array<Vec2, ring_points> points{
        {{0, sill},
         {0.55F, sill},
         {station.half_width, in_arch ? 0.66F : sill},
         {station.half_width, waist},
         {station.half_width - lean, std::max(station.top - 0.08F, waist + 0.02F)},
         {station.half_width - lean - 0.08F, station.top},
         {0, station.top}}};
    return {points[point], station.z};
}

// Or a triangle, if a corner is given twice.
void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const Vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
    mesh.uv_sets.resize(1);
    for (const Vec3 corner : corners) {
        mesh.positions.push_back(corner);
        mesh.normals.push_back(normal);
        mesh.uv_sets[0].emplace_back(corner.z, corner.y);
    }
    for (const std::uint32_t k : {1U, 2U}) {
        if (corners[k] != corners[k + 1]) mesh.indices.insert(mesh.indices.end(), {first, first + k, first + k + 1});
    }
}

// The pane of a quad behind a station's successor, or -1.
int pane_at(int station, int point, float side) {
    const int left = side > 0 ? 0 : 1;
    if (point == 5 && (station == 8 || station == 9)) return 0;
    if (point == 5 && (station == 3 || station == 4)) return 1;
    if (point == 3 && (station == 7 || station == 8)) return 2 + left;
    if (point == 3 && station == 5) return 4 + left;
    return -1;
}

Vec3 random_direction(Random& random) {
    while (true) {
        const Vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        if (glm::length(point) < 1 && glm::length(point) > 0.1F) return glm::normalize(point);
    }
}

Vec3 random_point(Random& random, const Bounds& box) {
    return glm::mix(box.low, box.high, Vec3{random.unit(), random.unit(), random.unit()});
}

} // namespace

Draft one_shell(const Saloon& saloon) {
    const Vec3 scale = Vec3(saloon.width_m, saloon.height_m, saloon.length_m) / Vec3(1.8F, 1.45F, 4.4F);
    Draft draft;
    CarModel& car = draft.car;
    car.bounds_m = {scale * Vec3(-0.9F, 0, -2.2F), scale * Vec3(0.9F, 1.45F, 2.2F)};
    car.mass_kg = 1400;
    car.cabin_front_m = 0.9F * scale.z;
    car.cabin_rear_m = -1.3F * scale.z;
    car.materials = {{.name = "paint"}, {.name = "glass"}};
    car.parts = {{"body"}};
    car.meshes = {{.surface = {.name = "shell"}, .role = MeshRole::paint}};
    if (saloon.windows) {
        car.panes = {{"windscreen", PaneKind::windscreen},
                     {"rear", PaneKind::rear},
                     {"front_left"},
                     {"front_right"},
                     {"rear_left"},
                     {"rear_right"}};
    }
    for (int pane = 0; pane < static_cast<int>(car.panes.size()); ++pane) {
        car.meshes.push_back({.surface = {.name = "shell", .material = 1}, .role = MeshRole::glass, .pane = pane});
    }
    for (const float side : {1.0F, -1.0F}) {
        const auto add = [&](int pane, std::array<Vec3, 4> corners) {
            for (Vec3& corner : corners) corner *= scale * Vec3(side, 1, 1);
            if (side < 0) std::swap(corners[1], corners[3]);
            add_quad(car.meshes[saloon.windows ? pane + 1 : 0].surface, corners);
        };
        const auto at = [&](int station, int point) { return section_point(stations[station], point); };
        const int last = static_cast<int>(stations.size()) - 1;
        for (int s = 0; s < last; ++s) {
            for (int p = 0; p + 1 < ring_points; ++p) {
                add(pane_at(s, p, side), {at(s, p), at(s, p + 1), at(s + 1, p + 1), at(s + 1, p)});
            }
        }
        add(-1, {at(last, 0), at(last, 1), at(last, 5), at(last, 6)});
        add(-1, {at(last, 1), at(last, 2), at(last, 4), at(last, 5)});
        add(-1, {at(last, 2), at(last, 3), at(last, 4), at(last, 4)});
        add(-1, {at(0, 2), at(0, 4), at(0, 4), at(0, 3)});
        add(-1, {at(0, 0), at(0, 6), at(0, 5), at(0, 1)});
        add(-1, {at(0, 1), at(0, 5), at(0, 4), at(0, 2)});
    }
    for (int axle = 0; axle < 2; ++axle) {
        for (const float side : {1.0F, -1.0F}) {
            const float radius_m = wheel_radius * std::min(scale.y, scale.z);
            car.wheels.push_back(
                {"wheel", {side * 0.79F * scale.x, radius_m, axles[axle] * scale.z}, radius_m, 0.2F, axle});
        }
    }
    draft.nodes = {{.name = "shell", .has_meshes = true}};
    draft.node_of_mesh.assign(car.meshes.size(), 0);
    return draft;
}

int add_empty(Draft& draft, const std::string& name, Vec3 position_m, int parent) {
    draft.nodes.push_back({name, parent, {position_m}});
    return static_cast<int>(draft.nodes.size()) - 1;
}

int add_box(Draft& draft, const std::string& name, const Bounds& box, int parent) {
    Mesh mesh{.name = name};
    for (int face = 0; face < 6; ++face) {
        std::array<Vec3, 4> corners{};
        for (int k = 0; k < 4; ++k) {
            const int turn = face % 2 == 1 ? k : 3 - k;
            corners[k][face / 2] = static_cast<float>(face % 2);
            corners[k][(face / 2 + 1) % 3] = turn == 1 || turn == 2 ? 1 : 0;
            corners[k][(face / 2 + 2) % 3] = turn >= 2 ? 1 : 0;
            corners[k] = glm::mix(box.low, box.high, corners[k]);
        }
        add_quad(mesh, corners);
    }
    draft.car.meshes.push_back({.surface = mesh});
    draft.node_of_mesh.push_back(add_empty(draft, name, box.centre(), parent));
    draft.nodes.back().has_meshes = true;
    return draft.node_of_mesh.back();
}

int part_named(const CarModel& car, std::string_view name) {
    const auto found = std::ranges::find(car.parts, name, &Part::name);
    return found == car.parts.end() ? -1 : static_cast<int>(found - car.parts.begin());
}

std::vector<std::string> sorted_part_names(const CarModel& car) {
    std::vector<std::string> names(car.parts.size());
    std::ranges::transform(car.parts, names.begin(), &Part::name);
    std::ranges::sort(names);
    return names;
}

int count_parts(const CarModel& car, PartKind kind) {
    return static_cast<int>(std::ranges::count(car.parts, kind, &Part::kind));
}

Bounds artists_bounds(const CarModel& car, int part) {
    Bounds bounds;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.part != part || mesh.generated || mesh.wheel >= 0) continue;
        for (const Vec3 position : mesh.surface.positions) bounds.add(position);
    }
    return bounds;
}

Eye::Eye(const CarModel& car) : car_(car), tree_(gather()) {}

std::vector<panels::Corners> Eye::gather() {
    std::vector<panels::Corners> triangles;
    for (const CarMesh& mesh : car_.meshes) {
        const Mesh& surface = mesh.surface;
        const Vec3 origin = mesh.wheel >= 0 ? car_.wheels[mesh.wheel].centre_m : Vec3{0};
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            panels::Corners& at = triangles.emplace_back();
            for (std::size_t k = 0; k < 3; ++k) at[k] = origin + surface.positions[surface.indices[i + k]];
            meshes_.push_back(&mesh);
            normals_.push_back(panels::unit_or(glm::cross(at[1] - at[0], at[2] - at[0]), Vec3{0}));
        }
    }
    return triangles;
}

Eye::Seen Eye::look(Vec3 from_m, Vec3 direction, const std::function<bool(const CarMesh&)>& shown) const {
    const panels::Hit hit = tree_.cast(from_m, direction, 100, [&](int face) {
        const CarMesh& mesh = *meshes_[face];
        const bool two_sided = car_.materials[mesh.surface.material].double_sided || mesh.role == MeshRole::glass;
        return (two_sided || glm::dot(normals_[face], direction) < 0) && shown(mesh);
    });
    return hit ? Seen{meshes_[hit.face], hit.distance_m, normals_[hit.face]} : Seen{};
}

float generated_share_in_view(const CarModel& car) {
    const Eye eye(car);
    Random random(1);
    int on_car = 0;
    int generated = 0;
    for (int ray = 0; ray < 8000; ++ray) {
        Vec3 direction = random_direction(random);
        direction.y = -std::abs(direction.y);
        const Vec3 from_m = random_point(random, car.bounds_m.grown(0.1F)) - 20.0F * direction;
        const Eye::Seen seen = eye.look(from_m, direction, [](const CarMesh&) { return true; });
        if (seen.mesh == nullptr) continue;
        ++on_car;
        generated += seen.mesh->generated ? 1 : 0;
    }
    return static_cast<float>(generated) / static_cast<float>(on_car);
}

float see_through_share(const CarModel& car, const Eye& eye, int part) {
    Random random(2);
    const Bounds bounds = artists_bounds(car, part);
    // Rays that only clip a corner of the car are left out.
    Bounds core = car.bounds_m.grown(-0.2F * car.bounds_m.size().x);
    core.high.y = std::max(core.low.y, 0.45F * car.bounds_m.high.y);
    int on_part = 0;
    int through = 0;
    for (int ray = 0; ray < 400; ++ray) {
        const Vec3 target_m = random_point(random, core);
        const Vec3 direction = glm::normalize(target_m - random_point(random, bounds));
        const Vec3 from_m = target_m - 20.0F * direction;
        const Eye::Seen seen = eye.look(from_m, direction, [](const CarMesh&) { return true; });
        if (seen.mesh == nullptr || seen.mesh->part != part) continue;
        ++on_part;
        if (eye.look(from_m, direction, [&](const CarMesh& mesh) { return mesh.part != part; }).mesh == nullptr)
            ++through;
    }
    return on_part == 0 ? 0 : static_cast<float>(through) / static_cast<float>(on_part);
}

} // namespace crumple::bake::panel_tests
