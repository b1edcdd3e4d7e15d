#include "capi/session.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/hits.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/replay.hpp>

#include <algorithm>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_PART_STATE_GONE == static_cast<int>(PartState::gone));
static_assert(CRUMPLE_PANE_STATE_SHATTERED == static_cast<int>(PaneState::shattered));
static_assert(CRUMPLE_ACTION_OPEN_PART == static_cast<int>(CarAction::open_part));
static_assert(CRUMPLE_ACTION_REPLACE_LAMP == static_cast<int>(CarAction::replace_lamp));
static_assert(CRUMPLE_ACTION_REPAIR_ALL == static_cast<int>(CarAction::repair_all));

namespace {

void check_index(const CarModel& model, CrumpleAction action, int32_t index) {
    if (action <= CRUMPLE_ACTION_FIT_NEW_PART) {
        element(model.parts, index, "the part");
    } else if (action <= CRUMPLE_ACTION_REPLACE_PANE) {
        element(model.panes, index, "the pane");
    } else if (action <= CRUMPLE_ACTION_REPLACE_WHEEL) {
        element(model.wheels, index, "the wheel");
    } else if (action == CRUMPLE_ACTION_REPLACE_LAMP) {
        element(model.lamps, index, "the lamp");
    }
}

} // namespace

CrumpleResult crumple_car_parts(CrumpleCar car, CrumplePartStatus* parts, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarView view = session.world().view(id).value();
        give_items(parts, capacity, count, count_of(view.model->parts), [&](int32_t part) {
            const PartStatus own = part_status(session.world(), id, part).value_or(PartStatus{});
            const Pose pose = view.parts.empty() ? view.pose : view.pose * view.parts[part].pose;
            const auto holding = static_cast<int32_t>(std::ranges::count(own.joints, true, &JointStatus::holds));
            return CrumplePartStatus{static_cast<CrumplePartState>(own.state), session.out.pose(pose), own.open_rad,
                                     holding, own.body.value};
        });
    });
}

CrumpleResult crumple_car_panes(CrumpleCar car, CrumplePaneStatus* panes, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarView view = session.world().view(id).value();
        give_items(panes, capacity, count, count_of(view.model->panes), [&](int32_t pane) {
            const PaneView own = view.panes.empty() ? PaneView{} : view.panes[pane];
            return CrumplePaneStatus{static_cast<CrumplePaneState>(own.state), session.out.point(own.crack_m),
                                     own.crazing};
        });
    });
}

CrumpleResult crumple_car_broken_lamps(CrumpleCar car, CrumpleBool* broken, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarView view = session.world().view(id).value();
        give_items(broken, capacity, count, count_of(view.model->lamps),
                   [&](int32_t lamp) { return lamp < std::ssize(view.lamps_broken) && view.lamps_broken[lamp]; });
    });
}

CrumpleResult crumple_car_sockets(CrumpleCar car, CrumplePose* poses, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CarView view = session.world().view(id).value();
        give_list(poses, capacity, count, view.model->sockets,
                  [&](const Socket& socket) { return session.out.pose(socket_pose(view, socket)); });
    });
}

CrumpleResult crumple_world_limit_loose_parts(CrumpleWorld world, float lifetime_s, int32_t most) {
    return with_world(__func__, world, [&](Session& session) {
        LoosePartLimits limits;
        if (number(lifetime_s, "lifetime_s") >= 0) limits.lifetime_s = lifetime_s;
        if (most >= 0) limits.most = most;
        accept(limit_loose_parts(session.world(), limits));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_car_act(CrumpleCar car, CrumpleAction action, int32_t index) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        check_range(action, CRUMPLE_ACTION_OPEN_PART, CRUMPLE_ACTION_REPAIR_ALL, "action");
        check_index(*session.world().view(id).value().model, action, index);
        accept(apply_input(session.world(), CarInput{id, static_cast<CarAction>(action), index}));
    });
}

CrumpleResult crumple_default_straighten_def(CrumpleStraightenDef* def) {
    return guarded(__func__, [&] { required(def, "def") = {.radius_m = -1}; });
}

CrumpleResult crumple_car_straighten(CrumpleCar car, const CrumpleStraightenDef* def) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleStraightenDef& given = required(def, "def");
        const StraightenDef own{session.in.point(given.centre_m, "centre_m"),
                                session.in.optional_length(given.radius_m, "radius_m").value_or(infinity),
                                number(given.duration_s, "duration_s")};
        accept(apply_input(session.world(), StraightenInput{id, own}));
    });
}

CrumpleResult crumple_default_hit_def(CrumpleWorld world, CrumpleHitDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const HitDef own;
        required(def, "def") = {
            .energy_j = own.energy_j, .shear = own.shear, .radius_m = session.out.length(own.radius_m)};
    });
}

CrumpleResult crumple_car_hit(CrumpleCar car, const CrumpleHitDef* def) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleHitDef& given = required(def, "def");
        HitDef own{.point_m = session.in.point(given.point_m, "point_m"),
                   .energy_j = number(given.energy_j, "energy_j"),
                   .shear = number(given.shear, "shear"),
                   .radius_m = session.in.length(given.radius_m, "radius_m")};
        const Vec3 direction = session.in.direction(given.direction, "direction");
        if (direction != Vec3(0)) own.direction = direction;
        accept(apply_hit(session.world(), id, own));
    });
}

CrumpleResult crumple_default_blast_def(CrumpleWorld world, CrumpleBlastDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const BlastDef own;
        required(def, "def") = {.radius_m = session.out.length(own.radius_m), .strength = own.strength};
    });
}

CrumpleResult crumple_world_blast(CrumpleWorld world, const CrumpleBlastDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const CrumpleBlastDef& given = required(def, "def");
        const BlastDef own{session.in.point(given.point_m, "point_m"), session.in.length(given.radius_m, "radius_m"),
                           number(given.strength, "strength")};
        accept(apply_input(session.world(), own));
    });
}

CrumpleResult crumple_default_mark(CrumpleWorld world, CrumpleMark* mark) {
    return with_world(__func__, world, [&](Session& session) {
        const PaintMark own;
        required(mark, "mark") = {.outward = session.out.direction(own.outward),
                                  .slide = session.out.direction(own.slide),
                                  .radius_m = session.out.length(own.radius_m),
                                  .strength = own.strength,
                                  .scuff = own.scuff};
    });
}

CrumpleResult crumple_car_add_mark(CrumpleCar car, const CrumpleMark* mark) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleMark& given = required(mark, "mark");
        accept(add_mark(session.world(), id,
                        {.kind = given.is_scrape != 0 ? MarkKind::scrape : MarkKind::impact,
                         .variant = given.variant,
                         .centre_m = session.in.point(given.centre_m, "centre_m"),
                         .outward = session.in.direction(given.outward, "outward"),
                         .slide = session.in.direction(given.slide, "slide"),
                         .radius_m = session.in.length(given.radius_m, "radius_m"),
                         .strength = number(given.strength, "strength"),
                         .scuff = number(given.scuff, "scuff")}));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_car_prepare_paint(CrumpleCar car) {
    return with_car(__func__, car, [](Session& session, CarId id) { accept(prepare_paint(session.world(), id)); });
}

CrumpleResult crumple_world_scrapes(CrumpleWorld world, CrumpleScrape* scrapes, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        give_list(scrapes, capacity, count, ongoing_scrapes(session.world()), [&](const Scrape& own) {
            return CrumpleScrape{session.name(own.car),
                                 own.part,
                                 session.out.point(own.point_m),
                                 session.out.direction(own.normal),
                                 session.out.point(own.slide_mps),
                                 own.severity};
        });
    });
}
