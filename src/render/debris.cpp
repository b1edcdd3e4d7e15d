#include "render/debris.hpp"

#include <crumple/debris.hpp>

#include <algorithm>
#include <cstddef>

namespace crumple::render {
namespace {

constexpr int attribute_count = 6;
constexpr double longest_tick_s = 1.0 / 30;

void upload_atlas(GLuint texture) {
    constexpr int smallest_level = 4; // four texels a cell; any smaller would mix the cells
    const Image& atlas = debris_atlas();
    bind_texture(Unit::base, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.width, atlas.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 atlas.rgba.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, smallest_level);
    glGenerateMipmap(GL_TEXTURE_2D);
    set_clamped_filter(GL_LINEAR_MIPMAP_LINEAR);
}

template <class Value>
void upload(GLuint buffer, std::span<const Value> values) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_DYNAMIC_DRAW);
}

// The pieces go to the GPU just as the view holds them.
void draw_pieces(GLuint buffer, std::size_t count) {
    static_assert(offsetof(Quat, w) == 3 * sizeof(float));
    if (count == 0) return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const auto point = [](GLuint location, int components, GLenum type, std::size_t offset) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(location, components, type, GL_FALSE, sizeof(DebrisPiece), start);
    };
    point(1, 4, GL_FLOAT, offsetof(DebrisPiece, position_m));
    point(2, 4, GL_FLOAT, offsetof(DebrisPiece, rotation));
    point(3, 4, GL_FLOAT, offsetof(DebrisPiece, velocity_mps));
    point(4, 3, GL_FLOAT, offsetof(DebrisPiece, colour));
    point(5, 2, GL_UNSIGNED_BYTE, offsetof(DebrisPiece, kind));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

} // namespace

void Debris::prepare(const Frame& frame) {
    if (!frame.debris) {
        uploaded_.reset();
        flying_count_ = 0;
        return;
    }
    const DebrisView& view = *frame.debris;
    if (!atlas_) {
        upload_atlas(atlas_.emplace());
        constexpr std::array<Vec2, 4> corners = {{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
        upload<Vec2>(corners_, corners);
    }
    if (view.settled && view.settled != uploaded_) upload<DebrisPiece>(settled_, *view.settled);
    uploaded_ = view.settled;
    upload<DebrisPiece>(flying_, view.flying);
    flying_count_ = view.flying.size();
    ahead_s_ = static_cast<float>(std::clamp(frame.time_s - view.time_s, -longest_tick_s, longest_tick_s));
}

void Debris::draw(const Pass& pass) const {
    const std::size_t settled_count = uploaded_ ? uploaded_->size() : 0;
    if (!atlas_ || settled_count + flying_count_ == 0) return;
    Program& program = pass.programs.use("debris.glsl", pass.lighting());
    program.set("eye_m", pass.eye_m);
    program.set("focal_px", pass.focal_px);
    program.set("ahead_s", ahead_s_);
    bind_texture(Unit::base, *atlas_);
    glBindBuffer(GL_ARRAY_BUFFER, corners_);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    for (GLuint location = 0; location < attribute_count; ++location) {
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, location > 0 ? 1 : 0);
    }
    glDisable(GL_CULL_FACE);
    begin_blending();
    draw_pieces(settled_, settled_count);
    draw_pieces(flying_, flying_count_);
    end_blending();
    for (GLuint location = 0; location < attribute_count; ++location) {
        glDisableVertexAttribArray(location);
        glVertexAttribDivisor(location, 0);
    }
}

} // namespace crumple::render
