#include "core/random.hpp"
#include "stage.hpp"

#include <algorithm>
#include <cstdlib>

namespace crumple::test {
namespace {

using CarDrawing = Stage;

constexpr Vec3 left_m(-0.5F, 1, 0);
constexpr Vec3 right_m(0.5F, 1, 0);
constexpr Vec3 red(0.6F, 0.02F, 0.02F);
constexpr Vec3 green(0.02F, 0.6F, 0.02F);
constexpr Vec3 blue(0.02F, 0.02F, 0.6F);
const Camera above = overhead(5);

// The channel that clearly leads, or -1.
int hue(const Image& image, Vec3 point_m, const Camera& camera = above) {
    const Vec3 colour = pixel_at(image, camera, point_m);
    for (int channel = 0; channel < 3; ++channel) {
        if (colour[channel] > 0.15F + std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3])) return channel;
    }
    return -1;
}

Frame over_green(const CarView& car) {
    return {.cars = {car}, .props = {ground({}, green)}};
}

CarModel red_and_blue_car() {
    CarModel car = sheet_car(Vec3(1));
    car.textures = {two_texels({200, 20, 20, 255}, {20, 20, 200, 0})};
    car.materials[0].base_colour_map = {.texture = 0, .nearest = true};
    car.paint_colour = {0.58F, 0.007F, 0.007F};
    return car;
}

TEST_F(CarDrawing, FollowsTheTextureTransform) {
    CarModel car = red_and_blue_car();
    const Image plain = shoot(over_green(view_of(car)), above);
    EXPECT_EQ(hue(plain, left_m), 0);
    EXPECT_EQ(hue(plain, right_m), 2);
    car.materials[0].base_colour_map.offset = {0.5F, 0};
    const Image shifted = shoot(over_green(view_of(car)), above);
    EXPECT_EQ(hue(shifted, left_m), 2);
    EXPECT_EQ(hue(shifted, right_m), 0);
}

TEST_F(CarDrawing, RepaintsThePaintAndKeepsTheLivery) {
    CarView car = view_of(red_and_blue_car());
    car.paint_colour = green;
    const Image image = shoot({.cars = {car}}, above);
    EXPECT_EQ(hue(image, left_m), 1);
    EXPECT_EQ(hue(image, right_m), 2);
}

TEST_F(CarDrawing, RepaintsNothingButPaint) {
    CarModel model = sheet_car(red);
    model.meshes[0].role = MeshRole::trim;
    CarView car = view_of(model);
    car.paint_colour = blue;
    EXPECT_EQ(hue(shoot({.cars = {car}}, above), left_m), 0);
}

TEST_F(CarDrawing, MasksAndGlassShowWhatIsBehindThem) {
    CarModel masked = red_and_blue_car();
    masked.materials[0].alpha_mode = AlphaMode::mask;
    Frame frame = over_green(view_of(masked));
    frame.cars[0].pose.position_m.y = 3; // clear of its own shade
    const Image image = shoot(frame, above);
    EXPECT_EQ(hue(image, left_m + Vec3(0, 3, 0)), 0);
    EXPECT_EQ(hue(image, right_m + Vec3(0, 3, 0)), 1);

    CarModel glass = sheet_car(Vec3(1));
    glass.meshes[0].role = MeshRole::glass;
    glass.materials[0].transmission = 1;
    frame.cars[0].model = view_of(glass).model;
    EXPECT_EQ(hue(shoot(frame, above), left_m + Vec3(0, 3, 0)), 1);
}

TEST_F(CarDrawing, NormalMapsTiltTowardsTheTopOfTheImage) {
    CarModel car = sheet_car();
    car.meshes[0].role = MeshRole::trim;
    car.textures = {two_texels({128, 218, 218, 255}, {128, 38, 218, 255})};
    car.materials[0].normal_map = {.texture = 0, .nearest = true};
    RenderOptions options = plain_options();
    options.sun_direction = {0, 1, -1}; // v is 0 at -Z
    const Image image = shoot({.cars = {view_of(car)}}, above, options);
    EXPECT_GT(brightness(pixel_at(image, above, left_m)), brightness(pixel_at(image, above, right_m)) + 0.2F);
}

