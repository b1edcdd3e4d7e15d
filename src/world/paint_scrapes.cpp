// Sliding contacts, and the marks, flakes and events that they give.
#include "core/random.hpp"
#include "world/debris.hpp"
#include "world/paint_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float fastest_parting_mps = 1;
// A panel that chatters along a wall is one scrape, until it has been clear of it for this long.
constexpr double same_scrape_s = 0.3;
// A scrape is marked again once it has moved this far along the car, or has ground on one spot for this far and long.
constexpr float next_spot_m = 0.2F;
constexpr float next_grind_m = 0.5F;
constexpr double next_grind_s = 0.14;
// A scrape may be only a brush, so its first scratch is no longer than this much sliding.
constexpr float first_touch_s = 0.15F;
// A rough wall does not cut the same groove twice.
constexpr Vec2 wander_m{0.35F, 0.07F};

Vec3 slide_of(const CarContact& contact) {
    return contact.velocity_mps - contact.normal * glm::dot(contact.velocity_mps, contact.normal);
}

bool is_scraping(const WorldState& world, const CarContact& contact) {
    return glm::dot(contact.velocity_mps, contact.normal) <= fastest_parting_mps &&
           glm::length(slide_of(contact)) >= slowest_scrape_mps && world.kind_of(contact.other) != BodyKind::pedestrian;
}

TrackedScrape& track(WorldState& world, const CarContact& contact) {
    std::vector<TrackedScrape>& scrapes = paint_of(world).scrapes;
    const auto key_of = [](const TrackedScrape& tracked) {
        return std::tuple(tracked.scrape.car, tracked.scrape.part, tracked.scrape.other);
    };
    const std::tuple key(contact.car->id, contact.spot.part, contact.other);
    const auto known = std::partition_point(scrapes.begin(), scrapes.end(),
                                            [&](const TrackedScrape& tracked) { return key_of(tracked) < key; });
    if (known != scrapes.end() && key_of(*known) == key) return *known;
    const Car* other = world.car_of(contact.other);
    world.events.push_back({.type = EventType::scrape,
                            .time_s = contact.time_s,
                            .car = contact.car->id,
                            .point_m = contact.point_m,
                            .other_car = other != nullptr ? other->id : CarId(),
                            .other_body = contact.other,
                            .normal = contact.normal,
                            .part = contact.spot.part,
                            .slide_speed_mps = glm::length(slide_of(contact))});
    return *scrapes.insert(known, {{.car = contact.car->id,
                                    .part = contact.spot.part,
                                    .other = contact.other,
                                    .start_s = contact.time_s,
                                    .latest_s = -1}});
}

void mark_paint(WorldState& world, const CarContact& contact, TrackedScrape& tracked) {
    Car& car = *contact.car;
    const MarkSite site = site_of(contact);
    const bool is_first = tracked.unmarked_m == infinity;
    tracked.unmarked_m += glm::length(tracked.scrape.slide_mps) * world.def.tick_s;
    const bool has_ground_on = tracked.unmarked_m >= next_grind_m && world.time_s - tracked.marked_s >= next_grind_s;
    if (!is_first && !has_ground_on && glm::distance(site.centre_m, tracked.marked_m) < next_spot_m) return;
    tracked.unmarked_m = 0;
    tracked.marked_m = site.centre_m;
    tracked.marked_s = world.time_s;

    Random random(scramble(world.def.seed + car.id.value) + paint_of(car).scratches++);
    const Vec3 slide_mps = contact.spot.to_undamaged * -tracked.scrape.slide_mps;
    PaintMark mark = scrape_mark(site.centre_m, site.outward, slide_mps, random.next());
    if (is_first) {
        mark.radius_m = std::min(mark.radius_m, 0.5F * first_touch_s * glm::length(slide_mps));
    } else {
        const Vec3 along = glm::normalize(slide_mps);
        mark.centre_m += along * (wander_m.x * random.between(-1, 1));
        mark.centre_m += glm::cross(site.outward, along) * (wander_m.y * random.between(-1, 1));
    }
    mark.parts = site.parts;
    queue_mark(world, car, mark);
}

void note_scrape(WorldState& world, const CarContact& contact) {
    TrackedScrape& tracked = track(world, contact);
    Scrape& scrape = tracked.scrape;
    // The panes of a part have contacts of their own, but share its scrape.
    if (scrape.latest_s == world.time_s) return;
    scrape.latest_s = world.time_s;
    scrape.point_m = contact.point_m;
    scrape.normal = contact.normal;
    scrape.slide_mps = slide_of(contact);
    scrape.severity = scrape_severity(glm::length(scrape.slide_mps));
    const Car& car = *contact.car;
    if (car.damage.mode == DamageMode::invulnerable) return;
    mark_paint(world, contact, tracked);
    emit_scrapings(world, {contact.point_m, -contact.normal, part_velocity_mps(car, scrape.part, contact.point_m)},
                   scrape.slide_mps, scrape.severity, car.paint_colour.value_or(car.kind->model->paint_colour));
}

} // namespace

void note_scrapes(WorldState& world) {
    if (world.paint) {
        std::erase_if(world.paint->scrapes, [&](const TrackedScrape& tracked) {
            return world.time_s - tracked.scrape.latest_s > same_scrape_s;
        });
    }
    // Where both a panel and its glass touch, the panel is what scrapes.
    for (const bool on_glass : {false, true}) {
        for (const CarContact& contact : world.contacts) {
            if ((contact.spot.pane >= 0) == on_glass && is_scraping(world, contact)) note_scrape(world, contact);
        }
    }
}

} // namespace crumple
