#include "bake/understand/scene.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <fmt/format.h>
#include <glm/gtx/pca.hpp>

#include <algorithm>
#include <numeric>

namespace crumple::bake {

Placement Placement::facing(Vec3 up, Vec3 forward, Vec3 origin) {
    const Vec3 y = glm::normalize(up);
    const Vec3 x = glm::normalize(glm::cross(y, forward));
    return {glm::transpose(Mat3(x, y, glm::cross(x, y))), origin};
}

void Scene::place(const Placement& placement) {
    points.resize(file_points.size());
    std::ranges::transform(file_points, points.begin(), [&](Vec3 point) { return placement.apply(point); });
    for (Patch& piece : pieces) piece = measure(std::move(piece.faces));
}

Vec3 Scene::centre(std::uint32_t face) const {
    const auto [a, b, c] = corners(face);
    return (a + b + c) / 3.0F;
}

Vec3 Scene::area_vector(std::uint32_t face) const {
    const auto [a, b, c] = corners(face);
    return 0.5F * glm::cross(b - a, c - a);
}

Patch Scene::measure(FaceIds face_ids) const {
    Patch patch{std::move(face_ids)};
    glm::dvec3 moment{0};
    double area = 0;
    for (const std::uint32_t face : patch.faces) {
        for (const Vec3 corner : corners(face)) patch.bounds.add(corner);
        const Vec3 vector = area_vector(face);
        const double face_area = glm::length(glm::dvec3(vector));
        patch.area_vector += vector;
        moment += glm::dvec3(centre(face)) * face_area;
        area += face_area;
    }
    patch.area = static_cast<float>(area);
    patch.centroid = area > 0 ? Vec3(moment / area) : patch.bounds.centre();
    return patch;
}

FaceIds Scene::body_faces() const {
    FaceIds body;
    for (const Patch& piece : pieces) {
        for (const std::uint32_t face : piece.faces) {
            if (faces[face].role != MeshRole::wheel) body.push_back(face);
        }
    }
    return body;
}

void Scene::note_dropped(int node, std::string_view reason) {
    constexpr std::size_t most_notes = 200;
    if (dropped.size() >= most_notes) return;
    const std::string& name = model->nodes[node].name;
    std::string note = fmt::format("{}: {}", name.empty() ? "an unnamed node" : name, reason);
    if (std::ranges::find(dropped, note) == dropped.end()) dropped.push_back(std::move(note));
}

Unions::Unions(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
}

std::uint32_t Unions::root(std::uint32_t member) {
    while (parents_[member] != member) {
        parents_[member] = parents_[parents_[member]];
        member = parents_[member];
    }
    return member;
}

void Unions::join(std::uint32_t first, std::uint32_t second) {
    const std::uint32_t first_root = root(first);
    const std::uint32_t second_root = root(second);
    parents_[std::max(first_root, second_root)] = std::min(first_root, second_root);
}

std::vector<std::vector<std::uint32_t>> Unions::sets() {
    std::vector<std::vector<std::uint32_t>> found;
    std::vector<std::size_t> set_of_root(parents_.size());
    for (std::uint32_t member = 0; member < parents_.size(); ++member) {
        if (root(member) == member) {
            set_of_root[member] = found.size();
            found.emplace_back();
        }
        found[set_of_root[root(member)]].push_back(member);
    }
    return found;
}

std::vector<FaceIds> connected_groups(const Scene& scene, const FaceIds& faces) {
    // The spot in the high half, so that sorting brings together the faces that meet there.
    std::vector<std::uint64_t> uses;
    uses.reserve(3 * faces.size());
    for (std::uint32_t at = 0; at < faces.size(); ++at) {
        for (const std::uint32_t corner : scene.faces[faces[at]].corners) {
            uses.push_back(std::uint64_t{scene.welded[corner]} << 32U | at);
        }
    }
    std::ranges::sort(uses);
    Unions unions(faces.size());
    for (std::size_t at = 1; at < uses.size(); ++at) {
        if (uses[at] >> 32U != uses[at - 1] >> 32U) continue;
        unions.join(static_cast<std::uint32_t>(uses[at]), static_cast<std::uint32_t>(uses[at - 1]));
    }
    std::vector<FaceIds> groups = unions.sets();
    for (FaceIds& group : groups) {
        for (std::uint32_t& member : group) member = faces[member];
    }
    return groups;
}

Spread spread_of(const glm::dmat3& covariance) {
    const double trace = covariance[0][0] + covariance[1][1] + covariance[2][2];
    glm::dvec3 values{0};
    glm::dmat3 vectors{1};
    // glm's tolerance is absolute, hence the division.
    if (!(trace > 0) || glm::findEigenvaluesSymReal(covariance / trace, values, vectors) != 3) return {};
    glm::sortEigenvalues(values, vectors);
    return {Mat3(vectors), Vec3(values * trace)};
}

Spread spread_of(const Scene& scene, const Patch& patch) {
    // The exact second moment of each triangle, so that the result does not depend on how a surface is divided.
    glm::dmat3 moment{0};
    for (const std::uint32_t face : patch.faces) {
        glm::dvec3 sum{0};
        glm::dmat3 squares{0};
        for (const Vec3 corner : scene.corners(face)) {
            const glm::dvec3 offset(corner - patch.centroid);
            sum += offset;
            squares += glm::outerProduct(offset, offset);
        }
        moment += (squares + glm::outerProduct(sum, sum)) * (glm::length(glm::dvec3(scene.area_vector(face))) / 12);
    }
    return patch.area > 0 ? spread_of(moment / static_cast<double>(patch.area)) : Spread{};
}

} // namespace crumple::bake
