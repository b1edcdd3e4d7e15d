#include "engines.hpp"
#include "support/program.hpp"

namespace crumple::test {
namespace {

std::string example_path(const std::string& name) {
    return (build_folder() / "bin" / ("example_" + name)).string();
}

// What it prints, which must tell of a crash.
std::string run_example(const std::string& name, const std::string& car_file) {
    const Ran ran = run_program({example_path(name), (stock_folder() / car_file).string()}, build_folder());
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_NE(ran.out.find("s: impact"), std::string::npos) << ran.out;
    EXPECT_NE(ran.out.find("\nhealth 0."), std::string::npos) << ran.out;

    const Ran refused = run_program({example_path(name), "absent.crumple"}, build_folder());
    EXPECT_EQ(refused.status, 1);
    EXPECT_NE(refused.errors.find("absent.crumple"), std::string::npos) << refused.errors;
    return ran.out;
}

TEST(Examples, FirstCarBakesDrivesAndReadsBack) {
    EXPECT_NE(run_example("first_car", "hatchback.glb").find("stopped at 3"), std::string::npos);
}

TEST(Examples, OwnJolt) {
    EXPECT_NE(run_example("own_jolt", "sedan.crumple").find("checkpoint"), std::string::npos);
}

TEST(Examples, BulletShedsPartsWithNoJoltLinked) {
#ifndef CRUMPLE_HAS_BULLET
    GTEST_SKIP() << "Bullet is not installed";
#endif
    EXPECT_NE(run_example("bullet", "sedan.crumple").find("part_detached"), std::string::npos);
    // Linked statically or not, Jolt would leave its namespace among the symbols.
    const auto has_jolt = [](const std::string& name) {
        const std::string program = file_content(example_path(name));
        return program.find("_ZN3JPH") != std::string::npos || program.find("libJolt") != std::string::npos;
    };
    EXPECT_FALSE(has_jolt("bullet"));
    EXPECT_TRUE(has_jolt("own_jolt"));
}

} // namespace
} // namespace crumple::test
