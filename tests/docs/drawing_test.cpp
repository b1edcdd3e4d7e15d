// The manual's samples of drawing.
#include "stage.hpp"
#include "support/program.hpp"

#include <crumple/gpu_dent.hpp>
#include <crumple/own_renderer.hpp>
#include <crumple/paint_map.hpp>
#include <crumple/render.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

namespace crumple::test {
namespace {

struct Uploads {
    void operator()(const PaintRect& /*rect*/, const Bytes& texels) { texel_bytes += texels.size(); }
    void operator()(std::span<const Vec3> positions, const auto&... /*others*/) { vertices += positions.size(); }

    std::size_t texel_bytes = 0;
    std::size_t vertices = 0;
};

TEST_F(Samples, OwnRenderer) {
    Uploads upload;
    std::size_t drawn = 0;
    const auto draw = [&](const DrawnMesh& /*mesh*/, const Pose& /*pose*/) { ++drawn; };

    Result<CarDrawing> drawing = CarDrawing::create(model, {.conventions = conventions_of(world)});

    hit_nose(car, 30e3);
    run_for(0.1F);

    Status updated = drawing->update(*world.view(car));
    for (const DrawnMesh& mesh : drawing->meshes()) {
        if (mesh.changed) upload(mesh.positions, mesh.normals, mesh.tangents, mesh.crumpling);
        if (mesh.shown) draw(mesh, drawing->pose() * mesh.pose);
    }
    for (const PaintRect& rect : drawing->changed_paint_rects()) upload(rect, read_texels(*drawing->paint(), rect));

    EXPECT_TRUE(updated);
    EXPECT_GT(drawn, model->meshes.size() / 2);
    EXPECT_GT(upload.vertices, 0U);
    EXPECT_GT(upload.texel_bytes, 0U);
}

TEST_F(Samples, PaintUploads) {
    hit_nose(car, 3000);
    run_for(0.1F);
    SharedPaintMap uploaded;
    for (const bool is_first : {true, false}) {
        const CarView view = *world.view(car);
        Uploads upload;

        if (view.paint && view.paint != uploaded) {
            for (const PaintRect& rect : changed_rects(uploaded.get(), *view.paint))
                upload(rect, read_texels(*view.paint, rect));
        }
        uploaded = view.paint;

        EXPECT_EQ(upload.texel_bytes > 0, is_first);
    }
}

// A game's context, with a small framebuffer bound.
class SamplesOnTheGpu : public Samples {
protected:
    void SetUp() override {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr)) << "install Mesa";
        constexpr std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        ASSERT_TRUE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));
        glGenRenderbuffers(1, &colour_);
        glBindRenderbuffer(GL_RENDERBUFFER, colour_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width_px, height_px);
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour_);
        glViewport(0, 0, width_px, height_px);
    }

    void TearDown() override {
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    static glm::ivec3 top_pixel() {
        std::array<std::uint8_t, 4> rgba{};
        glReadPixels(width_px / 2, height_px - 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
        return {rgba[0], rgba[1], rgba[2]};
    }

    static void attach(GLuint program, GLenum stage, const std::string& body) {
        const std::string source = "#version 300 es\nprecision highp float;\n" + body;
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }

    static constexpr int width_px = 64;
    static constexpr int height_px = 36;

private:
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
    GLuint colour_ = 0;
    GLuint framebuffer_ = 0;
};

TEST_F(SamplesOnTheGpu, Rendering) {
    const Frame frame;
    const Camera camera;

    Result<Renderer> renderer = Renderer::create();
    Status drawn = renderer->draw(frame, camera, width_px, height_px, {.quality = RenderQuality::medium});

    EXPECT_TRUE(drawn);
    EXPECT_GT(top_pixel().b, top_pixel().r) << "the sky is blue";
}

TEST_F(SamplesOnTheGpu, PaintShader) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "void main() { gl_Position = vec4(4 * (gl_VertexID % 2) - 1, 4 * (gl_VertexID / 2) - 1, 0, 1); }");
    attach(program, GL_FRAGMENT_SHADER, file_content(source_folder() / "src/render/shaders/paint.glsl") + R"(
        uniform sampler2D paint_map;
        out vec4 colour;
        vec3 paint_reflection(vec3 direction, float roughness) { return vec3(0.1); }
        vec3 paint_ambient(vec3 normal) { return vec3(0.5); }
        void main() {
            vec3 artists_colour = vec3(0.8, 0, 0), normal = vec3(0, 0, 1), to_eye = normal;
            vec3 to_sun = normalize(vec3(1)), sun_light = vec3(1), position = vec3(gl_FragCoord.xy / 64.0, 0);
            vec2 atlas_uv = position.xy;
            PaintSurface surface = paint_clean(artists_colour, normal);
            surface = paint_damaged(surface, paint_map, atlas_uv, position, paint_defaults);
            PaintShade shade = paint_shade(surface, to_eye, to_sun, sun_light, 1.0);
            colour = vec4(shade.matt + shade.shine, 1);
        })");
    glLinkProgram(program);
    glUseProgram(program);
    const auto green_under = [](std::uint8_t scratch) {
        const std::array<std::uint8_t, 4> texel = {128, 128, 0, scratch};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel.data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        return top_pixel().g;
    };
    EXPECT_GT(green_under(255), green_under(0) + 20) << "a scratch shows grey primer in red paint";
}

TEST_F(SamplesOnTheGpu, Dent) {
    const std::array<float, 8> vertex = {0, 0, 1, 0, 0, 1, 0, 0};
    const int count = 1;
    GLuint vbo = 0;
    glGenBuffers(1, &vbo);
    glBindBuffer(GL_ARRAY_BUFFER, vbo);
    glBufferData(GL_ARRAY_BUFFER, sizeof(vertex), vertex.data(), GL_STATIC_DRAW);
    const Bounds bounds{Vec3(-1), Vec3(1)};
    const DentHit hit{.point_m = {0, 0, 1}};
    const DentSettings settings;
    float damage = 0;

    GpuDenter denter = *GpuDenter::create();
    GpuDentMesh gpu = *GpuDentMesh::create(denter, {count, {vbo, 0, 32}, {vbo, 12, 32}});

    Status pressed = gpu.press(*shape_dent(hit, settings, {.mesh_m = bounds, .damage = damage}));
    damage = damage_after(damage, hit.strength, 1, settings);
    glBindBuffer(GL_ARRAY_BUFFER, gpu.buffer());

    EXPECT_TRUE(pressed);
    EXPECT_GT(damage, 0);
    EXPECT_LT(or_fail(gpu.read_back())[0].position_m.z, 0.9F);
}

} // namespace
} // namespace crumple::test
