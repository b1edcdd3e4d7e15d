// Reflection captures, tone mapping and anti-aliasing.
#include "stage.hpp"

namespace crumple::test {
namespace {

using Mirroring = Stage;
using Finishing = Stage;

constexpr Vec3 bright_green(0.02F, 0.9F, 0.02F);
constexpr Vec3 on_mirror_m(0, 1, 0);
// Sees `on_mirror_m` at 30 degrees, so that it mirrors `mirrored_m`, which hides nothing.
const Camera slanted{{-4, 8, 0}, on_mirror_m, {0, 0, 1}, 0.5F};
constexpr Vec3 mirrored_m(2, 4.5F, 0);

CarModel mirror_model() {
    CarModel model = sheet_car();
    model.meshes[0].role = MeshRole::trim;
    model.materials[0] = {.metallic = 1, .roughness = 0};
    return model;
}

// A glowing sheet that faces down, centred on `place_m`.
CarView lantern(Vec3 place_m) {
    CarModel model = sheet_car();
    model.materials[0] = {.base_colour = Vec4(bright_green, 1), .unlit = true};
    CarView car = view_of(model);
    car.id = {2};
    car.pose = {place_m + Vec3(0, 1, 0), glm::angleAxis(pi, Vec3(1, 0, 0))};
    return car;
}

float greenness(const Image& image, Vec3 point_m = on_mirror_m) {
    const Vec3 colour = pixel_at(image, slanted, point_m);
    return colour.g - std::max(colour.r, colour.b);
}

RenderOptions with_budget(int budget) {
    return {.quality = RenderQuality::low, .reflections_per_frame = budget};
}

TEST_F(Mirroring, ANeighbourShowsWhereItShouldInTheFirstStillAnywhereInTheWorld) {
    for (const Vec3 place_m : {Vec3(0), Vec3(1500, 40, -1800)}) {
        Frame frame{.cars = {view_of(mirror_model()), lantern(mirrored_m + place_m)}};
        frame.cars[0].pose.position_m = place_m;
        Camera camera = slanted;
        camera.position_m += place_m;
        camera.target_m += place_m;
        EXPECT_GT(greenness(shoot(frame, camera, {})), 0.4F);
        EXPECT_LT(greenness(shoot(frame, camera, {.reflections_per_frame = 0})), 0.05F);
        frame.cars[1].pose.position_m.z += 3;
        EXPECT_LT(greenness(shoot(frame, camera, {})), 0.05F);
    }
}

TEST_F(Mirroring, ACarDoesNotShowInItsOwnCapture) {
    CarModel model = mirror_model();
    const CarView glowing = lantern(mirrored_m);
    model.materials.push_back(glowing.model->materials[0]);
    CarMesh& awning = model.meshes.emplace_back(glowing.model->meshes[0]);
    awning.surface.material = 1;
    for (Vec3& position_m : awning.surface.positions) position_m = glowing.pose.to_world(position_m);
    EXPECT_LT(greenness(shoot({.cars = {view_of(model)}}, slanted, with_budget(1))), 0.05F);
    EXPECT_EQ(stats().reflections_drawn, 1);
}

TEST_F(Mirroring, TheLevelShowsToo) {
    const PropView block{std::make_shared<Shape>(Box{{3, 0.2F, 3}}), {mirrored_m}, {}, {}, bright_green};
    EXPECT_GT(greenness(shoot({.cars = {view_of(mirror_model())}, .props = {block}}, slanted, with_budget(1))), 0.2F);
}

TEST_F(Mirroring, RefreshesAreStaggeredAndEveryCarGetsItsTurn) {
    CarModel small = mirror_model();
    for (Vec3& position_m : small.meshes[0].surface.positions) position_m.z *= 0.2F;
    Frame frame;
    for (const float z_m : {-0.6F, 0.0F, 0.6F}) {
        frame.cars.push_back(view_of(small)); // with one id, as views from three worlds might have
        frame.cars.back().pose.position_m.z = z_m;
    }
    const auto green_cars = [&](int budget) {
        const Image image = shoot(frame, slanted, with_budget(budget));
        EXPECT_EQ(stats().reflections_drawn, budget);
        int count = 0;
        for (const CarView& car : frame.cars) count += greenness(image, car.pose.to_world(on_mirror_m)) > 0.2F ? 1 : 0;
        return count;
    };
    frame.props = {{std::make_shared<Shape>(Box{{3, 0.2F, 6}}), {mirrored_m}, {}, {}, bright_green}};
    for (const int captured : {1, 2, 3, 3}) EXPECT_EQ(green_cars(1), captured);
    frame.props.clear();
    EXPECT_EQ(green_cars(2), 1);
    EXPECT_EQ(green_cars(1), 0);
}

TEST_F(Mirroring, NoneIsDrawnForACarOutOfViewOrTinyOrAtLowQuality) {
    Frame frame{.cars = {view_of(mirror_model())}};
    shoot(frame, slanted);
    EXPECT_EQ(stats().reflections_drawn, 0);
    shoot(frame, overhead(100), with_budget(4));
    EXPECT_EQ(stats().reflections_drawn, 0);
    frame.cars[0].pose.position_m.z = 8;
    shoot(frame, slanted, with_budget(4));
    EXPECT_EQ(stats().reflections_drawn, 0);
}

TEST_F(Finishing, BrightLightRollsOffAndExposureScalesIt) {
    const Camera above = overhead(5);
    const auto shown = [&](float light, float exposure) {
        CarModel model = sheet_car();
        model.materials[0] = {.base_colour = Vec4(Vec3(light), 1), .unlit = true};
        const RenderOptions options{.quality = RenderQuality::low, .exposure = exposure};
        return pixel_at(shoot({.cars = {view_of(model)}}, above, options), above, on_mirror_m).g;
    };
    EXPECT_GT(shown(2, 1), shown(1, 1) + 0.05F);
    EXPECT_LT(shown(2, 1) - shown(1, 1), shown(0.5F, 1) - shown(0.25F, 1));
    EXPECT_NEAR(shown(0.25F, 2), shown(0.5F, 1), 0.01F);
}

TEST_F(Finishing, EdgesAreSmoothedAboveLowQuality) {
    CarModel model = sheet_car();
    model.materials[0] = {.base_colour = Vec4(0, 0, 0, 1), .unlit = true};
    model.meshes[0].surface.positions = {{-1, 1, -9}, {-1, 1, 9}, {1, 1, 9}, {1, 1, -9}};
    Frame frame{.cars = {view_of(model)}};
    constexpr float slope = 0.13F;
    frame.cars[0].pose.rotation = glm::angleAxis(std::atan(slope), Vec3(0, 1, 0));
    // How far the darkness of the left half of a row, which measures where the edge is, strays from a straight line.
    const auto staircase_px = [&](RenderQuality quality) {
        const Image image = shoot(frame, overhead(6), {.quality = quality});
        const float dark = pixel(image, side_px / 2, side_px / 2).g;
        const auto edge_px = [&](int y) {
            float sum = 0;
            for (int x = 0; x < side_px / 2; ++x) sum += (pixel(image, x, y).g - dark) / (pixel(image, 0, y).g - dark);
            return sum;
        };
        Bounds stray_px;
        for (int y = 2; y < side_px - 2; ++y) stray_px.add(Vec3(edge_px(y) - slope * static_cast<float>(y)));
        return stray_px.size().x;
    };
    const float jagged_px = staircase_px(RenderQuality::low);
    EXPECT_LT(staircase_px(RenderQuality::medium), 0.5F * jagged_px);
    EXPECT_LT(staircase_px(RenderQuality::high), 0.5F * jagged_px);
}

} // namespace
} // namespace crumple::test
