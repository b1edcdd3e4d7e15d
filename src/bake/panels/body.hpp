// Everything but the wheels, as one list of faces that the search for parts labels and splits.
#pragma once

#include "bake/draft.hpp"

#include <array>
#include <numeric>
#include <span>

namespace crumple::bake::panels {

inline constexpr int shell = 0;

using Corners = std::array<Vec3, 3>;

struct Face {
    int mesh = 0;
    std::array<std::uint32_t, 3> vertices{};
    int piece = 0;
    int part = shell;
};

// Faces of one node that are joined by their edges. Paint and trim join; every other role keeps to itself.
struct Piece {
    int node = -1;
    MeshRole role = MeshRole::trim;
    int pane = -1;
    std::vector<int> faces;
    Bounds bounds;
    float area_m2 = 0;
    float visible_m2 = 0;    // summed over the six views
    bool inside_out = false; // wound inwards, which a double-sided material hides
    bool pinned = false;     // the user keeps it on the shell
};

struct Panel {
    Part part;
    Vec3 outward{0, 1, 0};
    Bounds sheet;  // of the sheet itself, without the mirrors, glass and trim that it carries
    int node = -1; // the artist's node, where the part is one

    bool is_back_door() const { return part.kind == PartKind::door && outward.z < 0; }
};

struct Body {
    explicit Body(Draft& source);

    const CarMesh& mesh_of(const Face& face) const { return draft.car.meshes[face.mesh]; }
    const Material& material_of(const Face& face) const { return draft.car.materials[mesh_of(face).surface.material]; }
    Corners corners(const Face& face) const;
    // Twice the face's area long, and turned outwards on an inside-out piece.
    Vec3 area_normal(const Face& face) const;
    float area_m2(const Face& face) const { return 0.5F * glm::length(area_normal(face)); }

    int part_of(const Piece& piece) const { return faces[piece.faces.front()].part; }
    void assign(const Piece& piece, int part);
    int find_panel(std::string_view name) const; // -1 for none
    int add_panel(Panel panel);
    void return_to_shell(int part);
    bool descends_from(int node, int ancestor) const; // a node descends from itself

    // Splits the car's meshes, and its panes where a cut crossed them, by part. The faces are stale afterwards.
    void write_parts();

    Draft& draft;
    std::vector<Face> faces;
    std::vector<Piece> pieces;
    std::vector<Panel> panels; // panels[shell] is the body
};

inline Vec3 centroid(const Corners& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3.0F;
}

inline Vec3 unit_or(Vec3 vector, Vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-12F ? vector / length : fallback;
}

inline float diagonal_m(const Bounds& bounds) {
    return glm::length(bounds.size());
}

class Unions {
public:
    explicit Unions(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t root(std::uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) { parents_[root(a)] = root(b); }

private:
    std::vector<std::uint32_t> parents_;
};

// Numbers the points so that those of one group at one place share a number. Numbers rise from 0 in order of first use.
std::vector<std::uint32_t> weld(std::span<const Vec3> points, std::span<const int> groups = {});

} // namespace crumple::bake::panels
