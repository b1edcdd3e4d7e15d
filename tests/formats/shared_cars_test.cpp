#include "support/folders.hpp"

#include <crumple/model_file.hpp>

#include <gtest/gtest.h>

using namespace crumple;

TEST(SharedCars, ReadAndSurviveExport) {
    SKIP_WITHOUT_SHARED_FILES();
    const test::ScratchFolder scratch;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::shared_folder() / "cars")) {
        if (entry.path().extension() != ".glb") continue;
        const Result<Model> model = read_model(entry.path());
        ASSERT_TRUE(model) << model.error().message;
        EXPECT_EQ(model->warnings, std::vector<std::string>{});
        ASSERT_TRUE(write_file(scratch / "car.glb", *encode_glb(*model)));
        EXPECT_EQ(read_model(scratch / "car.glb")->nodes.size(), model->nodes.size());
    }
}
