#include <crumple/own_renderer.hpp>

#include <algorithm>

namespace crumple {

Result<DebrisDrawing> DebrisDrawing::create(const Conventions& conventions) {
    if (Status valid = validate_conventions(conventions); !valid) return valid.error();
    DebrisDrawing drawing;
    drawing.to_game_ = Conversion::to_game(conventions);
    return drawing;
}

void DebrisDrawing::update(const DebrisView* debris) {
    const auto convert = [&](std::span<const DebrisPiece> pieces, std::vector<DebrisPiece>& converted) {
        converted.resize(pieces.size());
        std::ranges::transform(pieces, converted.begin(),
                               [&](const DebrisPiece& piece) { return to_game_.debris(piece); });
    };
    flying_.clear();
    if (debris != nullptr) convert(debris->flying, flying_);
    auto source = debris != nullptr ? debris->settled : nullptr;
    if (source && source->empty()) source = nullptr;
    settled_changed_ = source != settled_source_;
    if (!settled_changed_) return;
    settled_.clear();
    if (source) convert(*source, settled_);
    settled_source_ = std::move(source);
}

std::vector<Vec4> mesh_tangents(const CarModel& model, const CarMesh& mesh) {
    if (mesh.atlas_uvs.empty()) return material_tangents(model, mesh);
    const Mesh& surface = mesh.surface;
    std::vector<Vec4> tangents;
    tangents.reserve(surface.positions.size());
    for (const Vec3 tangent : atlas_tangents(surface.positions, surface.normals, mesh.atlas_uvs, surface.indices))
        tangents.emplace_back(tangent, 1);
    return tangents;
}

std::vector<Vec4> material_tangents(const CarModel& model, const CarMesh& mesh) {
    const Mesh& surface = mesh.surface;
    const bool has_material = surface.material >= 0 && surface.material < std::ssize(model.materials);
    const int set = has_material ? model.materials[surface.material].normal_map.uv_set : 0;
    std::vector<Vec2> uvs = set >= 0 && set < std::ssize(surface.uv_sets) ? surface.uv_sets[set] : std::vector<Vec2>();
    uvs.resize(surface.positions.size(), Vec2(0));
    // Unlike the atlas, an artist's chart may be mirrored, which its area's sign shows.
    std::vector<float> areas(uvs.size());
    for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
        const std::span corners = std::span(surface.indices).subspan(first, 3);
        const Vec2 one = uvs[corners[1]] - uvs[corners[0]];
        const Vec2 other = uvs[corners[2]] - uvs[corners[0]];
        for (const std::uint32_t vertex : corners) areas[vertex] += one.x * other.y - one.y * other.x;
    }
    const std::vector<Vec3> along_u = atlas_tangents(surface.positions, surface.normals, uvs, surface.indices);
    std::vector<Vec4> tangents(along_u.size());
    // glTF's bitangent points up the image, which is where v falls.
    for (std::size_t vertex = 0; vertex < tangents.size(); ++vertex)
        tangents[vertex] = areas[vertex] > 0 ? Vec4(along_u[vertex], -1) : Vec4(-along_u[vertex], 1);
    return tangents;
}

const char* skinning_glsl() {
    return R"glsl(
void crumple_skin(highp sampler2D node_rows, int row, ivec3 lattice_size, vec3 embedding,
                  inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    if (row == 0) return;
    ivec3 cell = clamp(ivec3(floor(embedding)), ivec3(0), lattice_size - 2);
    vec3 within = embedding - vec3(cell); // runs past 0 or 1 just outside the lattice
    vec3 inside = clamp(within, 0.0, 1.0);
    mat3 built_slope = mat3(0.0);
    mat3 bent_slope = mat3(0.0);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        ivec3 at = cell + side;
        int node = at.x + lattice_size.x * (at.y + lattice_size.y * at.z);
        vec3 built = texelFetch(node_rows, ivec2(node, 0), 0).xyz;
        vec3 bent = texelFetch(node_rows, ivec2(node, row), 0).xyz;
        vec3 share = mix(1.0 - within, within, vec3(side));
        position += share.x * share.y * share.z * (bent - built);
        share = mix(1.0 - inside, inside, vec3(side));
        vec3 rise = (2.0 * vec3(side) - 1.0) * share.yzx * share.zxy;
        built_slope += outerProduct(built, rise);
        bent_slope += outerProduct(bent, rise);
    }
    mat3 g = bent_slope * inverse(built_slope);
    vec3 turned = mat3(cross(g[1], g[2]), cross(g[2], g[0]), cross(g[0], g[1])) * normal;
    if (dot(turned, turned) > 1e-20) normal = normalize(turned);
    turned = g * tangent;
    turned -= normal * dot(turned, normal);
    if (dot(turned, turned) > 1e-20) tangent = normalize(turned);
}
)glsl";
}

} // namespace crumple
