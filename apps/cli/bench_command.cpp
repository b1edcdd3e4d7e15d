#include "command.hpp"
#include "slow_benchmarks.hpp"

#include <crumple/bake.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace crumple::cli {
namespace {

struct BenchOptions {
    std::string name;
    bool json = false;
};

void print_measurement(const std::string& name, const bench::Measurement& measured) {
    fmt::print("{}: {:.4g} µs, against {:.4g} µs for {} ({:.3g} times as fast)\n", name, measured.us,
               measured.baseline_us, measured.baseline, measured.baseline_us / measured.us);
    for (const auto& [key, value] : measured.figures) fmt::print("  {} = {:.4g}\n", key, value);
}

Status run_benchmarks(const BenchOptions& options) {
    const Result<SharedCarModel> sedan = load_car("sedan", default_stock_folder());
    if (!sedan) return sedan.error();
    nlohmann::json report = nlohmann::json::object();
    for (const auto& [name, benchmark] : bench::benchmarks()) {
        if (options.name.empty() ? bench::slow_benchmarks().contains(name) : name != options.name) continue;
        const Result<bench::Measurement> measured = benchmark({*sedan, default_stock_folder()});
        if (!measured) return Error{name + ": " + measured.error().message};
        if (!options.json) print_measurement(name, *measured);
        nlohmann::json& entry = report[name] = measured->figures;
        entry["us"] = measured->us;
        entry["baseline_us"] = measured->baseline_us;
        entry["baseline"] = measured->baseline;
    }
    if (options.json) fmt::print("{}\n", report.dump(2));
    return {};
}

std::function<Status()> declare_bench(CLI::App& command) {
    const auto options = std::make_shared<BenchOptions>();
    std::vector<std::string> names;
    for (const auto& [name, benchmark] : bench::benchmarks()) names.push_back(name);
    std::string help = "One benchmark. By default all but those that take minutes:";
    for (const std::string& name : bench::slow_benchmarks()) help += " " + name;
    command.add_option("NAME", options->name, help)->check(CLI::IsMember(names));
    command.add_flag("--json", options->json, "Print one JSON object");
    return [options] { return run_benchmarks(*options); };
}

const CommandRegistration bench_command({"bench", "Time Crumple against baselines", declare_bench});

} // namespace
} // namespace crumple::cli
