#include "capi/session.hpp"

#include <crumple/replay.hpp>
#include <crumple/traffic.hpp>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_DAMAGE_MODE_INVULNERABLE == static_cast<int>(DamageMode::invulnerable));
static_assert(CRUMPLE_DAMAGE_MODEL_SWAP == static_cast<int>(DamageModel::swap));
static_assert(CRUMPLE_CAR_MOTION_MIRRORED == static_cast<int>(CarMotion::mirrored));

namespace {

DamageSettings damage_from(const CrumpleDamageSettings& given, const Inward& in) {
    return {number(given.toughness, "toughness"), choice(given.mode, DamageMode::invulnerable, "mode"),
            in.optional_length(given.crush_cap_m, "crush_cap_m").value_or(infinity),
            choice(given.model, DamageModel::swap, "the damage model"), number(given.importance, "importance")};
}

CrumpleDamageSettings damage_for(const DamageSettings& own, const Outward& out) {
    return {own.toughness, static_cast<CrumpleDamageMode>(own.mode), static_cast<CrumpleDamageModel>(own.model),
            own.crush_cap_m == infinity ? -1 : out.length(own.crush_cap_m), own.importance};
}

CrumpleHealth health_for(const Health& own) {
    const auto [front, rear, left, right, roof] = own.sides;
    return {own.overall, front, rear, left, right, roof};
}

} // namespace

CrumpleResult crumple_default_car_def(CrumpleCarDef* def) {
    return guarded(__func__, [&] {
        const Outward out{Conventions{}};
        required(def, "def") = {.state = out.state({}), .damage = damage_for({}, out)};
    });
}

CrumpleResult crumple_car_add(CrumpleWorld world, const CrumpleCarDef* def, CrumpleCar* car) {
    return with_world(__func__, world, [&](Session& session) {
        CrumpleCar& id = required(car, "car");
        const CrumpleCarDef& given = required(def, "def");
        CarDef own{.model = find_model(given.model),
                   .state = session.in.state(given.state),
                   .damage = damage_from(given.damage, session.in)};
        if (given.has_colour != 0) own.paint_colour = numbers(given.colour, "colour");
        id = session.name(accept(session.guest ? session.guest->add_car(own) : take_from_pool(session.world(), own)));
    });
}

CrumpleResult crumple_car_remove(CrumpleCar car) {
    return with_car(__func__, car, [](Session& session, CarId id) {
        accept(apply_input(session.world(), CarInput{id, CarAction::remove_car}));
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_car_status(CrumpleCar car, CrumpleCarStatus* status) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarStatus own = session.world().status(id).value();
        const CarView view = session.world().view(id).value();
        required(status, "status") = {.model = {model_table().id_of(*view.model)},
                                      .body = own.body.value,
                                      .state = session.out.state(own.state),
                                      .mass = session.out.mass(own.mass),
                                      .damage = damage_for(own.damage, session.out),
                                      .health = health_for(own.health),
                                      .motion = static_cast<CrumpleCarMotion>(car_motion(session.world(), id).value()),
                                      .last_hit_by = session.name(own.last_hit_by),
                                      .colour = plain(view.paint_colour.value_or(view.model->paint_colour)),
                                      .lattice_live = own.lattice_live,
                                      .asleep = own.asleep};
    });
}

CrumpleResult crumple_car_teleport(CrumpleCar car, const CrumpleBodyState* state) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const BodyState own = session.in.state(required(state, "state"));
        accept(session.guest ? session.guest->teleport(id, own) : apply_input(session.world(), TeleportInput{id, own}));
    });
}

CrumpleResult crumple_car_set_damage(CrumpleCar car, const CrumpleDamageSettings* damage) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(apply_input(session.world(), DamageInput{id, damage_from(required(damage, "damage"), session.in)}));
    });
}

CrumpleResult crumple_car_set_colour(CrumpleCar car, CrumpleVec3 colour) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(session.world().set_paint_colour(id, numbers(colour, "colour")));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_car_add_force(CrumpleCar car, CrumpleVec3 force_n, CrumpleVec3 point_m) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        session.rigid_bodies();
        accept(
            session.world().add_force(id, session.in.point(force_n, "force_n"), session.in.point(point_m, "point_m")));
    });
}

CrumpleResult crumple_car_set_motion(CrumpleCar car, CrumpleCarMotion motion) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(set_car_motion(session.world(), id, choice(motion, CarMotion::mirrored, "motion")));
    });
}

CrumpleResult crumple_car_move(CrumpleCar car, const CrumplePose* pose, float duration_s) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(
            move_car(session.world(), id, session.in.pose(required(pose, "pose")), number(duration_s, "duration_s")));
    });
}

CrumpleResult crumple_pool_fill(CrumpleWorld world, CrumpleModel model, int32_t spares) {
    return with_world(__func__, world,
                      [&](Session& session) { accept(fill_pool(session.world(), find_model(model), spares)); });
}

CrumpleResult crumple_pool_count(CrumpleWorld world, CrumpleModel model, int32_t* spares) {
    return with_world(__func__, world, [&](Session& session) {
        required(spares, "spares") = pooled_count(session.world(), find_model(model));
    });
}

CrumpleResult crumple_pool_return(CrumpleCar car) {
    return with_car(__func__, car, [](Session& session, CarId id) {
        accept(return_to_pool(session.world(), id));
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_pool_empty(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) { empty_pool(session.world()); });
}
