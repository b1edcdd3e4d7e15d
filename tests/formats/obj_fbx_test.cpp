#include "fixtures.hpp"

#include "core/failure.hpp"
#include "support/folders.hpp"

namespace crumple::test {
namespace {

const Material& material_of(const Model& model, int node) {
    return model.materials.at(model.nodes.at(node).meshes.at(0).material);
}

Model read_obj(const std::string& obj, const std::string& mtl, const std::string& texture = "maps/red paint.PNG",
               const std::string& content = as_string(sample_png())) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "car/Car.OBJ", obj));
    or_fail(write_file(folder / "car/car.mtl", mtl));
    or_fail(write_file(folder / "car" / texture, content));
    Model model = or_fail(read_model(folder / "car/Car.OBJ"));
    EXPECT_TRUE(is_sound(model));
    return model;
}

// The samples are Latin-1 apart from one letter.
std::string as_latin1(const std::string& text) {
    return text.find("è") == std::string::npos ? text : replaced(text, "è", "\xE8");
}

std::string as_utf16(const std::string& text) {
    std::string wide = "\xFF\xFE";
    for (const char letter : as_latin1(text)) wide += {letter, '\0'};
    return wide;
}

TEST(Obj, GroupsBecomeNodesAndMaterialsBecomePbr) {
    const Model model = read_obj(sample_obj(), sample_mtl());
    ASSERT_EQ(model.nodes.size(), 2U);
    EXPECT_EQ(model.nodes[0].name, "Portière gauche");
    EXPECT_EQ(count_triangles(model), 3U);
    EXPECT_EQ(world_bounds(model).high, Vec3(2.5F, 1, 4));
    EXPECT_EQ(model.nodes[0].meshes[0].uv_sets.at(0).at(1), Vec2(1, 0.75F));
    EXPECT_TRUE(near(model.nodes[1].meshes.at(0).normals.at(0), {0, -1, 0}));
    EXPECT_EQ(material_of(model, 0).base_colour, Vec4(1));
    EXPECT_EQ(material_of(model, 0).metallic, 0);
    EXPECT_NEAR(material_of(model, 0).roughness, 0.25F, 1e-4F);
    EXPECT_EQ(model.textures.at(material_of(model, 0).base_colour_map.texture).encoded, sample_png());
    EXPECT_EQ(material_of(model, 1).base_colour, Vec4(0, 0, 1, 0.25F));
    EXPECT_EQ(material_of(model, 1).alpha_mode, AlphaMode::blend);
    EXPECT_EQ(model.files_read.size(), 3U);
    EXPECT_TRUE(model.warnings.empty());
}

