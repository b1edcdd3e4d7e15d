#include "lab.hpp"

#include "debris/emitters.hpp"

#include <algorithm>

namespace crumple::lab {
namespace {

// A wall scrapes half a metre of car at once. A pointer should be followed more closely.
constexpr float scrape_length_share = 0.45F;
constexpr float scrape_spacing_m = 0.06F;
// A stroke is over far sooner than a car's slide along a wall, so each mark sheds at least this long's worth of flakes.
constexpr float least_shedding_s = 0.06F;
constexpr double shortest_move_s = 0.001;

} // namespace

Lab::Lab(Door door, Painter painter)
    : door_(std::move(door)), painter_(std::move(painter)), floor_(debris::floor_at(floor_m())) {
    painter_.prepare();
    reset();
}

bool Lab::draw(const PaintMark& mark) {
    const Result<DrawnMark> drawn = painter_.draw(map_, mark);
    if (drawn) map_ = drawn->map;
    return static_cast<bool>(drawn);
}

bool Lab::dent(const Ray& ray, float energy_j) {
    const std::optional<Touch> touch = door_.touch(ray);
    return touch && energy_j > 0 && draw(impact_mark(touch->point_m, touch->normal, energy_j, dents_++));
}

float Lab::drag(const Ray& ray, double time_s) {
    const std::optional<Touch> touch = door_.touch(ray);
    if (!touch) {
        lift();
        return 0;
    }
    const Tool now{ray, touch->point_m, time_s};
    const Tool before = tool_.value_or(now);
    const float travel_m = glm::distance(before.point_m, now.point_m);
    tool_ = travel_m < scrape_spacing_m ? before : now;
    if (travel_m < scrape_spacing_m) return 0;

    const auto duration_s = static_cast<float>(std::max(shortest_move_s, time_s - before.time_s));
    const Vec3 slide_mps = (now.point_m - before.point_m) / duration_s;
    // A quick drag is seen at few places, so the marks between them are aimed afresh.
    const int marks = static_cast<int>(travel_m / scrape_spacing_m);
    for (int mark = 0; mark < marks; ++mark) {
        const float share = (static_cast<float>(mark) + 0.5F) / static_cast<float>(marks);
        const Ray between{glm::mix(before.ray.from_m, ray.from_m, share),
                          glm::mix(before.ray.direction, ray.direction, share)};
        if (const auto met = door_.touch(between)) scrape(*met, slide_mps, duration_s / static_cast<float>(marks));
    }
    return travel_m / duration_s;
}

void Lab::scrape(const Touch& touch, Vec3 slide_mps, float duration_s) {
    PaintMark mark = scrape_mark(touch.point_m, touch.normal, slide_mps, scrapes_++);
    mark.radius_m *= scrape_length_share;
    if (!draw(mark)) return;
    debris::emit_scrapings(flakes_, {.point_m = touch.point_m, .outward = touch.normal},
                           {.slide_mps = -slide_mps,
                            .severity = scrape_severity(glm::length(slide_mps)),
                            .paint_colour = colour_,
                            .duration_s = std::max(duration_s, least_shedding_s)});
}

void Lab::lift() {
    tool_.reset();
}

int Lab::step(float dt_s) {
    flakes_.step(dt_s, floor_);
    return flakes_.flying_count();
}

void Lab::reset() {
    PaintMap clean{.size = map_size};
    clean.tiles.resize(static_cast<std::size_t>(clean.tiles_across()) * clean.tiles_across());
    map_ = std::make_shared<const PaintMap>(std::move(clean));
    flakes_ = debris::Field(debris::Tier::high);
    dents_ = scrapes_ = 0;
    lift();
}

} // namespace crumple::lab
