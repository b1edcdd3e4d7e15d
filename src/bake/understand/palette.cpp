#include "bake/understand/palette.hpp"

#include "core/trig.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace crumple::bake {
namespace {

constexpr int thumbnail_size = 512;
constexpr std::int64_t decoding_budget_texels = 64 << 20; // about a second

// Picks texels rather than blends them, which keeps the swatches of a palette texture pure.
Image thumbnail_of(const Image& image) {
    Image small{std::min(image.width, thumbnail_size), std::min(image.height, thumbnail_size)};
    for (int row = 0; row < small.height; ++row) {
        const std::size_t source_row = (2 * row + 1) * image.height / (2 * small.height);
        for (int column = 0; column < small.width; ++column) {
            const std::size_t source_column = (2 * column + 1) * image.width / (2 * small.width);
            const std::uint8_t* texel = &image.rgba[4 * (source_row * image.width + source_column)];
            small.rgba.insert(small.rgba.end(), texel, texel + 4);
        }
    }
    return small;
}

int texel_at(float coordinate, TextureWrap wrap, int size) {
    if (wrap == TextureWrap::repeat) coordinate -= std::floor(coordinate);
    if (wrap == TextureWrap::mirror) coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
    if (!(coordinate > 0)) return 0;
    return std::min(static_cast<int>(std::min(coordinate, 1.0F) * static_cast<float>(size)), size - 1);
}

// A cubic within 0.002 of the sRGB curve.
Vec3 to_linear(Vec3 encoded) {
    return encoded * (encoded * (encoded * 0.3053F + 0.6822F) + 0.0125F);
}

// How much a material's word counts in the vote for the paint.
float paint_likelihood(const Scene& scene, std::uint32_t face) {
    const SourceMesh& mesh = scene.mesh_of(face);
    if (mesh.role) return mesh.role == MeshRole::paint ? 1000 : 0;
    if (mesh.material_hints.has(Hint::paint)) return 4;
    if (mesh.material_hints.has(Hint::glass) || mesh.material_hints.has(Hint::trim) || mesh.hinted(Hint::interior))
        return 0.2F;
    return scene.material_of(face).clearcoat > 0 ? 2 : 1;
}

} // namespace

Palette::Palette(const Scene& scene) : scene_(&scene), thumbnails_(scene.model->textures.size()) {
    std::vector<float> areas(thumbnails_.size());
    for (const std::uint32_t face : scene.body_faces()) {
        const Material& material = scene.material_of(face);
        for (const int texture : {material.base_colour_map.texture, material.emissive_map.texture}) {
            if (texture >= 0) areas[texture] += glm::length(scene.area_vector(face));
        }
    }
    std::vector<int> order(areas.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](int texture) { return areas[texture]; });
    std::int64_t decoded_texels = 0;
    for (const int texture : order) {
        if (areas[texture] == 0 || decoded_texels > decoding_budget_texels) break;
        const Result<Image> image = decode_image(scene.model->textures[texture].encoded);
        if (!image) continue;
        decoded_texels += std::int64_t{image->width} * image->height;
        thumbnails_[texture] = thumbnail_of(*image);
    }
}

Vec3 Palette::weights_at(std::uint32_t face, Vec3 point) const {
    const auto [a, b, c] = scene_->corners(face);
    const Vec3 areas(glm::length(glm::cross(b - point, c - point)), glm::length(glm::cross(c - point, a - point)),
                     glm::length(glm::cross(a - point, b - point)));
    const float total = areas.x + areas.y + areas.z;
    return total > 0 ? areas / total : Vec3(1.0F / 3);
}

Vec4 Palette::sample(const TextureUse& use, std::uint32_t face, Vec3 weights) const {
    const SourceMesh& source = scene_->mesh_of(face);
    if (use.texture < 0 || thumbnails_[use.texture].rgba.empty()) return Vec4(1);
    Vec2 uv{0};
    for (int corner = 0; corner < 3 && use.uv_set < std::ssize(source.mesh->uv_sets); ++corner) {
        uv += source.mesh->uv_sets[use.uv_set][scene_->faces[face].corners[corner] - source.first_point] *
              weights[corner];
    }
    uv *= use.scale;
    if (use.rotation_rad != 0) {
        const float sine = trig::sin(use.rotation_rad);
        const float cosine = trig::cos(use.rotation_rad);
        uv = {cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x};
    }
    uv += use.offset;
    const Image& image = thumbnails_[use.texture];
    const int at = texel_at(uv.y, use.wrap_v, image.height) * image.width + texel_at(uv.x, use.wrap_u, image.width);
    const Vec4 texel =
        Vec4(image.rgba[4 * at], image.rgba[4 * at + 1], image.rgba[4 * at + 2], image.rgba[4 * at + 3]) / 255.0F;
    return {to_linear(texel), texel.a};
}