TEST_F(CarDrawing, TheBackOfAPanelIsDark) {
    const Camera below{{0, -8, 0}, {0, 1, 0}, {0, 0, 1}};
    const Image image = shoot({.cars = {view_of(sheet_car())}}, below, {.quality = RenderQuality::medium});
    EXPECT_LT(brightness(pixel_at(image, below, left_m)), 0.15F);
    EXPECT_GT(brightness(pixel(image, 2, 2)), 0.4F);
}

TEST_F(CarDrawing, CastsItsShadowAwayFromTheSunAnywhereInTheWorld) {
    for (const Vec3 place_m : {Vec3(0), Vec3(1500, 0, -1800)}) {
        Frame frame{.cars = {view_of(sheet_car())}, .props = {ground({})}};
        frame.cars[0].pose.position_m = place_m;
        const Camera camera = overhead(8, place_m);
        const Image image = shoot(frame, camera, {.sun_direction = {2, 1, 0}});
        EXPECT_LT(brightness(pixel_at(image, camera, place_m + Vec3(-2.5F, 0, 0))),
                  0.75F * brightness(pixel_at(image, camera, place_m + Vec3(2.5F, 0, 0))));
    }
}

TEST_F(CarDrawing, EachCarKeepsItsOwnBentShape) {
    const auto crushed = [](CarView car, float kept, float x_m) {
        for (const LatticeNode& node : car.model->lattice.nodes)
            car.nodes_m.push_back(node.position_m * Vec3(1, 1, kept));
        car.pose.position_m.x = x_m;
        return car;
    };
    const CarView car = view_of(sheet_car(red));
    for (const float side : {-1.0F, 1.0F}) {
        const Frame frame{.cars = {crushed(car, 0.4F, 1.1F * side), crushed(car, 1, -1.1F * side)},
                          .props = {ground({})}};
        const Image image = shoot(frame, above);
        EXPECT_EQ(hue(image, {side, 1, 0}), 0);
        EXPECT_EQ(hue(image, {side, 1, 0.85F}), -1);
        EXPECT_EQ(hue(image, {-side, 1, 0.85F}), 0);
    }
}

TEST_F(CarDrawing, CrushedSheetShowsCreasesBetweenItsVertices) {
    const auto sharp_steps = [&](float kept) {
        CarView car = view_of(sheet_car(red));
        for (const LatticeNode& node : car.model->lattice.nodes)
            car.nodes_m.push_back(node.position_m * Vec3(1, 1, kept));
        const Image image = shoot({.cars = {car}}, overhead(1, {0, 1, 0}));
        int steps = 0;
        for (int y = 1; y < side_px; ++y) {
            for (int x = 0; x < side_px; ++x)
                steps += glm::distance(pixel(image, x, y), pixel(image, x, y - 1)) > 0.08F ? 1 : 0;
        }
        return steps;
    };
    EXPECT_EQ(sharp_steps(1), 0);
    EXPECT_GT(sharp_steps(0.65F), 200);
}

TEST_F(CarDrawing, FarCarsUseTheirCoarserTriangles) {
    CarModel model = sheet_car(red);
    std::vector<std::uint32_t>& indices = model.meshes[0].surface.indices;
    indices.resize(std::size_t{3} * 300, 0);
    model.meshes[0].coarser_indices = {{0, 1, 2}};
    const Frame frame{.cars = {view_of(model)}, .props = {ground({})}};
    const Vec3 dropped_corner_m(0.6F, 1, -0.6F);
    EXPECT_EQ(hue(shoot(frame, above), dropped_corner_m), 0);
    const Camera distant = overhead(16);
    EXPECT_EQ(hue(shoot(frame, distant), dropped_corner_m, distant), -1);
    EXPECT_EQ(hue(shoot(frame, distant), {-0.6F, 1, 0.6F}, distant), 0);
}

