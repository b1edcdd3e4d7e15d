// Paint maps as few bytes.
#pragma once

#include <crumple/paint_map.hpp>

namespace crumple::paint {

// Exact if that fits in the budget, and otherwise as fine as fits. Null is clean, and takes no bytes.
Bytes encode_map(const PaintMap* map, std::size_t budget_bytes);
// Throws Failure.
SharedPaintMap decode_map(std::span<const std::uint8_t> bytes, int size);

} // namespace crumple::paint
