#pragma once

#include "bake/finish/whole_car.hpp"

#include <span>

namespace crumple::bake {

// The islands of a car are the patches within which the atlas, the artist's textures and the vertex colours all run on
// unbroken. A detailed car has more of them than a coarse level has triangles. So each small island is counted in with
// a large neighbour, in a group whose inner seams the simplifier does not see, and `dress` repairs the attributes.
class Islands {
public:
    Islands(const WholeCar& whole, float least_large_area_m2);

    // The same triangles, on one vertex for each position in each group.
    std::vector<std::uint32_t> welded(std::span<const std::uint32_t> indices) const;

    // Appends simplified welded triangles to the last level of each mesh, every triangle within one island.
    // Where an island has no vertex at a corner, or only one with a normal that no longer suits, a copy is added.
    void dress(std::span<const std::uint32_t> indices, CarModel& car) const;

private:
    struct Island {
        float area_m2 = 0;
        std::uint32_t group;            // the island that leads it
        std::vector<std::uint32_t> rim; // a vertex at each position that it shares with another island
    };
    // The vertex whose attributes a corner takes, and how far away it is.
    struct Donor {
        std::uint32_t vertex;
        float distance_m;
    };

    void find_islands();
    void form_groups(float least_large_area_m2);
    void link_places();
    Donor find_donor(std::uint32_t island, std::uint32_t corner_vertex, Vec3 face_normal) const;
    std::array<Donor, 3> find_donors(std::span<const std::uint32_t> triangle, Vec3 face_normal) const;

    const WholeCar& whole_;
    std::vector<Island> islands_;
    std::vector<std::uint32_t> island_of_;
    std::vector<std::uint32_t> next_at_place_; // chains the vertices of one position, from `place_of`
    std::vector<float> least_facing_;          // the cosine between each normal and its worst face, as modelled
};

} // namespace crumple::bake
