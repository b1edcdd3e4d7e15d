// A GLB file, or glTF's JSON. After the JSON may come a zero and the binary chunk, and then the two are packed as a
// GLB with the right lengths.
#include "core/failure.hpp"
#include "formats/fixtures.hpp"
#include "fuzz/targets/inputs.hpp"

#include <algorithm>
#include <cstring>

namespace crumple::test {
namespace {

constexpr std::size_t json_length_at = 12;
constexpr std::size_t json_at = 20;
constexpr std::size_t chunk_header_bytes = 8;

std::string as_word(std::size_t number) {
    return {reinterpret_cast<const char*>(&number), 4};
}

Bytes packed(const std::string& json, const std::string& binary) {
    const std::string chunks = as_word(json.size()) + "JSON" + json + as_word(binary.size()) + "BIN" + '\0' + binary;
    return as_bytes("glTF" + as_word(2) + as_word(json_length_at + chunks.size()) + chunks);
}

Bytes unpacked(const std::string& glb) {
    std::uint32_t length = 0;
    std::memcpy(&length, &glb[json_length_at], sizeof length);
    return as_bytes(glb.substr(json_at, length) + '\0' + glb.substr(json_at + length + chunk_header_bytes));
}

std::string moving_glb() {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_floats("VEC4", {0, 0, 0, 1, 0, 0.6F, 0, 0.8F, 0, 1, 0, 0});
    file.add_view(Bytes{0, 1, 2, 1});
    file.add_accessor(R"("bufferView":2,"componentType":5121,"type":"SCALAR","count":4)");
    file.add_accessor(R"("componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,
        "indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}})");
    return file.glb(R"("scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"children":[1,2],"extras":{"a":[1,true]},
        "matrix":[1,0,0,0,0,2,0,0,0,0,1,0,3,0,0,1]},{"mesh":0,"weights":[0.5],"rotation":[0,0,0,1],"scale":[1,1,2]},
        {"mesh":0,"extensions":{"KHR_node_visibility":{"visible":true},
        "EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"ROTATION":1}}}}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":1},"indices":2,"mode":5,"targets":[{"POSITION":3}]}]}],
        "animations":[{"channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}}],
        "samplers":[{"output":1,"interpolation":"LINEAR"}]}])");
}

std::string raster_glb(const std::string& name, const std::string& image) {
    GltfBuilder file = GltfBuilder::with_triangle();
    file.add_bytes(image);
    return file.glb(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
        "materials":[{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseTexture":{"index":0},
        "specularFactor":[0.5,0.5,0.5],"glossinessFactor":0.5}}}],"textures":[{"source":0}],
        "images":[{"bufferView":1,"name":")" +
                    name + R"("}])");
}

std::vector<Bytes> gltf_seeds() {
    const std::string in_text =
        R"(,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAA%41A")";
    std::vector<Bytes> seeds{as_bytes(GltfBuilder::with_triangle().glb(one_mesh)),
                             as_bytes(GltfBuilder::with_triangle().json(one_mesh, in_text))};
    for (const std::string& glb : {as_string(or_fail(encode_glb(sample_model()))), sample_skinned_glb(),
                                   sample_meshopt_glb(), sample_draco_glb(false), sample_draco_glb(true), moving_glb(),
                                   raster_glb("a.tga", sample_tga()), raster_glb("a.bmp", sample_bmp())})
        seeds.push_back(unpacked(glb));
    return seeds;
}

bool run_gltf(FuzzInput input) {
    // Anything else might be taken for FBX, whose parser is another project's.
    if (!starts_with(input, "glTF") && !starts_with(input, "{")) return false;
    Bytes file(input.begin(), input.end());
    if (const auto end = std::ranges::find(input, 0); input.front() == '{' && end != input.end())
        file = packed({input.begin(), end}, {end + 1, input.end()});
    const Result<Model> model = read_model(as_file(file, "model.gltf"));
    if (!model) return false;
    promise(is_sound(*model), "a model's numbers are finite and its indices in range");
    std::ignore = encode_glb(*model);
    return true;
}

} // namespace

const FuzzTarget gltf_target{"gltf", gltf_seeds, run_gltf, change_written_number};

} // namespace crumple::test
