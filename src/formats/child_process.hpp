#pragma once

#include <functional>
#include <string>
#include <vector>

namespace crumple::formats {

// Runs `work` in a forked copy of this process, with its memory and time capped, and returns what it returned.
// If it throws, crashes or meets a cap, this throws Failure.
std::vector<std::string> run_in_child_process(const std::function<std::vector<std::string>()>& work);

} // namespace crumple::formats
