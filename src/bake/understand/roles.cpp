#include "bake/understand/roles.hpp"

#include <map>

namespace crumple::bake {
namespace {

float painted_share(const Scene& scene, const Survey& survey, const Patch& piece) {
    float area = 0;
    for (const std::uint32_t face : piece.faces) {
        if (survey.is_paint_coloured(scene, face)) area += glm::length(scene.area_vector(face));
    }
    return area / piece.area;
}

bool is_paint(const Scene& scene, const Survey& survey, const Patch& piece, float exposed_share) {
    const SourceMesh& mesh = scene.mesh_of(piece);
    const Material& material = scene.material_of(piece.faces[0]);
    const bool plain = material.base_colour_map.texture < 0 && mesh.mesh->colours.empty();
    if (mesh.material_hints.has(Hint::paint)) return exposed_share > 0 || !mesh.hinted(Hint::interior);
    if (mesh.mesh->material == survey.paint.material && plain)
        return exposed_share > 0.02F || !mesh.hinted(Hint::interior);
    if (exposed_share < 0.1F || mesh.hinted(Hint::interior)) return false;
    // Whatever its colour, a large outer panel is painted unless it is named or coloured as trim is.
    const Tone tone = survey.palette->tone(piece.faces[0]);
    const bool dark = std::max({tone.r, tone.g, tone.b}) < 0.3F;
    const bool high = piece.centroid.y > 0.35F * survey.car->bounds_m.high.y;
    const bool panel =
        high && piece.area * exposed_share > 0.8F && !mesh.hinted(Hint::trim) && (!dark || material.clearcoat > 0);
    return panel || painted_share(scene, survey, piece) > 0.2F;
}

MeshRole role_of(const Scene& scene, const Survey& survey, const Patch& piece) {
    const SourceMesh& mesh = scene.mesh_of(piece);
    if (mesh.role == MeshRole::glass || mesh.role == MeshRole::lamp) return MeshRole::trim; // too small to count as one
    if (mesh.role) return *mesh.role;
    const CarModel& car = *survey.car;
    const float exposed_share = survey.exposed_share(scene, piece);
    if (is_paint(scene, survey, piece, exposed_share)) return MeshRole::paint;

    const Vec3 size_m = piece.bounds.size();
    const bool hidden = exposed_share < 0.1F;
    const bool inboard = std::abs(piece.centroid.x) < 0.47F * car.bounds_m.size().x;
    const bool above_floor = piece.centroid.y > car.wheels[0].radius_m;
    const bool by_cabin = piece.centroid.z < car.cabin_front_m && piece.centroid.z > car.cabin_rear_m;
    const bool compact = size_m.x < 0.65F * car.bounds_m.size().x && size_m.z < 0.3F * car.bounds_m.size().z;
    if (mesh.hinted(Hint::engine) && compact && exposed_share < 0.5F) return MeshRole::engine;
    if (mesh.hinted(Hint::interior) && (by_cabin || above_floor)) return MeshRole::interior;
    if (hidden && by_cabin && inboard && above_floor) return MeshRole::interior;

    // An unnamed engine is a hidden block near the centre line, ahead of the cabin.
    const bool block = std::min({size_m.x, size_m.y, size_m.z}) > 0.22F && compact;
    const bool in_bay =
        piece.bounds.low.z > car.cabin_front_m - 0.1F && std::abs(piece.centroid.x) < 0.15F * car.bounds_m.size().x;
    return hidden && block && in_bay && above_floor ? MeshRole::engine : MeshRole::trim;
}

} // namespace

Survey::Survey(const Scene& scene, const Palette& colours, const CarModel& outline)
    : palette(&colours),
      car(&outline),
      body(scene.measure(scene.body_faces())),
      paint(find_paint(scene, colours, body)),
      exposed(scene.faces.size()) {
    for (const Side side : {Side::left, Side::right, Side::top, Side::front, Side::back}) {
        const DepthView view(scene, body.faces, body.bounds, side);
        for (const std::uint32_t face : body.faces) {
            if (view.sees(scene.centre(face))) exposed[face] = true;
        }
    }
}

float Survey::exposed_share(const Scene& scene, const Patch& patch) const {
    float area = 0;
    for (const std::uint32_t face : patch.faces) {
        if (exposed[face]) area += glm::length(scene.area_vector(face));
    }
    return patch.area > 0 ? area / patch.area : 0;
}

bool Survey::is_paint_coloured(const Scene& scene, std::uint32_t face) const {
    // Black is the colour of much else, so black paint is known only by its material.
    const bool distinctive = std::max({paint.tone.r, paint.tone.g, paint.tone.b}) > 0.3F;
    return (distinctive || scene.mesh_of(face).mesh->material == paint.material) &&
           alike(palette->tone(face), paint.tone);
}

bool may_become(const Scene& scene, std::uint32_t face, MeshRole role) {
    return scene.faces[face].role == MeshRole::trim && scene.mesh_of(face).role.value_or(role) == role;
}

std::vector<Patch> colour_patches(const Scene& scene, const Palette& palette, const FaceIds& faces) {
    constexpr std::size_t most_swatches = 64; // for one mesh
    std::map<int, std::vector<std::pair<Tone, FaceIds>>> swatches_by_mesh;
    for (const std::uint32_t face : faces) {
        auto& swatches = swatches_by_mesh[scene.faces[face].mesh];
        const Tone tone = palette.tone(face);
        const auto found =
            std::ranges::find_if(swatches, [&](const auto& swatch) { return alike(swatch.first, tone); });
        if (found != swatches.end()) {
            found->second.push_back(face);
        } else if (swatches.size() < most_swatches) {
            swatches.push_back({tone, {face}});
        }
    }
    std::vector<Patch> patches;
    for (const auto& [mesh, swatches] : swatches_by_mesh) {
        for (const auto& [tone, members] : swatches) {
            for (FaceIds& group : connected_groups(scene, members)) patches.push_back(scene.measure(std::move(group)));
        }
    }
    return patches;
}

std::vector<Patch> merge_patches(const Scene& scene, std::vector<Patch> patches,
                                 const std::function<bool(const Patch&, const Patch&)>& belong_together) {
    constexpr std::size_t most_merged = 256;
    std::ranges::stable_sort(patches, std::greater{}, &Patch::area);
    std::vector<Patch> merged;
    for (Patch& patch : patches) {
        const auto host =
            std::ranges::find_if(merged, [&](const Patch& larger) { return belong_together(larger, patch); });
        if (host != merged.end()) {
            host->faces.insert(host->faces.end(), patch.faces.begin(), patch.faces.end());
            host->bounds.add(patch.bounds);
        } else if (merged.size() < most_merged) {
            merged.push_back(std::move(patch));
        }
    }
    for (Patch& patch : merged) patch = scene.measure(std::move(patch.faces));
    return merged;
}

void mark_paint_and_insides(Scene& scene, const Survey& survey) {
    for (const Patch& whole : scene.pieces) {
        FaceIds faces = whole.faces;
        std::erase_if(faces, [&](std::uint32_t face) { return scene.faces[face].role != MeshRole::trim; });
        if (faces.empty()) continue;
        const Patch piece = scene.measure(std::move(faces));
        const MeshRole role = role_of(scene, survey, piece);
        for (const std::uint32_t face : piece.faces) scene.faces[face].role = role;
    }
}

} // namespace crumple::bake
