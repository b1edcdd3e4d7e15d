#include "bake/understand/discs.hpp"

#include "core/trig.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr int direction_count = 24;
constexpr std::size_t fewest_faces = 6;
constexpr float least_roundness = 0.85F; // narrowest over widest reach: a hexagon has 0.87 and a square 0.71
constexpr float least_variance_ratio = 0.7F;
constexpr float tread_start = 0.75F; // of the radius
constexpr float widest_disc = 2.4F;  // in radii
constexpr std::size_t most_rings = 2000;
constexpr std::size_t most_discs = 96;

const std::array<Vec2, direction_count>& directions() {
    static const auto all = [] {
        std::array<Vec2, direction_count> made{};
        for (int at = 0; at < direction_count; ++at) {
            const float angle_rad = 2 * pi * static_cast<float>(at) / direction_count;
            made[at] = {trig::cos(angle_rad), trig::sin(angle_rad)};
        }
        return made;
    }();
    return all;
}

struct Outline {
    Disc disc;
    float roundness = 0;
};

// The patch's convex outline, seen along one of its principal axes.
Outline outline_along(const Scene& scene, const Patch& patch, const Mat3& axes, int axis) {
    const Vec3 u = axes[(axis + 1) % 3];
    const Vec3 v = axes[(axis + 2) % 3];
    std::array<float, direction_count> reach{};
    const auto& compass = directions();
    for (const std::uint32_t face : patch.faces) {
        for (const Vec3 corner : scene.corners(face)) {
            const Vec2 flat{glm::dot(corner - patch.centroid, u), glm::dot(corner - patch.centroid, v)};
            for (int at = 0; at < direction_count; ++at) reach[at] = std::max(reach[at], glm::dot(flat, compass[at]));
        }
    }
    // The outline's own centre, which a valve or a badge does not shift as it does the centroid.
    Vec2 middle{0};
    for (int at = 0; at < direction_count; ++at) middle += compass[at] * (2 * reach[at] / direction_count);
    for (int at = 0; at < direction_count; ++at) reach[at] -= glm::dot(middle, compass[at]);
    const auto [narrowest, widest] = std::ranges::minmax(reach);
    if (!(widest > 0)) return {};
    return {{patch.centroid + u * middle.x + v * middle.y, axes[axis], widest}, narrowest / widest};
}

std::optional<Disc> round_outline(const Scene& scene, const Patch& patch) {
    const Spread spread = spread_of(scene, patch);
    Outline best;
    int round_views = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float first = spread.variances[(axis + 1) % 3];
        const float second = spread.variances[(axis + 2) % 3];
        if (!(std::min(first, second) > least_variance_ratio * std::max(first, second))) continue;
        const Outline outline = outline_along(scene, patch, spread.axes, axis);
        round_views += outline.roundness >= least_roundness ? 1 : 0;
        if (outline.roundness > best.roundness) best = outline;
    }
    const bool ball = round_views == 3;
    if (round_views == 0 || ball) return std::nullopt;
    return best.disc;
}

// One ring for each stretch of the axis where the patch has its full radius: an axle with its wheels gives two.
void add_rings(const Scene& scene, const Patch& patch, std::vector<Disc>& rings) {
    if (patch.faces.size() < fewest_faces) return;
    std::optional<Disc> outline = round_outline(scene, patch);
    if (!outline) return;
    std::vector<std::pair<float, float>> spans;
    float radius = 0;
    for (const std::uint32_t face : patch.faces) {
        const auto [a, b, c] = scene.corners(face);
        const auto [nearest, farthest] =
            std::minmax({outline->from_axis(a), outline->from_axis(b), outline->from_axis(c)});
        radius = std::max(radius, farthest);
        if (nearest < tread_start * outline->radius) continue;
        spans.push_back(std::minmax({outline->along(a), outline->along(b), outline->along(c)}));
    }
    std::ranges::sort(spans);
    const float hairline = 0.01F * radius;
    for (std::size_t at = 0; at < spans.size();) {
        auto [start, end] = spans[at];
        for (++at; at < spans.size() && spans[at].first <= end + hairline; ++at) end = std::max(end, spans[at].second);
        if (end - start > widest_disc * radius) continue;
        rings.push_back({outline->centre + outline->axis * (0.5F * (start + end)), outline->axis, radius, end - start});
    }
}

