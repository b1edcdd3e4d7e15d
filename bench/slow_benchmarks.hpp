// Benchmarks that take minutes, and so run only when they are named.
#pragma once

#include "benchmark.hpp"

#include <set>

namespace crumple::bench {

inline std::set<std::string>& slow_benchmarks() {
    static std::set<std::string> names;
    return names;
}

struct SlowRegistration : Registration {
    SlowRegistration(const std::string& name, Benchmark benchmark) : Registration(name, benchmark) {
        slow_benchmarks().insert(name);
    }
};

} // namespace crumple::bench
