// What libFuzzer runs, and the ordinary tests too. See docs/robustness.md.
#pragma once

#include "core/random.hpp"

#include <crumple/files.hpp>

#include <array>

namespace crumple::test {

using FuzzInput = std::span<const std::uint8_t>;

struct FuzzTarget {
    std::string_view name;
    // Small inputs, all of which are accepted.
    std::vector<Bytes> (*seeds)();
    // Reads the input and uses what it holds. False if it was refused. Throws if Crumple breaks a promise.
    bool (*run)(FuzzInput input);
    // Changes one number, which changing bytes at random seldom does to any effect.
    void (*change_number)(Bytes& input, Random& random);
};

extern const FuzzTarget gltf_target, car_target, saves_target, replay_target, tyre_target, packets_target;
inline constexpr std::array fuzz_targets = {&gltf_target,   &car_target,  &saves_target,
                                            &replay_target, &tyre_target, &packets_target};

} // namespace crumple::test
