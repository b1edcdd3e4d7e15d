// A car's map, which is drawn only when something asks for it.
#include "world/paint_state.hpp"

#include <atomic>

namespace crumple {
namespace {

// They are only compared, and a world that is restored must not meet its old ones again.
std::uint64_t new_revision() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

void draw_oldest(const Car& car, std::size_t count) {
    CarPaint& paint = *car.paint;
    for (const PaintStroke& stroke : std::span(paint.undrawn).first(count)) {
        if (Result<SharedPaintMap> map = draw_stroke(car, paint.drawn, stroke)) paint.drawn = *std::move(map);
    }
    paint.undrawn.erase(paint.undrawn.begin(), paint.undrawn.begin() + static_cast<std::ptrdiff_t>(count));
}

// Returns whether the pool had enough.
bool claim_tiles(WorldPaint& shared, CarPaint& paint) {
    for (const int tile : shared.tiles) {
        if (paint.has_claimed[tile]) continue;
        if (shared.counts.tiles >= shared.settings.pool_tiles) return false;
        paint.has_claimed[tile] = true;
        ++paint.claimed_tiles;
        ++shared.counts.tiles;
    }
    return true;
}

} // namespace

void take_mark(WorldState& world, Car& car, const PaintMark& mark) {
    WorldPaint& shared = *world.paint;
    CarPaint& paint = *car.paint;
    // A world with no pool never makes a painter.
    if (paint.claimed_tiles == 0 && shared.counts.tiles >= shared.settings.pool_tiles) {
        ++shared.counts.clipped_marks;
        return;
    }
    const Result<Painter>& painter = painter_of(car);
    if (!painter || !painter->find_tiles(mark, shared.tiles)) return;
    ++shared.counts.taken_marks;
    if (shared.tiles.empty()) return;
    const std::size_t tiles_across = painter->map_size() / paint_tile_size;
    paint.has_claimed.resize(tiles_across * tiles_across);
    if (!claim_tiles(shared, paint)) ++shared.counts.clipped_marks;

    if (paint.undrawn.size() == most_undrawn_marks) draw_oldest(car, 1);
    paint.undrawn.push_back({mark, paint.claimed_tiles, shared.settings.patterns});
    const std::uint64_t before = std::exchange(paint.revision, new_revision());
    if (shared.journal) shared.journal->push_back({car.id, before, paint.revision, paint.undrawn.back()});
}

SharedPaintMap paint_map_of(const Car& car) {
    if (!car.paint) return nullptr;
    draw_oldest(car, car.paint->undrawn.size());
    return car.paint->drawn;
}

Result<SharedPaintMap> draw_stroke(const Car& car, const SharedPaintMap& map, const PaintStroke& stroke) {
    const Result<Painter>& painter = painter_of(car);
    if (!painter) return painter.error();
    const int spare_tiles = std::max(stroke.most_tiles, 0) - (map ? map->tile_count() : 0);
    Result<DrawnMark> drawn = painter->draw(map, stroke.mark, stroke.patterns.get(), spare_tiles);
    if (!drawn) return drawn.error();
    return std::move(drawn->map);
}

void replace_map(WorldState& world, Car& car, SharedPaintMap map) {
    CarPaint& paint = paint_of(car);
    const int tiles = map ? map->tile_count() : 0;
    paint_of(world).counts.tiles += tiles - std::exchange(paint.claimed_tiles, tiles);
    paint.has_claimed.assign(map ? map->tiles.size() : 0, false);
    for (std::size_t tile = 0; tile < paint.has_claimed.size(); ++tile)
        paint.has_claimed[tile] = map->tiles[tile] != nullptr;
    paint.undrawn.clear();
    paint.revision = map ? new_revision() : 0;
    paint.drawn = std::move(map);
}

} // namespace crumple
