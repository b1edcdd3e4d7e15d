// The paint maps of a frame's cars, on the GPU.
#pragma once

#include "render/pass.hpp"

#include <crumple/paint_map.hpp>

namespace crumple::render {

class PaintTextures {
public:
    // Frees the textures that were not asked for in the last frame.
    void begin_frame();

    // Uploads what has changed since the car's last map. `size_px` is the car's on screen. Unbinds the framebuffer.
    GLuint texture_of(CarKey car, const SharedPaintMap& map, float size_px);

    std::size_t bytes_uploaded() const { return bytes_uploaded_; }
    std::size_t bytes_held() const;

private:
    struct Entry {
        SharedPaintMap map;
        GpuTexture texture;
        int halvings = 0; // of the map, at the texture's finest level
        bool used = true;
    };

    void make_clean(Entry& entry, int size) const;
    void upload(const PaintMap& map, PaintRect rect, int halvings);

    std::map<CarKey, Entry> entries_;
    Object<ObjectKind::framebuffer> framebuffer_;
    std::size_t bytes_uploaded_ = 0;
};

} // namespace crumple::render
