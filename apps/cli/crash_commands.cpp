// `crash` and `sim`, which write the same files.
#include "arguments.hpp"
#include "command.hpp"
#include "recording_output.hpp"

#include <crumple/bake.hpp>
#include <crumple/derby.hpp>
#include <crumple/swap.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace crumple::cli {
namespace {

constexpr float fastest_kmh = 500;
constexpr float lightest_kg = 50;
constexpr float heaviest_kg = 100000;

struct RunOptions {
    OutputOptions output;
    int threads = 1;
    bool scalar = false;
    bool animation = false;

    SimulationDef simulation() const { return {threads, {.simd = !scalar}}; }
};

struct CrashOptions {
    std::string car;
    std::string other;
    std::string test;
    std::string damage = "lattice";
    float speed_kmh = 0;
    std::optional<float> mass_kg;
    std::optional<float> other_mass_kg;
    float toughness = 1;
    RunOptions run;
};

struct SimOptions {
    std::string scene_file;
    std::string replay_file;
    std::optional<int> cars;
    std::optional<float> duration_s;
    RunOptions run;
};

void declare_run_options(CLI::App& command, RunOptions& options) {
    command.add_option("--out", options.output.folder, "The folder to write to")->required()->check(not_empty);
    command.add_option("--threads", options.threads, "Threads to simulate on")->check(CLI::Range(1, 64));
    command.add_flag("--no-images", options.output.no_images, "Write no crash.png");
    command.add_flag("--animation", options.animation, "Write the whole event as animation.glb, of at most 64 MB");
    command.add_flag("--scalar", options.scalar, "Use the scalar reference kernels, which give the same result");
    command.add_flag("--json", options.output.json, "Print the report instead of a summary");
}

// Written so that NaN fails, which it would not in CLI11's own range check.
Status check_range(const char* flag, std::optional<float> value, float low, float high) {
    if (!value || (*value >= low && *value <= high)) return {};
    return Error{fmt::format("{} is {}, but must be from {} to {}", flag, *value, low, high)};
}

SharedCarModel weighing(const SharedCarModel& car, std::optional<float> mass_kg) {
    return mass_kg ? std::make_shared<const CarModel>(with_mass(*car, *mass_kg)) : car;
}

Status crash(const CrashOptions& options) {
    for (const Status& range : {check_range("--speed", options.speed_kmh, 0.1F, fastest_kmh),
                                check_range("--mass", options.mass_kg, lightest_kg, heaviest_kg),
                                check_range("--other-mass", options.other_mass_kg, lightest_kg, heaviest_kg),
                                check_range("--toughness", options.toughness, least_toughness, greatest_toughness)}) {
        if (!range) return range;
    }
    CrashDef def{static_cast<CrashTest>(std::ranges::find(crash_test_names, options.test) - crash_test_names.begin()),
                 options.speed_kmh / kmh_per_mps};
    if ((!options.other.empty() || options.other_mass_kg) && def.test != CrashTest::side &&
        def.test != CrashTest::rear) {
        return Error{"only the side and rear tests have another car, so --other and --other-mass do not apply"};
    }
    const Result<SharedCarModel> car = load_car_argument(options.car);
    if (!car) return car.error();
    def.car = weighing(*car, options.mass_kg);
    const Result<SharedCarModel> other = options.other.empty() ? def.car : load_car_argument(options.other);
    if (!other) return other.error();
    def.other = weighing(*other, options.other_mass_kg);
    def.damage.toughness = options.toughness;
    def.damage.model =
        static_cast<DamageModel>(std::ranges::find(damage_model_names, options.damage) - damage_model_names.begin());
    const auto animation = options.run.animation ? std::make_unique<AnimationRecorder>() : nullptr;
    const Result<Recording> recording = record_crash(def, options.run.simulation(), animation.get());
    return recording ? deliver(*recording, options.run.output, animation.get()) : recording.error();
}

Status simulate(const SimOptions& sim) {
    const auto& [scene_file, replay_file, cars, duration_s, options] = sim;
    if (Status range = check_range("--duration", duration_s, 0.1F, 3600); !range) return range;
    Result<Scene> scene = read_scene(scene_file, default_stock_folder(), cars);
    if (!scene) return scene.error();
    scene->duration_s = duration_s.value_or(scene->duration_s);
    print_warnings(scene->warnings);
    const auto animation = options.animation ? std::make_unique<AnimationRecorder>() : nullptr;
    const Result<Recording> recording =
        record_scene(*scene, options.simulation(), !replay_file.empty(), animation.get());
    if (!recording) return Error{scene_file + ": " + recording.error().message};
    if (Status saved = replay_file.empty() ? Status() : write_file(replay_file, recording->replay); !saved)
        return saved;
    return deliver(*recording, options.output, animation.get());
}

std::function<Status()> declare_crash(CLI::App& command) {
    const auto options = std::make_shared<CrashOptions>();
    const std::vector<std::string> tests(crash_test_names.begin(), crash_test_names.end());
    const std::vector<std::string> models(damage_model_names.begin(), damage_model_names.end());
    command.add_option("CAR", options->car, "A model file, a .crumple file, or sedan, hatchback, pickup or van")
        ->required();
    command.add_option("--test", options->test, "The rig")->required()->check(CLI::IsMember(tests));
    command.add_option("--speed", options->speed_kmh, "km/h")->required()->check(plain_number);
    command.add_option("--mass", options->mass_kg, "kg, instead of the car's own")->check(plain_number);
    command.add_option("--other", options->other, "The car that drives into CAR in side and rear; by default its twin");
    command.add_option("--other-mass", options->other_mass_kg, "kg")->check(plain_number);
    command.add_option("--damage", options->damage, "The damage model")->check(CLI::IsMember(models));
    command.add_option("--toughness", options->toughness, "Multiplies the strength of the structure; 1 is realistic")
        ->check(plain_number);
    declare_run_options(command, options->run);
    return [options] { return crash(*options); };
}

std::function<Status()> declare_sim(CLI::App& command) {
    const auto options = std::make_shared<SimOptions>();
    command.add_option("SCENE", options->scene_file, "A scene's TOML file, or a track's model")->required();
    command.add_option("--record", options->replay_file, "Also write a file for `crumple replay`")->check(not_empty);
    command.add_option("--cars", options->cars, "How many take part in the scene's derby")
        ->check(CLI::Range(1, most_derby_cars));
    command.add_option("--duration", options->duration_s, "Seconds, instead of the scene's own")->check(plain_number);
    declare_run_options(command, options->run);
    return [options] { return simulate(*options); };
}

const CommandRegistration crash_registration({"crash", "Crash a car in a standard test", declare_crash});
const CommandRegistration sim_registration({"sim", "Run a scene and record it", declare_sim});

} // namespace
} // namespace crumple::cli
