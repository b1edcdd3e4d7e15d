#include "render/cars.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr std::uint64_t frames_to_keep_shapes = 8;

// The finest level whose triangles are not, on average, much smaller than a pixel.
int detail_level(const GpuCar& gpu, float size_px, RenderQuality quality) {
    const float triangles_per_px2 = quality == RenderQuality::low ? 0.12F : quality == RenderQuality::medium ? 0.3F : 1;
    return gpu.finest_level_within(triangles_per_px2 * size_px * size_px);
}

// Outer panels first, so that the depth test spares the shading of what lies behind them.
int drawing_rank(const CarMesh& mesh) {
    if (mesh.generated || mesh.role == MeshRole::interior || mesh.role == MeshRole::engine) return 2;
    return mesh.role == MeshRole::paint ? 0 : 1;
}

// Names what the mesh has come off with: a part by its index, or a wheel by a negative number. 0 is the car itself.
int carrier_of(const CarView& car, const CarMesh& mesh) {
    if (!is_loose(car, mesh)) return 0;
    return mesh.wheel >= 0 ? -1 - mesh.wheel : mesh.part;
}

} // namespace

float Cars::Body::size_px(const Pass& pass) const {
    constexpr float nearest_m = 1e-3F;
    return glm::length(car->model->bounds_m.size()) * pass.focal_px /
           std::max(glm::distance(centre_m(), pass.eye_m), nearest_m);
}

Cars::Cars() : white_(flat_texture({255, 255, 255, 255})) {}

void Cars::prepare(const Frame& frame, const Pass& pass, const PaintLook& look, const Reflections* reflections) {
    ++frame_;
    look_ = look;
    reflections_ = reflections;
    cars_skinned_ = 0;
    if (frame_ > frames_to_keep_shapes)
        models_.for_each([&](GpuCar& gpu) { gpu.forget_shapes_before(frame_ - frames_to_keep_shapes); });
    models_.drop_dead();
    paint_textures_.begin_frame();
    bodies_.clear();
    opaque_.clear();
    transparent_.clear();
    occluders_.clear();
    mirrors_.clear();

    std::map<CarId, int> repeats;
    std::vector<std::pair<const CarView*, CarKey>> cars;
    for (const CarView& car : frame.cars) {
        if (car.model) cars.emplace_back(&car, CarKey{car.id, repeats[car.id]++});
    }
    std::ranges::stable_sort(cars, {},
                             [&](const auto& car) { return glm::distance(car.first->pose.position_m, pass.eye_m); });
    for (const auto& [car, key] : cars) add_car(*car, key, pass);
    std::ranges::stable_sort(opaque_, {}, [](const Item& item) { return drawing_rank(*item.mesh); });
    std::ranges::stable_sort(transparent_, std::greater(), &Item::distance_m);
}

void Cars::add_car(const CarView& car, CarKey key, const Pass& pass) {
    const CarModel& model = *car.model;
    GpuCar& gpu = models_.get(car.model, [&] { return GpuCar(model); });
    const BentShape* shape = gpu.shape_of(car, frame_, cars_skinned_);
    const bool whole = !shape && car.parts.empty() && car.panes.empty();
    const int first_body = static_cast<int>(bodies_.size());
    std::map<int, int> body_of_carrier = {{0, first_body}};
    bodies_.push_back({&car, key, &gpu, false, whole});

    for (int index = 0; index < std::ssize(model.meshes); ++index) {
        const CarMesh& mesh = model.meshes[index];
        Item item{0, &mesh, &model.materials[mesh.surface.material], &gpu.mesh(index)};
        item.bent = shape ? &shape->meshes[index] : nullptr;
        item.bounds_m = (item.bent ? item.bent : item.rest)->bounds_m;
        if (item.bounds_m.empty() || !is_shown(car, mesh)) continue;
        const auto [found, is_new] =
            body_of_carrier.try_emplace(carrier_of(car, mesh), static_cast<int>(bodies_.size()));
        if (is_new) bodies_.push_back({&car, key, &gpu, true, false});
        item.body = found->second;

        const Pose on_car = mesh_pose(car, mesh);
        bodies_[item.body].bounds_m.add(enclosing(on_car, item.bounds_m));
        item.pose = car.pose * on_car;
        item.distance_m = glm::distance(item.pose.to_world(item.bounds_m.centre()), pass.eye_m);
        (is_transparent(*item.material) ? transparent_ : opaque_).push_back(item);
    }

    const std::span<Body> own = std::span(bodies_).subspan(first_body);
    if (car.paint) {
        float largest_px = 0;
        for (const Body& body : own)
            largest_px = body.bounds_m.empty() ? largest_px : std::max(largest_px, body.size_px(pass));
        const GLuint paint = paint_textures_.texture_of(key, car.paint, largest_px);
        for (Body& body : own) body.paint = paint;
    }
    if (!own.front().bounds_m.empty()) add_surroundings(own.front(), pass);
}

