#include "game/repair_jobs.hpp"

#include "game/words.hpp"

#include <crumple/driving.hpp>
#include <crumple/glass.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

// An end is one ball, and a flank or the roof a row of three.
Status straighten_side(World& world, CarId car, Side side, float duration_s) {
    const std::optional<CarView> view = world.view(car);
    if (!view) return straighten(world, car);
    const Bounds& bounds_m = view->model->bounds_m;
    const Vec3 size_m = bounds_m.size();
    Vec3 centre_m = bounds_m.centre();
    if (side == Side::front || side == Side::rear) {
        centre_m.z = side == Side::front ? bounds_m.high.z : bounds_m.low.z;
        return straighten(world, car, {centre_m, std::max(0.33F * size_m.z, 0.75F * size_m.x), duration_s});
    }
    const float radius_m = std::max(0.2F * size_m.z, 0.6F * size_m.y);
    if (side == Side::roof) {
        centre_m.y = bounds_m.high.y + 0.2F * radius_m;
    } else {
        centre_m.x = side == Side::left ? bounds_m.high.x : bounds_m.low.x;
    }
    for (const float along : {-0.2F, 0.0F, 0.2F}) {
        Status begun = straighten(world, car, {centre_m + Vec3(0, 0, along * size_m.z), radius_m, duration_s});
        if (!begun) return begun;
    }
    return {};
}

} // namespace

std::vector<Offer> faults_of(const World& world, CarId car) {
    std::vector<Offer> faults;
    const std::optional<CarView> view = world.view(car);
    if (!view) return faults;
    const CarModel& model = *view->model;
    const Dashboard dash = dashboard(world, car);
    if (dash.steering_bent) faults.push_back({"Steering bent", {JobKind::straighten_all}});
    if (dash.radiator_leaking) faults.push_back({"Radiator leaking", {JobKind::new_radiator}});
    if (!dash.engine_running) faults.push_back({"Engine dead", {JobKind::new_engine}});
    for (int wheel = 0; wheel < std::ssize(view->wheels); ++wheel) {
        if (view->wheels[wheel].lost) {
            faults.push_back({corner_words(model, wheel) + " wheel torn off", {JobKind::new_wheel, wheel}});
        } else if (view->wheels[wheel].punctured) {
            faults.push_back({corner_words(model, wheel) + " tyre flat", {JobKind::new_tyre, wheel}});
        }
        if (!view->wheels[wheel].jammed) continue;
        const Side end = model.wheels[wheel].centre_m.z > 0 ? Side::front : Side::rear;
        faults.push_back(
            {corner_words(model, wheel) + " wheel jammed", {JobKind::straighten_side, static_cast<int>(end)}});
    }
    for (int pane = 0; pane < std::ssize(view->panes); ++pane) {
        const PaneState state = view->panes[pane].state;
        if (state == PaneState::intact) continue;
        faults.push_back({pane_words(model, pane) + (state == PaneState::cracked ? " cracked" : " broken"),
                          {JobKind::new_pane, pane}});
    }
    for (int lamp = 0; lamp < std::ssize(view->lamps_broken); ++lamp) {
        if (view->lamps_broken[lamp])
            faults.push_back({lamp_words(model, lamp) + " broken", {JobKind::new_lamp, lamp}});
    }
    return faults;
}

std::vector<Offer> offers_for_part(const World& world, CarId car, int part) {
    std::vector<Offer> offers;
    const std::optional<PartStatus> status = part_status(world, car, part);
    if (!status || part == 0) return offers;
    const bool hinged = std::ranges::find(status->joints, JointKind::hinge, &JointStatus::kind) != status->joints.end();
    const PartState state = status->state;
    if (hinged && state == PartState::seated) offers.push_back({"Open", {JobKind::open_part, part}});
    if (hinged && state == PartState::open) offers.push_back({"Shut", {JobKind::shut_part, part}});
    if (state == PartState::hanging || state == PartState::loose)
        offers.push_back({"Refit", {JobKind::refit_part, part}});
    if (state != PartState::loose && state != PartState::gone) offers.push_back({"Drop", {JobKind::detach_part, part}});
    offers.push_back({"New", {JobKind::new_part, part}});
    return offers;
}

Status do_job(World& world, CarId car, const Job& job, float duration_s) {
    switch (job.kind) {
        case JobKind::repair_all:
            return repair_all(world, car);
        case JobKind::straighten_all:
            return straighten(world, car, {.duration_s = duration_s});
        case JobKind::straighten_side:
            return straighten_side(world, car, static_cast<Side>(job.index), duration_s);
        case JobKind::stop_straightening:
            stop_straightening(world, car);
            return {};
        case JobKind::respray:
            return respray(world, car);
        case JobKind::open_part:
            return open_part(world, car, job.index);
        case JobKind::shut_part:
            return shut_part(world, car, job.index);
        case JobKind::detach_part:
            return detach_part(world, car, job.index);
        case JobKind::refit_part:
            return refit_part(world, car, job.index);
        case JobKind::new_part:
            return fit_new_part(world, car, job.index);
        case JobKind::mend_joint:
            return mend_joint(world, car, job.index, job.joint);
        case JobKind::new_pane:
            return replace_pane(world, car, job.index);
        case JobKind::new_wheel:
            return replace_wheel(world, car, job.index);
        case JobKind::new_tyre:
            return replace_tyre(world, car, job.index);
        case JobKind::new_lamp:
            return replace_lamp(world, car, job.index);
        case JobKind::new_radiator:
            return replace_radiator(world, car);
        case JobKind::new_engine:
            return replace_engine(world, car);
    }
    return Error{"there is no such job"};
}

} // namespace crumple::sandbox
