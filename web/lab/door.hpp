// One door of a baked car, ready to draw and to aim at.
#pragma once

#include <crumple/painter.hpp>

namespace crumple::lab {

struct Ray {
    Vec3 from_m{0};
    Vec3 direction{0};
};

struct Touch {
    Vec3 point_m{0};
    Vec3 normal{0};
};

// The page's vertex buffer has this layout.
struct Vertex {
    Vec3 position_m{0};
    Vec3 normal{0};
    Vec2 atlas_uv{0};
    Vec4 colour{1};
    float metallic = 0;
    float roughness = 0;
    float is_paint = 0;
    float takes_marks = 0;
};

class Door {
public:
    // The car's first door, with its charts spread over a map of their own.
    static Result<Door> take_from(const CarModel& car, int map_size);

    Result<Painter> make_painter(int map_size) const;
    // Rays pass through the window.
    std::optional<Touch> touch(const Ray& ray) const;

    std::span<const Vertex> vertices() const { return vertices_; }
    // The solid triangles, and then the glass.
    std::span<const std::uint32_t> indices() const { return indices_; }
    int solid_index_count() const { return solid_index_count_; }
    const Bounds& bounds_m() const { return bounds_m_; }

private:
    void add(const CarMesh& mesh, const Material& material);

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> marked_indices_;
    int solid_index_count_ = 0;
    Bounds bounds_m_;
};

} // namespace crumple::lab
