// However a sweep is split up or interrupted, its folder ends up with the same crashes.
#include "stock_sweep.hpp"
#include "support/program.hpp"

#include <algorithm>
#include <set>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

SweepDef gentle_sweep(int crashes = 5) {
    SweepDef def = stock_sweep({"hatchback"});
    def.scenarios = {Scenario::wall, Scenario::pole};
    def.random_crashes = crashes;
    def.top_speed_kmh = 15;
    return def;
}

std::string csv_in(const fs::path& folder) {
    return file_content(folder / "crashes.csv");
}

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST(SweepFolder, ThreadsShardsAndMergingGiveTheSameCsv) {
    const ScratchFolder scratch;
    const SweepDef def = gentle_sweep();
    EXPECT_EQ(or_fail(run_sweep(def, {scratch / "whole", 3})).done, 5);
    const std::vector<fs::path> shards = {scratch / "a", scratch / "b", scratch / "c"};
    int done = 0;
    for (int shard = 1; shard <= 3; ++shard) {
        const SweepTally tally = or_fail(run_sweep(def, {shards[shard - 1], 1, shard, 3}));
        EXPECT_GE(tally.done, 1);
        done += tally.done;
    }
    EXPECT_EQ(done, 5);
    EXPECT_LT(or_fail(merge_sweeps(std::span(shards).first(2), scratch / "merged")).done, 5);
    EXPECT_EQ(or_fail(merge_sweeps(std::span(shards).last(2), scratch / "merged")).done, 5);
    EXPECT_EQ(csv_in(scratch / "merged"), csv_in(scratch / "whole"));
    EXPECT_EQ(std::ranges::count(csv_in(scratch / "whole"), '\n'), 6);
}

TEST(SweepFolder, CarriesOnFromAJournalThatWasCutShort) {
    const ScratchFolder scratch;
    std::vector<int> progress;
    const SweepRun run{scratch.path(), 1, 1, 1, [&](const SweepTally& tally) { progress.push_back(tally.done); }};
    or_fail(run_sweep(gentle_sweep(3), run));
    EXPECT_EQ(progress, std::vector({0, 1, 2, 3}));
    const std::string whole = csv_in(scratch.path());

    // In the middle of the second crash's line, where a kill could leave it.
    const std::string journal = file_content(scratch / "shard-1-of-1.sweep");
    fs::resize_file(scratch / "shard-1-of-1.sweep", journal.rfind('\n') - 20);
    fs::remove(scratch / "crashes.csv");
    for (const std::vector<int>& expected : {std::vector{1, 2, 3}, std::vector{3}}) {
        progress.clear();
        or_fail(run_sweep(gentle_sweep(3), run));
        EXPECT_EQ(progress, expected);
        EXPECT_EQ(csv_in(scratch.path()), whole);
    }
}

TEST(SweepFolder, RefusesToMixTwoSweeps) {
    const ScratchFolder scratch;
    SweepDef def = gentle_sweep(1);
    or_fail(run_sweep(def, {scratch / "first"}));
    const std::string before = csv_in(scratch / "first");
    def.seed = 2;
    const Result<SweepTally> mixed = run_sweep(def, {scratch / "first"});
    ASSERT_FALSE(mixed);
    EXPECT_PRED2(mentions, mixed.error().message, "other cars or settings");
    or_fail(run_sweep(def, {scratch / "second"}));
    EXPECT_FALSE(merge_sweeps(std::vector{scratch / "second"}, scratch / "first"));
    EXPECT_EQ(csv_in(scratch / "first"), before);
    EXPECT_NE(csv_in(scratch / "second"), before);
}

TEST(SweepFolder, KeepsACarsNameAsText) {
    const ScratchFolder scratch;
    SweepDef def = gentle_sweep(1);
    def.cars[0].name = "=1+1,\"<script>&\n{}";
    or_fail(run_sweep(def, {scratch.path()}));
    EXPECT_PRED2(mentions, csv_in(scratch.path()), "\n1,wall,\"'=1+1,\"\"<script>&\n{}\",,");
    const std::string page = file_content(scratch / "index.html");
    EXPECT_FALSE(mentions(page, "<script"));
    EXPECT_PRED2(mentions, page, "<th>=1+1,&#34;&#60;script&#62;&#38;\n{}</th>");

    def.cars[0].name = "not UTF-8: \xFF";
    for (int round = 0; round < 2; ++round) EXPECT_EQ(or_fail(run_sweep(def, {scratch / "bytes"})).done, 1);
}

