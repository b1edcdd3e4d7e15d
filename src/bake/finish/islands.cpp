#include "bake/finish/islands.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"
#include "bake/understand/scene.hpp"
#include "core/hash.hpp"

#include <numeric>
#include <utility>

namespace crumple::bake {
namespace {

constexpr float tolerated_loss_of_facing = 0.08F;
constexpr float least_smooth_facing = 0.8F; // between two coarse faces; anything sharper is a crease
constexpr std::size_t most_rim_samples = 1000;
constexpr int most_vertices_at_place = 16;

// Along the normal, and twice the area long.
Vec3 face_vector(const WholeCar& whole, std::span<const std::uint32_t> indices, std::size_t corner) {
    const auto at = [&](std::size_t step) { return whole.positions[indices[corner - corner % 3 + step]]; };
    return glm::cross(at(1) - at(0), at(2) - at(0));
}

Vec3 direction_of(Vec3 vector) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : Vec3(0, 1, 0);
}

// For each corner, the mean normal of the faces round it that meet its own face smoothly.
std::vector<Vec3> creased_normals(const WholeCar& whole, std::span<const std::uint32_t> indices) {
    std::vector<std::uint32_t> newest_corner(whole.positions.size(), none);
    std::vector<std::uint32_t> older_corner(indices.size());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        older_corner[corner] = std::exchange(newest_corner[whole.place_of[indices[corner]]], corner);
    }
    std::vector<Vec3> normals;
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const Vec3 own = direction_of(face_vector(whole, indices, corner));
        Vec3 sum(0);
        for (auto other = newest_corner[whole.place_of[indices[corner]]]; other != none; other = older_corner[other]) {
            const Vec3 face = face_vector(whole, indices, other);
            if (glm::dot(own, face) >= least_smooth_facing * glm::length(face)) sum += face;
        }
        normals.push_back(direction_of(sum));
    }
    return normals;
}

} // namespace

Islands::Islands(const WholeCar& whole, float least_large_area_m2) : whole_(whole) {
    find_islands();
    form_groups(least_large_area_m2);
    link_places();
}

void Islands::find_islands() {
    const std::vector<std::uint32_t>& indices = whole_.indices;
    Unions spots(whole_.positions.size());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        spots.join(whole_.spot_of[indices[corner - corner % 3]], whole_.spot_of[indices[corner]]);
    }

    KeyNumbers roots;
    for (std::uint32_t vertex = 0; vertex < whole_.positions.size(); ++vertex) {
        island_of_.push_back(roots.add(spots.root(whole_.spot_of[vertex])));
        if (island_of_.back() == islands_.size()) islands_.push_back({.group = none});
    }
    least_facing_.assign(whole_.positions.size(), 1);
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const std::uint32_t vertex = indices[corner];
        const Vec3 face = face_vector(whole_, indices, corner);
        islands_[island_of_[vertex]].area_m2 += glm::length(face) / 6;
        least_facing_[vertex] = std::min(least_facing_[vertex], glm::dot(whole_.normals[vertex], direction_of(face)));
    }
}

void Islands::form_groups(float least_large_area_m2) {
    const std::vector<std::uint32_t>& indices = whole_.indices;
    std::vector<std::vector<std::uint32_t>> neighbours(islands_.size());
    KeyNumbers edges(indices.size() / 2);
    std::vector<std::uint32_t> vertex_on_edge;
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const std::uint32_t vertex = indices[corner];
        const auto edge = edges.add(edge_key(whole_.place_of[vertex], whole_.place_of[indices[next_corner(corner)]]));
        if (edge == vertex_on_edge.size()) vertex_on_edge.push_back(vertex);
        const std::uint32_t other = std::exchange(vertex_on_edge[edge], vertex);
        if (whole_.mesh_of[other] != whole_.mesh_of[vertex] || island_of_[other] == island_of_[vertex]) continue;
        neighbours[island_of_[vertex]].push_back(island_of_[other]);
        neighbours[island_of_[other]].push_back(island_of_[vertex]);
    }

    std::vector<std::uint32_t> largest_first(islands_.size());
    std::iota(largest_first.begin(), largest_first.end(), 0U);
    std::ranges::stable_sort(largest_first, std::greater(), [&](std::uint32_t at) { return islands_[at].area_m2; });
    // The large islands spread together. Then the largest of each stretch that they did not reach leads that stretch.
    std::vector<std::uint32_t> queue;
    std::size_t next = 0;
    const auto spread = [&] {
        for (; next < queue.size(); ++next) {
            for (const std::uint32_t neighbour : neighbours[queue[next]]) {
                if (islands_[neighbour].group != none) continue;
                islands_[neighbour].group = islands_[queue[next]].group;
                queue.push_back(neighbour);
            }
        }
    };
    for (const std::uint32_t island : largest_first) {
        if (islands_[island].area_m2 < least_large_area_m2) spread();
        if (islands_[island].group != none) continue;
        islands_[island].group = island;
        queue.push_back(island);
    }
}

