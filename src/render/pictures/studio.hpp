// What the sheets share: a page, a renderer, and ways to pose and light a car.
#pragma once

#include "render/pictures/canvas.hpp"

#include <crumple/render.hpp>

namespace crumple::render {

inline constexpr int heading_px = 68;

enum class Shoulder : std::uint8_t { left, right };

// Throws Failure where there is no OpenGL.
class Studio {
public:
    Studio(int width_px, int height_px);

    // The sun stands over the camera's shoulder, so that every side of a car is seen in good light.
    void shoot(Rect box, const Frame& frame, const Camera& camera, Shoulder sun = Shoulder::right,
               RenderOptions options = {});

    // Along the top of the page, with a quieter note on the right.
    void heading(std::string_view title, std::string_view note = {});

    Canvas canvas;

private:
    OffscreenRenderer renderer_;
    int width_px_;
};

// The way that a camera looks from `yaw_rad` round from +Z towards +X, and `pitch_rad` above the horizon.
Vec3 looking_from(float yaw_rad, float pitch_rad);

// The car's vertices in the world, bent as it is, without what has come off.
std::vector<Vec3> outline_of(const CarView& car);

// The car alone on a plain floor, which lies under the lowest point of `outline_m`.
Frame on_floor(const CarView& car, std::span<const Vec3> outline_m);

} // namespace crumple::render
