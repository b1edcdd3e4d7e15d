#include "core/failure.hpp"
#include "dent/shape.hpp"
#include "render/gl.hpp"
#include "render/gpu_dent_shader.hpp"

#include <crumple/gpu_dent.hpp>

#include <algorithm>
#include <cstring>

namespace crumple {
namespace {

using render::Object;
using render::ObjectKind;

constexpr int most_vertices = 1 << 24;
constexpr int longest_stride_bytes = 255; // WebGL's limit, and the lowest
constexpr GLuint softness_location = 2;
constexpr GLuint first_offset_location = 3;

static_assert(sizeof(GpuDentVertex) == 16 * sizeof(float));

GLuint bound(GLenum binding) {
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return static_cast<GLuint>(name);
}

// Puts back all that a pass changes.
class KeptBindings {
public:
    KeptBindings() { glGetVertexAttribfv(softness_location, GL_CURRENT_VERTEX_ATTRIB, &constant_.x); }
    KeptBindings(const KeptBindings&) = delete;
    KeptBindings& operator=(const KeptBindings&) = delete;
    ~KeptBindings() {
        glVertexAttrib4fv(softness_location, &constant_.x);
        glUseProgram(program_);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, array_);
        glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback_);
        glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, feedback_buffer_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
        if (!discards_) glDisable(GL_RASTERIZER_DISCARD);
    }

private:
    GLuint program_ = bound(GL_CURRENT_PROGRAM);
    GLuint vertex_array_ = bound(GL_VERTEX_ARRAY_BINDING);
    GLuint array_ = bound(GL_ARRAY_BUFFER_BINDING);
    GLuint feedback_ = bound(GL_TRANSFORM_FEEDBACK_BINDING);
    GLuint feedback_buffer_ = bound(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    GLuint framebuffer_ = bound(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint renderbuffer_ = bound(GL_RENDERBUFFER_BINDING);
    bool discards_ = glIsEnabled(GL_RASTERIZER_DISCARD) == GL_TRUE;
    Vec4 constant_{0};
};

void link(GLuint program) {
    for (const auto& [stage, text] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, render::dent_vertex_shader),
          std::pair<GLenum, const char*>(GL_FRAGMENT_SHADER, render::dent_fragment_shader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    constexpr std::array outputs = {"position_m", "normal",         "crumpling",
                                    "offset_m",   "first_offset_m", "second_offset_m"};
    glTransformFeedbackVaryings(program, outputs.size(), outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return;
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw Failure(std::string("the dent shader did not link: ") + log.data());
}

void set_uniforms(GLuint program, const Dent& dent, float kept_share) {
    const auto set = [&]<class Value>(const char* name, const Value& value) {
        const GLint location = glGetUniformLocation(program, name);
        if constexpr (std::is_same_v<Value, float>) glUniform1f(location, value);
        if constexpr (std::is_same_v<Value, Vec2>) glUniform2fv(location, 1, &value.x);
        if constexpr (std::is_same_v<Value, Vec3>) glUniform3fv(location, 1, &value.x);
        if constexpr (std::is_same_v<Value, std::array<float, 4>>) glUniform4fv(location, 1, value.data());
    };
    set("companion_m", dent::companion_m);
    set("kept_share", kept_share);
    set("point_m", dent.point_m);
    set("direction", dent.direction);
    set("axis_u", dent.axes[0]);
    set("axis_v", dent.axes[1]);
    set("patch_low_m", dent.patch_low_m);
    set("patch_high_m", dent.patch_high_m);
    set("to_rim_along", dent.to_rim[0]);
    set("to_rim_aside", dent.to_rim[1]);
    set("curve", dent.falloff);
    set("depth_m", dent.depth_m);
    set("buckling", dent.buckling);
    set("before_m", dent.before_m);
    set("after_m", dent.after_m);
    set("deepest_m", dent.deepest_m);
    set("hit_cap_m", dent.hit_cap_m);
    set("drag", dent.drag);
    set("middle_m", dent.middle_m);
    set("girth_m", dent.girth_m);
    set("wavelength_m", dent.wavelength_m);
    set("phases", dent.phases);
    set("unevenness", dent.unevenness);
    set("wrinkle_m", dent.wrinkle_m);
    set("fold_m", dent.fold_m);
    set("ridge_m", dent.ridge_m);
}

void point_at(GLuint location, int floats, const GpuAttribute& attribute) {
    glBindBuffer(GL_ARRAY_BUFFER, attribute.buffer);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(static_cast<std::intptr_t>(attribute.offset_bytes));
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, attribute.stride_bytes, offset);
    glEnableVertexAttribArray(location);
}

void require_attribute(const std::string& name, int floats, const GpuAttribute& attribute, int vertex_count) {
    if (glIsBuffer(attribute.buffer) != GL_TRUE) throw Failure("the " + name + " are not in a buffer of this context");
    if (attribute.offset_bytes < 0 || attribute.stride_bytes < 0 || attribute.stride_bytes > longest_stride_bytes ||
        attribute.offset_bytes % 4 != 0 || attribute.stride_bytes % 4 != 0)
        throw Failure("the offset and the stride of the " + name + " must be multiples of 4, and the stride under 256");
    glBindBuffer(GL_ARRAY_BUFFER, attribute.buffer);
    GLint64 size_bytes = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size_bytes);
    const GLint64 each_bytes = GLint64{4} * floats;
    const GLint64 stride_bytes = attribute.stride_bytes > 0 ? attribute.stride_bytes : each_bytes;
    if (attribute.offset_bytes + (vertex_count - 1) * stride_bytes + each_bytes > size_bytes)
        throw Failure("the buffer of the " + name + " is too short for so many vertices");
}

} // namespace

struct GpuDenter::State {
    State() {
        link(program);
        const KeptBindings kept;
        // A draw needs a complete framebuffer even when it makes no pixels, and a context may have none.
        glBindRenderbuffer(GL_RENDERBUFFER, pixel);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
        glGenTransformFeedbacks(1, &feedback);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { glDeleteTransformFeedbacks(1, &feedback); }

    Object<ObjectKind::program> program;
    Object<ObjectKind::renderbuffer> pixel;
    Object<ObjectKind::framebuffer> framebuffer;
    GLuint feedback = 0;
};

Result<GpuDenter> GpuDenter::create() {
    return catch_failure("", [] {
        if (glGetString(GL_VERSION) == nullptr) throw Failure("no OpenGL ES context is current on this thread");
        GpuDenter denter;
        denter.state_ = std::make_shared<const State>();
        return denter;
    });
}

// Each pass reads the offsets from one buffer and writes the other.
struct GpuDentMesh::State {
    Status pass(const Dent& dent, float kept_share) {
        if (bound(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0) return Error{"the game's own transform feedback is still active"};
        const KeptBindings kept;
        glUseProgram(denter->program);
        set_uniforms(denter->program, dent, kept_share);
        glBindVertexArray(readers[newest]);
        glVertexAttrib1f(softness_location, 1);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, denter->framebuffer);
        glEnable(GL_RASTERIZER_DISCARD);
        newest = 1 - newest;
        glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, denter->feedback);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[newest]);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, vertex_count);
        glEndTransformFeedback();
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
        return {};
    }

    std::shared_ptr<const GpuDenter::State> denter;
    int vertex_count = 0;
    int newest = 0;
    std::array<render::Buffer, 2> buffers;
    std::array<Object<ObjectKind::vertex_array>, 2> readers;
};