void Islands::link_places() {
    next_at_place_.assign(whole_.positions.size(), none);
    std::vector<bool> shared(whole_.positions.size());
    for (std::uint32_t vertex = 0; vertex < whole_.positions.size(); ++vertex) {
        const std::uint32_t place = whole_.place_of[vertex];
        if (place != vertex) next_at_place_[vertex] = std::exchange(next_at_place_[place], vertex);
        if (island_of_[vertex] != island_of_[place]) shared[place] = true;
    }
    for (std::uint32_t vertex = 0; vertex < whole_.positions.size(); ++vertex) {
        if (shared[whole_.place_of[vertex]]) islands_[island_of_[vertex]].rim.push_back(vertex);
    }
}

std::vector<std::uint32_t> Islands::welded(std::span<const std::uint32_t> indices) const {
    KeyNumbers places_in_groups(indices.size() / 2);
    std::vector<std::uint32_t> chosen;
    std::vector<std::uint32_t> result;
    for (const std::uint32_t vertex : indices) {
        const auto number = places_in_groups.add(pair_key(islands_[island_of_[vertex]].group, whole_.place_of[vertex]));
        if (number == chosen.size()) chosen.push_back(vertex);
        result.push_back(chosen[number]);
    }
    return result;
}

Islands::Donor Islands::find_donor(std::uint32_t island, std::uint32_t corner_vertex, Vec3 face_normal) const {
    Donor donor{corner_vertex, infinity};
    float best_facing = -infinity;
    for (auto vertex = whole_.place_of[corner_vertex]; vertex != none; vertex = next_at_place_[vertex]) {
        const float facing = glm::dot(whole_.normals[vertex], face_normal);
        if (island_of_[vertex] != island || facing <= best_facing) continue;
        best_facing = facing;
        donor = {vertex, 0};
    }
    if (donor.distance_m == 0) return donor;

    const std::vector<std::uint32_t>& rim = islands_[island].rim;
    for (std::size_t at = 0; at < rim.size(); at += 1 + rim.size() / most_rim_samples) {
        const float distance_m = glm::distance(whole_.positions[rim[at]], whole_.positions[corner_vertex]);
        if (distance_m < donor.distance_m) donor = {rim[at], distance_m};
    }
    return donor;
}

// Of the islands at the corners and their group's leader, takes the one that comes nearest to all three corners.
std::array<Islands::Donor, 3> Islands::find_donors(std::span<const std::uint32_t> triangle, Vec3 face_normal) const {
    const std::uint32_t group = islands_[island_of_[triangle[0]]].group;
    std::vector<std::uint32_t> candidates = {group, island_of_[triangle[0]]};
    for (const std::uint32_t corner_vertex : triangle) {
        std::uint32_t vertex = whole_.place_of[corner_vertex];
        for (int count = 0; vertex != none && count < most_vertices_at_place; ++count) {
            const std::uint32_t island = island_of_[vertex];
            if (islands_[island].group == group && std::ranges::count(candidates, island) == 0) {
                candidates.push_back(island);
            }
            vertex = next_at_place_[vertex];
        }
    }

    std::array<Donor, 3> best = {{{triangle[0], 0}, {triangle[1], 0}, {triangle[2], 0}}};
    float least_total_m = infinity;
    for (const std::uint32_t island : candidates) {
        std::array<Donor, 3> donors{};
        float total_m = 0;
        for (int corner = 0; corner < 3 && total_m < least_total_m; ++corner) {
            donors[corner] = find_donor(island, triangle[corner], face_normal);
            total_m += donors[corner].distance_m;
        }
        if (total_m >= least_total_m) continue;
        least_total_m = total_m;
        best = donors;
    }
    return best;
}

void Islands::dress(std::span<const std::uint32_t> indices, CarModel& car) const {
    const std::vector<Vec3> coarse_normals = creased_normals(whole_, indices);
    KeyNumbers copies;
    std::vector<std::uint32_t> copied_vertices;
    std::array<Donor, 3> donors{};
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const Vec3 face_normal = direction_of(face_vector(whole_, indices, corner));
        if (corner % 3 == 0) donors = find_donors(indices.subspan(corner, 3), face_normal);
        const auto [donor, distance_m] = donors[corner % 3];
        CarMesh& mesh = car.meshes[whole_.mesh_of[donor]];
        std::uint32_t vertex = whole_.vertex_in_mesh(donor);

        // A normal from a small bevel would shade the whole of the large face that the bevel has become part of.
        const bool suits =
            glm::dot(whole_.normals[donor], face_normal) >= least_facing_[donor] - tolerated_loss_of_facing;
        if (!suits || distance_m > 0) {
            const Vec3 normal = suits ? whole_.normals[donor] : coarse_normals[corner];
            Hasher key;
            key.add(pair_key(donor, indices[corner]));
            key.add(glm::ivec3(glm::round(4.0F * normal))); // faces with much the same normal share a copy
            const std::uint32_t copy = copies.add(key.digest());
            if (copy == copied_vertices.size()) {
                copied_vertices.push_back(append_vertex(mesh.surface, mesh.surface, vertex));
                mesh.surface.positions.back() = mesh.surface.positions[whole_.vertex_in_mesh(indices[corner])];
                mesh.surface.normals.back() = normal;
                if (!mesh.atlas_uvs.empty()) mesh.atlas_uvs.push_back(mesh.atlas_uvs[vertex]);
            }
            vertex = copied_vertices[copy];
        }
        mesh.coarser_indices.back().push_back(vertex);
    }
}

} // namespace crumple::bake
