#include "bake/finish/charts.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/understand/scene.hpp"
#include "core/hash.hpp"
#include "core/trig.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace crumple::bake {
namespace {

// The cosine of a triangle's tilt from its chart's plane is also its share of the full texel density.
constexpr float least_facing = 0.72F;
constexpr float least_facing_for_axis = 0.8F;

using Flat = std::array<Vec2, 3>;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float flat_area(std::span<const Vec2> corners) {
    return 0.5F * cross(corners[1] - corners[0], corners[2] - corners[0]);
}

// True when all of `other` is outside one edge of `triangle`, or on it.
bool an_edge_separates(const Flat& triangle, const Flat& other) {
    for (int side = 0; side < 3; ++side) {
        const Vec2 start = triangle[side];
        const Vec2 along = triangle[(side + 1) % 3] - start;
        if (std::ranges::all_of(other, [&](Vec2 point) { return cross(along, point - start) <= 0; })) return true;
    }
    return false;
}

class ChartGrower {
public:
    ChartGrower(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, float edge_m)
        : positions_(positions), indices_(indices), cell_m_(0.4 * edge_m), faces_(indices.size() / 3) {
        KeyNumbers edges(indices.size() / 2);
        std::vector<std::uint32_t> unpaired_corner;
        for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
            const std::uint32_t edge = edges.add(edge_key(indices[corner], indices[next_corner(corner)]));
            if (edge == unpaired_corner.size()) unpaired_corner.push_back(none);
            std::uint32_t& other = unpaired_corner[edge];
            if (other != none && indices[other] != indices[corner]) {
                faces_[corner / 3].neighbours[corner % 3] = other / 3;
                faces_[other / 3].neighbours[other % 3] = corner / 3;
                other = none;
            } else {
                other = corner;
            }
        }
        for (std::uint32_t face = 0; face < faces_.size(); ++face) {
            const glm::dvec3 origin = at(face, 0);
            const glm::dvec3 across = glm::cross(glm::dvec3(at(face, 1)) - origin, glm::dvec3(at(face, 2)) - origin);
            const double length = glm::length(across);
            faces_[face].area_m2 = static_cast<float>(0.5 * length);
            if (length > 0) faces_[face].normal = across / length;
        }
    }

    std::vector<Chart> grow_all() {
        std::vector<std::uint32_t> seeds(faces_.size());
        std::iota(seeds.begin(), seeds.end(), 0U);
        std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t face) { return faces_[face].area_m2; });
        std::vector<Chart> charts;
        for (const std::uint32_t seed : seeds) {
            if (faces_[seed].chart == none) charts.push_back(grow(seed, static_cast<std::uint32_t>(charts.size())));
        }
        return charts;
    }

