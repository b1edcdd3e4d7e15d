// One car through an animation: how it and its pieces move, and the few shapes that tell its crumpling best.
#pragma once

#include "scene/animation/motion.hpp"
#include "scene/car_export.hpp"

namespace crumple::scene {

class CarStory {
public:
    CarStory(const CarView& car, int most_shapes);

    void add(float time_s, const CarView& car);
    void hide_if_absent(float time_s) { motion_.hide_if_absent(time_s); }

    bool is_of(const CarView& car) const { return car.id == shapes_[0].view.id && car.model == model(); }
    const SharedCarModel& model() const { return shapes_[0].view.model; }
    bool crumples() const { return shapes_.size() > 1; }
    // The least that it takes, without textures or morph targets.
    std::size_t bytes() const;

    // The model's textures are in the file from `first_texture` on. The last shape is kept whatever it takes.
    // Returns what the morph targets took.
    std::size_t write(AnimatedModel& file, const std::string& name, int first_texture,
                      std::size_t most_target_bytes) const;

    // Held from one time to the other, and blended into the next.
    struct Shape {
        CarView view;
        std::vector<Vec3> nodes_m; // of each part in turn, by which shapes are compared
        float from_s = 0;
        float until_s = 0;
        float error_m = 0; // of the blend that leads up to it, from the shapes that have been dropped there
    };

private:
    std::size_t most_shapes_;
    std::vector<MeshGroup> groups_;
    std::size_t mesh_bytes_ = 0;
    MotionTrack motion_;
    std::vector<MotionTrack> group_motions_;
    std::vector<Shape> shapes_; // the first is that of the meshes themselves
};

} // namespace crumple::scene
