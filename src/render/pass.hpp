// What every part of the renderer needs to know while one frame is drawn.
// Positions go to the GPU relative to the camera, so that they keep their precision far from the world's origin.
#pragma once

#include "render/programs.hpp"

#include <crumple/render.hpp>

namespace crumple::render {

// Tells a car from one frame to the next: its id, and how many before it in the frame have that id too.
using CarKey = std::pair<CarId, int>;

struct Pass {
    Programs& programs;
    Vec3 eye_m{0};
    Mat4 to_clip{1};    // of the camera, or of the sun while shadows are drawn
    float focal_px = 0; // the size on screen of one metre, one metre away
    RenderQuality quality = RenderQuality::high;
    const CarView* mirror = nullptr; // the car whose reflection capture is being drawn, if any

    Mat4 placement(const Pose& pose) const;
    bool sees(const Pose& pose, const Bounds& local_m) const;
    // The start of the preamble of every lit program.
    std::string lighting() const { return quality == RenderQuality::low ? "" : "#define SOFT_SHADOWS\n"; }
};

std::array<Vec3, 8> corners(const Bounds& box);
// The box around `box_m` once it has been moved by `pose`.
Bounds enclosing(const Pose& pose, const Bounds& box_m);

// For what is drawn over the opaque scene, with premultiplied alpha.
void begin_blending();
void end_blending();

} // namespace crumple::render
