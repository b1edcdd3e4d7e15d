// Pacejka's Magic Formula tyre.
#pragma once

#include <crumple/result.hpp>
#include <crumple/surfaces.hpp>

#include <filesystem>

namespace crumple {

enum class TyreKind : std::uint8_t { all_season, sport, off_road, winter };

// The force coefficients of PAC2002, under their usual names, with any scaling factors already applied.
struct MagicFormula {
    // Along the wheel: shape, peak, curvature, stiffness and offsets.
    float pcx1 = 0, pdx1 = 0, pdx2 = 0, pdx3 = 0, pex1 = 0, pex2 = 0, pex3 = 0, pex4 = 0;
    float pkx1 = 0, pkx2 = 0, pkx3 = 0, phx1 = 0, phx2 = 0, pvx1 = 0, pvx2 = 0;
    // Across it.
    float pcy1 = 0, pdy1 = 0, pdy2 = 0, pdy3 = 0, pey1 = 0, pey2 = 0, pey3 = 0, pey4 = 0;
    float pky1 = 0, pky2 = 0, pky3 = 0, pky4 = 2;
    float phy1 = 0, phy2 = 0, phy3 = 0, pvy1 = 0, pvy2 = 0, pvy3 = 0, pvy4 = 0;
    // Combined slip. Without these, the two directions share their grip on an ellipse.
    float rbx1 = 0, rbx2 = 0, rcx1 = 0, rex1 = 0, rex2 = 0, rhx1 = 0;
    float rby1 = 0, rby2 = 0, rby3 = 0, rcy1 = 0, rey1 = 0, rey2 = 0, rhy1 = 0, rhy2 = 0;

    bool operator==(const MagicFormula&) const = default;
};

struct Tyre {
    MagicFormula formula;
    float nominal_load_n = 0;        // zero sizes the tyre to whatever load its wheel carries at rest
    float relaxation_along_m = 0.3F; // how far it rolls while force builds up
    float relaxation_across_m = 0.45F;
    std::array<float, surface_class_count> affinity{1, 1, 1, 1, 1, 1}; // multiplies grip, by SurfaceClass

    bool operator==(const Tyre&) const = default;
};

Tyre stock_tyre(TyreKind kind);

// Reads a PAC2002, MF 5.2 or MF 6 property file. Part of crumple::formats.
Result<Tyre> read_tyre(const std::filesystem::path& tir_file);

// Signs are those of .tir files: x is forward and y to the left.
struct TyreSlip {
    float load_n = 0;
    float ratio = 0;      // -1 when locked, positive under power
    float angle_rad = 0;  // positive when the wheel drifts to the left, up to a right angle
    float camber_rad = 0; // positive when the top leans to the right
};

// The force (forward, left) in steady rolling on tarmac, as a test machine would measure it.
Vec2 tyre_force_n(const Tyre& tyre, const TyreSlip& slip);

} // namespace crumple
