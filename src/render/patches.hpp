// Draws patches over the level.
#pragma once

#include "render/props.hpp"

namespace crumple::render {

class Patches {
public:
    // They write no depth and are drawn in order, so that they cannot fight with each other.
    void draw(std::span<const PatchDef> patches, Props& props, const Pass& pass);

private:
    struct Cached {
        GpuMesh mesh;
        bool used = true;
    };

    const GpuMesh& mesh_of(const PatchDef& patch, Props& props, const Pass& pass);

    // By everything that shapes the mesh: the patch's size, and what lies under it and where.
    std::map<std::pair<std::vector<float>, std::vector<std::shared_ptr<const void>>>, Cached> meshes_;
};

} // namespace crumple::render
