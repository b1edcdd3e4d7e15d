#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

namespace crumple::stock {
namespace {

// The space between the firewall, the radiator, the floor and the bonnet.
struct Bay {
    float rear_m;
    float front_m;
    float floor_m;
    float top_m;
    float wall_m; // x

    // `across` is a share of the half width, `up` of the height, and `along` of the length from the firewall.
    Vec3 at(float across, float up, float along) const {
        return {across * wall_m, glm::mix(floor_m, top_m, up), glm::mix(rear_m, front_m, along)};
    }
    float height_m() const { return top_m - floor_m; }
};

void add_engine(Assembly& car, const Surface& surface, const Bay& bay) {
    const auto add = [&](Finish finish, const Mesh& mesh) { car.add("engine", finish, tucked_inside(surface, mesh)); };
    const Vec3 head = bay.at(-0.12F, 0.84F, 0.48F);
    add(Finish::engine_metal, rounded_box(bay.at(-0.12F, 0.43F, 0.48F), {0.54F, 0.76F * bay.height_m(), 0.32F}, 0.04F));
    add(Finish::engine_metal,
        moved(lathe({{0, 0.19F}, {0.2F, 0.15F}, {0.27F, 0.09F}, {0.27F, 0}}, 10), bay.at(0.37F, 0.38F, 0.48F)));
    add(Finish::plastic, rounded_box(head, {0.52F, 0.1F, 0.3F}, 0.035F));
    for (const float z : {-0.07F, 0.0F, 0.07F})
        add(Finish::alloy, box(head + Vec3(0, 0.05F, z), {0.38F, 0.012F, 0.022F}));
    for (const float x : {-0.18F, -0.06F, 0.06F, 0.18F}) {
        const Vec3 port = head + Vec3(x, -0.04F, 0.13F);
        add(Finish::engine_metal,
            tube({port, port + Vec3(0, -0.01F, 0.08F), port + Vec3(0, -0.08F, 0.12F), port + Vec3(0, -0.24F, 0.06F)},
                 0.026F, 5));
    }
    add(Finish::rubber,
        tube({head + Vec3(0.24F, -0.02F, 0.05F), bay.at(0.6F, 0.8F, 0.62F), bay.at(0.72F, 0.72F, 0.78F)}, 0.036F));
    add(Finish::plastic, rounded_box(bay.at(0.72F, 0.66F, 0.8F), {0.22F, 0.16F, 0.18F}, 0.025F));
}

void add_structure(Assembly& car, const Surface& surface, const Bay& bay) {
    const Design& design = surface.design();
    const auto add_pair = [&](Finish finish, const Mesh& mesh) {
        car.add_pair("engine_bay", finish, tucked_inside(surface, mesh));
    };
    car.declare("engine_bay", "body");
    car.add_pair(
        "engine_bay", Finish::underseal,
        partition(surface, {{bay.rear_m, bay.floor_m - 0.04F}, {bay.rear_m, design.hull.deck_m(bay.rear_m) - 0.06F}}));
    const float rail_m = bay.floor_m + 0.24F;
    add_pair(Finish::steel, box({bay.wall_m - 0.04F, rail_m, 0.5F * (bay.rear_m + bay.front_m) + 0.04F},
                                {0.07F, 0.1F, bay.front_m - bay.rear_m + 0.06F}));
    const float arch_top_m = design.wheels.radius_m + design.wheels.arch_radius_m;
    const Mesh tower = turned(lathe({{-0.04F, 0.11F}, {0.08F, 0.085F}, {0.09F, 0}}, 8), z_axis, 0.5F * pi);
    add_pair(Finish::steel, moved(tower, {bay.wall_m + 0.03F, arch_top_m + 0.02F, design.wheels.front_axle_m - 0.05F}));
    car.add("engine_bay", Finish::gloss_black,
            tucked_inside(surface, box(bay.at(0.7F, 0.8F, 0.24F), {0.17F, 0.18F, 0.24F})));
    car.add("engine_bay", Finish::white_plastic,
            tucked_inside(surface, rounded_box(bay.at(-0.7F, 0.85F, 0.16F), {0.16F, 0.12F, 0.11F}, 0.025F)));
}

void add_radiator(Assembly& car, const Surface& surface, const Bay& bay) {
    const float top_m = surface.design().hull.deck_m(bay.front_m) - 0.12F;
    const float height_m = top_m - bay.floor_m - 0.03F;
    const Vec3 centre{0, top_m - 0.5F * height_m, bay.front_m};
    const auto add = [&](Finish finish, const Mesh& mesh) {
        car.add("radiator", finish, tucked_inside(surface, mesh));
    };
    add(Finish::plastic, box(centre, {0.84F, height_m, 0.05F}));
    constexpr int fins = 8;
    for (int fin = 0; fin < fins; ++fin) {
        const float y = (float(fin) + 0.5F - 0.5F * fins) * (height_m - 0.04F) / fins;
        add(Finish::steel, box(centre + Vec3(0, y, 0.02F), {0.76F, 0.6F * height_m / fins, 0.02F}));
    }
    add(Finish::rubber,
        tube({centre + Vec3(-0.3F, 0.4F * height_m, 0), bay.at(-0.75F, 0.75F, 0.8F), bay.at(-0.62F, 0.7F, 0.55F)},
             0.02F, 5));
}

} // namespace

void add_engine_bay(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const float axle_m = design.wheels.front_axle_m;
    const Bay bay{.rear_m = design.cabin.firewall_m,
                  .front_m = design.hull.nose.reach_m - 0.25F,
                  .floor_m = design.hull.floor_m(axle_m) + 0.05F,
                  .top_m = design.hull.deck_m(axle_m + 0.25F) - 0.07F,
                  .wall_m = well_wall_m(design.wheels)};
    add_engine(car, surface, bay);
    add_structure(car, surface, bay);
    add_radiator(car, surface, bay);
}

} // namespace crumple::stock
