#include "bake/understand/wheel_faces.hpp"

#include "core/trig.hpp"

#include <algorithm>
#include <map>

namespace crumple::bake {
namespace {

// The room that a wheel takes up. Margins are in radii.
struct Envelope {
    Disc wheel;
    float inner_margin = 0;
    float outer_margin = 0;

    float outward(Vec3 point) const { return wheel.centre.x > 0 ? wheel.along(point) : -wheel.along(point); }
    bool holds(Vec3 point) const {
        constexpr float radial_slack = 1.06F;
        const float out = outward(point);
        return out < 0.5F * wheel.width + outer_margin * wheel.radius &&
               -out < 0.5F * wheel.width + inner_margin * wheel.radius &&
               wheel.from_axis(point) < radial_slack * wheel.radius;
    }
    bool holds(const Scene& scene, std::uint32_t face) const {
        return std::ranges::all_of(scene.corners(face), [&](Vec3 corner) { return holds(corner); });
    }
};

float reach_of(const Scene& scene, const Patch& patch, const Disc& wheel) {
    float reach = 0;
    for (const std::uint32_t face : patch.faces) {
        for (const Vec3 corner : scene.corners(face)) reach = std::max(reach, wheel.from_axis(corner));
    }
    return reach;
}

// What turns with a wheel is balanced about its axis, alone or with its like, as spokes and nuts are.
// A calliper is a lopsided thing behind the wheel's face.
void mark_callipers(Scene& scene, const Envelope& envelope, const std::vector<const Patch*>& pieces) {
    const Disc& wheel = envelope.wheel;
    struct Balance {
        Vec3 moment{0};
        float area = 0;
    };
    const auto kind_of = [&](const Patch& piece) {
        return std::pair(scene.faces[piece.faces[0]].mesh, piece.faces.size());
    };
    std::map<int, Balance> by_mesh;
    std::map<std::pair<int, std::size_t>, Balance> by_kind;
    for (const Patch* piece : pieces) {
        for (Balance* balance : {&by_mesh[kind_of(*piece).first], &by_kind[kind_of(*piece)]}) {
            balance->moment += (piece->centroid - wheel.centre) * piece->area;
            balance->area += piece->area;
        }
    }
    const auto lopsided = [&](const Balance& balance) {
        const Vec3 centroid = wheel.centre + balance.moment / balance.area;
        return balance.area > 0.08F * wheel.radius * wheel.radius && wheel.from_axis(centroid) > 0.25F * wheel.radius &&
               envelope.outward(centroid) < 0.4F * wheel.width;
    };
    for (const Patch* piece : pieces) {
        const bool in_lopsided_mesh = lopsided(by_mesh[kind_of(*piece).first]);
        const bool fixed =
            in_lopsided_mesh || lopsided(by_kind[kind_of(*piece)]) || scene.mesh_of(*piece).hinted(Hint::calliper);
        if (!fixed || (!in_lopsided_mesh && reach_of(scene, *piece, wheel) > 0.85F * wheel.radius)) continue;
        for (const std::uint32_t face : piece->faces) scene.faces[face].spins = false;
    }
}

void mark_wheel(Scene& scene, const Disc& wheel, int number) {
    const auto mark = [&](std::uint32_t face) {
        if (scene.mesh_of(face).role.value_or(MeshRole::wheel) != MeshRole::wheel) return;
        scene.faces[face].role = MeshRole::wheel;
        scene.faces[face].item = number;
    };
    const Envelope roomy{wheel, 0.3F, 0.5F};
    std::vector<const Patch*> inside;
    float tyre_area = 0;
    for (const Patch& piece : scene.pieces) {
        if (!std::ranges::all_of(piece.faces, [&](std::uint32_t face) { return roomy.holds(scene, face); })) continue;
        // A mudguard may hug the tyre, but it keeps to the top of it.
        const bool at_tread = reach_of(scene, piece, wheel) > 0.9F * wheel.radius;
        const bool guard = at_tread && piece.centroid.y > wheel.centre.y + 0.3F * wheel.radius &&
                           piece.bounds.size().z > 1.5F * wheel.radius;
        if (guard) continue;
        if (at_tread) tyre_area += piece.area;
        inside.push_back(&piece);
        std::ranges::for_each(piece.faces, mark);
    }
    mark_callipers(scene, roomy, inside);
    if (tyre_area > pi * wheel.radius * wheel.width) return;

    // The tyre is joined to an axle or to the body, so it has to be cut free, face by face.
    const Envelope snug{wheel, 0.1F, 0.25F};
    for (const Patch& piece : scene.pieces) {
        const bool reaches_ground = piece.bounds.low.y < wheel.centre.y - 0.8F * wheel.radius;
        if (!reaches_ground) continue;
        for (const std::uint32_t face : piece.faces) {
            if (snug.holds(scene, face)) mark(face);
        }
    }
}

int material_named(CarModel& car, const Material& material) {
    const auto found = std::ranges::find(car.materials, material.name, &Material::name);
    if (found != car.materials.end()) return static_cast<int>(found - car.materials.begin());
    car.materials.push_back(material);
    return static_cast<int>(car.materials.size()) - 1;
}

// Sweeps a line of (x, radius) points about the X axis, with a crease at each point.
void revolve(Mesh& mesh, std::initializer_list<Vec2> outline, Vec2 size) {
    constexpr std::uint32_t segments = 32;
    for (const Vec2* point = outline.begin(); point + 1 != outline.end(); ++point) {
        const Vec2 along = glm::normalize((point[1] - point[0]) * size);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const float angle_rad = 2 * pi * static_cast<float>(segment) / segments;
            const Vec3 radial(0, trig::cos(angle_rad), trig::sin(angle_rad));
            for (const Vec2 end : {point[0] * size, point[1] * size}) {
                mesh.positions.push_back(Vec3(end.x, 0, 0) + radial * end.y);
                mesh.normals.push_back(Vec3(-along.y, 0, 0) + radial * along.x);
            }
            const std::uint32_t here = first + 2 * segment;
            const std::uint32_t next = first + 2 * ((segment + 1) % segments);
            if (point[0].y > 0) mesh.indices.insert(mesh.indices.end(), {here, next, here + 1});
            if (point[1].y > 0) mesh.indices.insert(mesh.indices.end(), {next, next + 1, here + 1});
        }
    }
}

} // namespace

