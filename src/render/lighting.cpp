#include "render/lighting.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr int environment_size_px = 512;
constexpr float shadow_reach_m = 150; // towards the sun and away from it
constexpr float ordinary_fov_rad = 0.6F;

} // namespace

GpuTexture make_environment(Programs& programs) {
    GpuTexture texture;
    bind_texture(Unit::environment, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, environment_size_px, environment_size_px, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    set_clamped_filter(GL_LINEAR_MIPMAP_LINEAR);
    const Object<ObjectKind::framebuffer> framebuffer;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    require_complete_framebuffer();
    glViewport(0, 0, environment_size_px, environment_size_px);
    programs.use("sky.glsl", "#define ENVIRONMENT\n");
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void draw_sky(const Pass& pass) {
    pass.programs.use("sky.glsl").set("from_clip", glm::inverse(pass.to_clip));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

ShadowView fit_shadow_view(const Camera& camera, float aspect, Vec3 sun_direction, RenderQuality quality) {
    const Vec3 to_target_m = camera.target_m - camera.position_m;
    const float distance_m = std::max(glm::length(to_target_m), camera.near_m);
    const float half_diagonal_m = distance_m * std::tan(camera.vertical_fov_rad / 2) * std::hypot(aspect, 1.0F);

    // A long lens shows one subject. A wide one shows a level, whose shadows must reach well ahead.
    const bool wide = camera.vertical_fov_rad > ordinary_fov_rad;
    const float least_wide_radius_m = quality == RenderQuality::low ? 20 : 32;
    const float wanted_radius_m = wide ? std::max(1.5F * half_diagonal_m, least_wide_radius_m) : 1.5F * half_diagonal_m;
    // The size changes in steps and the centre by whole texels, so that edges do not crawl as the camera moves.
    const float radius_m = std::exp2(std::ceil(2 * std::log2(wanted_radius_m)) / 2);
    const Vec3 centre_m = to_target_m * std::max(1.0F, wide ? 0.6F * radius_m / distance_m : 0.0F);

    ShadowView view;
    view.size_px = quality == RenderQuality::high && wide ? 3072 : quality == RenderQuality::low ? 1024 : 1536;
    view.texel_m = 2 * radius_m / static_cast<float>(view.size_px);
    const Vec3 right =
        glm::normalize(glm::cross(std::abs(sun_direction.y) < 0.99F ? Vec3(0, 1, 0) : Vec3(0, 0, 1), sun_direction));
    const Mat3 to_sun = glm::transpose(Mat3(right, glm::cross(sun_direction, right), -sun_direction));
    const glm::dvec3 eye = glm::dmat3(to_sun) * glm::dvec3(camera.position_m);
    const double texel_m = view.texel_m;
    const Vec3 snapped_m(glm::round((eye + glm::dvec3(to_sun * centre_m)) / texel_m) * texel_m - eye);
    const Vec3 scale = 1.0F / Vec3(radius_m, radius_m, std::max(shadow_reach_m, 2 * radius_m));
    for (int column = 0; column < 3; ++column) view.to_clip[column] = Vec4(to_sun[column] * scale, 0);
    view.to_clip[3] = Vec4(-snapped_m * scale, 1);
    return view;
}

void ShadowMap::begin(int size_px) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (size_px != size_px_) {
        bind_texture(Unit::shadow, depth_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size_px, size_px, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                     nullptr);
        set_clamped_filter(GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
        require_complete_framebuffer();
        size_px_ = size_px;
    }
    bind_texture(Unit::shadow, 0);
    glViewport(0, 0, size_px, size_px);
    glClear(GL_DEPTH_BUFFER_BIT);
}

} // namespace crumple::render
