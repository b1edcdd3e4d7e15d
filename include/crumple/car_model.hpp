// A baked car: immutable, and shared by every car of its kind.
// Its frame has the origin on the ground, under the middle of the body, with the car standing on its wheels.
#pragma once

#include <crumple/lattice_model.hpp>
#include <crumple/mesh.hpp>

#include <memory>

namespace crumple {

enum class VehicleClass : std::uint8_t { hatchback, sedan, sports, suv, pickup, van, truck, bus };
enum class MeshRole : std::uint8_t { trim, paint, glass, lamp, interior, engine, wheel };
enum class PartKind : std::uint8_t { other, door, bonnet, boot, bumper, fender };
enum class PartOrigin : std::uint8_t { mesh, cut };
enum class JointKind : std::uint8_t { hinge, latch, mount };

enum class SwapStage : std::uint8_t { intact, damaged, wrecked, gone };
inline constexpr std::uint8_t every_stage = 0xFF;

struct CarMesh {
    Mesh surface; // in the car's frame; a wheel's is about the wheel's centre, pointing straight ahead
    MeshRole role = MeshRole::trim;
    int part = 0;
    int pane = -1;
    int lamp = -1;
    int wheel = -1;
    bool spins = true;           // false for what steers with a wheel but does not roll, such as a brake calliper
    bool generated = false;      // added by the baker: inner faces, the engine bay, the boot well, the cabin
    std::vector<Vec2> atlas_uvs; // in the paint atlas; empty where the mesh takes no paint damage
    std::vector<Vec3> embedding; // each vertex in lattice coordinates, where nodes are at whole numbers
    std::vector<std::vector<std::uint32_t>> coarser_indices; // levels of detail 1, 2, ... on the same vertices
    std::uint8_t stages = every_stage; // a bit for each SwapStage of its part at which the mesh is shown
};

struct Joint {
    JointKind kind = JointKind::mount;
    Vec3 position_m{0};
    Vec3 axis{0, 1, 0}; // of a hinge: a positive turn about it opens the part
};

struct Part {
    std::string name;
    PartKind kind = PartKind::other;
    PartOrigin origin = PartOrigin::mesh;
    float mass_kg = 0;
    std::vector<Joint> joints;
};

enum class PaneKind : std::uint8_t { windscreen, side, rear, roof };

struct Pane {
    std::string name;
    PaneKind kind = PaneKind::side;
    int part = 0;
    Vec3 centre_m{0};
    Vec3 normal{0, 0, 1}; // outward
    float area_m2 = 0;
};

struct Lamp {
    std::string name;
    int part = 0;
    Vec3 centre_m{0};
};

// One wheel, or a dual pair.
struct Wheel {
    std::string name;
    Vec3 centre_m{0};
    float radius_m = 0;
    float width_m = 0;
    int axle = 0; // counted from the front
    bool dual = false;
};

// A named place for a light, a plate, a camera or a weapon.
struct Socket {
    std::string name;
    int part = 0;
    Pose pose;
};

// A stretch of bodywork that the `swap` damage model wears as one.
struct SwapPanel {
    std::string name;
    int part = 0;
    Vec3 centre_m{0};
    Vec3 normal{0, 0, 1}; // outward
    // How far each node of the lattice moves at that stage.
    std::vector<Vec3> damaged_shifts_m;
    std::vector<Vec3> wrecked_shifts_m;
};

struct CarModel {
    std::string name;
    VehicleClass vehicle_class = VehicleClass::sedan;
    Bounds bounds_m;   // wheels included; mirrors and aerials left out
    float mass_kg = 0; // wheels and parts included
    float front_weight_share = 0.56F;
    bool rear_engine = false;
    float cabin_front_m = 0; // z of the firewall
    float cabin_rear_m = 0;  // z of the back of the passenger space
    Vec3 paint_colour{1};    // linear: the main colour of the artist's paint, which a car's own colour replaces
    int atlas_size = 2048;   // texels along a side

    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<CarMesh> meshes;
    std::vector<Part> parts; // parts[0] is the shell, named "body"
    std::vector<Pane> panes;
    std::vector<Lamp> lamps;
    std::vector<Wheel> wheels; // front to rear, left before right
    std::vector<Socket> sockets;
    LatticeModel lattice;
    std::vector<SwapPanel> swap_panels;
};

using SharedCarModel = std::shared_ptr<const CarModel>;

// The same car at another mass, with its strength in proportion.
CarModel with_mass(CarModel car, float mass_kg);

} // namespace crumple
