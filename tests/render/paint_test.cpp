// Marks in the paint, cracked glass, and parts that have left their places.
#include "core/random.hpp"
#include "stage.hpp"

#include <crumple/paint_map.hpp>

namespace crumple::test {
namespace {

using PaintDrawing = Stage;
using PartDrawing = Stage;

constexpr int map_size = 128;
constexpr Vec3 left_spot_m(-0.5F, 1, 0);
constexpr Vec3 right_spot_m(0.5F, 1, 0);
constexpr Vec3 paint_red(0.6F, 0.02F, 0.02F);
const Camera close_above = overhead(3, {0, 1, 0});

CarModel paintable_car() {
    CarModel model = sheet_car(paint_red);
    model.materials[0].roughness = 0.1F;
    // Turned over, so that the chart is counter-clockwise: v grows towards -Z.
    model.meshes[0].atlas_uvs = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    return model;
}

SharedPaintMap with_tile(const SharedPaintMap& before, int tile, PaintTexel texel, int size = map_size) {
    PaintMap map = before ? *before : PaintMap{size, {}};
    map.tiles.resize(static_cast<std::size_t>(map.tiles_across()) * map.tiles_across());
    PaintTile texels;
    texels.fill(texel);
    map.tiles[tile] = std::make_shared<PaintTile>(texels);
    return std::make_shared<PaintMap>(std::move(map));
}

// With `texel` all over the half at -X.
Frame marked(PaintTexel texel) {
    CarView car = view_of(paintable_car());
    for (const int tile : {0, 1, 4, 5, 8, 9, 12, 13}) car.paint = with_tile(car.paint, tile, texel);
    return {.cars = {car}};
}

float redness(Vec3 colour) {
    return colour.r - colour.g;
}

TEST_F(PaintDrawing, ABlankMapChangesNothingAndAMarkOnlyItsOwnPlace) {
    const Image clean = shoot({.cars = {view_of(paintable_car())}}, close_above);
    EXPECT_EQ(stats().paint_bytes_held, 0U);
    EXPECT_EQ(changed_share(clean, shoot(marked({}), close_above), 0.005F), 0);
    const Image scratched = shoot(marked({.scratch = 255}), close_above);
    EXPECT_LT(glm::distance(pixel_at(scratched, close_above, right_spot_m), pixel_at(clean, close_above, right_spot_m)),
              0.01F);
    EXPECT_GT(redness(pixel_at(clean, close_above, left_spot_m)), 0.4F);
    EXPECT_LT(redness(pixel_at(scratched, close_above, left_spot_m)), 0.1F);
}

TEST_F(PaintDrawing, AScratchShowsThePrimerAndRemovesTheMetal) {
    RenderOptions options = plain_options();
    options.paint.primer_colour = {0.02F, 0.02F, 0.6F};
    Frame frame = marked({.scratch = 255});
    const Vec3 plain = pixel_at(shoot(frame, close_above, options), close_above, left_spot_m);
    EXPECT_GT(plain.b, plain.r + 0.3F);

    CarModel metal = paintable_car();
    metal.materials[0].metallic = 1;
    frame.cars[0].model = view_of(metal).model;
    const Image image = shoot(frame, close_above, options);
    EXPECT_LT(glm::distance(pixel_at(image, close_above, left_spot_m), plain), 0.01F);
}

TEST_F(PaintDrawing, ScuffHazesThePaintAsFarAsItIsSetTo) {
    RenderOptions options = plain_options();
    float last_green = 0;
    for (const float haze : {0.0F, 0.3F, 1.0F}) {
        options.paint.haze = haze;
        const Vec3 colour = pixel_at(shoot(marked({.scuff = 255}), close_above, options), close_above, left_spot_m);
        EXPECT_GT(colour.g, last_green + 0.1F);
        last_green = colour.g;
    }
    EXPECT_GT(last_green, 0.75F);
}

TEST_F(PaintDrawing, WearSpreadsTheSunsHighlight) {
    RenderOptions options = plain_options();
    options.sun_direction = {0, 1, 0};
    options.paint.haze = 0;
    options.paint.primer_colour = paint_red;
    const Camera camera = overhead(3, left_spot_m);
    for (const PaintTexel worn : {PaintTexel{.scuff = 255}, PaintTexel{.scratch = 255}}) {
        options.paint.worn_roughness = 0;
        const float glossy = pixel_at(shoot(marked(worn), camera, options), camera, left_spot_m).g;
        options.paint.worn_roughness = 0.8F;
        EXPECT_GT(glossy, pixel_at(shoot(marked(worn), camera, options), camera, left_spot_m).g + 0.3F);
    }
}

TEST_F(PaintDrawing, TiltTurnsTheNormalAlongTheAtlasHoweverTheCarIsTurned) {
    for (const float yaw_rad : {0.0F, 2.0F}) {
        const Quat turn = glm::angleAxis(yaw_rad, Vec3(0, 1, 0));
        const auto lit = [&](PaintTexel texel, Vec3 sun, float strength) {
            Frame frame = marked(texel);
            frame.cars[0].pose.rotation = turn;
            RenderOptions options = plain_options();
            options.sun_direction = turn * sun;
            options.paint.tilt_strength = strength;
            return pixel_at(shoot(frame, close_above, options), close_above, turn * left_spot_m).r;
        };
        EXPECT_GT(lit({.tilt_u = 220}, {2, 1, 0}, 1), lit({.tilt_u = 36}, {2, 1, 0}, 1) + 0.15F);
        EXPECT_GT(lit({.tilt_v = 220}, {0, 1, -2}, 1), lit({.tilt_v = 36}, {0, 1, -2}, 1) + 0.15F);
        EXPECT_EQ(lit({.tilt_u = 220}, {2, 1, 0}, 0), lit({.tilt_u = 36}, {2, 1, 0}, 0));
    }
}

TEST_F(PaintDrawing, TiltBendsReflections) {
    CarModel chrome = paintable_car();
    chrome.meshes[0].role = MeshRole::trim;
    chrome.materials[0] = {.metallic = 1, .roughness = 0};
    Frame frame = marked({.tilt_u = 255});
    frame.cars[0].model = view_of(chrome).model;
    frame.props = {ground({}, {0.02F, 0.6F, 0.02F})};
    RenderOptions options = plain_options();
    options.paint.tilt_strength = 1.5F; // enough to swing the ray from the sky down to the land
    const Image image = shoot(frame, close_above, options);
    EXPECT_LT(brightness(pixel_at(image, close_above, left_spot_m)),
              brightness(pixel_at(image, close_above, right_spot_m)) - 0.1F);
}

TEST_F(PaintDrawing, CloseUpAGrooveHasSharpEdgesAndAnEvenFadeOfScuffStaysSmooth) {
    // The greatest change in green from one row of pixels to the next, where a texel is some ten pixels wide.
    const auto steepest = [&](RenderQuality quality, PaintTexel (*texel_in_row)(int)) {
        PaintTile tile;
        for (int texel = 0; texel < std::ssize(tile); ++texel) tile[texel] = texel_in_row(texel / paint_tile_size);
        Frame frame{.cars = {view_of(paintable_car())}};
        frame.cars[0].paint =
            std::make_shared<PaintMap>(PaintMap{paint_tile_size, {std::make_shared<PaintTile>(tile)}});
        const Image image = shoot(frame, overhead(0.8F, {0, 1, 0}), {.quality = quality, .reflections_per_frame = 0});
        float most = 0;
        for (int y = 1; y < side_px; ++y) {
            for (int x = 0; x < side_px; ++x)
                most = std::max(most, std::abs(pixel(image, x, y).g - pixel(image, x, y - 1).g));
        }
        return most;
    };
    const auto groove = [](int row) { return row == 16 ? PaintTexel{.scratch = 160} : PaintTexel(); };
    EXPECT_GT(steepest(RenderQuality::high, groove), 2 * steepest(RenderQuality::low, groove));
    EXPECT_LT(
        steepest(RenderQuality::high, [](int row) { return PaintTexel{.scuff = static_cast<std::uint8_t>(4 * row)}; }),
        0.04F);
}

TEST_F(PaintDrawing, UploadsOnlyWhatHasChanged) {
    constexpr std::size_t tile_with_mipmaps_bytes = sizeof(PaintTile) * 85 / 64;
    Frame frame{.cars = {view_of(paintable_car())}};
    SharedPaintMap& map = frame.cars[0].paint;
    for (const int tile : {5, 10, 5}) {
        map = with_tile(map, tile, {.scuff = 200});
        shoot(frame, close_above);
        EXPECT_EQ(stats().paint_bytes_uploaded, tile_with_mipmaps_bytes);
        shoot(frame, close_above);
        EXPECT_EQ(stats().paint_bytes_uploaded, 0U);
    }
    EXPECT_EQ(stats().paint_bytes_held, 16 * tile_with_mipmaps_bytes);
    map = nullptr;
    shoot(frame, close_above);
    EXPECT_EQ(stats().paint_bytes_held, 0U);
}

TEST_F(PaintDrawing, AFarCarHoldsOnlyTheCoarseLevelsOfItsMap) {
    constexpr int size = 1024;
    Frame frame{.cars = {view_of(paintable_car())}};
    for (int tile = 0; tile < size; ++tile)
        frame.cars[0].paint = with_tile(frame.cars[0].paint, tile, {.scratch = 255}, size);
    shoot(frame, overhead(2, {0, 1, 0}));
    const std::size_t near_bytes = stats().paint_bytes_held;
    const Camera far = overhead(20);
    EXPECT_LT(redness(pixel_at(shoot(frame, far), far, left_spot_m)), 0.1F);
    EXPECT_LT(stats().paint_bytes_held, near_bytes / 16);
}

TEST_F(PaintDrawing, AnyHistoryOfMapsLooksLikeItsLastAtEveryDistance) {
    Random random(3);
    Frame frame{.cars = {view_of(paintable_car())}};
    CarView& car = frame.cars[0];
    for (int step = 0; step < 12; ++step) {
        const auto any_byte = [&] { return static_cast<std::uint8_t>(random.between(0, 255)); };
        const PaintTexel texel{any_byte(), any_byte(), any_byte(), any_byte()};
        car.paint = with_tile(step == 6 ? nullptr : car.paint, any_byte() % 16, texel);
        const Camera camera = overhead(random.between(2, 20));
        const Image updated = shoot(frame, camera);
        Frame other = frame;
        other.cars[0].id = {100U + step};
        other.cars.push_back(car); // stays in the frame, hidden, so that its texture is kept
        other.cars[1].pose.position_m.z = 2 * camera.position_m.y;
        ASSERT_EQ(changed_share(updated, shoot(other, camera), 0.01F), 0) << step;
    }
}

TEST_F(PaintDrawing, RefusesSettingsAndMapsThatMakeNoSense) {
    const auto error_of = [&](const Frame& frame, const RenderOptions& options) {
        const Result<Image> image = renderer().render(frame, close_above, 8, 8, options);
        return image ? "" : image.error().message;
    };
    EXPECT_EQ(error_of({}, {.paint = {.haze = 2}}), "cannot draw: the paint's haze must be from 0 to 1, not 2");
    EXPECT_NE(error_of({}, {.paint = {.tilt_strength = std::nanf("")}}).find("tilt_strength"), std::string::npos);
    EXPECT_NE(error_of({}, {.exposure = 0}).find("exposure"), std::string::npos);
    EXPECT_NE(error_of({}, {.reflections_per_frame = -1}).find("reflections_per_frame"), std::string::npos);
    Frame frame{.cars = {view_of(paintable_car())}};
    frame.cars[0].paint = std::make_shared<PaintMap>(PaintMap{map_size, {}});
    EXPECT_NE(error_of(frame, {}).find("paint map"), std::string::npos);
    frame.cars[0].paint = nullptr;
    frame.cars[0].nodes_m = {Vec3(0)};
    EXPECT_NE(error_of(frame, {}).find("nodes"), std::string::npos);
}

// Its sheet is a part, of many triangles that a coarser level halves.
CarView car_with_a_lid() {
    CarModel model = paintable_car();
    model.parts.push_back({.name = "lid"});
    model.meshes[0].part = 1;
    model.meshes[0].surface.indices.resize(std::size_t{3} * 300, 0);
    model.meshes[0].coarser_indices = {{0, 1, 2}};
    CarView car = view_of(model);
    car.parts.resize(2);
    return car;
}

TEST_F(PartDrawing, ALoosePartFarFromItsCarKeepsItsDetailItsMarksAndItsShadow) {
    CarView car = car_with_a_lid();
    car.paint = marked({.scratch = 255}).cars[0].paint;
    car.pose.position_m = {500, 0, 0};
    car.parts[1] = {.state = PartState::loose, .pose = {{-500, 0, 0}}};
    const Camera camera = overhead(6);
    RenderOptions options = plain_options();
    options.sun_direction = {0, 1, 2};
    const Image image = shoot({.cars = {car}, .props = {ground({}, Vec3(0.2F, 0.6F, 0.2F))}}, camera, options);
    EXPECT_GT(redness(pixel_at(image, camera, {0.6F, 1, -0.6F})), 0.3F);
    EXPECT_NEAR(redness(pixel_at(image, camera, left_spot_m)), 0, 0.1F);
    EXPECT_LT(pixel_at(image, camera, {-0.6F, 0, -1.5F}).g, 0.9F * pixel_at(image, camera, {0, 0, 2}).g);
}

TEST_F(PartDrawing, APartShowsWhereItsPoseTakesItUntilItIsGoneOrAtAnotherStage) {
    const Camera camera = overhead(6);
    const auto shows_at = [&](const CarView& car, float x_m) {
        return redness(pixel_at(shoot({.cars = {car}}, camera), camera, {x_m, 1, 0})) > 0.3F;
    };
    CarView car = car_with_a_lid();
    car.parts[1] = {.state = PartState::open, .pose = {{1.5F, 0, 0}}};
    EXPECT_TRUE(shows_at(car, 1.5F));
    EXPECT_FALSE(shows_at(car, 0));
    EXPECT_EQ(stats().cars_skinned, 0);
    car.parts[1] = {.state = PartState::gone};
    EXPECT_FALSE(shows_at(car, 0));

    CarModel staged = *car.model;
    staged.meshes[0].stages = 1U << static_cast<unsigned>(SwapStage::wrecked);
    car.model = view_of(staged).model;
    car.parts[1] = {};
    EXPECT_FALSE(shows_at(car, 0));
    car.parts[1].stage = SwapStage::wrecked;
    EXPECT_TRUE(shows_at(car, 0));
}

TEST_F(PartDrawing, ACarIsSkinnedOnlyWhenItsShapeChanges) {
    Frame frame{.cars = {car_with_a_lid()}};
    CarView& car = frame.cars[0];
    for (const LatticeNode& node : car.model->lattice.nodes) car.nodes_m.push_back(node.position_m * 0.9F);
    shoot(frame, close_above);
    EXPECT_EQ(stats().cars_skinned, 1);
    car.parts[1] = {.state = PartState::open, .pose = {{1, 0, 0}}};
    shoot(frame, close_above);
    EXPECT_EQ(stats().cars_skinned, 0);
    car.parts[1].nodes_m = car.nodes_m;
    shoot(frame, close_above);
    EXPECT_EQ(stats().cars_skinned, 1);
}

TEST_F(PartDrawing, CracksSpreadFromTheirStartAndWhitenThePaneUntilItShatters) {
    CarModel model = sheet_car(Vec3(0.02F));
    model.materials[0] = {.base_colour = {0.02F, 0.02F, 0.02F, 0.6F}, .alpha_mode = AlphaMode::blend};
    model.panes = {{.normal = {0, 1, 0}}};
    model.meshes[0].role = MeshRole::glass;
    model.meshes[0].pane = 0;
    Frame frame{.cars = {view_of(model)}, .props = {ground({}, Vec3(0.03F))}};
    const Camera camera = overhead(2, {0, 1, 0});
    const auto with = [&](PaneView pane) {
        frame.cars[0].panes = {pane};
        return shoot(frame, camera);
    };
    const Image intact = with({});
    const Image starred = with({PaneState::cracked, left_spot_m, 0});
    const Image crazed = with({PaneState::cracked, left_spot_m, 1});
    EXPECT_GT(brightness(pixel_at(starred, camera, left_spot_m)),
              brightness(pixel_at(intact, camera, left_spot_m)) + 0.3F);
    EXPECT_EQ(pixel_at(starred, camera, {0.9F, 1, 0.9F}), pixel_at(intact, camera, {0.9F, 1, 0.9F}));
    EXPECT_GT(changed_share(intact, starred), 0.02F);
    EXPECT_GT(changed_share(intact, crazed), 4 * changed_share(intact, starred));

    const Image shattered = with({PaneState::shattered});
    model.meshes.erase(model.meshes.begin());
    frame.cars[0].model = view_of(model).model;
    EXPECT_EQ(changed_share(shattered, with({})), 0);
}

} // namespace
} // namespace crumple::test
