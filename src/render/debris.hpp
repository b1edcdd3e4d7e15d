// Shards, crumbs, flakes and sparks, each an instance of one card.
#pragma once

#include "render/pass.hpp"

namespace crumple {
struct DebrisPiece;
}

namespace crumple::render {

class Debris {
public:
    void prepare(const Frame& frame);
    // Blends over the opaque scene and the marks on the ground. Needs the environment and the shadow map bound.
    void draw(const Pass& pass) const;

private:
    std::optional<GpuTexture> atlas_;
    Buffer corners_;
    Buffer flying_;
    Buffer settled_;
    std::shared_ptr<const std::vector<DebrisPiece>> uploaded_; // what `settled_` holds
    std::size_t flying_count_ = 0;
    float ahead_s_ = 0; // of the frame, past the tick that the pieces are from
};

} // namespace crumple::render
