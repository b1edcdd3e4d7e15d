// Turns each panel's facets into meshes: the outer face, and for most a rim and an inner face.
#include "body/body.hpp"
#include "geometry/shapes.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <set>

namespace crumple::stock {
namespace {

constexpr float half_gap_m = 0.003F;
constexpr float pane_depth_m = 0.005F;
constexpr float lining_error_m = 0.004F;

// Adds triangles whose corners share a vertex when they have the same point and nearly the same normal.
class Welder {
public:
    void add_corner(int point, Vec3 position, Vec3 normal) {
        constexpr float same_normal = 0.9999F;
        std::vector<std::uint32_t>& vertices = vertices_of_point_[point];
        auto found =
            std::ranges::find_if(vertices, [&](auto i) { return glm::dot(mesh.normals[i], normal) > same_normal; });
        if (found == vertices.end()) {
            found = vertices.insert(found, mesh.positions.size());
            mesh.positions.push_back(position);
            mesh.normals.push_back(normal);
        }
        mesh.indices.push_back(*found);
    }

    Mesh mesh;

private:
    std::map<int, std::vector<std::uint32_t>> vertices_of_point_;
};

class PanelMesher {
public:
    PanelMesher(const Body& body, const std::vector<Vec3>& normals, int index)
        : body_(body), points_(body.sheet.points()), normals_(normals), panel_(body.panels[index]) {
        std::ranges::copy_if(body.sheet.facets(), std::back_inserter(facets_),
                             [&](const Facet& facet) { return facet.panel == index; });
        find_border();
    }

    void add_to(Assembly& car) const {
        if (facets_.empty() || panel_.build == Build::hole) return;
        car.declare(panel_.node, panel_.parent);
        if (panel_.build == Build::floor) {
            car.add_pair(panel_.node, facets_.front().finish, sunk_mesh(simplified()));
            return;
        }
        std::map<Finish, Welder> faces;
        for (const Facet& facet : facets_) {
            for (const int point : facet.corners) {
                const Vec3 normal = body_.surface.crisp_normal(points_[point], body_.sheet.centre(facet));
                faces[facet.finish].add_corner(point, outer(point), normal);
            }
        }
        for (const auto& [finish, face] : faces) car.add_pair(panel_.node, finish, face.mesh);
        if (panel_.build != Build::hemmed && panel_.build != Build::lamp) return;
        const std::vector<std::uint32_t> lining = simplified();
        car.add_pair(panel_.node, panel_.lining,
                     panel_.build == Build::lamp ? sunk_mesh(lining) : flipped(sunk_mesh(lining)));
        car.add_pair(panel_.node, Finish::underseal, rim(lining));
    }

private:
    void find_border() {
        std::set<std::pair<int, int>> edges;
        for (const Facet& facet : facets_) {
            for (int i = 0; i < 3; ++i) edges.emplace(facet.corners[i], facet.corners[(i + 1) % 3]);
        }
        for (const auto& [from, to] : edges) {
            const bool meets_mirror_image = !is_sided(panel_.node) && points_[from].x == 0 && points_[to].x == 0;
            if (edges.contains({to, from}) || meets_mirror_image) continue;
            border_.emplace_back(from, to);
            const Vec3 inward = glm::cross(normals_[from], points_[to] - points_[from]);
            for (const int point : {from, to}) inward_.try_emplace(point, 0.0F).first->second += inward;
        }
        for (auto& [point, inward] : inward_) {
            if (points_[point].x == 0 && !is_sided(panel_.node)) inward.x = 0;
            inward = glm::length(inward) > 0 ? glm::normalize(inward) : normals_[point];
        }
    }

    Vec3 sunk(int point, float depth_m) const { return points_[point] - depth_m * normals_[point]; }

    Vec3 outer(int point) const {
        if (panel_.build == Build::pane) return sunk(point, pane_depth_m) - 2 * half_gap_m * inward_at(point);
        if (panel_.build == Build::recess) return sunk(point, panel_thickness_m);
        return points_[point] + half_gap_m * inward_at(point);
    }

    Vec3 inward_at(int point) const {
        const auto found = inward_.find(point);
        return found == inward_.end() ? Vec3(0) : found->second;
    }

    // Joins the outer face's border to the coarser border of the inner face. Neighbours' rims meet at the bottom,
    // so each gap is a closed, dark groove.
    Mesh rim(const std::vector<std::uint32_t>& lining) const {
        const std::set<int> kept(lining.begin(), lining.end());
        const std::map<int, int> next(border_.begin(), border_.end());
        const auto anchor = [&](int point) {
            for (std::size_t step = 0; step < next.size() && !kept.contains(point) && next.contains(point); ++step) {
                point = next.at(point);
            }
            return point;
        };
        Welder rim;
        const auto add = [&](int point, bool deep) {
            rim.add_corner(2 * point + int(deep), deep ? sunk(point, panel_thickness_m) : outer(point),
                           -inward_at(point));
        };
        for (const auto& [from, to] : border_) {
            add(to, false);
            add(from, false);
            add(anchor(to), true);
            if (anchor(from) == anchor(to)) continue;
            add(anchor(to), true);
            add(from, false);
            add(anchor(from), true);
        }
        return rim.mesh;
    }

    // Few triangles that cover the panel, on its own points.
    std::vector<std::uint32_t> simplified() const {
        std::vector<std::uint32_t> indices;
        std::vector<Vec3> positions(points_.size());
        std::vector<std::uint8_t> locks(points_.size());
        for (const Facet& facet : facets_) {
            for (const int point : facet.corners) {
                indices.push_back(point);
                positions[point] = sunk(point, panel_thickness_m);
                locks[point] = inward_.contains(point) && points_[point].x == 0;
            }
        }
        constexpr unsigned options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifySparse;
        constexpr int most_reduction = 8;
        indices.resize(meshopt_simplifyWithAttributes(
            indices.data(), indices.data(), indices.size(), &positions[0].x, positions.size(), sizeof(Vec3), nullptr, 0,
            nullptr, 0, locks.data(), indices.size() / most_reduction, lining_error_m, options, nullptr));
        return indices;
    }

    Mesh sunk_mesh(const std::vector<std::uint32_t>& indices) const {
        Welder copy;
        for (const int point : indices) copy.add_corner(point, sunk(point, panel_thickness_m), normals_[point]);
        return copy.mesh;
    }

    const Body& body_;
    const std::vector<Vec3>& points_;
    const std::vector<Vec3>& normals_;
    const Panel& panel_;
    std::vector<Facet> facets_;
    std::vector<std::pair<int, int>> border_;
    std::map<int, Vec3> inward_; // along the skin, at each point of the border
};

} // namespace

void add_panels(Assembly& car, const Body& body) {
    std::vector<Vec3> normals;
    normals.reserve(body.sheet.points().size());
    for (const Vec3 point : body.sheet.points()) normals.push_back(body.surface.normal(point));
    for (int index = 0; index < std::ssize(body.panels); ++index) PanelMesher(body, normals, index).add_to(car);
}

} // namespace crumple::stock
