// A car model's meshes and textures on the GPU.
#pragma once

#include "render/gl.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/image.hpp>

#include <optional>

namespace crumple::render {

// As in shaders/car.glsl.
namespace car_attribute {
inline constexpr int position = 0;
inline constexpr int normal = 1;
inline constexpr int colour = 2;
inline constexpr int crumpling = 3;
inline constexpr int rest_position = 4;
inline constexpr int first_uv = 5; // one for each of a material's maps
inline constexpr int atlas_uv = 10;
} // namespace car_attribute

// In the order of their texture units, from Unit::base.
std::array<const TextureUse*, 5> maps_of(const Material& material);

bool is_transparent(const Material& material);
// Whether the mesh's part or wheel has come off.
bool is_loose(const CarView& car, const CarMesh& mesh);
// Whether it needs skinning. Throws Failure if the view does not fit its model.
bool is_bent(const CarView& car);

Image halved(const Image& image);

struct PlacedMesh {
    GpuMesh gpu;
    Bounds bounds_m;
    bool crumpled = false;
};

// The meshes of one bent car: only the attributes that bending changes.
struct BentShape {
    CarView car;
    std::vector<PlacedMesh> meshes;
    std::uint64_t last_frame = 0;
};

class GpuCar {
public:
    explicit GpuCar(const CarModel& model);

    const PlacedMesh& mesh(int index) const { return meshes_[index]; }
    // The coarsest level of detail if none has so few.
    int finest_level_within(float triangles) const;
    // Null for an undamaged car. A car is skinned again only when its shape has changed, and `skinned` counts that.
    const BentShape* shape_of(const CarView& car, std::uint64_t frame, int& skinned);
    void forget_shapes_before(std::uint64_t frame);

    // False if the map is absent or cannot be decoded, and `fallback` was bound instead.
    bool bind_map(const CarModel& model, const TextureUse& use, Unit unit, GLuint fallback);

private:
    struct LazyTexture {
        bool tried = false;
        std::optional<GpuTexture> gpu;
    };

    std::vector<PlacedMesh> meshes_;
    std::vector<std::size_t> indices_at_level_;
    std::vector<LazyTexture> textures_;
    std::vector<std::unique_ptr<BentShape>> shapes_;
};

} // namespace crumple::render
