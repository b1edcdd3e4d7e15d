// Finds the windows, and splits them into panes that can break one by one.
#include "bake/understand/roles.hpp"

namespace crumple::bake {
namespace {

constexpr float smallest_pane_m2 = 0.012F;
constexpr float least_glazing_m2 = 0.4F; // with less than this, weaker evidence is tried
constexpr float pane_thickness_m = 0.04F;

// A face's normal times its area, pointing away from the cabin whichever way the face is wound.
Vec3 outward_area(const Scene& scene, const CarModel& car, std::uint32_t face) {
    const Vec3 centre = scene.centre(face);
    const float middle_m = 0.5F * (car.cabin_front_m + car.cabin_rear_m);
    const Vec3 inside(0, 0.45F * car.bounds_m.high.y, middle_m);
    const Vec3 area = scene.area_vector(face);
    return glm::dot(area, centre - inside) < 0 ? -area : area;
}

Vec3 outward_normal(const Scene& scene, const CarModel& car, const Patch& patch) {
    Vec3 sum{0};
    for (const std::uint32_t face : patch.faces) sum += outward_area(scene, car, face);
    return glm::length(sum) > 0 ? glm::normalize(sum) : Vec3(0, 1, 0);
}

PaneKind kind_facing(Vec3 normal) {
    if (normal.y > 0.985F) return PaneKind::roof;
    if (std::abs(normal.x) > std::max(std::abs(normal.z), 0.45F)) return PaneKind::side;
    return normal.z > 0 ? PaneKind::windscreen : PaneKind::rear;
}

// Whether a patch is where windows are, rather than where lamps, dials or badges are.
bool in_greenhouse(const CarModel& car, const Patch& patch) {
    const float height_m = car.bounds_m.high.y;
    const float from_end_m = std::min(car.bounds_m.high.z - patch.centroid.z, patch.centroid.z - car.bounds_m.low.z);
    const bool tall = height_m > car.bounds_m.size().x;
    if (from_end_m < 0.17F * car.bounds_m.size().z) {
        return patch.bounds.high.y > (tall ? 0.6F : 0.78F) * height_m && patch.area > 0.1F;
    }
    return patch.bounds.high.y > (tall ? 0.55F : 0.7F) * height_m;
}

// Glass that wraps round the cabin in one piece is split by the way its faces look.
std::vector<Patch> split_wraparound(const Scene& scene, const CarModel& car, Patch patch) {
    const auto direction_of = [&](std::uint32_t face) {
        const Vec3 area = outward_area(scene, car, face);
        if (std::abs(area.x) > std::max(1.5F * std::abs(area.z), 0.6F * std::abs(area.y))) return area.x > 0 ? 0 : 1;
        return area.z > 0 ? 2 : 3;
    };
    std::array<FaceIds, 4> by_direction;
    std::array<float, 4> areas{};
    for (const std::uint32_t face : patch.faces) {
        const int direction = direction_of(face);
        by_direction[direction].push_back(face);
        areas[direction] += glm::length(scene.area_vector(face));
    }
    const bool wraps = std::ranges::max(areas) < 0.7F * patch.area &&
                       patch.bounds.size().x > 0.4F * car.bounds_m.size().x && areas[0] + areas[1] > 0.25F * patch.area;
    if (!wraps) return {std::move(patch)};
    std::vector<Patch> parts;
    for (const FaceIds& faces : by_direction) {
        for (FaceIds& group : connected_groups(scene, faces)) parts.push_back(scene.measure(std::move(group)));
    }
    return parts;
}

// The inner and outer skins and the edges of one pane, or two halves of a mirrored windscreen.
bool same_pane(const Patch& larger, const Patch& smaller) {
    const Bounds room = larger.bounds.grown(pane_thickness_m);
    const bool spans_alike =
        (larger.bounds.size().x > 0.6F) == (smaller.bounds.size().x > 0.6F) || smaller.area < 0.05F;
    if (room.contains(smaller.bounds.low) && room.contains(smaller.bounds.high) && spans_alike) return true;
    const bool meet_in_middle = std::min(std::abs(larger.bounds.low.x), std::abs(larger.bounds.high.x)) < 0.003F;
    return meet_in_middle && glm::distance(larger.centroid * Vec3(-1, 1, 1), smaller.centroid) < pane_thickness_m;
}

std::vector<Patch> panes_among(const Scene& scene, const Survey& survey, const FaceIds& faces) {
    std::vector<Patch> patches;
    for (FaceIds& group : connected_groups(scene, faces)) {
        for (Patch& part : split_wraparound(scene, *survey.car, scene.measure(std::move(group))))
            patches.push_back(std::move(part));
    }
    patches = merge_patches(scene, std::move(patches), same_pane);
    std::erase_if(patches, [&](const Patch& patch) {
        if (scene.mesh_of(patch).role == MeshRole::glass) return false;
        const bool mirror = std::abs(patch.centroid.x) > 0.5F * survey.car->bounds_m.size().x && patch.area < 0.1F;
        return mirror || patch.area < smallest_pane_m2 || !in_greenhouse(*survey.car, patch) ||
               survey.exposed_share(scene, patch) < 0.15F;
    });
    return patches;
}

// Opaque windows are broad, even patches of a grey or bluish colour other than the paint's, high on the outside.
bool looks_like_window(const Scene& scene, const Survey& survey, const Patch& patch) {
    const Vec3 car_size = survey.car->bounds_m.size();
    const Vec3 size = patch.bounds.size();
    const float sill_share = patch.bounds.low.y / car_size.y;
    if (patch.area < 0.06F || size.y < 0.08F * car_size.y || size.y > 0.52F * car_size.y || sill_share < 0.33F ||
        sill_share > 0.85F)
        return false;
    const Tone tone = survey.mean_tone(scene, patch);
    const bool glassy = tone.b > 0.75F * tone.r - 0.02F && tone.g > 0.8F * tone.r - 0.02F;
    const bool cargo_box = tone.r > 0.6F && patch.area > 2.5F;
    if (!glassy || cargo_box || survey.exposed_share(scene, patch) < 0.4F || survey.painted_share(scene, patch) > 0.3F)
        return false;

    float even_area = 0;
    for (const std::uint32_t face : patch.faces) {
        const Vec3 area = scene.area_vector(face);
        if (std::abs(area.y) > 0.97F * glm::length(area)) continue; // a roof or its lining
        const auto matches = [&](Vec3 corner) {
            constexpr float gradient = 0.25F;
            return glm::distance(tone, survey.palette->tone(face, glm::mix(scene.centre(face), corner, 0.6F))) <
                   gradient;
        };
        if (std::ranges::all_of(scene.corners(face), matches)) even_area += glm::length(area);
    }
    // Seals and frames enclose much and cover little.
    const float enclosed = size.x > size.z ? size.x * glm::length(Vec2(size.y, size.z)) : size.y * size.z;
    if (even_area < 0.7F * patch.area || patch.area < 0.35F * enclosed) return false;

    // Seats, seen where there is no glass, are well inside.
    const bool on_side = std::abs(patch.centroid.x) > 0.3F * car_size.x && size.x < 0.2F * car_size.x;
    const bool across =
        size.x > 0.25F * car_size.x && patch.bounds.high.y > (car_size.y > car_size.x ? 0.65F : 0.82F) * car_size.y;
    return on_side || across;
}

FaceIds window_like_faces(const Scene& scene, const Survey& survey, const FaceIds& free) {
    FaceIds candidates = free;
    std::erase_if(candidates, [&](std::uint32_t face) {
        const SourceMesh& mesh = scene.mesh_of(face);
        return mesh.material_hints.has(Hint::trim) || mesh.hinted(Hint::interior) ||
               mesh.material_hints.has(Hint::paint);
    });
    FaceIds faces;
    for (const Patch& patch : colour_patches(scene, *survey.palette, candidates)) {
        if (looks_like_window(scene, survey, patch)) faces.insert(faces.end(), patch.faces.begin(), patch.faces.end());
    }
    return faces;
}

// Tries the strongest evidence first: the settings and transparency, then names, then looks.
std::vector<Patch> find_glazing(const Scene& scene, const Survey& survey) {
    FaceIds free = survey.body.faces;
    std::erase_if(free, [&](std::uint32_t face) { return !may_become(scene, face, MeshRole::glass); });
    FaceIds certain;
    FaceIds named;
    FaceIds others;
    for (const std::uint32_t face : free) {
        const SourceMesh& mesh = scene.mesh_of(face);
        const bool painted = mesh.mesh->material == survey.paint.material && survey.is_paint_coloured(scene, face);
        if (mesh.role || (survey.palette->see_through(face) && !mesh.material_hints.has(Hint::lamp))) {
            certain.push_back(face);
        } else if (mesh.hinted(Hint::glass) && !mesh.material_hints.has(Hint::trim) && !painted &&
                   (mesh.material_hints.has(Hint::glass) || !mesh.node_hints.has(Hint::trim))) {
            named.push_back(face);
        } else {
            others.push_back(face);
        }
    }
    const auto enough = [](const std::vector<Patch>& panes) {
        float area = 0;
        for (const Patch& pane : panes) area += pane.area;
        return area >= least_glazing_m2;
    };
    std::vector<Patch> panes = panes_among(scene, survey, certain);
    if (enough(panes)) return panes;
    certain.insert(certain.end(), named.begin(), named.end());
    panes = panes_among(scene, survey, certain);
    if (enough(panes)) return panes;
    const FaceIds likely = window_like_faces(scene, survey, others);
    certain.insert(certain.end(), likely.begin(), likely.end());
    std::vector<Patch> with_likely = panes_among(scene, survey, certain);
    return enough(with_likely) ? with_likely : panes;
}

std::string pane_name_for(const Pane& pane) {
    switch (pane.kind) {
        case PaneKind::windscreen:
            return "windscreen";
        case PaneKind::rear:
            return "rear_window";
        case PaneKind::roof:
            return "roof_window";
        default:
            return pane.centre_m.x > 0 ? "left_window" : "right_window";
    }
}

} // namespace

std::vector<Pane> mark_panes(Scene& scene, const Survey& survey) {
    std::vector<Patch> patches = find_glazing(scene, survey);
    // Front to rear, and left before right, whatever the order in the file.
    std::ranges::stable_sort(patches, std::greater{},
                             [](const Patch& patch) { return patch.centroid.z + 0.01F * patch.centroid.x; });
    std::vector<Pane> panes;
    for (const Patch& patch : patches) {
        Pane pane{.centre_m = patch.centroid, .normal = outward_normal(scene, *survey.car, patch)};
        pane.kind = kind_facing(pane.normal);
        pane.name = unused_name(panes, pane_name_for(pane));
        // A pane with two skins has only one area.
        std::array<float, 2> skins_m2{};
        for (const std::uint32_t face : patch.faces) {
            const Vec3 area = scene.area_vector(face);
            skins_m2[glm::dot(area, pane.normal) > 0 ? 0 : 1] += glm::length(area);
            scene.faces[face].role = MeshRole::glass;
            scene.faces[face].item = static_cast<int>(panes.size());
        }
        pane.area_m2 = std::ranges::max(skins_m2);
        panes.push_back(std::move(pane));
    }
    return panes;
}

} // namespace crumple::bake
