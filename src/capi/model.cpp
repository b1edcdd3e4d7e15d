#include "capi/session.hpp"

#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_PART_KIND_FENDER == static_cast<int>(PartKind::fender));
static_assert(CRUMPLE_PANE_KIND_ROOF == static_cast<int>(PaneKind::roof));

namespace {

CrumpleModel keep(CarModel car) {
    return {model_table().add(std::make_shared<const CarModel>(std::move(car)))};
}

CarModel bake([[maybe_unused]] const std::filesystem::path& path, [[maybe_unused]] const CrumpleBakeDef& def) {
#if CRUMPLE_WITH_BAKER
    BakeSettings settings;
    if (def.settings_path != nullptr) settings = accept(read_bake_settings(path_from(def.settings_path)));
    if (number(def.mass_kg, "mass_kg") != 0) settings.mass_kg = def.mass_kg;
    if (def.atlas_size != 0) settings.atlas_size = def.atlas_size;
    const auto progress = [](std::string_view stage, float) { log(CRUMPLE_LOG_LEVEL_INFO, std::string(stage)); };
    BakedCar baked = accept(bake_car(path, settings, progress));
    for (const std::string& warning : baked.report.warnings) log(CRUMPLE_LOG_LEVEL_WARNING, warning);
    return std::move(baked.car);
#else
    refuse_without("the baker");
#endif
}

template <class Work>
CrumpleResult describe(const char* function, CrumpleModel model, const CrumpleConventions* conventions,
                       const Work& work) {
    return guarded(function, [&] { work(*find_model(model), Outward(conventions_from(conventions))); });
}

} // namespace

IdTable<const CarModel>& capi::model_table() {
    static auto* const table = new IdTable<const CarModel>;
    return *table;
}

SharedCarModel capi::find_model(CrumpleModel model) {
    SharedCarModel found = model_table().find(model.id);
    if (!found) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such model");
    return found;
}

CrumpleResult crumple_model_load(const char* path, CrumpleModel* model) {
    return guarded(__func__, [&] {
        CrumpleModel& id = required(model, "model");
        id = keep(accept(load_car(path_from(path))));
    });
}

CrumpleResult crumple_model_decode(const uint8_t* bytes, int32_t count, CrumpleModel* model) {
    return guarded(__func__, [&] {
        CrumpleModel& id = required(model, "model");
        id = keep(accept(decode_car(list_from(bytes, count, "bytes"))));
    });
}

CrumpleResult crumple_model_save(CrumpleModel model, const char* path) {
    return guarded(__func__, [&] { accept(save_car(path_from(path), *find_model(model))); });
}

CrumpleResult crumple_model_destroy(CrumpleModel model) {
    return guarded(__func__, [&] {
        if (!model_table().remove(model.id)) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such model");
    });
}

CrumpleResult crumple_default_bake_def(CrumpleBakeDef* def) {
    return guarded(__func__, [&] { required(def, "def") = {}; });
}

CrumpleResult crumple_model_bake(const char* path, const CrumpleBakeDef* def, CrumpleModel* model) {
    return guarded(__func__, [&] {
        CrumpleModel& id = required(model, "model");
        id = keep(bake(path_from(path), required(def, "def")));
    });
}

CrumpleResult crumple_model_info(CrumpleModel model, const CrumpleConventions* conventions, CrumpleModelInfo* info) {
    return describe(__func__, model, conventions, [&](const CarModel& car, const Outward& out) {
        required(info, "info") = {.name = car.name.c_str(),
                                  .bounds = out.bounds(car.bounds_m),
                                  .mass_kg = car.mass_kg,
                                  .paint_colour = plain(car.paint_colour),
                                  .part_count = count_of(car.parts),
                                  .wheel_count = count_of(car.wheels),
                                  .pane_count = count_of(car.panes),
                                  .lamp_count = count_of(car.lamps),
                                  .socket_count = count_of(car.sockets),
                                  .mesh_count = count_of(car.meshes),
                                  .material_count = count_of(car.materials),
                                  .texture_count = count_of(car.textures)};
    });
}

CrumpleResult crumple_model_part(CrumpleModel model, int32_t part, CrumplePartInfo* info) {
    return guarded(__func__, [&] {
        const SharedCarModel car = find_model(model);
        const Part& own = element(car->parts, part, "part");
        required(info, "info") = {own.name.c_str(), static_cast<CrumplePartKind>(own.kind), own.mass_kg,
                                  count_of(own.joints)};
    });
}

CrumpleResult crumple_model_wheel(CrumpleModel model, const CrumpleConventions* conventions, int32_t wheel,
                                  CrumpleWheelInfo* info) {
    return describe(__func__, model, conventions, [&](const CarModel& car, const Outward& out) {
        const Wheel& own = element(car.wheels, wheel, "wheel");
        required(info, "info") = {own.name.c_str(), out.point(own.centre_m), out.length(own.radius_m),
                                  out.length(own.width_m), own.axle};
    });
}

CrumpleResult crumple_model_pane(CrumpleModel model, const CrumpleConventions* conventions, int32_t pane,
                                 CrumplePaneInfo* info) {
    return describe(__func__, model, conventions, [&](const CarModel& car, const Outward& out) {
        const Pane& own = element(car.panes, pane, "pane");
        required(info, "info") = {own.name.c_str(), static_cast<CrumplePaneKind>(own.kind), own.part,
                                  out.point(own.centre_m), out.direction(own.normal)};
    });
}

CrumpleResult crumple_model_lamp(CrumpleModel model, const CrumpleConventions* conventions, int32_t lamp,
                                 CrumpleFittingInfo* info) {
    return describe(__func__, model, conventions, [&](const CarModel& car, const Outward& out) {
        const Lamp& own = element(car.lamps, lamp, "lamp");
        required(info, "info") = {own.name.c_str(), own.part, out.pose({own.centre_m})};
    });
}

CrumpleResult crumple_model_socket(CrumpleModel model, const CrumpleConventions* conventions, int32_t socket,
                                   CrumpleFittingInfo* info) {
    return describe(__func__, model, conventions, [&](const CarModel& car, const Outward& out) {
        const Socket& own = element(car.sockets, socket, "socket");
        required(info, "info") = {own.name.c_str(), own.part, out.pose(own.pose)};
    });
}
