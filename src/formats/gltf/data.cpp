#include "formats/gltf/data.hpp"

#include "formats/gltf/constants.hpp"
#include "formats/text.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

namespace crumple::formats::gltf {
namespace {

// Where an accessor's numbers lie in a view.
struct Layout {
    std::size_t component_type;
    std::size_t rows;
    std::size_t width;
    std::size_t offset;
    std::size_t stride; // 0 when tightly packed
};

template <class Stored, class Number>
std::vector<Number> copy_numbers(ByteSpan view, const Layout& layout, const Field& owner) {
    const std::size_t row_bytes = layout.width * sizeof(Stored);
    const std::size_t stride = layout.stride == 0 ? row_bytes : layout.stride;
    if (stride < row_bytes) owner.fail("has elements wider than its byteStride");
    if (layout.rows > 0 && layout.offset + (layout.rows - 1) * stride + row_bytes > view.size()) {
        owner.fail("runs past the end of its buffer view");
    }
    std::vector<Number> numbers(layout.rows * layout.width);
    for (std::size_t row = 0; row < layout.rows; ++row) {
        for (std::size_t column = 0; column < layout.width; ++column) {
            Stored stored;
            std::memcpy(&stored, &view[layout.offset + row * stride + column * sizeof(Stored)], sizeof(Stored));
            numbers[row * layout.width + column] = static_cast<Number>(stored);
        }
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_numbers(ByteSpan view, const Layout& layout, const Field& owner) {
    const std::size_t type = layout.component_type;
    if (type == type_uint8) return copy_numbers<std::uint8_t, Number>(view, layout, owner);
    if (type == type_uint16) return copy_numbers<std::uint16_t, Number>(view, layout, owner);
    if (type == type_uint32) return copy_numbers<std::uint32_t, Number>(view, layout, owner);
    if constexpr (std::is_floating_point_v<Number>) {
        if (type == type_int8) return copy_numbers<std::int8_t, Number>(view, layout, owner);
        if (type == type_int16) return copy_numbers<std::int16_t, Number>(view, layout, owner);
        if (type == type_float) return copy_numbers<float, Number>(view, layout, owner);
    }
    owner["componentType"].fail("cannot be " + std::to_string(type) + " here");
}

std::size_t width_of(const Field& accessor) {
    const std::string_view type = accessor["type"].text();
    if (type == "SCALAR") return 1;
    if (type == "VEC2") return 2;
    if (type == "VEC3") return 3;
    if (type == "VEC4") return 4;
    if (type == "MAT4") return 16;
    accessor["type"].fail("cannot be " + in_quotes(type) + " here");
}

// meshoptimizer asserts on sizes that the extension forbids, so they are checked here.
void apply_filter(const Field& field, Bytes& bytes, std::size_t count, std::size_t stride) {
    const std::string_view filter = field.text("NONE");
    const bool four_components = stride == 4 || stride == 8;
    if (filter == "OCTAHEDRAL" && four_components) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "COLOR" && four_components) {
        meshopt_decodeFilterColor(bytes.data(), count, stride);
    } else if (filter != "NONE") {
        field.fail("cannot be " + in_quotes(filter) + " with this byteStride");
    }
}

} // namespace

std::optional<Bytes> decode_data_uri(std::string_view uri) {
    if (lower_case(uri.substr(0, 5)) != "data:") return std::nullopt;
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) throw Failure("a data URI has no content");
    const std::string content = decode_percents(uri.substr(comma + 1));
    if (lower_case(uri.substr(0, comma)).ends_with(";base64")) return decode_base64(content);
    return Bytes(content.begin(), content.end());
}

float normalizing_divisor(std::size_t component_type) {
    if (component_type == type_int8) return INT8_MAX;
    if (component_type == type_uint8) return UINT8_MAX;
    if (component_type == type_int16) return INT16_MAX;
    if (component_type == type_uint16) return UINT16_MAX;
    return 1;
}

Data::Data(Field document, ByteSpan binary_chunk, Import& into)
    : root(std::move(document)), import(into), binary_chunk_(binary_chunk) {}

ByteSpan Data::buffer(const Field& reference) {
    const std::size_t index = reference.index_into(root["buffers"]);
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const Field uri = root["buffers"].at(index)["uri"];
    if (!uri) {
        if (index != 0 || binary_chunk_.empty()) uri.fail("is missing, and the file holds no data for that buffer");
        return binary_chunk_;
    }
    std::optional<Bytes> bytes = decode_data_uri(uri.text());
    if (!bytes) bytes = import.read(import.search(decode_percents(uri.text())));
    return buffers_[index] = *std::move(bytes);
}

ByteSpan Data::slice(const Field& range) {
    const ByteSpan whole = buffer(range["buffer"]);
    const std::size_t offset = range["byteOffset"].count(0);
    const std::size_t length = range["byteLength"].count();
    if (offset + length > whole.size()) range.fail("runs past the end of its buffer, which may be truncated");
    return whole.subspan(offset, length);
}

Bytes Data::decompress(const Field& compression) {
    constexpr std::size_t widest_vertex_bytes = 256;
    const ByteSpan source = slice(compression);
    const std::size_t count = compression["count"].count();
    const std::size_t stride = compression["byteStride"].count();
    const std::string_view mode = compression["mode"].text();
    const bool index_sized = stride == 2 || stride == 4;
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
    if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= widest_vertex_bytes) {
        decode = meshopt_decodeVertexBuffer;
    } else if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
        decode = meshopt_decodeIndexBuffer;
    } else if (mode == "INDICES" && index_sized) {
        decode = meshopt_decodeIndexSequence;
    } else {
        compression.fail("has a mode, count and byteStride that do not go together");
    }
    import.decoded_bytes.spend(count, stride);
    limits::vertices.check(count);
    Bytes bytes(count * stride);
    if (count == 0 || decode(bytes.data(), count, stride, source.data(), source.size()) != 0) {
        compression.fail("holds damaged data");
    }
    if (mode == "ATTRIBUTES") apply_filter(compression["filter"], bytes, count, stride);
    return bytes;
}

