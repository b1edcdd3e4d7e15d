#include "capi/session.hpp"

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_MESH_ROLE_WHEEL == static_cast<int>(MeshRole::wheel));
static_assert(CRUMPLE_ALPHA_MODE_BLEND == static_cast<int>(AlphaMode::blend));

namespace {

CrumpleTextureUse use_for(const TextureUse& own) {
    return {own.texture, own.uv_set, {own.offset.x, own.offset.y}, {own.scale.x, own.scale.y}, own.rotation_rad};
}

} // namespace

CrumpleResult crumple_model_mesh(CrumpleModel model, int32_t mesh, CrumpleMeshInfo* info) {
    return guarded(__func__, [&] {
        const SharedCarModel car = find_model(model);
        const CarMesh& own = element(car->meshes, mesh, "mesh");
        const auto& uv_sets = own.surface.uv_sets;
        required(info, "info") = {.name = own.surface.name.c_str(),
                                  .role = static_cast<CrumpleMeshRole>(own.role),
                                  .material = own.surface.material,
                                  .part = own.part,
                                  .pane = own.pane,
                                  .lamp = own.lamp,
                                  .wheel = own.wheel,
                                  .vertex_count = count_of(own.surface.positions),
                                  .uvs = uv_sets.empty() ? nullptr : shown_as<CrumpleVec2>(uv_sets[0]),
                                  .second_uvs = uv_sets.size() < 2 ? nullptr : shown_as<CrumpleVec2>(uv_sets[1]),
                                  .colours = shown_as<CrumpleVec4>(own.surface.colours),
                                  .atlas_uvs = shown_as<CrumpleVec2>(own.atlas_uvs),
                                  .embedding = shown_as<CrumpleVec3>(own.embedding),
                                  .level_count = 1 + count_of(own.coarser_indices)};
    });
}

CrumpleResult crumple_model_material(CrumpleModel model, int32_t index, CrumpleMaterial* material) {
    return guarded(__func__, [&] {
        const SharedCarModel car = find_model(model);
        const Material& own = element(car->materials, index, "the material");
        const Vec4 colour = own.base_colour;
        required(material, "material") = {.name = own.name.c_str(),
                                          .base_colour = {colour.x, colour.y, colour.z, colour.w},
                                          .emissive = plain(own.emissive),
                                          .metallic = own.metallic,
                                          .roughness = own.roughness,
                                          .clearcoat = own.clearcoat,
                                          .clearcoat_roughness = own.clearcoat_roughness,
                                          .transmission = own.transmission,
                                          .normal_scale = own.normal_scale,
                                          .alpha_mode = static_cast<CrumpleAlphaMode>(own.alpha_mode),
                                          .alpha_cutoff = own.alpha_cutoff,
                                          .double_sided = own.double_sided,
                                          .unlit = own.unlit,
                                          .base_colour_map = use_for(own.base_colour_map),
                                          .metallic_roughness_map = use_for(own.metallic_roughness_map),
                                          .normal_map = use_for(own.normal_map),
                                          .occlusion_map = use_for(own.occlusion_map),
                                          .emissive_map = use_for(own.emissive_map)};
    });
}

CrumpleResult crumple_model_texture(CrumpleModel model, int32_t texture, CrumpleBytes* encoded) {
    return guarded(__func__, [&] {
        const SharedCarModel car = find_model(model);
        required(encoded, "encoded") = bytes_of(element(car->textures, texture, "texture").encoded);
    });
}
