#include "render/gpu_car.hpp"

#include "core/failure.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr int largest_texture_px = 2048; // what every OpenGL ES 3.0 device takes
constexpr float least_visible_crumpling = 0.01F;

Bounds bounds_of(const std::vector<Vec3>& points) {
    Bounds bounds;
    for (const Vec3 point : points) bounds.add(point);
    return bounds;
}

// KHR_texture_transform: scale, then rotate, then move.
std::vector<Vec2> transformed_uvs(std::vector<Vec2> uvs, const TextureUse& use) {
    const float cosine = std::cos(use.rotation_rad);
    const float sine = std::sin(use.rotation_rad);
    for (Vec2& uv : uvs) {
        const Vec2 scaled = uv * use.scale;
        uv = use.offset + Vec2(cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x);
    }
    return uvs;
}

PlacedMesh upload(const CarMesh& mesh, const Material& material) {
    const Mesh& surface = mesh.surface;
    PlacedMesh placed;
    placed.bounds_m = bounds_of(surface.positions);
    placed.gpu.set_attribute(car_attribute::position, surface.positions);
    placed.gpu.set_attribute(car_attribute::rest_position, surface.positions);
    placed.gpu.set_attribute(car_attribute::normal, surface.normals);
    if (!surface.colours.empty()) placed.gpu.set_attribute(car_attribute::colour, surface.colours);
    if (!mesh.atlas_uvs.empty()) placed.gpu.set_attribute(car_attribute::atlas_uv, mesh.atlas_uvs);
    int location = car_attribute::first_uv;
    for (const TextureUse* use : maps_of(material)) {
        if (use->texture >= 0 && use->uv_set < std::ssize(surface.uv_sets))
            placed.gpu.set_attribute(location, transformed_uvs(surface.uv_sets[use->uv_set], *use));
        ++location;
    }
    placed.gpu.add_triangles(surface.indices);
    for (const auto& indices : mesh.coarser_indices) placed.gpu.add_triangles(indices);
    return placed;
}

std::optional<GpuTexture> upload(const Texture& texture, Unit unit) {
    Result<Image> image = decode_image(texture.encoded);
    if (!image) return std::nullopt;
    while (std::max(image->width, image->height) > largest_texture_px) *image = halved(*image);
    GpuTexture gpu;
    bind_texture(unit, gpu);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return gpu;
}

GLint wrap_mode(TextureWrap wrap) {
    if (wrap == TextureWrap::clamp) return GL_CLAMP_TO_EDGE;
    return wrap == TextureWrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

void reskin(BentShape& shape, const CarView& car) {
    shape.car = car;
    shape.car.paint = nullptr;
    const std::vector<SkinnedMesh> skinned = skin_car(car);
    shape.meshes.resize(skinned.size());
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        const SkinnedMesh& mesh = skinned[index];
        PlacedMesh& placed = shape.meshes[index];
        placed.bounds_m = bounds_of(mesh.positions);
        placed.crumpled = std::ranges::any_of(mesh.crumpling, [](float at) { return at > least_visible_crumpling; });
        placed.gpu.set_attribute(car_attribute::position, mesh.positions);
        placed.gpu.set_attribute(car_attribute::normal, mesh.normals);
        if (!mesh.crumpling.empty()) placed.gpu.set_attribute(car_attribute::crumpling, mesh.crumpling);
    }
}

} // namespace

Image halved(const Image& image) {
    Image half{(image.width + 1) / 2, (image.height + 1) / 2, {}};
    half.rgba.reserve(std::size_t{4} * half.width * half.height);
    const auto at = [&](int x, int y, int channel) {
        const std::size_t row = std::min(y, image.height - 1);
        return image.rgba[4 * (row * image.width + std::min(x, image.width - 1)) + channel];
    };
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            for (int channel = 0; channel < 4; ++channel) {
                half.rgba.push_back((at(x, y, channel) + at(x + 1, y, channel) + at(x, y + 1, channel) +
                                     at(x + 1, y + 1, channel) + 2) /
                                    4);
            }
        }
    }
    return half;
}

