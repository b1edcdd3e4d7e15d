// Finds the lamps: small patches near the ends that glow, are clear, are named so, or have a lamp's colour.
#include "bake/understand/roles.hpp"

namespace crumple::bake {
namespace {

constexpr float largest_lens_m2 = 0.9F;
constexpr float smallest_lamp_m2 = 0.002F;
constexpr float highest_lamp_m = 1.3F; // of those that are known only by their looks
constexpr float housing_gap_m = 0.04F;

float from_end_share(const CarModel& car, Vec3 point) {
    return std::min(car.bounds_m.high.z - point.z, point.z - car.bounds_m.low.z) / car.bounds_m.size().z;
}

bool is_declared_lamp(const Scene& scene, const Survey& survey, std::uint32_t face) {
    const SourceMesh& mesh = scene.mesh_of(face);
    if (mesh.role) return true;
    const Vec3 centre = scene.centre(face);
    if (from_end_share(*survey.car, centre) > 0.22F || mesh.hinted(Hint::interior)) return false;
    if (mesh.material_hints.has(Hint::lamp)) return true;
    // Glass that is not a pane is a lens, unless it is up among the windows and mirrors.
    const bool glass = mesh.material_hints.has(Hint::glass) || survey.palette->see_through(face);
    if (glass && !mesh.material_hints.has(Hint::trim) && centre.y < highest_lamp_m) return true;
    if (mesh.mesh->material == survey.paint.material && survey.is_paint_coloured(scene, face)) return false;
    const Vec3 glow = survey.palette->glow(face, centre);
    return mesh.node_hints.has(Hint::lamp) || std::max({glow.r, glow.g, glow.b}) > 0.25F;
}

bool has_lamp_looks(const Scene& scene, const Survey& survey, const Patch& patch) {
    const Vec3 car_size = survey.car->bounds_m.size();
    if (patch.area > 0.4F || from_end_share(*survey.car, patch.centroid) > 0.14F ||
        survey.painted_share(scene, patch) > 0.3F)
        return false;
    const Tone tone = survey.mean_tone(scene, patch);
    const bool shaded_paint =
        tone.r < survey.paint.tone.r && alike(glm::normalize(tone), glm::normalize(survey.paint.tone));
    const bool pale_or_amber = tone.r > 0.75F && tone.g > 0.5F && !shaded_paint;
    const bool coloured = patch.centroid.z > 0 ? pale_or_amber : is_red(tone);
    const bool bar = patch.centroid.z < 0 && patch.bounds.size().x > 0.5F * car_size.x;
    const bool outboard = std::abs(patch.centroid.x) > 0.2F * car_size.x && patch.bounds.size().x < 0.4F * car_size.x;
    const float highest_m = patch.centroid.z > 0 ? std::min(0.7F * car_size.y, highest_lamp_m) : car_size.y;
    return coloured && (outboard || bar) && patch.centroid.y > survey.car->wheels[0].radius_m &&
           patch.centroid.y < highest_m && survey.exposed_share(scene, patch) > 0.25F;
}

std::vector<Patch> find_lamps(const Scene& scene, const Survey& survey) {
    FaceIds declared;
    FaceIds near_ends;
    for (const std::uint32_t face : survey.body.faces) {
        if (!may_become(scene, face, MeshRole::lamp)) continue;
        if (is_declared_lamp(scene, survey, face)) {
            declared.push_back(face);
        } else if (from_end_share(*survey.car, scene.centre(face)) < 0.2F) {
            near_ends.push_back(face);
        }
    }
    std::vector<Patch> patches;
    std::array<bool, 2> end_has_lamps{};
    for (FaceIds& group : connected_groups(scene, declared)) {
        Patch patch = scene.measure(std::move(group));
        if (patch.area > largest_lens_m2 && !scene.mesh_of(patch).role) continue;
        if (patch.area > smallest_lamp_m2) end_has_lamps[patch.centroid.z > 0 ? 0 : 1] = true;
        patches.push_back(std::move(patch));
    }
    std::erase_if(near_ends, [&](std::uint32_t face) { return end_has_lamps[scene.centre(face).z > 0 ? 0 : 1]; });
    for (Patch& patch : colour_patches(scene, *survey.palette, near_ends)) {
        if (has_lamp_looks(scene, survey, patch)) patches.push_back(std::move(patch));
    }
    patches = merge_patches(scene, std::move(patches), [](const Patch& larger, const Patch& smaller) {
        return larger.bounds.grown(housing_gap_m).overlaps(smaller.bounds);
    });
    std::erase_if(patches, [](const Patch& patch) { return patch.area < smallest_lamp_m2; });
    return patches;
}

std::string lamp_name_for(Vec3 centre_m) {
    constexpr float central_m = 0.15F;
    std::string end = centre_m.z > 0 ? "lamp_front" : "lamp_rear";
    if (std::abs(centre_m.x) < central_m) return end;
    return end + (centre_m.x > 0 ? "_left" : "_right");
}

} // namespace

std::vector<Lamp> mark_lamps(Scene& scene, const Survey& survey) {
    std::vector<Lamp> lamps;
    for (const Patch& patch : find_lamps(scene, survey)) {
        for (const std::uint32_t face : patch.faces) {
            scene.faces[face].role = MeshRole::lamp;
            scene.faces[face].item = static_cast<int>(lamps.size());
        }
        lamps.push_back({.name = unused_name(lamps, lamp_name_for(patch.centroid)), .centre_m = patch.centroid});
    }
    return lamps;
}

} // namespace crumple::bake
