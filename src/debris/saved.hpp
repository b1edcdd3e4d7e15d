// Debris in snapshots.
#pragma once

#include "core/archive.hpp"
#include "debris/field.hpp"

namespace crumple::debris {

struct Saved {
    // A reader's field is new, and of the same tier.
    static void transfer_field(Archive& archive, Field& field);

private:
    static void transfer_piece(Archive& archive, Field::Piece& piece, double now_s);
};

} // namespace crumple::debris
