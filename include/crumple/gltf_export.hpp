// A car for an engine to import, and a whole event to play back, as GLB files. See docs/own-renderer.md.
#pragma once

#include <crumple/model_file.hpp>
#include <crumple/view.hpp>

namespace crumple {

// The undamaged car, with its atlas UVs, tangents, embedding and lattice.
Result<Bytes> encode_engine_glb(const SharedCarModel& model);

// The car as it is, in its own frame: a node for each part, wheel and socket. Marks become textures.
Result<Model> car_as_model(const CarView& car);

struct AnimationDef {
    std::size_t most_bytes = 64'000'000;
    int most_shapes = 16; // morph targets for each car, from 1 to 64; fewer are kept where the file would be too large
};

// Turns frames into one animation.
class AnimationRecorder {
public:
    explicit AnimationRecorder(const AnimationDef& def = {});
    ~AnimationRecorder();
    AnimationRecorder(const AnimationRecorder&) = delete;
    AnimationRecorder& operator=(const AnimationRecorder&) = delete;

    // Each frame must be later than the last, and should be the next tick's, or wheels will seem to turn backwards.
    // It fails as soon as the file is sure to be too large.
    Status add(const Frame& frame);
    Result<Bytes> encode(const std::string& name) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace crumple
