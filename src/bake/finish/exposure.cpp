#include "bake/finish/exposure.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/understand/depth_view.hpp"

namespace crumple::bake {
namespace {

constexpr std::array upper_sides = {Side::left, Side::right, Side::top, Side::front, Side::back};
constexpr std::array all_sides = {Side::left, Side::right, Side::top, Side::bottom, Side::front, Side::back};

constexpr float most_samples_of_face = 64;

// As shares of what a piece would show with nothing in front of it. The walls of a shut line show about a tenth.
constexpr float least_openness_of_trim = 0.15F;
constexpr float least_openness_of_interior = 0.04F;
// A piece that makes up this much of the view of the car stays, however much of it is hidden.
constexpr float noticeable_share = 0.0015F;

// A car's meshes as one scene, to be looked at.
struct Exhibit {
    Scene scene;
    FaceIds faces;

    void add(const Mesh& mesh, int number) {
        const auto first = static_cast<std::uint32_t>(scene.points.size());
        scene.points.insert(scene.points.end(), mesh.positions.begin(), mesh.positions.end());
        for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
            const auto point = [&](std::size_t step) { return first + mesh.indices[corner + step]; };
            add({.corners = {point(0), point(1), point(2)}, .mesh = number});
        }
    }

    void add(const Face& face) {
        faces.push_back(static_cast<std::uint32_t>(scene.faces.size()));
        scene.faces.push_back(face);
    }

    float area_m2(std::uint32_t face) const {
        const auto [a, b, c] = scene.corners(face);
        return 0.5F * glm::length(glm::cross(b - a, c - a));
    }
};

Exhibit body_of(const CarModel& car) {
    Exhibit body;
    for (int number = 0; number < std::ssize(car.meshes); ++number) {
        if (car.meshes[number].wheel < 0) body.add(car.meshes[number].surface, number);
    }
    return body;
}

// For each vertex, a number shared by all that are connected to it within its mesh.
std::vector<std::uint32_t> find_pieces(const WholeCar& whole) {
    KeyNumbers places_in_meshes(whole.positions.size());
    std::vector<std::uint32_t> piece_of(whole.positions.size());
    for (std::size_t vertex = 0; vertex < piece_of.size(); ++vertex) {
        piece_of[vertex] = places_in_meshes.add(pair_key(whole.mesh_of[vertex], whole.place_of[vertex]));
    }
    Unions pieces(piece_of.size());
    for (std::uint32_t corner = 0; corner < whole.indices.size(); ++corner) {
        pieces.join(piece_of[whole.indices[corner]], piece_of[whole.indices[next_corner(corner)]]);
    }
    for (std::uint32_t& piece : piece_of) piece = pieces.root(piece);
    return piece_of;
}

// Calls `count(face, area_m2)` so that the areas of a face seen all round from one side add up to about its own.
template <class Count>
void look_all_round(Exhibit exhibit, Count count) {
    // Views along the axes alone would miss slanting gaps and favour square ones.
    const Mat3 turn = glm::mat3_cast(glm::normalize(glm::quat(0.85F, 0.25F, 0.42F, 0.2F)));
    constexpr int turns = 3;
    constexpr float mean_projection = 0.25F; // of a face with one open side, over all directions
    for (int turned = 0; turned < turns; ++turned) {
        Bounds bounds_m;
        for (Vec3& point : exhibit.scene.points) {
            point = turn * point;
            bounds_m.add(point);
        }
        for (const Side side : all_sides) {
            const DepthView view(exhibit.scene, exhibit.faces, bounds_m, side);
            const float share_m2 = view.cell_size() * view.cell_size() / (mean_projection * turns * all_sides.size());
            for (const DepthView::Hit& hit : view.hits()) count(hit.face, share_m2);
        }
    }
}

// Wheels turn and come off, so they hide nothing for certain.
bool hides(const CarModel& car, const CarMesh& mesh) {
    const Material& material = car.materials[mesh.surface.material];
    return mesh.wheel < 0 && mesh.role != MeshRole::glass && material.alpha_mode == AlphaMode::opaque &&
           material.transmission == 0;
}

float least_openness(const CarMesh& mesh) {
    if (mesh.role == MeshRole::interior) return least_openness_of_interior;
    const bool lining = mesh.generated && mesh.role == MeshRole::paint;
    return lining || (mesh.role == MeshRole::trim && mesh.atlas_uvs.empty()) ? least_openness_of_trim : 0;
}

} // namespace

