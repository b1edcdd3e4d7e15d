// A .tir file. Its tyre is measured, and then driven on.
#include "fuzz/targets/inputs.hpp"
#include "fuzz/targets/toy_world.hpp"

#include <crumple/driving.hpp>

namespace crumple::test {
namespace {

std::vector<Bytes> tyre_seeds() {
    const std::string least =
        "[UNITS]\nLENGTH='mm'\nFORCE=\"kN\"\n[VERTICAL] $ load\nFNOMIN = +0.4D+01 ! kN\r\n"
        "PCX1=1.6\nPDX1=1.1\nPKX1=20\nPCY1=1.3\nPDY1=0.9\nPKY1=-15\nPKY2=1\n";
    std::string most = least + "UNLOADED_RADIUS=300\n";
    for (const char* key : {"LMUX", "LEX",  "LGAX", "LCX",  "LKX",  "LHX",  "LVX",  "LMUY", "LGAY",  "LCY",
                            "LEY",  "LKY",  "LHY",  "LVY",  "LKYC", "LXAL", "LYKA", "LFZO", "LSGKP", "LSGAL",
                            "PKY4", "PTX1", "PTY1", "PTY2", "RBX1", "RCX1", "RBY1", "RCY1"})
        most += std::string(key) + "=1\n";
    for (const char* key :
         {"PDX2", "PDX3", "PEX1", "PEX2", "PEX3", "PEX4", "PKX2", "PKX3", "PHX1", "PHX2", "PVX1", "PVX2", "PDY2",
          "PDY3", "PEY1", "PEY2", "PEY3", "PEY4", "PKY3", "PKY6", "PHY1", "PHY2", "PHY3", "PVY1", "PVY2", "PVY3",
          "PVY4", "RBX2", "REX1", "REX2", "RHX1", "RBY2", "RBY3", "REY1", "REY2", "RHY1", "RHY2"})
        most += std::string(key) + "=.01\n";
    Bytes utf16{0xFF, 0xFE};
    for (const char letter : least) utf16.insert(utf16.end(), {static_cast<std::uint8_t>(letter), 0});
    return {{least.begin(), least.end()}, {most.begin(), most.end()}, utf16};
}

bool run_tyre(FuzzInput input) {
    const Result<Tyre> tyre = read_tyre(as_file(input, "tyre.tir"));
    if (!tyre) return false;
    for (const TyreSlip& slip :
         {TyreSlip{}, TyreSlip{10, -1}, TyreSlip{4000, 0.1F, 0.1F, 0.05F}, TyreSlip{1e5F, 5, -1.5F, -1}})
        promise(std::isfinite(glm::length(glm::dvec2(tyre_force_n(*tyre, slip)))), "a tyre's force is finite");
    ToyWorld toys;
    const CarId car = or_fail(toys.world.add_car({toy_model(), {{{0, 0, -5}}, {2, 0, 8}}}));
    Handling handling = handling_of(toys.world, car);
    handling.tyres.tyre = *tyre;
    or_fail(set_handling(toys.world, car, handling));
    set_controls(toys.world, car, {.throttle = 1, .steer = 1});
    toys.play(3);
    return true;
}

} // namespace

const FuzzTarget tyre_target{"tyre", tyre_seeds, run_tyre, change_written_number};

} // namespace crumple::test
