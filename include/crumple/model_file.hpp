// Ordinary 3D model files in and out.
#pragma once

#include <crumple/mesh.hpp>
#include <crumple/result.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace crumple {

struct ModelNode {
    std::string name;
    int parent = -1; // always before its children
    Mat4 to_world{1};
    std::vector<Mesh> meshes;                  // in the node's own space; an instance is a copy
    std::map<std::string, std::string> extras; // the node's custom properties, as text
    std::optional<Vec3> animated_axis;         // the axis, in world space, about which an animation turns this node
};

struct Model {
    std::vector<ModelNode> nodes;
    std::vector<Material> materials; // every mesh names a valid one
    std::vector<Texture> textures;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files_read; // the model and everything it refers to
};

struct ReadOptions {
    bool allow_outside_files = false; // lets references leave the model's folder tree
};

// Reads glTF, GLB, OBJ or FBX. Every number in the result is finite and every index is in range.
Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options = {});

// An uncompressed GLB with one glTF node for each node, and one primitive for each mesh, vertices in order.
Result<Bytes> encode_glb(const Model& model);

} // namespace crumple
