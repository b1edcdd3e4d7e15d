#include "render/gl.hpp"

#include "core/failure.hpp"

#include <algorithm>

namespace crumple::render {

GLuint create_object(ObjectKind kind) {
    GLuint name = 0;
    switch (kind) {
        case ObjectKind::buffer:
            glGenBuffers(1, &name);
            break;
        case ObjectKind::vertex_array:
            glGenVertexArrays(1, &name);
            break;
        case ObjectKind::texture:
            glGenTextures(1, &name);
            break;
        case ObjectKind::renderbuffer:
            glGenRenderbuffers(1, &name);
            break;
        case ObjectKind::framebuffer:
            glGenFramebuffers(1, &name);
            break;
        case ObjectKind::program:
            name = glCreateProgram();
            break;
    }
    return name;
}

void delete_object(ObjectKind kind, GLuint name) {
    if (name == 0) return;
    switch (kind) {
        case ObjectKind::buffer:
            glDeleteBuffers(1, &name);
            break;
        case ObjectKind::vertex_array:
            glDeleteVertexArrays(1, &name);
            break;
        case ObjectKind::texture:
            glDeleteTextures(1, &name);
            break;
        case ObjectKind::renderbuffer:
            glDeleteRenderbuffers(1, &name);
            break;
        case ObjectKind::framebuffer:
            glDeleteFramebuffers(1, &name);
            break;
        case ObjectKind::program:
            glDeleteProgram(name);
            break;
    }
}

void bind_texture(Unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(static_cast<GLuint>(unit), 0);
}

void set_clamped_filter(GLenum minifying_filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(minifying_filter));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

GpuTexture flat_texture(std::array<std::uint8_t, 4> rgba) {
    GpuTexture texture;
    bind_texture(Unit::base, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    // The same settings as a real map's, which spares a software rasteriser another build of the shader.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

void GpuMesh::set_floats(int location, std::size_t bytes_each, const void* values, std::size_t count) {
    const auto components = static_cast<int>(bytes_each / sizeof(float));
    auto attribute = std::ranges::find(attributes_, location, &Attribute::location);
    const bool replaced = attribute != attributes_.end();
    if (!replaced) attribute = attributes_.insert(attributes_.end(), Attribute{location, components, {}});
    glBindBuffer(GL_ARRAY_BUFFER, attribute->buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * bytes_each), values,
                 replaced ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    vertex_count_ = static_cast<int>(count);
}

void GpuMesh::add_triangles(std::span<const std::uint32_t> indices) {
    lists_.push_back({static_cast<int>(indices.size()), {}});
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lists_.back().buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
}

void GpuMesh::enable_attributes() const {
    for (const Attribute& attribute : attributes_) {
        glBindBuffer(GL_ARRAY_BUFFER, attribute.buffer);
        glVertexAttribPointer(attribute.location, attribute.components, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(attribute.location);
    }
}

void GpuMesh::disable_attributes() const {
    for (const Attribute& attribute : attributes_) glDisableVertexAttribArray(attribute.location);
}

void GpuMesh::draw(int list, const GpuMesh* overrides) const {
    if (lists_[list].index_count == 0) return;
    enable_attributes();
    if (overrides) overrides->enable_attributes();
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lists_[list].buffer);
    glDrawElements(GL_TRIANGLES, lists_[list].index_count, GL_UNSIGNED_INT, nullptr);
    if (overrides) overrides->disable_attributes();
    disable_attributes();
}

void GpuMesh::draw_unindexed() const {
    if (vertex_count_ == 0) return;
    enable_attributes();
    glDrawArrays(GL_TRIANGLES, 0, vertex_count_);
    disable_attributes();
}

Target::Target(int width_px, int height_px, int samples)
    : width_px_(width_px), height_px_(height_px), samples_(samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const auto attach = [&](GLuint renderbuffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width_px, height_px);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    if (samples > 0) {
        attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    } else {
        bind_texture(Unit::base, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width_px, height_px, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        set_clamped_filter(GL_LINEAR);
        bind_texture(Unit::base, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    require_complete_framebuffer();
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, width_px_, height_px_);
}

void Target::copy_to(GLuint framebuffer, int width_px, int height_px) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    const bool same_size = width_px == width_px_ && height_px == height_px_;
    glBlitFramebuffer(0, 0, width_px_, height_px_, 0, 0, width_px, height_px, GL_COLOR_BUFFER_BIT,
                      same_size ? GL_NEAREST : GL_LINEAR);
}

const Target& fitted(std::optional<Target>& target, glm::ivec2 size_px, int samples) {
    if (!target || !target->matches(size_px.x, size_px.y, samples)) target.emplace(size_px.x, size_px.y, samples);
    return *target;
}

void require_picture_size(int width_px, int height_px) {
    constexpr int largest_px = 8192;
    if (std::min(width_px, height_px) < 1 || std::max(width_px, height_px) > largest_px)
        throw Failure("a picture's sides must be from 1 to " + std::to_string(largest_px) + " pixels");
}

void require_complete_framebuffer() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Failure("OpenGL could not make a framebuffer of that size");
}

} // namespace crumple::render
