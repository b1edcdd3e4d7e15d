#include "render/reflections.hpp"

#include <algorithm>
#include <bit>

namespace crumple::render {
namespace {

constexpr float capture_fov_rad = 140 * pi / 180;
constexpr float least_mirror_px = 40; // a smaller car shows nothing of its reflections

int capture_size_px(const Mirror& mirror, RenderQuality quality) {
    constexpr float least_px = 64;
    const float most_px = quality == RenderQuality::high ? 512 : quality == RenderQuality::medium ? 256 : 128;
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(mirror.size_px, least_px, most_px))));
}

// How far from the car's skin the things in its capture are taken to be: as far as the nearest car among them.
float reach_m(const Frame& frame, const Mirror& mirror, Vec3 to_viewer) {
    constexpr float least_m = 0.5F;
    float nearest_m = 10;
    for (const CarView& other : frame.cars) {
        if (&other == mirror.car || !other.model) continue;
        const Bounds& box_m = other.model->bounds_m;
        const Vec3 at_m = other.pose.to_world(glm::clamp(other.pose.to_local(mirror.centre_m), box_m.low, box_m.high));
        if (glm::dot(at_m - mirror.centre_m, to_viewer) <= 0) continue;
        const Bounds& own_m = mirror.car->model->bounds_m;
        const Vec3 local_m = mirror.car->pose.to_local(at_m);
        nearest_m = std::min(nearest_m, glm::distance(local_m, glm::clamp(local_m, own_m.low, own_m.high)));
    }
    return std::max(nearest_m, least_m);
}

} // namespace

Reflections::Reflections() : clear_(flat_texture({0, 0, 0, 0})) {
    set_clamped_filter(GL_LINEAR_MIPMAP_LINEAR);
}

int Reflections::refresh(const Frame& frame, std::vector<Mirror> mirrors, const Pass& pass, int budget,
                         const std::function<void(const Pass&)>& draw_scene) {
    // No more are kept than the budget can redraw in a few frames, since a stale reflection is worse than none.
    constexpr std::size_t frames_for_a_round = 6;
    std::erase_if(mirrors, [](const Mirror& mirror) { return !(mirror.size_px >= least_mirror_px); });
    std::ranges::stable_sort(mirrors, std::greater(), &Mirror::size_px);
    mirrors.resize(std::min(mirrors.size(), frames_for_a_round * budget));
    std::erase_if(captures_, [&](const auto& entry) {
        return std::ranges::find(mirrors, entry.first, &Mirror::key) == mirrors.end();
    });

    std::vector<Capture*> due;
    due.reserve(mirrors.size());
    for (const Mirror& mirror : mirrors) {
        Capture& capture = captures_[mirror.key];
        capture.mirror = mirror;
        ++capture.age;
        due.push_back(&capture);
    }
    std::ranges::stable_sort(due, std::greater(), [](const Capture* capture) {
        return capture->target ? static_cast<float>(capture->age) * std::sqrt(capture->mirror.size_px) : infinity;
    });
    due.resize(std::min<std::size_t>(due.size(), budget));

    for (Capture* capture : due) {
        const Mirror& mirror = capture->mirror;
        constexpr float near_m = 0.25F;
        constexpr float far_m = 1000;
        const Vec3 to_viewer_m = pass.eye_m - mirror.centre_m;
        capture->to_clip = view_projection({Vec3(0), to_viewer_m, {0, 1, 0}, capture_fov_rad, near_m, far_m}, 1);
        capture->reach_m = reach_m(frame, mirror, to_viewer_m);
        capture->size_px = capture_size_px(mirror, pass.quality);
        capture->age = 0;

        Pass from_car = pass;
        from_car.eye_m = mirror.centre_m;
        from_car.to_clip = capture->to_clip;
        from_car.focal_px = static_cast<float>(capture->size_px) / (2 * std::tan(capture_fov_rad / 2));
        from_car.mirror = mirror.car;
        const Target& target = fitted(capture->target, glm::ivec2(capture->size_px), 0);
        bind_texture(Unit::capture, clear_);
        target.bind();
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_scene(from_car);
        bind_texture(Unit::capture, target.texture());
        set_clamped_filter(GL_LINEAR_MIPMAP_LINEAR);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return static_cast<int>(due.size());
}

void Reflections::bind(const CarKey* car, Program& program, const Pass& pass) const {
    const auto found = car && !pass.mirror ? captures_.find(*car) : captures_.end();
    if (found == captures_.end() || !found->second.target) {
        bind_texture(Unit::capture, clear_);
        return;
    }
    const Capture& capture = found->second;
    bind_texture(Unit::capture, capture.target->texture());
    program.set("to_capture", capture.to_clip * glm::inverse(pass.placement({capture.mirror.centre_m})));
    program.set("capture_reach", Vec3(capture.reach_m, capture.mirror.ground_m - pass.eye_m.y,
                                      std::log2(static_cast<float>(capture.size_px)) - 2));
}

} // namespace crumple::render
