#include "scene/sweep/journal.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace crumple::sweep {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, number, scenario, cars, speed_kmh, angle_deg, from_origin_m, crush_m,
                                   health, pieces_lost, finite, energy_gain_percent, energy_excess_percent, sunk_m,
                                   piece_sunk_m, overlap_m, inverted_cells, spikes, stuck, duration_s, still_moving,
                                   state_hash, cpu_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, fingerprint, title, planned)

namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".sweep";

std::string text_of(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// The line break comes first, so that it also ends a line that was cut short.
std::string entry_of(const Outcome& outcome) {
    return "\n" + text_of(outcome);
}

template <class Value>
std::optional<Value> read_line(const std::string& line) {
    try {
        return nlohmann::json::parse(line).get<Value>();
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

Status read_journal(const fs::path& path, Results& results) {
    std::ifstream file(path);
    if (!file) return Error{fmt::format("cannot read {}: {}", path.string(), std::strerror(errno))};
    std::string line;
    std::getline(file, line);
    const std::optional<Results> sweep = read_line<Results>(line);
    if (!sweep || sweep->title.empty()) return Error{path.string() + " is not the journal of a sweep"};
    if (results.title.empty()) results = *sweep;
    if (sweep->fingerprint != results.fingerprint) {
        return Error{fmt::format("{} belongs to a sweep with other cars or settings ({}); use another folder",
                                 path.string(), sweep->title)};
    }
    while (std::getline(file, line)) {
        const std::optional<Outcome> outcome = read_line<Outcome>(line);
        if (outcome && outcome->number >= 1 && outcome->number <= results.planned && !outcome->cars.empty())
            results.outcomes.emplace(outcome->number, *outcome);
    }
    return {};
}

} // namespace

SweepTally Results::tally() const {
    SweepTally counts{planned, static_cast<int>(outcomes.size())};
    for (const auto& [number, outcome] : outcomes) counts.failed += outcome.failures().empty() ? 0 : 1;
    return counts;
}

Result<int> read_journals(const fs::path& folder, Results& results) {
    std::vector<fs::path> journals;
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
         entry.increment(problem)) {
        std::error_code ignored;
        if (entry->path().extension() == extension && entry->is_regular_file(ignored))
            journals.push_back(entry->path());
    }
    std::ranges::sort(journals);
    for (const fs::path& journal : journals) {
        if (const Status read = read_journal(journal, results); !read) return read.error();
    }
    return static_cast<int>(journals.size());
}

Status write_journal(const fs::path& folder, const std::string& name, const Results& results) {
    std::string text = text_of(results);
    for (const auto& [number, outcome] : results.outcomes) text += entry_of(outcome);
    return write_file(folder / (name + std::string(extension)), text);
}

Status JournalWriter::open(const fs::path& folder, const std::string& name, const Results& sweep) {
    path_ = folder / (name + std::string(extension));
    if (std::error_code ignored; !fs::is_regular_file(path_, ignored)) {
        if (Status started = write_file(path_, text_of(sweep)); !started) return started;
    }
    file_.open(path_, std::ios::app);
    return file_ ? Status() : Error{fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno))};
}

Status JournalWriter::add(const Outcome& outcome) {
    file_ << entry_of(outcome) << std::flush;
    return file_ ? Status() : Error{fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno))};
}

} // namespace crumple::sweep
