// Draws the cars of a frame.
#pragma once

#include "render/gpu_car.hpp"
#include "render/pass.hpp"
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

    // `frame` must live until the last of the draws below.
    void prepare(const Frame& frame, const Pass& pass);
    // Nearest to the camera first.
    const std::vector<Occluder>& occluders() const { return occluders_; }

    void draw_shadows(const Pass& pass) const;
    void draw_opaque(const Pass& pass) const;
    void draw_transparent(const Pass& pass) const;

private:
    struct Item {
        const CarView* car = nullptr;
        const CarMesh* mesh = nullptr;
        const Material* material = nullptr;
        GpuCar* gpu = nullptr;
        const PlacedMesh* rest = nullptr;
        const PlacedMesh* bent = nullptr;
        Pose pose;
        Bounds bounds_m;
        int detail_level = 0;
        float distance_m = 0;

        void draw_triangles(int level) const { rest->gpu.draw(level, bent ? &bent->gpu : nullptr); }
    };

    void add_car(const CarView& car, const Pass& pass);
    static bool shows_dark_back(const Item& item, const Pass& pass);
    void use_material(const Item& item, const Pass& pass) const;

    SharedCache<CarModel, GpuCar> models_;
    GpuTexture white_;
    std::vector<Item> opaque_;
    std::vector<Item> transparent_;
    std::vector<Occluder> occluders_;
    std::uint64_t frame_ = 0;
};

} // namespace crumple::render
