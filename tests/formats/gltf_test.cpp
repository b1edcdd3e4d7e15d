#include "fixtures.hpp"

#include "core/failure.hpp"
#include "support/folders.hpp"

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

const std::string triangle_mesh = R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])";
const std::string textured =
    R"("nodes":[{"mesh":0}],"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"textures":[{"source":0}],"images":[{"uri":"URI"}])";

Result<Model> read_triangle(const std::string& members) {
    return read_content(GltfBuilder::with_triangle().glb(members));
}

Mesh first_mesh(const std::string& glb) {
    return model_of(glb).nodes.at(0).meshes.at(0);
}

TEST(Gltf, ABareTriangleGetsIndicesFlatNormalsAndAMaterial) {
    const Model model = model_of(GltfBuilder::with_triangle().glb(one_mesh));
    EXPECT_EQ(model.nodes.at(0).meshes.at(0).indices, (std::vector<std::uint32_t>{0, 1, 2}));
    EXPECT_EQ(model.nodes[0].meshes[0].normals, std::vector(3, Vec3(0, 0, 1)));
    EXPECT_EQ(model.materials.size(), 1U);
}

TEST(Gltf, ParentsComeFirstAndMirroredInstancesStayInNodeSpace) {
    const Model model = model_of(GltfBuilder::with_triangle().glb(triangle_mesh + R"(,"scene":1,
        "scenes":[{"nodes":[3]},{"nodes":[2]}],"nodes":[
        {"name":"left","mesh":0,"matrix":[-1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1]},{"name":"right","mesh":0,"scale":[2,2,2]},
        {"name":"car","children":[0,1],"translation":[0,5,0],"rotation":[0,0.70710678,0,0.70710678],
         "extras":{"data":"collision","mass":12.5,"tags":["a"]}},{"name":"elsewhere","mesh":0}])"));
    ASSERT_EQ(model.nodes.size(), 3U);
    const std::map<std::string, std::string> extras{{"data", "collision"}, {"mass", "12.5"}, {"tags", R"(["a"])"}};
    EXPECT_EQ(model.nodes[0].extras, extras);
    const ModelNode& left = model.nodes[1];
    EXPECT_EQ(left.parent, 0);
    EXPECT_EQ(left.meshes.at(0).name, "left");
    EXPECT_EQ(left.meshes[0].positions, model.nodes[2].meshes.at(0).positions);
    EXPECT_TRUE(near(Vec3(left.to_world * Vec4(1, 0, 0, 1)), {2, 5, 1}));
    EXPECT_TRUE(near(Vec3(model.nodes[2].to_world * Vec4(1, 0, 0, 1)), {0, 5, -2}));
}

TEST(Gltf, GpuInstancesBecomeChildren) {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_floats("VEC3", {10, 0, 0, 20, 0, 0});
    const Model model = model_of(file.glb(triangle_mesh + R"(,"nodes":[{"mesh":0,"scale":[2,2,2],
        "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}])"));
    EXPECT_EQ(count_triangles(model), 2U);
    EXPECT_TRUE(near(world_bounds(model).low, {20, 0, 0}));
    EXPECT_TRUE(near(world_bounds(model).high, {42, 2, 0}));
}

TEST(Gltf, StripsAndFansKeepTheirWindingAndLinesAreLeftOut) {
    GltfBuilder file;
    file.add_floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0});
    file.add_floats("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    const Model model = model_of(file.glb(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[
        {"attributes":{"POSITION":0},"mode":5},{"attributes":{"POSITION":1},"mode":6},{"attributes":{"POSITION":1},"mode":1}]}])"));
    EXPECT_EQ(count_triangles(model), 5U);
    EXPECT_EQ(model.nodes[0].meshes.at(0).normals, std::vector(5, Vec3(0, 0, 1)));
    EXPECT_EQ(model.nodes[0].meshes.at(1).normals, std::vector(4, Vec3(0, 0, 1)));
    EXPECT_EQ(model.warnings.size(), 1U);
}

