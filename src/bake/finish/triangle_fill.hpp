#pragma once

#include <crumple/mesh.hpp>

#include <array>

namespace crumple::bake {

// Replaces one triangle with a Delaunay triangulation of points on its edges and inside it. A long thin triangle
// becomes a strip, so the count grows with its length and not, as under repeated halving, much faster.
class TriangleFill {
public:
    void begin(const Mesh& mesh, const std::array<std::uint32_t, 3>& vertices);

    // Puts a vertex on the side that starts at corner `side`, a `share` of the way along. Sides come in order,
    // and so do the shares along each.
    void add_to_side(int side, float share, std::uint32_t vertex);

    // Appends inner vertices to `mesh` until no inner edge is longer than the limit.
    void refine(Mesh& mesh, float limit_m);

    void append_triangles(std::vector<std::uint32_t>& indices) const;

private:
    struct Point {
        glm::dvec2 at; // in the triangle's plane
        std::uint32_t vertex;
    };

    glm::dvec2 at(std::uint32_t corner) const { return points_[corners_[corner]].at; }
    std::uint32_t add_point(glm::dvec2 at, std::uint32_t vertex);
    void join(std::uint32_t edge, std::uint32_t twin);
    std::uint32_t split_one_face(std::uint32_t edge, std::uint32_t point);
    void split(std::uint32_t edge, std::uint32_t point);
    bool should_flip(std::uint32_t edge) const;
    void flip(std::uint32_t edge);

    std::vector<Point> points_;
    std::vector<std::uint32_t> corners_;      // three points for each triangle
    std::vector<std::uint32_t> twins_;        // for each edge, the same edge in the next triangle
    std::vector<std::uint32_t> outline_from_; // for each point on the outline, the outer edge that leaves it
    std::vector<std::uint32_t> suspects_;     // edges that may no longer be Delaunay
    std::array<std::uint32_t, 3> last_on_side_{};
};

} // namespace crumple::bake
