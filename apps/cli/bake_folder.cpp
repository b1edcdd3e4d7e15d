// Bakes every model under a folder, and remembers what each was made from so that the next run can skip it.
#include "bake_job.hpp"

#include <crumple/car_file.hpp>
#include <crumple/tools/pictures.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace crumple::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr unsigned most_default_jobs = 8; // a large model takes up to a gigabyte
constexpr std::uint64_t largest_file_bytes = std::uint64_t{4} << 30U;

enum class Outcome : std::uint8_t { baked, unchanged, failed };

struct Job {
    fs::path model;
    std::string name; // the model's path within the folder
    fs::path car;
    Outcome outcome = Outcome::failed;
    std::string text; // a summary, or the error
    Json description;
    std::vector<fs::path> files_read;
};

// Hidden entries and the output folder are passed over.
std::vector<fs::path> files_under(const fs::path& folder, const fs::path& output) {
    std::vector<fs::path> files;
    std::error_code problem;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, problem);
    for (; !problem && entry != fs::recursive_directory_iterator(); entry.increment(problem)) {
        std::error_code ignored;
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (!entry->is_directory(ignored)) {
            if (!hidden) files.push_back(entry->path());
        } else if (hidden || same_file(entry->path(), output)) {
            entry.disable_recursion_pending();
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<Job> plan_jobs(const fs::path& folder, const fs::path& output) {
    std::vector<Job> jobs;
    std::map<fs::path, int> namesakes;
    for (const fs::path& file : files_under(folder, output)) {
        if (!is_model_file(file)) continue;
        const fs::path relative = file.lexically_relative(folder);
        jobs.push_back({file, relative.generic_string(), (output / relative).replace_extension(".crumple")});
        ++namesakes[jobs.back().car];
    }
    for (Job& job : jobs) {
        if (namesakes[job.car] > 1) job.car = output / (job.name + ".crumple");
    }
    return jobs;
}

// What one car was made from, kept in a hidden file beside it.
class Record {
public:
    Record(const Job& job, const BakeOptions& options)
        : job_(job), options_(options), path_(job.car.parent_path() / ("." + job.car.filename().string() + ".json")) {}

    std::optional<Json> read_if_unchanged() const {
        const Result<Bytes> bytes = read_file(path_, largest_file_bytes);
        if (!bytes) return std::nullopt;
        try {
            Json record = Json::parse(*bytes);
            if (record.at("fingerprint") !=
                fingerprint(record.at("files"), record.at("complete"), record.at("description")))
                return std::nullopt;
            return record;
        } catch (const Json::exception&) {
            return std::nullopt; // a damaged record only costs a bake
        }
    }

    Status save(const BakeReport& report) const {
        std::vector<std::string> files;
        files.reserve(report.files_read.size());
        std::error_code ignored;
        for (const fs::path& file : report.files_read)
            files.push_back(fs::proximate(file, job_.model.parent_path(), ignored).string());
        const Json record{{"files", files},
                          {"complete", report.read_completely},
                          {"description", job_.description},
                          {"fingerprint", fingerprint(files, report.read_completely, job_.description)}};
        return write_file(path_, json_text(record));
    }

private:
    static std::size_t digest(const fs::path& file) {
        const Result<Bytes> bytes = read_file(file, largest_file_bytes);
        return bytes ? std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes->data()), bytes->size()}) : 0;
    }

    std::size_t fingerprint(const std::vector<std::string>& files, bool complete, const Json& description) const {
        static const std::size_t program = digest("/proc/self/exe");
        const auto settings = settings_file_for(job_.model, options_);
        std::string all =
            fmt::format("{} {} {} {} {} {}", program, options_.allow_outside_files, settings ? digest(*settings) : 0,
                        digest(job_.model), digest(job_.car), json_text(description));
        for (const std::string& file : files) all += fmt::format(" {}", digest(job_.model.parent_path() / file));
        // A file that was missing may have arrived.
        if (!complete) {
            for (const fs::path& file : files_under(job_.model.parent_path(), options_.output)) {
                if (file.extension() == ".crumple" || is_model_file(file) || same_file(file, options_.preview))
                    continue;
                all += file.lexically_relative(job_.model.parent_path()).string();
            }
        }
        return std::hash<std::string>()(all);
    }

    const Job& job_;
    const BakeOptions& options_;
    fs::path path_;
};

Status run_job(Job& job, const BakeOptions& options) {
    const Record record(job, options);
    if (const auto earlier = options.force ? std::nullopt : record.read_if_unchanged()) {
        job.description = earlier->at("description");
        for (const Json& file : earlier->at("files"))
            job.files_read.push_back(job.model.parent_path() / file.get<std::string>());
        job.outcome = Outcome::unchanged;
        return {};
    }
    const Result<BakedCar> baked = bake_model(job.model, options);
    if (!baked) return baked.error();
    if (Status saved = save_car(job.car, baked->car); !saved) return saved;
    job.description = describe(*baked);
    job.files_read = baked->report.files_read;
    if (Status saved = record.save(baked->report); !saved) return saved;
    job.outcome = Outcome::baked;
    return {};
}

