#include "render/props.hpp"

#include "render/looks.hpp"
#include "render/terrain_layers.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

float size_m(const Props::Item& item) {
    return glm::length(item.triangles->bounds_m.size());
}

// Of two flush props the smaller shows, as a pad does on the ground.
float pull_of(const Props::Item& item) {
    constexpr float largest_size_log2 = 12;
    return largest_prop_pull * std::clamp(1 - std::log2(size_m(item) + 1) / largest_size_log2, 0.0F, 1.0F);
}

std::vector<Props::Layer> upload_layers(std::span<const SurfaceId> cells, int columns) {
    std::vector<Props::Layer> layers;
    for (const TerrainLayer& layer : terrain_layers(cells, columns)) {
        GroundMesh part;
        for (const int cell : layer.cells) part.add_cell(cell + cell / columns, columns + 1);
        Props::Layer& uploaded = layers.emplace_back(layer.surface);
        uploaded.triangles.add_triangles(part.indices);
        upload_cover(uploaded.cover, layer, columns);
    }
    return layers;
}

} // namespace

Props::Triangles::Triangles(const Shape& shape)
    : mesh(tessellate(shape)), gpu(mesh.upload()), bounds_m(mesh.bounds_m()) {}

void Props::prepare(const Frame& frame) {
    shapes_.drop_dead();
    terrains_.drop_dead();
    breakable_.prepare(frame);
    items_.clear();
    for (const PropView& prop : frame.props) {
        if (!prop.shape) continue;
        const Triangles& triangles = shapes_.get(prop.shape, [&] { return Triangles(*prop.shape); });
        if (!triangles.bounds_m.empty()) items_.push_back({&prop, &triangles});
    }
    // Small things stand on large ones, so this order lets the depth test spare the most shading.
    std::ranges::stable_sort(items_, {}, size_m);
}

void Props::draw_shadows(const Pass& pass) {
    Program& program = pass.programs.use("depth.glsl");
    glEnable(GL_CULL_FACE);
    for (const auto& [prop, triangles] : items_) {
        if (!pass.sees(prop->pose, triangles->bounds_m)) continue;
        program.set("to_sun_clip", pass.to_clip * pass.placement(prop->pose));
        triangles->gpu.draw();
    }
    breakable_.draw_shadows(pass);
    glDisable(GL_CULL_FACE);
}

void Props::draw_terrain(const Item& item, const HeightField& field, const Pass& pass) {
    const int columns = field.samples - 1;
    const auto& layers = terrains_.get(item.prop->cells, [&] { return upload_layers(*item.prop->cells, columns); });
    begin_blending();
    glDepthMask(GL_TRUE);
    for (const Layer& layer : layers) {
        Program& program = use_look(pass, layer.surface, &layer == &layers.front() ? "" : "#define COVER\n");
        program.set("placement", pass.placement(item.prop->pose));
        program.set("cover_cell_m", field.cell_m);
        program.set("cover_width_m", field.cell_m * static_cast<float>(columns));
        set_pull(program, pull_of(item));
        bind_texture(Unit::cover, layer.cover);
        layer.triangles.draw(0, &item.triangles->gpu);
    }
    end_blending();
}

void Props::draw(const Pass& pass) {
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (const Item& item : items_) {
        const PropView& prop = *item.prop;
        if (!pass.sees(prop.pose, item.triangles->bounds_m)) continue;
        const auto* field = std::get_if<HeightField>(prop.shape.get());
        if (field && prop.cells &&
            std::ssize(*prop.cells) == std::ptrdiff_t{field->samples - 1} * (field->samples - 1)) {
            draw_terrain(item, *field, pass);
            continue;
        }
        Program& program = use_look(pass, prop.surface);
        program.set("placement", pass.placement(prop.pose));
        program.set("tint", prop.colour);
        set_pull(program, pull_of(item));
        item.triangles->gpu.draw();
    }
    breakable_.draw(pass);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
}

} // namespace crumple::render
