// The program itself, as a user runs it.
#include "bake/model_kit.hpp"
#include "support/program.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace crumple::test::kit {
namespace {

class BakeCommand : public testing::Test {
protected:
    Ran bake(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "bake");
        return run_crumple(std::move(arguments), folder_.path());
    }

    std::string read(const std::string& name) const { return file_content(folder_ / name); }
    void write(const std::string& name, std::string_view text) const { or_fail(write_file(folder_ / name, text)); }
    void write_saloon(const std::string& name) const {
        or_fail(write_file(folder_ / name, or_fail(encode_glb(saloon()))));
    }

private:
    ScratchFolder folder_;
};

TEST_F(BakeCommand, ReportsTheCarAndItsGuessesBakeItAgain) {
    write_saloon("my car.glb");
    const Ran first = bake({"my car.glb", "-o", "a.crumple", "--write-config", "guesses.toml", "--json"});
    ASSERT_EQ(first.status, 0) << first.errors;
    const nlohmann::json report = nlohmann::json::parse(first.out);
    EXPECT_NEAR(report.at("length_m").get<double>(), 4.4, 0.01);
    EXPECT_EQ(report.at("source_forward"), nlohmann::json::array({0, 0, 1}));
    EXPECT_EQ(report.at("wheels").size(), 4U);
    EXPECT_GT(report.at("links"), report.at("nodes"));

    EXPECT_EQ(bake({"my car.glb", "--config", "guesses.toml"}).status, 0);
    EXPECT_TRUE(read("my car.crumple") == read("a.crumple"));
}

TEST_F(BakeCommand, AFailureChangesNoFile) {
    write_saloon("car.glb");
    const std::string model = read("car.glb");
    write("car.crumple", "earlier");
    write("bad.toml", "mass = 3");
    write("good.toml", "mass_kg = 1000");
    const std::vector<std::vector<std::string>> requests{
        {"missing.glb", "-o", "car.crumple"},
        {"car.glb", "--config", "bad.toml"},
        {"car.glb", "-o", "./car.glb"},
        {"car.glb", "--config", "good.toml", "--write-config", "good.toml"},
        {"car.glb", "--write-config", "car.crumple"},
        {"car.glb", "--write-config", "good.toml/under_a_file.toml"},
    };
    for (const std::vector<std::string>& request : requests) {
        const Ran ran = bake(request);
        EXPECT_EQ(ran.status, 1) << request.back();
        EXPECT_EQ(ran.out, "");
        EXPECT_NE(ran.errors.find("crumple: "), std::string::npos);
    }
    EXPECT_TRUE(read("car.glb") == model);
    EXPECT_EQ(read("car.crumple"), "earlier");
    EXPECT_EQ(read("good.toml"), "mass_kg = 1000");
}

TEST_F(BakeCommand, AFolderGoesOnPastFailuresAndSkipsWhatIsUnchanged) {
    for (const char* name : {"models/a.glb", "models/vans/b.glb", "models/c.glb"}) write_saloon(name);
    write("models/broken.glb", "not a model");
    const auto statuses = [&] {
        const Ran ran = bake({"models", "-o", "baked", "--json"});
        EXPECT_EQ(ran.status, 1);
        const nlohmann::json report = nlohmann::json::parse(ran.out);
        std::string all;
        for (const nlohmann::json& car : report.at("cars")) all += car.at("status").get<std::string>() + " ";
        return all;
    };
    EXPECT_EQ(statuses(), "baked failed baked baked ");
    write("models/vans/b.bake.toml", "mass_kg = 2000");
    write("baked/c.crumple", "damaged");
    EXPECT_EQ(statuses(), "unchanged failed baked baked ");
}

} // namespace
} // namespace crumple::test::kit
