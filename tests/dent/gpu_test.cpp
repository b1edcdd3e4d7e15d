#include "crate.hpp"

#include <crumple/gpu_dent.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

namespace crumple::test {
namespace {

// A game's context, with the crate in a vertex buffer of the game's own layout.
class GpuDents : public testing::Test {
protected:
    struct Vertex {
        Vec2 uv{0};
        Vec3 normal{0};
        Vec3 position_m{0};
        float softness = 1;
    };

    void SetUp() override {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr)) << "install Mesa";
        constexpr std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        ASSERT_TRUE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));
        std::vector<Vertex> vertices;
        for (const Crate::Face& face : Crate::built()) {
            for (std::size_t at = 0; at < face.normals.size(); ++at)
                vertices.push_back(
                    {Vec2(0), face.normals[at], face.positions_m[at], softness_at(face.positions_m[at])});
        }
        glGenBuffers(1, &buffer_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices).size_bytes()), vertices.data(),
                     GL_STATIC_DRAW);
        source_ = {static_cast<int>(vertices.size()),
                   {buffer_, offsetof(Vertex, position_m), sizeof(Vertex)},
                   {buffer_, offsetof(Vertex, normal), sizeof(Vertex)}};
    }

    void TearDown() override {
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    static float softness_at(Vec3 at_m) { return std::max(1 + 1.5F * at_m.x, 0.0F); }

    // The greatest difference in a position, and in a normal.
    static Vec2 difference(const GpuDentMesh& gpu, const Crate& cpu) {
        const std::vector<GpuDentVertex> vertices = or_fail(gpu.read_back());
        Vec2 greatest(0);
        auto vertex = vertices.begin();
        for (const Crate::Face& face : cpu.now()) {
            for (std::size_t at = 0; at < face.normals.size(); ++at, ++vertex) {
                if (!is_finite(vertex->position_m + vertex->normal)) return Vec2(infinity);
                greatest = glm::max(greatest, Vec2(glm::distance(vertex->position_m, face.positions_m[at]),
                                                   glm::distance(vertex->normal, face.normals[at])));
            }
        }
        return greatest;
    }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
    GLuint buffer_ = 0;
    GpuDentSource source_;
};

TEST_F(GpuDents, GiveTheShapeOfTheCpusWithinAMillimetre) {
    GpuDentMesh gpu = or_fail(GpuDentMesh::create(or_fail(GpuDenter::create()), source_));
    Crate cpu;
    EXPECT_LT(difference(gpu, cpu).x, 1e-6F);
    Random random(1);
    for (int count = 0; count < 100; ++count)
        ASSERT_TRUE(gpu.press(cpu.hit(random_hit(random), {.amplitude_m = 0.08F})));
    ASSERT_TRUE(cpu.mesh.is_dented());
    const Vec2 apart = difference(gpu, cpu);
    std::printf("%s: %.2g m, %.2g in a normal\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)), apart.x,
                apart.y);
    EXPECT_LT(apart.x, 0.001F);
    EXPECT_LT(apart.y, 0.02F);
    ASSERT_TRUE(gpu.fade(0.3F));
    ASSERT_TRUE(cpu.mesh.fade(0.3F));
    EXPECT_LT(difference(gpu, cpu).x, 0.001F);
}

TEST_F(GpuDents, TakeSoftnessAndNeedNoMeshOnTheCpu) {
    source_.softness = {buffer_, offsetof(Vertex, softness), sizeof(Vertex)};
    GpuDentMesh gpu = or_fail(GpuDentMesh::create(or_fail(GpuDenter::create()), source_));
    const Dent dent =
        or_fail(shape_dent({.point_m = {-0.3F, 0, 1}}, {}, {.mesh_m = {Vec3(-1), Vec3(1)}, .damage = 0.5F}));
    Crate cpu;
    ASSERT_TRUE(cpu.mesh.press(dent, {.softness = softness_at}));
    ASSERT_TRUE(gpu.press(dent));
    EXPECT_GT(cpu.depth_m(-6, 0), 0.1F);
    EXPECT_LT(difference(gpu, cpu).x, 0.001F);

    GLint array = 0;
    GLint program = 0;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &array);
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    EXPECT_EQ(static_cast<GLuint>(array), buffer_);
    EXPECT_EQ(program, 0);
    EXPECT_FALSE(glIsEnabled(GL_RASTERIZER_DISCARD));
}

TEST_F(GpuDents, RefuseBuffersThatDoNotFit) {
    const GpuDenter denter = or_fail(GpuDenter::create());
    GpuDentSource source = source_;
    ++source.vertex_count;
    EXPECT_NE(GpuDentMesh::create(denter, source).error().message.find("too short"), std::string::npos);
    source = source_;
    source.normals.buffer = 0;
    EXPECT_NE(GpuDentMesh::create(denter, source).error().message.find("normals"), std::string::npos);
    EXPECT_FALSE(GpuDentMesh::create({}, source_));
    EXPECT_FALSE(or_fail(GpuDentMesh::create(denter, source_)).press({.depth_m = infinity}));
}

} // namespace
} // namespace crumple::test
