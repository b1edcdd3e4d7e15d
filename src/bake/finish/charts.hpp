#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace crumple::bake {

// A patch of surface laid flat at its true area. Its triangles run counter-clockwise and do not overlap.
struct Chart {
    std::vector<std::uint32_t> triangles;
    std::vector<Vec2> corners_m; // three for each triangle
    float area_m2 = 0;
    float outline_m = 0; // roughly
};

// Shares out every triangle among charts, which are patches flat enough to project on to a plane.
// Triangles are neighbours where they share two indices. `edge_m` is a typical long edge.
std::vector<Chart> find_charts(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, float edge_m);

// Cuts charts, along the edges of their triangles, into pieces about `longest_m` across or less.
// Each is turned to fit the smallest rectangle, whose low corner is the origin.
std::vector<Chart> cut_long_charts(std::vector<Chart> charts, float longest_m);

} // namespace crumple::bake
