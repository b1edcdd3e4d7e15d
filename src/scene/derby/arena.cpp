#include "scene/derby/arena.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"
#include "scene/yaw.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple {
namespace scene {
namespace {

constexpr float least_radius_m = 22;
constexpr Vec3 wall_block_m{5, 1.3F, 1.5F};
constexpr float wall_friction = 0.3F;
constexpr Vec3 pedestrian_m{0.46F, 1.75F, 0.24F};
constexpr float pedestrian_kg = 70;
constexpr float parking_gap_m = 2.5F; // between any two cars at the start, whichever way they face
constexpr float wreck_settling_s = 3;

constexpr std::array<Vec3, 12> paints = {{{0.62F, 0.03F, 0.02F},
                                          {0.02F, 0.14F, 0.6F},
                                          {0.85F, 0.6F, 0.02F},
                                          {0.03F, 0.33F, 0.06F},
                                          {0.8F, 0.8F, 0.78F},
                                          {0.85F, 0.2F, 0.01F},
                                          {0.2F, 0.03F, 0.42F},
                                          {0.02F, 0.45F, 0.5F},
                                          {0.03F, 0.03F, 0.035F},
                                          {0.8F, 0.16F, 0.38F},
                                          {0.36F, 0.62F, 0.04F},
                                          {0.22F, 0.42F, 0.8F}}};

Vec3 along(float heading_rad, float distance_m) {
    return {distance_m * trig::sin(heading_rad), 0, distance_m * trig::cos(heading_rad)};
}

// Of the circle that holds any of the cars.
float car_span_m(const DerbyDef& def) {
    float span_m = 0;
    for (const SharedCarModel& model : def.models) {
        if (model) span_m = std::max(span_m, glm::length(Vec2(model->bounds_m.size().x, model->bounds_m.size().z)));
    }
    return span_m;
}

// The cars start on rings, this far from the next ring and from their neighbours.
float pitch_m(const DerbyDef& def) {
    return std::max(std::sqrt(def.area_per_car_m2), car_span_m(def) + parking_gap_m);
}

int room_on_ring(float radius_m, float pitch_m) {
    return radius_m < 0.6F * pitch_m ? 0 : static_cast<int>(2 * pi * radius_m / pitch_m);
}

// Outermost first.
std::vector<float> ring_radii_m(float arena_m, float pitch_m) {
    std::vector<float> radii_m;
    for (float radius_m = arena_m - 0.6F * pitch_m; room_on_ring(radius_m, pitch_m) > 0;) {
        radii_m.push_back(radius_m);
        radius_m -= pitch_m;
    }
    return radii_m;
}

int room_in_arena(float arena_m, float pitch_m) {
    int room = 0;
    for (const float radius_m : ring_radii_m(arena_m, pitch_m)) room += room_on_ring(radius_m, pitch_m);
    return room;
}

void add_wall(Scene& scene, float radius_m) {
    const int blocks = 2 * static_cast<int>(std::ceil(pi * radius_m / wall_block_m.x));
    const float step_rad = 2 * pi / static_cast<float>(blocks);
    // Long enough to meet at their backs, so that there is no gap.
    const Box block{{1.01F * step_rad * (radius_m + wall_block_m.z), wall_block_m.y, wall_block_m.z}};
    const auto look = std::make_shared<const Shape>(block);
    for (int index = 0; index < blocks; ++index) {
        const float heading_rad = step_rad * static_cast<float>(index);
        // Overlapping tops at one height would flicker.
        const float sunk_m = index % 2 == 0 ? 0 : 0.02F;
        const Vec3 centre_m =
            along(heading_rad, radius_m + block.size_m.z / 2) + Vec3(0, block.size_m.y / 2 - sunk_m, 0);
        scene.props.push_back({.body = {block, {{centre_m, yawed(heading_rad)}}, Motion::fixed, 0, wall_friction},
                               .colour = index % 2 == 0 ? Vec3(0.7F) : Vec3(0.5F, 0.04F, 0.03F),
                               .look = look});
    }
}

void add_block(TriangleMesh& mesh, Vec3 centre_m, Vec3 size_m) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices_m.size());
    for (const float z : {-0.5F, 0.5F}) {
        for (const float y : {-0.5F, 0.5F}) {
            for (const float x : {-0.5F, 0.5F}) mesh.vertices_m.push_back(centre_m + Vec3(x, y, z) * size_m);
        }
    }
    for (const std::uint32_t corner :
         {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3})
        mesh.indices.push_back(first + corner);
}

// A dummy that fills the pedestrian's box.
Shape figure() {
    TriangleMesh mesh;
    add_block(mesh, {0, 0.76F, 0}, {0.17F, 0.23F, 0.19F});
    add_block(mesh, {0, 0.62F, 0}, {0.08F, 0.08F, 0.08F});
    add_block(mesh, {0, 0.28F, 0}, {0.32F, 0.62F, pedestrian_m.z});
    for (const float side : {-1.0F, 1.0F}) {
        add_block(mesh, {0.21F * side, 0.25F, 0}, {0.08F, 0.66F, 0.1F});
        add_block(mesh, {0.095F * side, -0.45F, 0}, {0.13F, 0.85F, 0.16F});
    }
    return mesh;
}

SceneProp loose_prop(int index, const Pose& place) {
    constexpr Cylinder drum{0.3F, 0.9F};
    constexpr Box crate{Vec3(0.8F)};
    const auto lifted = [&](float height_m) { return BodyState{place * Pose{{0, height_m / 2, 0}}}; };
    if (index % 2 == 0)
        return {.body = {drum, lifted(drum.height_m), Motion::dynamic, 30}, .colour = {0.03F, 0.16F, 0.5F}};
    return {.body = {crate, lifted(crate.size_m.y), Motion::dynamic, 35}, .colour = {0.45F, 0.28F, 0.11F}};
}

