#include "lattice/lid_fold.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "model/embedding.hpp"

#include <algorithm>
#include <utility>

namespace crumple::lattice {
namespace {

// Shares of its length that a lid has lost when it starts to lift, and when it has left the body altogether.
constexpr float lifting_loss = 0.012F;
constexpr float lifted_loss = 0.03F;
constexpr float steepest_rad = 1.4F;
constexpr float ridge_place = 0.52F;
constexpr float ridge_width = 0.08F;
constexpr float turning_depth_m = 0.1F;

float share_for(float strain) {
    return std::clamp((strain - lifting_loss) / (lifted_loss - lifting_loss), 0.0F, 1.0F);
}

// +1 on the hinges' side of the ridge and -1 beyond it.
float side_of_ridge(float along) {
    return std::clamp((ridge_place - along) / ridge_width, -1.0F, 1.0F);
}

Vec2 turned(Vec2 vector, Vec2 cosine_and_sine) {
    return {vector.x * cosine_and_sine.x - vector.y * cosine_and_sine.y,
            vector.x * cosine_and_sine.y + vector.y * cosine_and_sine.x};
}

template <class Points>
float length_of(const Points& points_m) {
    float length_m = 0;
    for (std::size_t at = 1; at < points_m.size(); ++at) length_m += glm::distance(points_m[at - 1], points_m[at]);
    return length_m;
}

template <class Visit>
void for_skin_vertices(const CarModel& model, int part, const Visit& visit) {
    const auto is_own = [&](const CarMesh& mesh) { return mesh.part == part && mesh.wheel < 0 && !mesh.generated; };
    const auto is_skin = [&](const CarMesh& mesh) {
        return is_own(mesh) && (mesh.role == MeshRole::paint || mesh.role == MeshRole::glass);
    };
    const bool has_skin = std::ranges::any_of(model.meshes, is_skin);
    for (const CarMesh& mesh : model.meshes) {
        if (has_skin ? is_skin(mesh) : is_own(mesh)) std::ranges::for_each(mesh.surface.positions, visit);
    }
}

} // namespace

bool is_lid(const Part& part) {
    return (part.kind == PartKind::bonnet || part.kind == PartKind::boot) &&
           std::ranges::find(part.joints, JointKind::hinge, &Joint::kind) != part.joints.end();
}

LidFold::LidFold(const CarModel& model, int part, std::span<const Vec3> nodes_m) {
    lay_out(model, part);
    if (extent_m_.empty()) return;
    const LatticeModel& lattice = model.lattice;
    for (int lane = 0; lane < lanes; ++lane) {
        for (int station = 0; station < stations; ++station) {
            const Vec3 flat_m = flat_m_[lane][station];
            carried_m_[lane][station] =
                flat_m + CellPoint(lattice, lattice_coordinates(lattice, flat_m)).blend([&](int node) {
                    return nodes_m[node] - lattice.nodes[node].position_m;
                });
        }
    }
    for (int lane = 0; lane < lanes; ++lane) fold_lane(lane);
    hold_lanes_together();
    for (int lane = 0; lane < lanes; ++lane) {
        for (int station = 0; station < stations; ++station)
            gradients_[lane][station] =
                frame_at(folded_m_, lane, station) * glm::inverse(frame_at(flat_m_, lane, station));
    }
}

void LidFold::lay_out(const CarModel& model, int part) {
    const Joint& hinge = *std::ranges::find(model.parts[part].joints, JointKind::hinge, &Joint::kind);
    const Vec3 across = direction_or(hinge.axis, {1, 0, 0});
    Vec3 far_m(0);
    for_skin_vertices(model, part, [&](Vec3 vertex_m) {
        const Vec3 arm_m = vertex_m - hinge.position_m - across * glm::dot(vertex_m - hinge.position_m, across);
        if (length_squared(arm_m) > length_squared(far_m)) far_m = arm_m;
    });
    if (length_squared(far_m) < 0.01F) return;
    const Vec3 along = glm::normalize(far_m);
    axes_ = {across, along, glm::cross(across, along)};
    for_skin_vertices(model, part, [&](Vec3 vertex_m) { extent_m_.add(vertex_m * axes_); });
    if (extent_m_.size().x < 0.1F) {
        extent_m_ = {};
        return;
    }

    // Each node takes the height of the outermost vertex near it, or else that of its neighbour towards the middle.
    Sheet<float> heights_m{};
    for (auto& lane : heights_m) lane.fill(-infinity);
    for_skin_vertices(model, part, [&](Vec3 vertex_m) {
        const glm::ivec2 node(place_of(vertex_m) + 0.5F);
        heights_m[node.x][node.y] = std::max(heights_m[node.x][node.y], glm::dot(vertex_m, axes_[2]));
    });
    for (int lane = 0; lane < lanes; ++lane) {
        for (int station = 0; station < stations; ++station) {
            glm::ivec2 from(lane, station);
            const glm::ivec2 middle(lanes / 2, stations / 2);
            while (heights_m[from.x][from.y] == -infinity && from != middle) from += glm::sign(middle - from);
            const Vec2 share = Vec2(lane, station) / Vec2(lanes - 1, stations - 1);
            const float height_m = std::max(heights_m[from.x][from.y], extent_m_.low.z);
            flat_m_[lane][station] = axes_ * Vec3(Vec2(extent_m_.low) + share * Vec2(extent_m_.size()), height_m);
        }
    }
}

void LidFold::fold_lane(int lane) {
    const auto& flat_m = flat_m_[lane];
    const Vec3 chord_m = carried_m_[lane].back() - carried_m_[lane].front();
    const float chord_lost = 1 - glm::length(chord_m) / glm::distance(flat_m.front(), flat_m.back());
    const float lost = std::min(chord_lost, 1 - length_of(carried_m_[lane]) / length_of(flat_m));
    shares_[lane] = share_for(lost);

    if (length_of(carried_m_[lane]) > length_of(flat_m)) {
        draw_in_lane(lane, carried_m_[lane]);
        return;
    }

    // The two halves keep their shape, and turn opposite ways until their ends span the chord.
    std::array<Vec2, stations> profile_m{};
    const auto bend = [&](float turn_rad) {
        float known_rad = 0;
        Vec2 cosine_and_sine(1, 0);
        for (int station = 1; station < stations; ++station) {
            const Vec3 step_m = (flat_m[station] - flat_m[station - 1]) * axes_;
            const float angle_rad = turn_rad * side_of_ridge((static_cast<float>(station) - 0.5F) / (stations - 1));
            // The angle changes only at the ridge.
            if (std::exchange(known_rad, angle_rad) != angle_rad)
                cosine_and_sine = {trig::cos(angle_rad), trig::sin(angle_rad)};
            profile_m[station] = profile_m[station - 1] + turned({step_m.y, step_m.z}, cosine_and_sine);
        }
        return glm::length(profile_m.back());
    };
    float low_rad = 0;
    float high_rad = steepest_rad;
    for (int round = 0; round < 12; ++round) {
        turns_rad_[lane] = 0.5F * (low_rad + high_rad);
        (bend(turns_rad_[lane]) > glm::length(chord_m) ? low_rad : high_rad) = turns_rad_[lane];
    }

    // All lanes rise in parallel planes, so that the ridge stays in one piece.
    const Vec3 across = direction_or(carried_m_.back().front() - carried_m_.front().front(), axes_[0]);
    const Vec3 along = direction_or(chord_m, axes_[1]);
    const Vec3 outward = direction_or(glm::cross(across, along), axes_[2]);
    const float span_m = std::max(glm::length(profile_m.back()), 1e-4F);
    const Vec2 onto_chord = Vec2(profile_m.back().x, -profile_m.back().y) / span_m;
    const float squeeze = glm::length(chord_m) / span_m;
    for (int station = 0; station < stations; ++station) {
        const Vec2 point_m = turned(profile_m[station], onto_chord);
        folded_m_[lane][station] = carried_m_[lane].front() + along * (point_m.x * squeeze) + outward * point_m.y;
    }
}

// A lid that is pushed into a dent does not stretch either: its free end is drawn along the body after it.
void LidFold::draw_in_lane(int lane, const Lane<Vec3>& carried_m) {
    const Lane<Vec3>& flat_m = flat_m_[lane];
    shares_[lane] = share_for(length_of(carried_m) / length_of(flat_m) - 1);
    Vec3 reached_m = folded_m_[lane][0] = carried_m[0];
    int ahead = 1;
    for (int station = 1; station < stations; ++station) {
        float left_m = glm::distance(flat_m[station - 1], flat_m[station]);
        for (; ahead + 1 < stations && glm::distance(reached_m, carried_m[ahead]) < left_m; ++ahead) {
            left_m -= glm::distance(reached_m, carried_m[ahead]);
            reached_m = carried_m[ahead];
        }
        reached_m += direction_or(carried_m[ahead] - reached_m, Vec3(0)) * left_m;
        folded_m_[lane][station] = reached_m;
    }
}

// A lane that would rise steeply above its neighbour is held down by it.
void LidFold::hold_lanes_together() {
    const float steepest_step_m = extent_m_.size().x / (lanes - 1);
    std::array<float, lanes> lifts_m{};
    for (int lane = 0; lane < lanes; ++lane) {
        for (int station = 0; station < stations; ++station)
            lifts_m[lane] = std::max(
                lifts_m[lane], shares_[lane] * glm::distance(folded_m_[lane][station], carried_m_[lane][station]));
    }
    for (int lane = 0; lane < lanes; ++lane) {
        float most_m = lifts_m[lane];
        for (int other = 0; other < lanes; ++other)
            most_m = std::min(most_m, lifts_m[other] + steepest_step_m * static_cast<float>(std::abs(other - lane)));
        if (most_m < lifts_m[lane]) shares_[lane] *= most_m / lifts_m[lane];
    }
}

Vec2 LidFold::place_of(Vec3 undamaged_m) const {
    const Vec2 share = Vec2(undamaged_m * axes_ - extent_m_.low) / Vec2(extent_m_.size());
    return glm::clamp(share, 0.0F, 1.0F) * Vec2(lanes - 1, stations - 1);
}

Mat3 LidFold::frame_at(const Sheet<Vec3>& sheet_m, int lane, int station) {
    const Vec3 across = sheet_m[std::min(lane + 1, lanes - 1)][station] - sheet_m[std::max(lane - 1, 0)][station];
    const Vec3 along = sheet_m[lane][std::min(station + 1, stations - 1)] - sheet_m[lane][std::max(station - 1, 0)];
    const Vec3 normal = direction_or(glm::cross(across, along), {0, 1, 0});
    const Vec3 forward = direction_or(along, {0, 0, 1});
    return {glm::cross(forward, normal), forward, normal};
}

LidFold::Point LidFold::carry(Vec3 undamaged_m, Vec3 bent_m) const {
    if (extent_m_.empty()) return {bent_m};
    const Vec2 place = place_of(undamaged_m);
    const glm::ivec2 cell = glm::min(glm::ivec2(place), glm::ivec2(lanes - 2, stations - 2));
    const Vec2 within = place - Vec2(cell);
    const auto blend = [&](const auto& sheet) {
        const auto along = [&](int lane) {
            return sheet[lane][cell.y] * (1 - within.y) + sheet[lane][cell.y + 1] * within.y;
        };
        return along(cell.x) * (1 - within.x) + along(cell.x + 1) * within.x;
    };
    Point point{.share = glm::mix(shares_[cell.x], shares_[cell.x + 1], within.x), .gradient = blend(gradients_)};
    // A deep skirt, such as a wheel arch, is lifted with the sheet. If it also turned, it would fan out at the ridge.
    const Vec3 offset_m = undamaged_m - blend(flat_m_);
    const float turning = turning_depth_m / std::max(glm::length(offset_m), turning_depth_m);
    Vec3 folded_m = blend(folded_m_) + point.gradient * (offset_m * turning);
    if (turning < 1) folded_m += (bent_m - blend(carried_m_)) * (1 - turning);
    point.position_m = glm::mix(bent_m, folded_m, point.share);
    const float nearness = std::max(1 - std::abs(place.y / (stations - 1) - ridge_place) / (3 * ridge_width), 0.0F);
    point.ridge = std::min(glm::mix(turns_rad_[cell.x], turns_rad_[cell.x + 1], within.x) * (0.15F + nearness), 1.0F);
    return point;
}

} // namespace crumple::lattice
