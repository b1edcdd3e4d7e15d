// A replay. Most of one is a car and a snapshot, which have their own targets, so an input without the signature is
// only the list of ticks, and follows a sound start.
#include "fuzz/targets/inputs.hpp"
#include "fuzz/targets/toy_world.hpp"

#include <crumple/driving.hpp>
#include <crumple/replay.hpp>

namespace crumple::test {
namespace {

constexpr std::uint64_t most_ticks_played = 8;
constexpr std::size_t tick_count_bytes = 4;

template <class Play>
Bytes recording_of(const Play& play) {
    ToyWorld toys;
    const CarId car = or_fail(toys.add_car());
    const BodyId gate = or_fail(toys.host.add_body({Box{}, {{{-3, 0.5F, 0}}}, Motion::kinematic}));
    or_fail(start_recording(toys.world, toys.host));
    play(toys, car, gate);
    return or_fail(encode_replay(toys.world));
}

FuzzInput replay_start() {
    static const Bytes no_ticks = recording_of([](ToyWorld&, CarId, BodyId) {});
    return FuzzInput(no_ticks).first(no_ticks.size() - tick_count_bytes);
}

void drive_by_hand(ToyWorld& toys, CarId car, BodyId gate) {
    World& world = toys.world;
    or_fail(apply_input(world, TeleportInput{car, {{{0, 0, -2}}, {0, 0, 5}}}));
    or_fail(apply_input(world, BodyInput{gate, {{{-1.4F, 0.5F, -2}}, {3, 0, 0}}}));
    set_controls(world, car, {.throttle = 1, .steer = -0.5F});
    or_fail(world.add_force(car, {100, 200, 300}, {0.5F, 1, 0.5F}));
    toys.play(2);
}

void tune(ToyWorld& toys, CarId car, BodyId /*gate*/) {
    or_fail(apply_input(toys.world, HandlingInput{car, handling_for(*toy_model(), HandlingPreset::drift)}));
    toys.play(2);
}

void blow_up_and_mend(ToyWorld& toys, CarId car, BodyId /*gate*/) {
    or_fail(apply_input(toys.world, BlastDef{.point_m = {2, 0.1F, 1}, .radius_m = 1}));
    toys.play(1);
    or_fail(apply_input(toys.world, StraightenInput{car, {{0, 0.5F, 1.5F}, 2, 0.5F}}));
    or_fail(apply_input(toys.world, CarInput{car, CarAction::fit_new_part, 1}));
    toys.play(1);
}

void add_unannounced(ToyWorld& toys, CarId /*car*/, BodyId /*gate*/) {
    or_fail(toys.add_car(toy_model(), DamageModel::swap));
    toys.play(1);
}

std::vector<Bytes> replay_seeds() {
    std::vector<Bytes> seeds{recording_of([](ToyWorld& toys, CarId car, BodyId) { toys.wreck(car); })};
    for (const auto play : {drive_by_hand, tune, blow_up_and_mend, add_unannounced})
        seeds.push_back(recording_of(play));
    for (Bytes& seed : seeds) seed.erase(seed.begin(), seed.begin() + std::ssize(replay_start()));
    seeds.push_back(recording_of(drive_by_hand));
    return seeds;
}

bool run_replay(FuzzInput input) {
    const Result<Replay> replay =
        Replay::decode(resealed(joined(starts_with(input, "CRUMP") ? FuzzInput() : replay_start(), input)));
    if (!replay) return false;
    ToyWorld toys;
    if (!replay->rewind(toys.world, toys.host)) return false;
    // `Replay::play` would stop at the first hash that differs.
    for (std::uint64_t tick = 0; tick < std::min(replay->tick_count(), most_ticks_played); ++tick) {
        if (!replay->play_tick(toys.world, toys.host, tick)) return false;
    }
    toys.play(0);
    return true;
}

} // namespace

const FuzzTarget replay_target{"replay", replay_seeds, run_replay, change_binary_number};

} // namespace crumple::test
