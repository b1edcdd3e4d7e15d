#include "game/picking.hpp"

#include <crumple/car_meshes.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

// Möller and Trumbore: the weights of the second and third corners, and the distance. Either face counts.
std::optional<Vec3> meet(const Ray& ray, Vec3 a_m, Vec3 b_m, Vec3 c_m) {
    const Vec3 across = glm::cross(ray.direction, c_m - a_m);
    const Vec3 up = glm::cross(ray.from_m - a_m, b_m - a_m);
    const Vec3 found = Vec3(glm::dot(ray.from_m - a_m, across), glm::dot(ray.direction, up), glm::dot(c_m - a_m, up)) /
                       glm::dot(b_m - a_m, across);
    if (found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 0) return found;
    return std::nullopt;
}

// Skinning is dear, so it is spared for cars that the ray cannot meet.
bool may_meet(const CarView& car, const Ray& ray) {
    const auto is_loose = [](const PartView& part) { return part.state == PartState::loose; };
    const Vec3 to_car_m = car.pose.to_world(car.model->bounds_m.centre()) - ray.from_m;
    return glm::length(glm::cross(to_car_m, ray.direction)) < glm::length(car.model->bounds_m.size()) ||
           std::ranges::any_of(car.parts, is_loose);
}

void pick_among(const CarView& car, const Ray& ray, std::optional<CarPick>& nearest) {
    const std::vector<SkinnedMesh> bent = skin_car(car);
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const CarMesh& mesh = car.model->meshes[index];
        if (!is_shown(car, mesh) ||
            (mesh.wheel >= 0 && mesh.wheel < std::ssize(car.wheels) && car.wheels[mesh.wheel].lost))
            continue;
        const Pose pose = car.pose * mesh_pose(car, mesh);
        const Ray local{pose.to_local(ray.from_m), glm::conjugate(pose.rotation) * ray.direction};
        const std::vector<Vec3>& bent_m = bent[index].positions;
        const std::vector<Vec3>& built_m = mesh.surface.positions;
        for (std::size_t first = 0; first + 2 < mesh.surface.indices.size(); first += 3) {
            const std::uint32_t* corners = &mesh.surface.indices[first];
            const auto met = meet(local, bent_m[corners[0]], bent_m[corners[1]], bent_m[corners[2]]);
            if (!met || (nearest && nearest->distance_m <= met->z)) continue;
            const Vec3 undamaged_m = mesh.wheel >= 0 ? car.model->wheels[mesh.wheel].centre_m
                                                     : (1 - met->x - met->y) * built_m[corners[0]] +
                                                           met->x * built_m[corners[1]] + met->y * built_m[corners[2]];
            nearest = {car.id, mesh.part, met->z, undamaged_m};
        }
    }
}

} // namespace

Ray ray_through(const Camera& camera, Vec2 place) {
    const Vec3 ahead = glm::normalize(camera.target_m - camera.position_m);
    const Vec3 right = glm::normalize(glm::cross(ahead, camera.up));
    const Vec2 slope = 2 * std::tan(camera.vertical_fov_rad / 2) * place;
    return {camera.position_m, glm::normalize(ahead + slope.x * right + slope.y * glm::cross(right, ahead))};
}

std::optional<CarPick> pick_in(const Frame& frame, const Ray& ray) {
    std::optional<CarPick> nearest;
    for (const CarView& car : frame.cars) {
        if (may_meet(car, ray)) pick_among(car, ray, nearest);
    }
    return nearest;
}

} // namespace crumple::sandbox
