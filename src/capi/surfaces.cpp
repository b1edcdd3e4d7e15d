#include "capi/session.hpp"

#include <crumple/replay.hpp>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_SURFACE_OIL == static_cast<int>(SurfaceId::oil));
static_assert(CRUMPLE_SURFACE_FIRST_CUSTOM == static_cast<int>(SurfaceId::first_custom));

SurfaceId capi::find_surface(const Session& session, CrumpleSurface surface) {
    check_range(surface, 0, UINT8_MAX, "surface");
    const auto id = static_cast<SurfaceId>(surface);
    if (surface_def(session.world(), id).id != id)
        refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "there is no surface", std::to_string(surface));
    return id;
}

CrumpleResult crumple_body_state(CrumpleWorld world, uint32_t body, CrumpleBodyState* state) {
    return with_world(__func__, world, [&](Session& session) {
        const BodyId id = session.find_body(body);
        required(state, "state") = session.out.state(session.host->state(id));
    });
}

CrumpleResult crumple_body_set_surface(CrumpleWorld world, uint32_t body, CrumpleSurface surface) {
    return with_world(__func__, world, [&](Session& session) {
        accept(paint_body(session.world(), session.find_body(body), find_surface(session, surface)));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_body_surface_at(CrumpleWorld world, uint32_t body, CrumpleVec3 point_m, CrumpleSurface* surface) {
    return with_world(__func__, world, [&](Session& session) {
        const SurfaceId found =
            surface_at(session.world(), session.find_body(body), session.in.point(point_m, "point_m"));
        required(surface, "surface") = static_cast<CrumpleSurface>(found);
    });
}

CrumpleResult crumple_default_surface_def(CrumpleSurface like, CrumpleSurfaceDef* def) {
    return guarded(__func__, [&] {
        const SurfaceDef& own = builtin_surface(choice(like, SurfaceId::oil, "like"));
        required(def, "def") = {nullptr,           like,          own.peak_grip,
                                own.sliding_grip,  own.stiffness, own.rolling_resistance,
                                own.bogging_per_s, own.roughness};
    });
}

CrumpleResult crumple_surface_define(CrumpleWorld world, CrumpleSurface surface, const CrumpleSurfaceDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const CrumpleSurfaceDef& given = required(def, "def");
        check_range(surface, CRUMPLE_SURFACE_FIRST_CUSTOM, UINT8_MAX, "surface");
        SurfaceDef own = builtin_surface(choice(given.like, SurfaceId::oil, "like"));
        own.id = static_cast<SurfaceId>(surface);
        own.name = own.label = &required(given.name, "name");
        own.peak_grip = number(given.peak_grip, "peak_grip");
        own.sliding_grip = number(given.sliding_grip, "sliding_grip");
        own.stiffness = number(given.stiffness, "stiffness");
        own.rolling_resistance = number(given.rolling_resistance, "rolling_resistance");
        own.bogging_per_s = number(given.bogging_per_s, "bogging_per_s");
        own.roughness = number(given.roughness, "roughness");
        accept(define_surface(session.world(), own));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_default_patch_def(CrumpleWorld world, CrumplePatchDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const PatchDef own;
        required(def, "def") = {static_cast<CrumpleSurface>(own.surface), plain(own.pose),
                                session.out.size(own.size_m)};
    });
}

CrumpleResult crumple_patch_add(CrumpleWorld world, const CrumplePatchDef* def, uint32_t* patch) {
    return with_world(__func__, world, [&](Session& session) {
        uint32_t& id = required(patch, "patch");
        const CrumplePatchDef& given = required(def, "def");
        const PatchDef own{.surface = find_surface(session, given.surface),
                           .pose = session.in.pose(given.pose),
                           .size_m = session.in.size(given.size_m, "size_m"),
                           .follows = given.follows != 0 ? session.find_body(given.follows) : BodyId{},
                           .priority = given.priority};
        id = accept(add_patch(session.world(), own)).value;
        session.patches.insert(id);
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_patch_remove(CrumpleWorld world, uint32_t patch) {
    return with_world(__func__, world, [&](Session& session) {
        if (session.patches.erase(patch) == 0) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such patch in this world");
        remove_patch(session.world(), {patch});
        note_outside_change(session.world());
    });
}
