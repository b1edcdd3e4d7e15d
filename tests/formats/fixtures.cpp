#include "fixtures.hpp"

#include "formats/repair.hpp"
#include "support/folders.hpp"

#include <turbojpeg.h>
#include <webp/encode.h>

#include <glm/ext/matrix_transform.hpp>

namespace crumple::test {
namespace {

std::string word(std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&narrow), sizeof(narrow)};
}

bool is_sound_mesh(const Mesh& mesh, const Model& model) {
    const std::size_t count = mesh.positions.size();
    if (static_cast<std::size_t>(mesh.material) >= model.materials.size()) return false;
    bool sound = !mesh.indices.empty() && mesh.indices.size() % 3 == 0 && mesh.normals.size() == count &&
                 (mesh.colours.empty() || mesh.colours.size() == count) &&
                 std::ssize(mesh.uv_sets) >= formats::uv_sets_needed(model.materials[mesh.material]);
    for (const std::uint32_t index : mesh.indices) sound &= index < count;
    for (const Vec3& position : mesh.positions) sound &= formats::is_finite(position);
    for (const Vec3& normal : mesh.normals) sound &= std::abs(glm::length(normal) - 1) < 1e-4F;
    for (const Vec4& colour : mesh.colours) sound &= formats::is_finite(colour);
    for (const std::vector<Vec2>& uvs : mesh.uv_sets) {
        sound &= uvs.size() == count;
        for (const Vec2& uv : uvs) sound &= formats::is_finite(uv);
    }
    return sound;
}

} // namespace

void GltfBuilder::add_bytes(std::string_view bytes, std::string members) {
    const std::string range = R"("buffer":0,"byteOffset":)" + std::to_string(binary_.size()) + R"(,"byteLength":)" +
                              std::to_string(bytes.size());
    if (members.find('@') == std::string::npos) members += members.empty() ? "@" : ",@";
    views_ += (view_count_++ == 0 ? "{" : ",{") + replaced(members, "@", range) + "}";
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
}

void GltfBuilder::add_accessor(const std::string& members) {
    accessors_ += (accessors_.empty() ? "{" : ",{") + members + "}";
}

void GltfBuilder::add_floats(const std::string& type, const std::vector<float>& values) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
    add_accessor(R"("componentType":5126,"type":")" + type + R"(","bufferView":)" + std::to_string(view_count_) +
                 R"(,"count":)" + std::to_string(values.size() / width));
    add_view(values);
}

GltfBuilder GltfBuilder::with_triangle() {
    GltfBuilder builder;
    builder.add_floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    return builder;
}

std::string GltfBuilder::json(const std::string& members, const std::string& buffer_members) const {
    return R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)" + std::to_string(binary_.size()) + buffer_members +
           R"(}],"bufferViews":[)" + views_ + R"(],"accessors":[)" + accessors_ + "],\n" + members + "}";
}

std::string GltfBuilder::glb(const std::string& members) const {
    std::string text = json(members, "");
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks = word(text.size()) + "JSON" + text + word(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string as_string(const Bytes& bytes) {
    return {bytes.begin(), bytes.end()};
}

Bytes as_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) throw Failure("the fixture lacks " + std::string(from));
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

Image sample_image() {
    Image image{16, 8, {}};
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            for (const int value : {8 * column, 16 * row, 200, 255 - column}) image.rgba.push_back(value);
        }
    }
    return image;
}

Bytes sample_png() {
    return or_fail(encode_png(sample_image()));
}

Bytes sample_jpeg() {
    const Image image = sample_image();
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 98);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* data = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, image.rgba.data(), image.width, 0, image.height, TJPF_RGBA, &data, &size);
    Bytes encoded(data, data + size);
    tj3Free(data);
    tj3Destroy(encoder);
    return encoded;
}

Bytes sample_webp() {
    const Image image = sample_image();
    std::uint8_t* data = nullptr;
    const std::size_t size =
        WebPEncodeLosslessRGBA(image.rgba.data(), image.width, image.height, 4 * image.width, &data);
    Bytes encoded(data, data + size);
    WebPFree(data);
    return encoded;
}

std::string sample_tga() {
    const Bytes header{0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0};
    const Bytes one_run{0x80, 255, 0, 0};
    const Bytes three_pixels{2, 255, 255, 255, 0, 0, 255, 0, 255, 0};
    return as_string(header) + as_string(one_run) + as_string(three_pixels);
}

std::string sample_bmp() {
    const Bytes padded_rows{255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0};
    const std::string info = word(40) + word(2) + word(2) + word(1U | 24U << 16U) + std::string(24, '\0');
    return "BM" + word(70) + word(0) + word(54) + info + as_string(padded_rows);
}

Mesh sample_mesh() {
    constexpr std::uint32_t side = 5;
    Mesh mesh{.name = "panel", .uv_sets = {{}}};
    for (std::uint32_t at = 0; at < side * side; ++at) {
        const Vec2 place(at % side, static_cast<int>(at / side));
        mesh.positions.emplace_back(place, 0.25F * static_cast<float>(at % 3));
        mesh.normals.push_back(glm::normalize(Vec3(0.1F * place, 1)));
        mesh.uv_sets[0].push_back(place / 4.0F);
        if (place.x == side - 1 || place.y == side - 1) continue;
        mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + side, at + side, at + 1, at + side + 1});
    }
    return mesh;
}

