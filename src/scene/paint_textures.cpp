#include "scene/paint_textures.hpp"

#include "core/failure.hpp"
#include "core/geometry.hpp"

#include <crumple/image.hpp>

#include <algorithm>
#include <cstring>

namespace crumple::scene {
namespace {

// The defaults of paint.glsl, whose `paint_damaged` this follows.
constexpr float haze = 0.45F;
constexpr Vec3 primer_colour{0.5F, 0.5F, 0.48F};
constexpr float worn_roughness = 0.65F;

constexpr int largest_side = 4096;
constexpr float fine_trim_share = 0.03F; // of the atlas; such a material gets smaller textures
constexpr int gutter_texels = 3;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

Vec3 from_srgb(Vec3 colour) {
    return glm::mix(glm::pow((colour + 0.055F) / 1.055F, Vec3(2.4F)), colour / 12.92F,
                    glm::lessThan(colour, Vec3(0.04045F)));
}

Vec3 to_srgb(Vec3 colour) {
    return glm::mix(1.055F * glm::pow(colour, Vec3(1 / 2.4F)) - 0.055F, colour * 12.92F,
                    glm::lessThan(colour, Vec3(0.0031308F)));
}

// `texel_at` takes whole coordinates, which may be outside the picture.
template <class TexelAt>
Vec4 bilinear(Vec2 texels, const TexelAt& texel_at) {
    const Vec2 low = glm::floor(glm::clamp(texels - 0.5F, -1e9F, 1e9F));
    const Vec2 share = glm::clamp(texels - 0.5F - low, 0.0F, 1.0F);
    const glm::ivec2 at(low);
    return glm::mix(glm::mix(texel_at(at.x, at.y), texel_at(at.x + 1, at.y), share.x),
                    glm::mix(texel_at(at.x, at.y + 1), texel_at(at.x + 1, at.y + 1), share.x), share.y);
}

int wrapped(int index, int count, TextureWrap wrap) {
    if (wrap == TextureWrap::clamp) return std::clamp(index, 0, count - 1);
    const int twice = (index % (2 * count) + 2 * count) % (2 * count);
    return wrap == TextureWrap::mirror && twice >= count ? 2 * count - 1 - twice : twice % count;
}

using Corners = std::array<std::uint32_t, 3>;

// One of the artist's textures, on one triangle.
struct Source {
    const Image* image = nullptr;
    const TextureUse* use = nullptr;
    glm::mat3x2 uvs{0};

    Vec4 sample(Vec3 weights, Vec4 fallback) const {
        if (image == nullptr) return fallback;
        const Vec2 texels = uvs * weights * Vec2(image->width, image->height);
        return bilinear(use->nearest ? glm::floor(texels) + 0.5F : texels, [&](int x, int y) {
            const std::size_t row = wrapped(y, image->height, use->wrap_v);
            const std::uint8_t* rgba = &image->rgba[4 * (row * image->width + wrapped(x, image->width, use->wrap_u))];
            return Vec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 255.0F;
        });
    }
};

bool is_marked(const Mesh& mesh, const PaintMap& map) {
    const std::vector<Vec2>& uvs = mesh.uv_sets.back();
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const auto at = [&](int step) { return uvs[mesh.indices[corner + step]] * static_cast<float>(map.size); };
        const glm::ivec2 low(glm::min(at(0), glm::min(at(1), at(2))));
        const glm::ivec2 high(glm::max(at(0), glm::max(at(1), at(2))));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (map.at(x, y) != PaintTexel{}) return true;
            }
        }
    }
    return false;
}

class Baker {
public:
    Baker(const Model& model, const PaintMap& map, int side)
        : model_(model), map_(map), side_(side), texels_(static_cast<std::size_t>(side) * side) {}

    void draw(const Mesh& mesh) {
        for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
            draw(mesh, {mesh.indices[corner], mesh.indices[corner + 1], mesh.indices[corner + 2]});
        }
    }

    // Colour, finish and normals.
    std::array<Texture, 3> finish(const std::string& name) {
        for (int ring = 1; ring <= gutter_texels; ++ring) grow(ring);
        std::array<Texture, 3> textures = {{{name + "_colour"}, {name + "_finish"}, {name + "_normals"}}};
        for (std::size_t layer = 0; layer < textures.size(); ++layer) {
            Image image{side_, side_, Bytes(4 * texels_.size())};
            std::uint8_t* rgba = image.rgba.data();
            for (const Texel& texel : texels_) {
                std::memcpy(rgba, &(texel.ring < 0 ? background_ : texel).layers[layer], 4);
                rgba += 4;
            }
            textures[layer].encoded = or_fail(encode_png(image));
        }
        return textures;
    }

