// The field by itself, with no world.
#include "debris/emitters.hpp"
#include "debris/materials.hpp"
#include "pieces.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace crumple::test {
namespace {

using namespace debris;

constexpr float tick_s = 1.0F / 60;
constexpr Source door{{0, 1, 0}, {1, 0, 0}};
constexpr Vec3 red{0.6F, 0, 0};

void play(Field& field, float duration_s, const CastRay& ground = floor_at(0)) {
    for (auto ticks = std::lround(duration_s / tick_s); ticks > 0; --ticks) field.step(tick_s, ground);
}

void emit_everything(Field& field) {
    emit_shards(field, std::array{door}, 0.3F);
    emit_crumbs(field, door, std::array{Breakable{door.point_m, red}}, 200'000);
    emit_fasteners(field, door);
    emit_scrapings(field, door, {{0, 0, 15}, 1, red, 0.1F});
}

// The inside of a box, whose walls have no thickness.
CastRay room(Bounds inside_m) {
    return [inside_m](Vec3 from_m, Vec3 travel_m) {
        std::optional<Landing> nearest;
        for (int axis = 0; axis < 3; ++axis) {
            if (travel_m[axis] == 0) continue;
            const float wall_m = travel_m[axis] > 0 ? inside_m.high[axis] : inside_m.low[axis];
            Landing landing{(wall_m - from_m[axis]) / travel_m[axis], Vec3(0), {1}};
            landing.normal[axis] = travel_m[axis] > 0 ? -1 : 1;
            if (landing.fraction >= 0 && landing.fraction <= (nearest ? nearest->fraction : 1)) nearest = landing;
        }
        return nearest;
    };
}

TEST(Field, ShardsFollowTheAreaAndTheTier) {
    EXPECT_EQ(shard_count(0.01F, Tier::medium), 18);
    EXPECT_EQ(shard_count(0.25F, Tier::medium), 45);
    EXPECT_EQ(shard_count(2, Tier::medium), 72);
    EXPECT_EQ(shard_count(0.25F, Tier::high), 225);
    EXPECT_LT(shard_count(0.25F, Tier::low), 45);

    Field field;
    emit_shards(field, std::array{door}, 0.25F);
    const auto shards = pieces_of(field.view(), DebrisKind::shard);
    EXPECT_EQ(shards.size(), 45U);
    for (const DebrisPiece& shard : shards) EXPECT_NEAR(shard.position_m.x, 0.03F, 1e-6F);
}

TEST(Field, AShardFallsAsGravityAndAirSay) {
    Field field;
    field.add({DebrisKind::shard, {0, 10, 0}, {0, 10, 0}, {2, 0, 0}});
    play(field, 0.5F);
    const DebrisPiece shard = field.view().flying.at(0);
    EXPECT_NEAR(shard.position_m.y, 10 - 0.5F * standard_gravity_mps2 * 0.25F, 0.1F);
    EXPECT_GT(shard.position_m.x, 0.9F);
    EXPECT_LT(shard.position_m.x, 1);
}

TEST(Field, EveryPieceIsLightAndSettlesFlatOnTheFloor) {
    Field field;
    emit_everything(field);
    field.add({DebrisKind::fastener, {0, 1, 0}, {0, 1, 0}, Vec3(0), Vec3(1), 3});
    const auto lasting = field.flying_count() - std::ssize(pieces_of(field.view(), DebrisKind::spark));
    play(field, 4);
    EXPECT_EQ(field.flying_count(), 0);
    EXPECT_EQ(field.settled_count(), lasting);
    for (const DebrisPiece& piece : pieces_of(field.view())) {
        EXPECT_LE(mass_kg(piece.kind, piece.size_m), 0.005F);
        EXPECT_NEAR(piece.position_m.y, 0.005F, 0.005F);
        EXPECT_GT((piece.rotation * Vec3(0, 1, 0)).y, 0.95F);
    }
}

TEST(Field, NothingLeavesAClosedRoomAtAnySpeedOrPlace) {
    for (const Vec3 origin_m : {Vec3(0), Vec3(4000, 300, -4000)}) {
        const Bounds inside_m{origin_m - 1.0F, origin_m + 1.0F};
        Field field;
        Random random(5);
        constexpr int count = 500;
        for (int piece = 0; piece < count; ++piece) {
            // Some would start beyond a wall.
            const Vec3 position_m = origin_m + 1.3F * scatter(random);
            const Vec3 heading = scatter(random);
            field.add({DebrisKind::shard, position_m, origin_m, heading * random.between(0, 80)});
        }
        for (int tick = 0; tick < 300; ++tick) {
            field.step(tick_s, room(inside_m));
            // An arc may rise above its chord, and so graze the ceiling.
            for (const DebrisPiece& piece : field.view().flying)
                ASSERT_TRUE(inside_m.grown(0.15F).contains(piece.position_m));
        }
        EXPECT_GT(field.settled_count(), count * 95 / 100);
        for (const DebrisPiece& piece : pieces_of(field.view()))
            EXPECT_NEAR(piece.position_m.y, inside_m.low.y + 0.008F, 0.008F);
    }
}

TEST(Field, SettledPiecesCostTwoRaysAndKeepTheirView) {
    Field field;
    emit_everything(field);
    play(field, 4);
    const auto before = field.view().settled;
    int rays = 0;
    play(field, 1, [&](Vec3 from_m, Vec3 travel_m) {
        ++rays;
        return floor_at(0)(from_m, travel_m);
    });
    EXPECT_LE(rays, 2 * 60);
    EXPECT_EQ(field.view().settled, before);
}

TEST(Field, PiecesFollowAFloorThatSinks) {
    for (const bool is_reported : {true, false}) {
        Field field;
        emit_everything(field);
        play(field, 4);
        const int count = field.settled_count();
        if (is_reported) field.unsettle();
        play(field, is_reported ? 2.5F : 8, floor_at(-1));
        EXPECT_EQ(field.settled_count(), count);
        for (const DebrisPiece& piece : pieces_of(field.view())) EXPECT_LT(piece.position_m.y, -0.98F);
    }
}

TEST(Field, WhatFindsNoGroundIsForgotten) {
    Field field;
    emit_everything(field);
    play(field, 13, floor_at(-1e5F));
    EXPECT_TRUE(pieces_of(field.view()).empty());
}

TEST(Field, GlassCannotStarveTheRest) {
    Field field;
    emit_everything(field);
    play(field, 4);
    const std::size_t crumbs = pieces_of(field.view(), DebrisKind::crumb).size();
    for (int pane = 0; pane < 40; ++pane) {
        emit_shards(field, std::array{door}, 1);
        play(field, 0.1F);
    }
    const DebrisView view = field.view();
    EXPECT_EQ(pieces_of(view, DebrisKind::crumb).size(), crumbs);
    EXPECT_EQ(std::ssize(pieces_of(view, DebrisKind::shard)) + std::ssize(pieces_of(view, DebrisKind::glitter)),
              capacity(Budget::glass, Tier::medium));
}

TEST(Field, TheSeedDecidesEverything) {
    const auto positions_m = [](std::uint64_t seed) {
        Field field(Tier::medium, seed);
        emit_everything(field);
        play(field, 0.7F);
        std::vector<Vec3> all_m;
        for (const DebrisPiece& piece : pieces_of(field.view())) all_m.push_back(piece.position_m);
        return all_m;
    };
    EXPECT_EQ(positions_m(1), positions_m(1));
    EXPECT_NE(positions_m(1), positions_m(2));
}

TEST(Field, AJointThrowsOneOrTwoFasteners) {
    std::set<int> counts;
    Field field;
    for (int joint = 0; joint < 30; ++joint) {
        field.clear();
        emit_fasteners(field, door);
        counts.insert(field.flying_count());
    }
    EXPECT_EQ(counts, (std::set{1, 2}));
}

TEST(Field, HeavierScrapesThrowMorePrimerAndFastOnesSparks) {
    const auto scraped = [](float speed_mps, float severity, float step_s) {
        Field field;
        for (auto steps = std::lround(1 / step_s); steps > 0; --steps)
            emit_scrapings(field, door, {{0, 0, speed_mps}, severity, red, step_s});
        return field.view();
    };
    const auto primer_share = [](const DebrisView& view) {
        const auto flakes = pieces_of(view, DebrisKind::flake);
        const auto painted = std::ranges::count(flakes, red, &DebrisPiece::colour);
        EXPECT_EQ(painted + std::ranges::count(flakes, primer_colour, &DebrisPiece::colour), std::ssize(flakes));
        return 1 - static_cast<float>(painted) / static_cast<float>(flakes.size());
    };
    EXPECT_LT(primer_share(scraped(2, 0, tick_s)), 0.2F);
    EXPECT_GT(primer_share(scraped(10, 1, tick_s)), 0.45F);
    EXPECT_TRUE(pieces_of(scraped(4, 0.3F, tick_s), DebrisKind::spark).empty());
    EXPECT_GT(pieces_of(scraped(10, 1, tick_s), DebrisKind::spark).size(), 100U);
    EXPECT_NEAR(static_cast<double>(scraped(10, 1, 1.0F / 240).flying.size()),
                static_cast<double>(scraped(10, 1, 1.0F / 30).flying.size()), 40);
}

TEST(Field, NumbersThatAreNotFiniteThrowNothing) {
    Field field;
    field.add({.position_m = Vec3(infinity)});
    field.add({.velocity_mps = Vec3(std::nanf(""))});
    emit_scrapings(field, door, {Vec3(infinity), 1});
    emit_scrapings(field, door, {Vec3(5), std::nanf("")});
    EXPECT_EQ(field.flying_count(), 0);
}

TEST(Atlas, HoldsNineShapesApartWithPremultipliedAlpha) {
    const Image& atlas = debris_atlas();
    const int cell_px = atlas.width / debris_atlas_cells;
    std::array<int, debris_shape_count> covered{};
    for (int texel = 0; texel < atlas.width * atlas.height; ++texel) {
        const int x = texel % atlas.width;
        const int y = texel / atlas.width;
        const auto rgba = std::span(atlas.rgba).subspan(4 * static_cast<std::size_t>(texel), 4);
        ASSERT_LE(std::max({rgba[0], rgba[1], rgba[2]}), rgba[3]);
        const bool is_border = (x + 1) % cell_px < 2 || (y + 1) % cell_px < 2;
        ASSERT_FALSE(is_border && rgba[3] > 0);
        covered[x / cell_px + debris_atlas_cells * (y / cell_px)] += rgba[3];
    }
    EXPECT_EQ(std::set(covered.begin(), covered.end()).size(), 9U);
    for (const int sum : covered) {
        const float share = static_cast<float>(sum) / static_cast<float>(255 * cell_px * cell_px);
        EXPECT_GT(share, 0.1F);
        EXPECT_LE(share, card_coverage);
    }
}

} // namespace
} // namespace crumple::test