Model sample_model() {
    Model model;
    model.textures = {{"png", sample_png()}, {"jpeg", sample_jpeg()}, {"webp", sample_webp()}};
    Material paint{.name = "paint \"red\"", .base_colour = {0.5F, 0.25F, 0, 1}, .metallic = 0.75F, .roughness = 0.25F};
    paint.emissive = {4, 2, 0};
    paint.clearcoat = 1;
    paint.clearcoat_roughness = 0.125F;
    paint.alpha_mode = AlphaMode::mask;
    paint.alpha_cutoff = 0.25F;
    paint.base_colour_map = {0, 1, {0.5F, 0}, {2, 3}, 1, TextureWrap::clamp, TextureWrap::mirror, true};
    paint.normal_map.texture = 1;
    paint.normal_scale = 2;
    paint.emissive_map.texture = 2;
    const Material glass{.name = "glass", .transmission = 1, .alpha_mode = AlphaMode::blend, .double_sided = true};
    model.materials = {paint, glass, {.name = "sign", .unlit = true}};

    Mesh shell = sample_mesh();
    shell.uv_sets.emplace_back(shell.positions.size(), Vec2(0.5F));
    shell.colours.assign(shell.positions.size(), Vec4(0.5F, 1, 0, 1));
    Mesh pane = sample_mesh();
    pane.name = "Fenêtre";
    pane.material = 1;
    const Mat4 body = glm::rotate(glm::translate(Mat4(1), Vec3(1, 2, 3)), 0.7F, Vec3(1, 2, 0));
    const Mat4 mirrored = glm::scale(glm::translate(body, Vec3(0, 1, 0)), Vec3(2, -1, 3));
    model.nodes = {
        {"body", -1, body, {shell, pane}, {{"part", "shell"}}}, {"door", 0, mirrored, {pane}}, {"socket", 1, mirrored}};
    return model;
}

std::string sample_skinned_glb() {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_view(Bytes{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    file.add_accessor(R"("bufferView":1,"componentType":5121,"type":"VEC4","count":3)");
    file.add_floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0});
    file.add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1, //
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1});
    return file.glb(R"("scenes":[{"nodes":[0,1]}],"skins":[{"joints":[1,2],"inverseBindMatrices":3}],
        "nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]},{"translation":[0,0,5],"children":[2]},{"translation":[0,0,2]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}])");
}

std::string sample_obj() {
    return R"(# a panel and a window
mtllib car.mtl
v 0 0 0
v 2.5 0 0
v 2.5 1 0
v 0 1 0
v 0 1 4
vt 0 0
vt 1 0.25
vn 0 0 1
g Portière gauche
usemtl Paint
f 1/1/1 2/2/1 3/2/1 4/1/1
g window
usemtl Glass
f -1 -2 -3
)";
}

std::string sample_mtl() {
    return "newmtl Paint\nKd 0.5 0.25 0\nNs 510\nmap_Kd C:\\Users\\artist\\Red Paint.png\n\nnewmtl Glass\nKd 0 0 1\nd "
           "0.25\n";
}

std::string sample_text_fbx() {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Geometry: 10, "Geometry::", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,1,0,0,1,1,0,0,1,0
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 1, "Model::car", "Null" {
    Version: 232
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,10
    }
  }
  Model: 2, "Model::door", "Mesh" {
    Version: 232
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",3,0,0
      P: "RotationPivot", "Vector3D", "Vector", "",1,0,0
      P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,0
      P: "part", "KString", "", "U", "door"
    }
  }
  Material: 20, "Material::paint", "" {
    ShadingModel: "phong"
    Properties70: {
      P: "DiffuseColor", "Color", "", "A",1,0.5,0
    }
  }
  AnimationStack: 30, "AnimStack::open", "" {
  }
  AnimationLayer: 31, "AnimLayer::base", "" {
  }
  AnimationCurveNode: 32, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 33, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,60
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",10,2
  C: "OO",20,2
  C: "OO",31,30
  C: "OO",32,31
  C: "OP",32,2, "Lcl Rotation"
  C: "OP",33,32, "d|Y"
}
)";
}

Result<Model> read_content(std::string_view content, const std::string& name) {
    const ScratchFolder scratch;
    or_fail(write_file(scratch / name, content));
    return read_model(scratch / name);
}

Model model_of(std::string_view content, const std::string& name) {
    Model model = or_fail(read_content(content, name));
    EXPECT_TRUE(is_sound(model));
    return model;
}

testing::AssertionResult is_refused(const Result<Model>& result, std::string_view words) {
    if (result) return testing::AssertionFailure() << "the file was read";
    const std::string& message = result.error().message;
    return testing::AssertionResult(message.find(words) != std::string::npos) << message;
}

testing::AssertionResult is_sound(const Model& model) {
    for (int index = 0; index < std::ssize(model.nodes); ++index) {
        const ModelNode& node = model.nodes[index];
        bool sound = node.parent < index && formats::is_finite(node.to_world);
        for (const Mesh& mesh : node.meshes) sound &= is_sound_mesh(mesh, model);
        if (!sound) return testing::AssertionFailure() << "node " << index << " is faulty";
    }
    for (const Material& material : model.materials) {
        bool sound = formats::is_finite(material.base_colour) && formats::is_finite(material.emissive);
        for (const TextureUse* use : formats::texture_uses(material))
            sound &= use->texture < std::ssize(model.textures);
        if (!sound) return testing::AssertionFailure() << "material " << material.name << " is faulty";
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

std::size_t count_triangles(const Model& model) {
    std::size_t count = 0;
    for (const ModelNode& node : model.nodes) {
        for (const Mesh& mesh : node.meshes) count += mesh.indices.size() / 3;
    }
    return count;
}

Bounds world_bounds(const Model& model) {
    Bounds bounds;
    for (const ModelNode& node : model.nodes) {
        for (const Mesh& mesh : node.meshes) {
            for (const Vec3& position : mesh.positions) bounds.add(Vec3(node.to_world * Vec4(position, 1)));
        }
    }
    return bounds;
}

} // namespace crumple::test
