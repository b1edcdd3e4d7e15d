// What several commands' arguments have in common.
#pragma once

#include <crumple/bake.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>

namespace crumple::cli {

// CLI11 would drop the comma from "56,5", and read an empty value as zero or as the current folder.
inline const CLI::Validator plain_number(
    [](const std::string& text) -> std::string {
        return text.empty() || text.find(',') != std::string::npos ? "write a number like 56.5" : "";
    },
    "");
inline const CLI::Validator not_empty(
    [](const std::string& text) -> std::string { return text.empty() ? "it is empty" : ""; }, "");

inline void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::fprintf(stderr, "warning: %s\n", warning.c_str());
}

// A model file is baked on the way, and the user is told what the baker was unsure of.
inline Result<SharedCarModel> load_car_argument(const std::string& name_or_path) {
    std::vector<std::string> warnings;
    Result<SharedCarModel> car = load_car(name_or_path, default_stock_folder(), &warnings);
    print_warnings(warnings);
    return car;
}

} // namespace crumple::cli
