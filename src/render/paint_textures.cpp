#include "render/paint_textures.hpp"

#include "core/failure.hpp"
#include "render/gpu_car.hpp"

namespace crumple::render {
namespace {

// Charts lie two texels apart, so coarser mipmaps would smear one panel's marks over another.
constexpr int most_halvings = 3;
constexpr int halvings_when_far = 2;

// A far car never reads the finest levels, so they are left out. The gap between the two sizes prevents flapping.
int halvings_for(const PaintMap& map, float size_px, int halvings_now) {
    const float far_px = (halvings_now == 0 ? 0.1F : 0.14F) * static_cast<float>(map.size);
    return size_px < far_px ? halvings_when_far : 0;
}

} // namespace

void PaintTextures::begin_frame() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [car, entry] : entries_) entry.used = false;
    bytes_uploaded_ = 0;
}

GLuint PaintTextures::texture_of(CarKey car, const SharedPaintMap& map, float size_px) {
    if (map->size <= 0 || map->size % paint_tile_size != 0 ||
        std::ssize(map->tiles) != std::ptrdiff_t{map->tiles_across()} * map->tiles_across())
        throw Failure("a car's paint map does not have the tiles that its size calls for");
    Entry& entry = entries_[car];
    entry.used = true;
    const int halvings = halvings_for(*map, size_px, entry.halvings);
    if (!entry.map || entry.map->size != map->size || entry.halvings != halvings) {
        entry = {.halvings = halvings};
        make_clean(entry, map->size >> halvings);
    }
    if (entry.map != map) {
        bind_texture(Unit::paint, entry.texture);
        for (const PaintRect& rect : changed_rects(entry.map.get(), *map)) upload(*map, rect, halvings);
        entry.map = map;
    }
    return entry.texture;
}

// Cleared on the GPU, so that even the first mark uploads no more than its own rectangles.
void PaintTextures::make_clean(Entry& entry, int size) const {
    const int levels = most_halvings - entry.halvings + 1;
    bind_texture(Unit::paint, entry.texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, GL_RGBA8, size, size);
    set_clamped_filter(GL_LINEAR_MIPMAP_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    constexpr float no_tilt = static_cast<float>(PaintTexel().tilt_u) / 255;
    glClearColor(no_tilt, no_tilt, 0, 0);
    for (int level = 0; level < levels; ++level) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, entry.texture, level);
        require_complete_framebuffer();
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

// Its mipmaps are made here, since OpenGL would make them again for the whole map.
void PaintTextures::upload(const PaintMap& map, PaintRect rect, int halvings) {
    constexpr int block = 1 << most_halvings;
    const glm::ivec2 low = glm::ivec2(rect.x, rect.y) / block * block;
    const glm::ivec2 size = (glm::ivec2(rect.x + rect.width, rect.y + rect.height) + block - 1) / block * block - low;
    Image texels{size.x, size.y, read_texels(map, {low.x, low.y, size.x, size.y})};
    for (int halved_times = 0; halved_times <= most_halvings; ++halved_times) {
        if (halved_times > 0) texels = halved(texels);
        if (halved_times < halvings) continue;
        glTexSubImage2D(GL_TEXTURE_2D, halved_times - halvings, low.x >> halved_times, low.y >> halved_times,
                        texels.width, texels.height, GL_RGBA, GL_UNSIGNED_BYTE, texels.rgba.data());
        bytes_uploaded_ += texels.rgba.size();
    }
}

std::size_t PaintTextures::bytes_held() const {
    std::size_t bytes = 0;
    for (const auto& [car, entry] : entries_) {
        for (int halvings = entry.halvings; entry.used && entry.map && halvings <= most_halvings; ++halvings) {
            const std::size_t side = entry.map->size >> halvings;
            bytes += side * side * sizeof(PaintTexel);
        }
    }
    return bytes;
}

} // namespace crumple::render
