// A game's level in a Jolt world, with surfaces chosen by the names of its materials. See docs/levels.md.
#pragma once

#include <crumple/jolt.hpp>
#include <crumple/surfaces.hpp>

#include <map>

namespace crumple {

struct Model; // <crumple/model_file.hpp>

struct LevelPiece {
    Shape shape;
    std::string material;
    Pose pose;
    bool kinematic = false; // `Level::move` can move it, and nothing else can
    float friction = 0.4F;  // against bodywork; tyres go by the surface
    // For a height field of several materials: each cell's index in `cell_materials`, x fastest.
    std::vector<std::uint8_t> cells;
    std::vector<std::string> cell_materials;
    int model_material = -1; // set by `pieces_of`, for drawing: names need not be unique
};

// The built-in surface that a name such as "Asphalt_Wet.002" or "M_DirtRoad" speaks of, if any.
std::optional<SurfaceId> guess_surface(std::string_view material);

// A model's triangles as one mesh for each material, in the model's world space. An open mesh with a double-sided
// material gives a second piece, of the backs of its walls.
std::vector<LevelPiece> pieces_of(const Model& model);

// Call it between ticks. Its pieces stay in the host when it is destroyed.
class Level {
public:
    // `world` must be on `host`, and both must outlive the level.
    Level(JoltHost& host, World& world) : host_(host), world_(world) {}

    // For pieces that are added from now on.
    void set_surface(const std::string& material, SurfaceId surface) { surfaces_[material] = surface; }
    // As it was set, or else the game's own surface of that name, or else a guess, or else tarmac.
    SurfaceId surface_of(const std::string& material) const;

    Result<BodyId> add(const LevelPiece& piece);
    // All or none, in the order of `pieces_of`.
    Result<std::vector<BodyId>> add(const Model& model, const Pose& pose = {});
    // Gives a kinematic piece the velocity that takes it to `target` in `time_s`, which it keeps until the next call.
    Status move(BodyId piece, const Pose& target, float time_s);
    // Whatever rested on it falls. A stale id is ignored.
    void remove(BodyId piece);

private:
    JoltHost& host_;
    World& world_;
    std::map<std::string, SurfaceId> surfaces_;
    std::map<BodyId, Motion> pieces_;
};

} // namespace crumple