TEST(Gltf, QuantizedInterleavedAttributes) {
    GltfBuilder file;
    file.add_view(std::vector<std::int16_t>{-32768, 0, 0, 255, 32767, 0, 0, 0, 0, 32767, 0, 51}, R"("byteStride":8)");
    file.add_accessor(R"("bufferView":0,"componentType":5122,"normalized":true,"type":"VEC3","count":3)");
    file.add_accessor(
        R"("bufferView":0,"byteOffset":6,"componentType":5121,"normalized":true,"type":"VEC2","count":3)");
    file.add_accessor(R"("bufferView":0,"byteOffset":6,"componentType":5121,"type":"VEC2","count":3)");
    const Mesh mesh =
        first_mesh(file.glb(replaced(one_mesh, R"("POSITION":0)", R"("POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2)")));
    EXPECT_EQ(mesh.positions, (std::vector<Vec3>{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(mesh.uv_sets.at(0), (std::vector<Vec2>{{1, 0}, {0, 0}, {0.2F, 0}}));
    EXPECT_EQ(mesh.uv_sets.at(1)[2], Vec2(51, 0));
}

TEST(Gltf, SparseAccessorsAndMorphsAtTheirDefaultWeights) {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_view(Bytes{2});
    file.add_view(std::vector<float>{0, 4, 0});
    const std::string sparse = R"("componentType":5126,"type":"VEC3","count":3,
        "sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}})";
    file.add_accessor(R"("bufferView":0,)" + sparse);
    file.add_accessor(sparse);
    const Mesh mesh = first_mesh(file.glb(R"("nodes":[{"mesh":0}],
        "meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":1},"targets":[{"POSITION":2}]}]}])"));
    EXPECT_EQ(mesh.positions, (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 6, 0}}));
}

TEST(Gltf, CompressedMeshesMatchTheirSource) {
    const Mesh source = sample_mesh();
    for (const std::string& glb : {sample_draco_glb(false), sample_draco_glb(true), sample_meshopt_glb()}) {
        const Mesh mesh = first_mesh(glb);
        ASSERT_EQ(mesh.positions.size(), source.positions.size());
        EXPECT_EQ(mesh.indices.size(), source.indices.size());
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const Vec2 place = glm::round(4.0F * mesh.uv_sets.at(0)[vertex]);
            const auto original = static_cast<std::size_t>(place.x + 5 * place.y);
            EXPECT_TRUE(near(mesh.positions[vertex], source.positions.at(original), 1e-3F));
            EXPECT_TRUE(near(mesh.normals[vertex], source.normals[original], 1e-2F));
        }
    }
}

TEST(Gltf, JointsAlonePlaceASkinnedMesh) {
    const ModelNode node = model_of(sample_skinned_glb()).nodes.at(0);
    EXPECT_EQ(node.to_world, Mat4(1));
    EXPECT_EQ(node.meshes.at(0).positions, (std::vector<Vec3>{{0, 0, 0}, {1, 0, 2}, {0, 1, 1}}));
}

