#include "render/cars.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr std::uint64_t frames_to_keep_shapes = 8;

bool is_transparent(const Material& material) {
    return material.alpha_mode == AlphaMode::blend || material.transmission > 0;
}

// The finest level whose triangles are not, on average, much smaller than a pixel.
int detail_level(const CarModel& model, float size_px, RenderQuality quality) {
    const float triangles_per_px2 = quality == RenderQuality::low ? 0.12F : quality == RenderQuality::medium ? 0.3F : 1;
    const float budget = triangles_per_px2 * size_px * size_px;
    for (int level = 0;; ++level) {
        std::size_t indices = 0;
        bool coarser_exists = false;
        for (const CarMesh& mesh : model.meshes) {
            const int own_level = std::min<int>(level, std::ssize(mesh.coarser_indices));
            indices += own_level == 0 ? mesh.surface.indices.size() : mesh.coarser_indices[own_level - 1].size();
            coarser_exists |= level < std::ssize(mesh.coarser_indices);
        }
        if (!coarser_exists || static_cast<float>(indices) / 3 <= budget) return level;
    }
}

// The share of the sky's light that reaches a mesh, for want of a real calculation of occlusion.
float openness(const CarMesh& mesh) {
    if (mesh.role == MeshRole::interior || mesh.role == MeshRole::engine) return 0.6F;
    return mesh.role == MeshRole::wheel ? 0.85F : 1;
}

// Outer panels first, so that the depth test spares the shading of what lies behind them.
int drawing_rank(const CarMesh& mesh) {
    if (mesh.generated || mesh.role == MeshRole::interior || mesh.role == MeshRole::engine) return 2;
    return mesh.role == MeshRole::paint ? 0 : 1;
}

} // namespace

Cars::Cars() {
    constexpr std::array<std::uint8_t, 4> white = {255, 255, 255, 255};
    bind_texture(Unit::base, white_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white.data());
    // The same settings as a real map's, which spares a software rasteriser another build of the shader.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Cars::prepare(const Frame& frame, const Pass& pass) {
    ++frame_;
    models_.drop_dead();
    if (frame_ > frames_to_keep_shapes)
        models_.for_each([&](GpuCar& gpu) { gpu.forget_shapes_before(frame_ - frames_to_keep_shapes); });
    opaque_.clear();
    transparent_.clear();
    occluders_.clear();

    std::vector<const CarView*> cars;
    for (const CarView& car : frame.cars) {
        if (car.model) cars.push_back(&car);
    }
    std::ranges::stable_sort(cars, {},
                             [&](const CarView* car) { return glm::distance(car->pose.position_m, pass.eye_m); });
    for (const CarView* car : cars) add_car(*car, pass);
    std::ranges::stable_sort(opaque_, {}, [](const Item& item) { return drawing_rank(*item.mesh); });
    std::ranges::stable_sort(transparent_, std::greater(), &Item::distance_m);
}

void Cars::add_car(const CarView& car, const Pass& pass) {
    const CarModel& model = *car.model;
    GpuCar& gpu = models_.get(car.model, [&] { return GpuCar(model); });
    const BentShape* shape = gpu.shape_of(car, frame_);
    const float distance_m = glm::distance(car.pose.to_world(model.bounds_m.centre()), pass.eye_m);
    const int level =
        detail_level(model, glm::length(model.bounds_m.size()) * pass.focal_px / distance_m, pass.quality);

    for (int index = 0; index < std::ssize(model.meshes); ++index) {
        Item item{&car, &model.meshes[index], nullptr, &gpu, &gpu.mesh(index)};
        item.material = &model.materials[item.mesh->surface.material];
        item.bent = shape ? &shape->meshes[index] : nullptr;
        item.pose = car.pose * mesh_pose(car, *item.mesh);
        item.bounds_m = (item.bent ? item.bent : item.rest)->bounds_m;
        item.detail_level = std::min(level, item.rest->gpu.triangle_lists() - 1);
        item.distance_m = glm::distance(item.pose.to_world(item.bounds_m.centre()), pass.eye_m);
        if (!item.bounds_m.empty()) (is_transparent(*item.material) ? transparent_ : opaque_).push_back(item);
    }

    Bounds box_m = model.bounds_m;
    if (shape) {
        box_m = {};
        for (const Vec3 node_m : car.nodes_m) box_m.add(node_m);
        box_m.low.y = model.bounds_m.low.y;
    }
    if (!box_m.empty() && pass.sees(car.pose, box_m.grown(1))) occluders_.push_back({car.pose, box_m});
}

void Cars::draw_shadows(const Pass& pass) const {
    Program& program = pass.programs.use("depth.glsl");
    for (const Item& item : opaque_) {
        if (!pass.sees(item.pose, item.bounds_m)) continue;
        program.set("to_sun_clip", pass.to_clip * pass.placement(item.pose));
        const int coarsest = item.rest->gpu.triangle_lists() - 1;
        item.draw_triangles(pass.quality == RenderQuality::low ? coarsest : item.detail_level);
    }
}

