// Trades the picture's quality for its frame rate.
#pragma once

#include <crumple/render.hpp>

namespace crumple::sandbox {

struct QualityLevel {
    const char* name;
    RenderQuality quality;
    float resolution_scale;
};

inline constexpr std::array<QualityLevel, 5> quality_levels = {{{"High", RenderQuality::high, 1},
                                                                {"Medium", RenderQuality::medium, 1},
                                                                {"Low", RenderQuality::low, 1},
                                                                {"Low, 70% size", RenderQuality::low, 0.7F},
                                                                {"Low, 50% size", RenderQuality::low, 0.5F}}};

class QualityControl {
public:
    // With nothing `chosen`, it is automatic.
    QualityControl(std::optional<RenderQuality> chosen, bool software_renderer);

    // Takes the time that a frame took to draw and show, and the display's own time for a frame.
    // Drops a level when most frames of the last second or so were slow; hitches alone never do that.
    void count_frame(float drawing_s, float refresh_s);
    const QualityLevel& current() const { return quality_levels[level]; }

    int level = 0; // in `quality_levels`
    bool automatic = true;

private:
    int frames_ = 0;
    int slow_frames_ = 0;
    float counted_s_ = 0;
};

} // namespace crumple::sandbox
