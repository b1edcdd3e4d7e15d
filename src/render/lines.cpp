#include "render/lines.hpp"

namespace crumple {

Vec3 link_colour(LinkState state) {
    switch (state) {
        case LinkState::absent:
            return {0.2F, 0.2F, 0.2F};
        case LinkState::relaxed:
            return {0.86F, 0.9F, 0.92F};
        case LinkState::loaded:
            return {1, 0.86F, 0.1F};
        case LinkState::yielding:
            return {1, 0.15F, 0.1F};
        case LinkState::shortened:
            return {0.15F, 0.5F, 1};
        case LinkState::stretched:
            return {0.1F, 0.85F, 0.35F};
    }
    return Vec3(1);
}

std::vector<DebugLine> lattice_lines(const CarView& car, std::span<const LinkState> states) {
    if (!car.model) return {};
    const LatticeModel& lattice = car.model->lattice;
    const int node_count = static_cast<int>(lattice.nodes.size());
    const bool bent = car.nodes_m.size() == lattice.nodes.size();
    const auto position_m = [&](int node) {
        return car.pose.to_world(bent ? car.nodes_m[node] : lattice.nodes[node].position_m);
    };
    std::vector<DebugLine> lines;
    std::vector<DebugLine> strained;
    for (int link = 0; link < std::ssize(lattice.links); ++link) {
        const LinkState state = link < std::ssize(states) ? states[link] : LinkState::relaxed;
        if (lattice.links[link].stiffness_n_per_m <= 0 || state == LinkState::absent) continue;
        const int node = link % node_count;
        const bool relaxed = state == LinkState::relaxed;
        (relaxed ? lines : strained)
            .push_back({position_m(node), position_m(node + lattice.link_offset(link / node_count)), link_colour(state),
                        relaxed ? 0.6F : 1.5F});
    }
    lines.insert(lines.end(), strained.begin(), strained.end()); // last, so that they are drawn over the rest
    return lines;
}

namespace render {

void draw_lines(const Pass& pass, std::span<const DebugLine> lines, Vec2 pixel_size, bool on_top) {
    if (lines.empty()) return;
    std::vector<Vec4> positions;
    std::vector<Vec4> colours;
    for (const DebugLine& line : lines) {
        Vec4 from = pass.to_clip * Vec4(line.from_m - pass.eye_m, 1);
        Vec4 to = pass.to_clip * Vec4(line.to_m - pass.eye_m, 1);
        const float from_past_near = from.z + from.w;
        const float to_past_near = to.z + to.w;
        if (from_past_near <= 0 && to_past_near <= 0) continue;
        if (from_past_near < 0 || to_past_near < 0)
            (from_past_near < 0 ? from : to) = glm::mix(from, to, from_past_near / (from_past_near - to_past_near));

        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        const Vec2 run_px = (Vec2(to) / to.w - Vec2(from) / from.w) / pixel_size;
        const Vec2 along =
            (glm::length(run_px) > 0 ? glm::normalize(run_px) : Vec2(1, 0)) * (0.5F * std::max(line.width_px, 1.0F));
        const Vec4 ahead(along * pixel_size, 0, 0);
        const Vec4 aside(Vec2(-along.y, along.x) * pixel_size, 0, 0);
        const std::array quad = {from - (ahead + aside) * from.w, to + (ahead - aside) * to.w,
                                 to + (ahead + aside) * to.w, from - (ahead - aside) * from.w};
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            positions.push_back(quad[corner]);
            colours.push_back(Vec4(line.colour, 1) * std::min(line.width_px, 1.0F));
        }
    }
    GpuMesh mesh;
    mesh.set_attribute(0, positions);
    mesh.set_attribute(1, colours);
    pass.programs.use("lines.glsl");
    if (on_top) glDisable(GL_DEPTH_TEST);
    begin_blending();
    mesh.draw_unindexed();
    end_blending();
    glEnable(GL_DEPTH_TEST);
}

} // namespace render
} // namespace crumple
