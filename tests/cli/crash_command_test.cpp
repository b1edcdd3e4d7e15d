// `crash`, `sim` and the program with no arguments, as a user runs them.
#include "support/program.hpp"
#include "support/stock_car.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class CrashCommand : public testing::Test {
protected:
    Ran crumple(Words arguments) const { return run_crumple(std::move(arguments), folder.path()); }

    Ran crash(const std::string& car, const std::string& rig, const std::string& speed_kmh,
              const Words& more = {}) const {
        Words arguments = {"crash", car, "--test", rig, "--speed", speed_kmh, "--out", "out", "--no-images"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return crumple(arguments);
    }

    Ran simulate(std::string_view scene) const {
        or_fail(write_file(folder / "scene.toml", scene));
        return crumple({"sim", "scene.toml", "--out", "out", "--no-images"});
    }

    nlohmann::json report() const { return nlohmann::json::parse(file_content(folder / "out/report.json")); }

    // The independent check in ../shared, which recomputes the report from the other files.
    void expect_clean_audit(const Words& flags = {}) const {
        Words command = {"python3", (shared_folder() / "tools/audit_crash.py").string(), "out"};
        command.insert(command.end(), flags.begin(), flags.end());
        const Ran audit = run_program(command, folder.path());
        EXPECT_EQ(audit.out, "no faults\n") << audit.errors;
    }

    static void expect_refusal(const Ran& ran, const std::string& words) {
        EXPECT_TRUE(ran.status >= 1 && ran.status <= 99) << ran.status;
        EXPECT_NE(ran.errors.find(words), std::string::npos) << ran.errors;
        EXPECT_EQ(std::ranges::count(ran.errors, '\n'), 1) << ran.errors;
        EXPECT_EQ(ran.out, "");
    }

    ScratchFolder folder;
};

TEST_F(CrashCommand, WritesAReportATraceAndTwoModels) {
    const Ran ran = crash("sedan", "side", "50", {"--mass", "1300", "--other", "van", "--json"});
    ASSERT_EQ(ran.status, 0) << ran.errors;
    EXPECT_EQ(nlohmann::json::parse(ran.out), report());
    EXPECT_EQ(report()["test"], "side");
    EXPECT_EQ(report()["speed_kmh"], 50);
    EXPECT_EQ(report()["cars"][0]["mass_kg"], 1300);
    EXPECT_EQ(report()["cars"][1]["name"], "van");
    EXPECT_EQ(report()["events"][0]["t_s"], 0);
    EXPECT_TRUE(file_content(folder / "out/trace.csv").starts_with("t_s,car,x,y,z,vx,vy,vz\n0.0000000,0,"));
    const Model before = or_fail(read_model(folder / "out/before.glb"));
    const Model after = or_fail(read_model(folder / "out/after.glb"));
    ASSERT_EQ(before.nodes.size(), after.nodes.size());
    ASSERT_EQ(after.nodes[0].name, "body");
    EXPECT_TRUE(before.nodes[0].meshes[0].indices == after.nodes[0].meshes[0].indices);
    EXPECT_FALSE(before.nodes[0].meshes[0].positions == after.nodes[0].meshes[0].positions);
}

TEST_F(CrashCommand, GivesOneHashHoweverItIsRun) {
    const auto hash = [&](const Words& flags) {
        EXPECT_EQ(crash("sedan", "rear", "40", flags).status, 0);
        return report()["state_hash"];
    };
    const auto reference = hash({});
    EXPECT_EQ(hash({"--threads", "2", "--scalar"}), reference);
    EXPECT_NE(hash({"--mass", "1401"}), reference);
}

TEST_F(CrashCommand, PassesTheIndependentAudit) {
    SKIP_WITHOUT_SHARED_FILES();
    ASSERT_EQ(
        crash((shared_folder() / "cars/generic_sedan/sedan.glb").string(), "wall", "56", {"--mass", "1400"}).status, 0);
    expect_clean_audit({"--corridor"});
    ASSERT_EQ(crash("sedan", "wall", "8").status, 0);
    expect_clean_audit({"--corridor"});
    for (const auto& [rig, speed_kmh] : {std::pair("rollover", "40"), {"pole", "120"}}) {
        ASSERT_EQ(crash("sedan", rig, speed_kmh).status, 0);
        expect_clean_audit();
    }
}

