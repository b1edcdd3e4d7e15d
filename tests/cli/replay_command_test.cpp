// `sim --record` and `replay`, as a user runs them.
#include "core/archive.hpp"
#include "support/program.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

TEST(ReplayCommand, PlaysWhatSimRecordedAndNamesTheFirstTickThatDiffers) {
    const ScratchFolder folder;
    const auto crumple = [&](std::vector<std::string> words) { return run_crumple(std::move(words), folder.path()); };
    or_fail(write_file(folder / "scene.toml", "duration_s = 0.5\n[[car]]\nmodel = \"sedan\"\nspeed_kmh = 30\n"));
    const Ran recorded = crumple({"sim", "scene.toml", "--out", "out", "--no-images", "--record", "run.replay"});
    ASSERT_EQ(recorded.status, 0) << recorded.errors;
    const Ran played = crumple({"replay", "run.replay", "--threads", "2"});
    ASSERT_TRUE(played.out.starts_with("All 30 ticks")) << played.errors;
    const std::string hash = played.out.substr(played.out.size() - 17, 16);
    EXPECT_NE(file_content(folder / "out/report.json").find(hash), std::string::npos);

    Bytes file = or_fail(read_file(folder / "run.replay", 1U << 30U));
    file.back() ^= 1U;
    or_fail(write_file(folder / "damaged.replay", file));
    Envelope{"CRUMPRPL", "", file[8]}.seal(file);
    or_fail(write_file(folder / "other.replay", file));
    for (const auto& [name, words] :
         {std::pair("damaged.replay", "checksum"), std::pair("other.replay", "in tick 29 of 30"),
          std::pair("scene.toml", "not a replay"), std::pair("absent", "no such file")}) {
        const Ran refused = crumple({"replay", name});
        EXPECT_EQ(refused.status, 1);
        EXPECT_NE(refused.errors.find(words), std::string::npos) << refused.errors;
    }
}

} // namespace
} // namespace crumple::test
