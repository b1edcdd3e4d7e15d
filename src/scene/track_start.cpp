// Finds a start on a track that marks none, by feeling along the road with rays.
#include "core/failure.hpp"
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "scene/scene_track.hpp"

#include <algorithm>
#include <map>

namespace crumple::scene {
namespace {

constexpr int places_tried = 96;
constexpr int headings_tried = 48;
constexpr float level_cosine = 0.94F;
constexpr float stride_m = 2;
constexpr float greatest_rise_m = 0.6F; // in one stride
constexpr float half_width_m = 1.2F;
constexpr float half_length_m = 4;
constexpr float headroom_m = 2.5F;
constexpr float longest_run_m = 80;
constexpr float widest_berth_m = 4;
constexpr Vec3 skyward(0, 1, 0);

// The roads are the props of the best rank that has room for a car.
constexpr int rank_count = 3;
int rank_of(const SceneProp& prop) {
    if (!prop.surface) return 2;
    return prop.surface == SurfaceId::tarmac || prop.surface == SurfaceId::wet_tarmac ? 0 : 1;
}

// Spread evenly over the level faces.
std::vector<Vec3> places_on(std::span<const SceneProp> props, int rank) {
    std::vector<std::array<Vec3, 3>> faces_m;
    std::vector<double> areas_so_far_m2;
    double area_m2 = 0;
    for (const SceneProp& prop : props) {
        if (rank_of(prop) > rank) continue;
        const auto& [vertices_m, indices] = std::get<TriangleMesh>(prop.body.shape);
        for (std::size_t at = 0; at < indices.size(); at += 3) {
            const std::array face_m{vertices_m[indices[at]], vertices_m[indices[at + 1]], vertices_m[indices[at + 2]]};
            const Vec3 across_m2 = glm::cross(face_m[1] - face_m[0], face_m[2] - face_m[0]);
            if (across_m2.y <= level_cosine * glm::length(across_m2)) continue;
            faces_m.push_back(face_m);
            areas_so_far_m2.push_back(area_m2 += across_m2.y / 2);
        }
    }
    std::vector<Vec3> places_m;
    Random random(0);
    for (int place = 0; place < places_tried && !faces_m.empty(); ++place) {
        const auto face = std::ranges::lower_bound(areas_so_far_m2, area_m2 * (place + 0.5) / places_tried);
        const auto& [a, b, c] = faces_m[face - areas_so_far_m2.begin()];
        const float from_a = std::sqrt(random.unit());
        places_m.push_back(glm::mix(a, glm::mix(b, c, random.unit()), from_a));
    }
    return places_m;
}

class Surveyor {
public:
    explicit Surveyor(std::span<const SceneProp> props)
        : host_(JoltHost::create({.body_limit = static_cast<int>(props.size())})) {
        for (const SceneProp& prop : props) ranks_[or_fail(host_->add_body(prop.body))] = rank_of(prop);
    }

    // The top face near the point, if that is road.
    std::optional<RayHit> road_at(Vec3& point_m, int rank) const {
        const Vec3 from_m = point_m + headroom_m * skyward;
        const Vec3 travel_m = -(headroom_m + greatest_rise_m) * skyward;
        const std::optional<RayHit> hit = host_->cast_ray(from_m, travel_m, {});
        if (!hit || ranks_.at(hit->body) > rank || hit->normal.y < level_cosine) return std::nullopt;
        const Vec3 found_m = from_m + hit->fraction * travel_m;
        if (found_m.y > point_m.y + greatest_rise_m) return std::nullopt;
        point_m = found_m;
        return hit;
    }

    // How far a point can follow the road in equal steps.
    float clear_m(Vec3 at_m, Vec3 step_m, float most_m, int rank) const {
        const Vec3 bumper_m = 0.4F * skyward;
        float gone_m = 0;
        while (gone_m < most_m) {
            Vec3 next_m = at_m + step_m;
            if (!road_at(next_m, rank) || host_->cast_ray(at_m + bumper_m, next_m - at_m, {})) break;
            at_m = next_m;
            gone_m += glm::length(step_m);
        }
        return gone_m;
    }

    // Zero where a car does not fit.
    float merit_m(Vec3 place_m, Vec3 ahead, int rank) const {
        const Vec3 left = glm::cross(skyward, ahead);
        const float berth_m = std::min(clear_m(place_m, 0.5F * left, widest_berth_m, rank),
                                       clear_m(place_m, -0.5F * left, widest_berth_m, rank));
        if (berth_m < half_width_m) return 0;
        float run_m = longest_run_m;
        for (const float side : {0.0F, -1.0F, 1.0F}) {
            const Vec3 from_m = place_m + side * half_width_m * left;
            if (clear_m(from_m, -stride_m * ahead, half_length_m, rank) < half_length_m - 0.1F) return 0;
            run_m = std::min(run_m, clear_m(from_m, stride_m * ahead, run_m, rank));
        }
        return run_m < half_length_m - 0.1F ? 0 : run_m + 2 * berth_m;
    }

private:
    std::unique_ptr<JoltHost> host_;
    std::map<BodyId, int> ranks_;
};

} // namespace

std::optional<Pose> find_start(std::span<const SceneProp> props) {
    // Among equals, the place nearest to the artist's origin wins.
    constexpr float distance_cost = 1e-4F;
    const Surveyor surveyor(props);
    for (int rank = 0; rank < rank_count; ++rank) {
        std::optional<Pose> best;
        float best_m = -infinity;
        for (Vec3 place_m : places_on(props, rank)) {
            const std::optional<RayHit> road = surveyor.road_at(place_m, rank);
            for (int heading = 0; road && heading < headings_tried; ++heading) {
                const Quat yaw = trig::rotation(skyward, 2 * pi * static_cast<float>(heading) / headings_tried);
                const float merit_m = surveyor.merit_m(place_m, yaw * Vec3(0, 0, 1), rank);
                const float score_m = merit_m - distance_cost * glm::length(place_m);
                // The margin keeps rounding from choosing between headings.
                if (merit_m == 0 || score_m <= best_m + distance_cost) continue;
                best_m = score_m;
                best = Pose{place_m, glm::normalize(Quat(1 + road->normal.y, glm::cross(skyward, road->normal))) * yaw};
            }
        }
        if (best) return best;
    }
    return std::nullopt;
}

} // namespace crumple::scene
