// What a mark does to the texels that it reaches.
#pragma once

#include "paint/patterns.hpp"
#include "paint/texel_table.hpp"

namespace crumple::paint {

class Stamp {
public:
    Stamp(const PaintMark& mark, const PaintPatterns& patterns, float texel_m);

    Bounds bounds_m() const;
    // False where nothing in the box can be marked.
    bool reaches(const Bounds& box_m) const;
    // Returns how many texels it reached.
    int press(const Patch& patch, PaintTile& tile) const;

private:
    int press_dent(const Patch& patch, PaintTile& tile) const;
    int press_scratch(const Patch& patch, PaintTile& tile) const;

    PaintMark mark_;
    Mat3 axes_{1};        // z is outward; a scrape's x is its slide
    Vec3 half_size_m_{0}; // along them
    Vec2 shift_{0};       // of a dent's pattern, in repeats
    const Sheet* sheet_ = nullptr;
};

} // namespace crumple::paint
