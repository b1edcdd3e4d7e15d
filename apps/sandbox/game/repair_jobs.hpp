// What the garage panel offers to do to a car.
#pragma once

#include <crumple/world.hpp>

namespace crumple::sandbox {

enum class JobKind : std::uint8_t {
    repair_all,
    straighten_all,
    straighten_side,
    stop_straightening,
    respray,
    open_part,
    shut_part,
    detach_part,
    refit_part,
    new_part,
    mend_joint,
    new_pane,
    new_wheel,
    new_tyre,
    new_lamp,
    new_radiator,
    new_engine,
};

struct Job {
    JobKind kind = JobKind::repair_all;
    int index = 0; // the side, part, pane, wheel or lamp
    int joint = 0;
};

struct Offer {
    std::string words;
    Job job;
};

// Broken glass and mechanics, each in words and with the job that mends it.
std::vector<Offer> faults_of(const World& world, CarId car);
// What can be done to a part as it is now, each in one word.
std::vector<Offer> offers_for_part(const World& world, CarId car, int part);

// Straightening takes `duration_s`. All else is done at once.
Status do_job(World& world, CarId car, const Job& job, float duration_s);

} // namespace crumple::sandbox
