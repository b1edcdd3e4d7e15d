// A level with cars in it, and a Jolt world that runs it. See docs/scenes.md.
#pragma once

#include <crumple/blast.hpp>
#include <crumple/driving.hpp>
#include <crumple/jolt.hpp>
#include <crumple/part_profiles.hpp>
#include <crumple/world.hpp>

namespace crumple {

struct TimedControls {
    float at_s = 0;
    Controls controls;
};

struct SceneZones; // <crumple/zones.hpp>

struct SceneCar {
    CarDef def;
    std::optional<Handling> handling;  // unset keeps the car's own
    std::vector<TimedControls> script; // in order of time
    std::shared_ptr<const SceneZones> zones;
};

struct SceneProp {
    BodyDef body;
    std::optional<SurfaceId> surface;
    std::vector<SurfaceId> cells; // of a height field: a surface for each cell, x fastest
    Vec3 colour{0.45F};           // linear; for a prop without a surface
    float dent_toughness = 0;     // above 0, cars dent it: 1 suits an oil drum, and 20 a guard rail
    bool collider_follows_dents = false;
    BodyKind kind = BodyKind::scenery;
    std::shared_ptr<const Shape> look; // drawn in place of the body's shape
};

struct TimedBlast {
    float at_s = 0;
    BlastDef def;
};

struct TerrainDef; // <crumple/terrain.hpp>
struct DerbyDef;   // <crumple/derby.hpp>
struct DerbyState; // <crumple/derby.hpp>
class DerbyRun;

struct Scene {
    std::string name;
    float duration_s = 5; // a recording ends sooner once everything is at rest
    std::vector<SceneCar> cars;
    std::vector<SceneProp> props;
    std::vector<PatchDef> patches;
    std::vector<std::string> warnings; // from baking the model files that it names
    std::shared_ptr<const TerrainDef> terrain;
    std::vector<TimedBlast> blasts; // in order of time
    std::vector<PartProfile> part_profiles;
    std::shared_ptr<const DerbyDef> derby; // the first of `cars` take part in it
};

// A level square whose top is at y = 0.
SceneProp flat_ground(SurfaceId surface = SurfaceId::tarmac, float size_m = 2000);

// Files that the scene names are relative to it. `derby_cars` replaces the number in its [derby] table.
Result<Scene> read_scene(const std::filesystem::path& toml_file, const std::filesystem::path& stock_folder,
                         std::optional<int> derby_cars = {});

struct SimulationDef {
    int threads = 1;
    WorldDef world; // its tasks are set from `threads`
};

class Simulation {
public:
    static Result<std::unique_ptr<Simulation>> create(const Scene& scene, const SimulationDef& def = {});

    // One tick, with the scene's scripts and computer drivers at the controls.
    void step();
    // Stops a car's script or computer driver, so that something else can drive it.
    void release(CarId car);
    // Whether every car sleeps, no prop or rubble moves, and no script, blast or derby is still to come.
    bool is_at_rest() const;
    Frame frame() const;
    // Null unless the scene has a derby.
    const DerbyState* derby() const;

    World& world() { return world_; }
    const World& world() const { return world_; }
    JoltHost& host() { return *host_; }
    // In the scene's order.
    const std::vector<CarId>& cars() const { return cars_; }
    const std::vector<BodyId>& props() const { return prop_bodies_; }

private:
    Simulation(const SimulationDef& def, int body_limit);
    Status add(const SceneProp& prop);
    Status add(const SceneCar& car);

    struct Script {
        CarId car;
        std::vector<TimedControls> controls;
    };

    std::unique_ptr<JoltHost> host_;
    World world_;
    std::vector<CarId> cars_;
    std::vector<Script> scripts_;
    std::vector<TimedBlast> blasts_;
    std::vector<BodyId> prop_bodies_;
    std::vector<PropView> prop_views_;
    std::shared_ptr<DerbyRun> derby_;
};

} // namespace crumple
