// make_film SCENE.toml OUT.webp [FRAMES]: the README's animation. Fewer frames cover the same time, for a quick look.
#include <crumple/bake.hpp>
#include <crumple/render.hpp>
#include <crumple/scene.hpp>

#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <charconv>
#include <iostream>

namespace crumple {
namespace {

constexpr int width_px = 720;
constexpr int height_px = 320;
constexpr int usual_frames = 72;
constexpr int most_frames = 1000;
constexpr int last_frame_ms = 1500;
constexpr float webp_quality = 66;
// The shortest that a world allows, so that slow motion has a new tick for each frame.
constexpr float film_tick_s = 1.0F / 240;

struct FilmKey {
    float film_s;
    float scene_s;
    float yaw_rad;
    float distance_m;
};

// The approach, the blow in slow motion, and the cars spinning to rest.
constexpr std::array<FilmKey, 5> film_keys = {{{0, 0.2F, 1.57F, 8},
                                               {0.35F, 0.39F, 1.52F, 7.3F},
                                               {1.8F, 0.56F, 1.2F, 7},
                                               {2.4F, 0.8F, 1.05F, 7.3F},
                                               {3.4F, 1.9F, 0.8F, 7.5F}}};

FilmKey key_at(float film_s) {
    const auto next =
        std::ranges::upper_bound(film_keys.begin() + 1, film_keys.end() - 1, film_s, {}, &FilmKey::film_s);
    const FilmKey& last = *(next - 1);
    const float share = (film_s - last.film_s) / (next->film_s - last.film_s);
    return {film_s, glm::mix(last.scene_s, next->scene_s, share), glm::mix(last.yaw_rad, next->yaw_rad, share),
            glm::mix(last.distance_m, next->distance_m, share)};
}

Camera camera_at(const FilmKey& key) {
    const Vec3 target_m(0, 0.55F, 0.1F);
    const Vec3 way(std::sin(key.yaw_rad), 0.27F, std::cos(key.yaw_rad));
    return {.position_m = target_m + key.distance_m * way, .target_m = target_m, .vertical_fov_rad = 0.55F};
}

Status add_frame(WebPAnimEncoder* encoder, const Image& image, int time_ms) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigPreset(&config, WEBP_PRESET_PHOTO, webp_quality) == 0 || WebPPictureInit(&picture) == 0)
        return Error{"libwebp is not the version of its headers"};
    picture.width = image.width;
    picture.height = image.height;
    picture.use_argb = 1;
    const bool is_added = WebPPictureImportRGBX(&picture, image.rgba.data(), 4 * image.width) != 0 &&
                          WebPAnimEncoderAdd(encoder, &picture, time_ms, &config) != 0;
    WebPPictureFree(&picture);
    return is_added ? Status() : Error{WebPAnimEncoderGetError(encoder)};
}

Status make_film(const std::filesystem::path& scene_file, const std::filesystem::path& film_file, int frames) {
    const Result<Scene> scene = read_scene(scene_file, default_stock_folder());
    if (!scene) return scene.error();
    const auto simulation = Simulation::create(*scene, {.world = {.tick_s = film_tick_s, .detail = DetailTier::high}});
    if (!simulation) return simulation.error();
    Result<OffscreenRenderer> renderer = OffscreenRenderer::create();
    if (!renderer) return renderer.error();
    WebPAnimEncoderOptions encoding;
    if (WebPAnimEncoderOptionsInit(&encoding) == 0) return Error{"libwebp is not the version of its headers"};
    // Every frame is whole. Otherwise blocks that barely change are kept, and show as stale squares.
    encoding.kmax = 1;
    const std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder(
        WebPAnimEncoderNew(width_px, height_px, &encoding), WebPAnimEncoderDelete);
    if (!encoder) return Error{"libwebp cannot start an animation"};

    const RenderOptions look{.quality = RenderQuality::medium, .resolution_scale = 1.5F, .reflections_per_frame = 0};
    int time_ms = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        const FilmKey key = key_at(film_keys.back().film_s * static_cast<float>(frame) / static_cast<float>(frames));
        while ((*simulation)->world().time_s() < key.scene_s) (*simulation)->step();
        const Result<Image> image = renderer->render((*simulation)->frame(), camera_at(key), width_px, height_px, look);
        if (!image) return image.error();
        time_ms = static_cast<int>(1000 * key.film_s);
        if (Status added = add_frame(encoder.get(), *image, frame == 1 ? 0 : time_ms); !added) return added;
    }

    WebPData data{};
    if (WebPAnimEncoderAdd(encoder.get(), nullptr, time_ms + last_frame_ms, nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder.get(), &data) == 0) {
        return Error{WebPAnimEncoderGetError(encoder.get())};
    }
    Status written = write_file(film_file, std::span(data.bytes, data.size));
    WebPDataClear(&data);
    return written;
}

Status run(std::span<char*> arguments) {
    if (arguments.size() != 2 && arguments.size() != 3) return Error{"usage: make_film SCENE.toml OUT.webp [FRAMES]"};
    int frames = usual_frames;
    if (arguments.size() == 3) {
        const char* end = arguments[2] + std::string_view(arguments[2]).size();
        const auto [stop, error] = std::from_chars(arguments[2], end, frames);
        if (error != std::errc{} || stop != end || frames < 1 || frames > most_frames)
            return Error{"FRAMES must be from 1 to " + std::to_string(most_frames)};
    }
    return make_film(arguments[0], arguments[1], frames);
}

} // namespace
} // namespace crumple

int main(int count, char** arguments) try {
    const crumple::Status status = crumple::run({arguments + 1, arguments + count});
    if (!status) std::cerr << "make_film: " << status.error().message << '\n';
    return status ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << "make_film: " << failure.what() << '\n';
    return 1;
}
