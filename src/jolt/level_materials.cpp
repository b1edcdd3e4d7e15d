// From an artist's model to a level's pieces and surfaces.
#include "core/geometry.hpp"

#include <crumple/level.hpp>
#include <crumple/model_file.hpp>

#include <algorithm>

namespace crumple {
namespace {

// A face whose normal has less than this pointing up is a wall or a ceiling.
constexpr float least_floor_cosine = 0.5F;

// Where a name has several of these words, the first here wins.
constexpr std::array<std::pair<std::string_view, SurfaceId>, 24> surface_words = {{
    {"ice", SurfaceId::ice},
    {"icy", SurfaceId::ice},
    {"snow", SurfaceId::snow},
    {"snowy", SurfaceId::snow},
    {"mud", SurfaceId::mud},
    {"muddy", SurfaceId::mud},
    {"rumble", SurfaceId::rumble},
    {"kerb", SurfaceId::rumble},
    {"curb", SurfaceId::rumble},
    {"gravel", SurfaceId::gravel},
    {"sand", SurfaceId::sand},
    {"dirt", SurfaceId::dirt},
    {"soil", SurfaceId::dirt},
    {"earth", SurfaceId::dirt},
    {"grass", SurfaceId::grass},
    {"lawn", SurfaceId::grass},
    {"turf", SurfaceId::grass},
    {"cobble", SurfaceId::cobbles},
    {"cobblestone", SurfaceId::cobbles},
    {"concrete", SurfaceId::concrete},
    {"cement", SurfaceId::concrete},
    {"tarmac", SurfaceId::tarmac},
    {"asphalt", SurfaceId::tarmac},
    {"blacktop", SurfaceId::tarmac},
}};

// In lower case. A word ends at anything but a letter, and before a capital that follows a small letter.
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    bool in_word = false;
    bool after_small = false;
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool small = letter >= 'a' && letter <= 'z';
        if (capital || small) {
            if (!in_word || (capital && after_small)) words.emplace_back();
            words.back() += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        in_word = capital || small;
        after_small = small;
    }
    return words;
}

// Whether any edge has a face on one side only. Exporters split vertices at seams, so edges are matched by position.
bool is_open(const Mesh& mesh) {
    using Edge = std::array<float, 6>;
    std::vector<Edge> edges;
    std::vector<Edge> reversed;
    for (std::size_t corner = 0; corner < mesh.indices.size() / 3 * 3; ++corner) {
        const Vec3 from = mesh.positions[mesh.indices[corner]];
        const Vec3 to = mesh.positions[mesh.indices[corner % 3 == 2 ? corner - 2 : corner + 1]];
        edges.push_back({from.x, from.y, from.z, to.x, to.y, to.z});
        reversed.push_back({to.x, to.y, to.z, from.x, from.y, from.z});
    }
    std::ranges::sort(edges);
    std::ranges::sort(reversed);
    return edges != reversed;
}

struct Sides {
    TriangleMesh fronts;
    TriangleMesh backs;
};

void add_mesh(Sides& sides, const Mesh& mesh, const Mat4& to_world, bool has_backs) {
    const bool mirrored = glm::determinant(to_world) < 0;
    const auto first = static_cast<std::uint32_t>(sides.fronts.vertices_m.size());
    std::vector<Vec3>& vertices_m = sides.fronts.vertices_m;
    for (const Vec3 position : mesh.positions) vertices_m.emplace_back(to_world * Vec4(position, 1));
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        const std::uint32_t a = first + mesh.indices[corner];
        const std::uint32_t b = first + mesh.indices[corner + (mirrored ? 2 : 1)];
        const std::uint32_t c = first + mesh.indices[corner + (mirrored ? 1 : 2)];
        const Vec3 across_m2 = glm::cross(vertices_m[b] - vertices_m[a], vertices_m[c] - vertices_m[a]);
        // Jolt drops these, and refuses a mesh that has no others.
        constexpr float least_area_m2 = 2e-6F;
        if (glm::length(across_m2) < least_area_m2) continue;
        sides.fronts.indices.insert(sides.fronts.indices.end(), {a, b, c});
        if (!has_backs || across_m2.y > least_floor_cosine * glm::length(across_m2)) continue;
        for (const std::uint32_t vertex : {a, c, b}) {
            sides.backs.indices.push_back(static_cast<std::uint32_t>(sides.backs.vertices_m.size()));
            sides.backs.vertices_m.push_back(vertices_m[vertex]);
        }
    }
}

} // namespace

std::optional<SurfaceId> guess_surface(std::string_view material) {
    const std::vector<std::string> words = words_of(material);
    const auto has = [&](std::string_view sought) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return word == sought || (word.ends_with('s') && word.substr(0, word.size() - 1) == sought);
        });
    };
    const SurfaceId road = has("wet") ? SurfaceId::wet_tarmac : SurfaceId::tarmac;
    for (const auto& [word, surface] : surface_words) {
        if (has(word)) return surface == SurfaceId::tarmac ? road : surface;
    }
    // A road sign is no road.
    const auto last = std::find_if(words.rbegin(), words.rend(), [](const std::string& word) {
        return word != "wet" && word != "mat" && word != "material";
    });
    if (last != words.rend() && (*last == "road" || *last == "track" || *last == "street")) return road;
    return std::nullopt;
}

std::vector<LevelPiece> pieces_of(const Model& model) {
    std::map<int, Sides> by_material;
    for (const ModelNode& node : model.nodes) {
        for (const Mesh& mesh : node.meshes) {
            add_mesh(by_material[mesh.material], mesh, node.to_world,
                     model.materials[mesh.material].double_sided && is_open(mesh));
        }
    }
    std::vector<LevelPiece> pieces;
    for (auto& [material, sides] : by_material) {
        for (TriangleMesh* mesh : {&sides.fronts, &sides.backs}) {
            if (mesh->indices.empty()) continue;
            pieces.push_back(
                {.shape = std::move(*mesh), .material = model.materials[material].name, .model_material = material});
        }
    }
    return pieces;
}

} // namespace crumple
