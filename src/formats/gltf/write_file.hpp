// The JSON and the binary chunk of a GLB, as they grow. Faults throw Failure.
#pragma once

#include "formats/gltf/write.hpp"

#include <nlohmann/json.hpp>

namespace crumple::formats::gltf {

using Json = nlohmann::json;

template <glm::length_t Length>
Json as_json(const glm::vec<Length, float>& vector) {
    Json array = Json::array();
    for (glm::length_t axis = 0; axis < Length; ++axis) array.push_back(vector[axis]);
    return array;
}

inline std::size_t append(Json& array, Json item) {
    array.push_back(std::move(item));
    return array.size() - 1;
}

class GlbFile {
protected:
    std::size_t add_view(const void* data, std::size_t size, int target = 0);
    std::size_t add_accessor(std::size_t view, int component_type, const std::string& type, std::size_t count);
    // An entry of a primitive's `targets`.
    Json add_target(const MorphTarget& target, std::size_t vertex_count);
    // To the file's one animation.
    void add_track(int node, const Track& track);
    Bytes pack() const;

    Json root_;
    Bytes binary_;
};

} // namespace crumple::formats::gltf
