// One run of a scene, with the player in its first car, or in the one that a server gives.
#pragma once

#include "game/company.hpp"
#include "game/hit_log.hpp"
#include "game/tape.hpp"

#include <crumple/scene.hpp>

namespace crumple::sandbox {

class Session {
public:
    // The scene must have a car. The options say whether to host or to join.
    static Result<Session> create(const Scene& scene, const PlayOptions& options = {});

    // Runs the ticks that fall due in `elapsed_s`, with these controls held. Returns their events.
    std::vector<Event> advance(double elapsed_s, const Controls& controls);
    // Runs one tick, which `frame` then shows exactly.
    std::vector<Event> step(const Controls& controls);
    // Blended between the last two ticks. The player's car is first.
    Frame frame() const;
    // Shows what has been done to the world since the last tick, without waiting for the next.
    void show_at_once();

    // Stands the player's car on its wheels where it is, or at the start if there is no ground there.
    void set_upright();
    // The share of the way between two points that is free of walls and ground. Poles and loose things do not count.
    float clear_share(Vec3 from_m, Vec3 to_m) const;
    // To the first thing on the way that is no car or part of one.
    std::optional<float> scenery_distance_m(Vec3 from_m, Vec3 travel_m) const;

    HitLog& hit_log() { return hit_log_; }
    const HitLog& hit_log() const { return hit_log_; }
    World& world() { return simulation_->world(); }
    const World& world() const { return simulation_->world(); }
    // In the scene's order.
    const std::vector<CarId>& cars() const { return simulation_->cars(); }
    const DerbyState* derby() const { return simulation_->derby(); }
    // Only of a game that is played alone.
    const Tape& tape() const { return *tape_; }
    CarId player() const { return player_; }
    // Null when playing alone.
    Company* company() const { return company_.get(); }
    bool is_guest() const { return company_ && company_->is_guest(); }

private:
    Session(std::unique_ptr<Simulation> simulation, std::unique_ptr<Company> company, CarDef start);
    void tick(const Controls& controls, std::vector<Event>& events);
    void take_given_car();
    Frame capture() const;
    std::optional<Pose> standing_pose() const;
    void place_player(Pose pose);

    std::unique_ptr<Simulation> simulation_;
    std::unique_ptr<Company> company_;
    CarDef start_;
    CarId player_;
    Frame earlier_;
    Frame later_;
    HitLog hit_log_;
    std::unique_ptr<Tape> tape_ = std::make_unique<Tape>(); // a replay points to it
    double unspent_s_ = 0;
};

} // namespace crumple::sandbox
