#include "stage.hpp"

namespace crumple::test {

void Stage::SetUp() {
    Result<OffscreenRenderer> renderer = OffscreenRenderer::create();
    if (!renderer && renderer.error().message.find("install Mesa") != std::string::npos)
        GTEST_SKIP() << renderer.error().message;
    ASSERT_TRUE(renderer) << renderer.error().message;
    renderer_ = *std::move(renderer);
}

Image Stage::shoot(const Frame& frame, const Camera& camera, const RenderOptions& options) {
    Result<Image> image = renderer_->render(frame, camera, side_px, side_px, options);
    if (!image) throw std::runtime_error(image.error().message);
    return *std::move(image);
}

Vec3 pixel(const Image& image, int x, int y) {
    const int first = 4 * (y * image.width + x);
    return Vec3(image.rgba.at(first), image.rgba.at(first + 1), image.rgba.at(first + 2)) / 255.0F;
}

Vec3 pixel_at(const Image& image, const Camera& camera, Vec3 point_m) {
    const Vec4 clip = view_projection(camera, 1) * Vec4(point_m, 1);
    const glm::ivec2 at((Vec2(clip.x, -clip.y) / clip.w + 1.0F) * 0.5F * Vec2(image.width, image.height));
    return pixel(image, at.x, at.y);
}

namespace {

bool differ(Vec3 first, Vec3 second, float tolerance) {
    return glm::any(glm::greaterThan(glm::abs(first - second), Vec3(tolerance)));
}

} // namespace

float changed_share(const Image& first, const Image& second, float tolerance) {
    float changed = 0;
    for (int y = 0; y < first.height; ++y) {
        for (int x = 0; x < first.width; ++x)
            changed += differ(pixel(first, x, y), pixel(second, x, y), tolerance) ? 1 : 0;
    }
    return changed / static_cast<float>(first.width * first.height);
}

int count_near(const Image& image, Vec3 colour, float tolerance) {
    int count = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) count += differ(pixel(image, x, y), colour, tolerance) ? 0 : 1;
    }
    return count;
}

float brightness(Vec3 colour) {
    return (colour.r + colour.g + colour.b) / 3;
}

Camera overhead(float span_m, Vec3 centre_m) {
    return {centre_m + Vec3(0, 2 * span_m, 0), centre_m, {0, 0, -1}, 2 * std::atan(0.25F)};
}

PropView ground(std::optional<SurfaceId> surface, Vec3 colour) {
    return {.shape = std::make_shared<Shape>(Box{{4000, 1, 4000}}),
            .pose = {{0, -0.5F, 0}},
            .surface = surface,
            .colour = colour};
}

CarModel sheet_car(Vec3 colour) {
    CarModel car;
    car.bounds_m = {{-1, 0, -1}, {1, 1, 1}};
    car.paint_colour = colour;
    car.materials = {{.base_colour = Vec4(colour, 1)}};
    car.parts = {{.name = "body"}};
    car.wheels = {{.centre_m = {0, 0.3F, 0}, .radius_m = 0.3F, .width_m = 0.3F}};
    CarMesh& mesh = car.meshes.emplace_back();
    mesh.role = MeshRole::paint;
    mesh.surface.positions = {{-1, 1, -1}, {-1, 1, 1}, {1, 1, 1}, {1, 1, -1}};
    mesh.surface.normals.assign(4, {0, 1, 0});
    mesh.surface.uv_sets = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    mesh.surface.indices = {0, 1, 2, 0, 2, 3};
    mesh.embedding = {{0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}};
    // A speck at ground level, so that the floor of a sheet lies there.
    CarMesh speck = mesh;
    for (Vec3& position_m : speck.surface.positions) position_m *= Vec3(0.001F, 0, 0.001F);
    speck.embedding.assign(4, {0.5F, 0, 0.5F});
    car.meshes.push_back(speck);
    car.lattice.size = GridIndex(2);
    for (int node = 0; node < 8; ++node)
        car.lattice.nodes.push_back({glm::mix(car.bounds_m.low, car.bounds_m.high, Vec3(car.lattice.at(node)))});
    car.lattice.links.resize(std::size_t{8} * link_directions);
    return car;
}

CarView view_of(CarModel car) {
    return {.id = {1}, .model = std::make_shared<CarModel>(std::move(car))};
}

Texture two_texels(glm::u8vec4 left, glm::u8vec4 right) {
    return {"two", *encode_png({2, 1, {left.r, left.g, left.b, left.a, right.r, right.g, right.b, right.a}})};
}

} // namespace crumple::test
