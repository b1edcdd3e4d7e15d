#pragma once

#include "formats/gltf/data.hpp"

namespace crumple::formats::gltf {

struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::map<std::string, Table> attributes;
};

// Decodes a primitive's KHR_draco_mesh_compression, if it has no more than `most_triangles`.
DracoMesh decode_draco(Data& data, const Field& primitive, std::size_t most_triangles);

} // namespace crumple::formats::gltf