std::vector<float> exposed_areas_m2(const CarModel& car) {
    const Exhibit body = body_of(car);
    std::vector<float> areas_m2(car.meshes.size());
    for (const Side side : upper_sides) {
        const DepthView view(body.scene, body.faces, car.bounds_m, side);
        for (const DepthView::Hit& hit : view.hits()) {
            areas_m2[body.scene.faces[hit.face].mesh] += view.cell_size() * view.cell_size();
        }
    }
    return areas_m2;
}

std::vector<float> shallow_shares(const CarModel& car, float depth_m) {
    const Exhibit body = body_of(car);
    std::vector<DepthView> views;
    views.reserve(upper_sides.size());
    for (const Side side : upper_sides) views.emplace_back(body.scene, body.faces, car.bounds_m, side);

    std::vector<float> areas_m2(car.meshes.size());
    std::vector<float> shares(car.meshes.size());
    for (const std::uint32_t face : body.faces) {
        const int mesh = body.scene.faces[face].mesh;
        const auto [a, b, c] = body.scene.corners(face);
        const float longest_m = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        const int samples = static_cast<int>(std::min(1 + longest_m / depth_m, most_samples_of_face));
        const float sample_m2 = body.area_m2(face) / static_cast<float>(samples);
        for (int sample = 0; sample < samples; ++sample) {
            // Evenly over the face: in steps of equal area away from one corner, and by the golden ratio across.
            const float step = static_cast<float>(sample) + 0.5F;
            const Vec3 point = glm::mix(a, glm::mix(b, c, glm::fract(0.618F * step)), std::sqrt(step / float(samples)));
            const auto reaches = [&](const DepthView& view) {
                return view.sees(point + depth_m * view.towards_viewer());
            };
            areas_m2[mesh] += sample_m2;
            if (std::ranges::any_of(views, reaches)) shares[mesh] += sample_m2;
        }
    }
    for (std::size_t mesh = 0; mesh < shares.size(); ++mesh) {
        if (areas_m2[mesh] > 0) shares[mesh] /= areas_m2[mesh];
    }
    return shares;
}

std::vector<std::uint32_t> without_hidden_pieces(const CarModel& car, const WholeCar& whole,
                                                 const std::vector<std::uint32_t>& indices) {
    const std::vector<std::uint32_t> piece_of = find_pieces(whole);
    std::vector<float> needed_m2(piece_of.size()); // what each piece must show to stay
    Exhibit body;
    body.scene.points = whole.positions;
    for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
        const CarMesh& mesh = car.meshes[whole.mesh_of[indices[corner]]];
        if (!hides(car, mesh)) continue;
        body.add({.corners = {indices[corner], indices[corner + 1], indices[corner + 2]}});
        needed_m2[piece_of[indices[corner]]] += least_openness(mesh) * body.area_m2(body.faces.back());
    }
    std::vector<float> shown_m2(piece_of.size());
    float all_shown_m2 = 0;
    look_all_round(body, [&](int face, float area_m2) {
        shown_m2[piece_of[body.scene.faces[face].corners[0]]] += area_m2;
        all_shown_m2 += area_m2;
    });

    std::vector<std::uint32_t> shown;
    std::ranges::copy_if(indices, std::back_inserter(shown), [&](std::uint32_t vertex) {
        const std::uint32_t piece = piece_of[vertex];
        return shown_m2[piece] >= std::min(needed_m2[piece], noticeable_share * all_shown_m2);
    });
    return shown;
}

} // namespace crumple::bake
