// threaded_crashes CAR.crumple: several pile-ups at once, on four threads, for ThreadSanitizer to watch.
#include <crumple/budget.hpp>
#include <crumple/car_file.hpp>
#include <crumple/debris.hpp>
#include <crumple/driving.hpp>
#include <crumple/jolt.hpp>

#include <algorithm>
#include <cstdio>
#include <thread>

namespace {

using namespace crumple;

constexpr int pile_ups = 6;
constexpr int ticks = 180;

// The sanitizer cannot see how the packaged Jolt's threads wait for each other. These it can, and since they share no
// queue, nothing orders one's tasks before another's, which would hide a race.
class PlainThreads final : public TaskRunner {
public:
    void run(int count, const std::function<void(int)>& task) override {
        ++batches;
        std::array<std::jthread, thread_count> threads;
        for (int first = 0; first < std::min(count, thread_count); ++first) {
            threads[first] = std::jthread([&task, count, first] {
                for (int index = first; index < count; index += thread_count) task(index);
            });
        }
    }

    int batches = 0;

private:
    static constexpr int thread_count = 4;
};

// Four cars meet beside a drum and a pole. Pile-ups come in pairs, so that they wake and settle in the same tick.
Status add_pile_up(World& world, JoltHost& host, const SharedCarModel& model, int number) {
    const Vec3 middle_m(40.0F * static_cast<float>(number), 0, 0);
    for (const BodyDef& prop : {BodyDef{Cylinder{0.3F, 0.9F}, {{middle_m + Vec3(0, 0.45F, 0)}}, Motion::dynamic, 40},
                                BodyDef{Cylinder{0.15F, 3}, {{middle_m + Vec3(2, 1.5F, 2)}}}}) {
        if (const Result<BodyId> body = host.add_body(prop); !body) return body.error();
    }
    const int pair = number / 2;
    for (int side = 0; side < 4; ++side) {
        const Quat heading = glm::angleAxis(pi / 2 * static_cast<float>(side), Vec3(0, 1, 0));
        const Vec3 start_m = middle_m + heading * Vec3(0.4F, 0, -5 - 2 * static_cast<float>(pair));
        const DamageModel damage = side < 3 ? DamageModel::lattice : static_cast<DamageModel>(pair);
        const Result<CarId> car = world.add_car(
            {.model = model, .state = {{start_m, heading}, heading * Vec3(0, 0, 22)}, .damage = {.model = damage}});
        if (!car) return car.error();
        set_controls(world, *car, {.throttle = side == 0 ? 1.0F : 0, .steer = 0.2F});
    }
    return {};
}

Status crash(const char* car_file) {
    Result<CarModel> loaded = load_car(car_file);
    if (!loaded) return loaded.error();
    const SharedCarModel model = std::make_shared<const CarModel>(*std::move(loaded));
    const std::unique_ptr<JoltHost> host = JoltHost::create();
    if (const Result<BodyId> floor = host->add_body({Box{{600, 1, 600}}, {{{0, -0.5F, 0}}}}); !floor)
        return floor.error();
    PlainThreads threads;
    World world(*host, {.tasks = &threads, .lattice_budget = 14});
    for (int number = 0; number < pile_ups; ++number) {
        if (Status added = add_pile_up(world, *host, model, number); !added) return added;
    }

    int most_live = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        most_live = std::max(most_live, lattice_counts(world).live);
    }
    const Frame frame = world.frame();
    int painted = 0;
    int moved_parts = 0;
    for (const CarView& car : frame.cars) {
        painted += car.paint ? 1 : 0;
        for (const PartView& part : car.parts) moved_parts += part.state != PartState::seated ? 1 : 0;
    }
    const auto debris =
        static_cast<int>(frame.debris ? frame.debris->flying.size() + frame.debris->settled->size() : 0);
    const auto fallbacks = static_cast<int>(lattice_counts(world).fallback_hits);
    std::printf(
        "%zu cars, %d ticks, %d batches of tasks, up to %d live lattices, %d hits over the budget, "
        "%d cars with paint marks, %d parts open or off, %d pieces of debris\n",
        frame.cars.size(), ticks, threads.batches, most_live, fallbacks, painted, moved_parts, debris);
    if (std::min({threads.batches, most_live, fallbacks, painted, moved_parts, debris}) == 0)
        return Error{"the crashes did too little to prove anything"};
    return {};
}

} // namespace

int main(int count, char** words) { // NOLINT(bugprone-exception-escape)
    const Status crashed = count == 2 ? crash(words[1]) : Error{"usage: threaded_crashes CAR.crumple"};
    if (crashed) return 0;
    std::fprintf(stderr, "%s\n", crashed.error().message.c_str());
    return 1;
}
