// All that a game's own renderer needs of a car and of debris, in the game's conventions. See docs/own-renderer.md.
// Each object is used from one thread at a time. None touches a world, so different ones may update at once.
#pragma once

#include <crumple/conventions.hpp>
#include <crumple/debris.hpp>
#include <crumple/paint_map.hpp>
#include <crumple/view.hpp>

namespace crumple {

enum class Skinning : std::uint8_t {
    cpu, // vertices are bent, and `node_rows` is empty
    gpu, // vertices stay as built, and `skinning_glsl` bends them by `node_rows`
};

struct CarDrawingDef {
    Conventions conventions;
    Skinning skinning = Skinning::cpu;
    bool simd = true; // false runs the scalar kernel, which gives the same bits
};

// One of the model's meshes, whose UVs, colours, material and `embedding` hold in any conventions.
// The spans keep their addresses for as long as the drawing lives.
struct DrawnMesh {
    std::span<const Vec3> positions;
    std::span<const Vec3> normals;
    std::span<const Vec4> tangents;   // as `mesh_tangents` describes them
    std::span<const float> crumpling; // 0 where the sheet is as built, up to 1 where it is folded flat
    std::span<const std::uint32_t> indices;
    Pose pose;           // takes the vertices into the car's frame
    int node_row = 0;    // the row of `node_rows` that bends it; 0 for a wheel
    bool shown = true;   // false for shattered glass, a part that is gone, and a mesh for another stage of damage
    bool changed = true; // whether the last update wrote any of its vertices
};

// One car's buffers, kept from frame to frame. It starts as the undamaged car at the origin.
class CarDrawing {
public:
    static Result<CarDrawing> create(const SharedCarModel& model, const CarDrawingDef& def = {});
    CarDrawing(CarDrawing&& other) noexcept;
    CarDrawing& operator=(CarDrawing&& other) noexcept;
    ~CarDrawing();

    // Takes any view of a car of this model, as `World::view` gives it. After an error nothing has changed.
    // It allocates nothing unless the shape or the paint is new.
    Status update(const CarView& car);

    const SharedCarModel& model() const;
    Pose pose() const; // of the car, in the world
    // In the model's order.
    std::span<const DrawnMesh> meshes() const;
    // Of a level of detail, where 0 is the finest. Past the coarsest it gives that; for no such mesh, nothing.
    std::span<const std::uint32_t> indices(int mesh, int level) const;

    // An RGB32F texture with a column for each node of the lattice. Row 0 is the undamaged lattice, and row 1 + p
    // is the one that bends part p.
    std::span<const Vec3> node_rows() const;
    // The rows that the last update wrote, in rising order.
    std::span<const int> changed_node_rows() const;

    // Null until the car's first mark. After a repair it is a clean map.
    const SharedPaintMap& paint() const;
    // What the last update changed in it: upload `read_texels(*paint(), rect)` for each. The texture starts clean.
    std::span<const PaintRect> changed_paint_rects() const;

private:
    struct State;
    explicit CarDrawing(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

// Instances of debris, kept from frame to frame.
class DebrisDrawing {
public:
    static Result<DebrisDrawing> create(const Conventions& conventions = {});

    // Takes `Frame::debris`, which may be null.
    void update(const DebrisView* debris);

    // Both are valid until the next update.
    std::span<const DebrisPiece> flying() const { return flying_; }
    std::span<const DebrisPiece> settled() const { return settled_; }
    bool settled_changed() const { return settled_changed_; }

private:
    DebrisDrawing() = default;

    Conversion to_game_;
    std::vector<DebrisPiece> flying_;
    std::vector<DebrisPiece> settled_;
    std::shared_ptr<const std::vector<DebrisPiece>> settled_source_;
    bool settled_changed_ = false;
};

// A unit tangent at each vertex of the undamaged mesh, in Crumple's conventions. The bitangent is w * cross(N, T).
// Where the mesh has atlas UVs they are the damage map's; elsewhere they are `material_tangents`.
std::vector<Vec4> mesh_tangents(const CarModel& model, const CarMesh& mesh);
// For the material's own normal map, as in glTF. Without the UVs for one, each is some direction across the normal.
std::vector<Vec4> material_tangents(const CarModel& model, const CarMesh& mesh);

// GLSL ES 3.00 and GLSL 3.30, without a version line, for a vertex shader:
//   void crumple_skin(highp sampler2D node_rows, int row, ivec3 lattice_size, vec3 embedding,
//                     inout vec3 position, inout vec3 normal, inout vec3 tangent)
const char* skinning_glsl();

} // namespace crumple
