// A part cannot open or fall while something holds it against the body, whatever has become of its joints.
#pragma once

#include "world/parts/state.hpp"

namespace crumple {

bool is_pinned(const PartRef& ref);

// As `leave_seat`, unless the part's hull would overlap another body, as it does when it is wrapped round a pole.
bool try_leaving_seat(const PartRef& ref);

} // namespace crumple
