#pragma once

#include <crumple/debris.hpp>
#include <crumple/world.hpp>

namespace crumple::test {

// Flying and settled alike. With no kind, all of them.
inline std::vector<DebrisPiece> pieces_of(const DebrisView& view, std::optional<DebrisKind> kind = {}) {
    std::vector<DebrisPiece> pieces = view.flying;
    pieces.insert(pieces.end(), view.settled->begin(), view.settled->end());
    std::erase_if(pieces, [&](const DebrisPiece& piece) { return kind && piece.kind != *kind; });
    return pieces;
}

inline std::vector<DebrisPiece> pieces_of(const World& world, std::optional<DebrisKind> kind = {}) {
    const Frame frame = world.frame();
    return frame.debris ? pieces_of(*frame.debris, kind) : std::vector<DebrisPiece>();
}

} // namespace crumple::test
