#include "core/random.hpp"
#include "lattice/skin_part.hpp"
#include "scene/yard.hpp"

#include <crumple/dent.hpp>
#include <crumple/own_renderer.hpp>
#include <crumple/repair.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

namespace crumple::test {
namespace {

// Infinite if either holds a NaN.
template <class Value>
float greatest_gap(std::span<const Value> some, std::type_identity_t<std::span<const Value>> others) {
    float greatest = some.size() == others.size() ? 0 : infinity;
    for (std::size_t at = 0; at < std::min(some.size(), others.size()); ++at) {
        const float gap = glm::distance(some[at], others[at]);
        greatest = std::isnan(gap) ? infinity : std::max(greatest, gap);
    }
    return greatest;
}

// Squeezed at both ends, sheared and shaken, so that it folds every way and its lids tent.
CarView mangled(const SharedCarModel& model, std::uint64_t seed) {
    Random random(seed);
    CarView car{.model = model};
    for (const LatticeNode& node : model->lattice.nodes) {
        Vec3 at_m = node.position_m;
        at_m.z -= 0.4F * std::copysign(std::max(std::abs(at_m.z) - 1, 0.0F), at_m.z);
        at_m.x = 0.9F * at_m.x + 0.1F * at_m.y;
        for (int axis = 0; axis < 3; ++axis) at_m[axis] += random.between(-0.02F, 0.02F);
        car.nodes_m.push_back(at_m);
    }
    return car;
}

CarDrawing drawing_of(const CarView& car, const CarDrawingDef& def = {}) {
    CarDrawing drawing = or_fail(CarDrawing::create(car.model, def));
    or_fail(drawing.update(car));
    return drawing;
}

void expect_as_skin_car(const CarDrawing& drawing, const CarView& car) {
    const std::vector<SkinnedMesh> skinned = skin_car(car);
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        const DrawnMesh& mesh = drawing.meshes()[index];
        ASSERT_EQ(greatest_gap(mesh.positions, skinned[index].positions), 0) << index;
        ASSERT_EQ(greatest_gap(mesh.normals, skinned[index].normals), 0) << index;
        ASSERT_EQ(greatest_gap(mesh.crumpling, skinned[index].crumpling), 0) << index;
        ASSERT_EQ(mesh.shown, is_shown(car, car.model->meshes[index]));
        ASSERT_EQ(mesh.pose.position_m, mesh_pose(car, car.model->meshes[index]).position_m);
    }
}

TEST(CarDrawing, KernelsGiveTheSameBitsAndMatchThePlainLoop) {
    std::uint64_t seed = 0;
    for (const char* name : {"sedan", "pickup"}) {
        const CarView car = mangled(stock_car(name), ++seed);
        const CarDrawing simd = drawing_of(car);
        const CarDrawing scalar = drawing_of(car, {.simd = false});
        expect_as_skin_car(scalar, car);
        expect_as_skin_car(simd, car);
        const std::vector<SkinnedMesh> plain = lattice::skin_vertex_by_vertex(*car.model, car.nodes_m);
        for (std::size_t index = 0; index < plain.size(); ++index) {
            const DrawnMesh& mesh = simd.meshes()[index];
            EXPECT_EQ(greatest_gap(mesh.tangents, scalar.meshes()[index].tangents), 0);
            EXPECT_LT(greatest_gap(mesh.positions, plain[index].positions), 1e-5F) << name << index;
            EXPECT_LT(greatest_gap(mesh.normals, plain[index].normals), 1e-3F) << name << index;
            EXPECT_LT(greatest_gap(mesh.crumpling, plain[index].crumpling), 1e-5F) << name << index;
        }
    }
}

// Of the painted triangles: how many face as their normals do, and have u along the tangent and v along the bitangent.
Vec3 shares_that_agree(const CarDrawing& drawing, float facing) {
    Vec4 counts(0);
    for (std::size_t index = 0; index < drawing.meshes().size(); ++index) {
        const DrawnMesh& mesh = drawing.meshes()[index];
        const std::vector<Vec2>& uvs = drawing.model()->meshes[index].atlas_uvs;
        for (std::size_t first = 0; !uvs.empty() && first < mesh.indices.size(); first += 3) {
            const std::uint32_t a = mesh.indices[first];
            const std::uint32_t b = mesh.indices[first + 1];
            const std::uint32_t c = mesh.indices[first + 2];
            const Vec3 one = mesh.positions[b] - mesh.positions[a];
            const Vec3 other = mesh.positions[c] - mesh.positions[a];
            const glm::mat2 in_atlas(uvs[b] - uvs[a], uvs[c] - uvs[a]);
            if (glm::determinant(in_atlas) == 0) continue;
            const glm::mat2x3 along = glm::mat2x3(one, other) * glm::inverse(in_atlas);
            const Vec3 tangent(mesh.tangents[a]);
            EXPECT_NEAR(glm::length(tangent), 1, 1e-3F);
            EXPECT_NEAR(glm::dot(tangent, mesh.normals[a]), 0, 1e-3F);
            counts +=
                Vec4(facing * glm::dot(glm::cross(one, other), mesh.normals[a]) > 0, glm::dot(along[0], tangent) > 0,
                     mesh.tangents[a].w * glm::dot(along[1], glm::cross(mesh.normals[a], tangent)) > 0, 1);
        }
    }
    return Vec3(counts) / counts.w;
}

TEST(CarDrawing, WindingAndTangentsFollowTheConventions) {
    CarView car = mangled(stock_car(), 3);
    car.pose = {{1, 2, 3}, yawed(30)};
    const CarDrawing own = drawing_of(car);
    for (const Conventions& game : {Conventions{}, Conventions::unity(), Conventions::unreal(), Conventions::godot()}) {
        const CarDrawing drawing = drawing_of(car, {game});
        const Vec3 shares = shares_that_agree(drawing, game.left_handed == game.clockwise ? 1 : -1);
        EXPECT_GT(std::min({shares.x, shares.y, shares.z}), 0.97F);
        const auto in_world = [](const CarDrawing& from, std::size_t index) {
            return (from.pose() * from.meshes()[index].pose).to_world(from.meshes()[index].positions[0]);
        };
        for (int index = 0; index < std::ssize(own.meshes()); ++index) {
            EXPECT_LT(glm::distance(Conversion::from_game(game).point(in_world(drawing, index)), in_world(own, index)),
                      1e-4F);
            std::vector coarsest(own.indices(index, 99).begin(), own.indices(index, 99).end());
            Conversion::to_game(game).rewind(coarsest);
            EXPECT_TRUE(std::ranges::equal(drawing.indices(index, 99), coarsest));
        }
    }
}

TEST(CarDrawing, MaterialTangentsPointRightAndUpTheImageEvenWhenMirrored) {
    const CarModel model{.materials = {Material{}}};
    for (const float right : {1.0F, -1.0F}) {
        const CarMesh mesh{.surface = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                       .normals = std::vector(3, Vec3(0, 0, 1)),
                                       .uv_sets = {{Vec2(0, 1), Vec2(right, 1), Vec2(0, 0)}},
                                       .indices = {0, 1, 2}}};
        EXPECT_EQ(mesh_tangents(model, mesh)[0], Vec4(right, 0, 0, right));
    }
}

