#include <crumple/bake.hpp>

#include <gtest/gtest.h>

namespace crumple {

TEST(BakeSettings, WordsFollowTheEnumerations) {
    EXPECT_EQ(name_of(VehicleClass::bus), "bus");
    EXPECT_EQ(name_of(MeshRole::wheel), "wheel");
    EXPECT_EQ(name_of(PartKind::fender), "fender");
    EXPECT_EQ(name_of(JointKind::mount), "mount");
    EXPECT_EQ(name_of(PaneKind::roof), "roof");
}

} // namespace crumple
