// What can be seen of a scene from one side, without perspective.
#pragma once

#include "bake/understand/scene.hpp"

namespace crumple::bake {

enum class Side : std::uint8_t { left, right, top, bottom, front, back };

class DepthView {
public:
    struct Hit {
        Vec3 point{0};
        int face = -1; // -1 where nothing is seen
    };

    // `bounds` holds the faces. Columns run along Z, or along X from the front and back.
    DepthView(const Scene& scene, const FaceIds& faces, const Bounds& bounds, Side side);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    float cell_size() const { return cell_size_; }
    Vec3 towards_viewer() const;
    Hit at(int column, int row) const;
    std::vector<Hit> hits() const;
    // Whether nothing lies much nearer the viewer than this point.
    bool sees(Vec3 point) const;

private:
    Vec3 to_view(Vec3 point) const;
    void draw(Vec3 a, Vec3 b, Vec3 c, int face);

    int column_axis_;
    int row_axis_;
    int depth_axis_;
    float towards_viewer_;
    Vec3 low_;
    float cell_size_;
    int columns_;
    int rows_;
    std::vector<float> nearness_;
    std::vector<int> faces_;
};

} // namespace crumple::bake
