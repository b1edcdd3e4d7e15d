#include "bake/finish/split_edges.hpp"

#include "bake/finish/exposure.hpp"
#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"
#include "bake/finish/tidy.hpp"
#include "bake/finish/triangle_fill.hpp"

#include <cmath>
#include <utility>

namespace crumple::bake {
namespace {

constexpr float typical_car_length_m = 4.5F;
constexpr float outer_edge_m = 0.09F; // about a third of the wavelength of a fold
constexpr float inner_edge_m = 0.2F;
// Trim that lies deeper than the folds reach, such as a floor or a frame, counts as inner.
constexpr float fold_depth_m = 0.04F;
constexpr float most_shallow_share_of_inner_trim = 0.3F;
constexpr float piece_share_of_limit = 0.93F; // leaves room for the diagonals of a narrow strip
constexpr double most_added_triangles = 300'000;
constexpr float junction_tolerance_m = 3e-4F; // covers positions quantized to 14 bits
constexpr float shortest_mended_edge_m = 0.01F;

// A mesh of the body. Its vertex v is vertex `first_vertex + v` of the whole body.
struct Sheet {
    Mesh* mesh;
    float limit_m;
    std::uint32_t first_vertex;
};

// A new vertex on an edge.
struct Cut {
    Vec3 position_m;
    float share; // of the way from the lower-numbered end
};

// Every distinct edge of the body, by the positions of its ends.
class BodyEdges {
public:
    BodyEdges(std::span<const Sheet> sheets, std::vector<Vec3> positions)
        : positions_(std::move(positions)), place_of_(first_at_same_position(positions_)), numbers_(positions_.size()) {
        for (const Sheet& sheet : sheets) {
            const std::vector<std::uint32_t>& indices = sheet.mesh->indices;
            for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
                const auto place_at = [&](std::uint32_t at) { return place(sheet, indices[at]); };
                Edge& edge = add(place_at(corner), place_at(next_corner(corner)), sheet.limit_m);
                edge.apex = place_at(previous_corner(corner));
                ++edge.faces;
            }
        }
    }

    std::uint32_t place(const Sheet& sheet, std::uint32_t vertex) const {
        return place_of_[sheet.first_vertex + vertex];
    }

    // Where an open edge runs past the end of another, makes that end a vertex of both.
    void mend_t_junctions(float cell_m) {
        PointGrid open_ends(cell_m);
        std::vector<bool> filed(positions_.size());
        for (const Edge& edge : edges_) {
            if (edge.faces != 1) continue;
            for (const std::uint32_t end : {edge.low, edge.high}) {
                if (!filed[end]) open_ends.add(end, positions_[end]);
                filed[end] = true;
            }
        }
        const std::size_t whole_edges = edges_.size();
        for (std::size_t number = 0; number < whole_edges; ++number) {
            const Edge edge = edges_[number];
            if (edge.faces != 1) continue;
            edges_[number].first_junction = static_cast<std::uint32_t>(junctions_.size());
            std::uint32_t from = edge.low;
            for (const Junction& junction : junctions_on(edge, open_ends, cell_m)) {
                junctions_.push_back(junction);
                ++edges_[number].junction_count;
                add(std::exchange(from, junction.place), junction.place, edge.limit_m);
            }
            add(from, edge.high, edge.limit_m);
        }
    }

    // Lists the new vertices of an edge, from its lower-numbered end.
    void find_cuts(std::uint32_t a, std::uint32_t b, std::vector<Cut>& cuts) const {
        cuts.clear();
        const Edge& edge = edges_[numbers_.find(edge_key(a, b))];
        Junction from{0, edge.low};
        for (const Junction& junction : std::span(junctions_).subspan(edge.first_junction, edge.junction_count)) {
            cut_evenly(std::exchange(from, junction), junction, cuts);
            cuts.push_back({positions_[junction.place], junction.share});
        }
        cut_evenly(from, {1, edge.high}, cuts);
    }

private:
    struct Edge {
        std::uint32_t low;
        std::uint32_t high;
        float limit_m; // the least that any side asks for
        int faces = 0;
        std::uint32_t apex = none; // the third corner of one of its faces
        std::uint32_t first_junction = 0;
        std::uint32_t junction_count = 0;
    };
    struct Junction {
        float share;
        std::uint32_t place;
        auto operator<=>(const Junction&) const = default;
    };

