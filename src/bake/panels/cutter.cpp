#include "bake/panels/cutter.hpp"

#include "bake/finish/mesh_edit.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace crumple::bake::panels {
namespace {

constexpr float on_wall_m = 0.0005F; // a vertex this near to a wall lies on it, which avoids slivers
constexpr float skin_depth_m = 0.16F;
constexpr float smallest_panel_m2 = 0.08F;
constexpr float fitting_m = 0.55F;  // diagonal of a handle, a mirror or a plate, which is never split
constexpr float furniture_m = 1.6F; // diagonal of a seat or a dashboard, likewise
constexpr float scrap_m2 = 0.08F;   // a piece is not split to leave less than this on either side,
constexpr float scrap_share = 0.3F; // unless that is more than this share of it

constexpr float island_share = 0.15F; // of the largest patch that is cut from the same piece

enum class Fate : std::uint8_t { stays, goes, splits };

using Place = std::array<float, 3>;
using CutEdge = std::pair<Place, Place>;

CutEdge edge_between(Vec3 a, Vec3 b) {
    const Place first{a.x, a.y, a.z};
    const Place second{b.x, b.y, b.z};
    return first < second ? CutEdge{first, second} : CutEdge{second, first};
}

bool crosses(float depth_a_m, float depth_b_m) {
    return std::min(depth_a_m, depth_b_m) < -on_wall_m && std::max(depth_a_m, depth_b_m) > on_wall_m;
}

bool wholly_outside(const Corners& at, std::span<const HalfSpace> walls) {
    return std::ranges::any_of(walls, [&](const HalfSpace& wall) {
        return std::ranges::all_of(at, [&](Vec3 corner) { return wall.depth_m(corner) <= on_wall_m; });
    });
}

struct Overlap {
    float area_m2 = 0;
    Vec3 centre_m{0};
};

Overlap overlap(const Corners& at, std::span<const HalfSpace> walls) {
    if (wholly_outside(at, walls)) return {};
    std::vector<Vec3> polygon(at.begin(), at.end());
    std::vector<Vec3> clipped;
    for (const HalfSpace& wall : walls) {
        clipped.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3 a = polygon[i];
            const Vec3 b = polygon[(i + 1) % polygon.size()];
            const float depth_a = wall.depth_m(a);
            const float depth_b = wall.depth_m(b);
            if (depth_a > 0) clipped.push_back(a);
            if ((depth_a > 0) != (depth_b > 0)) clipped.push_back(glm::mix(a, b, depth_a / (depth_a - depth_b)));
        }
        polygon.swap(clipped);
    }
    Overlap found;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        found.centre_m += polygon[i] / static_cast<float>(polygon.size());
        if (i < 2) continue;
        found.area_m2 += 0.5F * glm::length(glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]));
    }
    return found;
}

class Cutter {
public:
    Cutter(Body& body, const Views& views, const Cut& cut) : body_(body), views_(views), cut_(cut) {}

    bool run() {
        if (choose_fates() <= (cut_.takes_everything ? 0 : smallest_panel_m2)) return false;
        for (const HalfSpace& wall : cut_.walls) split_along(wall);

        std::vector<int> leaving;
        for (int f = 0; f < static_cast<int>(body_.faces.size()); ++f) {
            const Face& face = body_.faces[f];
            const Fate fate = fates_[face.piece];
            if (!is_uncut(face) || fate == Fate::stays) continue;
            const Corners at = body_.corners(face);
            if (fate == Fate::goes || (!wholly_outside(at, cut_.walls) && within_reach(face, centroid(at)))) {
                leaving.push_back(f);
            }
        }
        if (!cut_.takes_everything) leave_islands(leaving);
        if (leaving.empty()) return false;

        const int part = body_.add_panel({{cut_.name, cut_.kind, PartOrigin::cut}, cut_.outward});
        Bounds sheet;
        Bounds all;
        for (const int f : leaving) {
            Face& face = body_.faces[f];
            face.part = part;
            for (const Vec3 corner : body_.corners(face)) {
                all.add(corner);
                if (fates_[face.piece] == Fate::splits && body_.pieces[face.piece].role != MeshRole::interior)
                    sheet.add(corner);
            }
        }
        body_.panels[part].sheet = diagonal_m(sheet) > 0.5F * diagonal_m(all) && !sheet.empty() ? sheet : all;
        return true;
    }

private:
    bool is_uncut(const Face& face) const { return face.part == shell || face.part == cut_.donor; }

