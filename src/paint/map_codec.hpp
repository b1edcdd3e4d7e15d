// Paint maps as few bytes.
#pragma once

#include <crumple/paint_map.hpp>

namespace crumple::paint {

// Of the maps of a car: half the resolution of its atlas, in whole tiles.
constexpr int map_size_for(int atlas_size) {
    return (atlas_size / 2 + paint_tile_size - 1) / paint_tile_size * paint_tile_size;
}

// Exact if that fits in the budget, and otherwise as fine as fits. Null is clean, and takes no bytes.
Bytes encode_map(const PaintMap* map, std::size_t budget_bytes);
// Throws Failure.
SharedPaintMap decode_map(std::span<const std::uint8_t> bytes, int size);

} // namespace crumple::paint