private:
    struct Face {
        Vec3 normal{0, 1, 0};
        float area_m2 = 0;
        std::array<std::uint32_t, 3> neighbours{none, none, none};
        std::uint32_t chart = none;
        std::uint32_t last_flood = none;
        int neighbours_in_chart = 0;
        Flat flat{};
    };
    static constexpr int grid_side = 256; // the grid wraps round

    Vec3 at(std::uint32_t face, int corner) const { return positions_[indices_[3 * face + corner]]; }

    // Offers each free face that is joined to the seed to `take`, once, and spreads from those it takes.
    template <class Take>
    void flood(std::uint32_t seed, const Take& take) {
        faces_[seed].last_flood = ++floods_;
        queue_ = {seed};
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            if (!take(queue_[next])) continue;
            for (const std::uint32_t other : faces_[queue_[next]].neighbours) {
                if (other == none || faces_[other].chart != none || faces_[other].last_flood == floods_) continue;
                faces_[other].last_flood = floods_;
                queue_.push_back(other);
            }
        }
    }

    // The mean normal of the surface around the seed. The seed is sure to face it well enough.
    Vec3 choose_axis(std::uint32_t seed) {
        glm::dvec3 sum = double{std::numeric_limits<float>::min()} * glm::dvec3(faces_[seed].normal);
        flood(seed, [&](std::uint32_t face) {
            if (glm::dot(faces_[face].normal, faces_[seed].normal) < least_facing_for_axis) return false;
            sum += faces_[face].area_m2 * faces_[face].normal;
            return true;
        });
        return glm::normalize(sum);
    }

    Chart grow(std::uint32_t seed, std::uint32_t number) {
        const Vec3 axis = choose_axis(seed);
        const Vec3 u = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.7F ? Vec3(0, 0, 1) : Vec3(0, 1, 0)));
        const Vec3 v = glm::cross(axis, u);
        const Vec3 origin = at(seed, 0);
        Chart chart;
        flood(seed, [&](std::uint32_t face) {
            if (glm::dot(faces_[face].normal, axis) < least_facing) return false;
            for (int corner = 0; corner < 3; ++corner) {
                const Vec3 offset = at(face, corner) - origin;
                faces_[face].flat[corner] = {glm::dot(offset, u), glm::dot(offset, v)};
            }
            if (overlaps_chart(faces_[face].flat)) return false;
            join(face, number, chart);
            return true;
        });
        for (const std::uint32_t face : chart.triangles) {
            visit_cells(faces_[face].flat, [](std::vector<std::uint32_t>& cell) { cell.clear(); });
        }
        restore_area(chart);
        return chart;
    }

    void join(std::uint32_t number, std::uint32_t chart_number, Chart& chart) {
        Face& face = faces_[number];
        face.chart = chart_number;
        for (int side = 0; side < 3; ++side) {
            const std::uint32_t other = face.neighbours[side];
            const bool inner = other != none && faces_[other].chart == chart_number;
            chart.outline_m += (inner ? -1.0F : 1.0F) * glm::distance(face.flat[side], face.flat[(side + 1) % 3]);
            if (!inner) continue;
            ++face.neighbours_in_chart;
            ++faces_[other].neighbours_in_chart;
        }
        visit_cells(face.flat, [&](std::vector<std::uint32_t>& cell) { cell.push_back(number); });
        chart.triangles.push_back(number);
        chart.corners_m.insert(chart.corners_m.end(), face.flat.begin(), face.flat.end());
        chart.area_m2 += face.area_m2;
    }

    // A ramp can wind round and pass over itself. It must cross the chart's outline to do so, so faces that are
    // surrounded need no test.
    bool overlaps_chart(const Flat& flat) {
        bool overlaps = false;
        visit_cells(flat, [&](std::vector<std::uint32_t>& cell) {
            std::erase_if(cell, [&](std::uint32_t face) { return faces_[face].neighbours_in_chart == 3; });
            overlaps = overlaps || std::ranges::any_of(cell, [&](std::uint32_t face) {
                           const Flat& other = faces_[face].flat;
                           return !an_edge_separates(other, flat) && !an_edge_separates(flat, other);
                       });
        });
        return overlaps;
    }

    template <class Visit>
    void visit_cells(const Flat& flat, const Visit& visit) {
        const auto cell_at = [&](glm::dvec2 point) { return glm::ivec2(glm::floor(point / cell_m_)); };
        const glm::ivec2 low = cell_at(glm::min(flat[0], glm::min(flat[1], flat[2])));
        const glm::ivec2 high = glm::min(cell_at(glm::max(flat[0], glm::max(flat[1], flat[2]))), low + grid_side - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x)
                visit(grid_[(y & (grid_side - 1)) * grid_side + (x & (grid_side - 1))]);
        }
    }

    // Projection shrinks a curved patch. This brings its mean texel density back to that of a flat one.
    void restore_area(Chart& chart) const {
        float projected_m2 = 0;
        for (const std::uint32_t face : chart.triangles) projected_m2 += flat_area(faces_[face].flat);
        if (projected_m2 <= 0) return;
        const float scale = std::sqrt(std::min(chart.area_m2 / projected_m2, 1 / least_facing));
        for (Vec2& corner : chart.corners_m) corner *= scale;
    }

    std::span<const Vec3> positions_;
    std::span<const std::uint32_t> indices_;
    double cell_m_;
    std::vector<Face> faces_;
    std::vector<std::vector<std::uint32_t>> grid_{grid_side * grid_side}; // the growing chart's outer faces
    std::vector<std::uint32_t> queue_;
    std::uint32_t floods_ = 0;
};

