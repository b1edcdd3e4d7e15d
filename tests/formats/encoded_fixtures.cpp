// The fixtures that other libraries' encoders write.
#include "fixtures.hpp"

#include "core/failure.hpp"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <draco/compression/encode.h>
#include <meshoptimizer.h>

namespace crumple::test {
namespace {

template <class Value>
void add_attribute(draco::Mesh& mesh, draco::GeometryAttribute::Type type, const std::vector<Value>& values) {
    draco::GeometryAttribute layout;
    layout.Init(type, nullptr, Value::length(), draco::DT_FLOAT32, false, sizeof(Value), 0);
    draco::PointAttribute* attribute = mesh.attribute(mesh.AddAttribute(layout, true, values.size()));
    for (draco::AttributeValueIndex at(0); at < values.size(); ++at)
        attribute->SetAttributeValue(at, &values[at.value()]);
}

void add_meshopt_view(GltfBuilder& file, const Bytes& encoded, std::size_t count, std::size_t stride,
                      const std::string& members) {
    const std::string layout = R"("byteStride":)" + std::to_string(stride);
    const std::string compression = "{@," + layout + R"(,"count":)" + std::to_string(count) + "," + members + "}";
    const bool holds_vertices = members.find("ATTRIBUTES") != std::string::npos;
    file.add_view(encoded, (holds_vertices ? layout + "," : "") + R"("buffer":1,"byteLength":)" +
                               std::to_string(count * stride) + R"(,"extensions":{"EXT_meshopt_compression":)" +
                               compression + "}");
}

void add_vertex_view(GltfBuilder& file, const Bytes& vertices, std::size_t stride, const std::string& filter) {
    const std::size_t count = vertices.size() / stride;
    Bytes encoded(meshopt_encodeVertexBufferBound(count, stride));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), vertices.data(), count, stride));
    add_meshopt_view(file, encoded, count, stride, R"("mode":"ATTRIBUTES","filter":")" + filter + '"');
}

} // namespace

std::string sample_draco_glb(bool sequential) {
    const Mesh source = sample_mesh();
    draco::Mesh mesh;
    mesh.set_num_points(source.positions.size());
    add_attribute(mesh, draco::GeometryAttribute::POSITION, source.positions);
    add_attribute(mesh, draco::GeometryAttribute::TEX_COORD, source.uv_sets[0]);
    add_attribute(mesh, draco::GeometryAttribute::NORMAL, source.normals);
    for (std::size_t at = 0; at < source.indices.size(); at += 3) {
        using Point = draco::PointIndex;
        mesh.AddFace({Point(source.indices[at]), Point(source.indices[at + 1]), Point(source.indices[at + 2])});
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::TEX_COORD, 12);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, 10);
    draco::EncoderBuffer encoded;
    if (!encoder.EncodeMeshToBuffer(mesh, &encoded).ok()) throw Failure("Draco cannot encode the sample");

    GltfBuilder file;
    file.add_bytes({encoded.data(), encoded.size()});
    file.add_accessor(R"("componentType":5126,"type":"VEC3","count":25)");
    file.add_accessor(R"("componentType":5126,"type":"VEC2","count":25)");
    file.add_accessor(R"("componentType":5123,"type":"SCALAR","count":96)");
    return file.glb(R"("extensionsRequired":["KHR_draco_mesh_compression"],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"TEXCOORD_0":1},"indices":2,"extensions":
        {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":2}}}}]}])");
}

std::string sample_meshopt_glb() {
    const Mesh mesh = sample_mesh();
    const std::size_t count = mesh.positions.size();
    GltfBuilder file;
    Bytes positions(count * sizeof(Vec3));
    meshopt_encodeFilterExp(positions.data(), count, sizeof(Vec3), 16, &mesh.positions[0].x, meshopt_EncodeExpSeparate);
    add_vertex_view(file, positions, sizeof(Vec3), "EXPONENTIAL");
    file.add_accessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":25)");

    std::vector<Vec4> padded;
    padded.reserve(count);
    for (const Vec3& normal : mesh.normals) padded.emplace_back(normal, 0);
    Bytes normals(count * 8);
    meshopt_encodeFilterOct(normals.data(), count, 8, 12, &padded[0].x);
    add_vertex_view(file, normals, 8, "OCTAHEDRAL");
    file.add_accessor(R"("bufferView":1,"componentType":5122,"normalized":true,"type":"VEC3","count":25)");

    Bytes indices(meshopt_encodeIndexBufferBound(mesh.indices.size(), count));
    indices.resize(meshopt_encodeIndexBuffer(indices.data(), indices.size(), mesh.indices.data(), mesh.indices.size()));
    add_meshopt_view(file, indices, mesh.indices.size(), 2, R"("mode":"TRIANGLES")");
    file.add_accessor(R"("bufferView":2,"componentType":5123,"type":"SCALAR","count":96)");
    file.add_floats("VEC2", std::vector(&mesh.uv_sets[0][0].x, &mesh.uv_sets[0][0].x + 2 * count));
    return file.glb(R"("extensionsRequired":["EXT_meshopt_compression"],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":3},"indices":2}]}])");
}

std::string sample_binary_fbx() {
    const std::string obj = replaced(sample_obj(), "mtllib car.mtl\n", "");
    const aiScene* scene = aiImportFileFromMemory(obj.data(), obj.size(), 0, "obj");
    const aiExportDataBlob* blob = scene != nullptr ? aiExportSceneToBlob(scene, "fbx", 0) : nullptr;
    if (blob == nullptr) throw Failure("assimp cannot write the sample");
    std::string bytes(static_cast<const char*>(blob->data), blob->size);
    aiReleaseExportBlob(blob);
    aiReleaseImport(scene);
    return bytes;
}

} // namespace crumple::test
