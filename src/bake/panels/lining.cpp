#include "bake/panels/insides.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace crumple::bake::panels {
namespace {

constexpr float thickness_m = 0.03F;
constexpr float edge_error_m = 0.001F; // of simplification
constexpr float face_error_m = 0.012F;
constexpr float edge_setback_m = 0.002F;   // keeps the edge of a sheet from showing through the skin
constexpr float solid_depth_m = 0.25F;     // a sheet with a back this close behind it is one side of a solid
constexpr float smallest_sheet_m2 = 0.02F; // visible
constexpr float longest_mitre = 1.5F;
constexpr float most_bare_ratio = 3; // a modelled sheet with this much more backed area than bare is left alone

using Edge = std::pair<std::uint32_t, std::uint32_t>;
using Triangle = std::array<std::uint32_t, 3>;

// The opaque outer sheets of all parts, welded, so that both sides of a cut agree on which way is in.
struct Sheets {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; // longer at a crease, to keep the thickness
    std::vector<bool> on_cut;
    std::vector<bool> one_sided;
    std::vector<std::vector<std::uint32_t>> indices; // for each part
};

bool is_sheet(const Body& body, const Face& face) {
    const Piece& piece = body.pieces[face.piece];
    const Material& material = body.material_of(face);
    const bool see_through = material.transmission > 0 || material.alpha_mode == AlphaMode::mask ||
                             (material.alpha_mode == AlphaMode::blend && body.mesh_of(face).role != MeshRole::paint);
    return (piece.role == MeshRole::trim || piece.role == MeshRole::lamp) && !see_through &&
           piece.visible_m2 >= smallest_sheet_m2;
}

void find_normals(Sheets& sheets) {
    const auto for_each_corner = [&](auto visit) {
        for (const std::vector<std::uint32_t>& indices : sheets.indices) {
            for (std::size_t i = 0; i < indices.size(); ++i) {
                const Vec3 at = sheets.positions[indices[i]];
                const Vec3 a = unit_or(sheets.positions[indices[i - i % 3 + (i + 1) % 3]] - at, Vec3{0});
                const Vec3 b = unit_or(sheets.positions[indices[i - i % 3 + (i + 2) % 3]] - at, Vec3{0});
                // The chord stands in for the corner's angle.
                visit(indices[i], unit_or(glm::cross(a, b), Vec3{0}), glm::distance(a, b));
            }
        }
    };
    sheets.normals.assign(sheets.positions.size(), Vec3{0});
    std::vector<float> weights(sheets.positions.size());
    for_each_corner([&](std::uint32_t vertex, Vec3 normal, float weight) {
        sheets.normals[vertex] += weight * normal;
        weights[vertex] += weight * glm::length(normal);
    });
    for (std::size_t v = 0; v < weights.size(); ++v) {
        const float mitre = std::min(weights[v] / std::max(glm::length(sheets.normals[v]), 1e-9F), longest_mitre);
        sheets.normals[v] = mitre * unit_or(sheets.normals[v], Vec3{0});
    }
}

Sheets gather_sheets(const Body& body) {
    std::vector<Vec3> points;
    std::vector<const Face*> faces;
    for (const Face& face : body.faces) {
        if (!is_sheet(body, face)) continue;
        Corners at = body.corners(face);
        if (body.pieces[face.piece].inside_out) std::swap(at[1], at[2]);
        points.insert(points.end(), at.begin(), at.end());
        faces.push_back(&face);
    }
    const std::vector<std::uint32_t> welded = weld(points);
    Sheets sheets;
    sheets.indices.resize(body.panels.size());
    std::vector<int> first_part;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const int part = faces[i / 3]->part;
        if (welded[i] == sheets.positions.size()) {
            sheets.positions.push_back(points[i]);
            sheets.on_cut.push_back(false);
            sheets.one_sided.push_back(false);
            first_part.push_back(part);
        }
        if (!body.material_of(*faces[i / 3]).double_sided) sheets.one_sided[welded[i]] = true;
        const auto is_cut = [&](int p) { return body.panels[p].part.origin == PartOrigin::cut; };
        const int other = first_part[welded[i]];
        if (other != part && (is_cut(part) || is_cut(other))) sheets.on_cut[welded[i]] = true;
        const std::uint32_t* triangle = &welded[i - i % 3];
        const bool collapsed = triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
        if (!collapsed) sheets.indices[part].push_back(welded[i]);
    }
    find_normals(sheets);
    return sheets;
}

class Liner {
public:
    Liner(const Body& body, const FaceTree& tree, const Sheets& sheets, int part)
        : body_(body), tree_(tree), sheets_(sheets), part_(part) {}

