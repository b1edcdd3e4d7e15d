// Read-only copies of a world's state, for renderers, sound and export.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/ids.hpp>
#include <crumple/shapes.hpp>
#include <crumple/surfaces.hpp>

#include <optional>

namespace crumple {

struct WheelView {
    Pose hub;           // in the car's frame: suspension travel, steering and damage, but not spin
    float spin_rad = 0; // about the hub's +X; grows when rolling forward
    float spin_radps = 0;
    bool on_ground = false;
    Vec3 contact_m{0}; // in the world
    Vec3 contact_normal{0, 1, 0};
    float load_n = 0;
    float slip_ratio = 0;
    float slip_angle_rad = 0;
    float skid = 0; // 0 while gripping, 1 in a full slide
    SurfaceId surface = SurfaceId::tarmac;
    bool punctured = false;
    bool jammed = false;
    bool lost = false; // torn off: `hub` follows the loose wheel
};

enum class LinkState : std::uint8_t { absent, relaxed, loaded, yielding, shortened, stretched };

enum class PartState : std::uint8_t {
    seated,  // in its place on the body
    open,    // unlatched, on its hinges
    hanging, // from its last joint
    loose,
    gone,
};

struct PartView {
    PartState state = PartState::seated;
    Pose pose;                        // takes the part's bent meshes into the car's frame; no change while it is seated
    std::vector<Vec3> nodes_m;        // the lattice that bends it, once that is no longer the car's; empty until then
    std::uint32_t shape_revision = 0; // changes whenever `nodes_m` does
    SwapStage stage = SwapStage::intact;
};

enum class PaneState : std::uint8_t { intact, cracked, shattered };

struct PaneView {
    PaneState state = PaneState::intact;
    Vec3 crack_m{0};   // where the cracks start, on the undamaged car
    float crazing = 0; // from 0 for a first crack to 1 for a pane that is about to go
};

// Each is immutable, so that a view can be kept while the world moves on.
struct PaintMap;     // <crumple/paint_map.hpp>
struct DentedMeshes; // <crumple/dent.hpp>
struct DebrisView;   // <crumple/debris.hpp>
struct TerrainView;  // <crumple/terrain.hpp>

struct CarView {
    CarId id;
    SharedCarModel model;
    Pose pose; // of the cabin
    Vec3 velocity_mps{0};
    std::vector<Vec3> nodes_m;        // the lattice in the car's frame; empty while undamaged
    std::uint32_t shape_revision = 0; // changes whenever `nodes_m` does
    bool lattice_live = false;
    std::vector<WheelView> wheels;
    std::vector<bool> lamps_broken;
    std::optional<Vec3> paint_colour;          // linear; unset keeps the artist's
    std::vector<PartView> parts;               // in the model's order, the shell first; empty while all are as built
    std::vector<PaneView> panes;               // in the model's order; empty while all are intact
    std::shared_ptr<const PaintMap> paint;     // none until the first mark
    std::shared_ptr<const DentedMeshes> dents; // none until the `dent` model has made one
};

struct PropView {
    std::shared_ptr<const Shape> shape;
    Pose pose;
    std::optional<SurfaceId> surface;                    // drawn with this surface's look, or else in `colour`
    std::shared_ptr<const std::vector<SurfaceId>> cells; // of a height field: a surface for each cell, x fastest
    Vec3 colour{0.5F};
};

// Everything to draw at one moment.
struct Frame {
    double time_s = 0;
    std::vector<CarView> cars;
    std::vector<PropView> props;
    std::vector<PatchDef> patches; // visible ones, posed in the world, lowest priority first
    std::shared_ptr<const DebrisView> debris;
    std::shared_ptr<const TerrainView> terrain;
};

} // namespace crumple
