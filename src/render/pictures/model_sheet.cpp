#include "core/failure.hpp"
#include "render/pictures/studio.hpp"

#include <crumple/tools/pictures.hpp>

namespace crumple {

using namespace render;

namespace {

// A car with no lattice, which is all that the renderer needs.
CarModel flattened(const Model& model) {
    CarModel car;
    car.materials = model.materials;
    car.textures = model.textures;
    for (const ModelNode& node : model.nodes) {
        const Mat3 linear(node.to_world);
        const float determinant = glm::determinant(linear);
        const Mat3 turn_normals = determinant == 0 ? linear : glm::transpose(glm::inverse(linear));
        for (Mesh mesh : node.meshes) {
            for (Vec3& position : mesh.positions) {
                position = node.to_world * Vec4(position, 1);
                car.bounds_m.add(position);
            }
            for (Vec3& normal : mesh.normals) normal = glm::normalize(turn_normals * normal);
            for (std::size_t first = 0; determinant < 0 && first + 2 < mesh.indices.size(); first += 3)
                std::swap(mesh.indices[first], mesh.indices[first + 1]);
            car.meshes.push_back({.surface = std::move(mesh)});
        }
    }
    return car;
}

Image single_view(const Frame& frame, std::span<const Vec3> outline_m, const Viewpoint& viewpoint) {
    constexpr Rect page{0, 0, 1600, 1000};
    if (!(viewpoint.zoom > 0)) throw Failure("the zoom must be above 0");
    Camera camera = camera_framing(outline_m, looking_from(viewpoint.yaw_rad, viewpoint.pitch_rad), page.aspect());
    const Vec3 back_m = camera.position_m - camera.target_m;
    camera.target_m = viewpoint.target_m.value_or(camera.target_m);
    camera.position_m = camera.target_m + back_m / viewpoint.zoom;
    camera.near_m /= viewpoint.zoom;
    Studio studio(page.width, page.height);
    studio.shoot(page, frame, camera);
    return std::move(studio.canvas).finish();
}

Image all_round(const Frame& frame, std::span<const Vec3> outline_m) {
    Studio studio(1920, 1240);
    const Rect top{0, 0, 1920, 560};
    const Rect middle{0, 568, 1920, 330};
    const Rect bottom{0, 906, 1920, 334};
    const auto shoot = [&](Rect box, float yaw_rad, float pitch_rad) {
        studio.shoot(box, frame, camera_framing(outline_m, looking_from(yaw_rad, pitch_rad), box.aspect()));
    };
    shoot(top.cell(0, 2), 0.7F, 0.22F);
    shoot(top.cell(1, 2), pi + 0.7F, 0.26F);
    shoot(middle.cell(0, 2), pi / 2, 0.03F);
    shoot(middle.cell(2, 4), 0, 0.06F);
    shoot(middle.cell(3, 4), pi, 0.06F);
    shoot(bottom.cell(0, 3), pi / 2, 1.55F);
    shoot(bottom.cell(1, 3), -0.9F, 0.6F);
    shoot(bottom.cell(2, 3), pi / 2, -1.2F);
    return std::move(studio.canvas).finish();
}

} // namespace

Result<Image> draw_car(const CarView& car, const std::optional<Viewpoint>& viewpoint) {
    if (!car.model) return Error{"the car has no model"};
    return catch_failure("", [&] {
        const std::vector<Vec3> outline_m = outline_of(car);
        const Frame frame = on_floor(car, outline_m);
        return viewpoint ? single_view(frame, outline_m, *viewpoint) : all_round(frame, outline_m);
    });
}

Result<Image> draw_model(const Model& model, const std::optional<Viewpoint>& viewpoint) {
    return draw_car({.model = std::make_shared<CarModel>(flattened(model))}, viewpoint);
}

} // namespace crumple
