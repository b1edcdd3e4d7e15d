#include "core/failure.hpp"
#include "render/cars.hpp"
#include "render/debris.hpp"
#include "render/lighting.hpp"
#include "render/lines.hpp"
#include "render/patches.hpp"
#include "render/props.hpp"
#include "render/trails.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple {

using namespace render;

namespace {

constexpr int most_occluders = 6;
constexpr int high_quality_samples = 4;
constexpr double animation_period_s = 600; // keeps the shaders' time precise

// As in shaders/scene.glsl.
struct SceneBlock {
    Mat4 to_clip;
    Mat4 to_shadow;
    Vec3 sun_direction;
    float time_s;
    float shadow_texel;
    float shadow_texel_m;
    float haze_per_m;
    int occluder_count;
    std::array<Mat4, most_occluders> to_occluder;
    std::array<Vec4, most_occluders> occluder_half_size_m;
    float exposure;
    std::array<float, 3> padding;
};

void set_occluders(SceneBlock& block, const std::vector<Occluder>& occluders, const Pass& pass) {
    const int limit = pass.quality == RenderQuality::low ? most_occluders / 2 : most_occluders;
    block.occluder_count = std::min<int>(limit, std::ssize(occluders));
    for (int index = 0; index < block.occluder_count; ++index) {
        const auto& [pose, box_m] = occluders[index];
        block.to_occluder[index] = glm::inverse(pass.placement(pose * Pose{box_m.centre()}));
        block.occluder_half_size_m[index] = Vec4(0.5F * box_m.size(), 0);
    }
}

// Whatever else draws in this context may have left any of these changed.
void reset_state() {
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL})
        glDisable(feature);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

// Gives the caller's framebuffer back, however drawing ends.
class BorrowedContext {
public:
    BorrowedContext() { glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer_); }
    BorrowedContext(const BorrowedContext&) = delete;
    BorrowedContext& operator=(const BorrowedContext&) = delete;
    ~BorrowedContext() {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glBindVertexArray(0);
        glUseProgram(0);
        glActiveTexture(GL_TEXTURE0);
        glDisable(GL_DEPTH_TEST);
    }
    GLuint framebuffer() const { return framebuffer_; }

private:
    GLint framebuffer_ = 0;
};

void require_within(const char* name, float value, float least, float most) {
    if (!(value >= least && value <= most))
        throw Failure(fmt::format("{} must be from {} to {}, not {}", name, least, most, value));
}

void require_valid(const RenderOptions& options) {
    require_within("exposure", options.exposure, 0.01F, 100);
    require_within("the paint's tilt_strength", options.paint.tilt_strength, 0, 4);
    require_within("the paint's haze", options.paint.haze, 0, 1);
    require_within("the paint's worn_roughness", options.paint.worn_roughness, 0, 1);
    for (int channel = 0; channel < 3; ++channel)
        require_within("the paint's primer_colour", options.paint.primer_colour[channel], 0, 1);
    if (options.reflections_per_frame.value_or(0) < 0) throw Failure("reflections_per_frame must not be negative");
}

int reflection_budget(const RenderOptions& options) {
    const RenderQuality quality = options.quality;
    return options.reflections_per_frame.value_or(quality == RenderQuality::high     ? 2
                                                  : quality == RenderQuality::medium ? 1
                                                                                     : 0);
}

} // namespace

struct Renderer::State {
    Programs programs;
    Object<ObjectKind::vertex_array> vertex_array;
    Buffer scene_block;
    GpuTexture environment;
    ShadowMap shadow_map;
    std::optional<Target> multisampled;
    std::optional<Target> resolved;
    Cars cars;
    Reflections reflections;
    Props props;
    Patches patches;
    Trails trails;
    Debris debris;
    RenderStats stats;
    bool software = false;

    void upload(const SceneBlock& block) const;
    void draw_shadows(Pass pass, const ShadowView& view);
    void draw_scene(const Frame& frame, const Pass& pass, const RenderOptions& options);
    void draw(const Frame& frame, const Camera& camera, glm::ivec2 size_px, const RenderOptions& options);
};

void Renderer::State::upload(const SceneBlock& block) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, scene_block_binding, scene_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
}

