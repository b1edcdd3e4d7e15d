// A shard's results on disk: a line of JSON that names the sweep, and then one for each crash as it ends. A kill can
// only cut the last line short, and a line that does not parse counts as a crash still to run.
#pragma once

#include "scene/sweep/outcome.hpp"

#include <fstream>
#include <map>

namespace crumple::sweep {

struct Results {
    std::uint64_t fingerprint = 0;
    std::string title; // empty until the sweep is known
    int planned = 0;
    std::map<int, Outcome> outcomes; // by number

    SweepTally tally() const;
};

// Adds every journal in the folder, and returns how many there are. One of another sweep is an error.
Result<int> read_journals(const std::filesystem::path& folder, Results& results);

// Replaces the journal of that name with all of the results.
Status write_journal(const std::filesystem::path& folder, const std::string& name, const Results& results);

class JournalWriter {
public:
    // Starts the journal, or carries it on.
    Status open(const std::filesystem::path& folder, const std::string& name, const Results& sweep);
    Status add(const Outcome& outcome);

private:
    std::filesystem::path path_;
    std::ofstream file_;
};

} // namespace crumple::sweep
