#include "charts.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::lab {
namespace {

constexpr float gutter_texels = 6;

struct Chart {
    Vec2 low{infinity};
    Vec2 high{-infinity};
    std::vector<std::uint32_t> vertices;
    Vec2 new_low{0};
};

std::vector<Chart> find_charts(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    std::vector<std::uint32_t> parents(vertices.size());
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root_of = [&](std::uint32_t vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const std::uint32_t root = root_of(indices[at - at % 3]);
        parents[root_of(indices[at])] = root;
    }

    std::vector<Chart> charts(vertices.size());
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (vertices[vertex].takes_marks == 0) continue;
        Chart& chart = charts[root_of(vertex)];
        chart.low = glm::min(chart.low, vertices[vertex].atlas_uv);
        chart.high = glm::max(chart.high, vertices[vertex].atlas_uv);
        chart.vertices.push_back(vertex);
    }
    std::erase_if(charts, [](const Chart& chart) { return chart.vertices.empty(); });
    return charts;
}

// Lays the charts out in rows, and says whether they fit.
bool place(std::vector<Chart>& charts, float scale, float gutter) {
    Vec2 next(gutter);
    float row_height = 0;
    for (Chart& chart : charts) {
        const Vec2 size = scale * (chart.high - chart.low) + gutter;
        if (next.x + size.x > 1) {
            next = {gutter, next.y + row_height};
            row_height = 0;
        }
        if (next.x + size.x > 1 || next.y + size.y > 1) return false;
        chart.new_low = next;
        next.x += size.x;
        row_height = std::max(row_height, size.y);
    }
    return true;
}

} // namespace

void spread_charts(std::span<Vertex> vertices, std::span<const std::uint32_t> indices, int map_size) {
    std::vector<Chart> charts = find_charts(vertices, indices);
    std::ranges::stable_sort(charts, std::greater(), [](const Chart& chart) { return chart.high.y - chart.low.y; });
    float scale = 16;
    while (!place(charts, scale, gutter_texels / static_cast<float>(map_size))) {
        scale *= 0.97F;
        if (scale < 1) return; // the car's own layout is finer
    }
    for (const Chart& chart : charts) {
        for (const std::uint32_t vertex : chart.vertices)
            vertices[vertex].atlas_uv = chart.new_low + scale * (vertices[vertex].atlas_uv - chart.low);
    }
}

} // namespace crumple::lab
