#pragma once

#include "support/folders.hpp"

#include <string>
#include <vector>

namespace crumple::test {

struct Ran {
    int status = 0; // -1 if a signal ended it
    std::string out;
    std::string errors;
};

// Runs `command` in `folder`, looking the program up on PATH if it has no slash.
Ran run_program(std::vector<std::string> command, const std::filesystem::path& folder);
// Runs the built `crumple`.
Ran run_crumple(std::vector<std::string> arguments, const std::filesystem::path& folder);

std::string file_content(const std::filesystem::path& path);

} // namespace crumple::test
