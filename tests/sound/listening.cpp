#include "listening.hpp"

#include <algorithm>
#include <complex>
#include <numeric>

namespace crumple::test {
namespace {

constexpr std::size_t window = 16384;
constexpr float bin_hz = static_cast<float>(sound::sample_rate_hz) / window;

std::vector<std::complex<float>> transform(const std::vector<std::complex<float>>& values) {
    const std::size_t half = values.size() / 2;
    if (half == 0) return values;
    std::array<std::vector<std::complex<float>>, 2> halves;
    for (std::size_t index = 0; index < values.size(); ++index) halves[index % 2].push_back(values[index]);
    for (auto& part : halves) part = transform(part);
    std::vector<std::complex<float>> result(values.size());
    for (std::size_t bin = 0; bin < half; ++bin) {
        const auto odd = halves[1][bin] * std::polar(1.0F, -pi * static_cast<float>(bin) / static_cast<float>(half));
        result[bin] = halves[0][bin] + odd;
        result[bin + half] = halves[0][bin] - odd;
    }
    return result;
}

} // namespace

CarView& Studio::add_car(Vec3 position_m) {
    frame.cars.push_back({.id = CarId{static_cast<std::uint32_t>(frame.cars.size() + 1)}, .pose = {position_m}});
    return frame.cars.back();
}

Samples Studio::record(float length_s) {
    Samples samples;
    for (long count = std::lround(length_s / frame_s); count > 0; --count) {
        sound.update(frame, std::exchange(events, {}), readings, listener, frame_s, time_scale);
        const Samples more = sound.render(sound::sample_rate_hz / 60);
        samples.insert(samples.end(), more.begin(), more.end());
    }
    return samples;
}

void Studio::clear() {
    frame = {};
    readings = {};
    time_scale = 0;
    record(0.5F);
    time_scale = 1;
}

float level(const Samples& samples, int channel) {
    double sum = 0;
    for (const Vec2& sample : samples) sum += sample[channel] * sample[channel];
    return static_cast<float>(std::sqrt(sum / static_cast<double>(samples.size())));
}

float level(const Samples& samples) {
    return std::hypot(level(samples, 0), level(samples, 1)) / std::sqrt(2.0F);
}

float peak(const Samples& samples) {
    float greatest = 0;
    for (const Vec2& sample : samples) {
        if (std::isnan(sample.x + sample.y)) return infinity;
        greatest = std::max({greatest, std::abs(sample.x), std::abs(sample.y)});
    }
    return greatest;
}

float sharpest_corner(const Samples& samples) {
    Samples corners;
    for (std::size_t index = 2; index < samples.size(); ++index)
        corners.push_back(samples[index] - 2.0F * samples[index - 1] + samples[index - 2]);
    return peak(corners);
}

float duration_s(const Samples& samples) {
    const float floor = peak(samples) / 100;
    const auto last = std::find_if(samples.rbegin(), samples.rend(), [&](Vec2 sample) { return sample.x > floor; });
    return static_cast<float>(samples.rend() - last) / sound::sample_rate_hz;
}

Spectrum::Spectrum(const Samples& samples) {
    std::vector<std::complex<float>> values;
    for (std::size_t index = 0; index < window; ++index) {
        const float taper = std::sin(pi * static_cast<float>(index) / window);
        values.emplace_back(taper * (samples.at(index).x + samples.at(index).y));
    }
    values = transform(values);
    for (std::size_t bin = 0; bin < window / 2; ++bin) power.push_back(std::norm(values[bin]));
}

float Spectrum::strongest_hz() const {
    return bin_hz * static_cast<float>(std::ranges::max_element(power) - power.begin());
}

float Spectrum::share_between(float low_hz, float high_hz) const {
    const auto at = [&](float frequency_hz) { return power.begin() + std::lround(frequency_hz / bin_hz); };
    return std::accumulate(at(low_hz), at(high_hz), 0.0F) / std::accumulate(power.begin(), power.end(), 0.0F);
}

} // namespace crumple::test
