#include "body/sheet.hpp"

#include <algorithm>

namespace crumple::stock {
namespace {

constexpr float on_line_m = 0.0008F;     // a point this close to a cut counts as on it
constexpr float chord_error_m = 0.0016F; // a border's edge may stray this far from the true curve
constexpr float snap_share = 0.42F;      // of an edge: a cut closer than this to a point moves the point instead
constexpr int samples_per_edge = 4;

} // namespace

Vec3 Sheet::centre(const Facet& facet) const {
    return (points_[facet.corners[0]] + points_[facet.corners[1]] + points_[facet.corners[2]]) / 3.0F;
}

const Facet& Sheet::facet_at(Vec3 point) const {
    point.x = glm::abs(point.x);
    // The areas of the triangles from a point to each edge add up to a facet's own only if the point lies in it.
    const auto excess = [&](const Facet& facet) {
        const Vec3 a = points_[facet.corners[0]] - point;
        if (glm::dot(a, a) > 0.04F) return infinity;
        const Vec3 b = points_[facet.corners[1]] - point;
        const Vec3 c = points_[facet.corners[2]] - point;
        const float own = glm::length(glm::cross(b - a, c - a));
        return (glm::length(glm::cross(a, b)) + glm::length(glm::cross(b, c)) + glm::length(glm::cross(c, a))) / own;
    };
    const Facet* best = &facets_.front();
    float least = infinity;
    for (const Facet& facet : facets_) {
        if (const float each = excess(facet); each < least) {
            least = each;
            best = &facet;
        }
    }
    return *best;
}

void Sheet::add_edge_loop(const Field& field, const std::function<bool(Vec3)>& where) {
    for (Facet& facet : facets_) facet.selected = where(centre(facet));
    cut(field, ++last_line_);
}

void Sheet::trim(const Field& region, const std::function<bool(const Facet&)>& eligible,
                 const std::function<void(Facet&)>& change) {
    for (Facet& facet : facets_) facet.selected = eligible(facet);
    cut(region, fixed_point);
    follow_curves(region);
    for (Facet& facet : facets_) {
        if (facet.selected && is_inside(facet, region)) change(facet);
    }
}

bool Sheet::is_inside(const Facet& facet, const Field& region) const {
    const float sum = values_[facet.corners[0]] + values_[facet.corners[1]] + values_[facet.corners[2]];
    return (sum != 0 ? sum : region(surface_.project(centre(facet)))) < 0;
}

int Sheet::add_point(Vec3 position, int line) {
    points_.push_back(position);
    lines_.push_back(line);
    values_.push_back(0);
    return int(points_.size()) - 1;
}

Vec3 Sheet::find_zero(const Field& field, Vec3 inside, Vec3 outside) const {
    constexpr int halvings = 9;
    for (int i = 0; i < halvings; ++i) {
        const Vec3 middle = surface_.project(0.5F * (inside + outside));
        (field(middle) < 0 ? inside : outside) = middle;
    }
    return 0.5F * (inside + outside);
}

std::vector<Sheet::Edge> Sheet::edges_near_zero(int first_new_point) const {
    constexpr float steepest_field = 1.5F;
    std::vector<Edge> edges;
    for (const Facet& facet : facets_) {
        for (int i = 0; facet.selected && i < 3; ++i) {
            const Edge edge = std::minmax(facet.corners[i], facet.corners[(i + 1) % 3]);
            const auto [a, b] = edge;
            const float reach = steepest_field * glm::distance(points_[a], points_[b]);
            if (b >= first_new_point && (values_[a] * values_[b] < 0 || glm::abs(values_[a] + values_[b]) < reach)) {
                edges.push_back(edge);
            }
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

// Refuses a move that would turn a facet over or leave a sliver.
bool Sheet::move_point(int point, Vec3 to, const std::vector<int>& facets_around) {
    constexpr float least_area_kept = 0.3F;
    for (const int index : facets_around) {
        std::array<int, 3> corners = facets_[index].corners;
        std::ranges::rotate(corners, std::ranges::find(corners, point));
        const Vec3 far_edge = points_[corners[2]] - points_[corners[1]];
        const Vec3 before = glm::cross(far_edge, points_[point] - points_[corners[1]]);
        const Vec3 after = glm::cross(far_edge, to - points_[corners[1]]);
        if (glm::dot(before, after) < least_area_kept * glm::dot(before, before)) return false;
    }
    points_[point] = to;
    return true;
}

// Moving the nearest points on to a cut keeps triangles even, and adds none.
void Sheet::snap_to_zero(const Field& field, int line) {
    struct Move {
        float distance_m;
        int point;
        int towards;
        Vec3 to;
    };
    std::vector<Move> moves;
    for (const auto& [a, b] : edges_near_zero(0)) {
        if (values_[a] * values_[b] >= 0) continue;
        const Vec3 zero =
            values_[a] < 0 ? find_zero(field, points_[a], points_[b]) : find_zero(field, points_[b], points_[a]);
        for (const auto& [point, other] : {Edge(a, b), Edge(b, a)}) {
            const float distance_m = glm::distance(points_[point], zero);
            if (distance_m < snap_share * glm::distance(points_[a], points_[b])) {
                moves.push_back({distance_m, point, other, zero});
            }
        }
    }
    std::ranges::stable_sort(moves, {}, &Move::distance_m);
    std::vector<std::vector<int>> around(points_.size());
    for (int i = 0; i < std::ssize(facets_); ++i) {
        for (const int corner : facets_[i].corners) around[corner].push_back(i);
    }
    for (const Move& move : moves) {
        int& own_line = lines_[move.point];
        const bool slides = own_line != fixed_point && own_line == lines_[move.towards];
        if (values_[move.point] == 0 || (own_line != free_point && !slides)) continue;
        if (!move_point(move.point, move.to, around[move.point])) continue;
        values_[move.point] = 0;
        own_line = own_line == free_point ? line : fixed_point;
    }
}

void Sheet::cut(const Field& field, int line) {
    std::vector<bool> in_use(points_.size());
    for (const Facet& facet : facets_) {
        for (const int corner : facet.corners) in_use[corner] = in_use[corner] || facet.selected;
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
        values_[i] = in_use[i] ? field(points_[i]) : 1;
        if (glm::abs(values_[i]) >= on_line_m) continue;
        values_[i] = 0;
        lines_[i] = lines_[i] == free_point ? line : fixed_point;
    }
    snap_to_zero(field, line);

    // An edge may cross a narrow region twice, and so may the edges that splitting it makes.
    constexpr int passes = 4;
    int first_new_point = 0;
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<Edge> edges = edges_near_zero(first_new_point);
        first_new_point = int(points_.size());
        std::map<Edge, int> middles;
        for (const auto& [a, b] : edges) {
            const std::optional<Vec3> zero = crossing(field, a, b);
            if (!zero) continue;
            const bool on_other_line = lines_[a] != free_point && lines_[a] == lines_[b];
            middles[{a, b}] = add_point(*zero, on_other_line ? fixed_point : line);
        }
        split(middles);
    }
}

std::optional<Vec3> Sheet::crossing(const Field& field, int a, int b) const {
    std::optional<Vec3> inside;
    std::optional<Vec3> outside;
    for (int i = 0; i <= samples_per_edge; ++i) {
        const bool at_end = i == 0 || i == samples_per_edge;
        const Vec3 between = glm::mix(points_[a], points_[b], float(i) / samples_per_edge);
        const Vec3 sample = at_end ? between : surface_.project(between);
        const float value = at_end ? values_[i == 0 ? a : b] : field(sample);
        if (glm::abs(value) >= on_line_m) (value < 0 ? inside : outside) = sample;
        if (inside && outside) return find_zero(field, *inside, *outside);
    }
    return std::nullopt;
}

// Where the true border bulges into a facet, the edge that stands for it is split and drawn out to meet it.
void Sheet::follow_curves(const Field& field) {
    constexpr int passes = 4;
    for (int pass = 0; pass < passes; ++pass) {
        std::map<Edge, int> middles;
        for (const Facet& facet : facets_) {
            for (int i = 0; facet.selected && i < 3; ++i) {
                const Edge edge = std::minmax(facet.corners[i], facet.corners[(i + 1) % 3]);
                const int apex = facet.corners[(i + 2) % 3];
                if (values_[edge.first] != 0 || values_[edge.second] != 0 || values_[apex] == 0) continue;
                const Vec3 middle = surface_.project(0.5F * (points_[edge.first] + points_[edge.second]));
                const float error = field(middle);
                if (glm::abs(error) < chord_error_m || error * values_[apex] > 0 || middles.contains(edge)) continue;
                const Vec3 zero =
                    error < 0 ? find_zero(field, middle, points_[apex]) : find_zero(field, points_[apex], middle);
                middles[edge] = add_point(zero, fixed_point);
            }
        }
        split(middles);
    }
}

void Sheet::split_edges_longer_than(float limit_m) {
    std::map<Edge, int> middles;
    do {
        middles.clear();
        for (const Facet& facet : facets_) {
            for (int i = 0; i < 3; ++i) {
                const Edge edge = std::minmax(facet.corners[i], facet.corners[(i + 1) % 3]);
                const Vec3 from = points_[edge.first];
                const Vec3 to = points_[edge.second];
                if (glm::distance(from, to) <= limit_m || middles.contains(edge)) continue;
                middles[edge] = add_point(surface_.project(0.5F * (from + to)), fixed_point);
            }
        }
        split(middles);
    } while (!middles.empty());
}

void Sheet::split(const std::map<Edge, int>& middles) {
    if (middles.empty()) return;
    for (std::size_t index = 0; index < facets_.size(); ++index) {
        for (int i = 0; i < 3; ++i) {
            Facet half = facets_[index];
            const int next = (i + 1) % 3;
            const auto middle = middles.find(std::minmax(half.corners[i], half.corners[next]));
            if (middle == middles.end()) continue;
            facets_[index].corners[next] = half.corners[i] = middle->second;
            facets_.push_back(half);
        }
    }
}

} // namespace crumple::stock