// A game that uploads only what it is told has changed must end up with all of it.
TEST(CarDrawing, ChangesAddUpThroughACrashAndARepair) {
    for (const DamageModel damage : {DamageModel::lattice, DamageModel::dent, DamageModel::swap}) {
        SceneCar driven = car_at(Vec3(0), {0, 0, mps(70)});
        driven.def.damage.model = damage;
        Trial trial(yard({driven}, {wall_at(3)}));
        CarDrawing drawing = drawing_of(trial.view());
        std::vector<SkinnedMesh> uploaded = skin_car(trial.view());
        std::map<std::pair<int, int>, Bytes> tiles;
        const auto upload = [&] {
            or_fail(drawing.update(trial.view()));
            for (std::size_t index = 0; index < uploaded.size(); ++index) {
                const DrawnMesh& mesh = drawing.meshes()[index];
                if (mesh.changed) std::ranges::copy(mesh.positions, uploaded[index].positions.begin());
                ASSERT_TRUE(std::ranges::equal(mesh.positions, uploaded[index].positions));
            }
            for (const PaintRect& rect : drawing.changed_paint_rects()) {
                for (int x = rect.x; x < rect.x + rect.width; x += paint_tile_size)
                    tiles[{x, rect.y}] = read_texels(*drawing.paint(), {x, rect.y, paint_tile_size, paint_tile_size});
            }
        };
        const auto expect_paint = [&](const PaintMap& map) {
            for (const auto& [at, texels] : tiles)
                ASSERT_EQ(texels, read_texels(map, {at.first, at.second, paint_tile_size, paint_tile_size}));
        };
        for (int step = 0; step < 6; ++step) {
            trial.play(0.05F);
            upload();
        }
        expect_as_skin_car(drawing, trial.view());
        const SharedPaintMap marked = trial.view().paint;
        ASSERT_TRUE(marked);
        EXPECT_GE(std::ssize(tiles), marked->tile_count());
        expect_paint(*marked);

        upload();
        EXPECT_TRUE(std::ranges::none_of(drawing.meshes(), &DrawnMesh::changed));
        EXPECT_TRUE(drawing.changed_paint_rects().empty());

        or_fail(repair_all(trial.world(), trial.car()));
        upload();
        expect_as_skin_car(drawing, trial.view());
        expect_paint({marked->size, decltype(marked->tiles)(marked->tiles.size())});
    }
}

