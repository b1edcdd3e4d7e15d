#include "benchmark.hpp"

#include <crumple/painter.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 25;
constexpr float radius_m = 0.5F;

// In the middle of the left side, where the bodywork fills a stamp.
PaintMark door_dent(const CarModel& car, float mark_radius_m) {
    return {.centre_m = {car.bounds_m.high.x, 0.45F * car.bounds_m.high.y, 0},
            .outward = {1, 0, 0},
            .radius_m = mark_radius_m};
}

struct Trial {
    const Painter& painter;
    PaintMark mark;
    SharedPaintMap map;
    int texels = 0;

    double draw_us() {
        return time_us([&] {
            const Result<DrawnMark> drawn = painter.draw(map, mark);
            if (!drawn) return;
            map = drawn->map;
            texels = drawn->texels;
        });
    }
    double least_us() {
        double least = draw_us();
        for (int round = 1; round < rounds; ++round) least = std::min(least, draw_us());
        return least;
    }
};

// The same car in one corner of a map of four times the area, so that a stamp covers the same texels.
Result<Painter> painter_with_spare_map(const CarModel& car) {
    CarModel cornered = car;
    cornered.atlas_size *= 2;
    for (CarMesh& mesh : cornered.meshes) {
        for (Vec2& uv : mesh.atlas_uvs) uv *= 0.5F;
    }
    return Painter::create(cornered);
}

Result<Measurement> stamp(const Subject& subject) {
    const CarModel& car = *subject.sedan;
    std::optional<Result<Painter>> created;
    const double create_us = time_us([&] { created = Painter::create(car); });
    const Result<Painter> roomy = painter_with_spare_map(car);
    if (!*created) return created->error();
    if (!roomy) return roomy.error();
    const Painter& painter = **created;

    Trial dent{painter, door_dent(car, radius_m)};
    const double first_us = dent.draw_us();
    painter.prepare();
    // What a painter with no tiles does before it shades anything: find the mark among all the map's texels.
    const std::size_t map_texels = static_cast<std::size_t>(painter.map_size()) * painter.map_size();
    std::vector<Vec3> positions_m;
    for (std::size_t mesh = 0; positions_m.size() < map_texels; mesh = (mesh + 1) % car.meshes.size()) {
        const std::vector<Vec3>& own_m = car.meshes[mesh].surface.positions;
        positions_m.insert(positions_m.end(), own_m.begin(), own_m.end());
    }
    positions_m.resize(map_texels);
    volatile std::ptrdiff_t found = 0;
    const auto is_inside = [&](Vec3 position_m) {
        return glm::dot(position_m - dent.mark.centre_m, position_m - dent.mark.centre_m) < radius_m * radius_m;
    };
    Measurement measurement = race(
        rounds, [&] { return dent.draw_us(); },
        [&] { return time_us([&] { found = std::ranges::count_if(positions_m, is_inside); }); });
    measurement.baseline = "only testing a position for every texel of the map against the stamp, and shading none";

    Trial small{painter, door_dent(car, radius_m / 2)};
    Trial scratch{painter, scrape_mark(dent.mark.centre_m, {1, 0, 0}, {0, 0, heaviest_scrape_mps}, 0)};
    measurement.figures["half_radius_us"] = small.least_us();
    measurement.figures["half_radius_texels"] = small.texels;
    measurement.figures["texels"] = dent.texels;
    measurement.figures["four_times_the_map_us"] = Trial{*roomy, dent.mark}.least_us();
    measurement.figures["scratch_us"] = scratch.least_us();
    measurement.figures["first_mark_us"] = create_us + first_us;
    measurement.figures["full_table_bytes"] = static_cast<double>(painter.memory_bytes());
    return measurement;
}

const Registration registration("paint_stamp", stamp);

} // namespace
} // namespace crumple::bench
