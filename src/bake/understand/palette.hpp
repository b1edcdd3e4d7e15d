// The colour of the artist's surfaces, with their textures and vertex colours.
#pragma once

#include "bake/understand/depth_view.hpp"

#include <crumple/image.hpp>

namespace crumple::bake {

// Colours here are square roots of linear ones, so that equal distances look about equally different.
using Tone = Vec3;

class Palette {
public:
    explicit Palette(const Scene& scene);

    // Linear, with alpha.
    Vec4 base_colour(std::uint32_t face, Vec3 point) const;
    Vec3 glow(std::uint32_t face, Vec3 point) const;
    // Base colour and glow together.
    Tone tone(std::uint32_t face, Vec3 point) const;
    Tone tone(std::uint32_t face) const { return tone(face, scene_->centre(face)); }
    bool see_through(std::uint32_t face) const;

private:
    Vec3 weights_at(std::uint32_t face, Vec3 point) const;
    Vec4 sample(const TextureUse& use, std::uint32_t face, Vec3 weights) const;

    const Scene* scene_;
    std::vector<Image> thumbnails_; // for each texture; empty where it is not needed or cannot be decoded
};

bool is_red(Tone tone);
bool alike(Tone first, Tone second);

// The commonest colour seen on the outside, and the material that has most of it.
struct Paint {
    Vec3 colour{1}; // linear
    Tone tone{1};
    int material = -1;
};
Paint find_paint(const Scene& scene, const Palette& palette, const Patch& body);

} // namespace crumple::bake
