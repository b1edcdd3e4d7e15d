// The cars in one rigid-body world. Use a world from one thread at a time.
#pragma once

#include <crumple/events.hpp>
#include <crumple/host.hpp>
#include <crumple/tasks.hpp>
#include <crumple/view.hpp>

namespace crumple {

// How much debris and rubble there is. All peers of a networked game must agree on it.
enum class DetailTier : std::uint8_t { low, medium, high };

struct WorldDef {
    float tick_s = 1.0F / 60;    // from 1/240 to 1/30
    TaskRunner* tasks = nullptr; // must outlive the world; none keeps everything on the calling thread
    bool simd = true;            // false runs the scalar reference kernels, which give the same bits
    bool record_floors = false;  // keeps the samples that `floor_trace` returns
    DetailTier detail = DetailTier::medium;
    std::uint64_t seed = 0; // of debris and the variety of marks
    int lattice_budget = 0; // the most cars whose lattices run at once; 0 for no limit. See <crumple/budget.hpp>
};

enum class DamageMode : std::uint8_t {
    full,
    cosmetic,     // the body crumples, but the car drives as new
    invulnerable, // nothing changes
};

// How a hit changes the car's shape. Parts, glass, paint, debris, events and repair are the same for all.
enum class DamageModel : std::uint8_t {
    lattice, // the structure crumples
    dent,    // the meshes are dented, and the car stays one rigid body
    swap,    // panels step through baked stages
};

inline constexpr float least_toughness = 0.25F;
inline constexpr float greatest_toughness = 10;

// All of these can be changed in play.
struct DamageSettings {
    float toughness = 1; // multiplies the strength of the structure: 1 is realistic, 3 to 6 suits an arcade game
    DamageMode mode = DamageMode::full;
    float crush_cap_m = infinity; // about how far any point may be pushed in for good
    DamageModel model = DamageModel::lattice;
    float importance = 0; // where `WorldDef::lattice_budget` is exceeded, cars with more of it get the lattices
};

struct CarDef {
    SharedCarModel model;
    BodyState state;
    std::optional<Vec3> paint_colour; // linear; unset keeps the artist's
    DamageSettings damage;
};

enum class Side : std::uint8_t { front, rear, left, right, roof };
inline constexpr int side_count = 5;

// From 1 when new to 0 when wrecked.
struct Health {
    float overall = 1;
    std::array<float, side_count> sides{1, 1, 1, 1, 1}; // by Side
};

struct CarStatus {
    BodyId body;
    BodyState state;
    MassProperties mass;
    DamageSettings damage;
    Health health;
    CarId last_hit_by;
    bool lattice_live = false;
    bool asleep = false;
    int inverted_cells = 0; // cells that have been inside out at the end of any tick
    double energy_j = 0;    // of the body: kinetic, elastic, and potential against the world's origin
};

// The middle of the cabin floor, in the world, where a crash test's sensors go.
struct FloorSample {
    double time_s = 0;
    glm::dvec3 position_m{0};
    Vec3 velocity_mps{0};
};

// What a body of the host is to the cars.
enum class BodyKind : std::uint8_t {
    scenery,    // the ground, buildings and props
    pedestrian, // never scratches paint, and debris passes through it
    vehicle,    // a car, a part of one, or a vehicle of the game's own: debris passes through it
};

struct WorldState;

// Functions that take a stale id return an error, or nothing.
class World {
public:
    // The host must outlive the world, which steps it.
    explicit World(Host& host, const WorldDef& def = {});
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    Result<CarId> add_car(const CarDef& def);
    void remove_car(CarId car);
    // Keeps the car's dents, and adds none.
    Status teleport(CarId car, const BodyState& state);
    Status set_damage(CarId car, const DamageSettings& damage);
    Status set_paint_colour(CarId car, std::optional<Vec3> colour);
    // Pushes or tows the car through the next tick. The force is in the world's axes, and the point in the car's frame.
    Status add_force(CarId car, Vec3 force_n, Vec3 point_m);

    // Bodies are scenery until this says otherwise.
    void set_body_kind(BodyId body, BodyKind kind);

    // One tick.
    void step();
    // As many ticks as fit in the time that has passed, up to a quarter of a second's worth. Returns how many.
    int advance(double elapsed_s);
    // How far `advance` has got towards the next tick, from 0 to 1: the share by which to blend the last two views.
    float tick_progress() const;

    float tick_s() const;
    double time_s() const;
    // Of the last call to `step` or `advance`, in a repeatable order.
    std::span<const Event> events() const;
    std::vector<CarId> cars() const;
    std::optional<CarView> view(CarId car) const;
    std::optional<CarStatus> status(CarId car) const;
    // All that the world itself knows how to draw. The game adds its own props.
    Frame frame() const;
    // Visible patches, as in a Frame.
    std::vector<PatchDef> patches() const;
    // In the order of LatticeModel::links.
    std::vector<LinkState> link_states(CarId car) const;
    // One sample at the end of each sub-step of the last tick.
    std::span<const FloorSample> floor_trace(CarId car) const;
    // The same inputs give the same hash, at any thread count and SIMD width.
    std::uint64_t state_hash() const;

private:
    friend struct WorldState;
    std::unique_ptr<WorldState> state_;
};

} // namespace crumple
