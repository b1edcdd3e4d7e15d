// What the files of the paint system share.
#pragma once

#include "world/world_state.hpp"

#include <crumple/paint.hpp>

namespace crumple {

inline constexpr int paint_queue_size = 32;    // marks that one car may have waiting
inline constexpr int paint_marks_per_tick = 2; // drawn on each car

struct CarPaint {
    SharedPaintMap map;
    std::array<PaintMark, paint_queue_size> queue; // oldest first
    int waiting = 0;
    std::uint32_t impacts = 0; // so far, as are the scratches
    std::uint32_t scratches = 0;

    // The latest impact. A wall is met in many places, and each that is clear of the others is stamped.
    struct Blow {
        BodyId other;
        double time_s = 0;
        Closing closing;
        float radius_m = 0;
        std::array<Vec3, 6> stamps_m{};
        int stamp_count = 0;
    } blow;
};

struct TrackedScrape {
    Scrape scrape;
    float unmarked_m = infinity; // slid since its last mark
    Vec3 marked_m{0};            // where that was, on the undamaged car
    double marked_s = 0;
};

// A mark that was drawn, or a respray of its parts.
struct PaintChange {
    CarId car;
    SharedPaintMap before;
    SharedPaintMap after;
    PaintMark mark;
    std::optional<int> spare_tiles; // if the mark wanted more
    bool is_respray = false;
};

struct WorldPaint {
    PaintSettings settings;
    PaintCounts counts;
    std::vector<TrackedScrape> scrapes;
    std::optional<std::vector<PaintChange>> journal; // while the world has a server, which empties it
};

WorldPaint& paint_of(WorldState& world);
CarPaint& paint_of(Car& car);
// An error only for a model that no baker made.
const Result<Painter>& painter_of(const Car& car);

void queue_mark(WorldState& world, Car& car, const PaintMark& mark);
void replace_map(WorldState& world, Car& car, SharedPaintMap map);

// Where on the undamaged bodywork a contact is, and which parts a mark there may reach.
struct MarkSite {
    Vec3 centre_m{0};
    Vec3 outward{0, 0, 1};
    std::uint64_t parts = 0;
};

MarkSite site_of(const CarContact& contact);

void note_scrapes(WorldState& world);

} // namespace crumple
