// What a body's proportions say about its class, its true size, its mass and its cabin.
#include "bake/understand/silhouette.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

struct Typical {
    Vec3 size_m; // width, height, length
    float mass_kg;
    float front_weight_share;
};

// Estimates for an unladen vehicle of each class, in the order of VehicleClass.
constexpr std::array<Typical, 8> typicals{{
    {{1.76F, 1.48F, 4.05F}, 1180, 0.61F},
    {{1.81F, 1.44F, 4.55F}, 1400, 0.57F},
    {{1.92F, 1.24F, 4.45F}, 1450, 0.52F},
    {{1.89F, 1.72F, 4.60F}, 1800, 0.55F},
    {{1.95F, 1.82F, 5.35F}, 2100, 0.58F},
    {{1.98F, 2.10F, 5.10F}, 2000, 0.57F},
    {{2.40F, 2.90F, 7.20F}, 5500, 0.52F},
    {{2.55F, 3.10F, 11.8F}, 11500, 0.36F},
}};

const Typical& typical(VehicleClass vehicle_class) {
    return typicals.at(static_cast<std::size_t>(vehicle_class));
}

// How many times larger than this a typical vehicle of its class is. Length counts double: toys keep it least well,
// but it is what a driver and a crash notice most.
float shortfall(Vec3 size, VehicleClass vehicle_class) {
    const Vec3 ratios = typical(vehicle_class).size_m / size;
    return std::sqrt(ratios.z * std::sqrt(ratios.x * ratios.y));
}

bool fits_on_a_road(Vec3 size_m) {
    return size_m.z > 2.62F && size_m.z < 19 && size_m.x > 1.25F && size_m.x < 3.2F;
}

} // namespace

VehicleClass guess_class(const Silhouette& shape, const std::vector<Disc>& wheels) {
    const Vec3 size = shape.size();
    const float tallness = size.y / size.x;
    const float slenderness = size.z / size.x;
    const float roof_share = shape.roof_front() - shape.roof_rear();
    const bool heavy_axles = wheels.size() > 4 || std::ranges::any_of(wheels, &Disc::dual);
    const bool small_wheels = size.y > 7.2F * wheels.front().radius;
    if (slenderness > 3.3F && tallness > 0.95F && roof_share > 0.85F) return VehicleClass::bus;
    if (tallness > 0.95F && (heavy_axles || (small_wheels && slenderness > 3))) return VehicleClass::truck;

    const bool open_bed = shape.mean_hollow(0.07F, 0.23F) > 0.1F && shape.roof_rear() > 0.2F;
    const bool covered_bed = shape.roof_rear() > 0.29F && shape.mean_height(0.2F, 0.27F) < 0.75F && tallness > 0.86F;
    if ((open_bed && tallness > 0.7F) || covered_bed) return VehicleClass::pickup;

    const bool square_tail = shape.mean_height(0.06F, 0.12F) > 0.8F;
    if (square_tail && tallness > 0.95F && (roof_share > 0.64F || tallness > 1.1F)) return VehicleClass::van;
    if (tallness < 0.7F) return VehicleClass::sports;
    if (square_tail && tallness > 0.9F) return VehicleClass::suv;
    const bool short_tail = shape.mean_height(0.1F, 0.16F) > 0.82F;
    return short_tail && slenderness < 2.45F ? VehicleClass::hatchback : VehicleClass::sedan;
}

ScaleGuess guess_scale(Vec3 size, VehicleClass vehicle_class) {
    const float estimate = shortfall(size, vehicle_class);
    const auto within = [&](float scale, float factor) {
        return fits_on_a_road(size * scale) && estimate < scale * factor && scale < estimate * factor;
    };
    if (within(1, 1.42F)) return {1, "metres", !within(1, 1.25F)};
    constexpr std::array<ScaleGuess, 5> units{{{0.01F, "centimetres"},
                                               {0.001F, "millimetres"},
                                               {0.0254F, "inches"},
                                               {0.3048F, "feet"},
                                               {100, "hundreds of metres"}}};
    for (const ScaleGuess& unit : units) {
        if (within(unit.scale, 1.2F)) return unit;
    }
    return {estimate};
}

float guess_mass_kg(Vec3 size_m, VehicleClass vehicle_class) {
    // A car is a shell, so its mass follows its area rather than its volume.
    const float linear = 1 / shortfall(size_m, vehicle_class);
    constexpr float step_kg = 10;
    return std::max(step_kg, step_kg * std::round(typical(vehicle_class).mass_kg * linear * linear / step_kg));
}

float guess_front_weight_share(VehicleClass vehicle_class, bool rear_engine) {
    constexpr float with_rear_engine = 0.42F;
    const float usual = typical(vehicle_class).front_weight_share;
    return rear_engine ? std::min(usual, with_rear_engine) : usual;
}

CabinExtent guess_cabin(const Silhouette& shape, VehicleClass vehicle_class, const std::vector<Disc>& wheels) {
    const Disc& front = wheels.front();
    const float length_m = shape.size().z;
    const float rear_axle_m = wheels.back().centre.z;
    CabinExtent cabin;
    // A truck's roof may be that of its box, behind a lower cab.
    const float roof_front_m = shape.z_at(shape.roof_front());
    const bool tall_nose = shape.height_at(shape.share_at(front.centre.z + front.radius)) > 0.62F;
    if (roof_front_m > front.centre.z || (vehicle_class == VehicleClass::truck && tall_nose)) {
        cabin.front_m = shape.z_at(1) - std::min(0.1F * length_m, 0.6F); // the driver sits over the front axle
    } else {
        const float nearest_m = std::min(front.radius, 0.07F * length_m);
        const float farthest_m = shape.size().y < shape.size().x ? 0.22F * length_m : 1.3F * nearest_m;
        cabin.front_m =
            std::clamp(shape.z_at(shape.foot_of_glass(true)), front.centre.z - farthest_m, front.centre.z - nearest_m);
    }
    const float roof_rear_m = shape.z_at(shape.roof_rear());
    const float shortest_m = std::min(0.25F * length_m, 1.0F);
    switch (vehicle_class) {
        case VehicleClass::bus:
            cabin.rear_m = shape.z_at(0.1F);
            break;
        case VehicleClass::pickup:
            cabin.rear_m = std::max(rear_axle_m, roof_rear_m);
            break;
        case VehicleClass::truck:
            cabin.rear_m = roof_front_m < cabin.front_m - 0.5F * shortest_m
                               ? roof_front_m
                               : std::max(roof_rear_m, cabin.front_m - 0.25F * length_m);
            break;
        default:
            cabin.rear_m = std::max(rear_axle_m + 0.02F * length_m, roof_rear_m - 0.08F * length_m);
    }
    cabin.rear_m = std::min(cabin.rear_m, cabin.front_m - shortest_m);
    return cabin;
}

} // namespace crumple::bake
