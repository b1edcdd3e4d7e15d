// Wheels that are one surface with the body, as in scans and generated models.
#include "bake/understand/depth_view.hpp"
#include "bake/understand/stance.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::bake {
namespace {

// Everything but planes and boxes, which may be scenery.
Patch main_surface(const Scene& scene) {
    constexpr std::size_t box_faces = 12;
    FaceIds faces;
    for (const Patch& piece : scene.pieces) {
        if (piece.faces.size() > box_faces) faces.insert(faces.end(), piece.faces.begin(), piece.faces.end());
    }
    return scene.measure(faces.empty() ? scene.body_faces() : std::move(faces));
}

// Pitches a frame until the model rests on a point in each half of its length.
Placement rest_on_ground(const Scene& scene, const Patch& surface, Vec3 up, Vec3 forward) {
    Placement frame = Placement::facing(up, forward, surface.centroid);
    for (int round = 0; round < 6; ++round) {
        std::array lowest{Vec3(0, infinity, -1), Vec3(0, infinity, 1)};
        for (const std::uint32_t face : surface.faces) {
            for (const std::uint32_t corner : scene.faces[face].corners) {
                const Vec3 point = frame.apply(scene.file_points[corner]);
                Vec3& half = lowest[point.z > 0 ? 1 : 0];
                if (point.y < half.y) half = {0, point.y, point.z};
            }
        }
        if (lowest[0].y == infinity || lowest[1].y == infinity) break;
        const Mat3 to_file = glm::transpose(frame.rotation);
        const Vec3 along = glm::normalize(to_file * (lowest[1] - lowest[0]));
        frame = Placement::facing(glm::cross(along, to_file[0]), along, surface.centroid);
    }
    return frame;
}

// The wheel that touches the ground within `contact`, if the underside there curves up as a circle does.
std::optional<Disc> fit_wheel(const DepthView& underside, const Bounds& whole, const Bounds& contact) {
    const float cell = underside.cell_size();
    const Vec3 centre = contact.centre();
    const int row = std::clamp(static_cast<int>((centre.x - whole.low.x) / cell), 0, underside.rows() - 1);
    std::vector<float> radii;
    for (const int step : {-1, 1}) {
        int column = static_cast<int>((centre.z - whole.low.z) / cell);
        for (; column >= 0 && column < underside.columns(); column += step) {
            const DepthView::Hit hit = underside.at(column, row);
            const float run = std::abs(hit.point.z - centre.z);
            const float rise = hit.point.y - contact.low.y;
            if (hit.face < 0 || rise > 0.5F * run + cell) break;
            if (rise > cell) radii.push_back((run * run + rise * rise) / (2 * rise));
            if (rise > 0.4F * run && rise > cell) break;
        }
    }
    constexpr std::size_t fewest_samples = 4;
    if (radii.size() < fewest_samples) return std::nullopt;
    std::ranges::sort(radii);
    const float radius = radii[radii.size() / 2];
    const bool circular = radii[radii.size() * 3 / 4] < 1.35F * radii[radii.size() / 4];
    if (!circular || radius < 0.025F * whole.size().z || radius > 0.2F * whole.size().z) return std::nullopt;
    return Disc{{centre.x, contact.low.y + radius, centre.z}, {1, 0, 0}, radius, contact.size().x + 2 * cell};
}

// The places along one side where the underside comes down to the ground.
std::vector<Bounds> find_contacts(const DepthView& underside, const Bounds& whole, float side) {
    std::vector<Bounds> contacts;
    const float cell = underside.cell_size();
    for (int column = 0; column < underside.columns(); ++column) {
        for (int row = 0; row < underside.rows(); ++row) {
            const auto [point, face] = underside.at(column, row);
            if (face < 0 || point.y > whole.low.y + 2 * cell || point.x * side < 0.15F * whole.size().x) continue;
            if (contacts.empty() || point.z > contacts.back().high.z + 4 * cell) contacts.emplace_back();
            contacts.back().add(point);
        }
    }
    return contacts;
}

std::vector<Disc> wheels_under(Scene& scene, const FaceIds& faces, const Placement& frame) {
    scene.place(frame);
    const Bounds whole = scene.measure(faces).bounds;
    const DepthView underside(scene, faces, whole, Side::bottom);
    const std::vector<Bounds> left = find_contacts(underside, whole, 1);
    const std::vector<Bounds> right = find_contacts(underside, whole, -1);
    if (left.size() < 2 || left.size() != right.size()) return {};
    std::vector<Disc> wheels;
    for (std::size_t axle = 0; axle < left.size(); ++axle) {
        const auto first = fit_wheel(underside, whole, left[axle]);
        const auto second = fit_wheel(underside, whole, right[axle]);
        if (!first || !second || std::abs(first->centre.z - second->centre.z) > 0.5F * first->radius) return {};
        const float radius = 0.5F * (first->radius + second->radius);
        const float z = 0.5F * (first->centre.z + second->centre.z);
        for (const Disc& wheel : {*first, *second}) {
            const Vec3 centre = frame.undo({wheel.centre.x, whole.low.y + radius, z});
            wheels.push_back({centre, glm::transpose(frame.rotation)[0], radius, wheel.width});
        }
    }
    return wheels;
}

} // namespace

std::vector<Disc> find_wheels_by_footprint(Scene& scene) {
    const Patch surface = main_surface(scene);
    const Mat3 axes = spread_of(scene, surface).axes;
    // The file's own axes too, since the principal ones are arbitrary for a van that is as tall as it is wide.
    std::vector<Disc> wheels;
    for (const Vec3 axis : {axes[2], axes[1], Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        for (const Vec3 up : {axis, -axis}) {
            if (!wheels.empty() || std::abs(glm::dot(up, axes[0])) > 0.5F) continue;
            wheels = wheels_under(scene, surface.faces, rest_on_ground(scene, surface, up, axes[0]));
        }
    }
    scene.place({});
    return wheels;
}

std::string explain_missing_wheels(const Scene& scene) {
    const Patch surface = main_surface(scene);
    const Mat3 to_principal = glm::transpose(spread_of(scene, surface).axes);
    Bounds extent;
    for (const std::uint32_t face : surface.faces) {
        for (const Vec3 corner : scene.corners(face)) extent.add(to_principal * (corner - surface.centroid));
    }
    const Vec3 size = extent.size();
    constexpr std::size_t fewest_body_faces = 24;
    const bool car_shaped = size.x > 1.4F * size.y && size.x < 6 * size.y && size.z > 0.35F * size.y;
    if (car_shaped && surface.faces.size() >= fewest_body_faces) {
        return "no road wheels were found; if this is a car's body, put its wheels in place in the model, or list "
               "them as [[wheels]] in a settings file (--config) and plain ones will be made";
    }
    return fmt::format(
        "this does not look like a car: it has no road wheels, and its {} triangles span {:.3g} by "
        "{:.3g} by {:.3g} units",
        surface.faces.size(), size.x, size.y, size.z);
}

} // namespace crumple::bake
