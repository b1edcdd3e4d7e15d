#pragma once

#include <crumple/jolt.hpp>
#include <crumple/surfaces.hpp>

namespace crumple {

struct PadDef {
    SurfaceId surface = SurfaceId::tarmac;
    Pose pose;                 // of the middle of its top
    Vec3 size_m{20, 0.5F, 20}; // it reaches down from `pose`
};

// Lays a fixed slab of one surface. `host` must be the world's own.
inline Result<BodyId> lay_pad(World& world, JoltHost& host, const PadDef& pad) {
    Result<BodyId> body = host.add_body({Box{pad.size_m}, {pad.pose * Pose{{0, -pad.size_m.y / 2, 0}}}});
    if (!body) return body;
    if (const Status painted = paint_body(world, *body, pad.surface); !painted) {
        host.remove_body(*body);
        return painted.error();
    }
    return body;
}

} // namespace crumple
