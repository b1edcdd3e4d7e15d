#include "formats/gltf/read.hpp"

#include "formats/gltf/constants.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/scene.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <cstring>

namespace crumple::formats::gltf {
namespace {

constexpr std::string_view supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual", // lights are no part of a car's shape
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants", // the default variant
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
};

[[noreturn]] void refuse_version(std::string_view version) {
    throw Failure("it is glTF version " + in_quotes(version) + ", which is not supported; export it as glTF 2.0");
}

void check_support(const Field& root) {
    const Field asset = root["asset"];
    if (!asset["version"]) throw Failure("it is JSON, but not glTF: it has no asset.version");
    const std::string version = asset["version"].as_text();
    if (version != "2" && !version.starts_with("2.")) refuse_version(version);
    if (asset["minVersion"] && asset["minVersion"].as_text() != "2.0") refuse_version(asset["minVersion"].as_text());
    for (const Field& required : root["extensionsRequired"].items()) {
        const std::string_view name = required.text();
        if (std::ranges::find(supported_extensions, name) != std::end(supported_extensions)) continue;
        const bool for_textures = name.find("_texture_") != std::string_view::npos;
        throw Failure("it requires the glTF extension " + in_quotes(name) + ", which is not supported; export it " +
                      (for_textures ? "with PNG, JPEG or WebP textures" : "without that extension"));
    }
}

void read_document(std::string_view json, ByteSpan binary, Import& import) {
    const auto document = parse_json(json);
    Data data(Field(document.get(), ""), binary, import);
    check_support(data.root);
    read_scene(data);
    read_materials(data);
}

std::uint32_t word_at(ByteSpan bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof(word) > bytes.size()) throw Failure("it is truncated");
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

} // namespace

void read_binary(ByteSpan glb, Import& import) {
    const std::uint32_t version = word_at(glb, 4);
    if (version != glb_version) refuse_version(std::to_string(version));
    const std::size_t length = word_at(glb, 8);
    if (length > glb.size()) {
        throw Failure("it is truncated: it has " + std::to_string(glb.size()) + " of its " + std::to_string(length) +
                      " bytes");
    }
    ByteSpan json;
    ByteSpan binary;
    for (std::size_t at = glb_header_bytes; at + chunk_header_bytes <= length;) {
        const std::size_t size = word_at(glb, at);
        const std::uint32_t type = word_at(glb, at + 4);
        at += chunk_header_bytes;
        if (at + size > glb.size()) throw Failure("it is truncated or damaged: a chunk runs past its end");
        if (type == json_chunk_type && json.empty()) json = glb.subspan(at, size);
        if (type == binary_chunk_type && binary.empty()) binary = glb.subspan(at, size);
        at += size;
    }
    if (json.empty()) throw Failure("it is damaged: it has no JSON chunk");
    read_document(as_text(json), binary, import);
}

void read_text(std::string_view json, Import& import) {
    read_document(json, {}, import);
}

} // namespace crumple::formats::gltf
