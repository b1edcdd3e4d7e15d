// What is behind a world's id, and how a call gets hold of it.
#pragma once

#include "capi/id_table.hpp"
#include "capi/values.hpp"

#include <crumple/damage_only.hpp>
#include <crumple/host_saves.hpp>

#include <atomic>
#include <set>

namespace crumple::capi {

// Each is defined in the file of its subject.
struct Drawings;
struct Pieces;
struct Playback;
struct Replication;

// Everything behind it is in Crumple's own conventions, a damage-only world too, so that `in` and `out` serve all.
struct Session {
    explicit Session(const CrumpleWorldDef& given);

    World& world() const { return guest ? guest->world() : *hosted; }
    // These refuse another kind of world.
    DamageOnly& damage_only() const;
    Host& rigid_bodies() const;
    HostSaves& host_saves() const;

    // These refuse an id that is stale, or another world's.
    CarId find(CrumpleCar car) const;
    CarId find_or_none(CrumpleCar car) const { return car.number == 0 ? CarId{} : find(car); }
    BodyId find_body(std::uint32_t body) const;
    CrumpleCar name(CarId car) const { return car ? CrumpleCar{id, car.value} : CrumpleCar{}; }

    // Reads a callback's answer. A bad one cannot unwind a tick, so `fallback` stands for it until the call ends.
    template <class T, class Read>
    T answer(const char* callback, const T& fallback, const Read& read) {
        try {
            return read();
        } catch (const Refusal& refusal) {
            if (bad_answer.empty()) bad_answer = std::string("from ") + callback + ", " + refusal.what();
            return fallback;
        }
    }

    CrumpleWorld id{};
    std::atomic_flag is_busy;
    const Conventions conventions;
    const Inward in;
    const Outward out;
    WorldDef def;
    std::string bad_answer;
    Bytes encoded;                   // the last that were given out
    std::set<std::uint32_t> patches; // that the game has added

    // Each of these may use those above it.
    std::unique_ptr<TaskRunner> tasks;
    std::unique_ptr<Host> host;
    HostSaves* saves = nullptr;
    std::unique_ptr<World> hosted;
    std::unique_ptr<DamageOnly> guest;
    std::shared_ptr<Pieces> pieces;
    std::shared_ptr<Drawings> drawings;
    std::shared_ptr<Playback> playback;
    std::shared_ptr<Replication> replication;
};

// The sole use of a world, for the length of a call.
class Lease {
public:
    explicit Lease(CrumpleWorld world);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    Session& session() const { return *session_; }
    // Reports a bad answer, if there was one.
    void finish() const;

private:
    std::shared_ptr<Session> session_;
};

template <class Work>
CrumpleResult with_world(const char* function, CrumpleWorld world, const Work& work) noexcept {
    return guarded(function, [&] {
        const Lease lease(world);
        work(lease.session());
        lease.finish();
    });
}

template <class Work>
CrumpleResult with_car(const char* function, CrumpleCar car, const Work& work) noexcept {
    return with_world(function, car.world, [&](Session& session) { work(session, session.find(car)); });
}

CrumpleWorld publish(const std::shared_ptr<Session>& session);
CrumpleWorldDef default_world_def();
Vec3 gravity_from(float gravity_g);
// Refuses a build without Jolt.
std::shared_ptr<Session> make_jolt_session(const CrumpleJoltDef& def);
void drop_drawings_of_lost_cars(Session& session);
SurfaceId find_surface(const Session& session, CrumpleSurface surface);

IdTable<const CarModel>& model_table();
SharedCarModel find_model(CrumpleModel model);

} // namespace crumple::capi