TEST_F(CarDrawing, LinesKeepTheirColourAndHideOnlyWhenAsked) {
    RenderOptions options = plain_options();
    options.lines = {{{-2, 0.5F, 0}, {2, 0.5F, 0}, {0, 0, 1}, 4}};
    const Frame frame{.cars = {view_of(sheet_car(red))}};
    EXPECT_EQ(pixel_at(shoot(frame, above, options), above, left_m), Vec3(0, 0, 1));
    options.lines_on_top = false;
    const Image image = shoot(frame, above, options);
    EXPECT_EQ(hue(image, left_m), 0);
    EXPECT_EQ(pixel_at(image, above, {1.8F, 0.5F, 0}), Vec3(0, 0, 1));
}

TEST_F(CarDrawing, RefusesAnImpossibleSize) {
    const Result<Image> image = OffscreenRenderer::create()->render({}, {}, 0, 100);
    ASSERT_FALSE(image);
    EXPECT_NE(image.error().message.find("from 1 to 8192"), std::string::npos);
}

TEST(LatticeLines, JoinTheNodesOfEachLinkInTheColourOfItsState) {
    CarModel model = sheet_car();
    const std::size_t along_z = 2 * model.lattice.nodes.size();
    model.lattice.links[along_z].stiffness_n_per_m = 1;
    CarView car = view_of(model);
    car.pose.position_m = {10, 0, 0};
    std::vector<LinkState> states(model.lattice.links.size(), LinkState::absent);
    states[along_z] = LinkState::yielding;
    const std::vector<DebugLine> lines = lattice_lines(car, states);
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_EQ(lines[0].from_m, Vec3(9, 0, -1));
    EXPECT_EQ(lines[0].to_m, Vec3(9, 0, 1));
    EXPECT_EQ(lines[0].colour, link_colour(LinkState::yielding));
    for (int first = 0; first <= static_cast<int>(LinkState::stretched); ++first) {
        for (int second = 0; second < first; ++second)
            EXPECT_GT(
                glm::distance(link_colour(static_cast<LinkState>(first)), link_colour(static_cast<LinkState>(second))),
                0.5F);
    }
}

TEST(CameraFraming, HoldsEveryPointAndFillsThePicture) {
    Random random(7);
    const auto any_vector = [&] { return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}; };
    for (int trial = 0; trial < 200; ++trial) {
        const float size_m = std::pow(10.0F, random.between(-1, 3));
        std::vector<Vec3> points_m(20);
        for (Vec3& point_m : points_m) point_m = size_m * (any_vector() + 3.0F);
        const float aspect = random.between(0.5F, 3);
        const Mat4 to_clip =
            view_projection(camera_framing(points_m, trial == 0 ? Vec3(0, -1, 0) : any_vector(), aspect), aspect);
        float furthest = 0;
        for (const Vec3 point_m : points_m) {
            const Vec4 clip = to_clip * Vec4(point_m, 1);
            ASSERT_LT(std::abs(clip.z), clip.w);
            furthest = std::max({furthest, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
        }
        ASSERT_GT(furthest, 0.85F);
        ASSERT_LT(furthest, 1);
    }
}

// The loader reads its list of drivers once, so this needs a process of its own.
TEST(WithNoDriver, TheErrorSaysWhatToInstall) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto start_without_driver = [] {
        setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-driver.json", 1);
        const Result<OffscreenRenderer> renderer = OffscreenRenderer::create();
        if (!renderer) std::fputs(renderer.error().message.c_str(), stderr);
        std::_Exit(0);
    };
    EXPECT_EXIT(start_without_driver(), testing::ExitedWithCode(0), "^this machine has no OpenGL driver.*libegl-mesa0");
}

} // namespace
} // namespace crumple::test