TEST(Gltf, ARotationAnimationGivesItsAxisInTheWorld) {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_floats("VEC4", {0, 0, 0, 1, 0.6F, 0, 0, 0.8F, 0, 0, 0, 1});
    file.add_floats("VEC4", {0.6F, 0, 0, 0.8F, -0.6F, 0, 0, -0.8F});
    const Model model = model_of(file.glb(R"("nodes":[{"children":[1,2],"rotation":[0,0,0.70710678,0.70710678]},{},{}],
        "animations":[{"samplers":[{"output":1},{"output":2}],"channels":[
        {"sampler":0,"target":{"node":1,"path":"rotation"}},{"sampler":1,"target":{"node":2,"path":"rotation"}}]}])"));
    EXPECT_TRUE(near(model.nodes.at(1).animated_axis.value(), {0, 1, 0}));
    EXPECT_FALSE(model.nodes.at(2).animated_axis);
}

TEST(Gltf, MaterialDefaultsAndSpecularGlossiness) {
    const Model model = or_fail(read_triangle(one_mesh + R"(,"materials":[{},
        {"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0,0,1],"specularFactor":[0.04,0.04,0.04],"glossinessFactor":0.75}}},
        {"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.75,0.25]}}}])"));
    EXPECT_EQ(model.materials.at(0).metallic, 1);
    EXPECT_EQ(model.materials[0].roughness, 1);
    EXPECT_EQ(model.materials.at(1).base_colour, Vec4(1, 0, 0, 1));
    EXPECT_EQ(model.materials[1].metallic, 0);
    EXPECT_EQ(model.materials[1].roughness, 0.25F);
    EXPECT_EQ(model.materials.at(2).base_colour, Vec4(1, 0.75F, 0.25F, 1));
    EXPECT_EQ(model.materials[2].metallic, 1);
}

TEST(Gltf, TrianglesThatAreNotFiniteAreDroppedWithAWarning) {
    GltfBuilder file;
    file.add_floats("VEC3", {0, 0, 0, infinity, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0});
    const Model model = model_of(file.glb(one_mesh));
    EXPECT_EQ(count_triangles(model), 1U);
    EXPECT_EQ(model.warnings.size(), 1U);
}

TEST(Gltf, DataUrisByteOrderMarksCapitalsAndLatin1) {
    const std::string uri =
        R"(,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")";
    const std::string json = GltfBuilder::with_triangle().json(one_mesh, uri);
    EXPECT_EQ(world_bounds(model_of("\xEF\xBB\xBF" + replaced(json, "\n", "\r\n"), "CAR.GLTF")).high, Vec3(1, 1, 0));
    const std::string latin1 = replaced(one_mesh, R"({"mesh")", "{\"name\":\"T\xFCr\",\"mesh\"");
    EXPECT_EQ(or_fail(read_triangle(latin1)).nodes.at(0).name, "Tür");
}

TEST(Gltf, PercentEncodedPathsAreFollowedAndListed) {
    const ScratchFolder folder;
    const GltfBuilder file = GltfBuilder::with_triangle();
    or_fail(write_file(folder / "my car.bin", file.binary()));
    or_fail(write_file(folder / "maps/é 100%.png", sample_png()));
    or_fail(write_file(folder / "car.gltf",
                       file.json(replaced(textured, "URI", "maps/%C3%A9%20100%25.png"), R"(,"uri":"my%20car.bin")")));
    const Model model = or_fail(read_model(folder / "car.gltf"));
    EXPECT_EQ(model.textures.at(0).encoded, sample_png());
    EXPECT_EQ(model.files_read.size(), 3U);
    fs::remove(folder / "my car.bin");
    EXPECT_TRUE(is_refused(read_model(folder / "car.gltf"), "\"my car.bin\" is missing"));
}

TEST(Gltf, AMissingOrUndecodableTextureIsAWarning) {
    for (const char* uri :
         {"absent.png", "data:image/png;base64,iVBORw0KGgoAAAAA", "data:image/png;base64,!", "a%00b"}) {
        const Model model = or_fail(read_triangle(replaced(textured, "URI", uri)));
        EXPECT_EQ(model.warnings.size(), 1U) << uri;
        EXPECT_EQ(model.materials.at(0).base_colour_map.texture, -1);
    }
}

TEST(Gltf, ReferencesStayInTheFolderTreeUnlessAllowed) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "car-private/secret.png", sample_png()));
    fs::create_directory(folder / "car");
    fs::create_symlink("../car-private/secret.png", folder / "car/link.png");
    fs::create_directory_symlink("../car-private", folder / "car/maps");
    const auto read_with = [&](const std::string& uri, bool allowed) {
        or_fail(write_file(folder / "car/car.glb", GltfBuilder::with_triangle().glb(replaced(textured, "URI", uri))));
        return or_fail(read_model(folder / "car/car.glb", {allowed}));
    };
    const std::string absolute = folder / "car-private/secret.png";
    for (const char* uri : {"../car-private/secret.png", "%2E%2E/car-private/secret.png",
                            R"(..\\car-private\\secret.png)", "link.png", "maps/secret.png", absolute.c_str()}) {
        const Model confined = read_with(uri, false);
        EXPECT_TRUE(confined.textures.empty()) << uri;
        EXPECT_NE(confined.warnings.at(0).find("outside the model's folder"), std::string::npos) << uri;
        EXPECT_EQ(read_with(uri, true).textures.size(), 1U) << uri;
    }
    EXPECT_TRUE(read_with("absent/../link.png", false).textures.empty());
}

