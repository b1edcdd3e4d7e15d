// Writes one stock car into a folder, as NAME.glb.
#include "stock_cars.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

using namespace crumple;

Status write_car(std::string_view name, const std::filesystem::path& folder) {
    const std::vector<stock::Design> designs = stock::all_designs();
    const auto design = std::ranges::find(designs, name, &stock::Design::name);
    if (design == designs.end()) return Error{fmt::format("There is no stock car named '{}'.", name)};
    const Result<Bytes> glb = encode_glb(stock::build_car(*design));
    if (!glb) return glb.error();
    return write_file(folder / (design->name + ".glb"), *glb);
}

} // namespace

int main(int argc, char** argv) try {
    const Status status = argc == 3 ? write_car(argv[1], argv[2]) : Error{"Usage: make_stock_car NAME FOLDER"};
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
