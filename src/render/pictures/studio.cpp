#include "render/pictures/studio.hpp"

#include "core/failure.hpp"
#include "render/gpu_car.hpp"

namespace crumple::render {

Studio::Studio(int width_px, int height_px)
    : canvas(width_px, height_px), renderer_(or_fail(OffscreenRenderer::create())), width_px_(width_px) {}

void Studio::heading(std::string_view title, std::string_view note) {
    constexpr float margin_px = 20;
    constexpr float baseline_px = 46;
    const auto width_px = static_cast<float>(width_px_);
    const float note_px =
        canvas.text({width_px - margin_px, baseline_px}, note, {16, ink::quiet, Align::right, 0.65F * width_px});
    canvas.text({margin_px, baseline_px}, title, {.height_px = 24, .max_width_px = width_px - note_px - 3 * margin_px});
}

void Studio::shoot(Rect box, const Frame& frame, const Camera& camera, Shoulder sun, RenderOptions options) {
    const float sun_aside_rad = sun == Shoulder::right ? 0.55F : -0.55F;
    constexpr float sun_elevation_rad = 0.72F;
    const Vec3 back = glm::normalize(camera.position_m - camera.target_m) - 0.1F * camera.up;
    options.sun_direction = -looking_from(std::atan2(back.x, back.z) + sun_aside_rad,
                                          back.y < -0.5F ? -sun_elevation_rad : sun_elevation_rad);
    options.resolution_scale = 2; // smooths reflections too, and in software costs no more than multisampling
    options.tyre_trails = false;
    canvas.paste(or_fail(renderer_.render(frame, camera, box.width, box.height, options)), box.x, box.y);
}

Vec3 looking_from(float yaw_rad, float pitch_rad) {
    return -Vec3(std::sin(yaw_rad) * std::cos(pitch_rad), std::sin(pitch_rad), std::cos(yaw_rad) * std::cos(pitch_rad));
}

std::vector<Vec3> outline_of(const CarView& car) {
    const CarModel& model = *car.model;
    const bool bent = is_bent(car);
    const std::vector<SkinnedMesh> skinned = bent ? skin_car(car) : std::vector<SkinnedMesh>();
    std::vector<Vec3> points_m;
    for (std::size_t index = 0; index < model.meshes.size(); ++index) {
        const CarMesh& mesh = model.meshes[index];
        if (is_loose(car, mesh) || !is_shown(car, mesh)) continue;
        const Pose pose = car.pose * mesh_pose(car, mesh);
        for (const Vec3 position_m : bent ? skinned[index].positions : mesh.surface.positions)
            points_m.push_back(pose.to_world(position_m));
    }
    if (points_m.empty()) throw Failure("there are no triangles to draw");
    return points_m;
}

Frame on_floor(const CarView& car, std::span<const Vec3> outline_m) {
    constexpr float floor_in_car_lengths = 120;
    constexpr Vec3 floor_colour(0.22F, 0.22F, 0.225F);
    Bounds bounds_m;
    for (const Vec3 point_m : outline_m) bounds_m.add(point_m);
    const float half_m = glm::length(bounds_m.size()) * floor_in_car_lengths / 2;
    // One face, so that the car can be seen from below.
    const TriangleMesh floor{{{-half_m, 0, -half_m}, {-half_m, 0, half_m}, {half_m, 0, half_m}, {half_m, 0, -half_m}},
                             {0, 1, 2, 0, 2, 3}};
    Frame frame;
    frame.cars = {car};
    frame.props.push_back({.shape = std::make_shared<Shape>(floor),
                           .pose = {{bounds_m.centre().x, bounds_m.low.y, bounds_m.centre().z}},
                           .colour = floor_colour});
    return frame;
}

} // namespace crumple::render
