// The model as one set of triangles, in connected pieces, whatever its nodes and meshes are.
#pragma once

#include "bake/understand/hints.hpp"

#include <crumple/bake.hpp>

#include <array>

namespace crumple::bake {

struct SourceMesh {
    const Mesh* mesh = nullptr;
    int node = 0;
    std::uint32_t first_point = 0;
    Hints node_hints; // of its node, or else of the nearest ancestor whose name says anything
    Hints material_hints;
    bool kept = false;            // by the settings, whatever it looks like
    std::optional<MeshRole> role; // by the settings

    bool hinted(Hint hint) const { return node_hints.has(hint) || material_hints.has(hint); }
};

struct Face {
    std::array<std::uint32_t, 3> corners{}; // counter-clockwise, in `Scene::points`
    int mesh = 0;
    MeshRole role = MeshRole::trim;
    int item = -1; // which pane, lamp or wheel, by its role
    bool spins = true;
};

using FaceIds = std::vector<std::uint32_t>;

// Faces with their size and place.
struct Patch {
    FaceIds faces;
    Bounds bounds;
    Vec3 centroid{0};
    Vec3 area_vector{0}; // the sum of each face's normal times its area
    float area = 0;
};

// From the file's space to the car's.
struct Placement {
    Mat3 rotation{1};
    Vec3 origin{0}; // in the file's space
    float scale = 1;

    static Placement facing(Vec3 up, Vec3 forward, Vec3 origin);
    Vec3 apply(Vec3 file_point) const { return rotation * (file_point - origin) * scale; }
    Vec3 undo(Vec3 point) const { return glm::transpose(rotation) * (point / scale) + origin; }
};

struct Scene {
    const Model* model = nullptr;
    std::vector<SourceMesh> meshes;
    std::vector<Vec3> file_points;
    std::vector<Vec3> points;          // `file_points` as last placed
    std::vector<std::uint32_t> welded; // for each point, a number shared by all the points in that spot
    std::vector<Face> faces;           // only those in a piece count
    std::vector<Patch> pieces;         // each connected, and of one mesh
    std::vector<std::string> dropped;

    void place(const Placement& placement);
    Patch measure(FaceIds face_ids) const;
    std::array<Vec3, 3> corners(std::uint32_t face) const {
        const auto& [a, b, c] = faces[face].corners;
        return {points[a], points[b], points[c]};
    }
    Vec3 centre(std::uint32_t face) const;
    Vec3 area_vector(std::uint32_t face) const;
    const SourceMesh& mesh_of(std::uint32_t face) const { return meshes[faces[face].mesh]; }
    const SourceMesh& mesh_of(const Patch& piece) const { return mesh_of(piece.faces.front()); }
    const Material& material_of(std::uint32_t face) const { return model->materials[mesh_of(face).mesh->material]; }
    // Every face that is not part of a wheel.
    FaceIds body_faces() const;
    void note_dropped(int node, std::string_view reason);
};

// Leaves out colliders, coarser levels of detail, coincident copies, and what the settings drop.
Scene gather_scene(const Model& model, const BakeSettings& settings, std::vector<std::string>& warnings);

// Splits faces into the groups that share corners.
std::vector<FaceIds> connected_groups(const Scene& scene, const FaceIds& faces);

// Disjoint sets of the numbers from 0 up to `count`.
class Unions {
public:
    explicit Unions(std::size_t count);
    std::uint32_t root(std::uint32_t member);
    void join(std::uint32_t first, std::uint32_t second);
    // In order of their first members.
    std::vector<std::vector<std::uint32_t>> sets();

private:
    std::vector<std::uint32_t> parents_;
};

// The directions in which a surface spreads, widest first.
struct Spread {
    Mat3 axes{1};
    Vec3 variances{0};
};
Spread spread_of(const Scene& scene, const Patch& patch);
Spread spread_of(const glm::dmat3& covariance);

} // namespace crumple::bake
