#include "render/pictures/pulse_plot.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::render {
namespace {

struct Axis {
    float step = 1;
    int first = 0; // in steps
    int last = 1;

    float share(float value) const {
        return (value / step - static_cast<float>(first)) / static_cast<float>(last - first);
    }
};

// Ticks at 1, 2 or 5 times a power of ten.
Axis axis_over(float low, float high, float most_ticks) {
    constexpr float overhang = 0.05F; // of a step: too little to be worth another tick
    const float rough = std::max({high - low, std::abs(high) / 1000, 1.0F}) / most_ticks;
    const float power = std::pow(10.0F, std::floor(std::log10(rough)));
    Axis axis;
    for (const float multiple : {10.0F, 5.0F, 2.0F, 1.0F}) {
        if (multiple * power >= rough) axis.step = multiple * power;
    }
    axis.first = static_cast<int>(std::floor(low / axis.step + overhang));
    axis.last = std::max(static_cast<int>(std::ceil(high / axis.step - overhang)), axis.first + 1);
    return axis;
}

} // namespace

void plot_pulse(Canvas& canvas, Rect box, std::span<const PulseSample> pulse) {
    constexpr float ms_per_s = 1000;
    constexpr float headroom = 1.12F;
    canvas.fill(box, ink::panel);
    canvas.text({box.x + 20, box.y + 32}, "Deceleration of the cabin (g)", {});
    std::vector<Vec2> points;
    Bounds range;
    for (const PulseSample& sample : pulse) {
        const Vec2 point(sample.time_s * ms_per_s, sample.deceleration_g);
        if (!std::isfinite(point.x) || !std::isfinite(point.y)) continue;
        points.push_back(point);
        range.add(Vec3(point, 0));
    }
    if (points.size() < 2) {
        canvas.text({box.x + box.width / 2, box.y + box.height / 2}, "Nothing was recorded",
                    {14, ink::quiet, Align::centre});
        return;
    }

    const Axis time = axis_over(range.low.x, range.high.x, 10);
    const Axis load = axis_over(std::min(range.low.y, 0.0F), std::max(range.high.y, 0.0F) * headroom, 7);
    const Vec2 origin_px(box.x + 62, box.y + box.height - 60);
    const Vec2 size_px(box.width - 94, 114 - box.height);
    const auto place = [&](Vec2 point) { return origin_px + size_px * Vec2(time.share(point.x), load.share(point.y)); };
    for (int tick = time.first; tick <= time.last; ++tick) {
        const float value = static_cast<float>(tick) * time.step;
        const float x = std::floor(place({value, 0}).x) + 0.5F;
        canvas.line({x, origin_px.y}, {x, origin_px.y + size_px.y}, 1, ink::rule);
        canvas.text({x, origin_px.y + 22}, fmt::format("{:g}", value), {12, ink::quiet, Align::centre});
    }
    for (int tick = load.first; tick <= load.last; ++tick) {
        const float value = static_cast<float>(tick) * load.step;
        const float y = std::floor(place({0, value}).y) + 0.5F;
        canvas.line({origin_px.x, y}, {origin_px.x + size_px.x, y}, 1, tick == 0 ? ink::quiet : ink::rule);
        canvas.text({origin_px.x - 8, y + 6}, fmt::format("{:g}", value), {12, ink::quiet, Align::right});
    }
    canvas.text({origin_px.x + size_px.x / 2, origin_px.y + 46}, "Time (ms)", {12, ink::quiet, Align::centre});

    std::vector<std::pair<Vec2, Vec2>> curve;
    const int zero_px = static_cast<int>(place({0, 0}).y);
    for (std::size_t index = 1; index < points.size(); ++index) {
        const auto [from, to] = curve.emplace_back(place(points[index - 1]), place(points[index]));
        for (int x = static_cast<int>(std::ceil(from.x)); static_cast<float>(x) < to.x; ++x) {
            const int y = static_cast<int>(glm::mix(from.y, to.y, (static_cast<float>(x) - from.x) / (to.x - from.x)));
            canvas.fill({x, std::min(y, zero_px), 1, std::abs(y - zero_px)}, ink::accent, 0.16F);
        }
    }
    canvas.strokes(curve, 2.2F, ink::accent);
    const Vec2 peak = *std::ranges::max_element(points, {}, [](Vec2 point) { return point.y; });
    canvas.dot(place(peak), 8, ink::text);
    canvas.text(place(peak) + Vec2(0, -10), fmt::format("{:.1f} g", peak.y), {13, ink::text, Align::centre});
}

} // namespace crumple::render
