#include "game/session.hpp"

#include "game/interpolation.hpp"

#include <crumple/paint.hpp>
#include <crumple/parts.hpp>

#include <algorithm>
#include <thread>

namespace crumple::sandbox {
namespace {

constexpr unsigned most_threads = 4;
// A tick's length is rounded to single precision, so that whole frames must not fall a hair short of it.
constexpr double whole_tick = 1 - 1e-3;
constexpr float lost_falling_mps = 70;
constexpr float ground_search_m = 40;
constexpr float standing_gap_m = 0.03F;
constexpr int most_nudges = 8;
constexpr float probe_radius_m = 0.2F;
constexpr float widest_pole_m = 1.2F;
constexpr Vec3 up(0, 1, 0);

// Facing as nearly along the car as the ground allows.
Quat standing_rotation(Quat rotation, Vec3 ground_normal) {
    Vec3 left = glm::cross(ground_normal, rotation * Vec3(0, 0, 1));
    if (glm::length(left) < 0.1F) left = glm::cross(ground_normal, rotation * up); // it stands on its nose or tail
    left = glm::normalize(left);
    return glm::quat_cast(Mat3(left, ground_normal, glm::cross(left, ground_normal)));
}

} // namespace

Session::Session(std::unique_ptr<Simulation> simulation, std::unique_ptr<Company> company, CarDef start)
    : simulation_(std::move(simulation)),
      company_(std::move(company)),
      start_(std::move(start)),
      player_(is_guest() ? company_->given_car() : cars().front()),
      earlier_(capture()),
      later_(earlier_) {
    simulation_->release(player());
    // Otherwise the first crash would stutter. A model whose paint cannot be marked is still good to drive.
    std::ignore = prepare_paint(world(), player());
    tape_->record(later_, {}, {});
}

Result<Session> Session::create(const Scene& scene, const PlayOptions& options) {
    const unsigned threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, most_threads);
    const SimulationDef def{.threads = static_cast<int>(threads)};
    auto simulation =
        options.join.empty() ? Simulation::create(scene, def) : Simulation::create(online::level_of(scene), def);
    if (!simulation) return simulation.error();
    Result<std::unique_ptr<Company>> company = std::unique_ptr<Company>();
    if (options.host || !options.join.empty()) company = Company::open(**simulation, scene, options);
    if (!company) return company.error();
    return Session(*std::move(simulation), *std::move(company), scene.cars.front().def);
}

Frame Session::capture() const {
    Frame frame = simulation_->frame();
    const auto own = std::ranges::find(frame.cars, player_, &CarView::id);
    std::rotate(frame.cars.begin(), own, own + 1);
    return frame;
}

// All of the sandbox counts on a player's car, so a guest whose car is taken away gets a local one.
void Session::take_given_car() {
    if (const CarId given = company_->given_car()) player_ = given;
    if (!world().status(player_)) player_ = *world().add_car(start_);
}

void Session::tick(const Controls& controls, std::vector<Event>& events) {
    // At every tick, since a derby takes them away while the car must stand.
    set_controls(world(), player(), controls);
    if (company_) company_->before_tick(controls);
    if (is_guest()) take_given_car();
    hit_log_.carry_on(world());
    simulation_->step();
    if (company_) company_->after_tick();
    for (const Event& event : world().events()) {
        if (event.car == player()) hit_log_.note(world(), event);
    }
    events.insert(events.end(), world().events().begin(), world().events().end());
    earlier_ = std::exchange(later_, capture());
    if (!company_) tape_->record(later_, world().events(), sound::take_readings(world()));
    const bool fell_off_the_edge = world().status(player())->state.velocity_mps.y < -lost_falling_mps;
    if (fell_off_the_edge && !is_guest()) place_player(start_.state.pose);
}

std::vector<Event> Session::advance(double elapsed_s, const Controls& controls) {
    std::vector<Event> events;
    const double tick_s = world().tick_s();
    unspent_s_ += elapsed_s;
    while (unspent_s_ >= whole_tick * tick_s) {
        unspent_s_ -= tick_s;
        tick(controls, events);
    }
    return events;
}

