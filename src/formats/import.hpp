// What every reader shares: the model being filled, and guarded access to the files that it refers to.
#pragma once

#include "formats/limits.hpp"

#include <crumple/model_file.hpp>

#include <set>

namespace crumple::formats {

class Import {
public:
    Import(const std::filesystem::path& file, const ReadOptions& options);

    const std::filesystem::path& file() const { return file_; }
    // Records each distinct warning once.
    void warn(const std::string& warning);

    // The file at a path relative to the model. Throws Failure if there is none, or if it lies outside the folder tree.
    std::filesystem::path locate(std::string_view reference);
    // As `locate`, but falls back on a file of the same name anywhere in the tree, since paths often come from the
    // artist's machine.
    std::filesystem::path search(std::string_view reference);
    Bytes read(const std::filesystem::path& path);
    std::string read_text(const std::filesystem::path& path);
    // Lists a file among those read. Throws Failure if it is only a Git LFS pointer.
    void note_read(const std::filesystem::path& path, std::string_view content);

    // Both give the texture's index, or -1 and a warning.
    int add_texture(std::string_view name, Bytes encoded);
    int add_texture_file(std::string_view reference);
    void warn_of_texture(std::string_view name, const std::string& cause);

    Model model;
    Budget decoded_bytes{limits::decoded_bytes};

private:
    bool inside_tree(const std::filesystem::path& resolved) const;
    void list_tree();

    std::filesystem::path file_;
    std::filesystem::path folder_; // with links resolved
    ReadOptions options_;
    Budget texture_pixels_{limits::texture_pixels};
    std::set<std::string> warned_;
    std::map<std::filesystem::path, int> texture_of_file_;
    std::optional<std::map<std::string, std::filesystem::path>> tree_; // by lower-case file name
};

} // namespace crumple::formats