Vec4 Palette::base_colour(std::uint32_t face, Vec3 point) const {
    const SourceMesh& source = scene_->mesh_of(face);
    const Material& material = scene_->material_of(face);
    if (material.base_colour_map.texture < 0 && source.mesh->colours.empty())
        return glm::clamp(material.base_colour, 0.0F, 1.0F);
    const Vec3 weights = weights_at(face, point);
    Vec4 tint(source.mesh->colours.empty() ? 1 : 0);
    for (int corner = 0; corner < 3 && !source.mesh->colours.empty(); ++corner) {
        tint += source.mesh->colours[scene_->faces[face].corners[corner] - source.first_point] * weights[corner];
    }
    return glm::clamp(material.base_colour * tint * sample(material.base_colour_map, face, weights), 0.0F, 1.0F);
}

Vec3 Palette::glow(std::uint32_t face, Vec3 point) const {
    const Material& material = scene_->material_of(face);
    if (material.emissive == Vec3(0) || material.emissive_map.texture < 0) return glm::max(material.emissive, 0.0F);
    if (thumbnails_[material.emissive_map.texture].rgba.empty()) return Vec3(0);
    return glm::max(material.emissive, 0.0F) * Vec3(sample(material.emissive_map, face, weights_at(face, point)));
}

Tone Palette::tone(std::uint32_t face, Vec3 point) const {
    const Vec3 light = Vec3(base_colour(face, point)) + glow(face, point);
    return glm::sqrt(light / std::max({1.0F, light.r, light.g, light.b}));
}

bool Palette::see_through(std::uint32_t face) const {
    const Material& material = scene_->material_of(face);
    if (material.transmission > 0.2F) return true;
    return material.alpha_mode == AlphaMode::blend && base_colour(face, scene_->centre(face)).a < 0.97F;
}

bool is_red(Tone tone) {
    return tone.r > 0.3F && tone.g < 0.62F * tone.r && tone.b < 0.62F * tone.r && tone.g - tone.b < 0.25F * tone.r;
}

bool alike(Tone first, Tone second) {
    return glm::distance(first, second) < 0.16F;
}

Paint find_paint(const Scene& scene, const Palette& palette, const Patch& body) {
    struct Tally {
        glm::dvec3 colour_sum{0};
        double votes = 0;
    };
    constexpr float levels = 5.99F;
    std::map<std::array<int, 4>, Tally> tallies;
    for (const Side side : {Side::left, Side::right, Side::top}) {
        for (const auto& [point, face] : DepthView(scene, body.faces, body.bounds, side).hits()) {
            if (palette.see_through(face)) continue;
            const Vec3 colour(palette.base_colour(face, point));
            const Tone tone = glm::sqrt(colour);
            // Black and grey are also the colours of windows, sills and bumpers.
            const float brightest = std::max({tone.r, tone.g, tone.b});
            const float vividness = brightest - std::min({tone.r, tone.g, tone.b});
            const double votes = paint_likelihood(scene, face) * (0.4F + brightest + 2 * vividness);
            const glm::ivec3 bin(tone * levels);
            Tally& tally = tallies[{scene.mesh_of(face).mesh->material, bin.r, bin.g, bin.b}];
            tally.colour_sum += glm::dvec3(colour) * votes;
            tally.votes += votes;
        }
    }
    // A shaded colour spreads over neighbouring bins.
    Paint paint;
    double most_votes = 0;
    for (const auto& [key, tally] : tallies) {
        if (tally.votes == 0) continue;
        const Vec3 colour(tally.colour_sum / tally.votes);
        double votes = tally.votes;
        for (auto other = tallies.lower_bound({key[0]}); other != tallies.end() && other->first[0] == key[0]; ++other) {
            const Tally& near = other->second;
            if (near.votes > 0 && alike(glm::sqrt(colour), glm::sqrt(Vec3(near.colour_sum / near.votes))))
                votes += near.votes;
        }
        if (votes <= most_votes) continue;
        most_votes = votes;
        paint = {colour, glm::sqrt(colour), key[0]};
    }
    return paint;
}

} // namespace crumple::bake