// Returns the places between the cars, where something else can stand.
std::vector<Vec3> add_cars(Scene& scene, const DerbyDef& def, float arena_m, Random& random) {
    constexpr int gaps_per_car = 4;
    const float pitch = pitch_m(def);
    std::vector<Vec3> gaps_m;
    int cars_left = def.cars;
    int room_left = room_in_arena(arena_m, pitch);
    for (const float radius_m : ring_radii_m(arena_m, pitch)) {
        const int room = room_on_ring(radius_m, pitch);
        const int count = (cars_left * room + room_left - 1) / room_left;
        const bool is_outermost = cars_left == def.cars;
        cars_left -= count;
        room_left -= room;
        for (int place = 0; place < count; ++place) {
            // The first car stands at -Z and faces +Z, as in any other scene.
            const float step_rad = 2 * pi / static_cast<float>(count);
            const float bearing_rad = step_rad * static_cast<float>(place) - pi;
            // If all faced the middle, they would meet there in one heap.
            const float heading_rad = is_outermost ? bearing_rad + pi : random.between(-pi, pi);
            const std::size_t index = scene.cars.size();
            scene.cars.push_back({{def.models[index % def.models.size()],
                                   {{along(bearing_rad, radius_m), yawed(heading_rad)}},
                                   paints[(index + index / paints.size()) % paints.size()],
                                   def.damage}});
            for (int gap = 0; gap < gaps_per_car; ++gap) {
                const float inward_m = pitch / 2 - 1.2F * static_cast<float>(gap);
                gaps_m.push_back(along(bearing_rad + step_rad / 2, radius_m - inward_m));
            }
        }
    }
    return gaps_m;
}

void add_loose_things(Scene& scene, const DerbyDef& def, std::vector<Vec3> places_m, Random& random) {
    const auto share_of_cars = [&](float per_car) {
        return static_cast<int>(std::lround(per_car * static_cast<float>(def.cars)));
    };
    const int props = share_of_cars(def.props_per_car);
    const int things = props + share_of_cars(def.pedestrians_per_car);
    for (int index = 0; index < things; ++index) {
        std::swap(places_m[random.below(static_cast<int>(places_m.size()))], places_m.back());
        const Pose place{places_m.back(), yawed(random.between(-pi, pi))};
        places_m.pop_back();
        scene.props.push_back(index < props ? loose_prop(index, place) : pedestrian(place));
    }
}

// Written so that NaN fails.
Status check_range(const char* name, float value, float low, float high) {
    if (value >= low && value <= high) return {};
    if (high == infinity) return Error{fmt::format("a derby's {} is {}, but must be at least {}", name, value, low)};
    return Error{fmt::format("a derby's {} is {}, but must be from {} to {}", name, value, low, high)};
}

} // namespace

SceneProp pedestrian(const Pose& feet) {
    static const auto look = std::make_shared<const Shape>(figure());
    return {.body = {Box{pedestrian_m}, {feet * Pose{{0, pedestrian_m.y / 2, 0}}}, Motion::dynamic, pedestrian_kg},
            .colour = {0.9F, 0.55F, 0.02F},
            .kind = BodyKind::pedestrian,
            .look = look};
}

Status check_derby(const DerbyDef& def) {
    if (def.models.empty() || std::ranges::count(def.models, nullptr) > 0)
        return Error{"a derby needs at least one model, and none may be null"};
    for (const Status& range :
         {check_range("number of cars", static_cast<float>(def.cars), 1, most_derby_cars),
          check_range("area_per_car_m2", def.area_per_car_m2, least_area_per_car_m2, most_area_per_car_m2),
          check_range("props_per_car", def.props_per_car, 0, most_props_per_car),
          check_range("pedestrians_per_car", def.pedestrians_per_car, 0, most_props_per_car),
          check_range("countdown_s", def.countdown_s, 0, longest_countdown_s),
          check_range("time_limit_s", def.time_limit_s, 1, infinity),
          check_range("stalled_s", def.stalled_s, 1, infinity),
          check_range("rejoin_after_s", def.rejoin_after_s, 0, infinity)}) {
        if (!range) return range;
    }
    return {};
}

Status add_derby(Scene& scene, const DerbyDef& def) {
    if (Status valid = check_derby(def); !valid) return valid;
    const float radius_m = arena_radius_m(def);
    Random random(def.seed);
    add_wall(scene, radius_m);
    add_loose_things(scene, def, add_cars(scene, def, radius_m, random), random);
    scene.duration_s = def.countdown_s + def.time_limit_s + wreck_settling_s;
    scene.derby = std::make_shared<const DerbyDef>(def);
    return {};
}

} // namespace scene

float arena_radius_m(const DerbyDef& def) {
    if (!scene::check_derby(def)) return 0;
    const float pitch_m = scene::pitch_m(def);
    float radius_m = std::max(scene::least_radius_m, pitch_m * std::sqrt(static_cast<float>(def.cars) / pi));
    while (scene::room_in_arena(radius_m, pitch_m) < def.cars) radius_m += 0.5F;
    return radius_m;
}

Result<Scene> derby_scene(const DerbyDef& def) {
    constexpr float margin_m = 1000;
    Scene made{.name = "Demolition derby",
               .props = {flat_ground(SurfaceId::dirt, 2 * (arena_radius_m(def) + margin_m))}};
    if (const Status added = scene::add_derby(made, def); !added) return added.error();
    return made;
}

} // namespace crumple
