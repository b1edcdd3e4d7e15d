// Dents in saves.
#pragma once

#include "core/archive.hpp"

#include <crumple/dent.hpp>

namespace crumple::dent {

struct Saved {
    // A reader's mesh is undented, and made from the same primitives. Unless `exact`, vertices keep to half a
    // millimetre.
    static void transfer_mesh(Archive& archive, DentableMesh& mesh, bool exact);
};

void transfer_settings(Archive& archive, DentSettings& settings);
void transfer_hit(Archive& archive, DentHit& hit);

} // namespace crumple::dent
