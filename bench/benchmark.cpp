#include "benchmark.hpp"

namespace crumple::bench {

Measurement race(int rounds, const std::function<double()>& ours, const std::function<double()>& baseline) {
    Measurement best{ours(), baseline()};
    for (int round = 1; round < rounds; ++round) {
        best.us = std::min(best.us, ours());
        best.baseline_us = std::min(best.baseline_us, baseline());
    }
    return best;
}

} // namespace crumple::bench