    Mesh run() {
        const std::vector<std::uint32_t> indices =
            simplified(sheets_.positions, simplified(sheets_.positions, sheets_.indices[part_], edge_error_m, false),
                       face_error_m, true);
        std::set<Edge> all_edges;
        std::set<Edge> lined_edges;
        std::vector<std::pair<Triangle, float>> unlined; // each with the depth of its cut edges
        float backed_less_bare_m2 = 0;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Triangle triangle{indices[i], indices[i + 1], indices[i + 2]};
            const std::optional<float> depth_m = solid_depth_behind(triangle);
            // The shell's inner face only keeps it from being seen through.
            const bool wanted = part_ != shell || sheets_.one_sided[triangle[0]];
            const bool lined = wanted && !depth_m && stays_hidden(triangle);
            if (!lined) unlined.emplace_back(triangle, depth_m ? 0.5F * *depth_m : thickness_m);
            if (lined) add_inner_face(triangle);
            backed_less_bare_m2 += (lined ? -most_bare_ratio : 1) * area_m2(triangle);
            for (int k = 0; k < 3; ++k) {
                all_edges.emplace(triangle[k], triangle[(k + 1) % 3]);
                if (lined) lined_edges.emplace(triangle[k], triangle[(k + 1) % 3]);
            }
        }
        const bool was_cut = std::ranges::any_of(indices, [&](std::uint32_t vertex) { return sheets_.on_cut[vertex]; });
        if (!was_cut && backed_less_bare_m2 > 0) return {}; // the artist saw to it
        for (const auto& [a, b] : lined_edges) {
            if (!all_edges.contains({b, a})) add_edge(a, b, inner_point(a), inner_point(b));
        }
        // Where a cut opened a solid, its two sides close half of the gap each.
        for (const auto& [triangle, depth_m] : unlined) {
            for (int k = 0; k < 3; ++k) {
                const std::uint32_t a = triangle[k];
                const std::uint32_t b = triangle[(k + 1) % 3];
                if (!sheets_.on_cut[a] || !sheets_.on_cut[b] || all_edges.contains({b, a})) continue;
                add_edge(a, b, sunk(a, depth_m), sunk(b, depth_m));
            }
        }
        return std::move(mesh_);
    }

private:
    Vec3 area_normal(const Triangle& triangle) const {
        const Vec3 first = sheets_.positions[triangle[0]];
        return glm::cross(sheets_.positions[triangle[1]] - first, sheets_.positions[triangle[2]] - first);
    }
    Vec3 normal_of(const Triangle& triangle) const { return unit_or(area_normal(triangle), {0, 1, 0}); }
    float area_m2(const Triangle& triangle) const { return 0.5F * glm::length(area_normal(triangle)); }

    bool meets_back(const Hit& hit, Vec3 direction) const {
        return hit && glm::dot(body_.area_normal(body_.faces[hit.face]), direction) > 0;
    }

    std::optional<float> solid_depth_behind(const Triangle& triangle) const {
        const Vec3 inward = -normal_of(triangle);
        const Vec3 centre =
            centroid({sheets_.positions[triangle[0]], sheets_.positions[triangle[1]], sheets_.positions[triangle[2]]});
        const Hit hit = tree_.cast(centre, inward, solid_depth_m, [&](int f) {
            const Face& face = body_.faces[f];
            return face.part == part_ && glm::dot(unit_or(body_.area_normal(face), Vec3{0}), inward) > 0.5F;
        });
        return hit ? std::optional(hit.distance_m) : std::nullopt;
    }

    // Under the vertex by `depth_m`, or half-way to whatever lies closer than twice that.
    Vec3 sunk(std::uint32_t vertex, float depth_m) const {
        const Vec3 inward = -unit_or(sheets_.normals[vertex], {0, 1, 0});
        const Vec3 start = sheets_.positions[vertex] + edge_setback_m * inward;
        const Hit hit = tree_.cast(start, inward, 2 * depth_m * glm::length(sheets_.normals[vertex]),
                                   [&](int f) { return glm::dot(body_.area_normal(body_.faces[f]), inward) > 0; });
        return start + 0.5F * hit.distance_m * inward;
    }

    Vec3 inner_point(std::uint32_t vertex) {
        const auto [entry, is_new] = inner_points_.try_emplace(vertex);
        if (is_new) entry->second = sunk(vertex, thickness_m);
        return entry->second;
    }

    bool stays_hidden(const Triangle& triangle) {
        const Vec3 outward = normal_of(triangle);
        const Corners inner{inner_point(triangle[0]), inner_point(triangle[1]), inner_point(triangle[2])};
        return meets_back(tree_.cast(centroid(inner), outward, 3 * thickness_m), outward);
    }

    void add_inner_face(const Triangle& triangle) {
        for (const std::uint32_t vertex : {triangle[0], triangle[2], triangle[1]}) {
            const auto [entry, is_new] = inner_vertices_.try_emplace(vertex, mesh_.positions.size());
            if (is_new) {
                mesh_.positions.push_back(inner_point(vertex));
                mesh_.normals.push_back(-unit_or(sheets_.normals[vertex], normal_of(triangle)));
            }
            mesh_.indices.push_back(entry->second);
        }
    }

    void add_edge(std::uint32_t a, std::uint32_t b, Vec3 inner_a, Vec3 inner_b) {
        const Vec3 outer_a = sheets_.positions[a] - edge_setback_m * sheets_.normals[a];
        const Vec3 outer_b = sheets_.positions[b] - edge_setback_m * sheets_.normals[b];
        add_flat_triangle(mesh_, {outer_b, outer_a, inner_a});
        add_flat_triangle(mesh_, {outer_b, inner_a, inner_b});
    }

    const Body& body_;
    const FaceTree& tree_;
    const Sheets& sheets_;
    int part_;
    Mesh mesh_;
    std::map<std::uint32_t, Vec3> inner_points_;
    std::map<std::uint32_t, std::uint32_t> inner_vertices_;
};

} // namespace

std::vector<Addition> line_sheets(const Body& body, const FaceTree& tree) {
    const Sheets sheets = gather_sheets(body);
    std::vector<Addition> linings;
    for (int part = 0; part < static_cast<int>(body.panels.size()); ++part) {
        linings.push_back({Liner(body, tree, sheets, part).run(), Finish::inner_face, MeshRole::interior, part});
        linings.back().surface.name = body.panels[part].part.name + "_inner";
    }
    return linings;
}

} // namespace crumple::bake::panels
