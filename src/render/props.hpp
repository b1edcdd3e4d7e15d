// Draws the level: its bodies and terrain.
#pragma once

#include "render/pass.hpp"
#include "render/shared_cache.hpp"

namespace crumple::render {

class Props {
public:
    void prepare() { shapes_.drop_dead(); }
    void draw_shadows(const Frame& frame, const Pass& pass);
    void draw(const Frame& frame, const Pass& pass);

private:
    struct GpuShape {
        explicit GpuShape(const Shape& shape);
        GpuMesh mesh;
        Bounds bounds_m;
    };

    SharedCache<Shape, GpuShape> shapes_;
};

} // namespace crumple::render
