#include "render/terrain_cracks.hpp"

#include "core/random.hpp"

#include <algorithm>
#include <mutex>

namespace crumple::render {
namespace {

constexpr int size_px = CrackPattern::size_px;
constexpr int mask_px = CrackPattern::mask_px;
constexpr float texel = 2 * CrackPattern::reach / size_px;
constexpr float first_radius = 0.78F; // inside any rim
constexpr float zigzag_step = 0.065F;
constexpr int steps_a_ring = 3;
constexpr float plate_width = 0.22F;
constexpr float pale_edge = 0.017F;

Vec2 polar(float radius, float angle_rad) {
    return radius * Vec2(std::cos(angle_rad), std::sin(angle_rad));
}

Vec2 place_of(int index) {
    const glm::ivec2 at(index % size_px, index / size_px);
    return (Vec2(at) + 0.5F) * texel - CrackPattern::reach;
}

class Cracker {
public:
    explicit Cracker(int variant) : random_(0xC4AC + variant) {}

    CrackPattern make() {
        const int count = 7 + random_.below(6);
        std::vector<std::vector<Vec2>> mains;
        mains.reserve(count);
        for (int crack = 0; crack < count; ++crack) {
            const float turns = (static_cast<float>(crack) + random_.between(-0.3F, 0.3F)) / static_cast<float>(count);
            mains.push_back(draw_main(2 * pi * turns));
        }
        for (int crack = 0; crack < count; ++crack) draw_rings(mains[crack], mains[(crack + 1) % count]);
        shade_plates();
        shade_cracks();
        return std::move(pattern_);
    }

private:
    void draw_straight(Vec2 from, Vec2 to, float width) {
        const float margin = width + pale_edge + texel;
        const glm::ivec2 low = glm::max(glm::ivec2((glm::min(from, to) - margin + CrackPattern::reach) / texel), 0);
        const glm::ivec2 high =
            glm::min(glm::ivec2((glm::max(from, to) + margin + CrackPattern::reach) / texel), size_px - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int index = y * size_px + low.x; index <= y * size_px + high.x; ++index) {
                const Vec2 at = place_of(index) - from;
                const float along = std::clamp(glm::dot(at, to - from) / glm::dot(to - from, to - from), 0.0F, 1.0F);
                const float distance = glm::distance(at, along * (to - from));
                outside_[index] = std::min(outside_[index], distance - width / 2);
                if (distance < texel) filled_[index] = 1;
            }
        }
    }

    // With a kink in the middle of each piece, down to a few texels.
    void draw(Vec2 from, Vec2 to, float width) {
        if (glm::distance(from, to) < 0.025F) {
            draw_straight(from, to, width * random_.between(0.6F, 1.3F));
            return;
        }
        const Vec2 kink = 0.5F * (from + to) + Vec2(from.y - to.y, to.x - from.x) * random_.between(-0.15F, 0.15F);
        draw(from, kink, width);
        draw(kink, to, width);
    }

    std::vector<Vec2> draw_main(float angle_rad) {
        const float end = random_.between(1.32F, 1.68F);
        std::vector<Vec2> points{polar(first_radius, angle_rad)};
        for (float radius = first_radius; radius < end;) {
            const float width = glm::mix(0.019F, 0.004F, (radius - first_radius) / (end - first_radius));
            radius = std::min(radius + zigzag_step, end);
            angle_rad += random_.between(-0.015F, 0.015F);
            const float aside = (points.size() % 2 == 0 ? 1.0F : -1.0F) * random_.between(0.004F, 0.028F);
            const Vec2 next = polar(radius, angle_rad + aside / radius);
            draw(points.back(), next, width);
            points.push_back(next);
        }
        pattern_.tips.push_back(points.back());
        return points;
    }

    // Finer cracks from one main crack to the next, and from each of those inward, which close the plates.
    void draw_rings(const std::vector<Vec2>& left, const std::vector<Vec2>& right) {
        std::vector<Vec2> inner;
        for (std::size_t step = 0; step < std::min(left.size(), right.size()) && step <= 9; step += steps_a_ring) {
            const float radius = glm::length(left[step]);
            const float width = 0.016F - 0.0085F * radius;
            const float start_rad = std::atan2(left[step].y, left[step].x);
            const float span_rad = std::acos(glm::dot(glm::normalize(left[step]), glm::normalize(right[step])));
            const int plates = std::max(static_cast<int>(std::lround(span_rad * radius / plate_width)), 1);
            std::vector<Vec2> ring{left[step]};
            for (int joint = 1; joint < plates; ++joint) {
                const float share =
                    (static_cast<float>(joint) + random_.between(-0.3F, 0.3F)) / static_cast<float>(plates);
                ring.push_back(polar(radius + random_.between(-0.055F, 0.055F), start_rad + share * span_rad));
            }
            ring.push_back(right[step]);
            for (int joint = 1; joint <= plates; ++joint) {
                if (step < 9 || random_.unit() < 0.6F) draw(ring[joint - 1], ring[joint], width);
                if (joint == plates || inner.empty()) continue;
                const auto distance = [&](Vec2 point) { return glm::distance(point, ring[joint]); };
                draw(*std::ranges::min_element(inner, {}, distance), ring[joint], width);
            }
            inner = std::move(ring);
        }
    }