// The car shades the ground beneath it, and mirrors what is around it.
void Cars::add_surroundings(const Body& body, const Pass& pass) {
    const CarView& car = *body.car;
    const Bounds& built_m = car.model->bounds_m;
    Bounds box_m = built_m;
    if (!car.nodes_m.empty()) {
        box_m = {};
        for (const Vec3 node_m : car.nodes_m) box_m.add(node_m);
        box_m.low.y = built_m.low.y;
    }
    if (box_m.empty()) return;
    if (pass.sees(car.pose, box_m.grown(1))) occluders_.push_back({car.pose, box_m});
    if (pass.sees(car.pose, body.bounds_m)) {
        mirrors_.push_back({&car, body.key, car.pose.to_world(built_m.centre()), enclosing(car.pose, box_m).low.y,
                            body.size_px(pass)});
    }
}

RenderStats Cars::stats() const {
    return {.cars_skinned = cars_skinned_,
            .paint_bytes_uploaded = paint_textures_.bytes_uploaded(),
            .paint_bytes_held = paint_textures_.bytes_held()};
}

std::vector<Cars::Item> Cars::seen(const std::vector<Item>& items, const Pass& pass) const {
    constexpr int unseen = -1;
    constexpr float least_mirrored_px = 4;
    std::vector<int> levels;
    levels.reserve(bodies_.size());
    for (const Body& body : bodies_) {
        const bool shown = body.car != pass.mirror && pass.sees(body.car->pose, body.bounds_m) &&
                           (!pass.mirror || body.size_px(pass) >= least_mirrored_px);
        levels.push_back(shown ? detail_level(*body.gpu, body.size_px(pass), pass.quality) : unseen);
    }
    std::vector<Item> found;
    for (const Item& item : items) {
        if (levels[item.body] == unseen || !pass.sees(item.pose, item.bounds_m)) continue;
        found.emplace_back(item).detail_level = std::min(levels[item.body], item.rest->gpu.triangle_lists() - 1);
    }
    return found;
}

void Cars::draw_shadows(const Pass& pass) const {
    Program& program = pass.programs.use("depth.glsl");
    for (Item& item : seen(opaque_, pass)) {
        program.set("to_sun_clip", pass.to_clip * pass.placement(item.pose));
        if (pass.quality == RenderQuality::low) item.detail_level = item.rest->gpu.triangle_lists() - 1;
        item.draw_triangles();
    }
}

void Cars::draw_opaque(const Pass& pass) const {
    const std::vector<Item> items = seen(opaque_, pass);
    glEnable(GL_CULL_FACE);
    for (const Item& item : items) {
        use_material(item, pass);
        item.draw_triangles();
    }

    // Backs lie a little deeper, so that they do not fight with a face that the artist put against them.
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    for (const Item& item : items) {
        if (item.material->double_sided) {
            use_material(item, pass);
        } else if (shows_dark_back(item, pass)) {
            constexpr float inside_a_car = 0.15F;
            Program& program = pass.programs.use("car_back.glsl");
            program.set("placement", pass.placement(item.pose));
            program.set("openness", bodies_[item.body].loose ? 1 : inside_a_car);
        } else {
            continue;
        }
        item.draw_triangles();
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
}

// So that a car is never see-through, unless the camera is inside it.
bool Cars::shows_dark_back(const Item& item, const Pass& pass) const {
    if (item.mesh->role == MeshRole::wheel || item.material->alpha_mode == AlphaMode::mask) return false;
    if (bodies_[item.body].loose) return true;
    if ((pass.quality == RenderQuality::low || pass.mirror) && bodies_[item.body].whole) return false;
    return !item.bounds_m.contains(item.pose.to_local(pass.eye_m));
}

void Cars::draw_transparent(const Pass& pass) const {
    const std::vector<Item> items = seen(transparent_, pass);
    begin_blending();
    glEnable(GL_CULL_FACE);
    for (const GLenum culled : {GL_FRONT, GL_BACK}) {
        glCullFace(culled);
        for (const Item& item : items) {
            if (culled == GL_FRONT && !item.material->double_sided && item.mesh->pane < 0) continue;
            use_material(item, pass);
            item.draw_triangles();
        }
    }
    glDisable(GL_CULL_FACE);
    end_blending();
}

} // namespace crumple::render
