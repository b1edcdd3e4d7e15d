// How one mesh of a car is shaded: the uniforms and features of shaders/car.glsl.
#include "render/cars.hpp"

namespace crumple::render {
namespace {

// The share of the sky's light that reaches a mesh, for want of a real calculation of occlusion.
float openness(const CarMesh& mesh) {
    if (mesh.role == MeshRole::interior) return 0.6F;
    return mesh.role == MeshRole::wheel ? 0.85F : 1;
}

const PaneView* cracked_pane(const CarView& car, const CarMesh& mesh) {
    if (mesh.pane < 0 || mesh.pane >= std::ssize(car.panes) || mesh.pane >= std::ssize(car.model->panes))
        return nullptr;
    return car.panes[mesh.pane].state == PaneState::cracked ? &car.panes[mesh.pane] : nullptr;
}

// A plane that is 0 at the bottom of the car and 1 at its top.
Vec4 height_share(const CarView& car, const Pass& pass) {
    const Bounds& bounds_m = car.model->bounds_m;
    const Vec3 up = car.pose.rotation * Vec3(0, 1, 0);
    const float bottom_m = glm::dot(up, car.pose.position_m - pass.eye_m) + bounds_m.low.y;
    return Vec4(up, -bottom_m) / std::max(bounds_m.size().y, 1e-6F);
}

} // namespace

void Cars::use_material(const Item& item, const Pass& pass) const {
    const Body& body = bodies_[item.body];
    const CarView& car = *body.car;
    const CarModel& model = *car.model;
    const Material& material = *item.material;
    const CarMesh& mesh = *item.mesh;
    std::array<bool, 5> has_map{};
    for (int map = 0; map < std::ssize(has_map); ++map) {
        const auto unit = static_cast<Unit>(static_cast<int>(Unit::base) + map);
        has_map[map] = body.gpu->bind_map(model, *maps_of(material)[map], unit, white_);
    }
    const auto [base, metal_rough, normal, occlusion, emissive] = has_map;

    std::string preamble = pass.lighting();
    if (base) preamble += "#define BASE_MAP\n";
    if (metal_rough || normal || occlusion || emissive) preamble += "#define DETAIL_MAPS\n";
    if (material.alpha_mode == AlphaMode::mask) preamble += "#define MASKED\n";
    if (item.bent && item.bent->crumpled && !is_transparent(material)) preamble += "#define CRUMPLED\n";
    const bool marked = body.paint != 0 && !mesh.atlas_uvs.empty();
    const PaneView* cracked = cracked_pane(car, mesh);
    if (marked) preamble += "#define MARKED\n";
    if (marked && pass.quality == RenderQuality::low) preamble += "#define PAINT_COARSE\n";
    if (cracked) preamble += "#define CRACKED\n";
    if (reflections_) preamble += "#define CAPTURED\n";
    Program& program = pass.programs.use("car.glsl", preamble);

    if (marked) bind_texture(Unit::paint, body.paint);
    if (reflections_) reflections_->bind(body.loose ? nullptr : &body.key, program, pass);
    if (cracked) {
        program.set("crack", Vec4(cracked->crack_m, glm::clamp(cracked->crazing, 0.0F, 1.0F)));
        program.set("pane_normal", model.panes[mesh.pane].normal);
    }
    program.set("paint_look.tilt_strength", look_.tilt_strength);
    program.set("paint_look.haze", look_.haze);
    program.set("paint_look.primer_colour", look_.primer_colour);
    program.set("paint_look.worn_roughness", look_.worn_roughness);

    const bool lamp_broken = mesh.lamp >= 0 && mesh.lamp < std::ssize(car.lamps_broken) && car.lamps_broken[mesh.lamp];
    const bool repainted = mesh.role == MeshRole::paint && car.paint_colour;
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
    constexpr Vec4 lying_in_the_open(0, 0, 0, 0.35F);
    program.set("height_share", body.loose ? lying_in_the_open : height_share(car, pass));
    program.set("openness", openness(mesh));
    program.set("paint_coat", paint_coat);
    program.set("old_paint", model.paint_colour);
    program.set("new_paint", Vec4(car.paint_colour.value_or(Vec3(0)), repainted ? 1 : 0));
    program.set("liveried", base || !mesh.surface.colours.empty() ? 1.0F : 0.0F);
    glVertexAttrib4f(car_attribute::colour, 1, 1, 1, 1);
}

} // namespace crumple::render
