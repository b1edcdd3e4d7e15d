#include "bake/finish/exposure.hpp"

#include "bake/understand/depth_view.hpp"

#include <numeric>

namespace crumple::bake {

std::vector<float> exposed_areas_m2(const CarModel& car) {
    Scene body;
    for (int number = 0; number < std::ssize(car.meshes); ++number) {
        if (car.meshes[number].wheel >= 0) continue;
        const Mesh& mesh = car.meshes[number].surface;
        const auto first = static_cast<std::uint32_t>(body.points.size());
        body.points.insert(body.points.end(), mesh.positions.begin(), mesh.positions.end());
        for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
            const auto point = [&](std::size_t step) { return first + mesh.indices[corner + step]; };
            body.faces.push_back({.corners = {point(0), point(1), point(2)}, .mesh = number});
        }
    }
    FaceIds faces(body.faces.size());
    std::iota(faces.begin(), faces.end(), 0U);

    std::vector<float> areas_m2(car.meshes.size());
    for (const Side side : {Side::left, Side::right, Side::top, Side::front, Side::back}) {
        const DepthView view(body, faces, car.bounds_m, side);
        for (const DepthView::Hit& hit : view.hits()) {
            areas_m2[body.faces[hit.face].mesh] += view.cell_size() * view.cell_size();
        }
    }
    return areas_m2;
}

} // namespace crumple::bake