private:
    struct Texel {
        std::array<glm::u8vec4, 3> layers{};
        int ring = -1; // 0 on a triangle, and then 1, 2 and so on outward
    };

    Source source(const Mesh& mesh, const Corners& corners, const TextureUse& use) {
        if (use.texture < 0) return {};
        auto [image, is_new] = images_.try_emplace(use.texture);
        if (is_new) image->second = or_fail(decode_image(model_.textures[use.texture].encoded));
        Source found{&image->second, &use};
        const float cosine = std::cos(use.rotation_rad);
        const float sine = std::sin(use.rotation_rad);
        for (int corner = 0; corner < 3; ++corner) {
            const bool has_uvs = use.uv_set + 1 < std::ssize(mesh.uv_sets);
            const Vec2 uv = use.scale * (has_uvs ? mesh.uv_sets[use.uv_set][corners[corner]] : Vec2(0));
            found.uvs[corner] = use.offset + Vec2(cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x);
        }
        return found;
    }

    // The ways that a texture's u and v grow, in the atlas.
    static glm::mat2 axes_in_atlas(const Source& source, const glm::mat3x2& atlas) {
        const glm::mat2 own(source.uvs[1] - source.uvs[0], source.uvs[2] - source.uvs[0]);
        if (!(std::abs(glm::determinant(own)) > 1e-14F)) return glm::mat2(0);
        const glm::mat2 axes = glm::mat2(atlas[1] - atlas[0], atlas[2] - atlas[0]) * glm::inverse(own);
        return {glm::normalize(axes[0]), glm::normalize(axes[1])};
    }

    void draw(const Mesh& mesh, const Corners& corners) {
        const Material& material = model_.materials[mesh.material];
        glm::mat3x2 at(0);
        glm::mat3x4 tints(0);
        for (int corner = 0; corner < 3; ++corner) {
            at[corner] = mesh.uv_sets.back()[corners[corner]] * static_cast<float>(side_);
            tints[corner] = material.base_colour * (mesh.colours.empty() ? Vec4(1) : mesh.colours[corners[corner]]);
        }
        const float area = cross(at[1] - at[0], at[2] - at[0]);
        if (std::abs(area) < 1e-6F) return;
        const Source base = source(mesh, corners, material.base_colour_map);
        const Source metal = source(mesh, corners, material.metallic_roughness_map);
        const Source bumps = source(mesh, corners, material.normal_map);
        const glm::mat2 bump_axes = material.normal_scale * axes_in_atlas(bumps, at);
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(at[0], glm::min(at[1], at[2]))), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(at[0], glm::max(at[1], at[2]))), side_ - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 centre = Vec2(x, y) + 0.5F;
                const Vec2 far =
                    Vec2(cross(centre - at[0], at[2] - at[0]), cross(at[1] - at[0], centre - at[0])) / area;
                const Vec3 weights(1 - far.x - far.y, far);
                if (std::min({weights.x, weights.y, weights.z}) < -1e-4F) continue;
                Vec4 colour = base.sample(weights, Vec4(1));
                if (base.image != nullptr) colour = Vec4(from_srgb(colour), colour.a);
                const Vec4 finish = metal.sample(weights, Vec4(1));
                const Vec3 bump = 2.0F * Vec3(bumps.sample(weights, {0.5F, 0.5F, 1, 1})) - 1.0F;
                texels_[y * side_ + x] =
                    worn(centre, colour * (tints * weights), material.roughness * finish.g,
                         material.metallic * finish.b, bump_axes * Vec2(bump.x, -bump.y) / std::max(bump.z, 0.05F));
                if (background_.ring < 0) background_ = texels_[y * side_ + x];
            }
        }
    }

    Texel worn(Vec2 centre, Vec4 colour, float roughness, float metallic, Vec2 slope) const {
        const Vec4 marks = bilinear(centre * static_cast<float>(map_.size) / static_cast<float>(side_), [&](int x,
                                                                                                            int y) {
            const PaintTexel texel = map_.at(x, y);
            return Vec4(texel.tilt_u - 128, texel.tilt_v - 128, texel.scuff, texel.scratch) / Vec4(127, 127, 255, 255);
        });
        const float bare = glm::smoothstep(0.1F, 0.7F, marks.w);
        const Vec3 shown = glm::mix(glm::mix(Vec3(colour), Vec3(0.8F), haze * marks.z * marks.z), primer_colour, bare);
        roughness = glm::mix(roughness, std::max(roughness, worn_roughness), std::max(marks.z, marks.w));
        slope += Vec2(marks);
        // A glTF normal map's green points up the picture, against v.
        const Vec3 normal = direction_or({slope.x, -slope.y, 1}, {0, 0, 1});
        const auto bytes = [](Vec4 value) { return glm::u8vec4(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F); };
        return {{bytes({to_srgb(glm::max(shown, 0.0F)), colour.a}), bytes({1, roughness, metallic * (1 - bare), 1}),
                 bytes({0.5F * normal + 0.5F, 1})},
                0};
    }

    // Filtering reads beyond the edge of a chart.
    void grow(int ring) {
        for (int y = 0; y < side_; ++y) {
            for (int x = 0; x < side_; ++x) {
                if (texels_[y * side_ + x].ring != ring - 1) continue;
                for (const glm::ivec2 step :
                     {glm::ivec2(1, 0), glm::ivec2(-1, 0), glm::ivec2(0, 1), glm::ivec2(0, -1)}) {
                    const glm::ivec2 next = glm::clamp(glm::ivec2(x, y) + step, 0, side_ - 1);
                    Texel& neighbour = texels_[next.y * side_ + next.x];
                    if (neighbour.ring < 0) neighbour = {texels_[y * side_ + x].layers, ring};
                }
            }
        }
    }

    const Model& model_;
    const PaintMap& map_;
    int side_;
    std::vector<Texel> texels_;
    Texel background_; // for what no chart covers, since the coarser mipmaps mix it in
    std::map<int, Image> images_;
};

