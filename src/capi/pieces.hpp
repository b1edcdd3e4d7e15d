#pragma once

#include <crumple/jolt.hpp>
#include <crumple/surfaces.hpp>

namespace crumple::capi {

// The level of a Jolt world. It is abstract so that a build without Jolt can still answer every call.
struct Pieces {
    virtual ~Pieces() = default;

    virtual BodyId add(BodyDef def, const std::string& material) = 0;
    virtual void load(const std::filesystem::path& path, const Pose& pose) = 0;
    virtual void move(BodyId piece, const Pose& target, float duration_s) = 0;
    virtual void remove(BodyId piece) = 0;
    virtual void set_material(const std::string& material, SurfaceId surface) = 0;

    std::vector<BodyId> bodies; // oldest first
};

} // namespace crumple::capi
