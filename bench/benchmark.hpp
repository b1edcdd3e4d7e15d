// Each benchmark times Crumple and an honest baseline in the same run, and registers itself.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/result.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <string>

namespace crumple::bench {

struct Measurement {
    double us = 0;
    double baseline_us = 0;
    std::string baseline;                  // in words
    std::map<std::string, double> figures; // anything else worth reporting; each key names its unit
};

struct Subject {
    SharedCarModel sedan;
    std::filesystem::path stock_folder;
};

using Benchmark = Result<Measurement> (*)(const Subject&);

inline std::map<std::string, Benchmark>& benchmarks() {
    static std::map<std::string, Benchmark> all;
    return all;
}

struct Registration {
    Registration(const std::string& name, Benchmark benchmark) { benchmarks()[name] = benchmark; }
};

template <class Work>
double time_us(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    std::forward<Work>(work)();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

// Alternates two timed trials so that both meet the same conditions, and keeps the quickest of each.
Measurement race(int rounds, const std::function<double()>& ours, const std::function<double()>& baseline);

} // namespace crumple::bench
