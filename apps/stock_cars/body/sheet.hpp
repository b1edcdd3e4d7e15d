// The left half of the skin as even triangles, which can be cut along any smooth line.
#pragma once

#include "body/surface.hpp"

#include <array>
#include <functional>
#include <map>
#include <optional>

namespace crumple::stock {

// A region of the skin, as a signed distance in metres: negative inside.
using Field = std::function<float(Vec3)>;

struct Facet {
    std::array<int, 3> corners;
    int panel = 0;
    Finish finish = Finish::paint;
    bool selected = false;
};

class Sheet {
public:
    Sheet(const Surface& surface, float edge_m);

    // Runs a line of edges along the zero of `field`, wherever `where` holds, so that a crease or fillet shades
    // cleanly.
    void add_edge_loop(const Field& field, const std::function<bool(Vec3)>& where);
    // Cuts the eligible facets along the region's border, and calls `change` on those inside.
    void trim(const Field& region, const std::function<bool(const Facet&)>& eligible,
              const std::function<void(Facet&)>& change);

    void split_edges_longer_than(float limit_m);

    const std::vector<Vec3>& points() const { return points_; }
    const std::vector<Facet>& facets() const { return facets_; }
    Vec3 centre(const Facet& facet) const;
    const Facet& facet_at(Vec3 point) const;

private:
    using Edge = std::pair<int, int>; // the lower index first
    static constexpr int free_point = 0;
    static constexpr int fixed_point = -1;
    static constexpr int centre_line = 1;

    void cover_surface(float edge_m);
    void relax();
    void cut(const Field& field, int line);
    std::vector<Edge> edges_near_zero(int first_new_point) const;
    void snap_to_zero(const Field& field, int line);
    bool move_point(int point, Vec3 to, const std::vector<int>& facets_around);
    void follow_curves(const Field& field);
    std::optional<Vec3> crossing(const Field& field, int a, int b) const;
    bool is_inside(const Facet& facet, const Field& region) const;
    Vec3 find_zero(const Field& field, Vec3 inside, Vec3 outside) const;
    int add_point(Vec3 position, int line);
    void split(const std::map<Edge, int>& middles);

    const Surface& surface_;
    std::vector<Vec3> points_;
    std::vector<int> lines_;    // the line along which each point may still slide
    std::vector<float> values_; // of the field being cut
    std::vector<Facet> facets_;
    int last_line_ = centre_line;
};

} // namespace crumple::stock
