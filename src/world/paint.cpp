#include "world/paint.hpp"

#include "world/paint_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr double blow_s = 0.15;
constexpr float half_faded = 0.55F; // in radii from the centre of a stamp
// Whatever the table says, a hit on one side of a narrow car leaves the other half clean.
constexpr float widest_stamp_share = 0.45F;

struct KindPainter {
    explicit KindPainter(const CarKind& kind) : painter(Painter::create(*kind.model)) {}

    Result<Painter> painter;
};

void take_waiting_marks(WorldState& world, Car& car) {
    CarPaint& paint = *car.paint;
    const int count = std::min(paint.waiting, paint_marks_per_tick);
    for (const PaintMark& mark : std::span(paint.queue).first(count)) take_mark(world, car, mark);
    std::copy(paint.queue.begin() + count, paint.queue.begin() + paint.waiting, paint.queue.begin());
    paint.waiting -= count;
    world.paint->counts.waiting_marks -= count;
}

PaintMark impact_at(WorldState& world, const CarContact& contact, float energy_j) {
    const MarkSite site = site_of(contact);
    PaintMark mark = impact_mark(site.centre_m, site.outward, energy_j, paint_of(*contact.car).impacts,
                                 paint_of(world).settings.severities);
    mark.parts = site.parts;
    mark.radius_m = std::min(mark.radius_m, widest_stamp_share * contact.car->kind->model->bounds_m.size().x);
    return mark;
}

void stamp(WorldState& world, Car& car, const PaintMark& mark) {
    CarPaint& paint = *car.paint;
    paint.blow.stamps_m[paint.blow.stamp_count++] = mark.centre_m;
    ++paint.impacts;
    queue_mark(world, car, mark);
}

void widen_blow(WorldState& world, const CarContact& contact) {
    const CarPaint::Blow& blow = contact.car->paint->blow;
    if (!blow.other || blow.other != contact.other || contact.time_s - blow.time_s > blow_s ||
        blow.stamp_count == std::ssize(blow.stamps_m))
        return;
    // A crushed node no longer closes on what it is pressed against, so its energy is read from the work done on it.
    const float speed_mps = blow.closing.speed_mps;
    const Closing closing{speed_mps, std::min(contact.impulse_ns * speed_mps, blow.closing.energy_j)};
    if (!closing.is_impact()) return;
    const PaintMark mark = impact_at(world, contact, closing.energy_j);
    const auto is_near = [&](Vec3 stamp_m) {
        return glm::distance(stamp_m, mark.centre_m) < half_faded * blow.radius_m;
    };
    if (std::ranges::none_of(std::span(blow.stamps_m).first(blow.stamp_count), is_near))
        stamp(world, *contact.car, mark);
}

// The queues come first, so that the frame of a crash, which is the dearest, shows none of its marks.
void step_paint(WorldState& world) {
    if (world.paint && world.paint->counts.waiting_marks > 0) {
        for (const auto& car : world.cars) {
            if (car->paint && car->paint->waiting > 0) take_waiting_marks(world, *car);
        }
    }
    for (const Hit& hit : world.hits) {
        if (world.kind_of(hit.other) == BodyKind::pedestrian) continue;
        const PaintMark mark = impact_at(world, hit, hit.closing.energy_j);
        paint_of(*hit.car).blow = {hit.other, hit.time_s, hit.closing, mark.radius_m};
        stamp(world, *hit.car, mark);
    }
    for (const CarContact& contact : world.contacts) {
        if (contact.car->paint) widen_blow(world, contact);
    }
    note_scrapes(world);
}

void describe_paint(const WorldState& /*world*/, const Car& car, CarView& view) {
    view.paint = paint_map_of(car);
}

void reset_paint(WorldState& world, Car& car) {
    if (!car.paint) return;
    replace_map(world, car, nullptr);
    world.paint->counts.waiting_marks -= car.paint->waiting;
    car.paint.reset();
}

} // namespace

const System paint_system{.step = step_paint, .describe_car = describe_paint, .reset_car = reset_paint};

WorldPaint& paint_of(WorldState& world) {
    if (!world.paint) world.paint = make_state<WorldPaint>();
    return *world.paint;
}

CarPaint& paint_of(Car& car) {
    if (!car.paint) car.paint = make_state<CarPaint>();
    return *car.paint;
}

const Result<Painter>& painter_of(const Car& car) {
    return car.kind->derived<KindPainter>().painter;
}

void queue_mark(WorldState& world, Car& car, const PaintMark& mark) {
    if (car.damage.mode == DamageMode::invulnerable || !paint_of(world).settings.enabled) return;
    CarPaint& paint = paint_of(car);
    PaintCounts& counts = paint_of(world).counts;
    if (paint.waiting == paint_queue_size) {
        ++counts.dropped_marks;
        return;
    }
    paint.queue[paint.waiting++] = mark;
    ++counts.waiting_marks;
}

MarkSite site_of(const CarContact& contact) {
    const Car& car = *contact.car;
    const BodySpot& spot = contact.spot;
    MarkSite site{.outward = spot.to_undamaged * -contact.normal};
    // Only the depth is taken from the nearest vertex, which may be 10 cm to one side.
    site.centre_m = spot.undamaged_m + site.outward * glm::dot(spot.skin_m - spot.undamaged_m, site.outward);
    if (!is_seated(car, spot.part)) {
        site.parts = part_bit(spot.part);
        return site;
    }
    for (int part = 0; part < std::ssize(car.kind->model->parts); ++part) {
        if (is_seated(car, part)) site.parts |= part_bit(part);
    }
    return site;
}

void respray_part(WorldState& world, Car& car, int part) {
    if (!car.paint) return;
    CarPaint& paint = *car.paint;
    for (PaintMark& mark : std::span(paint.queue).first(paint.waiting)) mark.parts &= ~part_bit(part);
    if (paint.claimed_tiles == 0) return;
    if (Result<SharedPaintMap> map = painter_of(car)->respray(paint_map_of(car), part_bit(part))) {
        const std::uint64_t before = paint.revision;
        replace_map(world, car, *std::move(map));
        if (auto& journal = world.paint->journal)
            journal->push_back({car.id, before, paint.revision, {{.parts = part_bit(part)}}, true});
    }
    if (paint.revision == 0 && paint.waiting == 0) reset_paint(world, car);
}

} // namespace crumple
