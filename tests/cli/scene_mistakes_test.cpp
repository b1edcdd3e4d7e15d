// Ordinary slips in a scene or a file of part profiles, and what `sim` says of them.
#include "support/program.hpp"
#include "support/stock_car.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

class SceneMistakes : public testing::Test {
protected:
    void expect_message(std::string_view scene, bool runs, const std::string& words) const {
        or_fail(write_file(folder / "scene.toml", scene));
        const Ran ran = run_crumple({"sim", "scene.toml", "--out", "out", "--no-images"}, folder.path());
        EXPECT_EQ(ran.status == 0, runs) << ran.errors;
        EXPECT_NE(ran.errors.find(words), std::string::npos) << ran.errors;
    }

    void expect_refused_profiles(std::string_view profiles, const std::string& words) const {
        or_fail(write_file(folder / "profiles.toml", profiles));
        expect_message("part_profiles = 'profiles.toml'\n[[car]]\n", false, words);
    }

    ScratchFolder folder;
};

TEST_F(SceneMistakes, AKeyInTheWrongTableIsToldWhereItBelongs) {
    expect_message("[[car]]\nduration_s = 2\n", false, "put it above the first [table]");
    expect_message("[[car]]\n[[hit_zone]]\nsize_m = [1, 1, 1]\n", false, "did you mean car.hit_zone?");
}

TEST_F(SceneMistakes, ABlastAfterTheEndIsPointedOut) {
    expect_message("duration_s = 0.1\n[[car]]\n[[blast]]\nat_s = 6\nposition_m = [9, 0, 0]\n", true,
                   "duration_s = 0.1, before the blast at 6 s");
}

TEST_F(SceneMistakes, AProfileIsNeitherDroppedNorMisnamedSilently) {
    expect_refused_profiles(
        "[[profile]]\nname = 'bumper'\nmount.strength_n = 1e6\n[[profile]]\nname = 'bumper'\nkick_ns = 3\n",
        "line 5: profile.name is that of an earlier profile");
    expect_refused_profiles("[[profile]]\nname = 'hood'\n", "\"hood\"; use one of other, door, bonnet");
}

} // namespace
} // namespace crumple::test
