#include "bake/finish/finish_meshes.hpp"

#include "bake/finish/atlas.hpp"
#include "bake/finish/detail_levels.hpp"
#include "bake/finish/split_edges.hpp"
#include "bake/finish/tidy.hpp"

namespace crumple::bake {
namespace {

void tidy_meshes(CarModel& car) {
    std::vector<Mesh*> body;
    for (CarMesh& mesh : car.meshes) {
        if (mesh.wheel < 0) body.push_back(&mesh.surface);
    }
    snap_together(body);
    for (CarMesh& mesh : car.meshes) tidy_mesh(mesh.surface);
    std::erase_if(car.meshes, [](const CarMesh& mesh) { return mesh.surface.indices.empty(); });
}

} // namespace

void finish_meshes(CarModel& car) {
    tidy_meshes(car);
    split_long_edges(car);
    lay_out_atlas(car);
    add_detail_levels(car);
    for (CarMesh& mesh : car.meshes) order_for_drawing(mesh);
}

} // namespace crumple::bake
