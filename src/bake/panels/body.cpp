#include "bake/panels/body.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace crumple::bake::panels {
namespace {

constexpr float weld_steps_per_m = 10000;

int node_of(const Draft& draft, int mesh) {
    return mesh < static_cast<int>(draft.node_of_mesh.size()) ? draft.node_of_mesh[mesh] : -1;
}

MeshRole piece_role(const CarMesh& mesh) {
    return mesh.role == MeshRole::paint ? MeshRole::trim : mesh.role;
}

// One face's use of an edge.
struct Side {
    std::uint64_t edge = 0;
    std::uint32_t face = 0;
    std::uint32_t apex = 0; // the face's third vertex
    std::uint8_t corner = 0;
};

// Rises with the angle that two faces enclose behind the first: 2 where they are flat, 4 for a whole turn.
float angle_behind(const Body& body, const Side& first, const Side& second) {
    const auto away_from_edge = [&](const Side& side, Vec3 along) {
        const Corners at = body.corners(body.faces[side.face]);
        const Vec3 offset = at[(side.corner + 2) % 3] - at[side.corner];
        return unit_or(offset - glm::dot(offset, along) * along, Vec3{0});
    };
    const Corners at = body.corners(body.faces[first.face]);
    const Vec3 along = unit_or(at[(first.corner + 1) % 3] - at[first.corner], Vec3{0});
    const Vec3 own = away_from_edge(first, along);
    const Vec3 other = away_from_edge(second, along);
    const float cosine = glm::dot(own, other);
    return glm::dot(other, glm::cross(along, own)) <= 0 ? 1 - cosine : 3 + cosine;
}

// Faces join unless a third meets them, or they are folded against each other. So panels that only meet at the bottom
// of a shut line stay apart. A face that is stored twice counts once.
void join_across(const Body& body, std::span<const Side> sides, Unions& unions) {
    constexpr float knife_edge = 0.3F; // 45°
    constexpr float groove = 3.3F;     // walls 72° apart
    const Side& first = sides.front();
    const Side* second = nullptr;
    for (const Side& side : sides) {
        if (side.apex == first.apex) continue;
        if (second != nullptr && side.apex != second->apex) return;
        second = &side;
    }
    if (second == nullptr) return;
    const float angle = angle_behind(body, first, *second);
    if (angle < knife_edge || angle > groove) return;
    const auto kind_of = [&](const Side& side) {
        const CarMesh& mesh = body.mesh_of(body.faces[side.face]);
        return std::tuple(piece_role(mesh), mesh.pane, mesh.lamp);
    };
    for (const Side& side : sides) {
        for (const Side* other : {&first, second}) {
            if (kind_of(side) == kind_of(*other)) unions.join(side.face, other->face);
        }
    }
}

void find_pieces(Body& body) {
    const std::vector<CarMesh>& meshes = body.draft.car.meshes;
    std::vector<Vec3> points;
    std::vector<int> groups;
    std::vector<std::size_t> first_point;
    for (int m = 0; m < static_cast<int>(meshes.size()); ++m) {
        const CarMesh& mesh = meshes[m];
        first_point.push_back(points.size());
        if (mesh.wheel >= 0) continue;
        points.insert(points.end(), mesh.surface.positions.begin(), mesh.surface.positions.end());
        groups.resize(points.size(), node_of(body.draft, m));
    }
    const std::vector<std::uint32_t> welded = weld(points, groups);
    std::vector<Side> sides;
    sides.reserve(3 * body.faces.size());
    for (std::uint32_t f = 0; f < body.faces.size(); ++f) {
        const Face& face = body.faces[f];
        for (std::uint8_t corner = 0; corner < 3; ++corner) {
            const auto point = [&](int k) { return welded[first_point[face.mesh] + face.vertices[(corner + k) % 3]]; };
            if (point(0) == point(1) || point(1) == point(2) || point(2) == point(0)) break;
            sides.push_back({edge_key(point(0), point(1)), f, point(2), corner});
        }
    }
    std::ranges::sort(sides, {}, [](const Side& side) { return std::pair(side.edge, side.face); });
    Unions unions(body.faces.size());
    for (auto first = sides.begin(); first != sides.end();) {
        const auto last = std::find_if(first, sides.end(), [&](const Side& side) { return side.edge != first->edge; });
        join_across(body, {first, last}, unions);
        first = last;
    }
    std::vector<int> piece_of_root(body.faces.size(), -1);
    for (int f = 0; f < static_cast<int>(body.faces.size()); ++f) {
        Face& face = body.faces[f];
        int& number = piece_of_root[unions.root(f)];
        if (number < 0) {
            number = static_cast<int>(body.pieces.size());
            const CarMesh& mesh = meshes[face.mesh];
            body.pieces.push_back({node_of(body.draft, face.mesh), piece_role(mesh), mesh.pane});
        }
        face.piece = number;
        Piece& piece = body.pieces[number];
        piece.faces.push_back(f);
        piece.area_m2 += body.area_m2(face);
        for (const Vec3 corner : body.corners(face)) piece.bounds.add(corner);
    }
}

// A pane that lies on several parts becomes one pane for each.
void settle_panes(CarModel& car) {
    struct Share {
        float area_m2 = 0;
        Vec3 moment{0};
        int pane = 0;
    };
    std::vector<std::map<int, Share>> shares(car.panes.size());
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.pane < 0) continue;
        Share& share = shares[mesh.pane][mesh.part];
        const Mesh& surface = mesh.surface;
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            const Corners at{surface.positions[surface.indices[i]], surface.positions[surface.indices[i + 1]],
                             surface.positions[surface.indices[i + 2]]};
            const float area_m2 = 0.5F * glm::length(glm::cross(at[1] - at[0], at[2] - at[0]));
            share.area_m2 += area_m2;
            share.moment += area_m2 * centroid(at);
        }
    }
    for (int p = 0; p < static_cast<int>(shares.size()); ++p) {
        const Pane whole = car.panes[p];
        float total_m2 = 0;
        for (const auto& [part, share] : shares[p]) total_m2 += share.area_m2;
        for (auto& [part, share] : shares[p]) {
            const bool first = part == shares[p].begin()->first;
            share.pane = first ? p : static_cast<int>(car.panes.size());
            if (!first) car.panes.push_back(whole);
            Pane& pane = car.panes[share.pane];
            pane.part = part;
            if (!first) pane.name += "_" + car.parts[part].name;
            if (shares[p].size() == 1 || share.area_m2 <= 0) continue;
            pane.area_m2 = whole.area_m2 * share.area_m2 / total_m2;
            pane.centre_m = share.moment / share.area_m2;
        }
    }
    for (CarMesh& mesh : car.meshes) {
        if (mesh.pane >= 0) mesh.pane = shares[mesh.pane][mesh.part].pane;
    }
}

