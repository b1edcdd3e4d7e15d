#include "fixtures.hpp"

#include "core/failure.hpp"
#include "core/random.hpp"
#include "support/folders.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

namespace crumple::test {
namespace {

Model exported_and_read(const Model& model) {
    return model_of(as_string(or_fail(encode_glb(model))));
}

// Shears, flattened transforms, empty meshes, stray normals and a texture without its UV set.
Model awkward_model() {
    Model model = sample_model();
    model.nodes[1].to_world[1][0] += 0.5F;
    model.nodes[2].to_world[0] = Vec4(0);
    model.nodes[2].meshes = {Mesh{}, sample_mesh()};
    model.nodes[0].meshes[0].normals[0] = Vec3(0);
    model.nodes[0].meshes[0].normals[1] = Vec3(5);
    model.nodes[0].meshes[0].colours[0] = Vec4(2);
    model.nodes.push_back({"empty", 2, Mat4(1), {Mesh{}}});
    model.materials[0].roughness = 7;
    return model;
}

TEST(Images, PngAndWebpAreExactAndJpegIsClose) {
    const Image source = sample_image();
    EXPECT_EQ(or_fail(decode_image(sample_png())).rgba, source.rgba);
    EXPECT_EQ(or_fail(decode_image(sample_webp())).rgba, source.rgba);
    const Image jpeg = or_fail(decode_image(sample_jpeg()));
    ASSERT_EQ(jpeg.width, source.width);
    ASSERT_EQ(jpeg.height, source.height);
    for (std::size_t at = 0; at < jpeg.rgba.size(); ++at)
        EXPECT_NEAR(jpeg.rgba[at], at % 4 == 3 ? 255 : source.rgba[at], 4);
}

TEST(Images, TruncatedOversizedAndMalformedOnesAreRefused) {
    for (const Bytes& whole : {sample_png(), sample_jpeg(), sample_webp()}) {
        EXPECT_FALSE(decode_image(std::span(whole).first(whole.size() - 20)));
    }
    const Bytes wide = or_fail(encode_png({16'385, 1, Bytes(4 * 16'385)}));
    EXPECT_NE(decode_image(wide).error().message.find("limit of 16384"), std::string::npos);
    EXPECT_FALSE(encode_png({2, 2, Bytes(15)}));
}

TEST(Export, EverythingComesBack) {
    const Model source = sample_model();
    const Model model = exported_and_read(source);
    ASSERT_EQ(model.nodes.size(), source.nodes.size());
    for (std::size_t index = 0; index < source.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const ModelNode& expected = source.nodes[index];
        EXPECT_TRUE(node.name == expected.name && node.parent == expected.parent && node.extras == expected.extras);
        for (int column = 0; column < 4; ++column) EXPECT_TRUE(near(node.to_world[column], expected.to_world[column]));
        ASSERT_EQ(node.meshes.size(), expected.meshes.size());
        for (std::size_t at = 0; at < node.meshes.size(); ++at) {
            const auto fields = [](const Mesh& mesh) {
                return std::tie(mesh.name, mesh.material, mesh.positions, mesh.normals, mesh.uv_sets, mesh.colours,
                                mesh.indices);
            };
            EXPECT_TRUE(fields(node.meshes[at]) == fields(expected.meshes[at]));
        }
    }
    for (std::size_t index = 0; index < source.materials.size(); ++index) {
        const auto fields = [](const Material& m) {
            const TextureUse& map = m.base_colour_map;
            return std::tie(m.name, m.base_colour, m.metallic, m.roughness, m.emissive, m.clearcoat,
                            m.clearcoat_roughness, m.transmission, m.normal_scale, m.alpha_mode, m.alpha_cutoff,
                            m.double_sided, m.unlit, map.texture, map.uv_set, map.offset, map.scale, map.rotation_rad,
                            map.wrap_u, map.wrap_v, map.nearest, m.normal_map.texture, m.emissive_map.texture);
        };
        EXPECT_TRUE(fields(model.materials.at(index)) == fields(source.materials[index])) << index;
    }
    for (std::size_t index = 0; index < source.textures.size(); ++index) {
        EXPECT_EQ(model.textures.at(index).encoded, source.textures[index].encoded);
    }
}

TEST(Export, AnyTransformLeavesVerticesWhereTheyWere) {
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
        Model source = sample_model();
        Mat4& changed = source.nodes[random.below(2)].to_world;
        for (int change = 0; change < 3; ++change) changed[random.below(4)][random.below(3)] = random.between(-2, 2);
        const Model model = exported_and_read(source);
        EXPECT_TRUE(near(world_bounds(model).low, world_bounds(source).low, 1e-3F)) << trial;
        EXPECT_TRUE(near(world_bounds(model).high, world_bounds(source).high, 1e-3F)) << trial;
    }
}

