#include "render/patches.hpp"

#include "core/poses.hpp"
#include "render/looks.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

using Polygon = std::vector<Vec3>;

// Where the patch counts, in its own frame.
Bounds reach_of(const PatchDef& patch) {
    const Vec3 half_m = 0.5F * patch.size_m + Vec3(0, patch_reach_m, 0);
    return {-half_m, half_m};
}

Polygon clipped(Polygon polygon, const Bounds& box_m) {
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto inside_m = [&](Vec3 point) {
            return side % 2 == 0 ? point[axis] - box_m.low[axis] : box_m.high[axis] - point[axis];
        };
        Polygon kept;
        for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
            const Vec3 from = polygon[corner];
            const Vec3 to = polygon[(corner + 1) % polygon.size()];
            if (inside_m(from) >= 0) kept.push_back(from);
            if (inside_m(from) * inside_m(to) < 0)
                kept.push_back(glm::mix(from, to, inside_m(from) / (inside_m(from) - inside_m(to))));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

// Lays the patch on one flat piece of ground, with a wall wherever that piece ends at the patch's edge.
void lay(GroundMesh& mesh, const Polygon& ground_m, Vec3 normal, const PatchDef& patch) {
    constexpr float on_edge_m = 1e-3F;
    const Vec3 rise_m(0, patch_height_m(patch.surface), 0);
    const auto add_fan = [&](const Polygon& corners_m, Vec3 facing) {
        const auto first = static_cast<std::uint32_t>(mesh.positions_m.size());
        for (const Vec3 corner_m : corners_m) mesh.add_vertex(corner_m, facing, {corner_m.x, corner_m.z}, {1, 0, 0});
        for (std::uint32_t corner = 2; corner < corners_m.size(); ++corner)
            mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
    };
    Polygon top_m = ground_m;
    for (Vec3& corner_m : top_m) corner_m += rise_m;
    add_fan(top_m, normal);
    for (std::size_t corner = 0; rise_m.y > 0 && corner < ground_m.size(); ++corner) {
        const Vec3 from_m = ground_m[corner];
        const Vec3 to_m = ground_m[(corner + 1) % ground_m.size()];
        const Vec3 middle_m = 0.5F * (from_m + to_m);
        for (const int axis : {0, 2}) {
            if (std::abs(middle_m[axis]) < 0.5F * patch.size_m[axis] - on_edge_m) continue;
            Vec3 outward(0);
            outward[axis] = std::copysign(1.0F, middle_m[axis]);
            add_fan({from_m, to_m, to_m + rise_m, from_m + rise_m}, outward);
        }
    }
}

// Something that a patch lies on.
struct Bed {
    const GroundMesh* mesh = nullptr;
    Pose pose;
    std::shared_ptr<const void> source;
};

void drape(GroundMesh& mesh, const PatchDef& patch, const Bed& bed) {
    constexpr float least_upward = 0.3F;
    const GroundMesh& under = *bed.mesh;
    const Pose to_patch = relative_to(patch.pose, bed.pose);
    const Bounds near_m = enclosing(relative_to(bed.pose, patch.pose), reach_of(patch));
    for (std::size_t first = 0; first < under.indices.size(); first += 3) {
        const auto triangle = std::span(under.indices).subspan(first, 3);
        Bounds bounds_m;
        for (const std::uint32_t vertex : triangle) bounds_m.add(under.positions_m[vertex]);
        if (!bounds_m.overlaps(near_m)) continue;
        Polygon corners_m;
        Vec3 normal(0);
        for (const std::uint32_t vertex : triangle) {
            corners_m.push_back(to_patch.to_world(under.positions_m[vertex]));
            normal += to_patch.rotation * under.normals[vertex] / 3.0F;
        }
        // Water lies level, whatever is under it.
        if (normal.y > least_upward)
            lay(mesh, clipped(corners_m, reach_of(patch)), is_blob(patch.surface) ? Vec3(0, 1, 0) : normal, patch);
    }
}

// Terrain and meshes may be uneven, so a patch follows them. Boxes count along with them if they have a surface.
std::vector<Bed> ground_under(const PatchDef& patch, const Props& props, std::span<const Terrain::Ground> tiles) {
    std::vector<Bed> under;
    for (const auto& [source, tile] : tiles) {
        under.push_back({&tile->top, {tile->origin_m}, source});
        under.push_back({&tile->dug, {tile->origin_m}, source});
    }
    bool uneven = !tiles.empty();
    for (const Props::Item& item : props.items()) {
        const Shape& shape = *item.prop->shape;
        const bool terrain = std::holds_alternative<HeightField>(shape) || std::holds_alternative<TriangleMesh>(shape);
        if (!terrain && !item.prop->surface) continue;
        if (!enclosing(relative_to(item.prop->pose, patch.pose), reach_of(patch)).overlaps(item.triangles->bounds_m))
            continue;
        under.push_back({&item.triangles->mesh, item.prop->pose, item.prop->shape});
        uneven |= terrain;
    }
    return uneven ? under : std::vector<Bed>();
}

} // namespace

const GpuMesh& Patches::mesh_of(const PatchDef& patch, Props& props, const Pass& pass) {
    const auto tiles = props.breakable().ground_under(enclosing(patch.pose, reach_of(patch)), pass);
    const std::vector<Bed> under = ground_under(patch, props, tiles);
    decltype(meshes_)::key_type key{{patch.size_m.x, patch.size_m.y, patch.size_m.z, patch_height_m(patch.surface)},
                                    {}};
    for (const Bed& bed : under) {
        const auto [position_m, rotation] = relative_to(patch.pose, bed.pose);
        key.first.insert(key.first.end(),
                         {position_m.x, position_m.y, position_m.z, rotation.x, rotation.y, rotation.z});
        key.first.push_back(static_cast<float>(bed.mesh->indices.size()));
        key.second.push_back(bed.source);
    }
    const auto [entry, added] = meshes_.try_emplace(std::move(key));
    entry->second.used = true;
    if (!added) return entry->second.mesh;

    GroundMesh mesh;
    for (const Bed& bed : under) drape(mesh, patch, bed);
    // Where a crater has taken all of its ground, nothing is left of it.
    if (mesh.indices.empty() && tiles.empty()) {
        const float x = patch.size_m.x / 2;
        const float z = patch.size_m.z / 2;
        lay(mesh, {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {0, 1, 0}, patch);
    }
    return entry->second.mesh = mesh.upload();
}

void Patches::draw(std::span<const PatchDef> patches, Props& props, const Pass& pass) {
    if (!pass.mirror) {
        std::erase_if(meshes_, [](auto& entry) { return !entry.second.used; });
        for (auto& [key, cached] : meshes_) cached.used = false;
    }
    begin_blending();
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (const PatchDef& patch : patches) {
        if (!patch.visible || !pass.sees(patch.pose, reach_of(patch))) continue;
        Program& program = use_look(pass, patch.surface, is_blob(patch.surface) ? "#define BLOB\n" : "");
        program.set("placement", pass.placement(patch.pose));
        set_pull(program, patch_pull);
        if (is_blob(patch.surface)) {
            const auto waves = blob_outline(patch.outline_seed).waves;
            program.set("blob_half_size_m", 0.5F * Vec2(patch.size_m.x, patch.size_m.z));
            program.set("blob_mean_radius", BlobOutline::mean_radius);
            program.set("blob_first_waves", Vec4(waves[0], waves[1]));
            program.set("blob_last_waves", Vec4(waves[2], waves[3]));
        }
        mesh_of(patch, props, pass).draw();
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
    end_blending();
}

} // namespace crumple::render
