#include <crumple/surfaces.hpp>

namespace crumple {
namespace {

std::vector<SurfaceDef> make_table() {
    using Id = SurfaceId;
    using Class = SurfaceClass;
    using Sound = SkidSound;
    // clang-format off
    std::vector<SurfaceDef> table = {
        //                                                       peak   slide  stiff  rolling bog    rough  dust
        {Id::tarmac,     "tarmac",     "Tarmac",       Class::paved, 1.00F, 1.00F, 1.00F, 0.016F, 0.00F, 0.00F, {0.80F, 0.80F, 0.82F}, Sound::tarmac},
        {Id::wet_tarmac, "wet_tarmac", "Wet tarmac",   Class::wet,   0.79F, 0.66F, 0.90F, 0.018F, 0.00F, 0.00F, {0.62F, 0.68F, 0.74F}, Sound::soft},
        {Id::concrete,   "concrete",   "Concrete",     Class::paved, 0.99F, 1.00F, 1.00F, 0.016F, 0.00F, 0.04F, {0.78F, 0.77F, 0.74F}, Sound::tarmac},
        {Id::cobbles,    "cobbles",    "Cobbles",      Class::paved, 0.64F, 0.64F, 0.80F, 0.026F, 0.00F, 0.55F, {0.50F, 0.49F, 0.47F}, Sound::tarmac},
        {Id::rumble,     "rumble",     "Rumble strip", Class::paved, 0.88F, 0.85F, 0.90F, 0.022F, 0.00F, 1.00F, {0.80F, 0.80F, 0.82F}, Sound::tarmac},
        {Id::gravel,     "gravel",     "Gravel",       Class::loose, 0.56F, 0.74F, 0.45F, 0.035F, 0.00F, 0.35F, {0.48F, 0.43F, 0.35F}, Sound::gravel},
        {Id::dirt,       "dirt",       "Dirt",         Class::loose, 0.60F, 0.74F, 0.55F, 0.040F, 0.00F, 0.30F, {0.36F, 0.24F, 0.13F}, Sound::gravel},
        {Id::grass,      "grass",      "Grass",        Class::soft,  0.39F, 0.44F, 0.42F, 0.060F, 0.00F, 0.25F, {0.14F, 0.19F, 0.06F}, Sound::soft},
        {Id::sand,       "sand",       "Sand",         Class::soft,  0.40F, 0.54F, 0.28F, 0.090F, 0.16F, 0.15F, {0.70F, 0.56F, 0.33F}, Sound::soft},
        {Id::mud,        "mud",        "Mud",          Class::soft,  0.25F, 0.31F, 0.22F, 0.110F, 0.14F, 0.25F, {0.10F, 0.06F, 0.03F}, Sound::soft},
        {Id::snow,       "snow",       "Snow",         Class::snow,  0.32F, 0.38F, 0.35F, 0.030F, 0.00F, 0.12F, {0.90F, 0.93F, 0.97F}, Sound::soft},
        {Id::ice,        "ice",        "Ice",          Class::ice,   0.10F, 0.10F, 0.22F, 0.012F, 0.00F, 0.00F, {0.75F, 0.86F, 0.95F}, Sound::none},
        {Id::puddle,     "puddle",     "Puddle",       Class::wet,   0.52F, 0.45F, 0.60F, 0.030F, 0.12F, 0.00F, {0.62F, 0.70F, 0.78F}, Sound::soft},
        {Id::oil,        "oil",        "Oil",          Class::wet,   0.18F, 0.16F, 0.35F, 0.016F, 0.00F, 0.00F, {0.02F, 0.02F, 0.02F}, Sound::none},
    };
    // clang-format on
    for (SurfaceDef& surface : table) {
        surface.look = surface.id;
        surface.patch_only = is_blob(surface.id);
    }
    return table;
}

} // namespace

std::span<const SurfaceDef> builtin_surfaces() {
    static const std::vector<SurfaceDef> table = make_table();
    return table;
}

const SurfaceDef& builtin_surface(SurfaceId id) {
    const std::span<const SurfaceDef> table = builtin_surfaces();
    const auto index = static_cast<std::size_t>(id);
    return table[index < table.size() ? index : 0];
}

Result<SurfaceId> builtin_surface_named(std::string_view name) {
    std::string known;
    for (const SurfaceDef& surface : builtin_surfaces()) {
        if (surface.name == name) return surface.id;
        known += (known.empty() ? "" : ", ") + surface.name;
    }
    return Error{"there is no surface \"" + std::string(name) + "\"; choose from " + known};
}

} // namespace crumple
