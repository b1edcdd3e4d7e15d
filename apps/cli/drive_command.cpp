#include "arguments.hpp"
#include "command.hpp"

#include <crumple/bake.hpp>
#include <crumple/tools/drive_tests.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace crumple::cli {
namespace {

// In the order of DriveTest.
const std::vector<std::string> test_names = {"brake", "skidpad", "slope", "coast"};

struct DriveArguments {
    std::string car;
    std::string test;
    std::string surface = "tarmac";
    std::string handling;
    std::optional<float> speed_kmh;
    bool no_abs = false;
    bool bogging = false;
    bool json = false;
};

void print(const DriveArguments& arguments, const std::vector<DriveFigure>& figures) {
    if (!arguments.json) {
        for (const DriveFigure& figure : figures) fmt::print("{:<11} {:.4g}\n", figure.name, figure.value);
        return;
    }
    // Both names have been checked against fixed lists, so neither needs escaping.
    fmt::print(R"({{"test": "{}", "surface": "{}")", arguments.test, arguments.surface);
    for (const DriveFigure& figure : figures) fmt::print(R"(, "{}": {:.6g})", figure.name, figure.value);
    fmt::print("}}\n");
}

Status drive(const DriveArguments& arguments) {
    const Result<SurfaceId> surface = builtin_surface_named(arguments.surface);
    if (!surface) return surface.error();
    const Result<SharedCarModel> car = load_car_argument(arguments.car);
    if (!car) return car.error();
    DriveTestDef def{.test = static_cast<DriveTest>(std::ranges::find(test_names, arguments.test) - test_names.begin()),
                     .surface = *surface,
                     .speed_kmh = arguments.speed_kmh,
                     .abs = !arguments.no_abs,
                     .bogging = arguments.bogging};
    if (!arguments.handling.empty()) {
        Result<Handling> handling = read_handling(arguments.handling, **car);
        if (!handling) return handling.error();
        def.handling = *std::move(handling);
    }
    const Result<std::vector<DriveFigure>> figures = run_drive_test(*car, def);
    if (!figures) return figures.error();
    print(arguments, *figures);
    return {};
}

std::function<Status()> declare_drive(CLI::App& command) {
    const auto arguments = std::make_shared<DriveArguments>();
    command.add_option("car", arguments->car, "A model file, a .crumple file, or sedan, hatchback, pickup or van")
        ->required();
    command.add_option("--test", arguments->test, "Which test to run")->required()->check(CLI::IsMember(test_names));
    command.add_option("--surface", arguments->surface, "One of the fourteen surfaces")->capture_default_str();
    command
        .add_option(
            "--speed", arguments->speed_kmh,
            "In km/h, from 5 to 300: where brake (100) and coast (50) start, or about where the skidpad's limit falls")
        ->check(plain_number);
    command.add_option("--handling", arguments->handling, "A handling file in place of the car's own set-up");
    command.add_flag("--no-abs", arguments->no_abs, "Let the wheels lock");
    command.add_flag("--bogging", arguments->bogging, "Add the drag of sand, mud and water to their grip");
    command.add_flag("--json", arguments->json, "Print one JSON object");
    return [arguments] { return drive(*arguments); };
}

const CommandRegistration drive_command({"drive", "Measure a car's braking, cornering, parking or coasting",
                                         declare_drive});

} // namespace
} // namespace crumple::cli