TEST(Export, AFaultyModelIsAnError) {
    const auto is_error = [](void (*spoil)(Model&)) {
        Model model = sample_model();
        spoil(model);
        return !encode_glb(model);
    };
    EXPECT_TRUE(is_error([](Model& model) { model.nodes[0].meshes[0].positions[0].x = infinity; }));
    EXPECT_TRUE(is_error([](Model& model) { model.nodes[0].meshes[0].indices[0] = 999; }));
    EXPECT_TRUE(is_error([](Model& model) { model.nodes[0].meshes[0].normals.pop_back(); }));
    EXPECT_TRUE(is_error([](Model& model) { model.nodes[0].meshes[0].material = 9; }));
    EXPECT_TRUE(is_error([](Model& model) { model.nodes[0].parent = 1; }));
    EXPECT_TRUE(is_error([](Model& model) { model.textures.clear(); }));
}

void expect_valid(const ScratchFolder& folder) {
    constexpr int validator_absent = 77;
    // Paths go through the environment, so that the shell never parses them.
    setenv("VALIDATOR", (source_folder() / "scripts/validate-gltf").c_str(), 1);
    setenv("FOLDER", folder.path().c_str(), 1);
    const int status = std::system(R"("$VALIDATOR" "$FOLDER"/*.glb)"); // NOLINT(bugprone-command-processor)
    if (WEXITSTATUS(status) == validator_absent) GTEST_SKIP() << "gltf-validator is not installed";
    EXPECT_EQ(status, 0);
}

TEST(Export, PassesTheValidator) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "sample.glb", or_fail(encode_glb(sample_model()))));
    or_fail(write_file(folder / "awkward.glb", or_fail(encode_glb(awkward_model()))));
    or_fail(write_file(folder / "empty.glb", or_fail(encode_glb({}))));
    expect_valid(folder);
}

TEST(SharedCars, HaveTheirTrianglesAndSizeAndExportValidly) {
    SKIP_WITHOUT_SHARED_FILES();
    struct Car {
        const char* file;
        std::size_t triangles;
        float longest_side;
        std::size_t textures;
    };
    const Car cars[] = {
        {"generic_sedan/sedan.glb", 7122, 4.36F, 5},
        {"generic_hatchback/hatchback.glb", 6808, 3.70F, 5},
        {"khronos_concept/concept_plain.glb", 213'347, 4.36F, 13},
        {"khronos_concept/concept_draco.glb", 213'347, 4.36F, 13},
        {"khronos_concept/concept_meshopt_joined.glb", 213'347, 4.36F, 13},
        {"concept037/concept037.glb", 198'292, 4.83F, 2},
        {"cartoon_sedan/car.glb", 16'161, 2.13F, 2},
        {"sketchbook_car/car.glb", 13'278, 2.49F, 2},
        {"kenney_sports/sedanSports.glb", 1988, 2.5F, 0},
        {"quaternius_pickup/car-pickup.glb", 5851, 5.18F, 1},
        {"cesium_milk_truck/CesiumMilkTruck.glb", 3624, 4.87F, 1},
        {"kaykit_wagon/car_stationwagon.fbx", 1234, 93.8F, 1},
        {"gazebo_bus/bus.obj", 1040, 1250, 2},
        {"gazebo_ambulance/ambulance.obj", 1080, 297, 2},
    };
    const ScratchFolder folder;
    for (const Car& car : cars) {
        SCOPED_TRACE(car.file);
        const Model model = or_fail(read_model(shared_folder() / "cars" / car.file));
        const Vec3 size = world_bounds(model).size();
        EXPECT_TRUE(is_sound(model));
        EXPECT_EQ(count_triangles(model), car.triangles);
        EXPECT_NEAR(std::max({size.x, size.y, size.z}) / car.longest_side, 1, 0.003);
        EXPECT_EQ(model.textures.size(), car.textures);
        EXPECT_TRUE(model.warnings.empty());
        or_fail(write_file(folder / (replaced(car.file, "/", "-") + ".glb"), or_fail(encode_glb(model))));
    }
    EXPECT_TRUE(is_refused(read_model(shared_folder() / "cars/rvp_damage/cardamage.fbx"), "FBX 6.1"));
    expect_valid(folder);
}

} // namespace
} // namespace crumple::test