    // The texels that can be reached from `start` without crossing a crack.
    void flood(int start, std::vector<int>& region) {
        region.assign(1, start);
        filled_[start] = 1;
        for (std::size_t next = 0; next < region.size(); ++next) {
            for (const int step : {1, -1, size_px, -size_px}) {
                const int index = region[next] + step;
                if (index < 0 || index >= size_px * size_px || filled_[index] != 0) continue;
                filled_[index] = 1;
                region.push_back(index);
            }
        }
    }

    static int mask_index(int index) {
        constexpr int scale = size_px / mask_px;
        return index / size_px / scale * mask_px + index % size_px / scale;
    }

    // Each plate is lighter on one side, as if it were tilted.
    void shade_plates() {
        constexpr std::size_t largest_plate_px = 20000;
        constexpr float texel_share = float{mask_px * mask_px} / (size_px * size_px);
        pattern_.absent.resize(mask_px * mask_px);
        std::vector<int> plate;
        for (int start = 0; start < size_px * size_px; ++start) {
            if (filled_[start] != 0) continue;
            flood(start, plate);
            if (plate.size() > largest_plate_px) continue;
            Vec2 middle(0);
            for (const int index : plate) middle += place_of(index) / static_cast<float>(plate.size());
            const float level = random_.between(0.86F, 1.16F);
            const Vec2 tilt = polar(0.55F, random_.between(0, 2 * pi)) - 0.4F * middle;
            const bool gone = glm::length(middle) < 1.12F && random_.unit() < 0.2F;
            for (const int index : plate) {
                brightness_[index] = level + glm::dot(tilt, place_of(index) - middle);
                if (gone) pattern_.absent[mask_index(index)] += texel_share;
            }
        }
    }

    void shade_cracks() {
        pattern_.shade.resize(size_px * size_px);
        pattern_.marked.resize(mask_px * mask_px);
        for (int index = 0; index < size_px * size_px; ++index) {
            float brightness = brightness_[index];
            if (outside_[index] < pale_edge) {
                const float near = 1 - std::max(outside_[index], 0.0F) / pale_edge;
                brightness *= 1 + near * near * random_.between(0.2F, 0.52F);
                brightness = glm::mix(0.14F, brightness, std::clamp(outside_[index] / texel + 0.5F, 0.0F, 1.0F));
            }
            pattern_.shade[index] = static_cast<std::uint8_t>(std::clamp(128 * brightness, 0.0F, 255.0F));
            if (brightness != 1) pattern_.marked[mask_index(index)] = 1;
        }
    }

    Random random_;
    CrackPattern pattern_;
    std::vector<float> outside_ = std::vector<float>(size_px * size_px, 1); // from the side of the nearest crack
    std::vector<float> brightness_ = std::vector<float>(size_px * size_px, 1);
    Bytes filled_ = Bytes(size_px * size_px);
};

Vec2 on_mask(Vec2 at) {
    return glm::clamp((0.5F * at / CrackPattern::reach + 0.5F) * float{mask_px} - 0.5F, 0.0F, mask_px - 1.001F);
}

} // namespace

float CrackPattern::absent_at(Vec2 at) const {
    const Vec2 at_px = on_mask(at);
    const Vec2 blend = glm::fract(at_px);
    const float* first = &absent[static_cast<int>(at_px.y) * mask_px + static_cast<int>(at_px.x)];
    return glm::mix(glm::mix(first[0], first[1], blend.x), glm::mix(first[mask_px], first[mask_px + 1], blend.x),
                    blend.y);
}

bool CrackPattern::is_marked(Vec2 at) const {
    const glm::ivec2 at_px = on_mask(at);
    const int first = at_px.y * mask_px + at_px.x;
    return (marked[first] | marked[first + 1] | marked[first + mask_px] | marked[first + mask_px + 1]) != 0;
}

const CrackPattern& crack_pattern(int variant) {
    static std::array<CrackPattern, crack_variants> patterns;
    static std::array<std::once_flag, crack_variants> made;
    std::call_once(made[variant], [&] { patterns[variant] = Cracker(variant).make(); });
    return patterns[variant];
}

CrackPlacement::CrackPlacement(const Crater& crater) : centre_m(crater.centre_m) {
    Random random(~std::uint64_t{crater.seed});
    variant = random.below(crack_variants);
    axis_per_m = polar(1 / crater.radius_m, random.between(0, 2 * pi));
}

} // namespace crumple::render
