#include "core/failure.hpp"
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/folders.hpp"

#include <crumple/files.hpp>

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

using namespace std::string_view_literals;

Vec3 any_point(Random& random) {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

TEST(Trig, AgreesWithTheStandardLibrary) {
    Random random(1);
    for (int trial = 0; trial < 10000; ++trial) {
        const float x = random.between(-50, 50);
        const float y = random.between(-50, 50);
        ASSERT_NEAR(trig::sin(x), std::sin(x), 3e-7);
        ASSERT_NEAR(trig::cos(x), std::cos(x), 3e-7);
        ASSERT_NEAR(trig::atan2(y, x), std::atan2(y, x), 1e-6);
    }
}

TEST(Geometry, TheNearestRotationIgnoresStretch) {
    Random random(2);
    for (int trial = 0; trial < 500; ++trial) {
        const Quat turn = trig::rotation(glm::normalize(any_point(random)), random.between(-3, 3));
        const Mat3 stretch(random.between(0.1F, 9), 0, 0, 0, random.between(0.1F, 9), 0, 0, 0, random.between(0.1F, 9));
        ASSERT_GT(std::abs(glm::dot(nearest_rotation(glm::mat3_cast(turn) * stretch, {1, 0, 0, 0}), turn)), 0.99999F);
    }
    EXPECT_EQ(nearest_rotation(Mat3(0), {0, 1, 0, 0}), Quat(0, 1, 0, 0));
}

TEST(Geometry, NoPointsOfTwoSegmentsAreCloserThanTheClosest) {
    Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        const std::array ends = {any_point(random), any_point(random), any_point(random), any_point(random)};
        const auto apart_m = [&](Vec2 at) {
            return glm::distance(glm::mix(ends[0], ends[1], at.x), glm::mix(ends[2], ends[3], at.y));
        };
        const float least_m = apart_m(closest_on_segments(ends[0], ends[1], ends[2], ends[3]));
        for (int guess = 0; guess < 50; ++guess) ASSERT_GE(apart_m({random.unit(), random.unit()}), least_m - 1e-5F);
    }
}

TEST(Files, TextIsTheSameHoweverItWasSaved) {
    const ScratchFolder folder;
    for (const std::string_view saved : {"\xC3\xA9\nb"sv, "\xEF\xBB\xBF\xC3\xA9\r\nb"sv, "\xE9\rb"sv,
                                         "\xFF\xFE\xE9\0\r\0\n\0b\0"sv, "\xFE\xFF\0\xE9\0\n\0b"sv}) {
        or_fail(write_file(folder / "text", saved));
        EXPECT_EQ(or_fail(read_text_file(folder / "text", 100)), "\xC3\xA9\nb");
    }
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "deep/file", "12345"sv));
    const auto says = [](const Error& error, std::string_view words) {
        return error.message.find(words) != std::string::npos;
    };
    EXPECT_TRUE(says(read_file(folder / "absent", 9).error(), "absent: no such file"));
    EXPECT_TRUE(says(read_file(folder / "deep", 9).error(), "it is a folder"));
    EXPECT_TRUE(says(read_file(folder / "deep/file", 4).error(), "over the limit of 4"));
    EXPECT_TRUE(says(write_file(folder / "deep", "x"sv).error(), "it is a folder"));
    EXPECT_FALSE(write_file(folder / "deep/file/below", "x"sv));
    EXPECT_EQ(or_fail(read_text_file(folder / "deep/file", 9)), "12345");
}

} // namespace
} // namespace crumple::test