    // The walls may also enclose a corner of a sill or an arch. It would hang in the air beside the panel.
    void leave_islands(std::vector<int>& leaving) const {
        std::vector<Vec3> points;
        std::vector<int> pieces;
        for (const int f : leaving) {
            for (const Vec3 corner : body_.corners(body_.faces[f])) points.push_back(corner);
            pieces.resize(points.size(), body_.faces[f].piece);
        }
        const std::vector<std::uint32_t> welded = weld(points, pieces);
        Unions islands(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) islands.join(welded[i], welded[i - i % 3]);
        std::vector<float> island_m2(points.size());
        std::vector<float> largest_m2(body_.pieces.size());
        for (std::size_t i = 0; i < leaving.size(); ++i) {
            const Face& face = body_.faces[leaving[i]];
            const float area_m2 = island_m2[islands.root(welded[3 * i])] += body_.area_m2(face);
            largest_m2[face.piece] = std::max(largest_m2[face.piece], area_m2);
        }
        std::vector<int> kept;
        for (std::size_t i = 0; i < leaving.size(); ++i) {
            const float area_m2 = island_m2[islands.root(welded[3 * i])];
            if (area_m2 >= island_share * largest_m2[body_.faces[leaving[i]].piece]) kept.push_back(leaving[i]);
        }
        leaving = std::move(kept);
    }

    bool may_go(const Piece& piece) const {
        if (piece.pinned) return false;
        if (cut_.takes_everything) return true;
        if (piece.pane >= 0) return body_.draft.car.panes[piece.pane].kind == cut_.glass;
        return piece.role != MeshRole::engine;
    }

    bool within_reach(const Face& face, Vec3 point_m) const {
        const MeshRole role = body_.mesh_of(face).role;
        if (cut_.takes_everything || role == MeshRole::glass) return true;
        if (cut_.seen_from.empty()) return role != MeshRole::interior;
        if (role != MeshRole::paint) return near_skin(role, point_m);
        // Large flat faces would otherwise be torn along their diagonals.
        return near_skin(role, point_m) ||
               std::ranges::any_of(body_.corners(face), [&](Vec3 at) { return near_skin(role, at); });
    }

    bool near_skin(MeshRole role, Vec3 point_m) const {
        // The lowest of the skin round about, so that a mirror or a spoiler does not hide what lies under it.
        const float spread_m = role == MeshRole::interior ? 0 : skin_depth_m;
        return std::ranges::any_of(cut_.seen_from, [&](View view) {
            float skin_m = views_.at(view, point_m).out_m;
            for (const float shift_m : {-spread_m, spread_m}) {
                const Sight& sight = views_.at(view, point_m + Vec3(0, 0, shift_m));
                if (sight.piece >= 0) skin_m = std::min(skin_m, sight.out_m);
            }
            return skin_m - glm::dot(point_m, towards_viewer(view)) < (role == MeshRole::paint ? 2 : 1) * skin_depth_m;
        });
    }

    Fate fate_of(const Piece& piece, float inside_m2, float outside_m2) const {
        if (inside_m2 <= 0) return Fate::stays;
        if (cut_.takes_everything) return Fate::splits;
        const float share = inside_m2 / (inside_m2 + outside_m2);
        const float size_m = diagonal_m(piece.bounds);
        if (piece.role == MeshRole::interior && size_m < furniture_m) {
            return share > 1 - scrap_share ? Fate::goes : Fate::stays;
        }
        if (piece.role == MeshRole::lamp || size_m < fitting_m) return share > 0.5F ? Fate::goes : Fate::stays;
        if (share < scrap_share && inside_m2 < scrap_m2) return Fate::stays;
        if (share > 1 - scrap_share && outside_m2 < scrap_m2) return Fate::goes;
        return Fate::splits;
    }

