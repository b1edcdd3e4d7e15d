#include "game/quality.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float trial_s = 1;
constexpr int least_trial_frames = 6;
constexpr float slow_s = 1.0F / 45;
constexpr float slow_enough_to_blur_s = 1.0F / 26;
constexpr float missed_refresh = 1.3F;

} // namespace

QualityControl::QualityControl(std::optional<RenderQuality> chosen, bool software_renderer) : automatic(!chosen) {
    const RenderQuality start = chosen.value_or(software_renderer ? RenderQuality::low : RenderQuality::high);
    level = static_cast<int>(std::ranges::find(quality_levels, start, &QualityLevel::quality) - quality_levels.begin());
}

void QualityControl::count_frame(float drawing_s, float refresh_s) {
    if (!automatic || level + 1 == std::ssize(quality_levels)) return;
    const float limit_s = quality_levels[level + 1].resolution_scale < 1 ? slow_enough_to_blur_s : slow_s;
    ++frames_;
    if (drawing_s > std::max(limit_s, missed_refresh * refresh_s)) ++slow_frames_;
    counted_s_ += std::max(drawing_s, refresh_s);
    if (counted_s_ < trial_s || frames_ < least_trial_frames) return;
    if (2 * slow_frames_ > frames_) ++level;
    frames_ = slow_frames_ = 0;
    counted_s_ = 0;
}

} // namespace crumple::sandbox
