#include "core/random.hpp"
#include "stage.hpp"

namespace crumple::test {
namespace {

using GroundDrawing = Stage;

bool is_red(Vec3 colour) {
    return colour.r > colour.g + 0.25F;
}

// Flat unless `heights` says otherwise, 16 m square, and centred on the origin.
PropView terrain(float (*height_m)(float x_m, float z_m) = nullptr) {
    HeightField field{33, 0.5F};
    for (int z = 0; z < field.samples; ++z) {
        for (int x = 0; x < field.samples; ++x)
            field.heights_m.push_back(
                height_m ? height_m(0.5F * static_cast<float>(x) - 8, 0.5F * static_cast<float>(z) - 8) : 0);
    }
    return {.shape = std::make_shared<Shape>(field), .pose = {{-8, 0, -8}}};
}

class EachLook : public Stage, public testing::WithParamInterface<int> {};

// Shifting a distant camera by half a pixel would change an aliased picture all over.
TEST_P(EachLook, HasDetailNearbyAndDoesNotSparkleFarAway) {
    const auto surface = static_cast<SurfaceId>(GetParam());
    Frame frame{.props = {ground(is_blob(surface) ? std::nullopt : std::optional(surface))}};
    if (is_blob(surface)) frame.patches = {{.surface = surface, .size_m = {300, 0.1F, 300}}};
    const Camera near{{0, 1, 1}, {0, 0, 0}};
    const Image close_up = shoot(frame, near);
    EXPECT_LT(count_near(close_up, pixel(close_up, side_px / 2, side_px / 2), 0.01F), 0.8 * side_px * side_px);
    constexpr float span_m = 100;
    const Image far = shoot(frame, overhead(span_m));
    EXPECT_LT(changed_share(far, shoot(frame, overhead(span_m, Vec3(1, 0, 1) * (0.5F * span_m / side_px))), 0.12F),
              0.03F);
}

INSTANTIATE_TEST_SUITE_P(, EachLook, testing::Range(0, 14),
                         [](const auto& test) { return builtin_surfaces()[test.param].name; });

TEST_F(GroundDrawing, ALookKeepsItsSizeOnAnyMesh) {
    const Camera camera = overhead(2);
    const Image on_huge_box = shoot({.props = {ground(SurfaceId::cobbles)}}, camera);
    PropView other = ground(SurfaceId::cobbles);
    other.shape = std::make_shared<Shape>(Box{{3, 1, 7}});
    EXPECT_LT(changed_share(on_huge_box, shoot({.props = {other}}, camera), 0.1F), 0.01F);
    other.shape = std::make_shared<Shape>(TriangleMesh{{{-9, 0.5F, -3}, {1, 0.5F, 12}, {7, 0.5F, -5}}, {0, 1, 2}});
    EXPECT_LT(changed_share(on_huge_box, shoot({.props = {other}}, camera), 0.1F), 0.01F);
}

TEST_F(GroundDrawing, ABlobIsDrawnWhereItGrips) {
    const Camera camera = overhead(8);
    Frame frame{.props = {ground({}, Vec3(0.8F))}};
    const Image dry = shoot(frame, camera);
    Random random(3);
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        const PatchDef patch{.surface = seed % 2 == 0 ? SurfaceId::oil : SurfaceId::puddle,
                             .pose = {Vec3(0), glm::angleAxis(random.between(0, 6), Vec3(0, 1, 0))},
                             .size_m = {random.between(5, 7), 0.1F, random.between(5, 7)},
                             .outline_seed = seed};
        frame.patches = {patch};
        const Image wet = shoot(frame, camera);
        for (int probe = 0; probe < 60; ++probe) {
            const float angle_rad = random.between(0, 2 * pi);
            const Vec2 way(std::cos(angle_rad), std::sin(angle_rad));
            const Vec3 edge_m = Vec3(way.x, 0, way.y) * blob_outline(seed).radius_towards(way) * 0.5F * patch.size_m;
            const auto darkening = [&](float share) {
                const Vec3 point_m = patch.pose.to_world(share * edge_m);
                return brightness(pixel_at(dry, camera, point_m) - pixel_at(wet, camera, point_m));
            };
            ASSERT_GT(darkening(0.95F), 0.1F);
            ASSERT_LT(darkening(1.05F), 0.02F);
        }
    }
}

TEST_F(GroundDrawing, RumbleStripsAreStripedAlongTheirOwnZ) {
    const PatchDef strip{
        .surface = SurfaceId::rumble, .pose = {Vec3(0), glm::angleAxis(pi / 2, Vec3(0, 1, 0))}, .size_m = {2, 0.1F, 4}};
    const Camera camera = overhead(5);
    const Image image = shoot({.props = {ground({})}, .patches = {strip}}, camera);
    for (int stripe = -4; stripe < 4; ++stripe) {
        for (const float x_m : {-0.7F, 0.7F}) {
            const Vec3 point_m = strip.pose.to_world({x_m, 0.03F, 0.5F * static_cast<float>(stripe) + 0.25F});
            EXPECT_EQ(is_red(pixel_at(image, camera, point_m)), stripe % 2 == 0) << stripe;
        }
    }
}

TEST_F(GroundDrawing, FlushPatchesAndPadsNeverFightAtAnyDistance) {
    for (const float distance_m : {3.0F, 30.0F, 300.0F, 1200.0F}) {
        const Camera camera{distance_m * Vec3(0.3F, 0.2F, 0.93F), Vec3(0), {0, 1, 0}, 0.02F, 0.1F, 1e5F};
        const Vec3 size_m(distance_m / 2, 0.1F, distance_m / 2);
        const PatchDef snow{.surface = SurfaceId::snow, .size_m = size_m};
        const PatchDef sand{.surface = SurfaceId::sand, .size_m = size_m};
        const PropView red_ground = ground({}, {1, 0, 0});
        const Image alone = shoot({.patches = {snow}}, camera);
        EXPECT_EQ(changed_share(alone, shoot({.props = {red_ground}, .patches = {sand, snow}}, camera), 0.1F), 0)
            << distance_m;
        const PropView pad{.shape = std::make_shared<Shape>(Box{size_m}), .pose = {{0, -0.05F, 0}}};
        EXPECT_EQ(changed_share(shoot({.props = {pad}}, camera), shoot({.props = {pad, red_ground}}, camera), 0.1F), 0)
            << distance_m;
    }
}

TEST_F(GroundDrawing, APatchFollowsUnevenTerrain) {
    PropView bumps = terrain([](float x_m, float z_m) { return 0.25F * std::sin(x_m) * std::cos(z_m); });
    bumps.colour = {1, 0, 0};
    const Image image =
        shoot({.props = {bumps}, .patches = {{.surface = SurfaceId::snow, .size_m = {9, 0.1F, 9}}}}, overhead(8));
    for (int y = 0; y < side_px; ++y) {
        for (int x = 0; x < side_px; ++x) ASSERT_FALSE(is_red(pixel(image, x, y)));
    }
}

TEST_F(GroundDrawing, TheMiddleOfEachTerrainCellShowsItsOwnSurface) {
    Random random(5);
    std::vector<SurfaceId> cells(std::size_t{32} * 32);
    for (SurfaceId& cell : cells) cell = random.below(3) == 0 ? SurfaceId::snow : SurfaceId::tarmac;
    PropView field = terrain();
    field.cells = std::make_shared<std::vector<SurfaceId>>(cells);
    const Camera camera = overhead(8);
    const Image image = shoot({.props = {field}}, camera);
    int right = 0;
    for (int z = 8; z < 24; ++z) {
        for (int x = 8; x < 24; ++x) {
            const Vec3 middle_m = field.pose.to_world((Vec3(x, 0, z) + Vec3(0.5F, 0, 0.5F)) * 0.5F);
            right += (brightness(pixel_at(image, camera, middle_m)) > 0.65F) == (cells[z * 32 + x] == SurfaceId::snow)
                         ? 1
                         : 0;
        }
    }
    EXPECT_GT(right, 0.9 * 16 * 16);
}

TEST_F(GroundDrawing, OnlyASlidingTyreMarksTarmacAndSmokes) {
    const Camera camera = overhead(10);
    const Vec3 passed_m(0, 0, -2);
    Frame frame{.cars = {view_of(sheet_car())}, .props = {ground({}, Vec3(0.15F))}};
    const auto drive = [&](float skid) {
        CarView& car = frame.cars[0];
        car.velocity_mps = {0, 0, 10};
        for (int step = 0; step <= 12; ++step) {
            frame.time_s = 0.1 * step;
            car.pose.position_m.z = static_cast<float>(step) - 4;
            car.wheels = {{.on_ground = true, .contact_m = car.pose.position_m, .skid = skid}};
            shoot(frame, camera);
        }
        return shoot(frame, camera);
    };
    const Image clean = shoot({.props = frame.props}, camera);
    EXPECT_EQ(changed_share(clean, drive(0)), 0);
    EXPECT_GT(changed_share(clean, drive(1)), 0.05F);
    frame.time_s += 10;
    const Image settled = shoot(frame, camera);
    EXPECT_LT(brightness(pixel_at(settled, camera, passed_m)), 0.7F * brightness(pixel_at(clean, camera, passed_m)));
    EXPECT_EQ(pixel_at(settled, camera, passed_m + Vec3(0.4F, 0, 0)),
              pixel_at(clean, camera, passed_m + Vec3(0.4F, 0, 0)));
    frame.time_s = 0;
    EXPECT_EQ(changed_share(clean, shoot(frame, camera)), 0);
}

} // namespace
} // namespace crumple::test
