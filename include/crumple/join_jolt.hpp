// Puts Crumple's cars into a Jolt system that the game owns. See docs/own-jolt.md.
#pragma once

#include <crumple/jolt.hpp>

namespace JPH { // NOLINT(readability-identifier-naming)
class BodyID;
class JobSystem;
class PhysicsSystem;
} // namespace JPH

namespace crumple {

struct JoinedJoltDef {
    JPH::PhysicsSystem* system = nullptr; // initialised; it must outlive the host
    JPH::JobSystem* jobs = nullptr;       // lent to crashes when the host is a world's `tasks`; none is one thread

    // The game's object layers for the bodies that Crumple makes.
    std::uint32_t car_layer = 0;
    std::uint32_t loose_layer = 0; // parts, lost wheels, rubble, and whatever `add_body` makes that moves
    std::uint32_t fixed_layer = 0; // breakable ground, and whatever `add_body` makes that does not

    // Called once in the middle of each of the world's ticks. It must advance the system by `dt_s` with
    // PhysicsSystem::Update, which Crumple never calls. It must not use the world.
    std::function<void(float dt_s)> update;
};

// Destroying the host takes out the bodies that it made, and no others.
Result<std::unique_ptr<JoltHost>> join_jolt(JoinedJoltDef def);

// Every body of the system has an id in Crumple, whoever made it.
BodyId from_jolt_id(const JPH::BodyID& body);
JPH::BodyID to_jolt_id(BodyId body);

} // namespace crumple
