#include "render/pictures/canvas.hpp"

#include <algorithm>

namespace crumple::render {

Rect Rect::cell(int column, int columns, int row, int rows) const {
    const auto edge = [](int length, int index, int count) { return (length + gutter_px) * index / count; };
    const int left = edge(width, column, columns);
    const int top = edge(height, row, rows);
    return {x + left, y + top, edge(width, column + 1, columns) - left - gutter_px,
            edge(height, row + 1, rows) - top - gutter_px};
}

Canvas::Canvas(int width_px, int height_px)
    : image_{width_px, height_px, Bytes(std::size_t{4} * width_px * height_px, UINT8_MAX)} {
    fill({0, 0, width_px, height_px}, ink::page);
}

void Canvas::blend(int x, int y, Vec3 colour, float opacity) {
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) return;
    std::uint8_t* pixel = &image_.rgba[4 * (static_cast<std::size_t>(y) * image_.width + x)];
    const Vec3 mixed = glm::mix(Vec3(pixel[0], pixel[1], pixel[2]), colour * float{UINT8_MAX}, opacity) + 0.5F;
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = static_cast<std::uint8_t>(mixed[channel]);
}

void Canvas::paste(const Image& image, int x, int y) {
    const std::ptrdiff_t width = std::min(image.width, image_.width - x);
    for (std::ptrdiff_t row = 0; row < std::min(image.height, image_.height - y); ++row) {
        std::copy_n(image.rgba.begin() + 4 * row * image.width, 4 * width,
                    image_.rgba.begin() + 4 * ((y + row) * image_.width + x));
    }
}

void Canvas::fill(Rect box, Vec3 colour, float opacity) {
    for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) blend(x, y, colour, opacity);
    }
}

} // namespace crumple::render
