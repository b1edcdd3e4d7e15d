// A sweep's results for people and spreadsheets.
#pragma once

#include "scene/sweep/journal.hpp"

namespace crumple::sweep {

std::string results_csv(const Results& results);
// One page of tables and plots, with no script and no other file.
std::string results_page(const Results& results);

} // namespace crumple::sweep
