// Draws the cars of a frame.
#pragma once

#include "render/gpu_car.hpp"
#include "render/paint_textures.hpp"
#include "render/reflections.hpp"
#include "render/shared_cache.hpp"

namespace crumple::render {

// A box that keeps the sky's light from the ground near it.
struct Occluder {
    Pose pose;
    Bounds box_m;
};

class Cars {
public:
    Cars();

    // `frame` must live until the last of the draws below. With no `reflections`, cars mirror only the sky.
    void prepare(const Frame& frame, const Pass& pass, const PaintLook& look, const Reflections* reflections);
    // Nearest to the camera first.
    const std::vector<Occluder>& occluders() const { return occluders_; }
    const std::vector<Mirror>& mirrors() const { return mirrors_; }
    RenderStats stats() const;

    void draw_shadows(const Pass& pass) const;
    void draw_opaque(const Pass& pass) const;
    void draw_transparent(const Pass& pass) const;

private:
    // A car with all that is still on it, or one loose part or wheel. Each is culled and given detail as a whole.
    struct Body {
        const CarView* car = nullptr;
        CarKey key;
        GpuCar* gpu = nullptr;
        bool loose = false;
        bool whole = true; // nothing is bent, moved or missing, so no panel's back can be seen
        Bounds bounds_m;   // in the car's frame
        GLuint paint = 0;

        Vec3 centre_m() const { return car->pose.to_world(bounds_m.centre()); }
        // On screen, of the whole car if it stood here.
        float size_px(const Pass& pass) const;
    };

    struct Item {
        int body = 0;
        const CarMesh* mesh = nullptr;
        const Material* material = nullptr;
        const PlacedMesh* rest = nullptr;
        const PlacedMesh* bent = nullptr;
        Pose pose;
        Bounds bounds_m;
        float distance_m = 0;
        int detail_level = 0;

        void draw_triangles() const { rest->gpu.draw(detail_level, bent ? &bent->gpu : nullptr); }
    };

    void add_car(const CarView& car, CarKey key, const Pass& pass);
    void add_surroundings(const Body& body, const Pass& pass);
    // Those that the pass sees, each at its level of detail.
    std::vector<Item> seen(const std::vector<Item>& items, const Pass& pass) const;
    bool shows_dark_back(const Item& item, const Pass& pass) const;
    void use_material(const Item& item, const Pass& pass) const;

    SharedCache<CarModel, GpuCar> models_;
    PaintTextures paint_textures_;
    GpuTexture white_;
    PaintLook look_;
    const Reflections* reflections_ = nullptr;
    std::vector<Body> bodies_;
    std::vector<Item> opaque_;
    std::vector<Item> transparent_;
    std::vector<Occluder> occluders_;
    std::vector<Mirror> mirrors_;
    std::uint64_t frame_ = 0;
    int cars_skinned_ = 0;
};

} // namespace crumple::render
