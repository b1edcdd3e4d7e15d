#include "bake/understand/stance.hpp"

#include "core/failure.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float most_steered = 0.64F;  // the cosine of 50°
constexpr float straight = 0.96F;      // the cosine of 16°, which allows for camber
constexpr float parallel = 0.99F;      // the cosine of 8°
constexpr std::size_t most_axles = 64; // that are tried
constexpr std::size_t most_trials = 200;

struct Axle {
    const Disc* first = nullptr;
    const Disc* second = nullptr;
    Vec3 middle{0};
    Vec3 direction{0};
    float track = 0;
    float radius = 0;
    bool steered = false;
};

// A face that stands for some of the scene's area.
struct Sample {
    std::array<Vec3, 3> corners;
    float weight = 0;
    const Patch* piece = nullptr;
};

std::vector<Sample> sample_surface(const Scene& scene) {
    constexpr std::size_t wanted = 20000;
    constexpr std::size_t box_faces = 12;
    constexpr float box_weight = 0.05F; // a stray cube or plane should not outvote the car
    const std::size_t stride = scene.faces.size() / wanted + 1;
    std::vector<Sample> samples;
    std::size_t count = 0;
    for (const Patch& piece : scene.pieces) {
        const float weight = piece.faces.size() <= box_faces ? box_weight : 1;
        for (const std::uint32_t face : piece.faces) {
            if (count++ % stride != 0) continue;
            samples.push_back({scene.corners(face), weight * glm::length(scene.area_vector(face)), &piece});
        }
    }
    return samples;
}

std::optional<Axle> pair_up(const Disc& first, const Disc& second) {
    constexpr float like_size = 0.9F;
    constexpr float narrowest_track = 1.6F; // in radii
    constexpr float widest_track = 12;
    Axle axle{&first, &second, 0.5F * (first.centre + second.centre)};
    axle.track = glm::distance(first.centre, second.centre);
    axle.radius = std::min(first.radius, second.radius);
    if (axle.radius < like_size * std::max(first.radius, second.radius) || axle.track < narrowest_track * axle.radius ||
        axle.track > widest_track * axle.radius) {
        return std::nullopt;
    }
    axle.direction = (second.centre - first.centre) / axle.track;
    const float alignment =
        std::min(std::abs(glm::dot(first.axis, axle.direction)), std::abs(glm::dot(second.axis, axle.direction)));
    if (alignment < most_steered) return std::nullopt;
    axle.steered = alignment < straight;
    return axle;
}

std::vector<Axle> find_axles(const std::vector<Disc>& discs) {
    std::vector<Axle> axles;
    for (std::size_t second = 1; second < discs.size(); ++second) {
        for (std::size_t first = 0; first < second && axles.size() < most_axles; ++first) {
            if (const auto axle = pair_up(discs[first], discs[second])) axles.push_back(*axle);
        }
    }
    return axles;
}

// Whether two axles could be on one vehicle.
bool in_line(const Axle& first, const Axle& second) {
    const Vec3 between = second.middle - first.middle;
    const auto [narrower, wider] = std::minmax(first.track, second.track);
    const auto [smaller, larger] = std::minmax(first.radius, second.radius);
    return std::abs(glm::dot(first.direction, second.direction)) > parallel && narrower > 0.6F * wider &&
           smaller > 0.45F * larger && std::abs(glm::dot(between, first.direction)) < 0.1F * wider &&
           glm::length(between) > 0.95F * (smaller + larger);
}

std::vector<Disc> wheels_of(const Axle& first, const Axle& second) {
    return {*first.first, *first.second, *second.first, *second.second};
}

Spread spread_of_points(const std::vector<Vec3>& points) {
    glm::dvec3 mean{0};
    for (const Vec3 point : points) mean += glm::dvec3(point) / static_cast<double>(points.size());
    glm::dmat3 covariance{0};
    for (const Vec3 point : points) covariance += glm::outerProduct(glm::dvec3(point) - mean, glm::dvec3(point) - mean);
    return spread_of(covariance);
}

Spread spread_of_hubs(const std::vector<Disc>& wheels) {
    std::vector<Vec3> hubs(wheels.size());
    std::ranges::transform(wheels, hubs.begin(), &Disc::centre);
    return spread_of_points(hubs);
}

