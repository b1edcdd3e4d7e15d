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
} // namespace ink

class Canvas {
public:
    Canvas(int width_px, int height_px);

    void paste(const Image& image, int x, int y);
    void fill(Rect box, Vec3 colour, float opacity = 1);

    Image finish() && { return std::move(image_); }

private:
    void blend(int x, int y, Vec3 colour, float opacity);

    Image image_;
};

} // namespace crumple::render
