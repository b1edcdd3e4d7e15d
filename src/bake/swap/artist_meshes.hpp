#pragma once

#include "bake/draft.hpp"
#include "bake/swap/stage_names.hpp"

namespace crumple::bake {

// Adds an artist's damaged meshes to a car that is otherwise finished. Each is shown instead of its intact twin from
// its stage on, and takes the place of the baked shifts if that twin is most of a part.
void add_artist_meshes(const Model& model, const ArtistStages& stages, const BakeReport& report, Draft& draft);

} // namespace crumple::bake
