// Drawing on an image: pasted pictures, boxes, lines and text. Colours are as displayed, from 0 to 1.
#pragma once

#include <crumple/image.hpp>
#include <crumple/math.hpp>

namespace crumple::render {

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
    // One cell of a grid laid over this rectangle, with a gutter between cells.
    Rect cell(int column, int columns, int row = 0, int rows = 1) const;
};

inline constexpr int gutter_px = 8;

namespace ink {
inline constexpr Vec3 page{0.075F, 0.082F, 0.098F};
inline constexpr Vec3 panel{0.115F, 0.125F, 0.15F};
inline constexpr Vec3 rule{0.22F, 0.24F, 0.28F};
inline constexpr Vec3 text{0.95F, 0.96F, 0.97F};
inline constexpr Vec3 quiet{0.62F, 0.66F, 0.72F};
inline constexpr Vec3 accent{1, 0.62F, 0.16F};
inline constexpr Vec3 failure{1, 0.42F, 0.38F};
} // namespace ink

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    float height_px = 14; // of a capital letter
    Vec3 colour = ink::text;
    Align align = Align::left;
    float max_width_px = infinity; // longer text is cut short with an ellipsis
};

float text_width_px(std::u32string_view text, float height_px);

class Canvas {
public:
    Canvas(int width_px, int height_px);

    void paste(const Image& image, int x, int y);
    void fill(Rect box, Vec3 colour, float opacity = 1);
    void strokes(std::span<const std::pair<Vec2, Vec2>> segments_px, float width_px, Vec3 colour);
    void line(Vec2 from_px, Vec2 to_px, float width_px, Vec3 colour);
    void dot(Vec2 centre_px, float diameter_px, Vec3 colour) { line(centre_px, centre_px, diameter_px, colour); }

    // `at_px` is on the baseline. Returns the width of what was written.
    float text(Vec2 at_px, std::string_view utf8, const TextStyle& style);
    // Wrapped to fit `box`.
    void paragraph(Rect box, std::string_view utf8, TextStyle style);
    // On a dark tab in the top left corner of a picture.
    void caption(Rect picture, std::string_view utf8);

    Image finish() && { return std::move(image_); }

private:
    void blend(int x, int y, Vec3 colour, float opacity);
    float write(Vec2 at_px, std::u32string text, const TextStyle& style);

    Image image_;
};

} // namespace crumple::render
