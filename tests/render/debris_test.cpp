#include "stage.hpp"

#include <crumple/debris.hpp>

namespace crumple::test {
namespace {

using DebrisPicture = Stage;

Frame littered(std::vector<DebrisPiece> flying, std::vector<DebrisPiece> settled) {
    Frame frame{.props = {ground({})}};
    frame.debris = std::make_shared<const DebrisView>(
        DebrisView{0, std::move(flying), std::make_shared<const std::vector<DebrisPiece>>(std::move(settled))});
    return frame;
}

TEST_F(DebrisPicture, ShowsPiecesWhereTheyAreAndLeavesNoTrace) {
    const Camera camera = overhead(1);
    const Frame bare{.props = {ground({})}};
    const Image before = shoot(bare, camera);
    const DebrisPiece red{.position_m = {-0.25F, 0.01F, 0}, .size_m = 0.2F, .colour = {0.8F, 0, 0}};
    const DebrisPiece blue{.position_m = {0.25F, 0.01F, 0}, .size_m = 0.2F, .colour = {0, 0, 0.8F}};
    const Image image = shoot(littered({red}, {blue}), camera);
    EXPECT_GT(pixel_at(image, camera, red.position_m).r, 2 * pixel_at(image, camera, red.position_m).b);
    EXPECT_GT(pixel_at(image, camera, blue.position_m).b, 2 * pixel_at(image, camera, blue.position_m).r);
    // The atlas cuts most of each card away.
    EXPECT_LT(changed_share(before, image), 0.04F);
    EXPECT_EQ(shoot(bare, camera).rgba, before.rgba);
}

TEST_F(DebrisPicture, ASparkIsAStreakBehindItThatMovesOnBetweenTicks) {
    const Camera camera = overhead(1);
    Frame frame = littered({{.position_m = {0, 0.02F, 0},
                             .size_m = 0.02F,
                             .velocity_mps = {15, 0, 0},
                             .heat = 1,
                             .colour = {1, 0.5F, 0.1F},
                             .kind = DebrisKind::spark}},
                           {});
    const auto glows_at = [&](float x_m) { return pixel_at(shoot(frame, camera), camera, {x_m, 0.02F, 0}).r > 0.95F; };
    EXPECT_TRUE(glows_at(-0.08F));
    EXPECT_FALSE(glows_at(0.22F));
    frame.time_s = 0.02;
    EXPECT_TRUE(glows_at(0.22F));
    EXPECT_FALSE(glows_at(-0.08F));
}

} // namespace
} // namespace crumple::test
