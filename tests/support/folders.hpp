#pragma once

#include <filesystem>

namespace crumple::test {

std::filesystem::path source_folder();
std::filesystem::path build_folder();
// Other people's models and tyres, kept beside the project. It may be absent.
std::filesystem::path shared_folder();

// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

} // namespace crumple::test

#define SKIP_WITHOUT_SHARED_FILES() \
    if (!std::filesystem::exists(crumple::test::shared_folder())) GTEST_SKIP() << "../shared is absent"
