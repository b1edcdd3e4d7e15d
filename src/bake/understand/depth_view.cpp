#include "bake/understand/depth_view.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float cells_along_longest_side = 256;

float cross(Vec3 origin, Vec3 first, Vec2 second) {
    return (first.x - origin.x) * (second.y - origin.y) - (first.y - origin.y) * (second.x - origin.x);
}

} // namespace

DepthView::DepthView(const Scene& scene, const FaceIds& faces, const Bounds& bounds, Side side)
    : depth_axis_(static_cast<int>(side) / 2),
      towards_viewer_(static_cast<int>(side) % 2 == 0 ? 1 : -1),
      low_(bounds.low) {
    column_axis_ = depth_axis_ == 2 ? 0 : 2;
    row_axis_ = depth_axis_ == 1 ? 0 : 1;
    const Vec3 size = bounds.size();
    cell_size_ = std::max({size.x, size.y, size.z, 1e-20F}) / cells_along_longest_side;
    columns_ = std::max(1, static_cast<int>(std::ceil(size[column_axis_] / cell_size_)));
    rows_ = std::max(1, static_cast<int>(std::ceil(size[row_axis_] / cell_size_)));
    nearness_.assign(columns_ * rows_, -infinity);
    faces_.assign(columns_ * rows_, -1);
    for (const std::uint32_t face : faces) {
        const auto [a, b, c] = scene.corners(face);
        draw(to_view(a), to_view(b), to_view(c), static_cast<int>(face));
    }
}

// Cell centres fall on whole numbers.
Vec3 DepthView::to_view(Vec3 point) const {
    const Vec3 cells = (point - low_) / cell_size_ - 0.5F;
    return {cells[column_axis_], cells[row_axis_], point[depth_axis_] * towards_viewer_};
}

void DepthView::draw(Vec3 a, Vec3 b, Vec3 c, int face) {
    const Vec2 low = glm::max(glm::ceil(Vec2(glm::min(a, glm::min(b, c)))), Vec2(0));
    const Vec2 high = glm::min(glm::floor(Vec2(glm::max(a, glm::max(b, c)))), Vec2(columns_ - 1, rows_ - 1));
    const float twice_area = cross(a, b, c);
    if (low.x > high.x || low.y > high.y || std::abs(twice_area) < 1e-6F) return;
    constexpr float edge_slack = -1e-4F; // so that no cell slips between two faces
    for (int row = static_cast<int>(low.y); row <= static_cast<int>(high.y); ++row) {
        for (int column = static_cast<int>(low.x); column <= static_cast<int>(high.x); ++column) {
            const Vec2 cell(column, row);
            const Vec3 weights = Vec3(cross(b, c, cell), cross(c, a, cell), cross(a, b, cell)) / twice_area;
            if (std::min({weights.x, weights.y, weights.z}) < edge_slack) continue;
            const float nearness = glm::dot(weights, Vec3(a.z, b.z, c.z));
            if (nearness <= nearness_[row * columns_ + column]) continue;
            nearness_[row * columns_ + column] = nearness;
            faces_[row * columns_ + column] = face;
        }
    }
}

Vec3 DepthView::towards_viewer() const {
    Vec3 direction(0);
    direction[depth_axis_] = towards_viewer_;
    return direction;
}

DepthView::Hit DepthView::at(int column, int row) const {
    Hit hit{low_, faces_[row * columns_ + column]};
    hit.point[column_axis_] += (static_cast<float>(column) + 0.5F) * cell_size_;
    hit.point[row_axis_] += (static_cast<float>(row) + 0.5F) * cell_size_;
    if (hit.face >= 0) hit.point[depth_axis_] = nearness_[row * columns_ + column] * towards_viewer_;
    return hit;
}

std::vector<DepthView::Hit> DepthView::hits() const {
    std::vector<Hit> all;
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            if (const Hit hit = at(column, row); hit.face >= 0) all.push_back(hit);
        }
    }
    return all;
}

bool DepthView::sees(Vec3 point) const {
    const Vec3 view = to_view(point);
    const int column = std::clamp(static_cast<int>(std::floor(view.x + 0.5F)), 0, columns_ - 1);
    const int row = std::clamp(static_cast<int>(std::floor(view.y + 0.5F)), 0, rows_ - 1);
    return view.z > nearness_[row * columns_ + column] - cell_size_;
}

} // namespace crumple::bake
