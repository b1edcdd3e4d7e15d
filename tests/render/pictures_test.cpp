#include "core/random.hpp"
#include "render/pictures/font.hpp"
#include "render/pictures/pulse_plot.hpp"
#include "stage.hpp"

#include <crumple/paint_map.hpp>

namespace crumple::test {
namespace {

using namespace render;
using Pictures = Stage;

constexpr Vec3 magenta(0.8F, 0, 0.8F);

// Those whose green channel is far below the others, or with `sign` -1 far above. Nothing but the subject has either.
int magenta_pixels(const Image& image, Rect box, float sign = 1) {
    int count = 0;
    for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) {
            const Vec3 colour = sign * pixel(image, x, y);
            count += std::min(colour.r, colour.b) > colour.g + 0.2F ? 1 : 0;
        }
    }
    return count;
}

int green_pixels(const Image& image, Rect box) {
    return magenta_pixels(image, box, -1);
}

TEST_F(Pictures, TheCrashSheetShowsTheWreckEvenInsideAProp) {
    Frame frame{.cars = {view_of(sheet_car(magenta))}, .props = {{.shape = std::make_shared<Shape>(Box{Vec3(5)})}}};
    frame.cars[0].pose.position_m = {0, 0.2F, 0};
    const Result<Image> sheet =
        draw_crash_sheet({"Wall", {{frame, "0 ms"}}, {0, 0, 1}, {{0, 0}, {0.05F, 30}, {0.1F, 0}}, {"Peak: 30 g"}});
    ASSERT_TRUE(sheet) << sheet.error().message;
    EXPECT_GT(magenta_pixels(*sheet, {0, 0, sheet->width, sheet->height / 3}), 1000);
    EXPECT_GT(magenta_pixels(*sheet, {0, sheet->height / 2, sheet->width, sheet->height / 5}), 10000);
    EXPECT_GT(count_near(*sheet, ink::accent), 300);
}

TEST_F(Pictures, TheCrashSheetFramesTheMarksOnTheCarAndNotAPartThatHasFlownOff) {
    CarModel model = sheet_car(magenta);
    model.parts.push_back({.name = "lid"});
    model.meshes.push_back(model.meshes[0]);
    model.meshes.back().part = 1;
    // A scuffed green patch at one corner.
    CarMesh patch = model.meshes[0];
    for (Vec3& position_m : patch.surface.positions) position_m = 0.1F * position_m + Vec3(0.9F, 0.91F, 0.9F);
    patch.atlas_uvs = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    patch.surface.material = 1;
    model.materials.push_back({.base_colour = {0, 0.8F, 0, 1}});
    model.meshes.push_back(patch);
    PaintTile scuffed;
    scuffed.fill({.scuff = 20});

    CarView car = view_of(model);
    car.parts = {{}, {.state = PartState::loose, .pose = {{0, 0, 80}}}};
    car.paint = std::make_shared<PaintMap>(PaintMap{paint_tile_size, {std::make_shared<PaintTile>(scuffed)}});
    const Result<Image> sheet = draw_crash_sheet({"Scrape", {{{.cars = {car}}, "0 ms"}}});
    ASSERT_TRUE(sheet) << sheet.error().message;
    const Rect large_row{0, sheet->height / 3, sheet->width, sheet->height / 3};
    EXPECT_GT(magenta_pixels(*sheet, large_row.cell(0, 2)), 10000);
    EXPECT_GT(green_pixels(*sheet, large_row.cell(1, 2)), 20 * green_pixels(*sheet, large_row.cell(0, 2)));
}

TEST_F(Pictures, TheCrashSheetKeepsAWrecksOwnLeanButNotItsGrounds) {
    const auto side_view_pixels = [](float pitch_rad, float rise_m) {
        CarView car = view_of(sheet_car(magenta));
        car.pose.rotation = glm::angleAxis(pitch_rad, Vec3(1, 0, 0));
        car.wheels = {{.on_ground = true}, {.on_ground = true, .contact_m = {0, rise_m, 2}}};
        const Result<Image> sheet = draw_crash_sheet({"Crater", {{{.cars = {car}}, "0 ms"}}});
        return magenta_pixels(*sheet, {0, sheet->height - 400, sheet->width / 4, 400});
    };
    const int level = side_view_pixels(0, 0);
    EXPECT_EQ(side_view_pixels(0.2F, 0.4F), level);
    EXPECT_NE(side_view_pixels(0.2F, 0), level);
}

