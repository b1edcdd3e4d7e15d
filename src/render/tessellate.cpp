#include "render/tessellate.hpp"

namespace crumple::render {

GpuMesh GroundMesh::upload() const {
    GpuMesh gpu;
    gpu.set_attribute(0, positions_m);
    gpu.set_attribute(1, normals);
    gpu.set_attribute(2, coordinates_m);
    gpu.set_attribute(3, tangents);
    gpu.add_triangles(indices);
    return gpu;
}

GroundMesh tessellate(const Shape& shape) {
    return {formats::mesh_of_shape(shape)};
}

} // namespace crumple::render