float atlas_share(std::span<Mesh* const> meshes) {
    float share = 0;
    for (const Mesh* mesh : meshes) {
        for (std::size_t corner = 0; corner < mesh->indices.size(); corner += 3) {
            const auto at = [&](int step) { return mesh->uv_sets.back()[mesh->indices[corner + step]]; };
            share += 0.5F * std::abs(cross(at(1) - at(0), at(2) - at(0)));
        }
    }
    return share;
}

// The meshes have one material, and the atlas in the same UV set.
void bake_material(Model& model, std::span<Mesh* const> meshes, const PaintMap& map, int atlas_size) {
    Material material = model.materials[meshes[0]->material];
    const int plain_side = atlas_share(meshes) < fine_trim_share ? map.size / 2 : map.size;
    Baker baker(model, map, std::min(material.base_colour_map.texture >= 0 ? atlas_size : plain_side, largest_side));
    for (const Mesh* mesh : meshes) baker.draw(*mesh);
    std::array<Texture, 3> textures = baker.finish(material.name);
    const auto use = [&](Texture& texture) {
        model.textures.push_back(std::move(texture));
        return TextureUse{.texture = static_cast<int>(model.textures.size()) - 1,
                          .uv_set = static_cast<int>(meshes[0]->uv_sets.size()) - 1,
                          .wrap_u = TextureWrap::clamp,
                          .wrap_v = TextureWrap::clamp};
    };
    material.name += "_worn";
    material.base_colour = Vec4(1);
    material.metallic = material.roughness = material.normal_scale = 1;
    material.base_colour_map = use(textures[0]);
    material.metallic_roughness_map = use(textures[1]);
    material.normal_map = use(textures[2]);
    for (Mesh* mesh : meshes) {
        mesh->material = static_cast<int>(model.materials.size());
        mesh->colours.clear();
    }
    model.materials.push_back(std::move(material));
}

} // namespace

void bake_paint(Model& model, std::span<Mesh* const> meshes, const PaintMap& map, int atlas_size) {
    // Materials meet within a chart, so in one shared texture they would bleed into each other.
    std::map<std::pair<int, std::size_t>, std::vector<Mesh*>> by_material;
    for (Mesh* mesh : meshes) {
        if (is_marked(*mesh, map)) by_material[{mesh->material, mesh->uv_sets.size()}].push_back(mesh);
    }
    for (const auto& group : by_material) bake_material(model, group.second, map, atlas_size);
}

} // namespace crumple::scene
