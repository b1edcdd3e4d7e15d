// Crash test rigs, and the measurement of any scene. See docs/crash-tests.md.
#pragma once

#include <crumple/gltf_export.hpp>
#include <crumple/scene.hpp>

namespace crumple {

enum class CrashTest : std::uint8_t { wall, offset, pole, front_pole, side, rear, rollover, scrape };
inline constexpr std::array<std::string_view, 8> crash_test_names = {"wall", "offset", "pole",     "front_pole",
                                                                     "side", "rear",   "rollover", "scrape"};

struct CrashDef {
    CrashTest test = CrashTest::wall;
    float speed_mps = 56 / kmh_per_mps;
    SharedCarModel car;
    SharedCarModel other; // drives into `car` in the side and rear tests; unset, it is its twin
    DamageSettings damage;
};

// `car` is the scene's first. Whichever car moves travels along +Z.
Scene crash_scene(const CrashDef& def);

// Of a car's first impact, read at its cabin floor. Zero where it had none.
struct CrashFigures {
    float delta_v_mps = 0;
    float dynamic_crush_m = 0;
    float peak_g = 0; // filtered at CFC 60
    float time_to_stop_s = 0;
    float restitution = 0;
    std::vector<Vec2> pulse; // seconds from the impact, and filtered deceleration in g
};

struct CarRecord {
    CarView before;
    CarView after;
    CarStatus status;
    std::vector<FloorSample> trace; // every sub-step just after the start and the first impact; otherwise every tick
    std::optional<Event> first_impact;
    CrashFigures figures;
    float residual_crush_m = 0; // averaged across the front or the rear; at the deepest point of a side or the roof
    float deepest_crush_m = 0;
};

struct Recording {
    std::string test; // a crash test's name, or "scene"
    std::string title;
    float speed_kmh = 0;
    double zero_s = 0; // the world's time that the written files call t = 0
    std::vector<CarRecord> cars;
    std::vector<Event> events;
    std::vector<Frame> frames; // a few telling moments, and last the end
    std::uint64_t state_hash = 0;
    Bytes replay;                            // if one was asked for; see <crumple/replay.hpp>
    std::shared_ptr<const DerbyState> derby; // as it ended, if the scene has one
};

// These also add every tick to `animation`, unless it is null.
Result<Recording> record_scene(const Scene& scene, const SimulationDef& def = {}, bool with_replay = false,
                               AnimationRecorder* animation = nullptr);
Result<Recording> record_crash(const CrashDef& crash, const SimulationDef& def = {},
                               AnimationRecorder* animation = nullptr);

std::string report_json(const Recording& recording);
// report.json, trace.csv, before.glb and after.glb.
Status write_recording(const Recording& recording, const std::filesystem::path& folder);

} // namespace crumple
