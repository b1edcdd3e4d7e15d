// A small font of pen strokes, so that captions need no font file.
#pragma once

#include <crumple/math.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace crumple::render {

// In heights of a capital letter, with y upwards from the baseline.
struct Glyph {
    std::vector<std::pair<Vec2, Vec2>> strokes;
    float advance = 0;
    float weight = 1;
};

// Covers ASCII, accented Latin letters and a few signs. Any other character is a box that holds its code.
Glyph glyph_of(char32_t character);

// Bytes that are not UTF-8 become U+FFFD.
std::u32string decode_utf8(std::string_view text);

} // namespace crumple::render
