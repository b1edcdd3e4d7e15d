// A glTF file's binary data: buffers, views and accessors. Each is decoded once, when first asked for.
#pragma once

#include "formats/gltf/field.hpp"
#include "formats/import.hpp"

namespace crumple::formats::gltf {

using ByteSpan = std::span<const std::uint8_t>;

// An accessor's elements as floats.
struct Table {
    std::size_t width = 1;
    std::vector<float> values;

    std::size_t rows() const { return values.size() / width; }
    // Components that the table lacks keep the fallback's values.
    template <glm::length_t Length>
    glm::vec<Length, float> row(std::size_t index, glm::vec<Length, float> fallback) const {
        for (std::size_t axis = 0; axis < Length && axis < width; ++axis) fallback[axis] = values[index * width + axis];
        return fallback;
    }
};

// The arguments named `reference` are fields that hold an index.
class Data {
public:
    Data(Field document, ByteSpan binary_chunk, Import& into);

    ByteSpan view(const Field& reference);
    Field accessor(const Field& reference) const;
    const Table& table(const Field& reference);
    std::vector<std::uint32_t> indices(const Field& reference);

    const Field root;
    Import& import;

private:
    ByteSpan buffer(const Field& reference);
    ByteSpan slice(const Field& range);
    Bytes decompress(const Field& compression);
    template <class Number>
    std::vector<Number> read_elements(const Field& accessor, std::size_t width);

    ByteSpan binary_chunk_;
    std::map<std::size_t, Bytes> buffers_;
    std::map<std::size_t, Bytes> decompressed_views_;
    std::map<std::size_t, Table> tables_;
};

// The content of a "data:" URI, or nothing for any other kind.
std::optional<Bytes> decode_data_uri(std::string_view uri);
// What a normalized integer of this component type is divided by.
float normalizing_divisor(std::size_t component_type);

} // namespace crumple::formats::gltf
