// From a hit to the numbers that the kernels read.
#include "dent/shape.hpp"

#include "core/geometry.hpp"
#include "core/random.hpp"

#include <algorithm>
#include <bit>

namespace crumple {
namespace {

constexpr float farthest_vertex_m = 1e5F;
// Metal is felt this far in for each metre of depth. Above 1.5, no layer can be pushed through the next.
constexpr float reach_per_depth = 1.7F;
constexpr float reach_per_radius = 0.5F;
// Sheet cannot stretch into a well with steeper sides.
constexpr float radius_per_depth = 0.8F;
constexpr float straight_elongation = 1.25F;
constexpr float glancing_elongation = 1.1F;
constexpr float drag_per_shear = 0.55F;
constexpr float wavelengths_per_radius = 0.75F;

// The C library's pow differs between platforms. Square roots do not, and give one bit of the exponent each.
float power(float base, float exponent) {
    double result = 1;
    const auto whole = static_cast<int>(exponent);
    for (int count = 0; count < whole; ++count) result *= base;
    double left = static_cast<double>(exponent) - whole;
    double root = base;
    while (left > 0) {
        root = std::sqrt(root);
        left *= 2;
        if (left < 1) continue;
        result *= root;
        left -= 1;
    }
    return static_cast<float>(result);
}

Vec3 inward_direction(const DentHit& hit, const DentSite& site) {
    const Vec3 to_centre = direction_or(site.mesh_m.centre() - hit.point_m, direction_or(-site.outward, {0, 0, -1}));
    const Vec3 direction = direction_or(hit.direction, to_centre);
    // The centre decides, but for a thin or hollow mesh, where it lies nearly along the surface.
    constexpr float telling = 0.3F;
    float inwardness = glm::dot(direction, to_centre);
    const float by_normal = -glm::dot(direction, site.outward);
    if (std::abs(inwardness) < telling && std::abs(by_normal) > telling) inwardness = by_normal;
    return inwardness < 0 ? -direction : direction;
}

Vec2 across(const Dent& dent, Vec3 vector) {
    return {glm::dot(vector, dent.axes[0]), glm::dot(vector, dent.axes[1])};
}

void shape_footprint(const DentHit& hit, float radius_m, Dent& dent) {
    const Vec2 slide = across(dent, direction_or(hit.slide, Vec3(0)));
    const Vec2 along = hit.shear > 0 && glm::length(slide) > 1e-3F ? glm::normalize(slide) : Vec2(1, 0);
    const float elongation = straight_elongation + glancing_elongation * hit.shear;
    dent.to_rim = {along / (radius_m * elongation), Vec2(-along.y, along.x) / radius_m};
    dent.patch_low_m = hit.patch_low_m;
    dent.patch_high_m = hit.patch_high_m;
    dent.drag = (along.x * dent.axes[0] + along.y * dent.axes[1]) * (drag_per_shear * hit.shear);
}

// Folds grow quickly at first, and then hardly at all, however many hits share the depth.
void shape_folds(const DentHit& hit, const DentSettings& settings, const DentSite& site, float radius_m, Dent& dent) {
    const Bounds& girth_m = site.nearby_m.empty() ? site.mesh_m : site.nearby_m;
    const Vec3 half_m = 0.5F * girth_m.size();
    dent.middle_m = across(dent, girth_m.centre() - dent.point_m);
    dent.girth_m =
        glm::max(Vec2(glm::dot(half_m, glm::abs(dent.axes[0])), glm::dot(half_m, glm::abs(dent.axes[1]))), 0.05F);
    dent.wavelength_m = std::min(settings.wrinkle_m, radius_m / wavelengths_per_radius);
    Random random(hit.seed);
    for (int axis = 0; axis < 3; ++axis) dent.phases[axis] = random.unit();

    const float before_m = dent.before_m.x;
    const float after_m = dent.after_m.x;
    const auto growth = [&](float half_grown_m) {
        return settings.noise * (after_m / (after_m + half_grown_m) - before_m / (before_m + half_grown_m));
    };
    const float wavelength_m = dent.wavelength_m;
    dent.unevenness = 0.45F * settings.noise;
    dent.wrinkle_m = 0.3F * wavelength_m * growth(0.35F * wavelength_m);
    dent.fold_m = 0.32F * wavelength_m * growth(0.8F * wavelength_m);
    dent.ridge_m = 0.5F * settings.noise *
                   (std::clamp(after_m - 0.4F * wavelength_m, 0.0F, 1.5F * wavelength_m) -
                    std::clamp(before_m - 0.4F * wavelength_m, 0.0F, 1.5F * wavelength_m));
}

bool is_near(Vec3 point_m) {
    return is_finite(point_m) && glm::length(point_m) <= farthest_vertex_m;
}

} // namespace

std::array<Vec3, 2> patch_axes(Vec3 direction) {
    constexpr float steep = 0.9F;
    const Vec3 first =
        std::abs(direction.y) < steep ? Vec3(direction.z, 0, -direction.x) : Vec3(0, 0, 1) - direction * direction.z;
    const Vec3 unit = direction_or(first, {1, 0, 0});
    return {unit, glm::cross(direction, unit)};
}

Result<Dent> shape_dent(const DentHit& hit, const DentSettings& settings, const DentSite& site) {
    if (const Status valid = validate_dent_settings(settings); !valid) return valid.error();
    if (const Status valid = dent::check_hit(hit); !valid) return valid.error();
    if (site.mesh_m.empty() || !is_near(site.mesh_m.low) || !is_near(site.mesh_m.high))
        return Error{"a dent's site needs the bounds of its mesh"};
    const bool nearby_fits = site.nearby_m.empty() || (is_near(site.nearby_m.low) && is_near(site.nearby_m.high));
    if (!nearby_fits || !is_near(site.outward) || !is_near(site.offset_m) || !std::isfinite(site.softness))
        return Error{"a dent's site must be finite"};
    if (!(site.damage >= 0 && site.damage <= 1)) return Error{"a section's damage must be from 0 to 1"};

    Dent dent{.point_m = hit.point_m, .direction = inward_direction(hit, site)};
    dent.axes = patch_axes(dent.direction);
    dent.falloff = settings.falloff;
    dent.hit_cap_m = settings.hit_cap_m;
    dent.depth_m = settings.amplitude_m * hit.strength;
    if (settings.advanced) {
        dent.depth_m *= 1 + power(site.damage, settings.nonlinearity_exponent);
        dent.depth_m *= 1 + hit.shear * settings.shear_multiplier;
        dent.buckling = settings.buckling_amplification * site.damage;
    }
    // A hit past a cap keeps the shape of one that just reaches it, in place of a flat bottom with cliffs around it.
    const float cap_m = std::min(settings.hit_cap_m, settings.total_cap_m);
    dent.depth_m = std::min(dent.depth_m, cap_m / (1 + dent.buckling));
    const float added_m = std::min(dent.depth_m * (1 + dent.buckling) * std::max(site.softness, 1.0F), cap_m);
    if (!(added_m > 1e-5F)) return Dent{.point_m = dent.point_m, .direction = dent.direction, .axes = dent.axes};

    const float own_radius_m = hit.radius_m > 0 ? hit.radius_m : settings.radius_m;
    const auto profile_m = [&](float depth_m) {
        return Vec2(depth_m, reach_per_radius * own_radius_m + reach_per_depth * depth_m);
    };
    const float before_m = std::clamp(glm::dot(site.offset_m, dent.direction), 0.0F, settings.total_cap_m);
    dent.before_m = profile_m(before_m);
    dent.after_m = profile_m(before_m + added_m);
    dent.deepest_m = profile_m(settings.total_cap_m);
    const float radius_m = std::max(own_radius_m, radius_per_depth * std::min(dent.after_m.x, settings.total_cap_m));
    shape_footprint(hit, radius_m, dent);
    shape_folds(hit, settings, site, radius_m, dent);
    return dent;
}

float damage_after(float damage, float strength, float influence, const DentSettings& settings) {
    return settings.advanced ? std::min(damage + settings.accumulation_rate * strength * influence, 1.0F) : damage;
}

float DentRegion::weight_at(Vec3 point_m) const {
    const float distance_m = glm::distance(point_m, centre_m);
    if (distance_m <= radius_m) return 1;
    return distance_m < 1.5F * radius_m ? 1 - glm::smoothstep(radius_m, 1.5F * radius_m, distance_m) : 0;
}

namespace dent {

Bounds reach_m(const Dent& dent) {
    // The rim's half-axes are the rows over their squared lengths. The noise can draw it out, and never past this.
    const Vec2 first_m = dent.to_rim[0] / glm::dot(dent.to_rim[0], dent.to_rim[0]);
    const Vec2 second_m = dent.to_rim[1] / glm::dot(dent.to_rim[1], dent.to_rim[1]);
    const Vec2 rim_m = glm::sqrt(first_m * first_m + second_m * second_m) / (1 - 0.5F * dent.unevenness);
    return {{dent.patch_low_m - rim_m, -dent.after_m.y}, {dent.patch_high_m + rim_m, dent.after_m.y}};
}

Dent smoothed(Dent dent) {
    dent.unevenness = dent.wrinkle_m = dent.fold_m = dent.ridge_m = 0;
    return dent;
}

Status check_hit(const DentHit& hit) {
    if (!is_near(hit.point_m) || !is_near(hit.direction) || !is_near(hit.slide))
        return Error{"a hit's point, direction and slide must be finite, and no longer than 100 km"};
    if (!(hit.strength >= 0 && hit.strength <= 1e6F)) return Error{"a hit's strength must be from 0 to a million"};
    if (!(hit.shear >= 0 && hit.shear <= 1)) return Error{"a hit's shear must be from 0 to 1"};
    if (!(hit.radius_m == 0 || (hit.radius_m >= 0.001F && hit.radius_m <= 100)))
        return Error{"a hit's radius must be from 1 mm to 100 m, or 0 for the settings'"};
    if (!is_near({hit.patch_low_m, 0}) || !is_near({hit.patch_high_m, 0}) || hit.patch_low_m.x > hit.patch_high_m.x ||
        hit.patch_low_m.y > hit.patch_high_m.y)
        return Error{"a hit's patch must be finite, and run from low to high"};
    if (!(hit.speed_mps >= 0) || !std::isfinite(hit.time_s))
        return Error{"a hit's speed must be 0 or more, and its time finite"};
    return {};
}

Status check_dent(const Dent& dent) {
    const auto numbers = std::bit_cast<std::array<float, sizeof(Dent) / sizeof(float)>>(dent);
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
        return Error{"a dent must be finite"};
    const float least_m =
        std::min({dent.before_m.y, dent.after_m.y, dent.deepest_m.y, dent.girth_m.x, dent.girth_m.y, dent.wavelength_m,
                  dent.after_m.x - dent.before_m.x, glm::length(dent.to_rim[0]), glm::length(dent.to_rim[1])});
    return dent.depth_m == 0 || least_m > 0 ? Status() : Error{"a dent must come from shape_dent or from a hit"};
}

} // namespace dent
} // namespace crumple
