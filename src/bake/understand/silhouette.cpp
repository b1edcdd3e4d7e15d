#include "bake/understand/silhouette.hpp"

#include "bake/understand/depth_view.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float roof_height = 0.9F; // of the highest stretch of the body

float quantile(std::vector<float> values, float share) {
    if (values.empty()) return 0;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

// The largest value that is not far beyond the bulk of them.
float largest_ordinary(const std::vector<float>& values, float bulk_share, float slack) {
    const float limit = quantile(values, bulk_share) * slack;
    float largest = 0;
    for (const float value : values) {
        if (value <= limit) largest = std::max(largest, value);
    }
    return largest;
}

float value_at(const std::vector<float>& values, float share) {
    const auto count = static_cast<float>(values.size());
    return values[static_cast<std::size_t>(std::clamp(share * count, 0.0F, count - 1))];
}

float mean_of(const std::vector<float>& values, float from, float to) {
    constexpr int steps = 32;
    float sum = 0;
    for (int step = 0; step < steps; ++step)
        sum += value_at(values, glm::mix(from, to, (static_cast<float>(step) + 0.5F) / steps));
    return sum / steps;
}

} // namespace

Silhouette::Silhouette(const Scene& scene, const Patch& body, const std::vector<Disc>& wheels) {
    const DepthView top(scene, body.faces, body.bounds, Side::top);
    std::vector<float> half_widths(top.columns());
    std::vector<float> heights;
    for (int column = 0; column < top.columns(); ++column) {
        for (int row = 0; row < top.rows(); ++row) {
            const auto [point, face] = top.at(column, row);
            if (face < 0) continue;
            half_widths[column] = std::max(half_widths[column], std::abs(point.x) + 0.5F * top.cell_size());
            heights.push_back(point.y);
        }
    }
    const float half_width =
        std::min(largest_ordinary(half_widths, 0.75F, 1.03F), std::max(body.bounds.high.x, -body.bounds.low.x));
    bounds_ = {{-half_width, 0, body.bounds.low.z},
               {half_width, largest_ordinary(heights, 0.985F, 1.02F), body.bounds.high.z}};
    for (const Disc& wheel : wheels) {
        const float reach = std::abs(wheel.centre.x) + 0.5F * wheel.width;
        bounds_.add(Bounds{{-reach, 0, wheel.centre.z - wheel.radius},
                           {reach, 2 * wheel.radius, wheel.centre.z + wheel.radius}});
    }

    for (int column = 0; column < top.columns(); ++column) {
        std::vector<float> middle;
        std::array<float, 2> edges{};
        for (int row = 0; row < top.rows(); ++row) {
            const auto [point, face] = top.at(column, row);
            if (face < 0) continue;
            const float height = point.y / bounds_.high.y;
            float& edge = edges[point.x > 0 ? 1 : 0];
            if (std::abs(point.x) < 0.5F * half_width) {
                middle.push_back(height);
            } else {
                edge = std::max(edge, height);
            }
        }
        edge_heights_.push_back(std::min(edges[0], edges[1]));
        middle_heights_.push_back(middle.empty() ? edge_heights_.back() : quantile(middle, 0.5F));
    }
    // Measured against the bulk of the roof, so that a beacon or a sign on it is not taken for all of it.
    const float roof = roof_height * quantile(middle_heights_, 0.88F);
    const auto is_roof = [&](float height) { return height >= roof; };
    const auto count = static_cast<float>(middle_heights_.size());
    roof_rear_ = static_cast<float>(std::ranges::find_if(middle_heights_, is_roof) - middle_heights_.begin()) / count;
    roof_front_ = static_cast<float>(middle_heights_.rend() -
                                     std::find_if(middle_heights_.rbegin(), middle_heights_.rend(), is_roof)) /
                  count;
}

float Silhouette::height_at(float share) const {
    return value_at(middle_heights_, share);
}

float Silhouette::mean_height(float from, float to) const {
    return mean_of(middle_heights_, from, to);
}

float Silhouette::mean_hollow(float from, float to) const {
    return mean_of(edge_heights_, from, to) - mean_height(from, to);
}

float Silhouette::foot_of_glass(bool front) const {
    constexpr int steps = 64;
    const float start = front ? roof_front_ - 0.01F : roof_rear_ + 0.01F;
    const float end = front ? std::max(start, 0.93F) : std::min(start, 0.07F);
    float foot = glm::mix(start, end, 0.6F);
    float deepest = 0.01F;
    for (int step = 1; step < steps; ++step) {
        const float part = static_cast<float>(step) / steps;
        const float depth = glm::mix(height_at(start), height_at(end), part) - height_at(glm::mix(start, end, part));
        if (depth <= deepest) continue;
        deepest = depth;
        foot = glm::mix(start, end, part);
    }
    return foot;
}

} // namespace crumple::bake
