#include <crumple/model_file.hpp>

#include "formats/gltf/read.hpp"
#include "formats/repair.hpp"
#include "formats/text.hpp"

namespace crumple {

Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options) {
    using namespace formats;
    Result<Bytes> bytes = read_file(path, limits::file_bytes);
    if (!bytes) return bytes.error();
    return catch_failure("cannot read " + path.string(), [&] {
        Import import(path, options);
        import.model.files_read.push_back(path);
        if (as_text(*bytes).starts_with("glTF")) {
            gltf::read_binary(*bytes, import);
        } else {
            gltf::read_text(import.read_text(path), import);
        }
        finish_model(import.model);
        return std::move(import.model);
    });
}

} // namespace crumple
