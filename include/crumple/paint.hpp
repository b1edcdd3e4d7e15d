// Dents and scratches in the paint of a world's cars. See docs/paint.md.
#pragma once

#include <crumple/painter.hpp>
#include <crumple/world.hpp>

namespace crumple {

// Shared by all of a world's cars. They apply to marks from then on.
struct PaintSettings {
    std::vector<ImpactSeverity> severities{stock_impact_severities().begin(), stock_impact_severities().end()};
    int pool_tiles = 16384;       // of 4 KB each. When none is left, no car's map takes more than it was given
    SharedPaintPatterns patterns; // null for the stock art
    bool enabled = true;          // false makes no marks; scrapes are still reported, and still throw flakes
};

Status set_paint_settings(World& world, const PaintSettings& settings);
PaintSettings paint_settings(const World& world);

struct PaintCounts {
    int tiles = 0; // set aside for marks, drawn or not
    int waiting_marks = 0;
    std::uint64_t taken_marks = 0;   // from the queues; a view shows them
    std::uint64_t dropped_marks = 0; // their car's queue was full
    std::uint64_t clipped_marks = 0; // the pool could not set aside all the tiles that they reach
};

PaintCounts paint_counts(const World& world);

// One panel sliding over one other body.
struct Scrape {
    CarId car;
    int part = 0;
    BodyId other;
    Vec3 point_m{0};    // in the world
    Vec3 normal{0};     // the way the car is pushed
    Vec3 slide_mps{0};  // of the panel over the other surface
    float severity = 0; // from 0 to 1
    double start_s = 0;
    double latest_s = 0; // when it last slid
};

// Those that have slid in the last tenth of a second, oldest first: what a looping sound follows.
std::vector<Scrape> ongoing_scrapes(const World& world);

// Queues a mark of the game's own, in the undamaged car's space. An invulnerable car ignores it.
Status add_mark(World& world, CarId car, const PaintMark& mark);

// Clears the marks of the car, or of one part, including those that are waiting. The shape stays as it is.
Status respray(World& world, CarId car);
Status respray(World& world, CarId car, int part);

// Gives the car a saved or received map in place of its own and of any waiting marks. Null is clean.
Status set_paint_map(World& world, CarId car, const SharedPaintMap& map);

// For a loading screen: does now what the first marks on a car of this model would otherwise do.
Status prepare_paint(World& world, CarId car);

} // namespace crumple
