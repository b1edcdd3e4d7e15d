// What each kind of piece is made of.
#pragma once

#include "debris/field.hpp"

namespace crumple::debris {

struct Stuff {
    Budget budget;
    float sheet_kg_per_m2;
    float restitution;
    float flutter_mps; // sideways, in each leg of a fall
};

inline const Stuff& stuff_of(DebrisKind kind) {
    // In the order of DebrisKind. Glass is 3.5 mm thick, plastic 2 mm and paint 0.15 mm.
    static constexpr std::array<Stuff, 6> table = {{{Budget::glass, 8.7F, 0.3F, 0},
                                                    {Budget::glass, 6, 0.35F, 0},
                                                    {Budget::solids, 2, 0.35F, 0.15F},
                                                    {Budget::solids, 24, 0.45F, 0},
                                                    {Budget::flakes, 0.22F, 0.05F, 0.6F},
                                                    {Budget::sparks, 2.5F, 0.5F, 0}}};
    return table[static_cast<std::size_t>(kind)];
}

// No shape of the atlas covers more of its card than this.
inline constexpr float card_coverage = 0.4F;

// Uniform in the unit ball.
inline Vec3 scatter(Random& random) {
    while (true) {
        const Vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        if (glm::dot(point, point) <= 1) return point;
    }
}

} // namespace crumple::debris
