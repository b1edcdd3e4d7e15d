// Keeps the fuzzers' targets working, and gives each a short, repeatable run.
#include "fuzz/targets/target.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

class Fuzz : public testing::TestWithParam<std::size_t> {};

TEST_P(Fuzz, SeedsAreAcceptedAndOddNumbersDoNoHarm) {
    const FuzzTarget& target = *fuzz_targets[GetParam()];
    const std::vector<Bytes> seeds = target.seeds();
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) EXPECT_TRUE(target.run(seeds[seed])) << "seed " << seed;

    Random random(1);
    int accepted = 0;
    constexpr int rounds = 300;
    for (int round = 0; round < rounds; ++round) {
        SCOPED_TRACE(round);
        Bytes input = seeds[round % seeds.size()];
        target.change_number(input, random);
        ASSERT_NO_THROW(accepted += target.run(input) ? 1 : 0);
    }
    EXPECT_GT(accepted, rounds / 20) << "changed inputs do not get past the first checks";
    EXPECT_LT(accepted, rounds);
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::Range<std::size_t>(0, fuzz_targets.size()),
                         [](const auto& test) { return std::string(fuzz_targets[test.param]->name); });

} // namespace
} // namespace crumple::test