    Edge& add(std::uint32_t a, std::uint32_t b, float limit_m) {
        const std::uint32_t number = numbers_.add(edge_key(a, b));
        if (number == edges_.size()) edges_.push_back({std::min(a, b), std::max(a, b), limit_m});
        edges_[number].limit_m = std::min(edges_[number].limit_m, limit_m);
        return edges_[number];
    }

    std::vector<Junction> junctions_on(const Edge& edge, const PointGrid& open_ends, float cell_m) const {
        const Vec3 start = positions_[edge.low];
        const Vec3 along = positions_[edge.high] - start;
        const float length_m = glm::length(along);
        std::vector<Junction> found;
        if (length_m < shortest_mended_edge_m) return found;

        // A vertex further off the line than this could turn a thin face over.
        const float face_height_m = glm::length(glm::cross(along, positions_[edge.apex] - start)) / length_m;
        const float tolerance_m = std::min(junction_tolerance_m, 0.25F * face_height_m);
        const float margin = junction_tolerance_m / length_m;
        const int steps = static_cast<int>(std::ceil(length_m / cell_m));
        for (int step = 0; step < steps; ++step) {
            Bounds stretch;
            for (const int end : {step, step + 1}) stretch.add(start + along * (float(end) / float(steps)));
            open_ends.visit_near(stretch.grown(tolerance_m), [&](std::uint32_t other) {
                const Vec3 offset = positions_[other] - start;
                const float share = glm::dot(offset, along) / (length_m * length_m);
                if (share < margin || share > 1 - margin) return;
                if (glm::distance(offset, share * along) <= tolerance_m) found.push_back({share, other});
            });
        }
        std::sort(found.begin(), found.end());
        std::vector<Junction> apart;
        for (const Junction& junction : found) {
            if (apart.empty() || junction.share - apart.back().share > margin) apart.push_back(junction);
        }
        return apart;
    }

    void cut_evenly(Junction from, Junction to, std::vector<Cut>& cuts) const {
        const Vec3 start = positions_[from.place];
        const Vec3 end = positions_[to.place];
        const float limit_m = edges_[numbers_.find(edge_key(from.place, to.place))].limit_m;
        const float length_m = glm::distance(start, end);
        if (length_m <= limit_m) return;
        const int pieces = static_cast<int>(std::ceil(length_m / (piece_share_of_limit * limit_m)));
        for (int piece = 1; piece < pieces; ++piece) {
            cuts.push_back({blend_positions(start, float(pieces - piece), end, float(piece)),
                            glm::mix(from.share, to.share, float(piece) / float(pieces))});
        }
    }

