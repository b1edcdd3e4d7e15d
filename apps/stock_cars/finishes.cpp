#include "finishes.hpp"

namespace crumple::stock {
namespace {

Material plain(const char* name, Vec3 colour, float metallic, float roughness) {
    return {.name = name, .base_colour = Vec4(colour, 1), .metallic = metallic, .roughness = roughness};
}

Material lacquered(Material material) {
    material.clearcoat = 1;
    material.clearcoat_roughness = 0.04F;
    return material;
}

Material two_sided(Material material) {
    material.double_sided = true;
    return material;
}

Material pictured(Material material) {
    material.base_colour_map = {.texture = 0, .wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp};
    return material;
}

Material glowing(const char* name, Vec3 colour, float glow) {
    Material material = plain(name, colour, 0, 0.25F);
    material.emissive = glow * colour;
    return material;
}

Material see_through(const char* name, Vec3 tint, float opacity) {
    Material material = two_sided(plain(name, tint, 0, 0.03F));
    material.base_colour.a = opacity;
    material.alpha_mode = AlphaMode::blend;
    return material;
}

} // namespace

Material material_of(Finish finish, Vec3 paint_colour) {
    switch (finish) {
        case Finish::paint:
            return lacquered(plain("paint", paint_colour, 0.55F, 0.36F));
        case Finish::gloss_black:
            return plain("trim_gloss", Vec3(0.006F), 0, 0.16F);
        case Finish::plastic:
            return two_sided(plain("trim_plastic", Vec3(0.017F), 0, 0.62F));
        case Finish::primer:
            return plain("primer", Vec3(0.03F), 0, 0.8F);
        case Finish::underseal:
            return two_sided(plain("underseal", Vec3(0.005F), 0, 1));
        case Finish::chrome:
            return plain("chrome", Vec3(0.85F), 1, 0.14F);
        case Finish::alloy:
            return plain("alloy", {0.72F, 0.73F, 0.75F}, 0.8F, 0.33F);
        case Finish::steel:
            return plain("steel", Vec3(0.25F), 0.9F, 0.45F);
        case Finish::rubber:
            return plain("tyre_rubber", Vec3(0.014F), 0, 0.78F);
        case Finish::glass:
            return see_through("glass", {0.008F, 0.016F, 0.018F}, 0.6F);
        case Finish::clear_lens:
            return see_through("headlamp_lens", Vec3(0.1F), 0.12F);
        case Finish::red_lens:
            return see_through("tail_lamp_lens", {0.08F, 0.001F, 0.002F}, 0.2F);
        case Finish::floor_pan:
            return two_sided(plain("floor_pan", Vec3(0.04F), 0, 0.9F));
        case Finish::headlamp:
            return two_sided(plain("headlamp_housing", {0.07F, 0.075F, 0.085F}, 0.9F, 0.3F));
        case Finish::white_light:
            return glowing("lamp_white", {0.85F, 0.92F, 1}, 1);
        case Finish::tail_lamp:
            return two_sided(plain("tail_lamp_reflector", {0.06F, 0.001F, 0.002F}, 0.3F, 0.3F));
        case Finish::red_light:
            return glowing("lamp_red", {0.9F, 0.012F, 0.008F}, 1);
        case Finish::amber_light:
            return glowing("lamp_amber", {0.8F, 0.22F, 0.005F}, 0.35F);
        case Finish::white_plastic:
            return plain("white_plastic", Vec3(0.8F), 0, 0.45F);
        case Finish::lettered_plate:
            return pictured(plain("number_plate", Vec3(1), 0, 0.45F));
        case Finish::cabin_trim:
            return two_sided(plain("interior_trim", {0.045F, 0.045F, 0.05F}, 0, 0.8F));
        case Finish::upholstery:
            return plain("seat_fabric", {0.2F, 0.18F, 0.16F}, 0, 0.85F);
        case Finish::engine_metal:
            return plain("engine_metal", {0.4F, 0.4F, 0.41F}, 0.7F, 0.55F);
    }
    return {};
}

} // namespace crumple::stock
