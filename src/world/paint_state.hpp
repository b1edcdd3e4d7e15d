// What the files of the paint system share.
#pragma once

#include "world/world_state.hpp"

#include <crumple/paint.hpp>

namespace crumple {

inline constexpr int paint_queue_size = 32;    // marks that one car may have waiting
inline constexpr int paint_marks_per_tick = 2; // taken from each car's queue
inline constexpr int most_undrawn_marks = 256; // of one car; a tick that takes another draws the oldest

// A mark, with all that drawing it depends on beyond the map before it. So it gives the same texels at any later time.
struct PaintStroke {
    PaintMark mark;
    int most_tiles = 0; // that the map may have afterwards
    SharedPaintPatterns patterns;
};

struct CarPaint {
    // A cache: `paint_map_of` draws `undrawn` on `drawn`, which changes nothing that a game or the simulation can see.
    SharedPaintMap drawn;
    std::vector<PaintStroke> undrawn; // oldest first
    std::uint64_t revision = 0;       // 0 while clean; otherwise no two maps share one
    std::vector<bool> has_claimed;    // by tile; empty while clean
    int claimed_tiles = 0;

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

// A mark that was taken, or a respray of its parts.
struct PaintChange {
    CarId car;
    std::uint64_t revision_before = 0;
    std::uint64_t revision = 0;
    PaintStroke stroke;
    bool is_respray = false;
};

struct WorldPaint {
    PaintSettings settings;
    PaintCounts counts;
    std::vector<TrackedScrape> scrapes;              // in order of car, part and other body
    std::vector<int> tiles;                          // working memory
    std::optional<std::vector<PaintChange>> journal; // while the world has a server, which empties it
};

WorldPaint& paint_of(WorldState& world);
CarPaint& paint_of(Car& car);
// An error only for a model that no baker made.
const Result<Painter>& painter_of(const Car& car);

void queue_mark(WorldState& world, Car& car, const PaintMark& mark);
// Sets tiles of the pool aside for it, and leaves the drawing until it is needed.
void take_mark(WorldState& world, Car& car, const PaintMark& mark);
// Draws what is still undrawn. Null while the paint is clean.
SharedPaintMap paint_map_of(const Car& car);
Result<SharedPaintMap> draw_stroke(const Car& car, const SharedPaintMap& map, const PaintStroke& stroke);
// Undrawn marks go with the old map.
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
