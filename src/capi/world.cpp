#include "capi/session.hpp"

#include <crumple/budget.hpp>
#include <crumple/origin.hpp>
#include <crumple/replay.hpp>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_EVENT_TYPE_CRATER == static_cast<int>(EventType::crater));
static_assert(CRUMPLE_BODY_KIND_VEHICLE == static_cast<int>(BodyKind::vehicle));

CrumpleResult crumple_world_step(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) {
        if (session.guest) {
            session.guest->step();
        } else {
            session.world().step();
        }
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_world_advance(CrumpleWorld world, double elapsed_s, int32_t* ticks) {
    return with_world(__func__, world, [&](Session& session) {
        int32_t& taken = required(ticks, "ticks");
        if (session.guest)
            refuse(CRUMPLE_RESULT_UNSUPPORTED, "a damage-only world takes one step for each of the game's");
        if (seconds(elapsed_s, "elapsed_s") < 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "elapsed_s is negative");
        taken = session.world().advance(elapsed_s);
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_world_clock(CrumpleWorld world, CrumpleClock* clock) {
    return with_world(__func__, world, [&](Session& session) {
        const World& own = session.world();
        required(clock, "clock") = {own.time_s(), own.tick_s(), own.tick_progress()};
    });
}

CrumpleResult crumple_world_events(CrumpleWorld world, CrumpleEvent* events, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        const std::span<const Event> own = session.guest ? session.guest->events() : session.world().events();
        give_list(events, capacity, count, own, [&](const Event& event) {
            return CrumpleEvent{.time_s = event.time_s,
                                .type = static_cast<CrumpleEventType>(event.type),
                                .car = session.name(event.car),
                                .index = event.index,
                                .part = event.part,
                                .point_m = session.out.point(event.point_m),
                                .normal = session.out.direction(event.normal),
                                .other_car = session.name(event.other_car),
                                .other_body = event.other_body.value,
                                .striker = session.name(event.striker),
                                .closing_speed_mps = session.out.length(event.closing_speed_mps),
                                .slide_speed_mps = session.out.length(event.slide_speed_mps),
                                .energy_j = event.energy_j,
                                .is_old = event.is_old};
        });
    });
}

CrumpleResult crumple_world_cars(CrumpleWorld world, CrumpleCar* cars, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        give_list(cars, capacity, count, session.world().cars(), [&](CarId car) { return session.name(car); });
    });
}

CrumpleResult crumple_world_hash(CrumpleWorld world, uint64_t* hash) {
    return with_world(__func__, world,
                      [&](Session& session) { required(hash, "hash") = session.world().state_hash(); });
}

CrumpleResult crumple_world_lattice_counts(CrumpleWorld world, CrumpleLatticeCounts* counts) {
    return with_world(__func__, world, [&](Session& session) {
        const LatticeCounts own = lattice_counts(session.world());
        required(counts, "counts") = {own.live, own.over_budget, own.fallback_hits};
    });
}

CrumpleResult crumple_world_shift_origin(CrumpleWorld world, CrumpleVec3 new_origin_m, CrumpleBool game_moved_bodies) {
    return with_world(__func__, world, [&](Session& session) {
        const Vec3 origin_m = session.in.point(new_origin_m, "new_origin_m");
        if (session.guest) return accept(session.guest->shift_origin(origin_m));
        if (game_moved_bodies != 0 && session.pieces)
            refuse(CRUMPLE_RESULT_UNSUPPORTED, "in a Jolt world it is Crumple that moves the bodies");
        accept(shift_origin(session.world(), origin_m,
                            game_moved_bodies != 0 ? MovedBodies::by_game : MovedBodies::by_crumple));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_body_set_kind(CrumpleWorld world, uint32_t body, CrumpleBodyKind kind) {
    return with_world(__func__, world, [&](Session& session) {
        session.world().set_body_kind(session.find_body(body), choice(kind, BodyKind::vehicle, "kind"));
        note_outside_change(session.world());
    });
}
