#include "game/frame_bytes.hpp"

#include <crumple/debris.hpp>
#include <crumple/dent.hpp>
#include <crumple/paint_map.hpp>
#include <crumple/terrain.hpp>

namespace crumple::sandbox {
namespace {

// Dented meshes do not say which of their blocks they share, so every vertex is counted.
constexpr std::size_t dented_vertex_bytes = 13 * sizeof(float);

template <class T, class Size>
std::size_t replaced_items_bytes(const std::vector<T>& earlier, const std::vector<T>* later, const Size& size_of) {
    std::size_t bytes = bytes_in(earlier);
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        const bool stays = later != nullptr && index < later->size() && (*later)[index] == earlier[index];
        if (earlier[index] && !stays) bytes += size_of(*earlier[index]);
    }
    return bytes;
}

std::size_t replaced_car_bytes(const CarView& earlier, const CarView& later) {
    std::size_t bytes = 0;
    if (earlier.paint && earlier.paint != later.paint) {
        bytes += replaced_items_bytes(earlier.paint->tiles, later.paint ? &later.paint->tiles : nullptr,
                                      [](const PaintTile& tile) { return sizeof(tile); });
    }
    if (earlier.dents && earlier.dents != later.dents) {
        for (const CarMesh& mesh : earlier.model->meshes) bytes += dented_vertex_bytes * mesh.surface.positions.size();
    }
    return bytes;
}

std::size_t replaced_terrain_bytes(const TerrainView& earlier, const TerrainView* later) {
    std::size_t bytes = replaced_items_bytes(earlier.rubble, later != nullptr ? &later->rubble : nullptr,
                                             [](const Rubble& heap) { return sizeof(heap) + bytes_in(heap.pieces); });
    const TerrainGround* ground = later != nullptr ? later->ground.get() : nullptr;
    if (!earlier.ground || earlier.ground.get() == ground) return bytes;
    return bytes + replaced_items_bytes(earlier.ground->tiles, ground != nullptr ? &ground->tiles : nullptr,
                                        [](const TerrainTile& tile) {
                                            return bytes_in(tile.depth_steps) + bytes_in(tile.craters) +
                                                   bytes_in(tile.curbs);
                                        });
}

} // namespace

std::size_t own_bytes(const Frame& frame) {
    std::size_t bytes = bytes_in(frame.cars) + bytes_in(frame.props) + bytes_in(frame.patches);
    for (const CarView& car : frame.cars) {
        bytes += bytes_in(car.nodes_m) + bytes_in(car.wheels) + bytes_in(car.parts) + bytes_in(car.panes);
        for (const PartView& part : car.parts) bytes += bytes_in(part.nodes_m);
    }
    return bytes + (frame.debris ? bytes_in(frame.debris->flying) : 0);
}

std::size_t replaced_bytes(const Frame& earlier, const Frame& later) {
    static const CarView no_car;
    std::size_t bytes = 0;
    for (std::size_t car = 0; car < earlier.cars.size(); ++car)
        bytes += replaced_car_bytes(earlier.cars[car], car < later.cars.size() ? later.cars[car] : no_car);
    for (std::size_t prop = 0; prop < earlier.props.size(); ++prop) {
        const auto* mesh = std::get_if<TriangleMesh>(earlier.props[prop].shape.get());
        if (mesh != nullptr && (prop >= later.props.size() || earlier.props[prop].shape != later.props[prop].shape))
            bytes += bytes_in(mesh->vertices_m) + bytes_in(mesh->indices);
    }
    if (earlier.debris && (!later.debris || earlier.debris->settled != later.debris->settled))
        bytes += bytes_in(*earlier.debris->settled);
    return bytes + (earlier.terrain ? replaced_terrain_bytes(*earlier.terrain, later.terrain.get()) : 0);
}

} // namespace crumple::sandbox