TEST(SweepPlan, AGridHoldsEveryCombinationOnce) {
    SweepDef def = stock_sweep({"sedan", "van"});
    def.scenarios = {Scenario::pole, Scenario::press, Scenario::kerb};
    def.angles_deg = {0, -90};
    std::set<std::tuple<Scenario, int, float, float>> crashes;
    for (int number = 1; number <= sweep::crash_count(def); ++number) {
        const sweep::Crash crash = sweep::crash_at(def, number);
        crashes.emplace(crash.scenario, crash.car, crash.angle_deg, crash.speed_kmh);
    }
    // A car under a press has no speed.
    EXPECT_EQ(sweep::crash_count(def), 2 * 2 * (3 + 1 + 3));
    EXPECT_EQ(std::ssize(crashes), sweep::crash_count(def));
    EXPECT_TRUE(crashes.contains({Scenario::kerb, 1, 270, 120}));
}

TEST(SweepCommand, RunsAGridAndLooksIntoOneCrash) {
    const ScratchFolder scratch;
    std::vector<std::string> words = {"sweep", "--cars", "van", "--scenarios", "wall", "--speeds", "10", "20"};
    words.insert(words.end(), {"--out", "grid"});
    const Ran grid = run_crumple(words, scratch.path());
    ASSERT_EQ(grid.status, 0) << grid.errors;
    EXPECT_PRED2(mentions, grid.errors, "[2/2] 0 failed");
    EXPECT_PRED2(mentions, csv_in(scratch / "grid"), "\n2,wall,van,,20.0,0.0,0,,");
    EXPECT_PRED2(mentions, file_content(scratch / "grid/index.html"), "<svg");

    words.insert(words.end(), {"--only", "2", "--no-images"});
    const Ran one = run_crumple(words, scratch.path());
    ASSERT_EQ(one.status, 0) << one.errors;
    EXPECT_PRED2(mentions, one.out, "Fails: nothing");
    EXPECT_GT(std::ranges::count(file_content(scratch / "grid/crash-2.csv"), '\n'), 20);
}

TEST(SweepCommand, NamesWhatIsWrongAndWritesNothing) {
    const ScratchFolder scratch;
    fs::create_directory(scratch / "empty");
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes = {
        {{"--shard", "3/2"}, "no shard 3 of 2"},
        {{"--shard", "0/0"}, "no shard 0 of 0"},
        {{"--shard", "2"}, "like 2/8"},
        {{"--shard", "1/2x"}, "like 2/8"},
        {{"--speeds", "900"}, "from 1 to 500"},
        {{"--speeds", "nan"}, "nan"},
        {{"--angles", "400"}, "from -360 to 360"},
        {{"--random", "0"}, "--random"},
        {{"--random", "5", "--top-speed", "2"}, "top speed"},
        {{"--random", "5", "--speeds", "50"}, "excludes"},
        {{"--seed", "5"}, "--random"},
        {{"--scenarios", "volcano"}, "volcano"},
        {{"--threads", "0"}, "--threads"},
        {{"--only", "0"}, "no crash 0"},
        {{"--cars", "empty"}, "no .crumple file"},
        {{"--cars", "absent.crumple"}, "absent.crumple"}};
    const auto expect_refusal = [&](std::vector<std::string> words, const std::string& cause) {
        words.insert(words.begin(), {"sweep", "--out", "results"});
        const Ran ran = run_crumple(words, scratch.path());
        EXPECT_TRUE(ran.status >= 1 && ran.status <= 99) << cause;
        EXPECT_PRED2(mentions, ran.errors, cause);
        EXPECT_FALSE(fs::exists(scratch / "results")) << cause;
    };
    for (auto [words, cause] : mistakes) {
        if (words[0] != "--cars") words.insert(words.end(), {"--cars", "van"});
        expect_refusal(words, cause);
    }
    expect_refusal({"--merge", "empty"}, "not the folder of a sweep");
}

} // namespace
} // namespace crumple::test
