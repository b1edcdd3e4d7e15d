#include "scene/animation/motion.hpp"

#include "scene/car_export.hpp"

#include <algorithm>

namespace crumple::scene {
namespace {

namespace gltf = formats::gltf;

constexpr float still_m = 1e-4F;
constexpr float still_turn = 5e-5F; // between unit quaternions, which is half the angle

} // namespace

std::size_t file_bytes(const Mesh& mesh) {
    const std::size_t vertex =
        2 * sizeof(Vec3) + mesh.uv_sets.size() * sizeof(Vec2) + (mesh.colours.empty() ? 0 : sizeof(Vec4));
    return mesh.positions.size() * vertex + mesh.indices.size() * (mesh.positions.size() > UINT16_MAX ? 4 : 2);
}

void MotionTrack::add(float time_s, Pose pose, bool shown) {
    if (!times_s_.empty() && time_s <= times_s_.back()) return;
    if (shown != is_shown()) switches_s_.push_back(time_s);
    pose.rotation = glm::normalize(pose.rotation);
    bool rests = false;
    if (!poses_.empty()) {
        const Pose last = poses_.back();
        if (glm::dot(pose.rotation, last.rotation) < 0) pose.rotation = -pose.rotation;
        rests = !shown || (glm::distance(pose.position_m, last.position_m) < still_m &&
                           glm::length(pose.rotation - last.rotation) < still_turn);
        if (rests) pose = last;
    }
    if (rests && resting_) {
        times_s_.back() = time_s;
        return;
    }
    resting_ = rests;
    times_s_.push_back(time_s);
    poses_.push_back(pose);
}

void MotionTrack::hide_if_absent(float time_s) {
    if (is_shown() && times_s_.back() < time_s) switches_s_.push_back(time_s);
}

std::size_t MotionTrack::bytes() const {
    return times_s_.size() * (sizeof(float) + sizeof(Vec3));
}

int MotionTrack::add_node(AnimatedModel& file, const std::string& name, int parent, bool sets_length) const {
    const Pose& first = poses_.front();
    const Mat4 above = parent < 0 ? Mat4(1) : file.model.nodes[parent].to_world;
    file.model.nodes.push_back({name, parent, above * matrix_of(first)});
    gltf::NodeAdditions& node = file.additions.nodes.emplace_back();
    if (sets_length ||
        std::ranges::any_of(poses_, [&](const Pose& pose) { return pose.position_m != first.position_m; })) {
        gltf::Track& track = node.tracks.emplace_back(gltf::Track{gltf::TrackPath::translation, false, times_s_});
        for (const auto& [at_m, turn] : poses_) track.values.insert(track.values.end(), {at_m.x, at_m.y, at_m.z});
    }
    if (std::ranges::any_of(poses_, [&](const Pose& pose) { return pose.rotation != first.rotation; })) {
        gltf::Track& track = node.tracks.emplace_back(gltf::Track{gltf::TrackPath::rotation, false, times_s_});
        for (const auto& [at_m, turn] : poses_)
            track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    node.hidden = switches_s_.empty() || switches_s_.front() > 0;
    if (switches_s_.size() > (node.hidden ? 0U : 1U)) {
        gltf::Track& track = node.tracks.emplace_back(gltf::Track{gltf::TrackPath::scale, true, switches_s_});
        for (std::size_t at = 0; at < switches_s_.size(); ++at)
            track.values.insert(track.values.end(), 3, at % 2 == 0 ? 1.0F : 0.0F);
        if (node.hidden) {
            track.times_s.insert(track.times_s.begin(), 0.0F);
            track.values.insert(track.values.begin(), 3, 0.0F);
        }
    }
    return static_cast<int>(file.model.nodes.size()) - 1;
}

} // namespace crumple::scene