std::vector<Event> Session::step(const Controls& controls) {
    std::vector<Event> events;
    tick(controls, events);
    unspent_s_ = world().tick_s();
    return events;
}

Frame Session::frame() const {
    Frame frame = blend(earlier_, later_, std::max(0.0F, static_cast<float>(unspent_s_ / world().tick_s())));
    // Paint can change between ticks.
    frame.cars.front().paint_colour = world().view(player())->paint_colour;
    return frame;
}

void Session::show_at_once() {
    earlier_ = later_ = capture();
}

std::optional<float> Session::scenery_distance_m(Vec3 from_m, Vec3 travel_m) const {
    std::vector<BodyId> of_cars;
    for (const CarView& car : later_.cars) {
        of_cars.push_back(world().status(car.id)->body);
        for (int part = 1; part < std::ssize(car.parts); ++part)
            of_cars.push_back(part_status(world(), car.id, part)->body);
    }
    const std::optional<RayHit> hit = simulation_->host().cast_ray(
        from_m, travel_m, [&](BodyId body) { return std::ranges::find(of_cars, body) == of_cars.end(); });
    if (!hit) return std::nullopt;
    return hit->fraction * glm::length(travel_m);
}

std::optional<Pose> Session::standing_pose() const {
    const CarStatus car = *world().status(player());
    const Vec3 centre_m = car.state.pose.to_world(car.mass.centre_m);
    const auto ground_under = [&](Vec3 point_m) {
        return simulation_->host().cast_wheel(
            {car.body, {point_m}, -ground_search_m * up, probe_radius_m, probe_radius_m});
    };
    const std::optional<WheelHit> ground = ground_under(centre_m);
    if (!ground) return std::nullopt;

    Pose pose{ground->point_m, standing_rotation(car.state.pose.rotation, ground->normal)};
    float lift_m = 0;
    for (const Wheel& wheel : later_.cars.front().model->wheels) {
        const auto hit = ground_under(pose.to_world(wheel.centre_m + wheel.radius_m * up));
        if (hit) lift_m = std::max(lift_m, pose.to_local(hit->point_m).y);
    }
    pose.position_m += (lift_m + standing_gap_m) * ground->normal;
    return pose;
}

// A car that lay against a wall may be inside it once upright, and is then nudged out.
void Session::place_player(Pose pose) {
    std::vector<Approach> approaches;
    for (int nudge = 0; nudge < most_nudges && world().teleport(player(), {pose}); ++nudge) {
        simulation_->host().find_approaches(world().status(player())->body, world().tick_s(), approaches);
        const auto deepest = std::ranges::max_element(approaches, {}, &Approach::depth_m);
        if (deepest == approaches.end() || deepest->depth_m <= 0) break;
        pose.position_m += (deepest->depth_m + standing_gap_m) * deepest->normal;
    }
    later_ = capture();
    earlier_.cars.front() = later_.cars.front();
}

void Session::set_upright() {
    place_player(standing_pose().value_or(start_.state.pose));
}

float Session::clear_share(Vec3 from_m, Vec3 to_m) const {
    const Vec3 across = glm::cross(to_m - from_m, up);
    const Vec3 aside_m = glm::length(across) > 0 ? glm::normalize(across) * (widest_pole_m / 2) : Vec3(0);
    const BodyId own_body = world().status(player())->body;
    float share = 0;
    for (const Vec3 start_m : {from_m - aside_m, from_m, from_m + aside_m}) {
        const auto hit =
            simulation_->host().cast_wheel({own_body, {start_m}, to_m - from_m, probe_radius_m, probe_radius_m});
        if (!hit || hit->ground_inverse_mass > 0) return 1;
        share = start_m == from_m ? hit->fraction : share;
    }
    return share;
}

} // namespace crumple::sandbox