TEST(Gltf, RefusalsNameTheCause) {
    const std::string glb = GltfBuilder::with_triangle().glb(one_mesh);
    EXPECT_TRUE(is_refused(read_model("no/such/car.glb"), "no such file"));
    EXPECT_TRUE(is_refused(read_content(""), "empty"));
    EXPECT_TRUE(is_refused(read_content(glb.substr(0, glb.size() - 1)), "truncated"));
    EXPECT_TRUE(is_refused(read_content("<html>"), "not a GLB"));
    EXPECT_TRUE(is_refused(read_content("BLENDER", "car.blend"), "export the model as glTF"));
    EXPECT_TRUE(is_refused(read_content("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
    EXPECT_TRUE(is_refused(read_content(R"({"asset":{"version":"1.0"}})", "car.gltf"), "version \"1.0\""));
    EXPECT_TRUE(is_refused(read_triangle(R"("extensionsRequired":["KHR_texture_basisu"])"), "KHR_texture_basisu"));
    EXPECT_TRUE(read_triangle(R"("extensionsUsed":["VENDOR_optional"],)" + one_mesh));
    EXPECT_TRUE(is_refused(read_triangle(R"("nodes":[{"mesh":4}])"), "nodes[0].mesh refers to meshes[4]"));
    EXPECT_TRUE(is_refused(read_triangle(R"("nodes":[{"children":[1]},{"children":[0]}])"), "cycle"));
    EXPECT_TRUE(is_refused(read_triangle(R"("nodes":[{"children":[1,1]},{}])"), "already has a parent"));
}

TEST(Gltf, LimitsAreCheckedBeforeAnythingIsDecoded) {
    GltfBuilder file;
    // Neither accessor could be decoded, since there is no such view.
    file.add_accessor(R"("bufferView":7,"componentType":5126,"type":"VEC3","count":3000)");
    file.add_accessor(R"("bufferView":7,"componentType":5126,"type":"VEC3","count":10001)");
    const std::string instanced =
        R"(,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}}])";
    EXPECT_TRUE(is_refused(read_content(file.glb(triangle_mesh + instanced)), "limit of 10000000 triangles"));

    EXPECT_TRUE(is_refused(read_triangle(R"("extras":)" + std::string(100'000, '[')), "levels of nested data"));
    std::string chain = R"("nodes":[)";
    for (int child = 1; child < 300; ++child) chain += R"({"children":[)" + std::to_string(child) + "]},";
    EXPECT_TRUE(is_refused(read_triangle(chain + "{}]"), "levels of nested nodes"));

    GltfBuilder bomb;
    bomb.add_bytes(
        "data",
        R"("extensions":{"EXT_meshopt_compression":{@,"mode":"ATTRIBUTES","byteStride":256,"count":20000000}})");
    bomb.add_accessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":3)");
    EXPECT_TRUE(is_refused(read_content(bomb.glb(one_mesh)), "once decompressed"));
    const std::string understated = replaced(sample_draco_glb(false), R"("count":96)", R"("count":90)");
    EXPECT_TRUE(is_refused(read_content(understated), "larger than its accessors say"));
}

} // namespace
} // namespace crumple::test
