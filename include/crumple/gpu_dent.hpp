// The GPU back end for dents: OpenGL ES 3.0 transform feedback on a game's own vertex buffers. See docs/dent.md.
// Create, use and destroy these with the same context current. Each call leaves the context's bindings as they were.
#pragma once

#include <crumple/dent.hpp>

namespace crumple {

// Floats in a buffer object of the game's, which is only ever read.
struct GpuAttribute {
    unsigned buffer = 0;
    int offset_bytes = 0;
    int stride_bytes = 0; // 0 for tightly packed
};

// The undamaged mesh. Its buffers must outlive the GpuDentMesh.
struct GpuDentSource {
    int vertex_count = 0;
    GpuAttribute positions_m;
    GpuAttribute normals;
    GpuAttribute softness; // optional: one float that multiplies the dent at each vertex
};

// One vertex of `GpuDentMesh::buffer`.
struct GpuDentVertex {
    Vec3 position_m{0};
    Vec3 normal{0};
    float crumpling = 0;
    std::array<Vec3, 3> offsets_m{}; // of the vertex, and of the two companions that give its normal
};

// The shader, which any number of meshes can share.
class GpuDenter {
public:
    static Result<GpuDenter> create();

private:
    friend class GpuDentMesh;
    struct State;
    std::shared_ptr<const State> state_;
};

class GpuDentMesh {
public:
    static Result<GpuDentMesh> create(const GpuDenter& denter, const GpuDentSource& source);
    GpuDentMesh(GpuDentMesh&&) noexcept;
    GpuDentMesh& operator=(GpuDentMesh&&) noexcept;
    ~GpuDentMesh();

    // One pass over the vertices, which reads nothing back. The dent comes from `shape_dent` or `DentableMesh::hit`.
    Status press(const Dent& dent);
    // Takes away this share, from 0 to 1, of all dents.
    Status fade(float share);

    // The buffer object to draw from, in the source's order. Ask again after each `press` or `fade`.
    unsigned buffer() const;
    // Waits for the GPU. WebGL cannot do it.
    Result<std::vector<GpuDentVertex>> read_back() const;

private:
    struct State;
    explicit GpuDentMesh(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
