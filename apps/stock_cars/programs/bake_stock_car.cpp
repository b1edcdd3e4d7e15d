// Bakes a model with no settings, as `crumple bake` would. It links the baker alone, so the build bakes the stock
// cars again only when they or the baker change.
#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

#include <cstdio>

namespace {

using namespace crumple;

Status bake(const std::filesystem::path& model_file, const std::filesystem::path& car_file) {
    const Result<BakedCar> baked = bake_car(model_file);
    if (!baked) return baked.error();
    for (const std::string& warning : baked->report.warnings) {
        std::fprintf(stderr, "%s: warning: %s\n", baked->car.name.c_str(), warning.c_str());
    }
    return save_car(car_file, baked->car);
}

} // namespace

int main(int argc, char** argv) try {
    const Status status = argc == 3 ? bake(argv[1], argv[2]) : Error{"Usage: bake_stock_car MODEL OUTPUT"};
    if (!status) std::fprintf(stderr, "%s\n", status.error().message.c_str());
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
