// replay CAR MAP: does the gestures on standard input in a native lab, and writes its map, for maps.test.ts to compare.
#include "../lab/exports.hpp"

#include <crumple/car_file.hpp>

#include <cstring>
#include <iostream>

namespace {

using namespace crumple;

std::string_view text_of(const LabArray* array) {
    return {static_cast<const char*>(array->data), array->size_bytes};
}

Status replay(const char* car_file, const char* map_file) {
    const Result<Bytes> car = read_file(car_file, car_file_limit_bytes);
    if (!car) return car.error();
    std::memcpy(const_cast<void*>(lab_make_room(car->size())->data), car->data(), car->size());
    if (const std::string_view fault = text_of(lab_open()); !fault.empty()) return Error{std::string(fault)};

    for (std::string verb; std::cin >> verb;) {
        if (verb == "lift") {
            lab_lift();
            continue;
        }
        // Read as doubles and then rounded, as numbers are on their way into WebAssembly.
        double n[7] = {};
        for (double& number : n) std::cin >> number;
        if (!std::cin || (verb != "dent" && verb != "drag")) return Error{"cannot read the gesture \"" + verb + "\""};
        if (verb == "dent") lab_dent(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
        if (verb == "drag") lab_drag(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
    }
    return write_file(map_file, text_of(lab_texels(0, 0, lab_map_size(), lab_map_size())));
}

} // namespace

int main(int argc, char** argv) try {
    const Status status = argc == 3 ? replay(argv[1], argv[2]) : Error{"Usage: paint_lab_replay CAR MAP <GESTURES"};
    if (!status) std::cerr << status.error().message << '\n';
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