bool is_transparent(const Material& material) {
    return material.alpha_mode == AlphaMode::blend || material.transmission > 0;
}

bool is_loose(const CarView& car, const CarMesh& mesh) {
    if (mesh.wheel >= 0) return mesh.wheel < std::ssize(car.wheels) && car.wheels[mesh.wheel].lost;
    return mesh.part > 0 && mesh.part < std::ssize(car.parts) && car.parts[mesh.part].state == PartState::loose;
}

bool is_bent(const CarView& car) {
    const std::size_t nodes = car.model->lattice.nodes.size();
    const auto fits = [&](const std::vector<Vec3>& nodes_m) { return nodes_m.empty() || nodes_m.size() == nodes; };
    if (!fits(car.nodes_m) || !std::ranges::all_of(car.parts, fits, &PartView::nodes_m))
        throw Failure("a car's nodes are not those of its model's lattice");
    return !has_same_shape(car, {.model = car.model});
}

std::array<const TextureUse*, 5> maps_of(const Material& material) {
    return {&material.base_colour_map, &material.metallic_roughness_map, &material.normal_map, &material.occlusion_map,
            &material.emissive_map};
}

GpuCar::GpuCar(const CarModel& model) : textures_(model.textures.size()) {
    std::size_t levels = 1;
    for (const CarMesh& mesh : model.meshes) {
        meshes_.push_back(upload(mesh, model.materials.at(mesh.surface.material)));
        levels = std::max(levels, mesh.coarser_indices.size() + 1);
    }
    indices_at_level_.resize(levels);
    for (std::size_t level = 0; level < levels; ++level) {
        for (const CarMesh& mesh : model.meshes) {
            const std::size_t own = std::min(level, mesh.coarser_indices.size());
            indices_at_level_[level] += (own == 0 ? mesh.surface.indices : mesh.coarser_indices[own - 1]).size();
        }
    }
}

int GpuCar::finest_level_within(float triangles) const {
    int level = 0;
    while (level + 1 < std::ssize(indices_at_level_) && static_cast<float>(indices_at_level_[level]) > 3 * triangles)
        ++level;
    return level;
}

const BentShape* GpuCar::shape_of(const CarView& car, std::uint64_t frame, int& skinned) {
    if (!is_bent(car)) return nullptr;
    // The shapes themselves are compared, since frames from different worlds repeat ids and revisions.
    auto found = std::ranges::find_if(shapes_, [&](const auto& shape) { return has_same_shape(shape->car, car); });
    if (found == shapes_.end()) {
        found = std::ranges::find_if(
            shapes_, [&](const auto& shape) { return shape->car.id == car.id && shape->last_frame != frame; });
        if (found == shapes_.end()) found = shapes_.insert(shapes_.end(), std::make_unique<BentShape>());
        reskin(**found, car);
        ++skinned;
    }
    (*found)->last_frame = frame;
    return found->get();
}

void GpuCar::forget_shapes_before(std::uint64_t frame) {
    std::erase_if(shapes_, [&](const auto& shape) { return shape->last_frame < frame; });
}

bool GpuCar::bind_map(const CarModel& model, const TextureUse& use, Unit unit, GLuint fallback) {
    LazyTexture* texture = use.texture >= 0 && use.texture < std::ssize(textures_) ? &textures_[use.texture] : nullptr;
    if (texture && !std::exchange(texture->tried, true)) texture->gpu = upload(model.textures[use.texture], unit);
    if (!texture || !texture->gpu) {
        bind_texture(unit, fallback);
        return false;
    }
    bind_texture(unit, *texture->gpu);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(use.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(use.wrap_v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, use.nearest ? GL_NEAREST : GL_LINEAR);
    return true;
}

} // namespace crumple::render
