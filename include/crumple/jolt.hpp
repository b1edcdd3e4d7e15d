// A rigid-body world on Jolt, which Crumple's cars can live in.
#pragma once

#include <crumple/host.hpp>
#include <crumple/host_saves.hpp>
#include <crumple/result.hpp>
#include <crumple/tasks.hpp>

#include <memory>

namespace crumple {

enum class Motion : std::uint8_t {
    fixed,
    kinematic, // keeps the velocity that it is given, whatever it meets
    dynamic,
};

struct BodyDef {
    Shape shape = Box{};
    BodyState state;
    Motion motion = Motion::fixed; // meshes and height fields cannot be dynamic
    float mass_kg = 100;
    float friction = 0.4F; // against bodywork; tyres go by the surface
};

struct JoltHostDef {
    int threads = 1; // the calling thread included
    int body_limit = 16384;
    Vec3 gravity_mps2{0, -standard_gravity_mps2, 0};
};

class JoltHost : public Host, public HostSaves, public TaskRunner {
public:
    static std::unique_ptr<JoltHost> create(const JoltHostDef& def = {});

    virtual Result<BodyId> add_body(const BodyDef& def) = 0;
};

} // namespace crumple