std::string_view word_for(Outcome outcome) {
    return std::array{"baked", "unchanged", "failed"}.at(static_cast<std::size_t>(outcome));
}

void run_jobs(std::vector<Job>& jobs, const BakeOptions& options) {
    std::atomic<std::size_t> next = 0;
    std::mutex printing;
    std::size_t finished = 0;
    const auto work = [&] {
        for (std::size_t at = next++; at < jobs.size(); at = next++) {
            Job& job = jobs[at];
            const Status status = run_job(job, options);
            job.text = status ? summarise(job.description) : status.error().message;
            const std::scoped_lock lock(printing);
            fmt::print(stderr, "[{}/{}] {} {}: {}\n", ++finished, jobs.size(), word_for(job.outcome), job.name,
                       job.text);
            if (job.outcome != Outcome::baked) continue;
            for (const Json& warning : job.description.at("warnings"))
                fmt::print(stderr, "    warning: {}\n", warning.get<std::string>());
        }
    };
    const std::size_t wanted =
        options.jobs > 0 ? options.jobs : std::clamp(std::thread::hardware_concurrency(), 1U, most_default_jobs);
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(wanted, jobs.size())) helpers.emplace_back(work);
    work();
}

// With no way to draw, the cars are still baked.
Status write_sheet(const std::vector<Job>& jobs, const BakeOptions& options) {
    std::vector<FolderEntry> entries;
    for (const Job& job : jobs) {
        if (std::ranges::any_of(job.files_read,
                                [&](const fs::path& file) { return same_file(file, options.preview); })) {
            return Error{fmt::format("cannot write {}: {} uses it; choose another name", options.preview, job.name)};
        }
        const bool failed = job.outcome == Outcome::failed;
        entries.push_back({job.name, failed ? "" : job.text,
                           [&job, failed] { return failed ? Error{job.text} : load_car(job.car); }});
    }
    const Result<Image> sheet = draw_folder_sheet(options.input, entries);
    if (!sheet) {
        fmt::print(stderr, "warning: there is no contact sheet: {}\n", sheet.error().message);
        return {};
    }
    const Result<Bytes> png = encode_png(*sheet);
    return png ? write_file(options.preview, *png) : png.error();
}

Json report_of(const std::vector<Job>& jobs) {
    Json report{{"baked", 0}, {"unchanged", 0}, {"failed", 0}, {"cars", Json::array()}};
    for (const Job& job : jobs) {
        Json& count = report[std::string(word_for(job.outcome))];
        count = count.get<int>() + 1;
        Json car{{"model", job.name}, {"status", word_for(job.outcome)}};
        if (job.outcome == Outcome::failed) {
            car["error"] = job.text;
        } else {
            car["file"] = job.car.string();
            car.update(job.description);
        }
        report["cars"].push_back(std::move(car));
    }
    return report;
}

Status check_request(const BakeOptions& options) {
    if (!options.write_config.empty()) return Error{"--write-config takes one model, not a folder"};
    if (!options.engine_glb.empty()) return Error{"--engine-glb takes one model, not a folder"};
    std::error_code ignored;
    if (fs::exists(options.output, ignored) && !fs::is_directory(options.output, ignored)) {
        return Error{fmt::format("{} is a file, and a folder of models is baked into a folder", options.output)};
    }
    if (fs::path(options.preview).extension() != ".png") return Error{"the name given to --preview must end in .png"};
    if (options.config.empty()) return {};
    const Result<BakeSettings> settings = read_bake_settings(options.config);
    return settings ? Status() : settings.error();
}

} // namespace

Status bake_folder(const BakeOptions& given) {
    BakeOptions options = given;
    if (options.output.empty()) options.output = "baked";
    if (options.preview.empty()) options.preview = (fs::path(options.output) / "contact_sheet.png").string();
    if (Status checked = check_request(options); !checked) return checked;
    std::vector<Job> jobs = plan_jobs(options.input, options.output);
    if (jobs.empty()) return Error{fmt::format("there are no .glb, .gltf, .obj or .fbx files under {}", options.input)};

    run_jobs(jobs, options);
    const Json report = report_of(jobs);
    const int failed = report.at("failed");
    Status sheet = failed < std::ssize(jobs) ? write_sheet(jobs, options) : Status();
    if (options.json) {
        fmt::print("{}", json_text(report));
    } else {
        fmt::print("{}: {} baked, {} unchanged, {} failed\n", options.output, report.at("baked").get<int>(),
                   report.at("unchanged").get<int>(), failed);
    }
    if (failed > 0) return Error{fmt::format("{} of {} models could not be baked", failed, jobs.size())};
    return sheet;
}

} // namespace crumple::cli
