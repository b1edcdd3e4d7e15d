// Lets a Host be written in its engine's own axes and unit. See docs/conventions.md.
#pragma once

#include <crumple/conventions.hpp>
#include <crumple/host.hpp>

#include <memory>

namespace crumple {

// The host to give to a World. Every call that it passes on to `engine`, which must outlive it, and every answer, is in
// the game's conventions: a Cylinder stands along the game's up axis, a wheel's axle lies along its sideways axis, and
// a HeightField arrives as a TriangleMesh.
Result<std::unique_ptr<Host>> convert_host(Host& engine, const Conventions& conventions);

} // namespace crumple
