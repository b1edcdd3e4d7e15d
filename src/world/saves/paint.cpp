// Paint maps, and the marks that are waiting to be drawn.
#include "world/paint.hpp"

#include "paint/map_codec.hpp"
#include "world/paint_state.hpp"
#include "world/saves/systems.hpp"

#include <algorithm>

namespace crumple {
namespace {

// A painter checks each mark as it comes to it.
void transfer_mark(Archive& archive, PaintMark& mark) {
    archive.choice(mark.kind, MarkKind::scrape);
    archive(mark.parts, mark.variant, mark.centre_m, mark.outward, mark.slide, mark.radius_m, mark.strength,
            mark.scuff);
}

void transfer_marks(Archive& archive, CarPaint& paint) {
    archive(paint.impacts, paint.scratches);
    archive.within(paint.waiting, 0, paint_queue_size);
    for (PaintMark& mark : std::span(paint.queue).first(paint.waiting)) transfer_mark(archive, mark);
}

// A mark claims each tile that it may reach, so there are often more claims than tiles in the map.
void transfer_claims(Archive& archive, WorldState& world, Car& car) {
    CarPaint& paint = *car.paint;
    if (!archive.flag(!paint.has_claimed.empty())) return;
    const std::size_t tiles_across = paint_map_size(car) / paint_tile_size;
    paint.has_claimed.resize(tiles_across * tiles_across);
    archive.fixed(paint.has_claimed);
    const auto claimed = static_cast<int>(std::ranges::count(paint.has_claimed, true));
    archive.require(claimed >= paint.claimed_tiles, "a paint map has more tiles than it has claimed");
    world.paint->counts.tiles += claimed - std::exchange(paint.claimed_tiles, claimed);
}

void transfer_map(Archive& archive, SharedPaintMap& map, const Car& car, Precision precision) {
    Bytes bytes = paint::encode_map(
        map.get(), precision == Precision::exact ? std::numeric_limits<std::size_t>::max() : compact_paint_bytes);
    archive(bytes);
    if (archive.is_reading()) map = paint::decode_map(bytes, paint_map_size(car));
}

// The car has none, and the world's counts follow.
void give_paint(WorldState& world, Car& car, CarPaint paint) {
    SharedPaintMap map = std::exchange(paint.drawn, nullptr);
    paint_of(world).counts.waiting_marks += paint.waiting;
    paint_of(car) = std::move(paint);
    replace_map(world, car, std::move(map));
}

void write_paint(Archive& archive, const Car& car, Precision precision) {
    transfer_marks(archive, *car.paint);
    SharedPaintMap map = paint_map_of(car);
    transfer_map(archive, map, car, precision);
}

SectionChange read_paint(Archive* archive, WorldState& world, Car& car, Precision precision) {
    if (archive == nullptr) return [&world, &car] { paint_system.reset_car(world, car); };
    CarPaint paint;
    transfer_marks(*archive, paint);
    transfer_map(*archive, paint.drawn, car, precision);
    return [&world, &car, paint = std::move(paint)] {
        paint_system.reset_car(world, car);
        give_paint(world, car, paint);
    };
}

} // namespace

const SectionFormat paint_section{[](const Car& car) { return !car.paint; }, write_paint, read_paint};

int paint_map_size(const Car& car) {
    return paint::map_size_for(car.kind->model->atlas_size);
}

Bytes encode_paint_map(const PaintMap* map, std::size_t budget_bytes) {
    return paint::encode_map(map, budget_bytes);
}

Result<SharedPaintMap> decode_paint_map(std::span<const std::uint8_t> bytes, int size) {
    return catch_failure("", [&] { return paint::decode_map(bytes, size); });
}

void transfer_car_paint(Archive& archive, WorldState& world, Car& car, Depth depth) {
    if (!archive.flag(car.paint != nullptr)) return;
    CarPaint read;
    CarPaint& paint = car.paint ? *car.paint : read;
    transfer_marks(archive, paint);
    if (depth == Depth::outline) {
        archive.expect(paint.revision, "");
        return;
    }
    paint_map_of(car);
    transfer_map(archive, paint.drawn, car, Precision::exact);
    CarPaint::Blow& blow = paint.blow;
    archive(blow.other, blow.time_s, blow.closing.speed_mps, blow.closing.energy_j, blow.radius_m, blow.stamps_m);
    archive.within(blow.stamp_count, 0, static_cast<int>(blow.stamps_m.size()));
    if (archive.is_reading()) give_paint(world, car, std::move(read));
    transfer_claims(archive, world, car);
}

void transfer_world_paint(Archive& archive, WorldState& world) {
    if (!transfer_presence(archive, world.paint)) return;
    PaintSettings& settings = world.paint->settings;
    archive.list(settings.severities,
                 [&](ImpactSeverity& row) { archive(row.energy_j, row.radius_m, row.strength, row.scuff); });
    archive.require(static_cast<bool>(validate_impact_severities(settings.severities)), "its paint settings are wrong");
    archive.within(settings.pool_tiles, 0, std::numeric_limits<int>::max());
    PaintCounts& counts = world.paint->counts;
    archive(counts.taken_marks, counts.dropped_marks, counts.clipped_marks);
    archive.list(world.paint->scrapes, [&](TrackedScrape& tracked) {
        Scrape& scrape = tracked.scrape;
        archive.within(scrape.part, 0, std::numeric_limits<int>::max());
        archive(scrape.car, scrape.other, scrape.point_m, scrape.normal, scrape.slide_mps, scrape.severity,
                scrape.start_s, scrape.latest_s, tracked.marked_m, tracked.marked_s);
        archive.within(tracked.unmarked_m, -infinity, infinity);
    });
}

} // namespace crumple