    std::vector<Vec3> positions_;
    std::vector<std::uint32_t> place_of_; // for each vertex, the first at its position
    KeyNumbers numbers_;
    std::vector<Edge> edges_;
    std::vector<Junction> junctions_;
};

void split_sheet(const Sheet& sheet, const BodyEdges& edges) {
    Mesh& mesh = *sheet.mesh;
    const std::vector<std::uint32_t> whole = std::exchange(mesh.indices, {});
    KeyNumbers cut_edges;
    std::vector<std::uint32_t> first_cut_vertex;
    std::vector<Cut> cuts;
    TriangleFill fill;
    for (std::size_t corner = 0; corner < whole.size(); corner += 3) {
        const std::array triangle{whole[corner], whole[corner + 1], whole[corner + 2]};
        fill.begin(mesh, triangle);
        for (int side = 0; side < 3; ++side) {
            std::uint32_t low = triangle[side];
            std::uint32_t high = triangle[(side + 1) % 3];
            const bool backwards = edges.place(sheet, low) > edges.place(sheet, high);
            if (backwards) std::swap(low, high);
            edges.find_cuts(edges.place(sheet, low), edges.place(sheet, high), cuts);
            if (cuts.empty()) continue;

            const std::uint32_t number = cut_edges.add(pair_key(low, high));
            if (number == first_cut_vertex.size()) {
                first_cut_vertex.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
                for (const Cut& cut : cuts) {
                    append_blend(mesh, low, 1 - cut.share, high, cut.share);
                    mesh.positions.back() = cut.position_m;
                }
            }
            for (std::size_t step = 0; step < cuts.size(); ++step) {
                const auto cut = static_cast<std::uint32_t>(backwards ? cuts.size() - 1 - step : step);
                fill.add_to_side(side, backwards ? 1 - cuts[cut].share : cuts[cut].share,
                                 first_cut_vertex[number] + cut);
            }
        }
        fill.refine(mesh, sheet.limit_m);
        fill.append_triangles(mesh.indices);
    }
}

// The factor on every limit that keeps the new triangles within budget. It is 1 for any ordinary car.
float affordable_coarsening(std::span<const Sheet> sheets) {
    constexpr double triangles_per_limit_squared = 4.5;
    double from_edges = 0; // falls with the factor
    double from_area = 0;  // falls with its square
    for (const Sheet& sheet : sheets) {
        const Mesh& mesh = *sheet.mesh;
        const auto at = [&](std::uint32_t corner) {
            return glm::dvec3(mesh.positions[mesh.indices[corner]]) / double{sheet.limit_m};
        };
        for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const glm::dvec3 side = at(next_corner(corner)) - at(corner);
            if (const double length = glm::length(side); length > 1) from_edges += length;
            if (corner % 3 != 0) continue;
            from_area += triangles_per_limit_squared * 0.5 * glm::length(glm::cross(side, at(corner + 2) - at(corner)));
        }
    }
    const double root = std::sqrt(from_edges * from_edges + 4 * most_added_triangles * from_area);
    return static_cast<float>(std::max(1.0, (from_edges + root) / (2 * most_added_triangles)));
}

std::vector<float> edge_limits_m(const CarModel& car) {
    const std::vector<float> shallow = shallow_shares(car, fold_depth_m);
    std::vector<float> limits_m;
    for (const CarMesh& mesh : car.meshes) {
        const bool buried = mesh.role == MeshRole::trim && shallow[limits_m.size()] < most_shallow_share_of_inner_trim;
        limits_m.push_back(buried ? edge_limit_m(car, {.role = MeshRole::interior}) : edge_limit_m(car, mesh));
    }
    return limits_m;
}

} // namespace

float edge_limit_m(const CarModel& car, const CarMesh& mesh) {
    const bool inner = mesh.generated || mesh.role == MeshRole::interior || mesh.role == MeshRole::engine;
    return (inner ? inner_edge_m : outer_edge_m) * std::max(1.0F, car.bounds_m.size().z / typical_car_length_m);
}

void split_long_edges(CarModel& car) {
    const std::vector<float> limits_m = edge_limits_m(car);
    std::vector<Sheet> sheets;
    std::vector<Vec3> positions;
    for (std::size_t number = 0; number < car.meshes.size(); ++number) {
        CarMesh& mesh = car.meshes[number];
        if (mesh.wheel >= 0) continue;
        sheets.push_back({&mesh.surface, limits_m[number], static_cast<std::uint32_t>(positions.size())});
        positions.insert(positions.end(), mesh.surface.positions.begin(), mesh.surface.positions.end());
    }
    const float coarsening = affordable_coarsening(sheets);
    for (Sheet& sheet : sheets) sheet.limit_m *= coarsening;

    BodyEdges edges(sheets, std::move(positions));
    edges.mend_t_junctions(0.4F * coarsening * edge_limit_m(car, {}));
    for (const Sheet& sheet : sheets) split_sheet(sheet, edges);
}

} // namespace crumple::bake
