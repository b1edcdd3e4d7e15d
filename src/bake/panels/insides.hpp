// What the baker adds inside the skin, so that a car without its panels is neither hollow nor see-through.
#pragma once

#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

enum class Finish : std::uint8_t { inner_face, chassis, cast_metal, plastic, upholstery };

struct Addition {
    Mesh surface;
    Finish finish = Finish::chassis;
    MeshRole role = MeshRole::interior;
    int part = shell;
};

// An inner face and an edge for each sheet that has none.
std::vector<Addition> line_sheets(const Body& body, const FaceTree& tree);

// The floor, bulkheads, engine bay and boot well, an engine and seats, wherever the artist made none.
std::vector<Addition> furnish(const Body& body, const Layout& layout, const FaceTree& tree);

// Removes the triangles that a guess about the skin's shape has left outside it.
void trim_to_skin(const Body& body, const FaceTree& tree, Mesh& mesh);

void add_to_car(CarModel& car, std::vector<Addition> additions);

// With vertices of its own, and the face's normal.
void add_flat_triangle(Mesh& mesh, const Corners& corners);

// The triangles that remain when no point of the surface may move by more than `error_m`.
std::vector<std::uint32_t> simplified(const std::vector<Vec3>& positions, const std::vector<std::uint32_t>& indices,
                                      float error_m, bool keep_open_edges);

} // namespace crumple::bake::panels
