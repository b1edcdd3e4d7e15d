#include "bake/panels/body.hpp"

#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace crumple::bake::panels {
namespace {

constexpr float weld_steps_per_m = 10000;

class Unions {
public:
    explicit Unions(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t root(std::uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) { parents_[root(a)] = root(b); }

private:
    std::vector<std::uint32_t> parents_;
};

int node_of(const Draft& draft, int mesh) {
    return mesh < static_cast<int>(draft.node_of_mesh.size()) ? draft.node_of_mesh[mesh] : -1;
}

MeshRole piece_role(const CarMesh& mesh) {
    return mesh.role == MeshRole::paint ? MeshRole::trim : mesh.role;
}

void find_pieces(Body& body) {
    const std::vector<CarMesh>& meshes = body.draft.car.meshes;
    std::map<std::array<int, 4>, int> group_numbers;
    std::vector<Vec3> points;
    std::vector<int> groups;
    std::vector<std::size_t> first_point;
    for (int m = 0; m < static_cast<int>(meshes.size()); ++m) {
        const CarMesh& mesh = meshes[m];
        first_point.push_back(points.size());
        if (mesh.wheel >= 0) continue;
        const std::array key{node_of(body.draft, m), static_cast<int>(piece_role(mesh)), mesh.pane, mesh.lamp};
        const int group = group_numbers.try_emplace(key, group_numbers.size()).first->second;
        points.insert(points.end(), mesh.surface.positions.begin(), mesh.surface.positions.end());
        groups.resize(points.size(), group);
    }
    const std::vector<std::uint32_t> welded = weld(points, groups);
    const auto point = [&](const Face& face, int corner) {
        return welded[first_point[face.mesh] + face.vertices[corner]];
    };
    Unions unions(points.size());
    for (const Face& face : body.faces) {
        unions.join(point(face, 1), point(face, 0));
        unions.join(point(face, 2), point(face, 0));
    }
    std::vector<int> piece_of_root(points.size(), -1);
    for (int f = 0; f < static_cast<int>(body.faces.size()); ++f) {
        Face& face = body.faces[f];
        int& number = piece_of_root[unions.root(point(face, 0))];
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
