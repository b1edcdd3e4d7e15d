#include "formats/foreign/assimp_scene.hpp"

#include "formats/child_process.hpp"
#include "formats/foreign/assimp_materials.hpp"
#include "formats/gltf/read.hpp"
#include "formats/repair.hpp"
#include "formats/text.hpp"
#include "formats/turn_axis.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <algorithm>

namespace crumple::formats::foreign {
namespace {

constexpr float crease_rad = 35 * pi / 180;
// assimp spells out FBX's pivots as chains of nodes whose names are the real node's, this, and a role.
constexpr std::string_view pivot_marker = "_$AssimpFbx$_";

class MemorySystem : public Assimp::IOSystem {
public:
    explicit MemorySystem(const MemoryFiles& files) : files_(files) {}

    bool Exists(const char* name) const override { return files_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto found = files_.find(name);
        if (found == files_.end()) return nullptr;
        const std::string_view content = found->second;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

private:
    const MemoryFiles& files_;
};

Vec3 as_vector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Mat4 as_matrix(const aiMatrix4x4& rows) {
    Mat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) matrix[column][row] = rows[row][column];
    }
    return matrix;
}

// Runs before triangulation, whose cost grows quickly with a polygon's corners.
void check_limits(const aiScene& scene) {
    std::vector<std::size_t> triangles;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        triangles.push_back(0);
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            limits::polygon_corners.check(face.mNumIndices);
            triangles.back() += std::max(face.mNumIndices, 2U) - 2;
        }
    }
    Budget nodes(limits::nodes);
    Budget meshes(limits::meshes);
    Budget all_triangles(limits::triangles);
    std::vector<std::pair<const aiNode*, std::size_t>> pending{{scene.mRootNode, 0}};
    while (!pending.empty()) {
        const auto [node, depth] = pending.back();
        pending.pop_back();
        limits::node_depth.check(depth);
        nodes.spend(1);
        meshes.spend(node->mNumMeshes);
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) all_triangles.spend(triangles.at(mesh));
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, depth + 1);
    }
}

Mesh convert_mesh(const aiMesh& source) {
    Mesh mesh;
    mesh.material = static_cast<int>(source.mMaterialIndex);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    while (mesh.uv_sets.size() < limits::uv_sets && source.HasTextureCoords(mesh.uv_sets.size())) {
        mesh.uv_sets.emplace_back();
    }
    for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
        mesh.positions.push_back(as_vector(source.mVertices[vertex]));
        if (source.HasNormals()) mesh.normals.push_back(as_vector(source.mNormals[vertex]));
        for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
            const aiVector3D& uv = source.mTextureCoords[set][vertex];
            mesh.uv_sets[set].emplace_back(uv.x, 1 - uv.y);
        }
        if (!source.HasVertexColors(0)) continue;
        const aiColor4D& colour = source.mColors[0][vertex];
        mesh.colours.emplace_back(colour.r, colour.g, colour.b, colour.a);
    }
    return mesh;
}

std::string text_of(const aiMetadataEntry& entry) {
    if (entry.mType == AI_AISTRING) return static_cast<const aiString*>(entry.mData)->C_Str();
    if (entry.mType == AI_BOOL) return *static_cast<const bool*>(entry.mData) ? "true" : "false";
    if (entry.mType == AI_INT32) return std::to_string(*static_cast<const std::int32_t*>(entry.mData));
    if (entry.mType == AI_FLOAT) return std::to_string(*static_cast<const float*>(entry.mData));
    return {};
}

std::map<std::string, std::string> extras_of(const aiNode& node) {
    constexpr std::string_view built_in[] = {"IsNull", "DefaultAttributeIndex", "InheritType", "RotationActive"};
    std::map<std::string, std::string> extras;
    for (unsigned at = 0; node.mMetaData != nullptr && at < node.mMetaData->mNumProperties; ++at) {
        const std::string_view key = node.mMetaData->mKeys[at].C_Str();
        const std::string text = text_of(node.mMetaData->mValues[at]);
        if (text.empty() || std::ranges::find(built_in, key) != std::end(built_in)) continue;
        extras[valid_utf8(key)] = valid_utf8(text);
    }
    return extras;
}