void Cars::use_material(const Item& item, const Pass& pass) const {
    const CarModel& model = *item.car->model;
    const Material& material = *item.material;
    const CarMesh& mesh = *item.mesh;
    std::array<bool, 5> has_map{};
    for (int map = 0; map < std::ssize(has_map); ++map) {
        const auto unit = static_cast<Unit>(static_cast<int>(Unit::base) + map);
        has_map[map] = item.gpu->bind_map(model, *maps_of(material)[map], unit, white_);
    }
    const auto [base, metal_rough, normal, occlusion, emissive] = has_map;

    std::string preamble = pass.lighting();
    if (base) preamble += "#define BASE_MAP\n";
    if (metal_rough || normal || occlusion || emissive) preamble += "#define DETAIL_MAPS\n";
    if (material.alpha_mode == AlphaMode::mask) preamble += "#define MASKED\n";
    if (item.bent && item.bent->crumpled && !is_transparent(material)) preamble += "#define CRUMPLED\n";
    Program& program = pass.programs.use("car.glsl", preamble);

    const bool lamp_broken =
        mesh.lamp >= 0 && mesh.lamp < std::ssize(item.car->lamps_broken) && item.car->lamps_broken[mesh.lamp];
    const bool repainted = mesh.role == MeshRole::paint && item.car->paint_colour;
    // Artists often leave paint and glass at an exporter's default roughness, which reflects nothing.
    const float paint_coat = mesh.role == MeshRole::paint && !mesh.generated ? 0.7F : 0;
    const float roughness = mesh.role == MeshRole::glass ? std::min(material.roughness, 0.1F) : material.roughness;

    program.set("placement", pass.placement(item.pose));
    program.set("base_colour", material.base_colour * Vec4(Vec3(lamp_broken ? 0.25F : 1), 1));
    program.set("finish", Vec4(material.metallic, lamp_broken ? 0.7F : roughness, material.clearcoat,
                               material.clearcoat_roughness));
    program.set("emissive", lamp_broken ? Vec3(0) : material.emissive);
    program.set("normal_scale", normal ? material.normal_scale : 0.0F);
    program.set("alpha_cutoff", material.alpha_cutoff);
    program.set("blended", material.alpha_mode == AlphaMode::blend ? 1.0F : 0.0F);
    program.set("transmission", material.transmission);
    program.set("unlit", material.unlit ? 1.0F : 0.0F);
    const Vec3 up = item.car->pose.rotation * Vec3(0, 1, 0);
    const float bottom_m = glm::dot(up, item.car->pose.position_m - pass.eye_m) + model.bounds_m.low.y;
    program.set("height_share", Vec4(up, -bottom_m) / std::max(model.bounds_m.size().y, 1e-6F));
    program.set("openness", openness(mesh));
    program.set("paint_coat", paint_coat);
    program.set("old_paint", model.paint_colour);
    program.set("new_paint", Vec4(item.car->paint_colour.value_or(Vec3(0)), repainted ? 1 : 0));
    program.set("liveried", base || !mesh.surface.colours.empty() ? 1.0F : 0.0F);
    glVertexAttrib4f(car_attribute::colour, 1, 1, 1, 1);
}

void Cars::draw_opaque(const Pass& pass) const {
    glEnable(GL_CULL_FACE);
    for (const Item& item : opaque_) {
        if (!pass.sees(item.pose, item.bounds_m)) continue;
        use_material(item, pass);
        item.draw_triangles(item.detail_level);
    }

    // Backs lie a little deeper, so that they do not fight with a face that the artist put against them.
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    for (const Item& item : opaque_) {
        if (!pass.sees(item.pose, item.bounds_m)) continue;
        if (item.material->double_sided) {
            use_material(item, pass);
        } else if (shows_dark_back(item, pass)) {
            pass.programs.use("car_back.glsl").set("placement", pass.placement(item.pose));
        } else {
            continue;
        }
        item.draw_triangles(item.detail_level);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
}

// So that a car is never see-through, unless the camera is inside it.
bool Cars::shows_dark_back(const Item& item, const Pass& pass) {
    if (item.mesh->role == MeshRole::wheel || item.material->alpha_mode == AlphaMode::mask) return false;
    if (pass.quality == RenderQuality::low && !item.bent) return false;
    return !item.bounds_m.contains(item.pose.to_local(pass.eye_m));
}

void Cars::draw_transparent(const Pass& pass) const {
    begin_blending();
    glEnable(GL_CULL_FACE);
    for (const GLenum culled : {GL_FRONT, GL_BACK}) {
        glCullFace(culled);
        for (const Item& item : transparent_) {
            if (!pass.sees(item.pose, item.bounds_m) || (culled == GL_FRONT && !item.material->double_sided)) continue;
            use_material(item, pass);
            item.draw_triangles(item.detail_level);
        }
    }
    glDisable(GL_CULL_FACE);
    end_blending();
}

} // namespace crumple::render
