// Measures of a finished car, taken from its meshes alone.
#pragma once

#include "finish_samples.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace crumple::bake::samples {

inline double doubled_area(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Visits each pixel of a square picture whose centre is strictly inside the triangle, with the corners' weights.
template <class Visit>
void visit_pixels(const std::array<Vec2, 3>& corners, int side, const Visit& visit) {
    const auto& [a, b, c] = corners;
    const double whole = doubled_area(a, b, c);
    if (whole == 0) return;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(a, glm::min(b, c))), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(a, glm::max(b, c))), side - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec2 at(x + 0.5001234, y + 0.4995678); // off the edges of regular grids
            const glm::dvec3 weights =
                glm::dvec3(doubled_area(at, b, c), doubled_area(a, at, c), doubled_area(a, b, at)) / whole;
            if (weights.x > 0 && weights.y > 0 && weights.z > 0) visit(y * side + x, Vec3(weights));
        }
    }
}

struct AtlasMeasures {
    double coverage = 0;
    int overlapping_texels = 0;
    int mirrored_triangles = 0;
    int unpadded_texels = 0;  // within 4 texels of another chart
    double least_density = 0; // texels per square metre, as a share of the mean
    double most_density = 0;
    std::vector<int> chart_of_texel; // -1 for none
};

// Triangles are in one chart when a chain of shared UVs joins them.
class ChartFinder {
public:
    int point(Vec2 uv) {
        const auto [entry, added] = points_.try_emplace({uv.x, uv.y}, static_cast<int>(parents_.size()));
        if (added) parents_.push_back(entry->second);
        return entry->second;
    }
    int root(int point) {
        while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
        return point;
    }
    void join(int a, int b) { parents_[root(a)] = root(b); }

private:
    std::map<std::pair<float, float>, int> points_;
    std::vector<int> parents_;
};

inline int count_unpadded_texels(const std::vector<int>& chart_of_texel, int side) {
    constexpr int padding = 4;
    int count = 0;
    for (int texel = padding * side + padding; texel < side * side - padding * side - padding; ++texel) {
        const int chart = chart_of_texel[texel];
        if (chart < 0) continue;
        const auto same = [&](int step) { return chart_of_texel[texel + step] == chart; };
        if (same(1) && same(-1) && same(side) && same(-side)) continue;
        bool crowded = false;
        for (int y = -padding; y <= padding; ++y) {
            for (int x = -padding; x <= padding; ++x) {
                const int other = chart_of_texel[texel + y * side + x];
                crowded = crowded || (other >= 0 && other != chart);
            }
        }
        count += crowded ? 1 : 0;
    }
    return count;
}

inline AtlasMeasures measure_atlas(const CarModel& car) {
    constexpr double least_measurable_texels = 0.05; // rounding decides the area of anything smaller
    const int side = car.atlas_size;
    AtlasMeasures measures{.least_density = infinity, .chart_of_texel = std::vector<int>(side * side, -1)};
    ChartFinder charts;
    double total_m2 = 0;
    double total_texels = 0;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.atlas_uvs.empty()) continue;
        const std::vector<Triangle> triangles = triangles_of(mesh.surface, mesh.surface.indices);
        for (std::size_t triangle = 0; triangle < triangles.size(); ++triangle) {
            std::array<Vec2, 3> uvs{};
            for (const int corner : {0, 1, 2}) {
                uvs[corner] = mesh.atlas_uvs.at(mesh.surface.indices[3 * triangle + corner]) * static_cast<float>(side);
            }
            const int point = charts.point(uvs[0]);
            for (const int corner : {1, 2}) charts.join(charts.point(uvs[corner]), point);
            visit_pixels(uvs, side, [&](int texel, Vec3) {
                measures.overlapping_texels += measures.chart_of_texel[texel] >= 0 ? 1 : 0;
                measures.chart_of_texel[texel] = point;
            });
            const double texels = 0.5 * doubled_area(uvs[0], uvs[1], uvs[2]);
            const double area_m2 = glm::length(area_vector(triangles[triangle]));
            total_texels += texels;
            total_m2 += area_m2;
            if (std::abs(texels) < least_measurable_texels) continue;
            measures.mirrored_triangles += texels < 0 ? 1 : 0;
            measures.least_density = std::min(measures.least_density, texels / area_m2);
            measures.most_density = std::max(measures.most_density, texels / area_m2);
        }
    }
    for (int& chart : measures.chart_of_texel) {
        if (chart < 0) continue;
        chart = charts.root(chart);
        measures.coverage += 1.0 / (side * side);
    }
    measures.least_density /= total_texels / total_m2;
    measures.most_density /= total_texels / total_m2;
    measures.unpadded_texels = count_unpadded_texels(measures.chart_of_texel, side);
    return measures;
}

