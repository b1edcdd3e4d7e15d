// A fine mesh to dent: a crate of 2 m a side, with a primitive for each face.
#pragma once

#include "core/failure.hpp"
#include "core/geometry.hpp"
#include "core/random.hpp"

#include <crumple/dent.hpp>

#include <gtest/gtest.h>

namespace crumple::test {

struct Crate {
    static constexpr int cells = 40;
    static constexpr int front = 5; // the face at z = 1

    struct Face {
        std::vector<Vec3> positions_m;
        std::vector<Vec3> normals;

        bool operator==(const Face&) const = default;
    };
    using Faces = std::array<Face, 6>;

    explicit Crate(bool simd = true) : mesh(or_fail(DentableMesh::create(primitives(), simd))) {}

    static const Faces& built() {
        static const Faces faces = [] {
            Faces made;
            for (int face = 0; face < 6; ++face) {
                for (int vertex = 0; vertex < (cells + 1) * (cells + 1); ++vertex) {
                    glm::ivec3 at(0);
                    Vec3 normal(0);
                    at[face / 2] = face % 2 * cells;
                    at[(face / 2 + 1) % 3] = vertex % (cells + 1);
                    at[(face / 2 + 2) % 3] = vertex / (cells + 1);
                    normal[face / 2] = face % 2 == 1 ? 1 : -1;
                    made[face].positions_m.push_back(Vec3(2 * at - cells) / float{cells});
                    made[face].normals.push_back(normal);
                }
            }
            return made;
        }();
        return faces;
    }

    static std::vector<DentPrimitive> primitives() {
        std::vector<DentPrimitive> all;
        for (const Face& face : built()) all.push_back({face.positions_m, face.normals});
        return all;
    }

    Dent hit(const DentHit& blow, const DentSettings& settings = {}, const DentMask& mask = {}) {
        return or_fail(mesh.hit(blow, settings, mask));
    }

    Faces now() const {
        Faces faces = built();
        for (int face = 0; face < 6; ++face) or_fail(mesh.write(face, faces[face].positions_m, faces[face].normals));
        return faces;
    }

    // Of the front face's vertex that is so many cells from its middle.
    static int front_vertex(int x, int y) { return cells / 2 + x + (cells + 1) * (cells / 2 + y); }
    Vec3 offset_m(int x = 0, int y = 0) const {
        return now()[front].positions_m[front_vertex(x, y)] - built()[front].positions_m[front_vertex(x, y)];
    }
    float depth_m(int x = 0, int y = 0) const { return -offset_m(x, y).z; }

    DentableMesh mesh;
};

inline Vec3 random_vector(Random& random) {
    Vec3 vector(0);
    for (int axis = 0; axis < 3; ++axis) vector[axis] = random.between(-1, 1);
    return vector;
}

// Anywhere on the crate, edges and corners included, from any side.
inline DentHit random_hit(Random& random) {
    DentHit hit{.point_m = glm::clamp(1.3F * random_vector(random), -1.0F, 1.0F)};
    const int face = random.below(6);
    hit.point_m[face / 2] = face % 2 == 1 ? 1 : -1;
    hit.direction = 0.6F * random_vector(random) - hit.point_m;
    hit.strength = random.between(0, 2);
    hit.shear = random.unit();
    hit.slide = random_vector(random);
    hit.patch_high_m = 0.4F * glm::abs(Vec2(random_vector(random)));
    hit.seed = random.below(100);
    return hit;
}

} // namespace crumple::test
