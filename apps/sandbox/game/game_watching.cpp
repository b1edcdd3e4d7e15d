// The part of the game that is only watched and heard: the derby's progress, other cars, and instant replay.
#include "game/game.hpp"

#include <algorithm>

namespace crumple::sandbox {

bool Game::is_out() const {
    return derby() != nullptr && derby()->phase == DerbyPhase::running &&
           derby()->entrants.front().fate != DerbyFate::running;
}

const CarView& Game::watched() const {
    const std::vector<CarView>& cars = frame().cars;
    const auto car = std::ranges::find(cars, watched_, &CarView::id);
    return car != cars.end() ? *car : cars.front();
}

void Game::watch(CarId car) {
    if (std::exchange(watched_, car) != car) cameras.cut();
}

// In a derby the leader is first, and the player's own car last.
void Game::watch_next() {
    std::vector<CarId> order;
    if (derby() != nullptr) {
        for (const int entrant : standings(*derby())) order.push_back(derby()->entrants[entrant].car);
    } else {
        order = world().cars();
    }
    std::erase(order, session_.player());
    if (order.empty()) feed_.say("There is no other car to watch");
    const auto present = std::ranges::find(order, watched_);
    const auto next = present == order.end() ? order.begin() : present + 1;
    watch(next == order.end() ? CarId() : *next);
}

void Game::open_replay() {
    if (is_online()) {
        feed_.say("A shared game has no replay");
    } else if (session_.tape().end_s() == session_.tape().start_s()) {
        feed_.say("There is nothing to replay yet");
    } else {
        replay_.emplace(session_.tape(), watched().id);
        replay_frame_ = session_.tape().frame_at(replay_->time_s());
        cameras.cut();
    }
}

void Game::close_replay() {
    if (!replay_) return;
    replay_.reset();
    replay_frame_ = {};
    cameras.cut();
}

bool Game::perform_in_replay(Action action) {
    switch (action) {
        case Action::pause:
            replay_->toggle_pause();
            return true;
        case Action::single_step:
            replay_->step(world().tick_s());
            return true;
        case Action::slow_motion:
            replay_->slow_motion = (replay_->slow_motion + 1) % static_cast<int>(slow_motion_divisors.size());
            return true;
        case Action::replay:
        case Action::back:
            close_replay();
            return true;
        case Action::set_upright:
            close_replay();
            return false;
        default:
            return false;
    }
}

void Game::run_replay(const Controls& controls, double elapsed_s) {
    const bool handbrake = controls.handbrake > 0;
    if (handbrake && !had_handbrake_) replay_->toggle_pause();
    // A wheel that is still turned from the driving must not wind the tape.
    may_wind_ = may_wind_ || controls.steer == 0;
    heard_.events = replay_->advance(elapsed_s, may_wind_ ? controls.steer : 0);
    heard_.readings = session_.tape().readings_at(replay_->time_s());
    heard_.time_scale = replay_->is_paused() ? 0 : 1 / static_cast<float>(slow_motion_divisors[replay_->slow_motion]);
    replay_frame_ = session_.tape().frame_at(replay_->time_s());
}

void Game::place_listener() {
    const Camera& camera = cameras.camera();
    heard_.listener = {camera.position_m, glm::normalize(camera.target_m - camera.position_m), camera.up,
                       cameras.mode() == CameraMode::free ? Vec3(0) : watched().velocity_mps};
}

} // namespace crumple::sandbox
