#include "capi/session.hpp"

#include <crumple/traffic.hpp>

namespace crumple::capi {
namespace {

class GameTasks final : public TaskRunner {
public:
    GameTasks(CrumpleRunTasksCallback callback, void* user) : callback_(callback), user_(user) {}

    void run(int count, const std::function<void(int)>& task) override {
        Batch batch{task};
        callback_(user_, count, &run_one, &batch);
        if (batch.failure) std::rethrow_exception(batch.failure);
    }

private:
    struct Batch {
        const std::function<void(int)>& task;
        std::atomic_flag has_failed{};
        std::exception_ptr failure;
    };

    // Running out of memory must not unwind through the game's scheduler.
    static void run_one(void* context, std::int32_t index) {
        Batch& batch = *static_cast<Batch*>(context);
        try {
            batch.task(index);
        } catch (...) {
            if (!batch.has_failed.test_and_set()) batch.failure = std::current_exception();
        }
    }

    CrumpleRunTasksCallback callback_;
    void* user_;
};

// Never destroyed: by the time the process ends, the callbacks of a world that was left may be gone.
IdTable<Session>& world_table() {
    static auto* const table = new IdTable<Session>;
    return *table;
}

} // namespace

Session::Session(const CrumpleWorldDef& given)
    : conventions(conventions_from(&given.conventions)), in(conventions), out(conventions) {
    if (number(given.tick_s, "tick_s") < 1.0F / 240 || given.tick_s > 1.0F / 30)
        refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "tick_s must be from 1/240 to 1/30");
    check_range(given.lattice_budget, 0, INT32_MAX, "lattice_budget");
    if (given.run_tasks != nullptr) tasks = std::make_unique<GameTasks>(given.run_tasks, given.tasks_user);
    def = {.tick_s = given.tick_s,
           .tasks = tasks.get(),
           .simd = given.simd != 0,
           .detail = choice(given.detail, DetailTier::high, "detail"),
           .seed = given.seed,
           .lattice_budget = given.lattice_budget};
}

DamageOnly& Session::damage_only() const {
    if (!guest) refuse(CRUMPLE_RESULT_UNSUPPORTED, "this needs a damage-only world");
    return *guest;
}

Host& Session::rigid_bodies() const {
    if (!host) refuse(CRUMPLE_RESULT_UNSUPPORTED, "in a damage-only world, the game does this itself");
    return *host;
}

HostSaves& Session::host_saves() const {
    if (saves == nullptr) refuse(CRUMPLE_RESULT_UNSUPPORTED, "this needs a Jolt world; save each car's damage instead");
    return *saves;
}

CarId Session::find(CrumpleCar car) const {
    if (car.world.id != id.id) refuse(CRUMPLE_RESULT_STALE_ID, "the car is in another world");
    if (!car_motion(world(), {car.number})) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such car in this world");
    return {car.number};
}

BodyId Session::find_body(std::uint32_t body) const {
    if (!rigid_bodies().has_body({body})) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such body in this world");
    return {body};
}

Lease::Lease(CrumpleWorld world) : session_(world_table().find(world.id)) {
    if (!session_) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such world");
    if (session_->is_busy.test_and_set(std::memory_order_acquire))
        refuse(CRUMPLE_RESULT_BUSY, "the world is in another call, on another thread or under this callback");
    session_->id = world;
    session_->bad_answer.clear();
}

Lease::~Lease() {
    session_->is_busy.clear(std::memory_order_release);
}

void Lease::finish() const {
    if (!session_->bad_answer.empty()) refuse(CRUMPLE_RESULT_BAD_ANSWER, session_->bad_answer);
}

CrumpleWorld publish(const std::shared_ptr<Session>& session) {
    return {world_table().add(session)};
}

CrumpleWorldDef default_world_def() {
    const WorldDef def;
    return {plain(Conventions{}), def.tick_s, static_cast<CrumpleDetail>(def.detail), def.simd, def.seed};
}

Vec3 gravity_from(float gravity_g) {
    if (number(gravity_g, "gravity_g") < 0 || gravity_g > 10)
        refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "gravity_g must be from 0 to 10");
    return {0, -gravity_g * standard_gravity_mps2, 0};
}

} // namespace crumple::capi

using namespace crumple::capi;

CrumpleResult crumple_default_world_def(CrumpleWorldDef* def) {
    return guarded(__func__, [&] { required(def, "def") = default_world_def(); });
}

CrumpleResult crumple_world_destroy(CrumpleWorld world) {
    return with_world(__func__, world, [&](Session&) { world_table().remove(world.id); });
}