TEST_F(Pictures, TheFolderSheetCarriesOnPastAFailure) {
    const std::vector<FolderEntry> entries = {
        {"broken", "", [] { return Result<CarModel>(Error{"The file is cut short."}); }},
        {"good", "", [] { return Result<CarModel>(sheet_car(magenta)); }}};
    const Result<Image> sheet = draw_folder_sheet("Cars", entries);
    ASSERT_TRUE(sheet) << sheet.error().message;
    const Rect page{0, 0, sheet->width, sheet->height};
    EXPECT_GT(count_near(*sheet, ink::failure, 0.1F), 50);
    EXPECT_EQ(magenta_pixels(*sheet, page.cell(0, 3)), 0);
    EXPECT_GT(magenta_pixels(*sheet, page.cell(1, 3)), 1000);
}

TEST_F(Pictures, TheBakePreviewColoursAPartByItsKind) {
    CarModel car = sheet_car();
    car.parts.push_back({.name = "bumper", .kind = PartKind::bumper});
    car.meshes[0].part = 1;
    const Result<Image> preview = draw_bake_preview(car);
    ASSERT_TRUE(preview) << preview.error().message;
    EXPECT_GT(green_pixels(*preview, {0, preview->height / 3, preview->width, preview->height / 3}), 20000);
    EXPECT_EQ(green_pixels(*preview, {0, 0, preview->width, preview->height / 4}), 0);
}

TEST(PictureErrors, NameTheCause) {
    EXPECT_EQ(draw_crash_sheet({}).error().message, "a crash sheet needs at least one moment, and a car in each");
    EXPECT_EQ(draw_model({}).error().message, "there are no triangles to draw");
}

TEST(PulsePlot, PutsThePeakAtItsTime) {
    const auto peak_column = [](float peak_s) {
        Canvas canvas(600, 300);
        plot_pulse(canvas, {0, 0, 600, 300}, std::vector<PulseSample>{{0, 0}, {peak_s, 30}, {0.1F, 0}});
        const Image image = std::move(canvas).finish();
        for (int at = 0; at < image.width * image.height; ++at) {
            if (glm::distance(pixel(image, at % image.width, at / image.width), ink::accent) < 0.02F)
                return at % image.width;
        }
        return -1;
    };
    EXPECT_NEAR(peak_column(0.05F), 315, 10);
    EXPECT_NEAR(peak_column(0.075F) - peak_column(0.025F), 253, 20);
}

TEST(Font, EveryPrintableCharacterHasAShapeOfItsOwn) {
    std::u32string characters = U"éÅñçŠł×…車汽";
    for (char32_t character = '!'; character <= '~'; ++character) characters += character;
    for (std::size_t first = 0; first < characters.size(); ++first) {
        const Glyph glyph = glyph_of(characters[first]);
        ASSERT_FALSE(glyph.strokes.empty());
        for (std::size_t second = 0; second < first; ++second)
            ASSERT_NE(glyph.strokes, glyph_of(characters[second]).strokes);
    }
}

TEST(Font, DecodesUtf8AndMarksWhatIsNot) {
    EXPECT_EQ(decode_utf8("aé車🚗"), U"aé車🚗");
    EXPECT_EQ(decode_utf8("\xE8\xBBx\x80\xFF"), U"\uFFFDx\uFFFD\uFFFD");
}

TEST(Font, AnyBytesStayInsideTheirBox) {
    Random random(11);
    for (int trial = 0; trial < 30; ++trial) {
        std::string text(1 + random.below(300), ' ');
        for (char& byte : text) byte = static_cast<char>(random.below(256));
        Canvas canvas(200, 120);
        canvas.paragraph({20, 20, 160, 80}, "W" + text, {});
        EXPECT_LT(count_near(Canvas(canvas).finish(), ink::page), 200 * 120);
        canvas.fill({12, 12, 176, 96}, ink::page);
        EXPECT_EQ(count_near(std::move(canvas).finish(), ink::page), 200 * 120);
    }
}

} // namespace
} // namespace crumple::test
