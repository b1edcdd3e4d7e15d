// Each check passes a sound crash, and catches a fault that is put into one.
#include "scene/sweep/referee.hpp"
#include "lattice/volume_guard.hpp"
#include "stock_sweep.hpp"
#include "world/world_state.hpp"

#include <crumple/driving.hpp>
#include <crumple/parts.hpp>

namespace crumple::test {
namespace {

using sweep::Check;

// A sedan at 20 km/h.
class Meddled {
public:
    explicit Meddled(Scenario scenario)
        : staging(sweep::stage_crash(stock_sweep({"sedan"}), {.scenario = scenario, .speed_kmh = 20})),
          simulation(or_fail(sweep::set_up(staging, kinds_))),
          referee(staging, *simulation, outcome) {}

    World& world() const { return simulation->world(); }
    Car& car(int index = 0) const { return *WorldState::of(world()).cars[index]; }

    void tick() {
        sweep::play_tick(staging, *simulation);
        referee.observe();
    }
    void play_out() {
        while (!referee.is_over()) tick();
    }
    void move_car(const BodyState& state) {
        ASSERT_TRUE(world().teleport(car().id, state));
        referee.observe();
    }
    std::string failures() {
        referee.conclude();
        return outcome.failures();
    }

private:
    sweep::KnownKinds kinds_;

public:
    sweep::Outcome outcome;
    sweep::Staging staging;
    std::unique_ptr<Simulation> simulation;
    sweep::Referee referee;
};

TEST(Referee, PassesTheCrashesThatTheOtherTestsSpoil) {
    for (const Scenario scenario : {Scenario::wall, Scenario::pole, Scenario::two_cars}) {
        Meddled crash(scenario);
        crash.play_out();
        EXPECT_EQ(crash.failures(), "");
        EXPECT_GT(crash.outcome.crush_m, 0);
    }
}

TEST(Referee, CatchesAStateThatIsNotFinite) {
    Meddled crash(Scenario::wall);
    crash.car().state.spin_radps.y = std::numeric_limits<float>::quiet_NaN();
    crash.referee.observe();
    EXPECT_TRUE(crash.referee.is_over());
    crash.referee.conclude();
    EXPECT_TRUE(crash.outcome.fails(Check::finite));
}

TEST(Referee, CatchesEnergyThatComesBackAfterTheCrash) {
    for (const float percent : {0.5F, 2.0F}) {
        Meddled crash(Scenario::wall);
        const double start_j = crash.referee.energy().energy_j();
        crash.play_out();
        BodyState state = crash.car().state;
        state.velocity_mps.z = -std::sqrt(2 * percent / 100 * static_cast<float>(start_j) / crash.car().mass.mass_kg);
        crash.move_car(state);
        crash.referee.conclude();
        EXPECT_NEAR(crash.outcome.energy_gain_percent, percent, 0.4);
        EXPECT_EQ(crash.outcome.fails(Check::energy), percent > 1);
    }
}

TEST(Referee, CatchesACarThatIsBehindAWallOrUnderTheGround) {
    for (const Vec3 place_m : {Vec3(0, 0, 50), Vec3(0, -50, 0)}) {
        Meddled crash(Scenario::wall);
        crash.move_car({{place_m}});
        EXPECT_TRUE(crash.outcome.fails(Check::tunnelling));
    }
}

TEST(Referee, CatchesAPoleThatIsInsideACar) {
    Meddled crash(Scenario::pole);
    crash.move_car({{*crash.staging.pole_foot_m}});
    EXPECT_GT(crash.outcome.sunk_m, 0.3F);
    EXPECT_TRUE(crash.outcome.fails(Check::tunnelling));
}

TEST(Referee, CatchesACarThatIsInsideAnother) {
    Meddled crash(Scenario::two_cars);
    crash.move_car({{crash.car(1).state.pose.position_m - Vec3(0, 0, 2)}, {0, 0, 5}});
    EXPECT_LT(crash.outcome.sunk_m, sweep::deepest_sinking_m);
    EXPECT_TRUE(crash.outcome.fails(Check::tunnelling));
}

TEST(Referee, CatchesAPartThatIsUnderTheGround) {
    Meddled crash(Scenario::kerb);
    ASSERT_TRUE(detach_part(crash.world(), crash.car().id, find_part(*stock_car(), "door_front_left")));
    for (int tick = 0; tick < 3; ++tick) crash.tick();
    ASSERT_EQ(crash.referee.energy().loose_parts().size(), 1U);
    EXPECT_FALSE(crash.outcome.fails(Check::tunnelling));
    crash.simulation->host().set_state(crash.referee.energy().loose_parts()[0], {{{0, -10, 0}}});
    crash.referee.observe();
    EXPECT_TRUE(crash.outcome.fails(Check::tunnelling));
}

TEST(Referee, CatchesACellThatIsInsideOut) {
    Meddled crash(Scenario::wall);
    while (!crash.car().live) crash.tick();
    lattice::Lattice& lattice = *crash.car().lattice;
    for (int node = 0; node < lattice.structure->node_count; ++node)
        lattice.position_m.set(node, lattice.position_m[node] * Vec3(-1, 1, 1));
    // A tick in which the guard mends nothing.
    lattice::VolumeGuard guard;
    guard.start_tick(lattice, lattice::choose_kernels(true));
    guard.finish_tick();
    crash.referee.conclude();
    EXPECT_TRUE(crash.outcome.fails(Check::inversion));
}

TEST(Referee, CatchesASpike) {
    Meddled crash(Scenario::wall);
    crash.play_out();
    std::vector<Vec3> shape_m = crash.car().shape_m;
    const LatticeModel& model = stock_car()->lattice;
    shape_m[model.index({model.size.x / 2, model.size.y - 1, model.size.z / 2})].y += 2;
    crash.car().reshape(crash.simulation->host(), shape_m, false);
    EXPECT_EQ(crash.failures(), "spike");
}

TEST(Referee, CatchesTwoCarsThatCannotBePulledApart) {
    for (const bool are_held : {false, true}) {
        Meddled crash(Scenario::two_cars);
        const float touching_m = crash.car(1).bounds_m.high.x + crash.car().bounds_m.high.z;
        crash.move_car({{crash.car(1).state.pose.position_m - Vec3(0, 0, touching_m)}});
        for (int index = 0; are_held && index < 2; ++index)
            ASSERT_TRUE(set_car_motion(crash.world(), crash.car(index).id, CarMotion::kinematic));
        crash.referee.conclude();
        EXPECT_EQ(crash.outcome.stuck, are_held);
    }
}

TEST(Referee, CatchesACarThatNeverComesToRest) {
    Meddled crash(Scenario::wall);
    set_controls(crash.world(), crash.car().id, {.throttle = 0.2F, .gear = -1});
    crash.play_out();
    crash.referee.conclude();
    EXPECT_TRUE(crash.outcome.fails(Check::rest));
    EXPECT_EQ(crash.outcome.still_moving, "car");
}

} // namespace
} // namespace crumple::test