TEST(CarDrawing, APartWithItsOwnNodesIsBentAlone) {
    CarView car{.model = stock_car()};
    CarDrawing cpu = drawing_of(car);
    CarDrawing gpu = drawing_of(car, {.skinning = Skinning::gpu});
    car.parts.resize(car.model->parts.size());
    car.parts[2].nodes_m = mangled(car.model, 4).nodes_m;
    or_fail(cpu.update(car));
    or_fail(gpu.update(car));
    expect_as_skin_car(cpu, car);
    for (const DrawnMesh& mesh : cpu.meshes()) EXPECT_EQ(mesh.changed, mesh.node_row == 3);
    EXPECT_TRUE(std::ranges::equal(gpu.changed_node_rows(), std::array{3}));
    EXPECT_TRUE(std::ranges::none_of(gpu.meshes(), &DrawnMesh::changed));
}

TEST(CarDrawing, RefusesBadInputAndKeepsWhatItHad) {
    EXPECT_FALSE(CarDrawing::create(nullptr));
    EXPECT_FALSE(CarDrawing::create(stock_car(), {{.units_per_m = 0}}));
    EXPECT_FALSE(DebrisDrawing::create({.up = SignedAxis::plus_z}));
    const CarView good = mangled(stock_car(), 5);
    CarDrawing drawing = drawing_of(good);
    std::vector<CarView> bad(4, mangled(stock_car(), 6));
    bad[0].model = stock_car("pickup");
    bad[1].nodes_m.pop_back();
    bad[2].nodes_m[7].y = infinity;
    bad[3].pose.rotation.w = std::nanf("");
    for (const CarView& car : bad) EXPECT_FALSE(drawing.update(car));
    expect_as_skin_car(drawing, good);
    EXPECT_TRUE(drawing.indices(-1, 0).empty());
}

TEST(DebrisDrawing, ConvertsPiecesAndTellsWhenTheSettledChange) {
    DebrisDrawing drawing = or_fail(DebrisDrawing::create(Conventions::unreal()));
    const DebrisPiece piece{.position_m = {0, 1, 2}, .size_m = 0.5F};
    const DebrisView view{0, {piece}, std::make_shared<const std::vector<DebrisPiece>>(2, piece)};
    drawing.update(&view);
    EXPECT_TRUE(drawing.settled_changed());
    EXPECT_EQ(drawing.flying()[0].position_m, Vec3(200, 0, 100));
    drawing.update(&view);
    EXPECT_FALSE(drawing.settled_changed());
    EXPECT_EQ(drawing.settled()[1].size_m, 50);
    drawing.update(nullptr);
    EXPECT_TRUE(drawing.settled_changed() && drawing.settled().empty() && drawing.flying().empty());
}

