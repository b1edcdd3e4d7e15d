#include "render/pictures/font.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>

namespace crumple::render {
namespace {

// Paths lie on a grid where capitals are 20 high and small letters 14. "M x y" moves the pen, "L x y" draws a line,
// and "A x y rx ry from to" draws on to an arc of an ellipse and along it, between angles in degrees.
constexpr float capital_height = 20;
constexpr float letter_gap = 5.2F;
constexpr float space_width = 8;

struct Outline {
    char32_t character;
    std::string_view path;
};

// clang-format off
constexpr Outline outlines[] = {
    {'A', "M0 0L7.5 20L15 0M2.3 5.5L12.7 5.5"},
    {'B', "M0 10.5A7 15.2 5 4.8 -90 90L0 20L0 0A7.5 5.2 5.5 5.2 -90 90L0 10.5"},
    {'C', "A8 10 8 10.2 42 318"},
    {'D', "M0 0A5.5 10 8.5 10 -90 90L0 20L0 0"},
    {'E', "M12 20L0 20L0 0L12 0M0 10.4L10.5 10.4"},
    {'F', "M12 20L0 20L0 0M0 10L10.5 10"},
    {'G', "A8 10 8 10.2 45 320L14.5 9.5L8.5 9.5"},
    {'H', "M0 0L0 20M13.5 0L13.5 20M0 10.4L13.5 10.4"},
    {'I', "M0 0L0 20"},
    {'J', "M9 20A4.3 5 4.7 5.2 0 -155"},
    {'K', "M0 0L0 20M12.5 20L0 6.5M4.8 11.5L13.2 0"},
    {'L', "M0 20L0 0L11.5 0"},
    {'M', "M0 0L0 20L8.5 3L17 20L17 0"},
    {'N', "M0 0L0 20L13.5 0L13.5 20"},
    {'O', "A8.2 10 8.2 10.2 0 360"},
    {'P', "M0 0L0 20A7 14.3 5.7 5.7 90 -90L0 8.6"},
    {'Q', "A8.2 10 8.2 10.2 0 360M10 4.5L16.5 -2"},
    {'R', "M0 0L0 20A7 14.6 5.5 5.4 90 -90L0 9.2M7 9.2L13 0"},
    {'S', "A6.5 15.2 5.9 5 25 262A6.3 5 6.3 5.2 78 -158"},
    {'T', "M0 20L14 20M7 20L7 0"},
    {'U', "M0 20A6.7 6.5 6.7 6.7 180 360L13.4 20"},
    {'V', "M0 20L7.3 0L14.6 20"},
    {'W', "M0 20L5 0L10.5 19L16 0L21 20"},
    {'X', "M0 0L13.5 20M0 20L13.5 0"},
    {'Y', "M0 20L7 9L14 20M7 9L7 0"},
    {'Z', "M0.5 20L13 20L0 0L13.3 0"},
    {'a', "A5.4 10 4.8 4.2 155 0L10.2 0M10.2 8A4.8 3.9 4.8 4.1 90 270L7.5 0.6L10.2 2.8"},
    {'b', "M0 21L0 0A5.6 7 5.6 7.2 180 540"},
    {'c', "A6 7 6 7.2 45 315"},
    {'d', "M11.2 21L11.2 0A5.6 7 5.6 7.2 0 360"},
    {'e', "M0 7.3A5.7 7 5.7 7.2 2 320"},
    {'f', "M3 0A7 17 4 4 180 75M0 14L7.8 14"},
    {'g', "A5.5 7.2 5.5 7 0 360M11 14A5.7 -1 5.3 5 0 -150"},
    {'h', "M0 21L0 0A5.2 9 5.2 5.2 180 0L10.4 0"},
    {'i', "M0 0L0 14M0 19.6L0 20.2"},
    {'j', "M3 14A0 -3 3 3 0 -90M3 19.6L3 20.2"},
    {'k', "M0 0L0 21M9.5 14L0 4.8M3.8 8.3L10.2 0"},
    {'l', "M0 21A2.8 2.8 2.8 2.8 180 270"},
    {'m', "M0 14L0 0A4.3 9.7 4.3 4.5 180 0L8.6 0A12.9 9.7 4.3 4.5 180 0L17.2 0"},
    {'n', "M0 14L0 0A5.2 9 5.2 5.2 180 0L10.4 0"},
    {'o', "A5.9 7 5.9 7.2 0 360"},
    {'p', "M0 14L0 -6A5.6 7 5.6 7.2 180 540"},
    {'q', "M11.2 14L11.2 -6A5.6 7 5.6 7.2 0 360"},
    {'r', "M0 14L0 0A5.2 8.6 5.2 5.5 180 72"},
    {'s', "A5 10.6 4.6 3.6 25 258A4.9 3.5 4.9 3.7 75 -158"},
    {'t', "M2.8 18.5A6.2 3.4 3.4 3.5 180 295M0 14L7.6 14"},
    {'u', "M0 14A5.2 5 5.2 5.2 180 360M10.4 14L10.4 0"},
    {'v', "M0 14L5.6 0L11.2 14"},
    {'w', "M0 14L4.2 0L8.6 13.5L13 0L17.2 14"},
    {'x', "M0 0L10.5 14M0 14L10.5 0"},
    {'y', "M0 14L5.8 0M11.4 14L4.4 -4L3 -5.7L1 -6"},
    {'z', "M0.4 14L10 14L0 0L10.3 0"},
    {'0', "A6 13.5 6 6.7 0 180A6 6.5 6 6.7 180 360L12 13.5"},
    {'1', "M0 16L5.5 20L5.5 0"},
    {'2', "A5.9 14.8 5.5 5.4 165 -38L0 0L11.8 0"},
    {'3', "A5.8 15.3 5.3 4.9 158 -100A5.8 5.1 6 5.3 100 -160"},
    {'4', "M9.8 0L9.8 20L0 5.2L13 5.2"},
    {'5', "M11 20L2 20A5.7 6.2 6.2 6.4 138 -155"},
    {'6', "A6 6 6 6.2 180 540A8 10 8 10.2 180 70"},
    {'7', "M0 20L11.6 20L3.6 0"},
    {'8', "A6 15.4 5.2 4.8 -90 270A6 5.2 6 5.4 90 450"},
    {'9', "A6 14 6 6.2 0 360A4 10 8 10.2 0 -110"},
    {'!', "M0 20L0 6M0 0L0 0.6"},
    {'"', "M0 21L0 15.5M4.5 21L4.5 15.5"},
    {'#', "M2.5 0L5.5 20M8.5 0L11.5 20M0 6L13 6M1 14L14 14"},
    {'$', "A6 14.4 5.4 4.4 25 262A5.8 5.4 5.8 4.6 78 -158M6 22L6 -2"},
    {'%', "A3.2 15.8 3.2 4.2 0 360M2.5 0L14.5 20M17 4.2A13.8 4.2 3.2 4.2 0 360"},
    {'&', "M14.5 0A6.2 16.2 3.8 4 220 -45A5.5 5 5.5 5.2 125 315L13.5 9"},
    {'\'', "M0 21L0 15.5"},
    {'(', "A9 8.5 9 15 125 235"},
    {')', "A-5.2 8.5 9 15 55 -55"},
    {'*', "M4.5 21L4.5 11M0 18.6L9 13.4M0 13.4L9 18.6"},
    {'+', "M0 8.5L11 8.5M5.5 3L5.5 14"},
    {',', "M1.3 0.8L0 -3.8"},
    {'-', "M0 8L7 8"},
    {'.', "M0 0L0 0.6"},
    {'/', "M0 -2L7.5 21"},
    {':', "M0 0L0 0.6M0 12.4L0 13"},
    {';', "M1.3 0.8L0 -3.8M1.3 12.4L1.3 13"},
    {'<', "M10.5 14L0 8.5L10.5 3"},
    {'=', "M0 5.5L11 5.5M0 11.5L11 11.5"},
    {'>', "M0 14L10.5 8.5L0 3"},
    {'?', "A5 15.5 5 4.7 165 -50L5 8.5L5 6M5 0L5 0.6"},
    {'@', "A9.5 8 4 5 0 360M13.5 13A16.2 6 2.7 3 180 360A9.5 8 9.5 10.5 0 295"},
    {'[', "M4 21L0 21L0 -4L4 -4"},
    {'\\', "M0 21L7.5 -2"},
    {']', "M0 21L4 21L4 -4L0 -4"},
    {'^', "M0 13L4.5 20L9 13"},
    {'_', "M0 -3L10 -3"},
    {'`', "M0 21.5L3 18"},
    {'{', "M6 21L3.2 20L3 10.5L0 8.5L3 6.5L3.2 -3L6 -4"},
    {'|', "M0 21L0 -5"},
    {'}', "M0 21L2.8 20L3 10.5L6 8.5L3 6.5L2.8 -3L0 -4"},
    {'~', "A2.8 8 2.8 2 180 20A8.2 9.4 2.8 2 200 360"},
    {U'°', "A3.2 17 3.2 3.2 0 360"},
    {U'·', "M0 8.4L0 9"},
    {U'×', "M0 4L9 13M0 13L9 4"},
    {U'–', "M0 8L11 8"},
    {U'—', "M0 8L18 8"},
    {U'…', "M0 0L0 0.6M5.5 0L5.5 0.6M11 0L11 0.6"},
    {U'’', "M1.3 21L0 16"},
    {U'²', "A3.2 18.4 3 2.8 165 -38L0 11.5L6.5 11.5"},
    {U'Δ', "M0 0L7.5 20L15 0L0 0"},
    {U'µ', "M0 -6L0 14A5.2 5 5.2 5.2 180 360M10.4 14L10.4 0"},
    {U'ı', "M0 0L0 14"},
    {U'ß', "M0 0A4.8 16 4.8 4.8 180 -85A5.5 5.5 5.7 5.7 90 -105"},
    {U'ø', "A5.9 7 5.9 7.2 0 360M0.5 -1L11.3 15"},
    {U'Ø', "A8.2 10 8.2 10.2 0 360M1 -1L15.4 21"},
    {U'ł', "M3 21L3 0M0 9L6 13"},
    {U'Ł', "M2 20L2 0L13 0M0 8.5L7 13"},
};

// Each is drawn about the middle of its letter, at the height of a small one.
struct Accent {
    char32_t combining;
    std::string_view path;
    std::u32string_view accented;
    std::u32string_view plain;
};

constexpr Accent accents[] = {
    {0x300, "M-2 21.5L1 18.5", U"ÀÈÌÒÙàèìòù", U"AEIOUaeıou"},
    {0x301, "M2 21.5L-1 18.5", U"ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", U"AEIOUYCNSZaeıouycnsz"},
    {0x302, "M-3 18.5L0 21.5L3 18.5", U"ÂÊÎÔÛâêîôû", U"AEIOUaeıou"},
    {0x303, "M-4 19L-2 21L2 19L4 21", U"ÃÑÕãñõ", U"ANOano"},
    {0x304, "M-3.5 19.5L3.5 19.5", U"ĀĒĪŌŪāēīōū", U"AEIOUaeıou"},
    {0x307, "M0 19.2L0 19.8", U"ĖİŻėż", U"EIZez"},
    {0x308, "M-2.8 19.2L-2.8 19.8M2.8 19.2L2.8 19.8", U"ÄËÏÖÜäëïöüÿ", U"AEIOUaeıouy"},
    {0x30A, "A0 20 2.2 2.2 0 360", U"ÅŮåů", U"AUau"},
    {0x30B, "M-3 18.5L-1 21.5M2 18.5L4 21.5", U"ŐŰőű", U"OUou"},
    {0x30C, "M-3 21.5L0 18.5L3 21.5", U"ČĚĞŇŘŠŽčěğňřšž", U"CEGNRSZcegnrsz"},
    {0x327, "M0.5 0L1.8 -3.5L-1 -5", U"ÇŞçş", U"CScs"},
    {0x328, "M4.5 0L2.5 -3.5L5 -5", U"ĄĘąę", U"AEae"},
};
// clang-format on

void trace(Glyph& glyph, std::string_view path, Vec2 offset = Vec2(0), float scale = 1) {
    constexpr int arc_steps = 24;
    const auto number = [&] {
        if (path.starts_with(' ')) path.remove_prefix(1);
        float value = 0;
        path.remove_prefix(std::from_chars(path.data(), path.data() + path.size(), value).ptr - path.data());
        return value;
    };
    std::optional<Vec2> pen;
    const auto line_to = [&](Vec2 point) {
        const Vec2 placed = (point * scale + offset) / capital_height;
        if (pen) glyph.strokes.emplace_back(*pen, placed);
        pen = placed;
    };
    while (!path.empty()) {
        const char command = path.front();
        path.remove_prefix(1);
        if (command == 'M') pen.reset();
        const Vec2 point{number(), number()};
        if (command != 'A') {
            line_to(point);
            continue;
        }
        const Vec2 radii{number(), number()};
        const Vec2 degrees{number(), number()};
        for (int step = 0; step <= arc_steps; ++step) {
            const float angle_rad = glm::radians(glm::mix(degrees.x, degrees.y, static_cast<float>(step) / arc_steps));
            line_to(point + radii * Vec2(std::cos(angle_rad), std::sin(angle_rad)));
        }
    }
}

std::string_view path_of(char32_t character) {
    const auto* outline = std::ranges::find(outlines, character, &Outline::character);
    return outline == std::end(outlines) ? std::string_view() : outline->path;
}

Glyph traced(std::string_view path) {
    Glyph glyph;
    trace(glyph, path);
    for (const auto& [from, to] : glyph.strokes) glyph.advance = std::max({glyph.advance, from.x, to.x});
    glyph.advance += letter_gap / capital_height;
    return glyph;
}

// Names in other scripts can still be told apart.
Glyph code_box(char32_t character) {
    constexpr float digit_scale = 0.42F;
    Glyph glyph = traced("M0 -4L0 24L22 24L22 -4L0 -4");
    glyph.weight = 0.55F;
    for (unsigned digit = 0; digit < 4; ++digit) {
        const char hex = "0123456789ABCDEF"[(character >> (12 - 4 * digit)) & 0xFU];
        trace(glyph, path_of(hex), Vec2(digit % 2 == 0 ? 3.8F : 12.6F, digit < 2 ? 12 : -0.5F), digit_scale);
    }
    return glyph;
}

} // namespace

Glyph glyph_of(char32_t character) {
    if (character <= ' ' || character == U'\u00A0') return {{}, space_width / capital_height};
    if (const std::string_view path = path_of(character); !path.empty()) return traced(path);
    for (const Accent& accent : accents) {
        Glyph glyph;
        if (character == accent.combining) {
            trace(glyph, accent.path, {-2 * letter_gap, 0}); // back over the letter before
            return glyph;
        }
        const std::size_t index = accent.accented.find(character);
        if (index == std::u32string_view::npos) continue;
        const char32_t plain = accent.plain[index];
        constexpr char32_t first_accent_below = 0x327;
        const bool raised = plain <= 'Z' && accent.combining < first_accent_below;
        glyph = traced(path_of(plain));
        trace(glyph, accent.path, {(glyph.advance * capital_height - letter_gap) / 2, raised ? 5.5F : 0});
        return glyph;
    }
    return code_box(character);
}

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const int length = std::countl_one(lead);
        char32_t character = lead & (0x7FU >> length);
        int missing = std::max(length - 1, 0);
        for (; missing > 0 && at < text.size() && (text[at] & 0xC0) == 0x80; --missing)
            character = character << 6U | (text[at++] & 0x3FU);
        characters += missing > 0 || length == 1 || length > 4 ? U'\uFFFD' : character;
    }
    return characters;
}

} // namespace crumple::render