TEST(Obj, AnyWayOfSavingGivesTheSameModel) {
    using Rewrite = std::string (*)(const std::string&);
    const Rewrite rewrites[] = {
        as_latin1,
        as_utf16,
        [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
        [](const std::string& text) { return replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", "\r"); },
        [](const std::string& text) { return replaced(text, "\n", " # note\n\n \t"); },
        [](const std::string& text) { return replaced(text, " ", "\t "); },
        [](const std::string& text) { return replaced(text, " 0 ", " \\\n0 "); },
        [](const std::string& text) { return replaced(text, "0.25", "0,25"); },
        [](const std::string& text) { return replaced(text, " 0.25", " .25"); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); },
    };
    const Bytes expected = or_fail(encode_glb(read_obj(sample_obj(), sample_mtl())));
    for (const Rewrite& rewrite : rewrites) {
        const Model model = read_obj(rewrite(sample_obj()), rewrite(sample_mtl()));
        EXPECT_TRUE(or_fail(encode_glb(model)) == expected) << "rewrite " << &rewrite - rewrites;
    }
}

TEST(Obj, FacesMayMixTheirFormsAndNamesMayReturn) {
    const Model model = model_of(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1 2 3\no a\nf 1//1 2//1 3//1\n"
        "o b\nf 1/1 2/1 3/1\nf 1/1/1 2/1/1 3/1/1\no a\nf 1 2 3\ng trim\nf 1 2 3\n",
        "car.obj");
    std::map<std::string, std::size_t> triangles;
    for (const ModelNode& node : model.nodes) triangles[node.name] += count_triangles({{node}});
    EXPECT_EQ(count_triangles(model), 6U);
    EXPECT_EQ(triangles["b"], 2U);
    EXPECT_EQ(triangles["a"], 2U);
    EXPECT_EQ(model.nodes.back().name, "trim");
    EXPECT_EQ(model.nodes.at(model.nodes.back().parent).name, "a");
}

TEST(Obj, AMaterialCarriesOverToTheNextGroup) {
    const Model model = read_obj(sample_obj() + "g mirror\nf 1 2 3\n", sample_mtl());
    EXPECT_EQ(material_of(model, 2).name, "Glass");
}

TEST(Obj, MissingMaterialsAreAWarningAndKeepTheirNames) {
    const Model model = model_of(sample_obj(), "car.obj");
    EXPECT_NE(model.warnings.at(0).find("car.mtl"), std::string::npos);
    EXPECT_EQ(material_of(model, 1).name, "Glass");
}

TEST(Obj, TexturesAreFoundByNameButOnlyInTheFolderTree) {
    const auto mtl = [](const std::string& path) { return "newmtl Paint\nmap_Kd " + path + "\n"; };
    EXPECT_EQ(read_obj(sample_obj(), mtl("model://van/textures/a.png"), "a.png").textures.size(), 1U);
    EXPECT_EQ(read_obj(sample_obj(), mtl("-s 2 2 1 \"a b.png\""), "a b.png").textures.size(), 1U);
    const Model outside = read_obj(sample_obj(), mtl("../a.png"), "../a.png");
    EXPECT_TRUE(outside.textures.empty());
    EXPECT_NE(outside.warnings.at(0).find("outside"), std::string::npos);
    const Model library = read_obj(replaced(sample_obj(), "car.mtl", "../a.mtl"), "", "../a.mtl", sample_mtl());
    EXPECT_NE(library.warnings.at(0).find("outside"), std::string::npos);
    EXPECT_EQ(material_of(library, 1).alpha_mode, AlphaMode::opaque);
}

TEST(Obj, TgaAndBmpTexturesBecomePng) {
    const Bytes expected{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    for (const auto& [name, content] : {std::pair{"a.tga", sample_tga()}, std::pair{"a.bmp", sample_bmp()}}) {
        const Model model = read_obj(sample_obj(), std::string("newmtl Paint\nmap_Kd ") + name, name, content);
        EXPECT_EQ(or_fail(decode_image(model.textures.at(0).encoded)).rgba, expected) << name;
    }
}

TEST(Obj, RefusalsNameTheCause) {
    EXPECT_TRUE(is_refused(read_content("Dear reader,\n", "car.obj"), "no faces"));
    EXPECT_TRUE(is_refused(read_content("v 0 0 0\nv 1 0", "car.obj"), "line 2 has too few numbers"));
    EXPECT_TRUE(is_refused(read_content("v 0 0 zero\n", "car.obj"), "\"zero\""));
    EXPECT_TRUE(is_refused(read_content("v 0 0 0\nf 1 2 3\n", "car.obj"), "index out of range"));
    std::string polygon = "v 0 0 0\nf";
    for (int corner = 0; corner < 5000; ++corner) polygon += " 1";
    EXPECT_TRUE(is_refused(read_content(polygon, "car.obj"), "corners in one polygon"));
}

TEST(Fbx, KeepsTheArtistsHierarchyPropertiesAndAnimation) {
    for (const std::string& text : {sample_text_fbx(), as_utf16(replaced(sample_text_fbx(), "\n", "\r\n"))}) {
        const Model model = model_of(text, "CAR.FBX");
        ASSERT_EQ(model.nodes.size(), 2U);
        const ModelNode& door = model.nodes[1];
        EXPECT_EQ(door.name, "door");
        EXPECT_EQ(door.parent, 0);
        EXPECT_EQ(door.extras, (std::map<std::string, std::string>{{"part", "door"}}));
        EXPECT_TRUE(near(door.animated_axis.value(), {0, 1, 0}));
        EXPECT_TRUE(near(world_bounds(model).high, {4, 1, 10}));
        EXPECT_EQ(material_of(model, 1).base_colour, Vec4(1, 0.5F, 0, 1));
    }
}

TEST(Fbx, ReadsTheBinaryForm) {
    const Model model = model_of(sample_binary_fbx(), "car.fbx");
    EXPECT_EQ(count_triangles(model), 3U);
    EXPECT_TRUE(near(world_bounds(model).high, {2.5F, 1, 4}));
}

TEST(Fbx, RefusalsNameTheCause) {
    const auto read = [](const std::string& content) { return read_content(content, "car.fbx"); };
    EXPECT_TRUE(is_refused(read(replaced(sample_text_fbx(), "7400", "6100")), "FBX 6.1, which is too old"));
    std::string binary = sample_binary_fbx();
    EXPECT_TRUE(is_refused(read(binary.substr(0, binary.size() / 2)), "truncated"));
    EXPECT_TRUE(is_refused(read(binary.replace(23, 2, "\xD4\x17")), "FBX 6.1, which is too old"));
    EXPECT_TRUE(is_refused(read(sample_text_fbx() + std::string(1000, '{')), "levels of nested data"));
    // assimp recurses without end on this one.
    EXPECT_TRUE(is_refused(read(replaced(sample_text_fbx(), R"("OO",20,2)", R"("OO",1,2)")), "damaged"));
}

} // namespace
} // namespace crumple::test
