// What a GLB can hold that a Model cannot.
#pragma once

#include <crumple/model_file.hpp>

namespace crumple::formats::gltf {

// Only the vertices that it moves, in rising order.
struct MorphTarget {
    std::vector<std::uint32_t> vertices;
    std::vector<Vec3> position_shifts;
    std::vector<Vec3> normal_shifts;

    std::size_t bytes() const { return vertices.size() * (sizeof(std::uint32_t) + 2 * sizeof(Vec3)); }
};

struct MeshAdditions {
    std::map<std::string, std::vector<Vec3>> vec3_attributes;
    std::map<std::string, std::vector<Vec4>> vec4_attributes;
    std::vector<MorphTarget> targets; // as many for each mesh of a node
    std::string extras;               // a JSON object, or nothing
};

enum class TrackPath : std::uint8_t { translation, rotation, scale, weights };

struct Track {
    TrackPath path = TrackPath::translation;
    bool stepped = false;
    std::vector<float> times_s; // rising
    std::vector<float> values;  // as many for each time; a rotation is x, y, z, w
};

struct NodeAdditions {
    std::vector<MeshAdditions> meshes; // none, or one for each
    std::vector<Track> tracks;
    std::string extras;  // a JSON object, or nothing
    bool hidden = false; // by a scale of zero, which is all that core glTF has
};

struct Additions {
    std::vector<NodeAdditions> nodes; // none, or one for each
    std::string animation_name;
};

Result<Bytes> encode_glb(const Model& model, const Additions& additions);

} // namespace crumple::formats::gltf
