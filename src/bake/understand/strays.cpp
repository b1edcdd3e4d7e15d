#include "bake/understand/strays.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr int most_growth_rounds = 32;

std::optional<std::string_view> scenery_kind(const Bounds& piece, const Bounds& chassis, float radius) {
    const Vec3 size = chassis.size();
    if (piece.high.y < 0.25F * radius && std::max(piece.size().x, piece.size().z) > 2 * radius) return "the ground";
    if (piece.low.y < -0.6F * radius) return "a stray object that reaches below the ground";
    const Vec3 reach = glm::max(glm::abs(piece.low - chassis.centre()), glm::abs(piece.high - chassis.centre()));
    // Wide enough for an open door, and long enough for a bus's overhang.
    if (reach.x > 1.4F * size.x || reach.z > 1.3F * size.z || reach.y > 3 * size.x) return "a stray object";
    return std::nullopt;
}

} // namespace

void drop_strays(Scene& scene, const std::vector<Disc>& wheels, std::vector<std::string>& warnings) {
    Bounds chassis;
    float radius = 0;
    for (const Disc& wheel : wheels) {
        const Vec3 half(0.5F * wheel.width, wheel.radius, wheel.radius);
        chassis.add(Bounds{wheel.centre - half, wheel.centre + half});
        radius = std::max(radius, wheel.radius);
    }
    std::vector<std::optional<std::string_view>> scenery;
    std::vector<bool> attached;
    for (const Patch& piece : scene.pieces) {
        scenery.push_back(scenery_kind(piece.bounds, chassis, radius));
        attached.push_back(scene.mesh_of(piece).kept);
    }
    // The car grows outward from its wheels, taking in whatever comes near.
    Bounds car = chassis;
    const float gap = 0.06F * chassis.size().x;
    bool grew = true;
    for (int round = 0; grew && round < most_growth_rounds; ++round) {
        grew = false;
        for (std::size_t at = 0; at < attached.size(); ++at) {
            const Bounds& piece = scene.pieces[at].bounds;
            // Something that stands on the ground beside the car is no part of it, however close.
            const bool bystander = piece.low.y < 0.04F * radius && !chassis.grown(gap).overlaps(piece);
            if (attached[at] || scenery[at] || bystander || !car.grown(gap).overlaps(piece)) continue;
            car.add(piece);
            attached[at] = true;
            grew = true;
        }
    }
    std::vector<Patch> kept;
    std::size_t stray_faces = 0;
    int first_stray_node = -1;
    for (std::size_t at = 0; at < attached.size(); ++at) {
        if (attached[at]) {
            kept.push_back(std::move(scene.pieces[at]));
            continue;
        }
        const int node = scene.mesh_of(scene.pieces[at]).node;
        scene.note_dropped(node, scenery[at].value_or("a stray object"));
        stray_faces += scene.pieces[at].faces.size();
        if (first_stray_node < 0) first_stray_node = node;
    }
    scene.pieces = std::move(kept);
    if (stray_faces == 0) return;
    warnings.push_back(
        fmt::format("left out {} triangles that seem to be no part of the car, starting with those of "
                    "\"{}\"; list a node under `keep` to keep it",
                    stray_faces, scene.model->nodes[first_stray_node].name));
}

} // namespace crumple::bake
