// A derby in words, for the player, who is its first entrant.
#pragma once

#include "game/feed.hpp"

#include <crumple/derby.hpp>

namespace crumple::sandbox {

struct BoardRow {
    int place = 0; // from 1
    int entrant = 0;
    std::string name;
    long points = 0;
    bool is_out = false;
};

struct DerbyBoard {
    std::string clock;          // the time that is left, and how many cars
    std::string headline;       // the countdown, a warning, or the result; mostly empty
    std::string detail;         // goes under it
    std::vector<BoardRow> rows; // the leaders, and then the player if not among them
};

// "You", or "#7 pickup".
std::string entrant_words(const Scene& scene, int entrant);
DerbyBoard derby_board(const Scene& scene, const DerbyState& derby);
// Tells of the player's new points, and of other cars that have gone out.
void report_derby(const Scene& scene, const DerbyState& before, const DerbyState& now, Feed& feed);

} // namespace crumple::sandbox
