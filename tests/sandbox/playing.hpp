#pragma once

#include "game/game.hpp"
#include "support/stock_car.hpp"

#include <crumple/files.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::sandbox {

inline constexpr double frame_s = 1.0 / 60;

// A sedan with a wall 10 m ahead of it.
inline constexpr std::string_view wall_scene = R"(
[[car]]
[[prop]]
shape = "box"
size_m = [12, 4, 2]
position_m = [0, 2, 13.4]
)";

inline std::filesystem::path written(const std::filesystem::path& file, std::string_view text) {
    EXPECT_TRUE(write_file(file, text));
    return file;
}

inline const Input throttle{.arrows = {.up = true}};
inline const Input brake{.arrows = {.down = true}};

inline void hold(Game& game, const Input& input, double duration_s, int rate_hz = 60) {
    for (long frame = 0; frame < std::lround(duration_s * rate_hz); ++frame) game.update(input, 1.0 / rate_hz);
}

inline void press(Game& game, Action action) {
    game.update({.actions = {action}}, 0);
}

inline Dashboard dashboard_of(const Game& game) {
    return dashboard(game.world(), game.player().id);
}

inline Health health_of(const Game& game) {
    return game.world().status(game.player().id)->health;
}

inline int lines_with(const Feed& feed, std::string_view words) {
    return static_cast<int>(std::ranges::count_if(
        feed.lines(), [&](const FeedLine& line) { return line.text.find(words) != std::string::npos; }));
}

} // namespace crumple::sandbox
