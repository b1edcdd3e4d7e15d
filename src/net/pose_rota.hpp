// Which bodies' places go in the next packet. Moving cars go in each, and all else takes turns.
#pragma once

#include "net/ledger.hpp"

namespace crumple::net {

class PoseRota {
public:
    std::vector<Place> next(const Ledger& ledger);

    std::set<BodyId> shared_bodies; // of the level

private:
    using Name = std::tuple<CarId, Piece, BodyId>;

    std::map<Name, float> urgency_; // a body is due at 1
};

} // namespace crumple::net
