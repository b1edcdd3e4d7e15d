#include "render/props.hpp"

#include "render/tessellate.hpp"

namespace crumple::render {

Props::GpuShape::GpuShape(const Shape& shape) {
    const GroundMesh triangles = tessellate(shape);
    mesh = triangles.upload();
    bounds_m = triangles.bounds_m();
}

void Props::draw_shadows(const Frame& frame, const Pass& pass) {
    Program& program = pass.programs.use("depth.glsl");
    for (const PropView& prop : frame.props) {
        if (!prop.shape) continue;
        const GpuShape& shape = shapes_.get(prop.shape);
        if (!pass.sees(prop.pose, shape.bounds_m)) continue;
        program.set("to_sun_clip", pass.to_clip * pass.placement(prop.pose));
        shape.mesh.draw();
    }
}

void Props::draw(const Frame& frame, const Pass& pass) {
    glEnable(GL_CULL_FACE);
    for (const PropView& prop : frame.props) {
        if (!prop.shape) continue;
        const GpuShape& shape = shapes_.get(prop.shape);
        if (!pass.sees(prop.pose, shape.bounds_m)) continue;
        Program& program = pass.programs.use("ground.glsl", pass.lighting());
        program.set("placement", pass.placement(prop.pose));
        program.set("tint", prop.surface ? Vec3(0.13F) : prop.colour);
        shape.mesh.draw();
    }
    glDisable(GL_CULL_FACE);
}

} // namespace crumple::render
