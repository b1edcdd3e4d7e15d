#pragma once

#include <cstdint>

namespace crumple::test {

// Calls of any form of operator new so far, on all threads.
std::int64_t allocation_count();

} // namespace crumple::test
