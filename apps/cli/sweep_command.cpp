#include "arguments.hpp"
#include "command.hpp"

#include <crumple/tools/pictures.hpp>
#include <crumple/tools/sweep.hpp>

#include <fmt/format.h>

#include <unistd.h>
#include <charconv>
#include <chrono>

namespace crumple::cli {
namespace {

namespace fs = std::filesystem;

struct SweepOptions {
    std::vector<std::string> cars{"sedan", "hatchback", "pickup", "van"};
    std::vector<std::string> scenarios;
    std::vector<std::string> merge;
    std::string folder;
    std::string shard = "1/1";
    std::optional<int> only;
    bool no_images = false;
    int threads = 0;
    SweepDef def;
};

// A folder stands for the baked cars under it. Names leave out where the files are, which differs between machines.
Status add_cars(const std::string& argument, std::vector<SweepCar>& cars) {
    std::map<std::string, fs::path> files;
    std::error_code problem;
    const fs::path path(argument);
    const bool is_stock =
        !path.has_parent_path() && fs::exists(default_stock_folder() / (argument + ".crumple"), problem);
    if (is_stock || !fs::is_directory(path, problem)) {
        files[path.stem().string()] = path;
    } else {
        for (fs::recursive_directory_iterator entry(path, problem); !problem && entry != fs::end(entry);
             entry.increment(problem)) {
            if (entry->path().extension() == ".crumple")
                files[entry->path().lexically_relative(path).replace_extension().generic_string()] = entry->path();
        }
        if (problem) return Error{fmt::format("cannot read {}: {}", argument, problem.message())};
        if (files.empty()) return Error{argument + " holds no .crumple file; `crumple bake` makes them from a folder"};
    }
    for (const auto& [name, file] : files) {
        const Result<SharedCarModel> model = load_car_argument(file.string());
        if (!model) return model.error();
        cars.push_back({name, *model});
    }
    return {};
}

Status read_shard(const std::string& text, SweepRun& run) {
    const char* end = text.data() + text.size();
    const auto [slash, first_problem] = std::from_chars(text.data(), end, run.shard);
    if (first_problem == std::errc() && *slash == '/') {
        const auto [rest, problem] = std::from_chars(slash + 1, end, run.shards);
        if (problem == std::errc() && rest == end) return {};
    }
    return Error{fmt::format("--shard is \"{}\", but must be like 2/8", text)};
}

// A terminal gets one line that changes, and a log a new one now and then.
class ProgressLine {
public:
    void operator()(const SweepTally& tally) {
        const auto now = std::chrono::steady_clock::now();
        if (done_at_start_ < 0) done_at_start_ = tally.done;
        const int done_now = tally.done - done_at_start_;
        const bool is_last = tally.done == tally.planned;
        if (done_now > 0 && !is_last && now - shown_ < std::chrono::milliseconds(is_terminal_ ? 250 : 10000)) return;
        shown_ = now;
        std::string line = fmt::format("[{}/{}] {} failed", tally.done, tally.planned, tally.failed);
        if (done_now > 0 && !is_last) {
            const double each_s = std::chrono::duration<double>(now - start_).count() / done_now;
            const long left_s = std::lround(each_s * (tally.planned - tally.done));
            line += fmt::format(", about {} min {} s left", left_s / 60, left_s % 60);
        }
        fmt::print(stderr, "{}{}{}", is_terminal_ ? "\r\033[K" : "", line, is_terminal_ && !is_last ? "" : "\n");
    }

private:
    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point shown_;
    int done_at_start_ = -1;
};

Status conclude(const Result<SweepTally>& tally, const std::string& folder) {
    if (!tally) return tally.error();
    fmt::print("{} holds crashes.csv and index.html, with {} of {} crashes\n", folder, tally->done, tally->planned);
    if (tally->failed == 0) return {};
    return Error{fmt::format("{} of {} crashes failed a check", tally->failed, tally->done)};
}

Status draw_sweep_crash(const SweepCrash& crash, const fs::path& file) {
    CrashSheet sheet{.title = crash.title, .figures = crash.figures};
    for (const Frame& frame : crash.frames) sheet.moments.push_back({frame, fmt::format("{:.2f} s", frame.time_s)});
    const Result<Image> image = draw_crash_sheet(sheet);
    if (!image) {
        fmt::print(stderr, "crumple: there are no pictures: {}\n", image.error().message);
        return {};
    }
    const Result<Bytes> png = encode_png(*image);
    if (Status written = png ? write_file(file, *png) : png.error(); !written) return written;
    fmt::print("The pictures are in {}\n", file.string());
    return {};
}

Status inspect(const SweepDef& def, const SweepOptions& options) {
    const int number = *options.only;
    const Result<SweepCrash> crash = inspect_crash(def, number);
    if (!crash) return crash.error();
    fmt::print("{}\n", crash->title);
    for (const std::string& line : crash->figures) fmt::print("  {}\n", line);
    fs::path file = fs::path(options.folder) / fmt::format("crash-{}.csv", number);
    if (Status written = write_file(file, crash->trace_csv); !written) return written;
    fmt::print("Each tick is in {}\n", file.string());
    if (!options.no_images && !crash->frames.empty()) {
        if (Status drawn = draw_sweep_crash(*crash, file.replace_extension(".png")); !drawn) return drawn;
    }
    return crash->failed ? Error{fmt::format("crash {} failed a check", number)} : Status();
}

Status sweep(const SweepOptions& options) {
    if (!options.merge.empty()) {
        const std::vector<fs::path> sources(options.merge.begin(), options.merge.end());
        return conclude(merge_sweeps(sources, options.folder), options.folder);
    }
    SweepRun run{.folder = options.folder, .threads = options.threads};
    if (Status read = read_shard(options.shard, run); !read) return read;
    SweepDef def = options.def;
    for (const std::string& name : options.scenarios)
        def.scenarios.push_back(
            static_cast<Scenario>(std::ranges::find(scenario_names, name) - scenario_names.begin()));
    for (const std::string& car : options.cars) {
        if (Status added = add_cars(car, def.cars); !added) return added;
    }
    if (options.only) return inspect(def, options);
    run.progress = ProgressLine();
    return conclude(run_sweep(def, run), options.folder);
}

std::function<Status()> declare_sweep(CLI::App& command) {
    const auto options = std::make_shared<SweepOptions>();
    SweepDef& def = options->def;
    const std::vector<std::string> scenarios(scenario_names.begin(), scenario_names.end());
    command.add_option("--cars", options->cars, "Stock cars, model files, .crumple files or folders of those")
        ->check(not_empty)
        ->capture_default_str();
    command.add_option("--scenarios", options->scenarios, "By default, all")->check(CLI::IsMember(scenarios));
    CLI::Option* random =
        command.add_option("--random", def.random_crashes, "So many random crashes, instead of a grid")
            ->check(CLI::Range(1, most_sweep_crashes));
    command.add_option("--seed", def.seed, "Of the random crashes")
        ->needs(random)
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    command.add_option("--top-speed", def.top_speed_kmh, "km/h, of the random crashes")
        ->needs(random)
        ->check(plain_number)
        ->capture_default_str();
    command.add_option("--speeds", def.speeds_kmh, "km/h, of the grid")
        ->excludes(random)
        ->check(plain_number)
        ->capture_default_str();
    command
        .add_option("--angles", def.angles_deg, "Degrees between where the car points and where it goes, of the grid")
        ->excludes(random)
        ->check(plain_number)
        ->capture_default_str();
    command.add_option("--shard", options->shard, "I/N runs the Ith of N equal shares");
    command.add_option("--threads", options->threads, "By default, one on each core")->check(CLI::Range(1, 1024));
    CLI::Option* only =
        command.add_option("--only", options->only, "Run the crash of this number alone, with a trace and pictures");
    command.add_flag("--no-images", options->no_images, "Leave out those pictures")->needs(only);
    const std::vector<CLI::Option*> of_a_run = command.get_options();
    CLI::Option* merge = command.add_option("--merge", options->merge, "Run nothing, and gather these shards' folders");
    for (CLI::Option* option : of_a_run) {
        if (option != command.get_help_ptr()) merge->excludes(option);
    }
    command.add_option("--out", options->folder, "The folder to write to; a sweep that is there is carried on")
        ->required()
        ->check(not_empty);
    return [options] { return sweep(*options); };
}

const CommandRegistration sweep_command({"sweep", "Run and check a grid or a random set of crashes", declare_sweep});

} // namespace
} // namespace crumple::cli
