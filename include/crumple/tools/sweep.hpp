// Many crashes, each checked for what must never happen. See docs/sweeps.md.
#pragma once

#include <crumple/view.hpp>

#include <functional>

namespace crumple {

enum class Scenario : std::uint8_t { wall, corner, pole, kerb, rollover, two_cars, pile_up, stack, drop, press, load };
inline constexpr std::array<std::string_view, 11> scenario_names = {
    "wall", "corner", "pole", "kerb", "rollover", "two_cars", "pile_up", "stack", "drop", "press", "load"};

inline constexpr int most_sweep_crashes = 1'000'000;

struct SweepCar {
    std::string name;
    SharedCarModel model;
};

struct SweepDef {
    std::vector<SweepCar> cars;
    std::vector<Scenario> scenarios; // empty for all

    // With no random crashes, the sweep is the grid of every scenario, car, angle and speed.
    std::vector<float> speeds_kmh{30, 60, 120};
    std::vector<float> angles_deg{0};

    int random_crashes = 0;
    std::uint64_t seed = 1;
    float top_speed_kmh = 250;
};

struct SweepTally {
    int planned = 0;
    int done = 0;
    int failed = 0;
};

struct SweepRun {
    std::filesystem::path folder;
    int threads = 0; // 0 for one on each core
    int shard = 1;   // from 1 to `shards`
    int shards = 1;
    // Told of this shard at the start and after each crash, by one thread at a time.
    std::function<void(const SweepTally&)> progress;
};

// Runs those of the shard's crashes that the folder does not hold yet. Then writes crashes.csv and index.html for all
// that it holds, and returns their tally.
Result<SweepTally> run_sweep(const SweepDef& def, const SweepRun& run);

// Gathers the shards that are in `sources` into `folder`, and writes the same two files.
Result<SweepTally> merge_sweeps(std::span<const std::filesystem::path> sources, const std::filesystem::path& folder);

struct SweepCrash {
    std::string title;
    std::vector<std::string> figures; // lines like "Spikes: 0"
    std::string trace_csv;            // what the checks saw in each tick
    std::vector<Frame> frames;        // a few moments, and last the end
    bool failed = false;
};

// One crash of the sweep in detail, by its number in crashes.csv.
Result<SweepCrash> inspect_crash(const SweepDef& def, int number);

} // namespace crumple
