// The running state of parts, shared by the files of this folder.
#pragma once

#include "parts/joints.hpp"
#include "parts/seat.hpp"
#include "parts/swing.hpp"
#include "world/world_state.hpp"

#include <crumple/parts.hpp>

namespace crumple {

enum class Drive : std::uint8_t { none, opening, held_open, shutting, leaning };
enum class Freedom : std::uint8_t { attached, ignoring, clearing, colliding, gone };

// What a part keeps for itself once it no longer follows the body.
struct OwnShape {
    std::vector<Vec3> nodes_m;
    std::vector<Vec3> probes_m;
    std::vector<Vec3> hull_m;
    std::uint32_t revision = 0;
};

// A part's body in the host. While the part is on its hinges, the body is only a feeler: it is steered to where the
// part should be, and whatever keeps it from getting there has struck the part.
struct PartBody {
    BodyId id;
    MassProperties mass;
    BodyState state; // after the last tick
    BodyState aim;   // where a feeler was sent in this tick
};

struct CarPart {
    std::vector<parts::JointState> joints;
    std::string profile; // empty for that of its kind
    parts::Seat seat;
    bool is_straining = false;

    parts::Swing open;
    parts::Swing droop;
    Drive drive = Drive::none;
    bool owes_kick = false; // from a joint that broke while something held the part in
    Pose pose;              // in the car's frame, while it is attached

    BodyId wrapped_round; // what last kept it from leaving its seat
    Vec3 wrapped_at_m{0}; // where it was then, in that body's frame

    OwnShape shape; // empty while it is seated
    PartBody body;

    Freedom freedom = Freedom::attached;
    double freed_s = 0;
    bool has_shed_speed = false;

    bool is_seated() const { return shape.nodes_m.empty() && freedom == Freedom::attached; }
};

struct CarParts {
    std::vector<CarPart> parts;       // the shell's is never used
    std::uint32_t shape_revision = 0; // of the car, when its joints were last looked at
    std::uint32_t own_revisions = 0;
    bool is_busy = false; // some part needs a look in every tick
};

// Where an awake body has been for some time.
struct Stay {
    BodyId body;
    Pose pose;
    int looks = 0; // that have found it there again
};

struct WorldParts {
    std::vector<PartProfile> profiles;
    LoosePartLimits limits;
    std::map<BodyId, std::pair<CarId, int>> owners;
    std::vector<std::pair<CarId, int>> loose; // oldest first
    std::vector<Stay> stays;                  // in order of body
    // Working memory.
    std::vector<Stay> last_stays;
    std::vector<BodyId> near;
    std::vector<Vec3> gaps_m;
    std::vector<Vec3> part_points_m;
    std::vector<Vec3> body_points_m;
};

struct KindParts {
    explicit KindParts(const CarKind& kind);
    std::vector<parts::Geometry> geometry; // by part, less one: the shell has none
    std::vector<Vec3> surface_m;           // the undamaged lattice's outer nodes
    float node_spacing_m = 0;
};

// One part of one car, and all that goes with it.
struct PartRef {
    PartRef(WorldState& in_world, Car& of_car, int part_index);

    const Part& model() const { return car.kind->model->parts[index]; }
    const PartProfile& profile() const;
    // In the frame of its bent meshes.
    Vec3 probe_m(std::size_t probe) const;
    Vec3 centre_m() const;
    Vec3 outward() const { return part.seat.rotation * geometry.outward; }
    void raise(EventType type, int joint, Vec3 point_m) const;

    WorldState& world;
    Car& car;
    int index;
    CarPart& part;
    const parts::Geometry& geometry;
};

// These make the state if there is none yet.
WorldParts& parts_of(WorldState& world);
CarParts& parts_of(Car& car);

PartState state_of(const CarPart& part);
// The part keeps the shape that it now has, and gets a body in the host if there is room.
void leave_seat(const PartRef& ref);
void remove_body(const PartRef& ref);
// Adds what its body is about to meet to the world's contacts.
void note_part_contacts(const PartRef& ref);
// Back in its place and on the body's shape, whatever had become of it. Its joints are left as they are.
void take_seat(const PartRef& ref);

} // namespace crumple
