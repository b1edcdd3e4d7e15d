#include "game/file_watch.hpp"

#include <crumple/files.hpp>

#include <utility>

namespace crumple::sandbox {
namespace {

constexpr float look_interval_s = 0.15F;
constexpr std::uint64_t limit_bytes = 1U << 20U;

// The text is compared, since a file's time stamp may be too coarse to tell two saves apart.
std::optional<std::string> text_of(const std::filesystem::path& file) {
    Result<std::string> text = read_text_file(file, limit_bytes);
    return text ? std::optional(*std::move(text)) : std::nullopt;
}

} // namespace

FileWatch::FileWatch(std::filesystem::path file)
    : file_(std::move(file)), reported_(text_of(file_)), last_seen_(reported_) {}

bool FileWatch::poll(float elapsed_s) {
    since_look_s_ += elapsed_s;
    if (since_look_s_ < look_interval_s) return false;
    since_look_s_ = 0;
    const std::optional<std::string> seen_before = std::exchange(last_seen_, text_of(file_));
    if (last_seen_ != seen_before || last_seen_ == reported_) return false;
    reported_ = last_seen_;
    return true;
}

} // namespace crumple::sandbox
