#include "benchmark.hpp"

#include <crumple/car_file.hpp>

#include <random>

namespace crumple::bench {
namespace {

// The baseline is the least that any loader must do: bring the same file into memory.
Result<Measurement> load_sedan(const Subject& subject) {
    constexpr int rounds = 9;
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("crumple-bench-" + std::to_string(std::random_device()()) + ".crumple");
    if (const Status saved = save_car(path, *subject.sedan); !saved) return saved.error();

    Status outcome;
    const auto timed = [&](auto load) {
        return time_us([&] {
            if (const auto loaded = load(); !loaded) outcome = loaded.error();
        });
    };
    Measurement measurement = race(
        rounds, [&] { return timed([&] { return load_car(path); }); },
        [&] { return timed([&] { return read_file(path, car_file_limit_bytes); }); });
    measurement.baseline = "reading the same file's bytes, unchecked and unparsed";
    measurement.figures["file_bytes"] = static_cast<double>(std::filesystem::file_size(path));
    std::filesystem::remove(path);
    if (!outcome) return outcome.error();
    return measurement;
}

const Registration registration("car_file_load", load_sedan);

} // namespace
} // namespace crumple::bench
