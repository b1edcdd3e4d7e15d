// Owners of OpenGL objects.
#pragma once

#include <crumple/math.hpp>

#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace crumple::render {

enum class ObjectKind : std::uint8_t { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

GLuint create_object(ObjectKind kind);
void delete_object(ObjectKind kind, GLuint name);

template <ObjectKind Kind>
class Object {
public:
    Object() : name_(create_object(Kind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { delete_object(Kind, name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<ObjectKind::buffer>;
using GpuTexture = Object<ObjectKind::texture>;

// Texture units. A shader's sampler is bound to the unit of its name.
enum class Unit : std::uint8_t {
    environment,
    shadow,
    base,
    metal_rough,
    normal,
    occlusion,
    emissive,
    cover,
    paint,
    capture,
    count
};

void bind_texture(Unit unit, GLuint texture);
// Of the texture that is bound.
void set_clamped_filter(GLenum minifying_filter);

// One texel, left bound.
GpuTexture flat_texture(std::array<std::uint8_t, 4> rgba);

// Vertex attributes, each in a buffer of its own, and lists of triangles on them.
class GpuMesh {
public:
    // `Value` is a float, or a vector of floats. Setting an attribute again replaces it.
    template <class Value>
    void set_attribute(int location, const std::vector<Value>& values) {
        set_floats(location, sizeof(Value), values.data(), values.size());
    }
    void add_triangles(std::span<const std::uint32_t> indices);
    int triangle_lists() const { return static_cast<int>(lists_.size()); }

    // Attributes of `overrides`, if given, stand in for this mesh's own.
    void draw(int list = 0, const GpuMesh* overrides = nullptr) const;
    // Takes the vertices three at a time.
    void draw_unindexed() const;

private:
    struct Attribute {
        int location = 0;
        int components = 0;
        Buffer buffer;
    };
    struct TriangleList {
        int index_count = 0;
        Buffer buffer;
    };

    void set_floats(int location, std::size_t bytes_each, const void* values, std::size_t count);
    void enable_attributes() const;
    void disable_attributes() const;

    std::vector<Attribute> attributes_;
    std::vector<TriangleList> lists_;
    int vertex_count_ = 0;
};

// A framebuffer with 8-bit colour and a depth buffer.
class Target {
public:
    Target(int width_px, int height_px, int samples);

    bool matches(int width_px, int height_px, int samples) const {
        return width_px == width_px_ && height_px == height_px_ && samples == samples_;
    }
    void bind() const;
    void copy_to(GLuint framebuffer, int width_px, int height_px) const;
    GLuint framebuffer() const { return framebuffer_; }
    // Its colour, unless it is multisampled.
    GLuint texture() const { return texture_; }

private:
    Object<ObjectKind::framebuffer> framebuffer_;
    GpuTexture texture_;
    Object<ObjectKind::renderbuffer> colour_;
    Object<ObjectKind::renderbuffer> depth_;
    int width_px_;
    int height_px_;
    int samples_;
};

// Makes the target again unless it matches.
const Target& fitted(std::optional<Target>& target, glm::ivec2 size_px, int samples);

void require_complete_framebuffer();
void require_picture_size(int width_px, int height_px);

} // namespace crumple::render
