// What each car mirrors: a picture from its centre towards the viewer, of everything but itself.
#pragma once

#include "render/pass.hpp"

#include <functional>

namespace crumple::render {

// A car that is in view.
struct Mirror {
    const CarView* car = nullptr;
    CarKey key;
    Vec3 centre_m{0};
    float ground_m = 0; // the height of its lowest point
    float size_px = 0;
};

class Reflections {
public:
    Reflections();

    // Gives the largest of `mirrors` a capture, and redraws the `budget` most overdue with `draw_scene`.
    // Returns how many that was.
    int refresh(const Frame& frame, std::vector<Mirror> mirrors, const Pass& pass, int budget,
                const std::function<void(const Pass&)>& draw_scene);

    // Sets the uniforms of shaders/capture.glsl. With no car, or one that has no capture, it mirrors only the sky.
    void bind(const CarKey* car, Program& program, const Pass& pass) const;

private:
    struct Capture {
        std::optional<Target> target;
        Mat4 to_clip{1}; // from positions relative to the car's centre
        Mirror mirror;
        float reach_m = 0;
        int size_px = 0;
        int age = 0; // in frames
    };

    std::map<CarKey, Capture> captures_;
    GpuTexture clear_;
};

} // namespace crumple::render
