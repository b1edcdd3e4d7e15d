// What Jolt's own SaveState leaves out: which bodies there are, what each was built from, and which ids come next.
#pragma once

#include "jolt/physics.hpp"
#include "jolt/shapes.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <crumple/files.hpp>

#include <map>

namespace crumple::jolt {

// Every body of the system must be made and destroyed through it.
class Ledger {
public:
    // Null if the system is full. The body is not yet added to the broad phase.
    JPH::Body* create(Physics& physics, const JPH::BodyCreationSettings& settings);
    // Of a body that has been removed from the broad phase.
    void destroy(Physics& physics, JPH::BodyID id);
    // For each body that `hulls` does not cover.
    void note_shape(BodyId body, const Shape& shape) { shapes_[body] = shape; }

    // `hulls` are those of the bodies that have a Collider.
    Result<Bytes> save(const Physics& physics, const std::map<BodyId, CarHulls>& hulls) const;
    Status restore(Physics& physics, std::map<BodyId, CarHulls>& hulls, std::span<const std::uint8_t> bytes);

private:
    // Jolt orders contacts by id, and has no way to save its list of free ones. These hand them out by the same rule.
    std::vector<std::uint8_t> sequences_; // by index
    std::vector<std::uint32_t> free_;     // indices; the last is used first
    std::map<BodyId, Shape> shapes_;
};

} // namespace crumple::jolt
