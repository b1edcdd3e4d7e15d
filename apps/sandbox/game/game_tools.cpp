// The part of the game that the garage and tuning panels and the mouse drive.
#include "game/game.hpp"

#include "game/picking.hpp"

#include <crumple/repair.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float farthest_click_m = 300;
constexpr float lattice_range_m = 16;
constexpr Vec3 first_zone_size_m(0.8F);

} // namespace

bool Game::accept(const Status& status) {
    if (!status) error = status.error().message;
    return static_cast<bool>(status);
}

void Game::use_tool(Vec2 place) {
    const ToolSettings& tools = settings.tools;
    if (tools.chosen == Tool::none || replay_ || is_for_the_server()) return;
    const Ray ray = ray_through(cameras.camera(), place);
    const std::optional<float> scenery_m = session_.scenery_distance_m(ray.from_m, ray.direction * farthest_click_m);
    std::optional<CarPick> pick = pick_in(frame_, ray);
    if (pick && scenery_m && *scenery_m < pick->distance_m) pick.reset();
    if (!pick && (tools.chosen != Tool::blast || !scenery_m)) {
        feed_.say(tools.chosen == Tool::blast ? "Click on something nearer" : "Click on a car");
        return;
    }
    World& world = session_.world();
    if (tools.chosen == Tool::blast) {
        BlastDef def = tools.blast;
        def.point_m = ray.from_m + ray.direction * (pick ? pick->distance_m : *scenery_m);
        const Result<CraterOutcome> outcome = blast(world, def);
        if (!outcome) error = outcome.error().message;
        if (outcome && !outcome->dug) feed_.say("Blast: the ground there does not break");
    } else if (tools.chosen == Tool::straighten) {
        accept(straighten(world, pick->car, {pick->undamaged_m, tools.straighten_radius_m, tools.straighten_s}));
    } else {
        // The picture is up to a tick behind the world, so the hit is carried over in the frame of what it lands on.
        const auto frame_of_part = [&](const CarView& car) {
            return pick->part < std::ssize(car.parts) ? car.pose * car.parts[pick->part].pose : car.pose;
        };
        const Pose seen = frame_of_part(*std::ranges::find(frame_.cars, pick->car, &CarView::id));
        HitDef hit = tools.hit;
        hit.point_m = seen.to_local(ray.from_m + ray.direction * pick->distance_m);
        hit.direction = glm::conjugate(seen.rotation) * ray.direction;
        accept(session_.hit_log().fire(world, pick->car, hit, frame_of_part(*world.view(pick->car))));
    }
    if (settings.paused) ++steps_due_;
}

void Game::order(const Job& job) {
    if (is_for_the_server()) return;
    close_replay();
    error.clear();
    if (!accept(do_job(session_.world(), session_.player(), job, settings.tools.straighten_s))) return;
    if (job.kind == JobKind::repair_all) {
        forget_hits();
        feed_ = {};
        feed_.say("As good as new");
    }
    session_.show_at_once();
}

void Game::same_hits_again() {
    if (is_for_the_server()) return;
    close_replay();
    accept(session_.hit_log().replay(session_.world()));
    session_.show_at_once();
    feed_ = {};
    settings.paused = false;
}

void Game::forget_hits() {
    session_.hit_log() = {};
}

void Game::add_zone(ZoneDef def) {
    if (is_for_the_server()) return;
    const std::vector<LoggedHit>& hits = hit_log().hits();
    const auto last = std::ranges::find(hits.rbegin(), hits.rend(), session_.player(), &LoggedHit::car);
    const Bounds& bounds_m = player().model->bounds_m;
    const Vec3 centre_m = last != hits.rend() ? last->hit.point_m : Vec3(0, bounds_m.centre().y, bounds_m.high.z);
    std::visit([&](auto& zone) { zone.box = {{centre_m}, first_zone_size_m}; }, def);
    const Result<ZoneId> added = crumple::add_zone(session_.world(), session_.player(), def);
    if (!added) error = added.error().message;
    settings.show_zones = true;
}

void Game::change_zone(ZoneId zone, const std::optional<ZoneDef>& def) {
    World& world = session_.world();
    accept(def ? set_zone(world, session_.player(), zone, *def) : remove_zone(world, session_.player(), zone));
}

void Game::carry_zones_to(Session& next) {
    World& world = next.world();
    while (!zones_of(world, next.player()).empty()) {
        if (!accept(remove_zone(world, next.player(), zones_of(world, next.player()).back().id))) return;
    }
    for (const Zone& zone : zones_of(session_.world(), session_.player())) {
        const Result<ZoneId> added = crumple::add_zone(world, next.player(), zone.def);
        if (!added) error = added.error().message;
    }
}

std::vector<DebugLine> Game::overlays() {
    std::vector<DebugLine> lines;
    const Vec3 eye_m = cameras.camera().position_m;
    // The tape has only shapes, so a replay shows the lattice without its loads, and no other view.
    if (settings.show_sections && !replay_) section_lines_.add(world(), player(), eye_m, lines);
    for (const CarView& car : frame().cars) {
        if (car.id != player().id && glm::distance(car.pose.position_m, eye_m) > lattice_range_m) continue;
        if (settings.show_lattice) {
            const std::vector<DebugLine> own =
                replay_ ? lattice_lines(car) : lattice_lines(car, world().link_states(car.id));
            lines.insert(lines.end(), own.begin(), own.end());
        }
        if (replay_) continue;
        if (settings.show_zones) add_zone_lines(world(), car, lines);
        if (settings.show_hits) add_hit_lines(hit_log().hits(), car, lines);
    }
    return lines;
}

} // namespace crumple::sandbox
