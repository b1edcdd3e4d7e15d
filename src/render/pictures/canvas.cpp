#include "render/pictures/canvas.hpp"

#include "render/pictures/font.hpp"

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

void Canvas::strokes(std::span<const std::pair<Vec2, Vec2>> segments_px, float width_px, Vec3 colour) {
    const auto pixels_near = [&](const std::pair<Vec2, Vec2>& segment) {
        const Vec2 limit(image_.width, image_.height);
        const float reach_px = width_px / 2 + 1;
        return std::pair(
            glm::ivec2(glm::clamp(glm::min(segment.first, segment.second) - reach_px, Vec2(0), limit)),
            glm::ivec2(glm::clamp(glm::max(segment.first, segment.second) + reach_px + 1.0F, Vec2(0), limit)));
    };
    glm::ivec2 low(image_.width, image_.height);
    glm::ivec2 high(0);
    for (const auto& segment : segments_px) {
        low = glm::min(low, pixels_near(segment).first);
        high = glm::max(high, pixels_near(segment).second);
    }
    const glm::ivec2 size = glm::max(high - low, 0);

    // Coverage is gathered first, so that joins are no darker than the rest.
    std::vector<float> coverage(static_cast<std::size_t>(size.x) * size.y);
    for (const auto& segment : segments_px) {
        const Vec2 run = segment.second - segment.first;
        const auto [first, end] = pixels_near(segment);
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const Vec2 offset = Vec2(x, y) + 0.5F - segment.first;
                const float along = std::clamp(glm::dot(offset, run) / (glm::dot(run, run) + 1e-9F), 0.0F, 1.0F);
                float& covered = coverage[(y - low.y) * size.x + x - low.x];
                covered = std::max(covered, std::min(width_px / 2 + 0.5F - glm::distance(offset, along * run), 1.0F));
            }
        }
    }
    for (int index = 0; index < std::ssize(coverage); ++index) {
        if (coverage[index] > 0) blend(low.x + index % size.x, low.y + index / size.x, colour, coverage[index]);
    }
}

void Canvas::line(Vec2 from_px, Vec2 to_px, float width_px, Vec3 colour) {
    strokes(std::array{std::pair(from_px, to_px)}, width_px, colour);
}

float text_width_px(std::u32string_view text, float height_px) {
    float width_px = 0;
    for (const char32_t character : text) width_px += glyph_of(character).advance * height_px;
    return width_px;
}

namespace {

std::size_t fitting_length(std::u32string_view text, float height_px, float width_px) {
    for (std::size_t length = 0; length < text.size(); ++length) {
        width_px -= text_width_px(text.substr(length, 1), height_px);
        if (width_px < 0) return length;
    }
    return text.size();
}

} // namespace

float Canvas::write(Vec2 at_px, std::u32string text, const TextStyle& style) {
    constexpr float pen_share = 0.125F;
    const float room_px = std::min(style.max_width_px, static_cast<float>(image_.width));
    if (fitting_length(text, style.height_px, room_px) < text.size()) {
        text.resize(fitting_length(text, style.height_px, room_px - style.height_px));
        text += U'…';
    }
    const float width_px = text_width_px(text, style.height_px);
    if (style.align != Align::left) at_px.x -= style.align == Align::right ? width_px : width_px / 2;
    at_px.y = std::floor(at_px.y);
    for (const char32_t character : text) {
        Glyph glyph = glyph_of(character);
        const Vec2 scale(style.height_px, -style.height_px);
        for (auto& [from, to] : glyph.strokes) {
            from = at_px + from * scale;
            to = at_px + to * scale;
        }
        strokes(glyph.strokes, pen_share * style.height_px * glyph.weight, style.colour);
        at_px.x += glyph.advance * style.height_px;
    }
    return width_px;
}

float Canvas::text(Vec2 at_px, std::string_view utf8, const TextStyle& style) {
    return write(at_px, decode_utf8(utf8), style);
}

void Canvas::paragraph(Rect box, std::string_view utf8, TextStyle style) {
    const float spacing_px = 1.85F * style.height_px;
    style.max_width_px = static_cast<float>(box.width);
    std::u32string rest = decode_utf8(utf8);
    for (float baseline_px = style.height_px; !rest.empty(); baseline_px += spacing_px) {
        const bool last_line = baseline_px + spacing_px > static_cast<float>(box.height);
        std::size_t length = last_line ? rest.size() : fitting_length(rest, style.height_px, style.max_width_px);
        if (const std::size_t space = rest.rfind(' ', length); length < rest.size() && space != std::u32string::npos)
            length = space;
        write(Vec2(box.x, box.y) + Vec2(0, baseline_px), rest.substr(0, length), style);
        rest.erase(0, rest.find_first_not_of(' ', std::max<std::size_t>(length, 1)));
    }
}

void Canvas::caption(Rect picture, std::string_view utf8) {
    if (utf8.empty()) return;
    constexpr int padding_px = 12;
    const TextStyle style{.max_width_px = static_cast<float>(picture.width - 2 * padding_px)};
    const float width_px = std::min(text_width_px(decode_utf8(utf8), style.height_px), style.max_width_px);
    fill({picture.x, picture.y, static_cast<int>(width_px) + 2 * padding_px, 34}, ink::page, 0.8F);
    text({picture.x + padding_px, picture.y + 24}, utf8, style);
}

} // namespace crumple::render
