// Each tile is coded by itself: every sample as its difference from a guess made from the three before it.
#include "paint/map_codec.hpp"

#include "core/range_coder.hpp"

#include <algorithm>
#include <bit>

namespace crumple::paint {
namespace {

struct Grade {
    int span = 1; // texels along a side of one sample
    int step = 1; // of a channel's 256 values
};
// From exact to one sample a tile. A map names its grade by its index.
constexpr std::array<Grade, 10> grades = {
    {{1, 1}, {1, 6}, {1, 16}, {2, 8}, {2, 16}, {4, 8}, {4, 24}, {8, 16}, {16, 16}, {32, 32}}};

using Sample = glm::ivec4; // in steps from clean paint
using Samples = std::array<Sample, std::tuple_size_v<PaintTile>>;
const Sample clean_value(128, 128, 0, 0);

int rounded_quotient(int value, int divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

void sample(const PaintTile& tile, Grade grade, Samples& samples) {
    const int across = paint_tile_size / grade.span;
    std::fill_n(samples.begin(), across * across, Sample(0));
    const int shift = std::countr_zero(static_cast<unsigned>(grade.span));
    for (int y = 0; y < paint_tile_size; ++y) {
        for (int x = 0; x < paint_tile_size; ++x) {
            const PaintTexel& texel = tile[y * paint_tile_size + x];
            samples[(y >> shift) * across + (x >> shift)] +=
                Sample(texel.tilt_u, texel.tilt_v, texel.scuff, texel.scratch) - clean_value;
        }
    }
    const int divisor = grade.span * grade.span * grade.step;
    for (int index = 0; divisor > 1 && index < across * across; ++index) {
        for (int channel = 0; channel < 4; ++channel)
            samples[index][channel] = rounded_quotient(samples[index][channel], divisor);
    }
}

// Blends between the middles of the samples.
PaintTile spread(const Samples& samples, Grade grade) {
    const int across = paint_tile_size / grade.span;
    const int whole = 2 * grade.span;
    const auto place_of = [&](int texel) { return std::clamp(2 * texel + 1 - grade.span, 0, (across - 1) * whole); };
    PaintTile tile;
    for (int index = 0; index < std::ssize(tile); ++index) {
        Sample value = samples[index] * grade.step;
        if (grade.span > 1) {
            const glm::ivec2 place(place_of(index % paint_tile_size), place_of(index / paint_tile_size));
            const glm::ivec2 low = place / whole;
            const glm::ivec2 high = glm::min(low + 1, across - 1);
            const glm::ivec2 past = place - low * whole;
            const auto row = [&](int y) {
                return samples[y * across + low.x] * (whole - past.x) + samples[y * across + high.x] * past.x;
            };
            value = (row(low.y) * (whole - past.y) + row(high.y) * past.y) * grade.step / (whole * whole);
        }
        const glm::vec<4, std::uint8_t> bytes(glm::clamp(value + clean_value, 0, 255));
        tile[index] = {bytes.x, bytes.y, bytes.z, bytes.w};
    }
    return tile;
}

class TileCoder {
public:
    TileCoder(RangeCoder& coder, Grade grade) : coder_(coder), across_(paint_tile_size / grade.span) {}

    bool is_marked(bool marked) { return was_marked_ = coder_.bit(marked_[was_marked_ ? 1 : 0], marked); }

    void code(Samples& samples) {
        for (int y = 0, at = 0; y < across_; ++y) {
            for (int x = 0; x < across_; ++x, ++at) {
                const Sample before = at > 0 ? samples[at - 1] : Sample(0);
                const Sample up = y > 0 ? samples[at - across_] : before;
                const Sample left = x > 0 ? before : up;
                code(samples[at], left, up, x > 0 && y > 0 ? samples[at - across_ - 1] : up);
            }
        }
    }

private:
    static constexpr int contexts = 7;

    void code(Sample& value, Sample left, Sample up, Sample corner) {
        if (left == up && up == corner && coder_.bit(is_flat_, value == left)) {
            value = left;
            return;
        }
        // LOCO-I's guess, which follows an edge.
        const Sample guess = glm::clamp(left + up - corner, glm::min(left, up), glm::max(left, up));
        const Sample unrest = glm::abs(left - corner) + glm::abs(up - corner);
        int miss = 0;
        for (int channel = 0; channel < 4; ++channel) {
            const int context = std::min<int>(std::bit_width(static_cast<unsigned>(unrest[channel])), contexts - 1);
            miss = coder_.number(misses_[channel][miss != 0 ? 1 : 0][context], value[channel] - guess[channel]);
            value[channel] = std::clamp(guess[channel] + miss, -255, 255);
        }
    }

    RangeCoder& coder_;
    int across_;
    bool was_marked_ = false;
    std::array<RangeCoder::Odds, 2> marked_;
    RangeCoder::Odds is_flat_;
    std::array<std::array<std::array<RangeCoder::NumberOdds, contexts>, 2>, 4> misses_;
};

// Gives up as soon as it is sure, or nearly, that the budget will be passed.
bool encode_at(const PaintMap& map, Grade grade, std::size_t budget_bytes, Bytes& bytes) {
    RangeCoder coder(bytes);
    TileCoder tiles(coder, grade);
    Samples samples{};
    const std::uint64_t marked = map.tile_count();
    std::uint64_t done = 0;
    for (const auto& tile : map.tiles) {
        if (!tiles.is_marked(tile != nullptr)) continue;
        sample(*tile, grade, samples);
        tiles.code(samples);
        ++done;
        const bool is_hopeless = bytes.size() > budget_bytes / 4 && bytes.size() * marked / done / 2 > budget_bytes;
        if (is_hopeless || bytes.size() > budget_bytes) return false;
    }
    coder.finish();
    return bytes.size() <= budget_bytes;
}

} // namespace

Bytes encode_map(const PaintMap* map, std::size_t budget_bytes) {
    if (map == nullptr) return {};
    for (std::size_t grade = 0;; ++grade) {
        Bytes bytes{static_cast<std::uint8_t>(grade)};
        const bool is_last = grade + 1 == grades.size();
        if (encode_at(*map, grades[grade], is_last ? std::numeric_limits<std::size_t>::max() : budget_bytes, bytes))
            return bytes;
    }
}

SharedPaintMap decode_map(std::span<const std::uint8_t> bytes, int size) {
    if (bytes.empty()) return nullptr;
    if (bytes.front() >= grades.size()) throw Failure("the data is damaged (its paint has an unknown grade)");
    const Grade grade = grades[bytes.front()];
    RangeCoder coder(bytes.subspan(1));
    TileCoder tiles(coder, grade);
    PaintMap map{size};
    map.tiles.resize(static_cast<std::size_t>(map.tiles_across()) * map.tiles_across());
    Samples samples{};
    for (auto& tile : map.tiles) {
        if (!tiles.is_marked(false)) continue;
        tiles.code(samples);
        tile = std::make_shared<const PaintTile>(spread(samples, grade));
    }
    coder.finish();
    return std::make_shared<const PaintMap>(std::move(map));
}

} // namespace crumple::paint
