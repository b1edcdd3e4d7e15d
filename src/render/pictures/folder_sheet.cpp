#include "core/failure.hpp"
#include "render/pictures/studio.hpp"

#include <crumple/tools/pictures.hpp>

#include <algorithm>

namespace crumple {

using namespace render;

namespace {

constexpr int label_px = 60;
constexpr int margin_px = 12;
constexpr std::size_t most_entries = 2000;

void draw_thumbnail(Studio& studio, Rect box, const FolderEntry& entry) {
    const Result<bool> drawn = catch_failure("", [&] {
        const CarView car{.model = std::make_shared<CarModel>(or_fail(entry.load()))};
        const std::vector<Vec3> outline_m = outline_of(car);
        studio.shoot(box, on_floor(car, outline_m), camera_framing(outline_m, looking_from(0.8F, 0.26F), box.aspect()));
        return true;
    });
    if (drawn) return;
    const Rect inside{box.x + margin_px, box.y + margin_px, box.width - 2 * margin_px, box.height - 2 * margin_px};
    studio.canvas.paragraph(inside, drawn.error().message, {.height_px = 13, .colour = ink::failure});
}

} // namespace

Result<Image> draw_folder_sheet(const std::string& title, std::span<const FolderEntry> entries) {
    return catch_failure("", [&] {
        const int count = static_cast<int>(std::min(entries.size(), most_entries));
        const int columns = std::max(3, static_cast<int>(std::ceil(std::sqrt(count))));
        const int rows = (count + columns - 1) / columns;
        const int width_px = columns <= 6 ? 480 : 280;
        const int picture_px = width_px * 3 / 5;
        const Rect grid{0, heading_px, columns * (width_px + gutter_px) - gutter_px,
                        std::max(rows * (picture_px + label_px + gutter_px) - gutter_px, 0)};
        Studio studio(grid.width, grid.y + grid.height);
        studio.heading(title, entries.size() > most_entries ? "The first " + std::to_string(most_entries) : "");
        for (int index = 0; index < count; ++index) {
            const Rect cell = grid.cell(index % columns, columns, index / columns, rows);
            studio.canvas.fill(cell, ink::panel);
            draw_thumbnail(studio, {cell.x, cell.y, cell.width, picture_px}, entries[index]);
            const Vec2 label(cell.x + margin_px, cell.y + picture_px);
            const auto room_px = static_cast<float>(cell.width - 2 * margin_px);
            studio.canvas.text(label + Vec2(0, 26), entries[index].name, {14, ink::text, Align::left, room_px});
            studio.canvas.text(label + Vec2(0, 49), entries[index].caption, {12, ink::quiet, Align::left, room_px});
        }
        return std::move(studio.canvas).finish();
    });
}

} // namespace crumple