Vec2 turned(Vec2 point, Vec2 direction) {
    return {glm::dot(point, direction), cross(direction, point)};
}

// Turns a chart to fit the smallest rectangle, and moves that rectangle's low corner to the origin. Returns its size.
Vec2 square_up(Chart& chart) {
    constexpr int directions = 30;
    Vec2 best_direction(1, 0);
    Vec2 best_low(0);
    Vec2 best_size(infinity);
    for (int step = 0; step < directions; ++step) {
        const float angle_rad = 0.5F * pi * static_cast<float>(step) / directions;
        const Vec2 direction(trig::cos(angle_rad), trig::sin(angle_rad));
        Vec2 low(infinity);
        Vec2 high(-infinity);
        for (const Vec2 corner : chart.corners_m) {
            low = glm::min(low, turned(corner, direction));
            high = glm::max(high, turned(corner, direction));
        }
        if (const Vec2 size = high - low; size.x * size.y < best_size.x * best_size.y) {
            best_direction = direction;
            best_low = low;
            best_size = size;
        }
    }
    for (Vec2& corner : chart.corners_m) corner = turned(corner, best_direction) - best_low;
    return best_size;
}

// The connected groups of a chart's faces whose centres lie in the same tile.
std::vector<std::vector<std::uint32_t>> faces_by_tile(const Chart& chart, Vec2 tile_m) {
    Unions faces(chart.triangles.size());
    KeyNumbers points;
    std::vector<std::uint32_t> first_face_at;
    for (std::uint32_t face = 0; face < chart.triangles.size(); ++face) {
        const std::span corners = std::span(chart.corners_m).subspan(3 * face, 3);
        const glm::ivec2 tile((corners[0] + corners[1] + corners[2]) / (3.0F * tile_m));
        for (const Vec2 corner : corners) {
            Hasher key;
            key.add(tile);
            key.add(corner);
            const std::uint32_t point = points.add(key.digest());
            if (point == first_face_at.size()) first_face_at.push_back(face);
            faces.join(first_face_at[point], face);
        }
    }
    return faces.sets();
}

Chart piece_of(const Chart& chart, std::span<const std::uint32_t> faces) {
    Chart piece;
    for (const std::uint32_t face : faces) {
        const std::span corners = std::span(chart.corners_m).subspan(3 * face, 3);
        piece.triangles.push_back(chart.triangles[face]);
        piece.corners_m.insert(piece.corners_m.end(), corners.begin(), corners.end());
        piece.area_m2 += flat_area(corners);
    }
    const Vec2 size_m = square_up(piece);
    piece.outline_m = 2 * (size_m.x + size_m.y);
    return piece;
}

} // namespace

std::vector<Chart> find_charts(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, float edge_m) {
    return ChartGrower(positions, indices, edge_m).grow_all();
}

std::vector<Chart> cut_long_charts(std::vector<Chart> charts, float longest_m) {
    std::vector<Chart> pieces;
    for (Chart& chart : charts) {
        const Vec2 size_m = square_up(chart);
        const Vec2 counts = glm::max(glm::ceil(size_m / longest_m), 1.0F);
        if (counts == Vec2(1)) {
            pieces.push_back(std::move(chart));
            continue;
        }
        for (const std::vector<std::uint32_t>& faces :
             faces_by_tile(chart, glm::max(size_m / counts, 0.5F * longest_m))) {
            pieces.push_back(piece_of(chart, faces));
        }
    }
    return pieces;
}

} // namespace crumple::bake
