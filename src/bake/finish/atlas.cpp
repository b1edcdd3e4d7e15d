#include "bake/finish/atlas.hpp"

#include "bake/finish/exposure.hpp"
#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"
#include "bake/finish/pack_charts.hpp"
#include "bake/finish/split_edges.hpp"
#include "bake/finish/tidy.hpp"
#include "bake/mesh_area.hpp"
#include "core/failure.hpp"

#include <cmath>

namespace crumple::bake {
namespace {

constexpr float wanted_coverage = 0.62F;
// Each try cuts charts to this share of the side of a square as large as all of them together.
constexpr std::array longest_chart_shares = {0.9F, 0.2F, 0.1F};
constexpr int finest_packing_grid = 1024;

// Trim takes damage when this much of it shows, or when it makes up this much of what shows of the car.
constexpr float least_exposed_share_of_trim = 0.25F;
constexpr float least_share_of_outside = 0.1F;

struct Choice {
    std::vector<CarMesh*> bodywork;
    std::vector<CarMesh*> with_trim;
};

Choice choose_meshes(CarModel& car) {
    const std::vector<float> exposed_m2 = exposed_areas_m2(car);
    float outside_m2 = 0;
    std::vector<float> material_exposed_m2(car.materials.size());
    for (std::size_t number = 0; number < car.meshes.size(); ++number) {
        outside_m2 += exposed_m2[number];
        if (car.meshes[number].role != MeshRole::trim) continue;
        material_exposed_m2[car.meshes[number].surface.material] += exposed_m2[number];
    }

    Choice choice;
    for (std::size_t number = 0; number < car.meshes.size(); ++number) {
        CarMesh& mesh = car.meshes[number];
        if (mesh.generated || mesh.wheel >= 0) continue;
        const bool trim = mesh.role == MeshRole::trim && exposed_m2[number] > 0;
        const bool bodywork = mesh.role == MeshRole::paint || (trim && material_exposed_m2[mesh.surface.material] >
                                                                           least_share_of_outside * outside_m2);
        if (bodywork) choice.bodywork.push_back(&mesh);
        if (bodywork || (trim && exposed_m2[number] > least_exposed_share_of_trim * area_m2(mesh.surface))) {
            choice.with_trim.push_back(&mesh);
        }
    }
    return choice;
}

// Triangles are numbered on from one mesh to the next. A chart may span meshes, but never two parts.
std::vector<Chart> chart_meshes(std::span<CarMesh* const> meshes, float edge_m) {
    std::vector<Vec3> positions;
    for (const CarMesh* mesh : meshes) {
        positions.insert(positions.end(), mesh->surface.positions.begin(), mesh->surface.positions.end());
    }
    const std::vector<std::uint32_t> place_of = first_at_same_position(positions);
    KeyNumbers places_in_parts(positions.size());
    std::vector<Vec3> welded;
    std::vector<std::uint32_t> indices;
    std::size_t first_vertex = 0;
    for (const CarMesh* mesh : meshes) {
        for (const std::uint32_t vertex : mesh->surface.indices) {
            indices.push_back(places_in_parts.add(pair_key(mesh->part, place_of[first_vertex + vertex])));
            if (indices.back() == welded.size()) welded.push_back(mesh->surface.positions[vertex]);
        }
        first_vertex += mesh->surface.positions.size();
    }
    return find_charts(welded, indices, edge_m);
}

struct Layout {
    std::span<CarMesh* const> meshes;
    std::vector<Chart> charts;
    Packing packing;
};

// Long charts are cut shorter only if the square cannot be filled well with them whole.
std::optional<Layout> find_layout(std::span<CarMesh* const> meshes, const CarModel& car,
                                  std::span<const float> longest_shares, float coverage_to_beat) {
    const std::vector<Chart> whole = chart_meshes(meshes, edge_limit_m(car, {}));
    float total_m2 = 0;
    for (const Chart& chart : whole) total_m2 += chart.area_m2;
    const int side = std::min(car.atlas_size / 2, finest_packing_grid);
    std::optional<Layout> best;
    for (const float longest_share : longest_shares) {
        std::vector<Chart> charts = cut_long_charts(whole, longest_share * std::sqrt(total_m2));
        std::optional<Packing> packing = pack_charts(charts, side, coverage_to_beat);
        if (!packing) continue;
        coverage_to_beat = packing->coverage;
        best = Layout{meshes, std::move(charts), *std::move(packing)};
        if (coverage_to_beat >= wanted_coverage) break;
    }
    return best;
}

void apply(const Layout& layout) {
    struct Corner {
        std::uint32_t chart;
        Vec2 uv;
    };
    std::size_t corner_count = 0;
    for (const Chart& chart : layout.charts) corner_count += chart.corners_m.size();
    std::vector<Corner> corners(corner_count);
    for (std::uint32_t chart = 0; chart < layout.charts.size(); ++chart) {
        const std::vector<Vec2>& uvs = layout.packing.uvs[chart];
        for (std::size_t corner = 0; corner < uvs.size(); ++corner) {
            corners[3 * layout.charts[chart].triangles[corner / 3] + corner % 3] = {chart, uvs[corner]};
        }
    }

    auto corner = corners.begin();
    for (CarMesh* mesh : layout.meshes) {
        Mesh seamed = empty_like(mesh->surface);
        KeyNumbers vertices_in_charts(mesh->surface.positions.size());
        for (const std::uint32_t vertex : mesh->surface.indices) {
            seamed.indices.push_back(vertices_in_charts.add(pair_key(corner->chart, vertex)));
            if (seamed.indices.back() == seamed.positions.size()) {
                append_vertex(seamed, mesh->surface, vertex);
                mesh->atlas_uvs.push_back(corner->uv);
            }
            ++corner;
        }
        mesh->surface = std::move(seamed);
    }
}

} // namespace

void lay_out_atlas(CarModel& car) {
    for (CarMesh& mesh : car.meshes) mesh.atlas_uvs.clear();
    const Choice choice = choose_meshes(car);
    if (choice.with_trim.empty()) return;

    // Fine trim, such as a grille, can be more padding than surface. It then gives way to the bodywork.
    const std::vector<CarMesh*>& essential = choice.bodywork.empty() ? choice.with_trim : choice.bodywork;
    std::optional<Layout> layout;
    if (essential != choice.with_trim) {
        layout = find_layout(choice.with_trim, car, std::span(longest_chart_shares).first(2), wanted_coverage);
    }
    if (!layout) layout = find_layout(essential, car, longest_chart_shares, 0);
    if (!layout) {
        throw Failure("the bodywork is in too many pieces for a paint atlas of " + std::to_string(car.atlas_size) +
                      " texels; weld the model's vertices, or use a larger atlas");
    }
    apply(*layout);
}

} // namespace crumple::bake
