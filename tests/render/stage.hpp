// Small scenes, and ways to read their pixels.
#pragma once

#include <crumple/render.hpp>

#include <gtest/gtest.h>

namespace crumple::test {

inline constexpr int side_px = 128;

// Skips the test on a machine with no OpenGL ES. Any other failure to start is a fault.
class Stage : public testing::Test {
protected:
    void SetUp() override;
    Image shoot(const Frame& frame, const Camera& camera, const RenderOptions& options = plain_options());
    static RenderOptions plain_options() { return {.quality = RenderQuality::low}; }
    OffscreenRenderer& renderer() { return *renderer_; }
    RenderStats stats() const { return renderer_->stats(); }

private:
    std::optional<OffscreenRenderer> renderer_;
};

// Each channel from 0 to 1.
Vec3 pixel(const Image& image, int x, int y);
Vec3 pixel_at(const Image& image, const Camera& camera, Vec3 point_m);
// The share of pixels in which some channel differs by more than `tolerance`.
float changed_share(const Image& first, const Image& second, float tolerance = 0.03F);
int count_near(const Image& image, Vec3 colour, float tolerance = 0.03F);
float brightness(Vec3 colour);

// Straight down on a square that is `span_m` wide, with +X to the right and +Z down the picture.
Camera overhead(float span_m, Vec3 centre_m = Vec3(0));
PropView ground(std::optional<SurfaceId> surface, Vec3 colour = Vec3(0.3F));

// A level sheet of paint, 2 m square and 1 m up, on top of a lattice of one cell, with one wheel.
CarModel sheet_car(Vec3 colour = Vec3(0.5F));
CarView view_of(CarModel car);
// A picture of two texels, side by side.
Texture two_texels(glm::u8vec4 left, glm::u8vec4 right);

} // namespace crumple::test
