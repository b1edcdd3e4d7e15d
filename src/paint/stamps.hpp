// Where a mark reaches, and what it does to the texels there.
#pragma once

#include "paint/patterns.hpp"
#include "paint/texel_table.hpp"

namespace crumple::paint {

// A scratch fades out between these cosines of the angle from the contact's normal.
inline constexpr float least_scratch_facing = 0.4F;
inline constexpr float full_scratch_facing = 0.8F;

struct Stamp {
    explicit Stamp(const PaintMark& of_mark);

    Bounds bounds_m() const;
    // False where nothing in the patch can be marked.
    bool reaches(const Patch& patch) const;
    const Sheet& sheet_of(const PaintPatterns& patterns, float texel_m) const;

    PaintMark mark;
    Mat3 axes{1};        // z is outward; a scrape's x is its slide
    Vec3 half_size_m{0}; // along them
    Vec2 shift{0};       // of a dent's pattern, in repeats
};

// Returns how many texels the stamp reached.
using Press = int (*)(const Stamp& stamp, const Sheet& sheet, const Patch& patch, PaintTile& tile);
// The widest that this processor runs. All give the same bytes.
Press choose_press(MarkKind kind);

} // namespace crumple::paint
