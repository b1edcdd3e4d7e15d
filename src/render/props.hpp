// Draws the level: its bodies and terrain.
#pragma once

#include "render/pass.hpp"
#include "render/shared_cache.hpp"
#include "render/terrain.hpp"
#include "render/tessellate.hpp"

namespace crumple::render {

class Props {
public:
    // `frame` must live until the last of the calls below.
    void prepare(const Frame& frame);
    void draw_shadows(const Pass& pass);
    void draw(const Pass& pass);

    struct Layer {
        SurfaceId surface = SurfaceId::tarmac;
        GpuMesh triangles; // indices only
        GpuTexture cover;
    };

    struct Triangles {
        explicit Triangles(const Shape& shape);
        GroundMesh mesh;
        GpuMesh gpu;
        Bounds bounds_m;
    };

    struct Item {
        const PropView* prop = nullptr;
        const Triangles* triangles = nullptr;
    };
    const std::vector<Item>& items() const { return items_; }
    Terrain& breakable() { return breakable_; }

private:
    void draw_terrain(const Item& item, const HeightField& field, const Pass& pass);

    SharedCache<Shape, Triangles> shapes_;
    SharedCache<std::vector<SurfaceId>, std::vector<Layer>> terrains_;
    std::vector<Item> items_;
    Terrain breakable_;
};

} // namespace crumple::render