Result<GpuDentMesh> GpuDentMesh::create(const GpuDenter& denter, const GpuDentSource& source) {
    return catch_failure("", [&] {
        if (!denter.state_) throw Failure("the denter must come from GpuDenter::create");
        if (source.vertex_count < 1 || source.vertex_count > most_vertices)
            throw Failure("a mesh to dent must have from 1 to 16,777,216 vertices");
        const KeptBindings kept;
        require_attribute("positions", 3, source.positions_m, source.vertex_count);
        require_attribute("normals", 3, source.normals, source.vertex_count);
        if (source.softness.buffer != 0) require_attribute("softnesses", 1, source.softness, source.vertex_count);
        auto state = std::make_unique<State>();
        state->denter = denter.state_;
        state->vertex_count = source.vertex_count;
        const std::vector<GpuDentVertex> undented(source.vertex_count);
        for (int side = 0; side < 2; ++side) {
            glBindBuffer(GL_ARRAY_BUFFER, state->buffers[side]);
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(undented).size_bytes()), undented.data(),
                         GL_DYNAMIC_COPY);
            glBindVertexArray(state->readers[side]);
            point_at(0, 3, source.positions_m);
            point_at(1, 3, source.normals);
            if (source.softness.buffer != 0) point_at(softness_location, 1, source.softness);
            for (GLuint point = 0; point < 3; ++point) {
                const auto offset_bytes = static_cast<int>(offsetof(GpuDentVertex, offsets_m) + point * sizeof(Vec3));
                point_at(first_offset_location + point, 3, {state->buffers[side], offset_bytes, sizeof(GpuDentVertex)});
            }
        }
        or_fail(state->pass({}, 0));
        return GpuDentMesh(std::move(state));
    });
}

GpuDentMesh::GpuDentMesh(std::unique_ptr<State> state) : state_(std::move(state)) {}
GpuDentMesh::GpuDentMesh(GpuDentMesh&&) noexcept = default;
GpuDentMesh& GpuDentMesh::operator=(GpuDentMesh&&) noexcept = default;
GpuDentMesh::~GpuDentMesh() = default;

Status GpuDentMesh::press(const Dent& dent) {
    if (Status valid = dent::check_dent(dent); !valid) return valid;
    return dent.depth_m > 0 ? state_->pass(dent, 1) : Status();
}

Status GpuDentMesh::fade(float share) {
    if (!(share >= 0 && share <= 1)) return Error{"the share of dents to fade must be from 0 to 1"};
    return state_->pass({}, 1 - share);
}

unsigned GpuDentMesh::buffer() const {
    return state_->buffers[state_->newest];
}

Result<std::vector<GpuDentVertex>> GpuDentMesh::read_back() const {
    std::vector<GpuDentVertex> vertices(state_->vertex_count);
    const std::size_t size_bytes = std::span(vertices).size_bytes();
    const KeptBindings kept;
    glBindBuffer(GL_ARRAY_BUFFER, buffer());
    const void* mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(size_bytes), GL_MAP_READ_BIT);
    if (mapped == nullptr) return Error{"OpenGL could not read the dented vertices back"};
    std::memcpy(static_cast<void*>(vertices.data()), mapped, size_bytes);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return vertices;
}

} // namespace crumple
