// Shares a sweep's crashes out among threads, and keeps its folder.
#include "core/random.hpp"
#include "scene/sweep/report.hpp"
#include "scene/sweep/trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>
#include <thread>

namespace crumple {
namespace {

namespace fs = std::filesystem;
using namespace sweep;

Result<SweepTally> write_reports(const Results& results, const fs::path& folder) {
    if (const Status written = write_file(folder / "crashes.csv", results_csv(results)); !written)
        return written.error();
    if (const Status written = write_file(folder / "index.html", results_page(results)); !written)
        return written.error();
    return results.tally();
}

// Scenarios take turns, so plain dealing could give a shard only the slow ones. Each round starts elsewhere instead.
bool is_in_shard(int number, const SweepRun& run) {
    const auto shards = static_cast<std::uint64_t>(run.shards);
    const auto index = static_cast<std::uint64_t>(number - 1);
    return (index + scramble(index / shards) % shards) % shards + 1 == static_cast<std::uint64_t>(run.shard);
}

Status run_crashes(const SweepDef& def, const SweepRun& run, const std::vector<int>& numbers, SweepTally tally,
                   JournalWriter& journal) {
    std::mutex mutex;
    std::size_t next = 0;
    Status status;
    const auto work = [&] {
        KnownKinds kinds;
        std::unique_lock lock(mutex);
        while (status && next < numbers.size()) {
            const int number = numbers[next++];
            lock.unlock();
            const Result<Outcome> outcome = run_trial(def, crash_at(def, number), kinds);
            lock.lock();
            if (!status) return;
            status =
                outcome ? journal.add(*outcome) : Error{fmt::format("crash {}: {}", number, outcome.error().message)};
            if (!status) return;
            ++tally.done;
            tally.failed += outcome->failures().empty() ? 0 : 1;
            if (run.progress) run.progress(tally);
        }
    };
    if (run.progress) run.progress(tally);
    const std::size_t threads = run.threads > 0 ? run.threads : std::thread::hardware_concurrency();
    std::vector<std::jthread> workers;
    while (workers.size() + 1 < std::min(threads, numbers.size())) workers.emplace_back(work);
    work();
    workers.clear();
    return status;
}

} // namespace

Result<SweepTally> run_sweep(const SweepDef& def, const SweepRun& run) {
    if (const Status valid = check_sweep(def); !valid) return valid.error();
    if (run.shard < 1 || run.shard > run.shards)
        return Error{fmt::format("there is no shard {} of {}; they count from 1", run.shard, run.shards)};
    Results results{fingerprint_of(def), title_of(def), crash_count(def)};
    if (const Result<int> read = read_journals(run.folder, results); !read) return read.error();
    std::vector<int> to_run;
    SweepTally tally;
    for (int number = 1; number <= results.planned; ++number) {
        if (!is_in_shard(number, run)) continue;
        ++tally.planned;
        if (const auto known = results.outcomes.find(number); known != results.outcomes.end()) {
            ++tally.done;
            tally.failed += known->second.failures().empty() ? 0 : 1;
        } else {
            to_run.push_back(number);
        }
    }
    JournalWriter journal;
    Status status = journal.open(run.folder, fmt::format("shard-{}-of-{}", run.shard, run.shards), results);
    if (status) status = run_crashes(def, run, to_run, tally, journal);
    if (!status) return status.error();
    // Other shards may have been writing to the same folder.
    if (const Result<int> read = read_journals(run.folder, results); !read) return read.error();
    return write_reports(results, run.folder);
}

Result<SweepTally> merge_sweeps(std::span<const fs::path> sources, const fs::path& folder) {
    if (sources.empty()) return Error{"there is nothing to merge"};
    Results results;
    for (const fs::path& source : sources) {
        const Result<int> journals = read_journals(source, results);
        if (!journals) return journals.error();
        if (*journals == 0) return Error{source.string() + " is not the folder of a sweep: it holds no .sweep file"};
    }
    if (const Result<int> read = read_journals(folder, results); !read) return read.error();
    if (const Status written = write_journal(folder, "merged", results); !written) return written.error();
    return write_reports(results, folder);
}

Result<SweepCrash> inspect_crash(const SweepDef& def, int number) {
    if (const Status valid = check_sweep(def); !valid) return valid.error();
    if (number < 1 || number > crash_count(def))
        return Error{fmt::format("there is no crash {}; this sweep's run from 1 to {}", number, crash_count(def))};
    KnownKinds kinds;
    SweepCrash crash;
    const Result<Outcome> outcome = run_trial(def, crash_at(def, number), kinds, &crash);
    if (!outcome) return outcome.error();
    crash.failed = !outcome->failures().empty();
    crash.title = fmt::format("Crash {}: {}, {:.0f} km/h, {:.0f} degrees: {}", number, outcome->scenario,
                              outcome->speed_kmh, outcome->angle_deg, fmt::join(outcome->cars, ", "));
    crash.figures = {fmt::format("Fails: {}", crash.failed ? outcome->failures() : "nothing"),
                     fmt::format("Energy gained: {:.2f}%", outcome->energy_gain_percent),
                     fmt::format("Car into prop: {:.3f} m", outcome->sunk_m),
                     fmt::format("Car into car: {:.3f} m", outcome->overlap_m),
                     fmt::format("Piece into prop: {:.3f} m", outcome->piece_sunk_m),
                     fmt::format("Inverted cells: {}", outcome->inverted_cells),
                     fmt::format("Spikes: {}", outcome->spikes),
                     fmt::format("Duration: {:.1f} s", outcome->duration_s)};
    return crash;
}

} // namespace crumple