// A lamp leaves with one part, so all of it goes to the part that holds most of it.
void settle_lamps(Body& body) {
    std::vector<Lamp>& lamps = body.draft.car.lamps;
    std::vector<std::vector<float>> areas_m2(lamps.size(), std::vector<float>(body.panels.size()));
    for (const Face& face : body.faces) {
        if (const int lamp = body.mesh_of(face).lamp; lamp >= 0) areas_m2[lamp][face.part] += body.area_m2(face);
    }
    for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
        lamps[lamp].part = static_cast<int>(std::ranges::max_element(areas_m2[lamp]) - areas_m2[lamp].begin());
    }
    for (Face& face : body.faces) {
        if (const int lamp = body.mesh_of(face).lamp; lamp >= 0) face.part = lamps[lamp].part;
    }
}

} // namespace

std::vector<std::uint32_t> weld(std::span<const Vec3> points, std::span<const int> groups) {
    std::vector<std::array<int, 4>> keys(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 steps = glm::floor(points[i] * weld_steps_per_m + 0.5F);
        keys[i] = {static_cast<int>(steps.x), static_cast<int>(steps.y), static_cast<int>(steps.z),
                   groups.empty() ? 0 : groups[i]};
    }
    std::vector<std::uint32_t> numbers(points.size());
    if (!keys.empty()) {
        meshopt_generateVertexRemap(numbers.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof(keys[0]));
    }
    return numbers;
}

Body::Body(Draft& source) : draft(source), panels{Panel{.part = {.name = "body"}}} {
    for (int m = 0; m < static_cast<int>(draft.car.meshes.size()); ++m) {
        const CarMesh& mesh = draft.car.meshes[m];
        if (mesh.wheel >= 0) continue;
        const std::vector<std::uint32_t>& indices = mesh.surface.indices;
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            faces.push_back({m, {indices[i], indices[i + 1], indices[i + 2]}});
        }
    }
    find_pieces(*this);
}

Corners Body::corners(const Face& face) const {
    const std::vector<Vec3>& positions = mesh_of(face).surface.positions;
    return {positions[face.vertices[0]], positions[face.vertices[1]], positions[face.vertices[2]]};
}

Vec3 Body::area_normal(const Face& face) const {
    const Corners at = corners(face);
    const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
    return pieces[face.piece].inside_out ? -normal : normal;
}

void Body::assign(const Piece& piece, int part) {
    for (const int face : piece.faces) faces[face].part = part;
}

int Body::find_panel(std::string_view name) const {
    const auto found = std::ranges::find_if(panels, [&](const Panel& panel) { return panel.part.name == name; });
    return found == panels.end() ? -1 : static_cast<int>(found - panels.begin());
}

int Body::add_panel(Panel panel) {
    panels.push_back(std::move(panel));
    return static_cast<int>(panels.size()) - 1;
}

void Body::return_to_shell(int part) {
    for (Face& face : faces) face.part = face.part == part ? shell : face.part - (face.part > part ? 1 : 0);
    panels.erase(panels.begin() + part);
}

bool Body::descends_from(int node, int ancestor) const {
    while (node >= 0 && node != ancestor) node = draft.nodes[node].parent;
    return node >= 0;
}

void Body::write_parts() {
    CarModel& car = draft.car;
    settle_lamps(*this);
    std::vector<std::map<int, std::vector<std::uint32_t>>> triangles_by_part(car.meshes.size());
    for (CarMesh& mesh : car.meshes) {
        if (mesh.wheel < 0) mesh.surface.indices.clear();
    }
    for (const Face& face : faces) {
        Mesh& surface = car.meshes[face.mesh].surface;
        triangles_by_part[face.mesh][face.part].push_back(static_cast<std::uint32_t>(triangle_count(surface)));
        surface.indices.insert(surface.indices.end(), face.vertices.begin(), face.vertices.end());
    }
    std::vector<CarMesh> meshes;
    for (std::size_t m = 0; m < car.meshes.size(); ++m) {
        CarMesh& mesh = car.meshes[m];
        if (mesh.wheel >= 0) {
            meshes.push_back(std::move(mesh));
            continue;
        }
        const Mesh whole = std::exchange(mesh.surface, {});
        for (const auto& [part, triangles] : triangles_by_part[m]) {
            meshes.push_back(mesh);
            meshes.back().surface = extract_triangles(whole, triangles);
            meshes.back().part = part;
        }
    }
    car.meshes = std::move(meshes);
    car.parts.clear();
    for (const Panel& panel : panels) car.parts.push_back(panel.part);
    settle_panes(car);
    draft.node_of_mesh.clear();
}

} // namespace crumple::bake::panels