// Takes `ring` into `disc`, which is no smaller, if they belong to one wheel.
bool absorb(Disc& disc, const Disc& ring) {
    constexpr float parallel = 0.97F;
    constexpr float off_axis = 0.15F; // these four in radii
    constexpr float widest_gap = 0.35F;
    constexpr float tyre_sized = 0.88F;
    constexpr float narrowest_tyre = 0.36F;
    const float offset = disc.along(ring.centre);
    const float gap = std::abs(offset) - 0.5F * (disc.width + ring.width);
    if (std::abs(glm::dot(disc.axis, ring.axis)) < parallel || disc.from_axis(ring.centre) > off_axis * disc.radius ||
        gap > widest_gap * disc.radius) {
        return false;
    }
    if (ring.radius < tyre_sized * disc.radius) return true;
    disc.dual |= gap > 0.005F * disc.radius && std::min(disc.width, ring.width) > narrowest_tyre * disc.radius;
    const float start = std::min(-0.5F * disc.width, offset - 0.5F * ring.width);
    const float end = std::max(0.5F * disc.width, offset + 0.5F * ring.width);
    disc.centre += disc.axis * (0.5F * (start + end));
    disc.width = end - start;
    return true;
}

std::vector<Disc> merge_coaxial(const std::vector<Disc>& rings) {
    std::vector<Disc> discs;
    for (const Disc& ring : rings) {
        const bool absorbed = std::ranges::any_of(discs, [&](Disc& disc) { return absorb(disc, ring); });
        if (!absorbed && discs.size() < most_discs) discs.push_back(ring);
    }
    return discs;
}

} // namespace

std::vector<Disc> find_discs(const Scene& scene) {
    std::vector<Disc> rings;
    // A tyre may be in many pieces, so whole meshes are tried too. The pieces of a mesh are consecutive.
    for (std::size_t at = 0; at < scene.pieces.size();) {
        const std::size_t first = at;
        FaceIds whole;
        for (; at < scene.pieces.size() && &scene.mesh_of(scene.pieces[at]) == &scene.mesh_of(scene.pieces[first]);
             ++at) {
            add_rings(scene, scene.pieces[at], rings);
            whole.insert(whole.end(), scene.pieces[at].faces.begin(), scene.pieces[at].faces.end());
        }
        if (at > first + 1) add_rings(scene, scene.measure(std::move(whole)), rings);
    }
    std::ranges::stable_sort(rings, std::greater{}, &Disc::radius);
    rings.resize(std::min(rings.size(), most_rings));
    // Twice, since the two walls of a tyre may meet only through a ring that comes later.
    return merge_coaxial(merge_coaxial(rings));
}

void include_tread(const Scene& scene, Disc& disc) {
    constexpr float farthest_tread = 1.7F; // in radii
    constexpr int sectors = 8;
    const Vec3 u = glm::normalize(glm::cross(disc.axis, std::abs(disc.axis.x) < 0.7F ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const Vec3 v = glm::cross(disc.axis, u);
    const float half_width = 0.5F * disc.width + 0.4F * disc.radius;
    const auto nearby = [&](Vec3 point) {
        return std::abs(disc.along(point)) < half_width && disc.from_axis(point) < farthest_tread * disc.radius;
    };
    std::array<float, sectors> reach{};
    for (const Patch& piece : scene.pieces) {
        const auto face_nearby = [&](std::uint32_t face) { return std::ranges::all_of(scene.corners(face), nearby); };
        if (!std::ranges::all_of(piece.faces, face_nearby)) continue;
        for (const std::uint32_t face : piece.faces) {
            for (const Vec3 corner : scene.corners(face)) {
                const Vec2 flat{glm::dot(corner - disc.centre, u), glm::dot(corner - disc.centre, v)};
                const int sector =
                    (flat.x < 0 ? 4 : 0) + (flat.y < 0 ? 2 : 0) + (std::abs(flat.x) < std::abs(flat.y) ? 1 : 0);
                reach[sector] = std::max(reach[sector], glm::length(flat));
            }
        }
    }
    // An arch liner or a mudguard leaves a sector open towards the road.
    const float all_round = std::ranges::min(reach);
    if (all_round > 1.01F * disc.radius) disc.radius = all_round;
}

} // namespace crumple::bake
