#include "drive/magic_formula.hpp"

#include "core/trig.hpp"
#include "drive/units.hpp"

namespace crumple::drive {
namespace {

// The fits hold only so far; past these the tyre keeps its last figures.
constexpr float most_overload = 1.5F;
constexpr float most_fitted_camber_rad = 0.26F;
constexpr float least_friction = 1e-3F;
constexpr float least_stiffness_n = 1e-3F;
constexpr float full_slide_saturation = 11;
constexpr float default_nominal_load_n = 4000;

float overload_of(float nominal_load_n, float load_n) {
    return std::min(load_n / nominal_load_n - 1, most_overload);
}

// A Padé approximant, within 0.15% for the arguments of up to 1 that tyres have.
float small_exp(float x) {
    return (12 + x * (6 + x)) / (12 - x * (6 - x));
}

float magic_angle(float shape, float curvature, float x) {
    return shape * trig::atan(x - std::min(curvature, 1.0F) * (x - trig::atan(x)));
}

// Force over slip, as a share of the slope at zero.
float secant_share(float shape, float curvature, float saturation) {
    constexpr float linear_below = 1e-2F;
    if (saturation < linear_below) return 1;
    return std::max(0.0F, trig::sin(magic_angle(shape, curvature, saturation / shape))) / saturation;
}

float cos_atan(float x) {
    return 1 / std::sqrt(1 + x * x);
}

float weight(float stiffness, float shape, float curvature, float other_slip, float shift) {
    const auto hill = [&](float slip) { return trig::cos(magic_angle(shape, curvature, stiffness * slip)); };
    constexpr float least = 0.02F;
    return std::max(least, hill(other_slip + shift) / std::max(least, hill(shift)));
}

} // namespace

Vec2 slip_stiffness_n(const MagicFormula& formula, float nominal_load_n, float load_n) {
    const float overload = overload_of(nominal_load_n, load_n);
    const float along_n = load_n * (formula.pkx1 + formula.pkx2 * overload) * small_exp(formula.pkx3 * overload);
    const float share = load_n / (formula.pky2 * nominal_load_n);
    return {along_n, std::abs(formula.pky1 * nominal_load_n * trig::sin(formula.pky4 * trig::atan(share)))};
}

TyreCurves::TyreCurves(const MagicFormula& formula, float nominal_load_n, float load_n, float camber_rad,
                       GripScale scale)
    : formula_(formula),
      load_n_(load_n),
      overload_(overload_of(nominal_load_n, load_n)),
      camber_rad_(within(camber_rad, most_fitted_camber_rad)),
      sliding_share_(scale.sliding / std::max(scale.peak, least_friction)),
      across_sign_(std::copysign(1.0F, formula.pky1 * formula.pky2)) {
    const Vec2 friction{(formula.pdx1 + formula.pdx2 * overload_) * (1 - formula.pdx3 * square(camber_rad_)),
                        std::abs(formula.pdy1 + formula.pdy2 * overload_) * (1 - formula.pdy3 * square(camber_rad_))};
    peak_n_ = glm::max(friction * scale.peak, least_friction) * load_n;
    stiffness_n_ = slip_stiffness_n(formula, nominal_load_n, load_n) * scale.stiffness;
    stiffness_n_.y *= 1 - formula.pky3 * std::abs(camber_rad_);
    stiffness_n_ = glm::max(stiffness_n_, least_stiffness_n);
}

Vec2 TyreCurves::combined_weights(Vec2 slip) const {
    const MagicFormula& f = formula_;
    const float ratio = slip.x;
    const float angle = across_sign_ * slip.y;
    return {weight(f.rbx1 * cos_atan(f.rbx2 * ratio), f.rcx1, f.rex1 + f.rex2 * overload_, angle, f.rhx1),
            weight(f.rby1 * cos_atan(f.rby2 * (angle - f.rby3)), f.rcy1, f.rey1 + f.rey2 * overload_, ratio,
                   f.rhy1 + f.rhy2 * overload_)};
}

TyreResponse TyreCurves::respond(Vec2 slip) const {
    const MagicFormula& f = formula_;
    const Vec2 curvature{
        (f.pex1 + overload_ * (f.pex2 + overload_ * f.pex3)) * (1 - f.pex4 * std::copysign(1.0F, slip.x)),
        (f.pey1 + f.pey2 * overload_) *
            (1 - (f.pey3 + f.pey4 * camber_rad_) * std::copysign(1.0F, across_sign_ * slip.y))};
    const Vec2 own_saturation = glm::abs(slip) * stiffness_n_ / peak_n_;
    const float saturation = glm::length(own_saturation);
    // Without measured weights, each direction is as far along its curve as both slips together take it.
    const bool weighted = f.rbx1 != 0 && f.rby1 != 0;
    const Vec2 reached = weighted ? own_saturation : Vec2(saturation);
    Vec2 share{secant_share(f.pcx1, curvature.x, reached.x), secant_share(f.pcy1, curvature.y, reached.y)};
    if (weighted) share *= combined_weights(slip);
    share *= glm::mix(1.0F, sliding_share_, ramp(peak_saturation, full_slide_saturation, saturation));
    return {share * stiffness_n_, saturation};
}

float TyreCurves::camber_slip() const {
    const float thrust_n = load_n_ * (formula_.pvy3 + formula_.pvy4 * overload_) * camber_rad_;
    // Thrust fades with the road's grip, as its stiffness does.
    const float grip = std::min(1.0F, peak_n_.y / load_n_);
    return across_sign_ * formula_.phy3 * camber_rad_ + grip * thrust_n / stiffness_n_.y;
}

Vec2 TyreCurves::measured_force_n(float slip_ratio, float tan_slip_angle) const {
    const MagicFormula& f = formula_;
    const Vec2 slip{slip_ratio + f.phx1 + f.phx2 * overload_,
                    across_sign_ * (tan_slip_angle + f.phy1 + f.phy2 * overload_ + f.phy3 * camber_rad_)};
    const Vec2 offset{f.pvx1 + f.pvx2 * overload_,
                      f.pvy1 + f.pvy2 * overload_ + (f.pvy3 + f.pvy4 * overload_) * camber_rad_};
    return respond(slip).secant_n * slip + offset * load_n_;
}

} // namespace crumple::drive

namespace crumple {

Vec2 tyre_force_n(const Tyre& tyre, const TyreSlip& slip) {
    if (!(slip.load_n > 0)) return Vec2(0);
    constexpr float nearly_sideways_rad = 1.57F;
    const float angle_rad = drive::within(slip.angle_rad, nearly_sideways_rad);
    const float nominal_load_n = tyre.nominal_load_n > 0 ? tyre.nominal_load_n : drive::default_nominal_load_n;
    return drive::TyreCurves(tyre.formula, nominal_load_n, slip.load_n, slip.camber_rad, {})
        .measured_force_n(slip.ratio, trig::sin(angle_rad) / trig::cos(angle_rad));
}

} // namespace crumple
