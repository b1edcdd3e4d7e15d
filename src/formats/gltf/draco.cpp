#include "formats/gltf/draco.hpp"

#include "formats/text.hpp"

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace crumple::formats::gltf {
namespace {

// Draco sizes its arrays from two counts near the start of the stream, so they are read and checked first.
bool sizes_fit(draco::DecoderBuffer stream, std::size_t most_triangles) {
    draco::DracoHeader header{};
    if (!stream.Decode(header.draco_string, sizeof(header.draco_string)) || !stream.Decode(&header.version_major) ||
        !stream.Decode(&header.version_minor) || !stream.Decode(&header.encoder_type) ||
        !stream.Decode(&header.encoder_method) || !stream.Decode(&header.flags)) {
        return false;
    }
    // The extension prescribes bitstream 2.2.
    if (header.version_major != 2 || header.version_minor != 2) return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
        return false;
    }
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
    std::uint8_t traversal = 0;
    const bool read = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
                          ? stream.Decode(&traversal) && draco::DecodeVarint(&vertices, &stream) &&
                                draco::DecodeVarint(&triangles, &stream)
                          : draco::DecodeVarint(&triangles, &stream) && draco::DecodeVarint(&vertices, &stream);
    return read && triangles <= most_triangles && vertices <= limits::vertices.most;
}

} // namespace

DracoMesh decode_draco(Data& data, const Field& primitive, std::size_t most_triangles) {
    const Field extension = primitive.extension("KHR_draco_mesh_compression");
    const std::string_view bytes = as_text(data.view(extension["bufferView"]));
    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    if (!sizes_fit(stream, most_triangles)) extension.fail("is damaged, or larger than its accessors say");
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) extension.fail("holds damaged data");
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
    }
    for (const std::string& name : extension["attributes"].keys()) {
        const Field accessor_index = primitive["attributes"][name];
        if (!accessor_index) continue;
        const Field id = extension["attributes"][name];
        const draco::PointAttribute* stored = mesh.GetAttributeByUniqueId(id.count());
        if (stored == nullptr || stored->num_components() == 0 || stored->num_components() > 4) {
            id.fail("names no usable attribute");
        }
        // Draco scales the integers that it knows to be normalized; only the accessor knows of the others.
        const Field accessor = data.accessor(accessor_index);
        const bool scale = accessor["normalized"].flag(false) && !stored->normalized();
        const float divisor = scale ? normalizing_divisor(accessor["componentType"].count()) : 1;
        Table& table = result.attributes[name];
        table.width = stored->num_components();
        data.import.decoded_bytes.spend(mesh.num_points(), table.width * sizeof(float));
        table.values.resize(mesh.num_points() * table.width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            const draco::AttributeValueIndex value = stored->mapped_index(point);
            if (value.value() >= stored->size() ||
                !stored->ConvertValue(value, &table.values[point.value() * table.width])) {
                id.fail("holds damaged data");
            }
        }
        for (float& value : table.values) value /= divisor;
    }
    return result;
}

} // namespace crumple::formats::gltf
