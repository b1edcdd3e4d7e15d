#include "world/paint.hpp"
#include "world/paint_state.hpp"

#include <algorithm>

namespace crumple {

Status set_paint_settings(World& world, const PaintSettings& settings) {
    if (Status sound = validate_impact_severities(settings.severities); !sound) return sound;
    if (settings.pool_tiles < 0) return Error{"the paint pool's tiles must not be negative"};
    paint_of(WorldState::of(world)).settings = settings;
    return {};
}

PaintSettings paint_settings(const World& world) {
    return WorldState::of(world).paint ? WorldState::of(world).paint->settings : PaintSettings();
}

PaintCounts paint_counts(const World& world) {
    return WorldState::of(world).paint ? WorldState::of(world).paint->counts : PaintCounts();
}

std::vector<Scrape> ongoing_scrapes(const World& world) {
    constexpr double ongoing_s = 0.1;
    const WorldState& state = WorldState::of(world);
    std::vector<Scrape> scrapes;
    if (!state.paint) return scrapes;
    for (const TrackedScrape& tracked : state.paint->scrapes) {
        const Scrape& scrape = tracked.scrape;
        if (state.time_s - scrape.latest_s <= ongoing_s && state.find(scrape.car) != nullptr) scrapes.push_back(scrape);
    }
    std::ranges::stable_sort(scrapes, {}, &Scrape::start_s);
    return scrapes;
}

Status add_mark(World& world, CarId car, const PaintMark& mark) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (Status sound = validate_mark(mark); !sound) return sound;
    queue_mark(WorldState::of(world), *found, mark);
    return {};
}

Status respray(World& world, CarId car) {
    return set_paint_map(world, car, nullptr);
}

Status respray(World& world, CarId car, int part) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (part < 0 || part >= std::ssize(found->kind->model->parts))
        return Error{"the car has no part " + std::to_string(part) + " to respray"};
    respray_part(WorldState::of(world), *found, part);
    return {};
}

Status set_paint_map(World& world, CarId car, const SharedPaintMap& map) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (map) {
        const Result<Painter>& painter = painter_of(*found);
        if (!painter) return painter.error();
        if (map->size != painter->map_size() ||
            map->tiles.size() != std::size_t{1} * map->tiles_across() * map->tiles_across())
            return Error{"this car's paint map must be of size " + std::to_string(painter->map_size())};
        const WorldPaint& paint = paint_of(WorldState::of(world));
        const int own_tiles = found->paint ? found->paint->claimed_tiles : 0;
        if (map->tile_count() - own_tiles > std::max(paint.settings.pool_tiles - paint.counts.tiles, 0))
            return Error{"the paint pool has too few tiles left for this map"};
    }
    paint_system.reset_car(WorldState::of(world), *found);
    if (map) replace_map(WorldState::of(world), *found, map);
    return {};
}

Status prepare_paint(World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    const Result<Painter>& painter = painter_of(*found);
    if (!painter) return painter.error();
    painter->prepare();
    return {};
}

} // namespace crumple
