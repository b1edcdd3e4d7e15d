#include "render/looks.hpp"

namespace crumple::render {

Program& use_look(const Pass& pass, std::optional<SurfaceId> surface, std::string_view defines) {
    return use_named_look(pass, surface ? builtin_surface(*surface).name : "plain", defines);
}

Program& use_named_look(const Pass& pass, const std::string& name, std::string_view defines) {
    std::string preamble = pass.lighting() + std::string(defines);
    if (pass.quality == RenderQuality::low) preamble += "#define COARSE\n";
    preamble += "#ifdef FRAGMENT\n#include \"looks/patterns.glsl\"\n#include \"looks/";
    preamble += name + ".glsl\"\n#endif\n";
    return pass.programs.use("ground.glsl", preamble);
}

void set_pull(Program& program, float pull) {
    constexpr float depth_steps_per_pull = 10000;
    program.set("pull", pull);
    glPolygonOffset(0, -pull * depth_steps_per_pull);
}

} // namespace crumple::render