void mark_wheel_faces(Scene& scene, const std::vector<Disc>& wheels) {
    for (int number = 0; number < std::ssize(wheels); ++number) mark_wheel(scene, wheels[number], number);
    // What the settings call a wheel goes to the nearest one.
    for (const Patch& piece : scene.pieces) {
        if (scene.mesh_of(piece).role != MeshRole::wheel) continue;
        const auto nearest = std::ranges::min_element(
            wheels, {}, [&](const Disc& wheel) { return glm::distance(wheel.centre, piece.centroid); });
        for (const std::uint32_t face : piece.faces) {
            if (scene.faces[face].role == MeshRole::wheel) continue;
            scene.faces[face].role = MeshRole::wheel;
            scene.faces[face].item = static_cast<int>(nearest - wheels.begin());
        }
    }
}

void add_plain_wheel(CarModel& car, int wheel) {
    const Vec2 size(0.5F * car.wheels[wheel].width_m, car.wheels[wheel].radius_m);
    CarMesh tyre{
        .surface = {.name = car.wheels[wheel].name}, .role = MeshRole::wheel, .wheel = wheel, .generated = true};
    CarMesh rim = tyre;
    tyre.surface.material = material_named(car, {"crumple_tyre", {0.02F, 0.02F, 0.02F, 1}, 0, 0.9F});
    revolve(tyre.surface, {{-0.9F, 0.65F}, {-1, 0.85F}, {-0.75F, 1}, {0.75F, 1}, {1, 0.85F}, {0.9F, 0.65F}}, size);
    rim.surface.material = material_named(car, {"crumple_rim", {0.6F, 0.6F, 0.62F, 1}, 1, 0.4F});
    revolve(rim.surface, {{-0.8F, 0}, {-0.8F, 0.2F}, {-0.55F, 0.55F}, {-0.9F, 0.65F}}, size);
    revolve(rim.surface, {{0.9F, 0.65F}, {0.55F, 0.55F}, {0.8F, 0.2F}, {0.8F, 0}}, size);
    car.meshes.push_back(std::move(tyre));
    car.meshes.push_back(std::move(rim));
}

} // namespace crumple::bake