void Renderer::State::draw_shadows(Pass pass, const ShadowView& view) {
    pass.to_clip = view.to_clip;
    shadow_map.begin(view.size_px);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    cars.draw_shadows(pass);
    props.draw_shadows(pass);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

// For the picture, and for each reflection capture, which leaves the sky clear.
void Renderer::State::draw_scene(const Frame& frame, const Pass& pass, const RenderOptions& options) {
    bind_texture(Unit::environment, environment);
    bind_texture(Unit::shadow, shadow_map.texture());
    const bool with_trails = options.tyre_trails && !pass.mirror;
    cars.draw_opaque(pass);
    props.draw(pass);
    if (!pass.mirror) draw_sky(pass);
    patches.draw(frame.patches, props, pass);
    if (with_trails) trails.draw_marks(pass);
    cars.draw_transparent(pass);
    if (!pass.mirror) debris.draw(pass);
    if (with_trails) trails.draw_dust(pass);
}

void Renderer::State::draw(const Frame& frame, const Camera& camera, glm::ivec2 size_px, const RenderOptions& options) {
    const BorrowedContext context;
    reset_state();
    glBindVertexArray(vertex_array);

    const float aspect = static_cast<float>(size_px.x) / static_cast<float>(size_px.y);
    const glm::ivec2 drawn_px =
        glm::max(glm::ivec2(Vec2(size_px) * std::clamp(options.resolution_scale, 0.25F, 2.0F)), 1);
    Camera centred = camera;
    centred.target_m -= camera.position_m;
    centred.position_m = Vec3(0);
    const float focal_px = static_cast<float>(drawn_px.y) / (2 * std::tan(camera.vertical_fov_rad / 2));
    const Pass pass{programs, camera.position_m, view_projection(centred, aspect), focal_px, options.quality};
    const Vec3 sun = glm::length(options.sun_direction) > 0 ? glm::normalize(options.sun_direction) : Vec3(0, 1, 0);
    const ShadowView shadow = fit_shadow_view(camera, aspect, sun, options.quality);

    const int budget = reflection_budget(options);
    cars.prepare(frame, pass, options.paint, budget > 0 ? &reflections : nullptr);
    props.prepare(frame);
    debris.prepare(frame);
    if (options.tyre_trails) trails.advance(frame);
    constexpr float haze_at_far_plane = 3;
    SceneBlock block{pass.to_clip,
                     shadow.to_clip,
                     sun,
                     static_cast<float>(std::fmod(frame.time_s, animation_period_s)),
                     1.0F / static_cast<float>(shadow.size_px),
                     shadow.texel_m,
                     haze_at_far_plane / camera.far_m};
    set_occluders(block, cars.occluders(), pass);
    upload(block);
    draw_shadows(pass, shadow);

    stats = cars.stats();
    stats.reflections_drawn = reflections.refresh(frame, cars.mirrors(), pass, budget, [&](const Pass& from_car) {
        SceneBlock moved = block;
        moved.to_clip = from_car.to_clip;
        moved.to_shadow *= pass.placement({from_car.eye_m});
        moved.exposure = 1;
        set_occluders(moved, cars.occluders(), from_car);
        upload(moved);
        draw_scene(frame, from_car, options);
    });
    block.exposure = options.exposure;
    upload(block);

    // Drawing at a higher resolution smooths edges already.
    const bool multisample = options.quality == RenderQuality::high && options.resolution_scale < 2;
    const Target& plain = fitted(resolved, drawn_px, 0);
    const Target& target = multisample ? fitted(multisampled, drawn_px, high_quality_samples) : plain;
    target.bind();
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_scene(frame, pass, options);
    draw_lines(pass, options.lines, 2.0F / Vec2(size_px), options.lines_on_top);

    if (multisample) target.copy_to(plain.framebuffer(), drawn_px.x, drawn_px.y);
    glViewport(0, 0, size_px.x, size_px.y);
    if (options.quality == RenderQuality::medium && options.resolution_scale < 2) {
        glBindFramebuffer(GL_FRAMEBUFFER, context.framebuffer());
        glDisable(GL_DEPTH_TEST);
        bind_texture(Unit::base, plain.texture());
        programs.use("smooth_edges.glsl").set("texel", 1.0F / Vec2(drawn_px));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        bind_texture(Unit::base, 0);
    } else {
        plain.copy_to(context.framebuffer(), size_px.x, size_px.y);
    }
}

Result<Renderer> Renderer::create() {
    const auto* device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!device) return Error{"the renderer needs a current OpenGL ES 3.0 context"};
    return catch_failure("cannot start the renderer", [&] {
        const BorrowedContext context;
        reset_state();
        auto state = std::make_unique<State>();
        glBindVertexArray(state->vertex_array);
        state->upload({});
        state->environment = make_environment(state->programs);
        for (const char* name : {"llvmpipe", "softpipe", "SwiftShader"})
            state->software |= std::string_view(device).find(name) != std::string_view::npos;
        return Renderer(std::move(state));
    });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const Frame& frame, const Camera& camera, int width_px, int height_px,
                      const RenderOptions& options) {
    const Result<bool> drawn = catch_failure("cannot draw", [&] {
        require_picture_size(width_px, height_px);
        require_valid(options);
        state_->draw(frame, camera, {width_px, height_px}, options);
        return true;
    });
    return drawn ? Status() : drawn.error();
}

void Renderer::clear_trails() {
    state_->trails = {};
}

RenderStats Renderer::stats() const {
    return state_->stats;
}

bool Renderer::software() const {
    return state_->software;
}

} // namespace crumple
