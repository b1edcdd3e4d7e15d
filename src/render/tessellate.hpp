// The triangles of a level's shapes, for the GPU.
#pragma once

#include "formats/shape_mesh.hpp"
#include "render/gl.hpp"

namespace crumple::render {

struct GroundMesh : formats::ShapeMesh {
    GpuMesh upload() const;
};

GroundMesh tessellate(const Shape& shape);

} // namespace crumple::render