// Runs the snippet in a vertex shader, and reads its results back.
class GpuSkinning : public testing::Test {
protected:
    void SetUp() override {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr)) << "install Mesa";
        constexpr std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        ASSERT_TRUE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));
        program_ = glCreateProgram();
        attach(GL_VERTEX_SHADER, std::string(skinning_glsl()) + R"(
            uniform highp sampler2D node_rows; uniform int row; uniform ivec3 lattice_size;
            layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;
            layout(location = 2) in vec4 tangent; layout(location = 3) in vec3 embedding;
            out vec3 p; out vec3 n; out vec3 t;
            void main() {
                p = position; n = normal; t = tangent.xyz;
                crumple_skin(node_rows, row, lattice_size, embedding, p, n, t);
            })");
        attach(GL_FRAGMENT_SHADER, "void main() {}");
        constexpr std::array outputs = {"p", "n", "t"};
        glTransformFeedbackVaryings(program_, 3, outputs.data(), GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(program_);
        glUseProgram(program_);
        glBindRenderbuffer(GL_RENDERBUFFER, name_from(glGenRenderbuffers));
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
        glBindFramebuffer(GL_FRAMEBUFFER, name_from(glGenFramebuffers));
        GLint target = 0;
        glGetIntegerv(GL_RENDERBUFFER_BINDING, &target);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
        glEnable(GL_RASTERIZER_DISCARD);
        ASSERT_EQ(glGetError(), GL_NO_ERROR);
    }

    void TearDown() override {
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    // The position, normal and tangent of each vertex.
    std::vector<Mat3> run(const CarDrawing& drawing, std::size_t index) const {
        const CarModel& model = *drawing.model();
        const DrawnMesh& mesh = drawing.meshes()[index];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, static_cast<GLsizei>(model.lattice.nodes.size()),
                     static_cast<GLsizei>(model.parts.size() + 1), 0, GL_RGB, GL_FLOAT, drawing.node_rows().data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glUniform1i(glGetUniformLocation(program_, "row"), mesh.node_row);
        glUniform3iv(glGetUniformLocation(program_, "lattice_size"), 1, &model.lattice.size.x);
        const std::array<const void*, 4> attributes = {mesh.positions.data(), mesh.normals.data(), mesh.tangents.data(),
                                                       model.meshes[index].embedding.data()};
        for (GLuint at = 0; at < attributes.size(); ++at) {
            glEnableVertexAttribArray(at);
            glVertexAttribPointer(at, at == 2 ? 4 : 3, GL_FLOAT, GL_FALSE, 0, attributes[at]);
        }
        const auto bytes = static_cast<GLsizeiptr>(mesh.positions.size() * sizeof(Mat3));
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name_from(glGenBuffers));
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STATIC_READ);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(mesh.positions.size()));
        glEndTransformFeedback();
        const auto* bent =
            static_cast<const Mat3*>(glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, GL_MAP_READ_BIT));
        std::vector<Mat3> copy(bent, bent + mesh.positions.size());
        glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
        return copy;
    }

private:
    static GLuint name_from(void (*generate)(GLsizei, GLuint*)) {
        GLuint name = 0;
        generate(1, &name);
        return name;
    }

    void attach(GLenum stage, const std::string& source) const {
        const GLuint shader = glCreateShader(stage);
        const std::array pieces = {"#version 300 es\n", source.c_str()};
        glShaderSource(shader, 2, pieces.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
    }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
    GLuint program_ = 0;
};

TEST_F(GpuSkinning, GivesTheCpuShapeLessItsFolds) {
    // An engine never folds, and nor does a lid without hinges.
    CarModel unfolding = *stock_car();
    for (CarMesh& mesh : unfolding.meshes) mesh.role = MeshRole::engine;
    for (Part& part : unfolding.parts) part.joints.clear();
    CarView car = mangled(std::make_shared<const CarModel>(std::move(unfolding)), 7);
    car.parts.resize(car.model->parts.size());
    car.parts[1].nodes_m = mangled(car.model, 8).nodes_m;
    for (const Conventions& game : {Conventions{}, Conventions::unreal()}) {
        const CarDrawing cpu = drawing_of(car, {game});
        const CarDrawing gpu = drawing_of(car, {game, Skinning::gpu});
        for (std::size_t index = 0; index < cpu.meshes().size(); ++index) {
            const DrawnMesh& mesh = cpu.meshes()[index];
            if (mesh.node_row == 0) continue;
            const std::vector<Mat3> bent = run(gpu, index);
            for (std::size_t vertex = 0; vertex < bent.size(); ++vertex) {
                ASSERT_LT(glm::distance(bent[vertex][0], mesh.positions[vertex]), 1e-5F * game.units_per_m);
                ASSERT_LT(glm::distance(bent[vertex][1], mesh.normals[vertex]), 1e-3F);
                ASSERT_LT(glm::distance(bent[vertex][2], Vec3(mesh.tangents[vertex])), 1e-3F);
            }
        }
    }
}

} // namespace
} // namespace crumple::test