inline const std::vector<std::uint32_t>& level_indices(const CarMesh& mesh, std::size_t level) {
    return level == 0 ? mesh.surface.indices : mesh.coarser_indices.at(level - 1);
}

inline std::size_t level_triangles(const CarModel& car, std::size_t level) {
    std::size_t count = 0;
    for (const CarMesh& mesh : car.meshes) count += level_indices(mesh, level).size() / 3;
    return count;
}

// How far the car stands out towards a viewer, in metres, at each pixel; minus infinity off the car.
inline std::vector<float> relief(const CarModel& car, std::size_t level, Vec3 towards_viewer) {
    constexpr int side = 256;
    const Vec3 out = glm::normalize(towards_viewer);
    const Vec3 right = glm::normalize(glm::cross(Vec3(0, 1, 0), out));
    const Vec3 up = glm::cross(out, right);
    const float pixels_per_m = side / glm::length(car.bounds_m.size());
    std::vector<float> heights_m(side * side, -infinity);
    for (const CarMesh& mesh : car.meshes) {
        const Vec3 origin_m = (mesh.wheel >= 0 ? car.wheels[mesh.wheel].centre_m : Vec3(0)) - car.bounds_m.centre();
        for (const Triangle& triangle : triangles_of(mesh.surface, level_indices(mesh, level))) {
            std::array<Vec2, 3> pixels{};
            Vec3 corner_heights_m(0);
            for (const int corner : {0, 1, 2}) {
                const Vec3 at = origin_m + triangle[corner];
                pixels[corner] = Vec2(glm::dot(at, right), glm::dot(at, up)) * pixels_per_m + 0.5F * side;
                corner_heights_m[corner] = glm::dot(at, out);
            }
            visit_pixels(pixels, side, [&](int pixel, Vec3 weights) {
                heights_m[pixel] = std::max(heights_m[pixel], glm::dot(weights, corner_heights_m));
            });
        }
    }
    return heights_m;
}

struct LevelMeasures {
    double changed_silhouette = 0; // as a share of the full car's, from the worst side
    double holed = 0;              // the share of the car through which one sees much deeper than before
};

inline LevelMeasures measure_level(const CarModel& car, std::size_t level) {
    const float deep_m = 0.05F * car.bounds_m.size().z;
    LevelMeasures worst;
    for (const Vec3 view : {Vec3(1, 0, 0), Vec3(0, 0.1F, 1), Vec3(-1, 0.5F, 1), Vec3(1, 0.5F, -1), Vec3(0, 1, -0.2F)}) {
        const std::vector<float> full = relief(car, 0, view);
        const std::vector<float> coarse = relief(car, level, view);
        double covered = 0;
        double changed = 0;
        double holed = 0;
        for (std::size_t pixel = 0; pixel < full.size(); ++pixel) {
            covered += std::isfinite(full[pixel]) ? 1 : 0;
            changed += std::isfinite(full[pixel]) != std::isfinite(coarse[pixel]) ? 1 : 0;
            holed += std::isfinite(coarse[pixel]) && coarse[pixel] < full[pixel] - deep_m ? 1 : 0;
        }
        worst = {std::max(worst.changed_silhouette, changed / covered), std::max(worst.holed, holed / covered)};
    }
    return worst;
}

} // namespace crumple::bake::samples