ByteSpan Data::view(const Field& reference) {
    const std::size_t index = reference.index_into(root["bufferViews"]);
    const Field view = root["bufferViews"].at(index);
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (!view.extension(name)) continue;
        if (!decompressed_views_.contains(index)) decompressed_views_.emplace(index, decompress(view.extension(name)));
        return decompressed_views_[index];
    }
    return slice(view);
}

Field Data::accessor(const Field& reference) const {
    return root["accessors"].at(reference.index_into(root["accessors"]));
}

template <class Number>
std::vector<Number> Data::read_elements(const Field& accessor, std::size_t width) {
    const std::size_t rows = accessor["count"].count();
    const std::size_t type = accessor["componentType"].count();
    limits::vertices.check(rows);
    import.decoded_bytes.spend(rows, width * sizeof(Number));

    std::vector<Number> numbers;
    if (const Field reference = accessor["bufferView"]) {
        const ByteSpan bytes = view(reference);
        const std::size_t stride = root["bufferViews"].at(reference.count())["byteStride"].count(0);
        numbers = read_numbers<Number>(bytes, {type, rows, width, accessor["byteOffset"].count(0), stride}, accessor);
    } else {
        numbers.resize(rows * width);
    }

    const Field sparse = accessor["sparse"];
    if (!sparse) return numbers;
    const std::size_t changed = sparse["count"].count();
    if (changed > rows) sparse["count"].fail("is more than the accessor's count");
    const Field where = sparse["indices"];
    const Field what = sparse["values"];
    const Layout where_layout{where["componentType"].count(), changed, 1, where["byteOffset"].count(0), 0};
    const auto places = read_numbers<std::uint32_t>(view(where["bufferView"]), where_layout, where);
    const Layout what_layout{type, changed, width, what["byteOffset"].count(0), 0};
    const auto values = read_numbers<Number>(view(what["bufferView"]), what_layout, accessor);
    for (std::size_t change = 0; change < changed; ++change) {
        if (places[change] >= rows) where.fail("names an element past the accessor's end");
        std::copy_n(&values[change * width], width, &numbers[places[change] * width]);
    }
    return numbers;
}

const Table& Data::table(const Field& reference) {
    if (const auto known = tables_.find(reference.count()); known != tables_.end()) return known->second;
    const Field source = accessor(reference);
    const std::size_t width = width_of(source);
    Table table{width, read_elements<float>(source, width)};
    const float divisor = normalizing_divisor(source["componentType"].count());
    if (source["normalized"].flag(false) && divisor > 1) {
        for (float& value : table.values) value = std::max(value / divisor, -1.0F);
    }
    return tables_[reference.count()] = std::move(table);
}

std::vector<std::uint32_t> Data::indices(const Field& reference) {
    const Field source = accessor(reference);
    if (width_of(source) != 1) source["type"].fail("must be SCALAR, since it holds indices");
    return read_elements<std::uint32_t>(source, 1);
}

} // namespace crumple::formats::gltf
