#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace crumple::sandbox {

// Notices when a small text file is saved, whether in place or by renaming another over it.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }
    // True once for each change, when the file has stopped changing. Going missing is a change.
    bool poll(float elapsed_s);

private:
    std::filesystem::path file_;
    std::optional<std::string> reported_;
    std::optional<std::string> last_seen_;
    float since_look_s_ = 0;
};

} // namespace crumple::sandbox