class ForeignSceneReader {
public:
    ForeignSceneReader(const aiScene& scene, Import& import) : scene_(scene), import_(import) {
        for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
                std::vector<Quat> keys;
                for (const aiQuatKey& key : std::span(channel->mRotationKeys, channel->mNumRotationKeys)) {
                    keys.emplace_back(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z);
                }
                if (turn_axis(keys, Mat4(1))) rotation_keys_.emplace(channel->mNodeName.C_Str(), std::move(keys));
            }
        }
    }

    void add(const aiNode& source, int parent, const Mat4& parent_to_world, std::optional<Vec3> axis) {
        const Mat4 to_world = parent_to_world * as_matrix(source.mTransformation);
        const std::string name = source.mName.C_Str();
        if (const auto keys = rotation_keys_.find(name); keys != rotation_keys_.end()) {
            axis = turn_axis(keys->second, parent_to_world);
        }
        // The root and the pivots are assimp's nodes, not the artist's.
        const bool invented = &source == scene_.mRootNode || name.find(pivot_marker) != std::string::npos;
        if (!invented || source.mNumMeshes > 0) {
            ModelNode node{valid_utf8(name), parent, to_world, {}, extras_of(source), axis};
            for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
                Mesh& mesh = node.meshes.emplace_back(convert_mesh(*scene_.mMeshes[index]));
                mesh.name = node.name;
                repair_mesh(mesh, crease_rad, import_);
            }
            parent = static_cast<int>(import_.model.nodes.size());
            axis.reset();
            import_.model.nodes.push_back(std::move(node));
        }
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            add(*child, parent, to_world, axis);
    }

private:
    const aiScene& scene_;
    Import& import_;
    std::map<std::string, std::vector<Quat>> rotation_keys_;
};

void parse(const MemoryFiles& files, const std::string& main_file, Import& import) {
    Assimp::Importer importer;
    importer.SetIOHandler(new MemorySystem(files)); // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const auto checked = [&](const aiScene* scene) -> const aiScene& {
        if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
        throw Failure("it is damaged; assimp says " + in_quotes(importer.GetErrorString()));
    };
    check_limits(checked(importer.ReadFile(main_file, aiProcess_ValidateDataStructure)));
    const aiScene& scene =
        checked(importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_JoinIdenticalVertices));
    ForeignSceneReader(scene, import).add(*scene.mRootNode, -1, Mat4(1), std::nullopt);
    read_materials(scene, import);
    finish_model(import.model);
}

// A model crosses from the child process as a GLB file, followed by what GLB cannot hold, each item behind a tag.
constexpr char warning_tag = 'w';
constexpr char file_tag = 'f';
constexpr char axis_tag = 'a';

std::vector<std::string> pack(const Model& model) {
    std::vector<std::string> items{std::string(as_text(or_fail(encode_glb(model))))};
    for (const std::string& warning : model.warnings) items.push_back(warning_tag + warning);
    for (const auto& file : model.files_read) items.push_back(file_tag + file.string());
    for (const ModelNode& node : model.nodes) {
        const Vec3 axis = node.animated_axis.value_or(Vec3(0));
        items.emplace_back(1, axis_tag).append(reinterpret_cast<const char*>(&axis), sizeof(axis));
    }
    return items;
}

void unpack(const std::vector<std::string>& items, Import& import) {
    const std::string& glb = items.at(0);
    Model& model = import.model = {};
    gltf::read_binary({reinterpret_cast<const std::uint8_t*>(glb.data()), glb.size()}, import);
    std::size_t node = 0;
    for (const std::string& item : std::span(items).subspan(1)) {
        if (item[0] == warning_tag) model.warnings.push_back(item.substr(1));
        if (item[0] == file_tag) model.files_read.emplace_back(item.substr(1));
        if (item[0] != axis_tag) continue;
        Vec3 axis(0);
        item.copy(reinterpret_cast<char*>(&axis), sizeof(axis), 1);
        model.nodes.at(node++).animated_axis = direction_of(axis);
    }
}

} // namespace

void read_with_assimp(const MemoryFiles& files, const std::string& main_file, Import& import) {
    // assimp crashes on some damaged files, such as an FBX whose nodes form a cycle.
    const auto in_child = [&] {
        parse(files, main_file, import);
        return pack(import.model);
    };
    unpack(run_in_child_process(in_child), import);
}

} // namespace crumple::formats::foreign
