#include "support/folders.hpp"

#include <random>

namespace crumple::test {

namespace fs = std::filesystem;

fs::path source_folder() {
    return CRUMPLE_SOURCE_DIR;
}

fs::path build_folder() {
    return CRUMPLE_BUILD_DIR;
}

fs::path shared_folder() {
    return source_folder().parent_path() / "shared";
}

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / ("crumple-test-" + std::to_string(std::random_device{}()))) {
    fs::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace crumple::test
