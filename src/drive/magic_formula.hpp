// The equations are PAC2002's, as in Pacejka, "Tire and Vehicle Dynamics", chapter 4.
#pragma once

#include <crumple/tyre.hpp>

namespace crumple::drive {

// What the surface, the set-up and any damage multiply a tyre's figures by.
struct GripScale {
    float peak = 1;
    float sliding = 1;
    float stiffness = 1;
};

// Vectors are (along, across), and a positive slip gives a positive force.
struct TyreResponse {
    // Force over slip. Unlike the force, it is still informative at zero slip, and it is never negative.
    Vec2 secant_n{0};
    float saturation = 0; // the slip, where the linear range would reach the peak force at 1
};

// A tyre's curves at one load and camber.
class TyreCurves {
public:
    // The saturation at which a typical tyre gives its most.
    static constexpr float peak_saturation = 2.6F;

    TyreCurves(const MagicFormula& formula, float nominal_load_n, float load_n, float camber_rad, GripScale scale);

    TyreResponse respond(Vec2 slip) const;
    Vec2 peak_n() const { return peak_n_; }
    Vec2 stiffness_n() const { return stiffness_n_; }
    // The slip across that would give the same force as the camber does.
    float camber_slip() const;
    // With the offsets that make a real tyre pull to one side. Takes and gives the signs of a .tir file.
    Vec2 measured_force_n(float slip_ratio, float tan_slip_angle) const;

private:
    Vec2 combined_weights(Vec2 slip) const;

    const MagicFormula& formula_;
    float load_n_;
    float overload_; // (load - nominal) / nominal
    float camber_rad_;
    float sliding_share_;
    float across_sign_; // of the force that a positive slip angle gives, which differs between conventions
    Vec2 peak_n_{0};
    Vec2 stiffness_n_{0};
};

// The slopes at zero slip, on tarmac.
Vec2 slip_stiffness_n(const MagicFormula& formula, float nominal_load_n, float load_n);

} // namespace crumple::drive
