// Rays and nearest points against a set of triangles.
#pragma once

#include "bake/panels/body.hpp"

#include <functional>

namespace crumple::bake::panels {

struct Hit {
    int face = -1;
    float distance_m = 0;
    Vec3 point_m{0};

    explicit operator bool() const { return face >= 0; }
};

class FaceTree {
public:
    using Filter = std::function<bool(int face)>; // empty accepts every face

    explicit FaceTree(std::vector<Corners> triangles);
    explicit FaceTree(const Body& body);

    // Faces are hit from either side. `direction` has unit length.
    Hit cast(Vec3 origin_m, Vec3 direction, float reach_m, const Filter& accepts = {}) const;
    Hit nearest(Vec3 point_m, float reach_m, const Filter& accepts = {}) const;

private:
    struct Node {
        Bounds bounds;
        int first = 0; // a leaf's first entry in `order_`, or the first of two children
        int count = 0; // 0 for a node with children
    };

    void build(int node, int first, int count, const std::vector<Vec3>& centres);
    template <class BoxDistance, class TestFace>
    void search(Hit& best, BoxDistance box_distance, TestFace test_face) const;

    std::vector<Corners> triangles_;
    std::vector<int> order_;
    std::vector<Node> nodes_;
};

} // namespace crumple::bake::panels
