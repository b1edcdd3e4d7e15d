#include <crumple/model_file.hpp>

#include "formats/foreign/read.hpp"
#include "formats/gltf/read.hpp"
#include "formats/repair.hpp"
#include "formats/text.hpp"

namespace crumple {
namespace {

using namespace formats;

// Binary files are known by their first bytes, whatever they are called.
void read_any(Bytes bytes, Import& import) {
    const std::string_view content = as_text(bytes);
    import.note_read(import.file(), content);
    if (content.empty()) throw Failure("it is empty");
    if (content.starts_with("glTF")) return gltf::read_binary(bytes, import);
    if (content.starts_with(foreign::binary_fbx_magic)) return foreign::read_binary_fbx(content, import);
    if (content.starts_with("PK\x03\x04")) throw Failure("it is a ZIP archive; unpack it and name the model inside");

    const std::string extension = lower_case(import.file().extension().string());
    const bool is_gltf = extension == ".gltf" || content.starts_with('{');
    if (!is_gltf && extension == ".glb") throw Failure("it is not a GLB file: it does not start with \"glTF\"");
    if (!is_gltf && extension != ".obj" && extension != ".fbx") {
        throw Failure("it is not a .gltf, .glb, .obj or .fbx file; export the model as glTF");
    }
    bytes = Bytes();
    const std::string text = or_fail(read_text_file(import.file(), limits::file_bytes));
    if (is_gltf) return gltf::read_text(text, import);
    if (extension == ".obj") return foreign::read_obj(text, import);
    foreign::read_text_fbx(text, import);
}

} // namespace

Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options) {
    Result<Bytes> bytes = read_file(path, limits::file_bytes);
    if (!bytes) return bytes.error();
    return catch_failure("cannot read " + path.string(), [&] {
        Import import(path, options);
        read_any(*std::move(bytes), import);
        finish_model(import.model);
        return std::move(import.model);
    });
}

} // namespace crumple
