// Where one thing is, and whether it is seen, through an animation.
#pragma once

#include "formats/gltf/write.hpp"

namespace crumple::scene {

// The file as it is put together.
struct AnimatedModel {
    Model model;
    formats::gltf::Additions additions;
};

// About what a mesh takes in the file.
std::size_t file_bytes(const Mesh& mesh);

class MotionTrack {
public:
    // Times rise from 0. It is unseen before its first, and a stretch at rest takes two keys.
    void add(float time_s, Pose pose, bool shown = true);
    // Hides it from `time_s` on, unless it was added at that time.
    void hide_if_absent(float time_s);

    std::size_t bytes() const;
    bool is_ever_shown() const { return !switches_s_.empty(); }
    // Returns the new node. One that `sets_length` has a track to its last time, even if it never moves.
    int add_node(AnimatedModel& file, const std::string& name, int parent = -1, bool sets_length = false) const;

private:
    bool is_shown() const { return switches_s_.size() % 2 == 1; }

    std::vector<float> times_s_;
    std::vector<Pose> poses_;
    std::vector<float> switches_s_; // it appears at the first, goes at the second, and so on
    bool resting_ = false;
};

} // namespace crumple::scene
