// A plain one-shell saloon, and a ray-casting eye with which to judge cars that have parts.
#pragma once

#include "bake/panels/face_tree.hpp"
#include "core/random.hpp"

namespace crumple::bake::panel_tests {

struct Saloon {
    float length_m = 4.4F;
    float width_m = 1.8F;
    float height_m = 1.45F;
    bool windows = true;
};

// As the stages before `find_parts` would leave it. Single-sided, with open arches and nothing inside.
Draft one_shell(const Saloon& saloon = {});

// Adds a closed box under a node of its own, and returns the node.
int add_box(Draft& draft, const std::string& name, const Bounds& box, int parent = -1);
int add_empty(Draft& draft, const std::string& name, Vec3 position_m, int parent = -1);

int part_named(const CarModel& car, std::string_view name); // -1 for none
std::vector<std::string> sorted_part_names(const CarModel& car);
int count_parts(const CarModel& car, PartKind kind);
Bounds artists_bounds(const CarModel& car, int part);

// Sees what a renderer would: single-sided faces only from the front.
class Eye {
public:
    explicit Eye(const CarModel& car);

    struct Seen {
        const CarMesh* mesh = nullptr;
        float distance_m = 0;
        Vec3 normal{0};
    };
    Seen look(Vec3 from_m, Vec3 direction, const std::function<bool(const CarMesh&)>& shown) const;

private:
    std::vector<panels::Corners> gather();

    const CarModel& car_;
    std::vector<const CarMesh*> meshes_; // for each face
    std::vector<Vec3> normals_;
    panels::FaceTree tree_;
};

// Of the rays from all round and above that meet the artist's car, the share that meet something generated first.
float generated_share_in_view(const CarModel& car);

// Of the rays that meet a part's sheet, the share that with that part gone meet nothing, not even a window.
float see_through_share(const CarModel& car, const Eye& eye, int part);

} // namespace crumple::bake::panel_tests