    // Returns the area that would leave the shell.
    float choose_fates() {
        std::vector<float> inside_m2(body_.pieces.size());
        std::vector<float> on_shell_m2(body_.pieces.size());
        for (const Face& face : body_.faces) {
            if (!is_uncut(face) || !may_go(body_.pieces[face.piece])) continue;
            on_shell_m2[face.piece] += body_.area_m2(face);
            const Overlap inside = overlap(body_.corners(face), cut_.walls);
            if (inside.area_m2 > 0 && within_reach(face, inside.centre_m)) inside_m2[face.piece] += inside.area_m2;
        }
        float leaving_m2 = 0;
        for (std::size_t p = 0; p < body_.pieces.size(); ++p) {
            const Piece& piece = body_.pieces[p];
            fates_.push_back(fate_of(piece, inside_m2[p], on_shell_m2[p] - inside_m2[p]));
            if (fates_.back() != Fate::stays && (piece.visible_m2 > 0 || cut_.takes_everything)) {
                leaving_m2 += inside_m2[p];
            }
        }
        return leaving_m2;
    }

    // An edge is split in every face that has it, also outside the region and on other parts, so no crack opens.
    void split_along(const HalfSpace& wall) {
        std::set<CutEdge> edges;
        std::vector<int> straddling;
        for (int f = 0; f < static_cast<int>(body_.faces.size()); ++f) {
            const Face& face = body_.faces[f];
            const Corners at = body_.corners(face);
            const Vec3 depths{wall.depth_m(at[0]), wall.depth_m(at[1]), wall.depth_m(at[2])};
            if (!crosses(std::min({depths.x, depths.y, depths.z}), std::max({depths.x, depths.y, depths.z}))) continue;
            straddling.push_back(f);
            if (!is_uncut(face) || fates_[face.piece] != Fate::splits || wholly_outside(at, cut_.walls)) continue;
            for (int i = 0; i < 3; ++i) {
                if (crosses(depths[i], depths[(i + 1) % 3])) edges.insert(edge_between(at[i], at[(i + 1) % 3]));
            }
        }
        std::map<std::array<std::uint32_t, 3>, std::uint32_t> new_vertices; // by mesh and the edge's ends
        while (!straddling.empty()) {
            const int f = straddling.back();
            straddling.pop_back();
            const Corners at = body_.corners(body_.faces[f]);
            for (int i = 0; i < 3; ++i) {
                const int j = (i + 1) % 3;
                if (!edges.contains(edge_between(at[i], at[j]))) continue;
                Face other = body_.faces[f];
                const auto [a, b] = std::minmax({other.vertices[i], other.vertices[j]});
                const auto [entry, is_new] = new_vertices.try_emplace({static_cast<std::uint32_t>(other.mesh), a, b});
                if (is_new) {
                    entry->second =
                        append_blend(body_.draft.car.meshes[other.mesh].surface, other.vertices[i],
                                     std::abs(wall.depth_m(at[j])), other.vertices[j], std::abs(wall.depth_m(at[i])));
                }
                body_.faces[f].vertices[j] = other.vertices[i] = entry->second;
                const int added = static_cast<int>(body_.faces.size());
                body_.faces.push_back(other);
                body_.pieces[other.piece].faces.push_back(added);
                straddling.insert(straddling.end(), {f, added});
                break;
            }
        }
    }

    Body& body_;
    const Views& views_;
    const Cut& cut_;
    std::vector<Fate> fates_; // for each piece
};

} // namespace

bool cut_out(Body& body, const Views& views, const Cut& cut) {
    return Cutter(body, views, cut).run();
}

} // namespace crumple::bake::panels
