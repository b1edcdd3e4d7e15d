// The sky, and the sun's shadows.
#pragma once

#include "render/pass.hpp"

namespace crumple::render {

// The whole sky and the land below it in one disc, blurred more at each mipmap level, for reflections.
GpuTexture make_environment(Programs& programs);

// Fills whatever the scene has left empty.
void draw_sky(const Pass& pass);

// A square of the world as the sun sees it.
struct ShadowView {
    Mat4 to_clip{1}; // from positions relative to the camera
    float texel_m = 0;
    int size_px = 0;
};

ShadowView fit_shadow_view(const Camera& camera, float aspect, Vec3 sun_direction, RenderQuality quality);

class ShadowMap {
public:
    // Binds and clears it.
    void begin(int size_px);
    GLuint texture() const { return depth_; }

private:
    Object<ObjectKind::framebuffer> framebuffer_;
    GpuTexture depth_;
    int size_px_ = 0;
};

} // namespace crumple::render
