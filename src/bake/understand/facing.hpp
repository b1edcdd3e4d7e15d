// Which end of a car is the front.
#pragma once

#include "bake/understand/palette.hpp"
#include "bake/understand/silhouette.hpp"

namespace crumple::bake {

// Evidence weaker than this deserves a warning.
inline constexpr float convincing_evidence = 1.5F;

// Positive if the front is towards +Z, and negative if towards -Z. No single clue can outweigh two good ones.
float evidence_for_facing(const Scene& scene, const Patch& body, const Palette& palette,
                          const std::vector<Disc>& wheels, const std::vector<Disc>& other_discs);

} // namespace crumple::bake
