#include "capi/session.hpp"

#include <crumple/own_renderer.hpp>
#include <crumple/traffic.hpp>

#include <cstring>
#include <map>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_SKINNING_GPU == static_cast<int>(Skinning::gpu));
static_assert(CRUMPLE_DEBRIS_KIND_SPARK == static_cast<int>(DebrisKind::spark));

struct capi::Drawings {
    struct Drawn {
        Skinning skinning;
        CarDrawing drawing;
    };

    std::map<CarId, Drawn> cars;
    std::optional<DebrisDrawing> debris;
    std::vector<CrumpleDebrisPiece> flying;
    std::vector<CrumpleDebrisPiece> settled;
};

namespace {

Drawings& drawings_of(Session& session) {
    if (!session.drawings) session.drawings = std::make_shared<Drawings>();
    return *session.drawings;
}

const CarDrawing& last_drawn(Session& session, CarId car) {
    const auto& cars = drawings_of(session).cars;
    const auto found = cars.find(car);
    if (found == cars.end()) refuse(CRUMPLE_RESULT_REFUSED, "call crumple_car_draw first");
    return found->second.drawing;
}

void flatten(std::span<const DebrisPiece> pieces, std::vector<CrumpleDebrisPiece>& flat) {
    flat.clear();
    flat.reserve(pieces.size());
    for (const DebrisPiece& own : pieces) {
        flat.push_back({plain(own.position_m), own.size_m, plain(own.rotation), plain(own.velocity_mps), own.heat,
                        plain(own.colour), static_cast<CrumpleDebrisKind>(own.kind), own.shape});
    }
}

} // namespace

void capi::drop_drawings_of_lost_cars(Session& session) {
    if (!session.drawings) return;
    std::erase_if(session.drawings->cars, [&](const auto& drawn) { return !car_motion(session.world(), drawn.first); });
}

CrumpleResult crumple_car_draw(CrumpleCar car, CrumpleSkinning skinning, CrumpleDrawnCar* drawn) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        CrumpleDrawnCar& given = required(drawn, "drawn");
        const CarDrawingDef def{session.conventions, choice(skinning, Skinning::gpu, "skinning"), session.def.simd};
        const CarView view = session.world().view(id).value();
        auto& cars = drawings_of(session).cars;
        auto kept = cars.find(id);
        if (kept == cars.end() || kept->second.skinning != def.skinning || kept->second.drawing.model() != view.model)
            kept = cars.insert_or_assign(id, Drawings::Drawn{def.skinning, accept(CarDrawing::create(view.model, def))})
                       .first;
        CarDrawing& own = kept->second.drawing;
        accept(own.update(view));
        const LatticeModel& lattice = view.model->lattice;
        given = {.pose = plain(own.pose()),
                 .node_rows = shown_as<CrumpleVec3>(own.node_rows()),
                 .node_count = count_of(lattice.nodes),
                 .node_row_count = count_of(own.node_rows()) / count_of(lattice.nodes),
                 .changed_node_rows = shown_as<int32_t>(own.changed_node_rows()),
                 .changed_node_row_count = count_of(own.changed_node_rows()),
                 .lattice_size_x = lattice.size.x,
                 .lattice_size_y = lattice.size.y,
                 .lattice_size_z = lattice.size.z,
                 .paint_size = own.paint() ? own.paint()->size : 0};
    });
}

CrumpleResult crumple_car_drawn_meshes(CrumpleCar car, CrumpleDrawnMesh* meshes, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        give_list(meshes, capacity, count, last_drawn(session, id).meshes(), [](const DrawnMesh& own) {
            return CrumpleDrawnMesh{.positions = shown_as<CrumpleVec3>(own.positions),
                                    .normals = shown_as<CrumpleVec3>(own.normals),
                                    .tangents = shown_as<CrumpleVec4>(own.tangents),
                                    .crumpling = shown_as<float>(own.crumpling),
                                    .indices = own.indices.data(),
                                    .vertex_count = count_of(own.positions),
                                    .index_count = count_of(own.indices),
                                    .pose = plain(own.pose),
                                    .node_row = own.node_row,
                                    .shown = own.shown,
                                    .changed = own.changed};
        });
    });
}

CrumpleResult crumple_car_drawn_indices(CrumpleCar car, int32_t mesh, int32_t level, uint32_t* indices,
                                        int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarDrawing& own = last_drawn(session, id);
        check_range(level, 0, count_of(element(own.model()->meshes, mesh, "mesh").coarser_indices), "level");
        give_list(indices, capacity, count, own.indices(mesh, level), std::identity());
    });
}

CrumpleResult crumple_car_changed_paint(CrumpleCar car, CrumpleRect* rects, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        give_list(rects, capacity, count, last_drawn(session, id).changed_paint_rects(),
                  [](const PaintRect& own) { return CrumpleRect{own.x, own.y, own.width, own.height}; });
    });
}

CrumpleResult crumple_car_read_paint(CrumpleCar car, CrumpleRect rect, uint8_t* rgba, int32_t capacity,
                                     int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const SharedPaintMap& map = last_drawn(session, id).paint();
        if (!map) refuse(CRUMPLE_RESULT_REFUSED, "the car had no damage map when it was last drawn");
        check_range(rect.x, 0, map->size - 1, "x");
        check_range(rect.y, 0, map->size - 1, "y");
        check_range(rect.width, 1, map->size - rect.x, "width");
        check_range(rect.height, 1, map->size - rect.y, "height");
        if (!wants_items(rgba, capacity, count, 4 * rect.width * rect.height)) return;
        const Bytes texels = read_texels(*map, {rect.x, rect.y, rect.width, rect.height});
        std::memcpy(rgba, texels.data(), texels.size());
    });
}

const char* crumple_skinning_glsl() {
    const char* source = "";
    guarded(__func__, [&] { source = skinning_glsl(); });
    return source;
}

CrumpleResult crumple_world_draw_debris(CrumpleWorld world, CrumpleDrawnDebris* drawn) {
    return with_world(__func__, world, [&](Session& session) {
        CrumpleDrawnDebris& given = required(drawn, "drawn");
        auto& [cars, debris, flying, settled] = drawings_of(session);
        if (!debris) debris = accept(DebrisDrawing::create(session.conventions));
        debris->update(session.world().frame().debris.get());
        flatten(debris->flying(), flying);
        if (debris->settled_changed()) flatten(debris->settled(), settled);
        given = {flying.data(), settled.data(), count_of(flying), count_of(settled), debris->settled_changed()};
    });
}

CrumpleResult crumple_world_clear_debris(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) { clear_debris(session.world()); });
}

CrumpleResult crumple_debris_atlas(CrumpleImage* atlas) {
    return guarded(__func__, [&] {
        const Image& own = debris_atlas();
        required(atlas, "atlas") = {own.width, own.height, bytes_of(own.rgba)};
    });
}