// The line through the two wheels whose axes lie most nearly along it.
std::optional<Vec3> axle_direction(const std::vector<Disc>& wheels) {
    std::optional<Vec3> best;
    float best_alignment = 2 * straight;
    for (const Disc& first : wheels) {
        for (const Disc& second : wheels) {
            if (glm::distance(first.centre, second.centre) < first.radius) continue;
            const Vec3 line = glm::normalize(second.centre - first.centre);
            const float alignment = std::abs(glm::dot(line, first.axis)) + std::abs(glm::dot(line, second.axis));
            if (alignment <= best_alignment) continue;
            best_alignment = alignment;
            best = line;
        }
    }
    return best;
}

// Which stretches of the way from one wheel to another have something over them.
class Cover {
public:
    // From -0.5 at one wheel to 0.5 at the other.
    void add(float from, float to) {
        const int last = static_cast<int>((std::min(to, 0.499F) + 0.5F) * stretches);
        for (int at = static_cast<int>((std::max(from, -0.5F) + 0.5F) * stretches); at <= last; ++at)
            covered_[at] = true;
    }
    float share() const { return static_cast<float>(std::ranges::count(covered_, true)) / stretches; }
    // A gap shows that the wheels are those of two cars parked together.
    bool has_gap() const {
        int starts = 0;
        for (int at = 0; at < stretches; ++at) starts += covered_[at] && (at == 0 || !covered_[at - 1]) ? 1 : 0;
        return starts > 1;
    }

private:
    static constexpr int stretches = 32;
    std::array<bool, stretches> covered_{};
};

// How much surface lies over and under the wheels.
struct Load {
    float above = 0;
    float below = 0;
    Cover along;
    Cover across;
};

Load weigh(const std::vector<Sample>& samples, const std::vector<Disc>& wheels, const Stance& stance) {
    Placement frame = Placement::facing(stance.up, stance.lengthwise, ground_centre(wheels, stance.up));
    Bounds hubs;
    float radius = 0;
    for (const Disc& wheel : wheels) {
        hubs.add(frame.apply(wheel.centre));
        radius = std::max(radius, wheel.radius);
    }
    frame.origin = frame.undo({hubs.centre().x, 0, hubs.centre().z});
    const Vec3 size = hubs.size();
    const Bounds between_wheels{{-0.49F * size.x, 0.5F * radius, -0.49F * size.z},
                                {0.49F * size.x, infinity, 0.49F * size.z}};
    std::vector<Bounds> faces(samples.size());
    std::vector<const Patch*> scenery; // much wider than the track: a floor, a podium, a backdrop
    for (std::size_t at = 0; at < samples.size(); ++at) {
        for (const Vec3 corner : samples[at].corners) faces[at].add(frame.apply(corner));
        if (std::max(faces[at].high.x, -faces[at].low.x) > 1.15F * size.x) scenery.push_back(samples[at].piece);
    }
    Load load;
    for (std::size_t at = 0; at < samples.size(); ++at) {
        const Bounds& face = faces[at];
        const Vec3 point = face.centre();
        if (std::abs(point.z) > size.z || std::abs(point.y) > 3 * size.x ||
            std::ranges::binary_search(scenery, samples[at].piece))
            continue;
        if (point.y < -0.3F * radius) load.below += samples[at].weight;
        if (point.y > 2.3F * radius) load.above += samples[at].weight;
        if (!face.overlaps(between_wheels)) continue;
        load.along.add(face.low.z / size.z, face.high.z / size.z);
        load.across.add(face.low.x / size.x, face.high.x / size.x);
    }
    return load;
}

// The stance in which the tyres, which may differ in size, all touch the ground, with up on the side of `rough_up`.
Stance settle(const std::vector<Disc>& wheels, Vec3 across, Vec3 rough_up) {
    Stance stance{rough_up};
    for (int round = 0; round < 3; ++round) {
        std::vector<Vec3> contacts;
        for (const Disc& wheel : wheels) {
            const Vec3 contact = wheel.centre - wheels[0].centre - stance.up * wheel.radius;
            contacts.push_back(contact - across * glm::dot(contact, across));
        }
        stance.lengthwise = spread_of_points(contacts).axes[0];
        stance.up = glm::normalize(glm::cross(stance.lengthwise, across));
        if (glm::dot(stance.up, rough_up) < 0) stance.up = -stance.up;
    }
    return stance;
}

