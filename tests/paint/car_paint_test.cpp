#include "core/random.hpp"
#include "scene/yard.hpp"
#include "world/paint.hpp"
#include "world/paint_state.hpp"

#include <crumple/image.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/tools/crash.hpp>

#include <set>

namespace crumple::test {
namespace {

// Of the undamaged bodywork that has any mark, sampled at four places on each triangle.
struct Marked {
    Bounds bounds_m;
    std::set<int> parts;
    bool scratched = false;
};

Marked marked_on(const CarView& car) {
    Marked marked;
    if (!car.paint) return marked;
    for (const CarMesh& mesh : car.model->meshes) {
        if (mesh.atlas_uvs.empty()) continue;
        const std::vector<std::uint32_t>& indices = mesh.surface.indices;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            for (const Vec3 weights : {Vec3(4, 1, 1), Vec3(1, 4, 1), Vec3(1, 1, 4), Vec3(2)}) {
                const auto mean = [&](const auto& values) {
                    return (weights.x * values[indices[first]] + weights.y * values[indices[first + 1]] +
                            weights.z * values[indices[first + 2]]) /
                           6.0F;
                };
                const glm::ivec2 at(mean(mesh.atlas_uvs) * static_cast<float>(car.paint->size));
                const PaintTexel texel = car.paint->at(at.x, at.y);
                if (texel == PaintTexel{}) continue;
                marked.bounds_m.add(mean(mesh.surface.positions));
                marked.parts.insert(mesh.part);
                marked.scratched |= texel.scratch > 0;
            }
        }
    }
    return marked;
}

std::ptrdiff_t count(const Trial& trial, EventType type) {
    return std::ranges::count(trial.events, type, &Event::type);
}

Vec3 door_m() {
    return {stock_car()->bounds_m.high.x, 0.6F, 0.3F};
}

PaintMark door_dent(std::uint32_t number = 0) {
    return impact_mark(door_m(), {1, 0, 0}, 3000, number);
}

Scene scrape_scene() {
    return crash_scene({CrashTest::scrape, mps(40), stock_car()});
}

// A parked car, whose paint is told of contacts that the test makes up.
class CarPaintTest : public testing::Test {
protected:
    CarContact touch(Vec3 velocity_mps, Vec3 point_m = door_m()) {
        Car& car = *WorldState::of(trial.world()).find(trial.car());
        return {&car, trial.simulation().props()[0], trial.world().time_s(), point_m, {-1, 0, 0}, velocity_mps,
                10,   locate(car, point_m)};
    }
    // Returns how many events they raise.
    std::size_t tell(std::vector<CarContact> contacts, std::vector<Hit> hits = {}) {
        WorldState& world = WorldState::of(trial.world());
        world.events.clear();
        world.contacts = std::move(contacts);
        world.hits = std::move(hits);
        paint_system.step(world);
        return world.events.size();
    }
    PaintCounts counts() { return paint_counts(trial.world()); }

