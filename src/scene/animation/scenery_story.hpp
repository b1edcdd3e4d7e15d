// Props, terrain and rubble through an animation, in plain colours. What changes shape is swapped for its new self.
#pragma once

#include "scene/animation/motion.hpp"

#include <crumple/terrain.hpp>
#include <crumple/view.hpp>

namespace crumple::scene {

class SceneryStory {
public:
    // Stops making meshes once they take more than `most_bytes`.
    void add(float time_s, const Frame& frame, std::size_t most_bytes);
    std::size_t bytes() const;
    void write(AnimatedModel& file) const;

private:
    struct Thing {
        std::string name;
        std::shared_ptr<const void> source; // of its mesh
        Mesh mesh;
        float born_s = 0;
        MotionTrack motion;
    };

    int add_thing(std::string name, std::shared_ptr<const void> source, Mesh mesh, float time_s);
    void add_props(float time_s, const std::vector<PropView>& props);
    void add_ground(float time_s, const TerrainGround& ground, std::size_t most_bytes);
    void add_rubble(float time_s, const Rubble& rubble);

    std::vector<Thing> things_;
    std::size_t mesh_bytes_ = 0;
    // Each names the things of the last frame.
    std::vector<int> props_;
    std::vector<int> tiles_;
    std::map<std::array<float, 5>, int> rubble_; // by its crater and where it lay
};

} // namespace crumple::scene
