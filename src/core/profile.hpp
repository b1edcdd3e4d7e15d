// CRUMPLE_ZONE("name") marks the rest of a scope for the Tracy profiler. It is nothing unless CRUMPLE_TRACY is on.
#pragma once

#ifdef CRUMPLE_TRACY
#include <tracy/Tracy.hpp>
#define CRUMPLE_ZONE(name) ZoneScopedN(name)
#else
#define CRUMPLE_ZONE(name) static_cast<void>(0)
#endif