    Trial trial{yard({car_at({0, 0, 0})})};
};

TEST(Scrapes, AScratchOnTheLeftLeavesTheRightAndTheRoofClean) {
    Trial trial(scrape_scene());
    int ticks_heard = 0;
    trial.play(0.7F, [&] { ticks_heard += ongoing_scrapes(trial.world()).empty() ? 0 : 1; });
    const Marked marked = marked_on(trial.view());
    EXPECT_TRUE(marked.scratched);
    EXPECT_GT(marked.bounds_m.low.x, 0.4F);
    EXPECT_LT(marked.bounds_m.high.y, 1.1F);
    EXPECT_GT(ticks_heard, 20);
    EXPECT_GE(count(trial, EventType::scrape), 1);
    EXPECT_LE(count(trial, EventType::scrape), 8);
    EXPECT_EQ(count(trial, EventType::glass_broken) + count(trial, EventType::latch_opened), 0);
    EXPECT_EQ(paint_counts(trial.world()).dropped_marks, 0U);
}

TEST(Scrapes, RestingAndRollingMakeNoMarks) {
    const Quat on_roof = trig::rotation({0, 0, 1}, pi);
    Trial trial(yard({car_at({0, 0, 0}), car_at({5, 0, 0}, {0, 0, 20}),
                      car_at({-5, stock_car()->bounds_m.high.y + 0.005F, 0}, Vec3(0), on_roof)}));
    trial.play(1);
    EXPECT_EQ(trial.view(0).paint, nullptr);
    EXPECT_EQ(trial.view(1).paint, nullptr);
    EXPECT_FALSE(marked_on(trial.view(2)).scratched);
    EXPECT_EQ(count(trial, EventType::scrape), 0);
}

TEST(Scrapes, TheMapIsTheSameAtAnyFrameRate) {
    std::vector<Bytes> maps;
    for (const double frame_s : {1.0 / 15, 1.0 / 144}) {
        Trial trial(scrape_scene());
        while (trial.world().time_s() < 27.5 / 60) {
            if (28.0 / 60 - trial.world().time_s() < frame_s) {
                trial.world().step();
            } else {
                trial.world().advance(frame_s);
            }
        }
        ASSERT_NE(trial.view().paint, nullptr);
        maps.push_back(read_texels(*trial.view().paint));
    }
    EXPECT_TRUE(maps[0] == maps[1]);
}

TEST(Impacts, AnOpenDoorIsMarkedWhereItIsHit) {
    Trial trial(yard({car_at({0, 0, 0})}));
    const int door = find_part(*stock_car(), "door_front_left");
    or_fail(open_part(trial.world(), trial.car(), door));
    trial.play(1.5F);
    const Pose pose = trial.view().pose * trial.view().parts[door].pose;
    const Vec3 target_m(door_m().x, 0.6F, 0.1F);
    ASSERT_GT(glm::distance(pose.to_world(target_m), target_m), 0.4F);
    const auto push = [&] { or_fail(trial.world().add_force(trial.car(), {0, 0, 100}, {0, 0.5F, 0})); };
    trial.play(0.05F, push);
    const Vec3 outward = pose.rotation * Vec3(1, 0, 0);
    const BodyState thrown{{pose.to_world(target_m) + 0.3F * outward}, -12.0F * outward};
    or_fail(trial.simulation().host().add_body({Sphere{0.08F}, thrown, Motion::dynamic, 10}));
    trial.play(0.07F, push);
    const Marked marked = marked_on(trial.view());
    EXPECT_EQ(marked.parts, std::set{door});
    EXPECT_LT(glm::distance(marked.bounds_m.centre(), target_m), 0.1F);

    // A hit on the body beside the doorway reaches where the door would be.
    or_fail(respray(trial.world(), trial.car()));
    Car& car = *WorldState::of(trial.world()).find(trial.car());
    const MarkSite site = site_of({.car = &car, .normal = {-1, 0, 0}, .spot = locate(car, {door_m().x, 0.6F, -0.4F})});
    EXPECT_EQ(site.parts & part_bit(door), 0U);
    EXPECT_NE(site.parts & part_bit(0), 0U);
}

TEST(Impacts, AWallMarksTheWholeFrontAndLeavesTheRearClean) {
    Trial trial(crash_scene({CrashTest::wall, mps(56), stock_car()}));
    while (count(trial, EventType::impact) == 0) trial.play(1.0F / 60);
    EXPECT_EQ(trial.view().paint, nullptr) << "nothing is drawn in the tick of the crash";
    trial.play(0.2F);
    const Marked marked = marked_on(trial.view());
    EXPECT_GT(marked.bounds_m.low.z, 0);
    EXPECT_GT(marked.bounds_m.size().x, 1.5F);
}

TEST_F(CarPaintTest, ATapIsSmallAndTheHardestHitLeavesTheFarHalfClean) {
    tell({}, {{touch({2, 0, 0}), {2, 3000}}});
    tell({});
    EXPECT_LT(marked_on(trial.view()).bounds_m.size().z, 0.4F);
    EXPECT_LT(counts().tiles, 25);
    tell({}, {{touch({15, 0, 0}), {15, 150000}}});
    tell({});
    EXPECT_GT(marked_on(trial.view()).bounds_m.size().z, 1.2F);
    EXPECT_GT(marked_on(trial.view()).bounds_m.low.x, 0);
}

TEST_F(CarPaintTest, SlowBouncingAndPedestrianContactsAreNoScrapes) {
    EXPECT_EQ(tell({touch({0, 0, 1.4F}), touch({-1.1F, 0, 8})}), 0U);
    trial.world().set_body_kind(trial.simulation().props()[0], BodyKind::pedestrian);
    EXPECT_EQ(tell({touch({0, 0, 8})}), 0U);
    EXPECT_EQ(counts().waiting_marks, 0);
    trial.world().set_body_kind(trial.simulation().props()[0], BodyKind::scenery);
    EXPECT_EQ(tell({touch({-0.9F, 0, 1.6F})}), 1U);
    EXPECT_EQ(counts().waiting_marks, 1);
}

TEST_F(CarPaintTest, OnePanelOnOneObstacleIsOneScrape) {
    CarContact on_glass = touch({0, 0, 5});
    on_glass.spot.pane = 0;
    EXPECT_EQ(tell({on_glass, touch({0, 0, 5})}), 1U);
    EXPECT_EQ(counts().waiting_marks, 1);
    EXPECT_EQ(ongoing_scrapes(trial.world()).size(), 1U);
    trial.play(0.15F);
    EXPECT_TRUE(ongoing_scrapes(trial.world()).empty());
}

TEST_F(CarPaintTest, MarksAreTakenTwoATickAndOverflowIsCounted) {
    for (std::uint32_t number = 0; number < 35; ++number)
        or_fail(add_mark(trial.world(), trial.car(), door_dent(number)));
    EXPECT_EQ(counts().dropped_marks, 3U);
    for (int tick = 1; tick <= 16; ++tick) {
        trial.world().step();
        EXPECT_EQ(counts().waiting_marks, 32 - 2 * tick);
    }
    EXPECT_EQ(counts().taken_marks, 32U);
    EXPECT_EQ(trial.view().paint->size, 1024);
    EXPECT_GE(counts().tiles, trial.view().paint->tile_count());
    EXPECT_LT(counts().tiles, 25);
    trial.world().remove_car(trial.car());
    EXPECT_EQ(counts().tiles, 0);
}

// With a pool that is ample and one that runs out, a respray, a change of art, and more marks than may stay undrawn.
TEST(PaintMaps, AreTheSameWheneverTheyAreAskedFor) {
    const SharedPaintPatterns flat = or_fail(make_paint_patterns({2, 2, Bytes(16, 128)}, {}));
    for (const int pool_tiles : {60, 1000}) {
        std::vector<Bytes> maps;
        std::set<int> tiles;
        for (const int ticks_between_views : {1, 37, 1000}) {
            Trial trial(yard({car_at({0, 0, 0})}));
            World& world = trial.world();
            const Car& car = *WorldState::of(world).find(trial.car());
            or_fail(set_paint_settings(world, {.pool_tiles = pool_tiles}));
            Random random(5);
            for (int tick = 1; tick <= most_undrawn_marks / 2 + 40; ++tick) {
                const Vec3 at_m(door_m().x, random.between(0.4F, 0.9F), random.between(-2, 2));
                or_fail(add_mark(world, car.id, impact_mark(at_m, {1, 0, 0}, 2000, tick)));
                or_fail(add_mark(world, car.id, scrape_mark(at_m, {1, 0, 0}, {0, 0, 3}, tick)));
                if (tick == 20) or_fail(respray(world, car.id, find_part(*stock_car(), "door_front_left")));
                if (tick == 100) or_fail(set_paint_settings(world, {.pool_tiles = pool_tiles, .patterns = flat}));
                world.step();
                ASSERT_LE(std::ssize(car.paint->undrawn), most_undrawn_marks);
                if (tick % ticks_between_views == 0) trial.view();
            }
            const PaintCounts counts = paint_counts(world);
            EXPECT_EQ(counts.clipped_marks > 0, pool_tiles == 60);
            EXPECT_LE(trial.view().paint->tile_count(), counts.tiles);
            EXPECT_LE(counts.tiles, pool_tiles);
            tiles.insert(counts.tiles);
            maps.push_back(read_texels(*trial.view().paint));
        }
        EXPECT_TRUE(maps[0] == maps[1] && maps[0] == maps[2]) << pool_tiles;
        EXPECT_EQ(tiles.size(), 1U);
    }
}

TEST_F(CarPaintTest, ATickDrawsNothingAndAViewDrawsOnce) {
    const Car& car = *WorldState::of(trial.world()).find(trial.car());
    or_fail(add_mark(trial.world(), trial.car(), door_dent()));
    trial.play(0.1F);
    EXPECT_EQ(car.paint->drawn, nullptr);
    const SharedPaintMap map = trial.view().paint;
    ASSERT_NE(map, nullptr);
    EXPECT_EQ(trial.view().paint, map);
}

TEST_F(CarPaintTest, ThePoolIsCappedAndARespraySetsTilesFree) {
    World& world = trial.world();
    or_fail(set_paint_settings(world, {.severities = {{0, 0.7F, 1, 1}}, .pool_tiles = 20}));
    tell({}, {{touch({2, 0, 0}), {2, 3000}}});
    tell({});
    EXPECT_EQ(trial.view().paint->tile_count(), 20);
    EXPECT_EQ(counts().clipped_marks, 1U);
    const SharedPaintMap saved = trial.view().paint;
    or_fail(add_mark(world, trial.car(), door_dent()));
    or_fail(respray(world, trial.car()));
    world.step();
    EXPECT_EQ(trial.view().paint, nullptr);
    EXPECT_EQ(counts().tiles + counts().waiting_marks, 0);
    or_fail(set_paint_map(world, trial.car(), saved));
    EXPECT_EQ(counts().tiles, 20);
}

TEST_F(CarPaintTest, ARespraysPartAloneIsCleaned) {
    const int door = find_part(*stock_car(), "door_front_left");
    or_fail(add_mark(trial.world(), trial.car(), impact_mark(door_m(), {1, 0, 0}, 150000, 0)));
    trial.world().step();
    std::set<int> parts = marked_on(trial.view()).parts;
    ASSERT_EQ(parts.erase(door), 1U);
    or_fail(add_mark(trial.world(), trial.car(), door_dent()));
    or_fail(respray(trial.world(), trial.car(), door));
    trial.world().step();
    EXPECT_EQ(marked_on(trial.view()).parts, parts);
    EXPECT_GE(counts().tiles, trial.view().paint->tile_count());
}

TEST_F(CarPaintTest, BadInputIsRefusedAndAnInvulnerableCarStaysClean) {
    World& world = trial.world();
    EXPECT_FALSE(add_mark(world, CarId{99}, door_dent()));
    EXPECT_FALSE(add_mark(world, trial.car(), {.radius_m = -1}));
    EXPECT_FALSE(respray(world, trial.car(), 99));
    EXPECT_FALSE(set_paint_settings(world, {.severities = {}}));
    EXPECT_FALSE(set_paint_map(world, trial.car(), std::make_shared<const PaintMap>(PaintMap{1024})));
    or_fail(world.set_damage(trial.car(), {.mode = DamageMode::invulnerable}));
    or_fail(add_mark(world, trial.car(), door_dent()));
    EXPECT_EQ(tell({touch({0, 0, 5})}), 1U);
    EXPECT_EQ(counts().waiting_marks, 0);
}

TEST_F(CarPaintTest, WithPaintOffAScrapeIsReportedButNothingIsMarked) {
    or_fail(set_paint_settings(trial.world(), {.enabled = false}));
    EXPECT_EQ(tell({touch({0, 0, 5})}, {{touch({2, 0, 0}), {2, 3000}}}), 1U);
    tell({});
    EXPECT_EQ(trial.view().paint, nullptr);
}

TEST(PaintExport, MarksGoOverALiveryAndLostGlassKeepsItsVertices) {
    // Two triangles of a livery that is blue on the left and green on the right, turned round in the atlas.
    CarModel model = *stock_car();
    model.atlas_size = 64;
    model.textures = {{"livery", or_fail(encode_png({2, 1, {0, 0, 255, 255, 0, 255, 0, 255}}))}};
    model.materials = {{.name = "paint", .metallic = 1, .base_colour_map = {.texture = 0, .nearest = true}}};
    const CarMesh square{.surface = {.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                                     .normals = std::vector(4, Vec3(0, 0, 1)),
                                     .uv_sets = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
                                     .indices = {0, 1, 2, 0, 2, 3}},
                         .atlas_uvs = {{1, 1}, {0, 1}, {0, 0}, {1, 0}},
                         .embedding = std::vector(4, Vec3(0))};
    model.meshes = {square, square};
    model.meshes[1].pane = 0;
    Bytes rgba = read_texels({}, {0, 0, 32, 32});
    for (std::size_t at = 0; at < rgba.size() / 2; at += 4) {
        rgba[at + 1] = 255;
        rgba[at + 3] = 255;
    }
    const Model exported = or_fail(car_as_model({.model = std::make_shared<const CarModel>(std::move(model)),
                                                 .panes = {{PaneState::shattered}},
                                                 .paint = or_fail(make_paint_map(32, rgba))}));
    const std::vector<Mesh>& meshes = exported.nodes[0].meshes;
    ASSERT_EQ(meshes.size(), 2U);
    EXPECT_EQ(exported.materials[meshes[1].material].base_colour.a, 0);
    const Material& worn = exported.materials[meshes[0].material];
    const auto texel = [&](const TextureUse& use, int x, int y) {
        EXPECT_EQ(use.uv_set, 1);
        const Image image = or_fail(decode_image(exported.textures[use.texture].encoded));
        const std::uint8_t* bytes = &image.rgba[std::size_t{4} * (y * image.width + x)];
        return std::array<int, 3>{bytes[0], bytes[1], bytes[2]};
    };
    EXPECT_EQ(texel(worn.base_colour_map, 10, 50), (std::array{0, 255, 0}));
    EXPECT_EQ(texel(worn.base_colour_map, 50, 50), (std::array{0, 0, 255}));
    EXPECT_EQ(texel(worn.base_colour_map, 10, 10), (std::array{188, 188, 184}));
    EXPECT_EQ(texel(worn.metallic_roughness_map, 10, 10)[2], 0);
    EXPECT_EQ(texel(worn.metallic_roughness_map, 10, 50)[2], 255);
    EXPECT_EQ(texel(worn.normal_map, 10, 10), (std::array{128, 37, 218})) << "green points against v";
    EXPECT_TRUE(encode_glb(exported));
}

} // namespace
} // namespace crumple::test