std::pair<Stance, Load> stand(const std::vector<Sample>& samples, const std::vector<Disc>& wheels, Vec3 across) {
    const Vec3 normal = spread_of_hubs(wheels).axes[2];
    const Stance upright = settle(wheels, across, normal);
    const Stance inverted = settle(wheels, across, -normal);
    const Load on_upright = weigh(samples, wheels, upright);
    const Load on_inverted = weigh(samples, wheels, inverted);
    if (on_upright.above - on_upright.below >= on_inverted.above - on_inverted.below) return {upright, on_upright};
    return {inverted, on_inverted};
}

// Artists model along the axes, so a direction within a hair of one is that axis.
Vec3 snapped(Vec3 direction) {
    constexpr float hair = 0.004F;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) < hair) direction[axis] = 0;
    }
    return glm::normalize(direction);
}

void add_other_axles(const std::vector<Axle>& axles, std::vector<const Axle*>& chosen, Vec3 up) {
    const Axle& base = *chosen.front();
    const float wheelbase = glm::distance(base.middle, chosen.back()->middle);
    const Vec3 middle = 0.5F * (base.middle + chosen.back()->middle);
    for (const Axle& axle : axles) {
        const float clearance = glm::dot(axle.middle - base.middle, up) - axle.radius + base.radius;
        const auto fits = [&](const Axle* other) { return in_line(axle, *other); };
        if (std::abs(clearance) < 0.2F * base.radius && glm::distance(axle.middle, middle) < wheelbase &&
            std::ranges::all_of(chosen, fits)) {
            chosen.push_back(&axle);
        }
    }
}

} // namespace

Vec3 ground_centre(const std::vector<Disc>& wheels, Vec3 up) {
    glm::dvec3 sum{0};
    for (const Disc& wheel : wheels) sum += glm::dvec3(wheel.centre - up * wheel.radius);
    return sum / static_cast<double>(wheels.size());
}

std::vector<Disc> choose_road_wheels(const Scene& scene, const std::vector<Disc>& discs) {
    const std::vector<Axle> axles = find_axles(discs);
    const std::vector<Sample> samples = sample_surface(scene);
    std::vector<const Axle*> chosen;
    Vec3 up{0};
    float best_score = 0;
    std::size_t trials = 0;
    for (std::size_t later = 1; later < axles.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later && trials < most_trials; ++earlier) {
            const Axle& first = axles[earlier];
            const Axle& second = axles[later];
            const float wheelbase = glm::distance(first.middle, second.middle);
            if (!in_line(first, second) || (first.steered && second.steered) || wheelbase < 0.8F * first.track ||
                wheelbase > 6 * first.track) {
                continue;
            }
            ++trials;
            const auto [stance, load] = stand(samples, wheels_of(first, second), first.direction);
            if (load.below > 0.25F * load.above || load.along.share() < 0.5F) continue;
            // Anything under the ground, such as the true wheels below a pair of spares, counts heavily against.
            const float sunk_share = load.below / std::max(load.above, first.radius * first.radius);
            const float wholeness = load.along.has_gap() || load.across.has_gap() ? 0.2F : 1;
            const float score = first.radius * second.radius * std::sqrt(wheelbase) * wholeness / (1 + 50 * sunk_share);
            if (score <= best_score) continue;
            best_score = score;
            chosen = {&first, &second};
            up = stance.up;
        }
    }
    if (chosen.empty()) return {};
    add_other_axles(axles, chosen, up);

    std::vector<Disc> wheels;
    for (const Axle* axle : chosen) wheels.insert(wheels.end(), {*axle->first, *axle->second});
    for (Disc& wheel : wheels) include_tread(scene, wheel);
    // Low-polygon duals are often one wide cylinder.
    const float narrowest = std::ranges::min(wheels, {}, &Disc::width).width;
    for (Disc& wheel : wheels) {
        wheel.dual |= wheel.width > 1.75F * narrowest && wheel.width > 0.9F * wheel.radius;
        wheel.width = std::max(wheel.width, 0.2F * wheel.radius);
    }
    return wheels;
}

Stance stance_on(const Scene& scene, const std::vector<Disc>& wheels) {
    const Spread spread = spread_of_hubs(wheels);
    if (!(spread.variances[1] > 1e-3F * spread.variances[0])) {
        throw Failure("the wheels in the settings lie along one line; give two for each axle, one on either side");
    }
    const Stance stance = stand(sample_surface(scene), wheels, axle_direction(wheels).value_or(spread.axes[1])).first;
    return {snapped(stance.up), snapped(stance.lengthwise)};
}

} // namespace crumple::bake
