#include "bake/understand/roles.hpp"

#include <map>

namespace crumple::bake {
namespace {

// Where the paint is lacquered, metal without lacquer is bare, however like white or silver paint its colour is.
bool is_bare_metal(const Scene& scene, const Survey& survey, const Material& material) {
    const bool lacquered = survey.paint.material >= 0 && scene.model->materials[survey.paint.material].clearcoat > 0;
    return lacquered && material.clearcoat == 0 && material.metallic > 0.5F;
}

bool is_paint(const Scene& scene, const Survey& survey, const Patch& piece, float exposed_share) {
    const SourceMesh& mesh = scene.mesh_of(piece);
    const Material& material = scene.material_of(piece.faces[0]);
    const bool plain = material.base_colour_map.texture < 0 && mesh.mesh->colours.empty();
    if (mesh.material_hints.has(Hint::paint)) return exposed_share > 0 || !mesh.hinted(Hint::interior);
    if (mesh.mesh->material == survey.paint.material && plain)
        return exposed_share > 0.02F || !mesh.hinted(Hint::interior);
    constexpr float shell_m2 = 2;
    if (mesh.mesh->material == survey.paint.material && piece.area * exposed_share > shell_m2 &&
        piece.bounds.high.y > 0.5F * survey.car->bounds_m.high.y)
        return true;
    if (exposed_share < 0.1F || mesh.hinted(Hint::interior)) return false;
    // Whatever its colour, a large outer panel is painted unless it is named or coloured as trim is.
    const Tone tone = survey.mean_tone(scene, piece);
    const bool dark = std::max({tone.r, tone.g, tone.b}) < 0.3F;
    const bool high = piece.centroid.y > 0.35F * survey.car->bounds_m.high.y;
    const bool panel =
        high && piece.area * exposed_share > 0.8F && !mesh.hinted(Hint::trim) && (!dark || material.clearcoat > 0);
    return panel || (survey.painted_share(scene, piece) > 0.2F && !is_bare_metal(scene, survey, material));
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

float Survey::painted_share(const Scene& scene, const Patch& patch) const {
    float area = 0;
    for (const std::uint32_t face : patch.faces) {
        if (is_paint_coloured(scene, face)) area += glm::length(scene.area_vector(face));
    }
    return patch.area > 0 ? area / patch.area : 0;
}

Tone Survey::mean_tone(const Scene& scene, const Patch& patch) const {
    Vec4 sum{0};
    for (const std::uint32_t face : patch.faces) {
        if (exposed[face]) sum += Vec4(palette->tone(face), 1) * glm::length(scene.area_vector(face));
    }
    return sum.w > 0 ? Vec3(sum) / sum.w : Tone(0);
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
    constexpr float least_step = 0.09F; // in tone, across an edge
    struct EdgeUse {
        std::uint64_t edge;
        std::uint32_t at; // in `faces`
        Vec3 inside;      // a spot on the face, close to the middle of the edge
    };
    std::vector<EdgeUse> uses;
    uses.reserve(3 * faces.size());
    for (std::uint32_t at = 0; at < faces.size(); ++at) {
        const auto& corners = scene.faces[faces[at]].corners;
        for (int side = 0; side < 3; ++side) {
            const std::uint32_t from = corners[side];
            const std::uint32_t to = corners[(side + 1) % 3];
            const auto [low, high] = std::minmax(scene.welded[from], scene.welded[to]);
            const Vec3 middle = 0.5F * (scene.points[from] + scene.points[to]);
            uses.push_back({std::uint64_t{low} << 32U | high, at, glm::mix(middle, scene.centre(faces[at]), 0.1F)});
        }
    }
    std::ranges::sort(uses, {}, [](const EdgeUse& use) { return std::pair(use.edge, use.at); });
    Unions unions(faces.size());
    for (std::size_t at = 1; at < uses.size(); ++at) {
        const std::uint32_t first = faces[uses[at - 1].at];
        const std::uint32_t second = faces[uses[at].at];
        if (uses[at].edge != uses[at - 1].edge || scene.faces[first].mesh != scene.faces[second].mesh) continue;
        const float step =
            glm::distance(palette.tone(first, uses[at - 1].inside), palette.tone(second, uses[at].inside));
        if (step < least_step) unions.join(uses[at - 1].at, uses[at].at);
    }
    std::vector<Patch> patches;
    for (FaceIds& members : unions.sets()) {
        for (std::uint32_t& member : members) member = faces[member];
        patches.push_back(scene.measure(std::move(members)));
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
