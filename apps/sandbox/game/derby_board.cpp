#include "game/derby_board.hpp"

#include "game/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr int leaders_shown = 5;
constexpr float go_shown_s = 1;
constexpr float stall_warning_s = 7;
constexpr float out_shown_s = 4;
constexpr float clock_slack_s = 1e-3F; // the clock is a sum of ticks, and may be a hair off a whole second

int whole_seconds(float left_s) {
    return static_cast<int>(std::ceil(std::max(left_s - clock_slack_s, 0.0F)));
}

const char* fate_words(DerbyFate fate) {
    constexpr std::array words = {"running", "engine dead", "stood still too long", "left the arena"};
    return words[static_cast<int>(fate)];
}

std::string points_words(long points) {
    return fmt::format("{} point{}", points, points == 1 ? "" : "s");
}

std::string clock_words(const DerbyDef& def, const DerbyState& derby) {
    const std::string cars = fmt::format("{} of {} running", derby.running, derby.entrants.size());
    const int left_s = whole_seconds(def.time_limit_s - std::max(derby.clock_s, 0.0F));
    return fmt::format("{}:{:02}   {}", left_s / 60, left_s % 60, cars);
}

void announce(const DerbyDef& def, const DerbyState& derby, DerbyBoard& board) {
    const DerbyEntrant& player = derby.entrants.front();
    const float stall_in_s = def.stalled_s - player.still_s;
    if (derby.phase == DerbyPhase::countdown) {
        board.headline = fmt::to_string(whole_seconds(-derby.clock_s));
    } else if (derby.phase == DerbyPhase::over) {
        const BoardRow& own = *std::ranges::find(board.rows, 0, &BoardRow::entrant);
        board.headline = own.place > 1 ? board.rows.front().name + " wins" : own.is_out ? "You are out" : "You win!";
        board.detail =
            fmt::format("Place {} of {}, with {}", own.place, derby.entrants.size(), points_words(own.points));
    } else if (player.fate != DerbyFate::running) {
        if (derby.clock_s - player.out_at_s > out_shown_s) return;
        board.headline = "You are out";
        board.detail = plain_words(fate_words(player.fate));
    } else if (derby.clock_s < go_shown_s) {
        board.headline = "Go!";
    } else if (stall_in_s < std::min(stall_warning_s, def.stalled_s / 2)) {
        board.headline = "Move!";
        board.detail = fmt::format("Out in {} s", whole_seconds(stall_in_s));
    }
}

} // namespace

std::string entrant_words(const Scene& scene, int entrant) {
    return entrant == 0 ? "You" : fmt::format("#{} {}", entrant + 1, scene.cars[entrant].def.model->name);
}

DerbyBoard derby_board(const Scene& scene, const DerbyState& derby) {
    DerbyBoard board{.clock = clock_words(*scene.derby, derby)};
    int place = 0;
    for (const int entrant : standings(derby)) {
        if (++place > leaders_shown && entrant != 0) continue;
        const DerbyEntrant& entry = derby.entrants[entrant];
        board.rows.push_back({place, entrant, entrant_words(scene, entrant), std::lround(entry.score),
                              entry.fate != DerbyFate::running});
    }
    announce(*scene.derby, derby, board);
    return board;
}

void report_derby(const Scene& scene, const DerbyState& before, const DerbyState& now, Feed& feed) {
    const long gain = std::lround(now.entrants.front().score) - std::lround(before.entrants.front().score);
    if (gain > 0) feed.say("+" + points_words(gain), false, "points");
    for (int entrant = 1; entrant < std::ssize(now.entrants); ++entrant) {
        const DerbyFate fate = now.entrants[entrant].fate;
        if (fate != DerbyFate::running && before.entrants[entrant].fate == DerbyFate::running)
            feed.say(fmt::format("{} is out: {}", entrant_words(scene, entrant), fate_words(fate)), false, "out");
    }
}

} // namespace crumple::sandbox
