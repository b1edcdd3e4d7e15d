// Nothing breaks the solver: no inverted cell, spike, tunnelling or energy from nowhere.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "yard.hpp"

namespace crumple::test {
namespace {

const std::array<std::string, 4> stock_names = {"sedan", "hatchback", "pickup", "van"};

double total_energy_j(Trial& run) {
    double energy_j = 0;
    for (const CarId car : run.world().cars()) energy_j += run.world().status(car)->energy_j;
    return energy_j;
}

// Returns the most that the energy ever stood above its lowest earlier value, as a share of the first.
template <class EachTick>
double play_and_watch_energy(Trial& run, float duration_s, const EachTick& each_tick) {
    const double first_j = total_energy_j(run);
    double lowest_j = first_j;
    double gain_j = 0;
    run.play(duration_s, [&] {
        const double now_j = total_energy_j(run);
        gain_j = std::isfinite(now_j) ? std::max(gain_j, now_j - lowest_j) : first_j;
        lowest_j = std::min(lowest_j, now_j);
        each_tick();
    });
    return gain_j / first_j;
}

// A longer search takes a larger CRUMPLE_RANDOM_CRASHES.
int random_crash_count() {
    const char* count = std::getenv("CRUMPLE_RANDOM_CRASHES");
    return count != nullptr ? static_cast<int>(std::strtol(count, nullptr, 10)) : 24;
}

TriangleMesh two_sided_wall(float thickness_m) {
    TriangleMesh wall;
    for (const float z_m : {0.0F, thickness_m}) {
        for (const Vec2 corner_m : {Vec2(-6, -1), Vec2(-6, 5), Vec2(6, 5), Vec2(6, -1)})
            wall.vertices_m.emplace_back(corner_m, z_m);
    }
    wall.indices = {0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6};
    return wall;
}

class EveryRig : public testing::TestWithParam<CrashTest> {};

TEST_P(EveryRig, LeavesASoundWreckThatComesToRest) {
    for (std::size_t model = 0; model < stock_names.size(); ++model) {
        const float speed_kmh = model == 1 ? 64 : 120;
        SCOPED_TRACE(stock_names[model]);
        const Recording recording = or_fail(record_crash({GetParam(), mps(speed_kmh), stock_car(stock_names[model])}));
        for (const CarRecord& car : recording.cars) {
            EXPECT_EQ(car.status.inverted_cells, 0);
            EXPECT_EQ(count_spikes(car.after), 0);
            EXPECT_GT(car.deepest_crush_m, 0.05F);
            EXPECT_TRUE(car.status.asleep);
            EXPECT_FALSE(car.status.lattice_live);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Violence, EveryRig,
                         testing::Values(CrashTest::wall, CrashTest::offset, CrashTest::pole, CrashTest::front_pole,
                                         CrashTest::side, CrashTest::rear, CrashTest::rollover),
                         [](const auto& rig) { return std::string(crash_test_names[static_cast<int>(rig.param)]); });

TEST(Violence, RandomHitsUpTo120) {
    for (int seed = 0; seed < random_crash_count(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto any_car = [&] { return stock_car(stock_names[random.below(4)]); };
        const Vec3 velocity_mps(0, 0, mps(random.between(60, 120)));
        const Quat heading = yawed(random.between(0, 360));
        Scene scene = yard({car_at({0, 0, -3.5F}, velocity_mps, heading, any_car())});
        const Vec3 aside_m(random.between(-0.8F, 0.8F), 0, 0);
        const Quat turned = yawed(random.between(-40, 40));
        if (seed % 4 == 0) scene.props.push_back(fixed(Box{{20, 6, 1}}, {0, 2, 1.5F}, turned));
        if (seed % 4 == 1) scene.props.push_back(fixed(Box{{3, 3, 3}}, aside_m + Vec3(1.5F, 1, 2), turned));
        if (seed % 4 == 2)
            scene.props.push_back(fixed(Cylinder{random.between(0.03F, 0.3F), 6}, aside_m + Vec3(0, 2, 0)));
        if (seed % 4 == 3)
            scene.cars.push_back(car_at(aside_m + Vec3(0, 0, 2.5F), Vec3(0), turned * heading * heading, any_car()));
        Trial run(scene);
        EXPECT_LT(play_and_watch_energy(run, 0.7F, [] {}), 0.01);
        for (int car = 0; car < std::ssize(scene.cars); ++car) {
            EXPECT_EQ(run.status(car).inverted_cells, 0);
            EXPECT_EQ(count_spikes(run.view(car)), 0);
        }
        EXPECT_FALSE(run.events.empty());
    }
}

TEST(Violence, AThinWallHoldsAt300) {
    for (const SceneProp& wall : {wall_at(0, 0.1F), fixed(two_sided_wall(0.1F), Vec3(0))}) {
        for (const float heading_deg : {0.0F, 35.0F, 90.0F}) {
            SCOPED_TRACE(heading_deg);
            Trial run(yard({car_at({0, 0, -4.1F}, {0, 0, mps(300)}, yawed(heading_deg))}, {wall}));
            float farthest_m = -infinity;
            EXPECT_LT(
                play_and_watch_energy(run, 0.5F, [&] { farthest_m = std::max(farthest_m, run.bounds_m().high.z); }),
                0.01);
            EXPECT_NEAR(farthest_m, 0, 0.03);
            EXPECT_TRUE(std::ranges::all_of(run.view().nodes_m, is_finite));
        }
    }
}

// Whether the vertical line through the origin is inside the ring of surface nodes in any row.
bool encloses_origin(const CarView& car) {
    const LatticeModel& lattice = car.model->lattice;
    const GridIndex last = lattice.size - 1;
    for (int y = 0; y <= last.y && !car.nodes_m.empty(); ++y) {
        bool inside = false;
        const auto cross_edge = [&](GridIndex from, GridIndex to) {
            const Vec3 a = car.pose.to_world(car.nodes_m[lattice.index(from)]);
            const Vec3 b = car.pose.to_world(car.nodes_m[lattice.index(to)]);
            if ((a.x > 0) != (b.x > 0) && glm::mix(a.z, b.z, a.x / (a.x - b.x)) > 0) inside = !inside;
        };
        for (int x = 0; x < last.x; ++x) {
            for (const int z : {0, last.z}) cross_edge({x, y, z}, {x + 1, y, z});
        }
        for (int z = 0; z < last.z; ++z) {
            for (const int x : {0, last.x}) cross_edge({x, y, z}, {x, y, z + 1});
        }
        if (inside) return true;
    }
    return false;
}

TEST(Violence, ASignpostHoldsAt300) {
    for (int seed = 0; seed < random_crash_count() / 3; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Vec3 start_m(seed < 2 ? 0 : random.between(-0.3F, 0.3F), 0, -4);
        const Quat heading = yawed(seed < 2 ? 90.0F * static_cast<float>(seed) : random.between(0, 360));
        Trial run(yard({car_at(start_m, {0, 0, mps(300)}, heading)}, {fixed(Cylinder{0.03F, 12}, {0, 4, 0})}));
        int ticks_inside = 0;
        EXPECT_LT(play_and_watch_energy(run, 0.3F, [&] { ticks_inside += encloses_origin(run.view()) ? 1 : 0; }), 0.01);
        EXPECT_EQ(ticks_inside, 0);
        EXPECT_GT(run.crush().deepest_m, 0.5F);
        EXPECT_TRUE(std::ranges::all_of(run.view().nodes_m, is_finite));
    }
}

} // namespace
} // namespace crumple::test