TEST_F(CrashCommand, BadInputIsNamedAndLeavesEarlierResults) {
    or_fail(write_file(folder / "out/report.json", std::string_view("earlier")));
    or_fail(write_file(folder / "cut.glb", file_content(stock_folder() / "sedan.glb").substr(0, 50000)));
    or_fail(write_file(folder / "sheet.obj", std::string_view("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
    expect_refusal(crash("absent.glb", "wall", "56"), "absent.glb");
    expect_refusal(crash("cut.glb", "wall", "56"), "cut.glb");
    expect_refusal(crash("sheet.obj", "wall", "56"), "sheet.obj");
    expect_refusal(crash("sedan", "moon", "56"), "rollover");
    expect_refusal(crash("sedan", "wall", "nan"), "--speed");
    expect_refusal(crash("sedan", "wall", "56", {"--mass", "0"}), "--mass");
    expect_refusal(crash("sedan", "wall", "56", {"--other", "van"}), "--other");
    expect_refusal(crash("sedan", "wall", "5,5"), "--speed");
    expect_refusal(crumple({"crash", "sedan", "--test", "wall", "--speed", "9", "--out", ""}), "--out");
    expect_refusal(crumple({"smash"}), "smash");
    expect_refusal(simulate("[[car]]\nsped_kmh = 30\n"),
                   "line 2: car.sped_kmh is not a known key; did you mean speed_kmh?");
    expect_refusal(simulate("[[car]]\ntoughness = 99\n"), "from 0.25 to 10");
    expect_refusal(simulate("[[car]]\n[[prop]]\nshape = \"boxx\"\n"), "did you mean box?");
    expect_refusal(simulate("[[car]]\n[[prop]]\nshape = \"ramp\"\nsize_m = [1, 1, 1]\nmass_kg = 5\n"),
                   "cannot be dynamic");
    expect_refusal(simulate("duration_s = 3600\n[[car]]\ncount = 99\nstep_m = [3, 0, 0]\n"), "limit of 50000");
    expect_refusal(simulate("name = \"empty\"\n"), "no car");
    EXPECT_EQ(file_content(folder / "out/report.json"), "earlier");
}

TEST_F(CrashCommand, SimulatesASceneSavedOnWindows) {
    const Ran ran = simulate(
        "\xEF\xBB\xBF[[car]]\r\nspeed_kmh = 40\r\n[[car.input]]\r\nat_s = 1\r\nbrake = 1\r\n"
        "[[prop]]\r\nshape = \"box\"\r\nsize_m = [6, 4, 1]\r\nposition_m = [0, 2, 10]\r\n");
    ASSERT_EQ(ran.status, 0) << ran.errors;
    EXPECT_NEAR(report()["cars"][0]["residual_crush_m"].get<double>(), 0.3, 0.1);
    EXPECT_NEAR(report()["cars"][0]["time_to_stop_ms"].get<double>(), 70, 15);
    EXPECT_NEAR(report()["events"][0]["t_s"].get<double>(), 0.65, 0.05);
}

TEST_F(CrashCommand, SimulatesThePileUp) {
    const Ran ran = crumple({"sim", (source_folder() / "scenes/pile_up.toml").string(), "--out", "out", "--no-images"});
    ASSERT_EQ(ran.status, 0) << ran.errors;
    for (const nlohmann::json cars = report()["cars"]; const auto& car : cars) {
        EXPECT_GT(car["deepest_crush_m"], 0.05) << car["name"];
        EXPECT_EQ(car["inverted_cells"], 0) << car["name"];
        EXPECT_EQ(car["at_rest"], true) << car["name"];
    }
}

TEST_F(CrashCommand, WithNoArgumentsNoDisplayAndNoGlItStillCrashesTheSedan) {
    const Ran ran = run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                                 "__EGL_VENDOR_LIBRARY_FILENAMES=/absent", (build_folder() / "bin/crumple").string()},
                                folder.path());
    ASSERT_EQ(ran.status, 0) << ran.errors;
    EXPECT_NE(ran.errors.find("there are no pictures"), std::string::npos) << ran.errors;
    EXPECT_EQ(report()["speed_kmh"], 56);
    EXPECT_FALSE(fs::exists(folder / "out/crash.png"));
}

} // namespace
} // namespace crumple::test
