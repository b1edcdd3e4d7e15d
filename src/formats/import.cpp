#include "formats/import.hpp"

#include "formats/raster.hpp"
#include "formats/text.hpp"

#include <crumple/image.hpp>

#include <algorithm>
#include <utility>

namespace crumple::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_warnings = 100;
// The model may lie in a huge folder, such as Downloads.
constexpr int search_depth = 3;
constexpr std::size_t most_entries_searched = 20'000;

fs::path as_path(std::string_view reference) {
    std::string text(reference);
    std::ranges::replace(text, '\\', '/');
    return text;
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

} // namespace

Import::Import(const fs::path& file, const ReadOptions& options) : file_(file), options_(options) {
    std::error_code ignored; // reading the file reports the cause
    folder_ = fs::weakly_canonical(file, ignored).parent_path();
    if (folder_.empty()) folder_ = fs::current_path();
}

void Import::warn(const std::string& warning) {
    if (warned_.size() > most_warnings || !warned_.insert(warning).second) return;
    model.warnings.push_back(warned_.size() > most_warnings ? "further warnings are left out" : valid_utf8(warning));
}

bool Import::inside_tree(const fs::path& resolved) const {
    return std::mismatch(folder_.begin(), folder_.end(), resolved.begin(), resolved.end()).first == folder_.end();
}

fs::path Import::locate(std::string_view reference) {
    if (reference.find("://") != std::string_view::npos) {
        throw Failure(in_quotes(reference) + " is a URL; put the file beside the model");
    }
    const std::string missing = in_quotes(reference) + " is missing; put it beside the model";
    if (reference.find('\0') != std::string_view::npos) throw Failure(missing);
    std::error_code code;
    fs::path path = fs::weakly_canonical(folder_ / as_path(reference), code);
    if (code) throw Failure(missing);
    if (!options_.allow_outside_files && !inside_tree(path)) {
        throw Failure(in_quotes(reference) +
                      " lies outside the model's folder; move it inside, or allow outside files");
    }
    // Links are resolved only as far as the path exists, so "missing/../link" still ends in one.
    if (!is_file(path) || fs::canonical(path, code) != path) throw Failure(missing);
    return path;
}

void Import::list_tree() {
    std::vector<std::pair<int, fs::path>> files;
    std::vector<fs::path> folders{folder_};
    std::size_t seen = 0;
    for (int depth = 0; depth <= search_depth; ++depth) {
        std::ranges::sort(folders);
        for (const fs::path& folder : std::exchange(folders, {})) {
            std::error_code code;
            for (fs::directory_iterator entry(folder, code), end; entry != end; entry.increment(code)) {
                if (++seen > most_entries_searched) break;
                if (fs::is_directory(entry->symlink_status(code))) {
                    folders.push_back(entry->path());
                } else {
                    files.emplace_back(depth, entry->path());
                }
            }
        }
    }
    std::ranges::sort(files);
    tree_.emplace();
    for (const auto& [depth, path] : files) tree_->emplace(lower_case(path.filename().string()), path);
}

fs::path Import::search(std::string_view reference) {
    try {
        return locate(reference);
    } catch (const Failure&) {
        if (!tree_) list_tree();
        const auto found = tree_->find(lower_case(as_path(reference).filename().string()));
        if (found == tree_->end()) throw;
        return locate(found->second.lexically_relative(folder_).string());
    }
}

void Import::note_read(const fs::path& path, std::string_view content) {
    if (std::ranges::find(model.files_read, path) == model.files_read.end()) model.files_read.push_back(path);
    if (content.starts_with("version https://git-lfs")) {
        throw Failure(in_quotes(path.filename().string()) +
                      " is a Git LFS pointer, not the file itself; run \"git lfs pull\"");
    }
    decoded_bytes.spend(content.size());
}

Bytes Import::read(const fs::path& path) {
    Bytes bytes = or_fail(read_file(path, limits::file_bytes));
    note_read(path, as_text(bytes));
    return bytes;
}

std::string Import::read_text(const fs::path& path) {
    std::string text = or_fail(read_text_file(path, limits::file_bytes));
    note_read(path, text);
    return text;
}

void Import::warn_of_texture(std::string_view name, const std::string& cause) {
    warn("texture " + in_quotes(name) + " is left out: " + cause);
}

int Import::add_texture(std::string_view name, Bytes encoded) {
    try {
        texture_pixels_.spend(1); // once the budget is gone, nothing more is decoded
        const std::optional<Image> raster = decode_raster(name, encoded);
        if (raster) encoded = or_fail(encode_png(*raster));
        const Image image = or_fail(decode_image(encoded));
        texture_pixels_.spend(image.width, image.height);
    } catch (const Failure& failure) {
        warn_of_texture(name, failure.what());
        return -1;
    }
    model.textures.push_back({valid_utf8(name), std::move(encoded)});
    return static_cast<int>(model.textures.size()) - 1;
}

int Import::add_texture_file(std::string_view reference) {
    const std::string name = as_path(reference).filename().string();
    try {
        const fs::path path = search(reference);
        const auto [entry, is_new] = texture_of_file_.emplace(path, -1);
        if (is_new) entry->second = add_texture(name, read(path));
        return entry->second;
    } catch (const Failure& failure) {
        warn_of_texture(name, failure.what());
        return -1;
    }
}

} // namespace crumple::formats
