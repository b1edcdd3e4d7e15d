// Jolt's own state streams, which it reads without checks.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <crumple/files.hpp>

namespace crumple::jolt {

// Position, motion, forces and how near it is to sleep.
Bytes state_of(const JPH::Body& body);
// Gravity and the contacts that warm-start the next step.
Bytes state_of(const JPH::PhysicsSystem& system);

// These throw Failure.
void check_body_state(std::span<const std::uint8_t> state, bool is_static);
void check_system_state(std::span<const std::uint8_t> state, std::size_t body_limit);

void restore_state(JPH::Body& body, std::span<const std::uint8_t> state);
void restore_state(JPH::PhysicsSystem& system, std::span<const std::uint8_t> state);

} // namespace crumple::jolt
