#include "capi/session.hpp"

#include <algorithm>

using namespace crumple;
using namespace crumple::capi;

CrumpleResult crumple_default_damage_only_def(CrumpleDamageOnlyDef* def) {
    return guarded(__func__, [&] { required(def, "def") = {.world = default_world_def()}; });
}

CrumpleResult crumple_world_create_damage_only(const CrumpleDamageOnlyDef* def, CrumpleWorld* world) {
    return guarded(__func__, [&] {
        CrumpleWorld& id = required(world, "world");
        const CrumpleDamageOnlyDef& given = required(def, "def");
        const auto session = std::make_shared<Session>(given.world);
        DamageOnlyDef own{.world = session->def,
                          .ground_height_m = session->in.length(given.ground_height_m, "ground_height_m")};
        if (given.ground_under != nullptr) {
            own.ground_under = [owner = session.get(), given, flat_m = own.ground_height_m](Vec3 point_m) {
                const CrumpleVec3 asked_m = owner->out.point(point_m);
                const float height_m = given.ground_under(given.ground_user, &asked_m);
                return owner->answer("ground_under", flat_m, [&] { return owner->in.length(height_m, "the height"); });
            };
        }
        session->guest = accept(DamageOnly::create(own));
        id = publish(session);
    });
}

CrumpleResult crumple_car_report_state(CrumpleCar car, const CrumpleBodyState* state) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(session.damage_only().report_state(id, session.in.state(required(state, "state"))));
    });
}

CrumpleResult crumple_default_contact(CrumpleContact* contact) {
    return guarded(__func__, [&] { required(contact, "contact") = {.energy_j = -1, .radius_m = -1}; });
}

CrumpleResult crumple_car_report_contact(CrumpleCar car, const CrumpleContact* contact) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleContact& given = required(contact, "contact");
        ContactReport own{.point_m = session.in.point(given.point_m, "point_m"),
                          .normal = session.in.direction(given.normal, "normal"),
                          .other = given.other,
                          .other_car = session.find_or_none(given.other_car),
                          .other_velocity_mps = session.in.point(given.other_velocity_mps, "other_velocity_mps"),
                          .other_mass_kg = number(given.other_mass_kg, "other_mass_kg"),
                          .radius_m = session.in.optional_length(given.radius_m, "radius_m")};
        if (number(given.energy_j, "energy_j") >= 0) own.energy_j = given.energy_j;
        accept(session.damage_only().report_contact(id, own));
    });
}

CrumpleResult crumple_car_wheel_damage(CrumpleCar car, int32_t wheel, CrumpleWheelDamage* damage) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const std::optional<WheelDamage> own = session.damage_only().wheel(id, wheel);
        if (!own) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "the car has no wheel", std::to_string(wheel));
        required(damage, "damage") = {.shift_m = session.out.point(own->shift_m),
                                      .rotation = session.out.rotation(own->rotation),
                                      .toe_rad = own->toe_rad,
                                      .camber_rad = own->camber_rad,
                                      .deflation = own->deflation,
                                      .jammed = own->jammed,
                                      .lost = own->lost};
    });
}

CrumpleResult crumple_car_hulls(CrumpleCar car, CrumpleHullPoint* points, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        give_list(points, capacity, count, session.out.hulls(session.damage_only().hulls_m(id)), std::identity());
    });
}

CrumpleResult crumple_car_take_part(CrumpleCar car, int32_t part, CrumpleLoosePart* loose) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        CrumpleLoosePart& taken = required(loose, "loose");
        const LoosePart own = accept(session.damage_only().take_part(id, part));
        // A ConvexHull has no more points than fit.
        const int32_t count = std::min<int32_t>(count_of(own.hull_m), std::ssize(taken.hull_m));
        taken = {session.out.mass(own.mass), session.out.state(own.state), count};
        for (int32_t point = 0; point < count; ++point) taken.hull_m[point] = session.out.point(own.hull_m[point]);
    });
}

CrumpleResult crumple_car_report_part(CrumpleCar car, int32_t part, const CrumpleBodyState* state) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(session.damage_only().report_part(id, part, session.in.state(required(state, "state"))));
    });
}
