// Small model files, made in memory.
#pragma once

#include <crumple/image.hpp>
#include <crumple/model_file.hpp>

#include <gtest/gtest.h>

namespace crumple::test {

// Builds a GLB from JSON text. Views and accessors are numbered in the order in which they are added.
class GltfBuilder {
public:
    template <class Value>
    void add_view(const std::vector<Value>& values, const std::string& members = "") {
        add_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)}, members);
    }
    // "@" in `members` stands for the view's buffer, offset and length.
    void add_bytes(std::string_view bytes, std::string members = "");
    void add_accessor(const std::string& members);
    // A view and an accessor.
    void add_floats(const std::string& type, const std::vector<float>& values);
    // Accessor 0 of most tests: (0, 0, 0), (1, 0, 0), (0, 1, 0).
    static GltfBuilder with_triangle();

    // `members` are those of the root object, without the asset, buffers, views and accessors.
    std::string glb(const std::string& members) const;
    std::string json(const std::string& members, const std::string& buffer_members) const;
    const std::string& binary() const { return binary_; }

private:
    std::string binary_;
    std::string views_;
    std::string accessors_;
    int view_count_ = 0;
};

// One node with a mesh whose positions are accessor 0.
inline const std::string one_mesh = R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])";

std::string as_string(const Bytes& bytes);
Bytes as_bytes(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

Image sample_image();
Bytes sample_png();
Bytes sample_jpeg();
Bytes sample_webp();
// 2 x 2: red and green above blue and white.
std::string sample_tga();
std::string sample_bmp();

// A bumpy square of 32 triangles with unit normals and one UV set.
Mesh sample_mesh();
// Uses everything that a Model can hold.
Model sample_model();
std::string sample_draco_glb(bool sequential);
std::string sample_meshopt_glb();
std::string sample_skinned_glb();
std::string sample_obj();
std::string sample_mtl();
std::string sample_text_fbx();
std::string sample_binary_fbx();

Result<Model> read_content(std::string_view content, const std::string& name = "model.glb");
// Throws, and so fails the test, if the content is refused.
Model model_of(std::string_view content, const std::string& name = "model.glb");
testing::AssertionResult is_refused(const Result<Model>& result, std::string_view words);
// What model_file.hpp and mesh.hpp promise.
testing::AssertionResult is_sound(const Model& model);
testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-5F);
std::size_t count_triangles(const Model& model);
Bounds world_bounds(const Model& model);

} // namespace crumple::test
