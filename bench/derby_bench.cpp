// A whole derby, against one car of Jolt's bodies and joints.
#include "core/failure.hpp"
#include "jointed_car.hpp"
#include "slow_benchmarks.hpp"

#include <crumple/budget.hpp>
#include <crumple/derby.hpp>
#include <crumple/paint.hpp>

#include <fmt/format.h>

#include <numeric>
#include <thread>

namespace crumple::bench {
namespace {

constexpr int headline_cars = 200;
constexpr int ticks_per_s = 60;
constexpr int headline_s = 60;
constexpr int tight_budget = 12;
constexpr int scaling_s = 10;
constexpr int baseline_rounds_per_s = 2;
constexpr double least_denting_impacts_per_s = 20;

// Cars that are out are mended and sent back in, so that the crashes never let up.
class TimedDerby {
public:
    TimedDerby(const Subject& subject, int cars, int threads, int lattice_budget = 0) {
        const DerbyDef def{
            .cars = cars, .models = {subject.sedan}, .countdown_s = 0, .time_limit_s = 3600, .rejoin_after_s = 3};
        SimulationDef running{.threads = threads};
        running.world.lattice_budget = lattice_budget;
        simulation_ = or_fail(Simulation::create(or_fail(derby_scene(def)), running));
        or_fail(prepare_paint(simulation_->world(), simulation_->cars()[0]));
    }

    void run_one_second() {
        for (int tick = 0; tick < ticks_per_s; ++tick) {
            ticks_us_.push_back(time_us([&] { simulation_->step(); }));
            live_.push_back(lattice_counts(simulation_->world()).live);
        }
    }

    double mean_us() const { return std::reduce(ticks_us_.begin(), ticks_us_.end()) / tick_count(); }
    double percentile_99_us() const {
        std::vector<double> sorted_us = ticks_us_;
        std::ranges::sort(sorted_us);
        return sorted_us[sorted_us.size() * 99 / 100];
    }
    double mean_live() const { return std::reduce(live_.begin(), live_.end()) / tick_count(); }
    double most_live() const { return std::ranges::max(live_); }
    double denting_impacts_per_s() const { return simulation_->derby()->denting_impacts * ticks_per_s / tick_count(); }
    std::uint64_t state_hash() const { return simulation_->world().state_hash(); }

private:
    double tick_count() const { return static_cast<double>(ticks_us_.size()); }

    std::unique_ptr<Simulation> simulation_;
    std::vector<double> ticks_us_;
    std::vector<int> live_;
};

// What two threads gain on this machine when they share nothing. Two threads of one core fall well short of 2.
double unshared_speed_up(const Subject& subject) {
    const auto crashes = [&] {
        for (int round = 0; round < 10; ++round) crash_jointed_car(*subject.sedan);
    };
    const auto twice_at_once = [&] {
        const std::jthread other(crashes);
        crashes();
    };
    const Measurement raced = race(5, [&] { return time_us(twice_at_once); }, [&] { return time_us(crashes); });
    return 2 * raced.baseline_us / raced.us;
}

// All take turns, a second at a time, and give means.
Result<Measurement> derby_tick(const Subject& subject) {
    TimedDerby alone(subject, headline_cars, 1);
    TimedDerby paired(subject, headline_cars, 2);
    TimedDerby budgeted(subject, headline_cars, 1, tight_budget);
    JointedCrash baseline;
    double baseline_us = 0;
    for (int second = 0; second < headline_s; ++second) {
        alone.run_one_second();
        paired.run_one_second();
        budgeted.run_one_second();
        for (int round = 0; round < baseline_rounds_per_s; ++round) {
            baseline = crash_jointed_car(*subject.sedan);
            baseline_us += baseline.tick_us / (headline_s * baseline_rounds_per_s);
        }
    }
    if (alone.state_hash() != paired.state_hash()) return Error{"one thread and two gave different derbies"};
    if (alone.denting_impacts_per_s() < least_denting_impacts_per_s)
        return Error{fmt::format("the derby had only {:.1f} denting impacts a second", alone.denting_impacts_per_s())};
    return Measurement{alone.mean_us(),
                       baseline_us,
                       "one car of " + baseline.words,
                       {{"percentile_99_us", alone.percentile_99_us()},
                        {"denting_impacts_per_s", alone.denting_impacts_per_s()},
                        {"mean_live_lattices", alone.mean_live()},
                        {"most_live_lattices", alone.most_live()},
                        {"budgeted_us", budgeted.mean_us()},
                        {"budgeted_percentile_99_us", budgeted.percentile_99_us()},
                        {"two_threads_us", paired.mean_us()},
                        {"two_threads_speed_up", alone.mean_us() / paired.mean_us()},
                        {"unshared_work_speed_up", unshared_speed_up(subject)}}};
}

Result<Measurement> derby_scaling(const Subject& subject) {
    constexpr std::array sizes = {20, headline_cars, most_derby_cars};
    std::vector<TimedDerby> derbies;
    derbies.reserve(sizes.size());
    for (const int cars : sizes) derbies.emplace_back(subject, cars, 1);
    for (int second = 0; second < scaling_s; ++second) {
        for (TimedDerby& derby : derbies) derby.run_one_second();
    }
    Measurement measured{derbies[2].mean_us() / sizes[2], derbies[1].mean_us() / sizes[1],
                         fmt::format("each of {} cars (ours: each of {})", sizes[1], sizes[2])};
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const int cars = sizes[index];
        measured.figures[fmt::format("each_of_{}_us", cars)] = derbies[index].mean_us() / cars;
        measured.figures[fmt::format("live_share_of_{}", cars)] = derbies[index].mean_live() / cars;
    }
    return measured;
}

const Registration headline("derby_tick", derby_tick);
const SlowRegistration scaling("derby_scaling", derby_scaling);

} // namespace
} // namespace crumple::bench
