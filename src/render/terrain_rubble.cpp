// The triangles of slabs and curbs.
#include "core/random.hpp"
#include "ground/craters.hpp"
#include "render/terrain_mesh.hpp"

#include <bit>

namespace crumple::render {
namespace {

// looks/strata.glsl draws cut stone above the ground, where the depth is negative. Its z varies the stone's shade.
Vec3 cut_stone(float luck) {
    return {-1, 0, luck};
}

std::uint64_t seed_of(Vec2 place_m) {
    return scramble(std::bit_cast<std::uint32_t>(place_m.x)) + std::bit_cast<std::uint32_t>(place_m.y);
}

Vec3 raised(Vec2 point_m, float y_m) {
    return {point_m.x, y_m, point_m.y};
}

// A rectangular block with a chamfer round its top.
CrustMesh stone(std::span<const Vec2, 4> outline_m, Vec2 home_m) {
    constexpr float chamfer_m = 0.022F;
    constexpr float half_m = curb_height_m / 2;
    std::array<Vec3, 4> top_m{};
    std::array<Vec3, 4> bottom_m{};
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 at_m = outline_m[corner];
        const Vec2 inward =
            glm::normalize(outline_m[(corner + 1) % 4] - at_m) + glm::normalize(outline_m[(corner + 3) % 4] - at_m);
        top_m[corner] = raised(at_m + chamfer_m * inward, half_m);
        bottom_m[3 - corner] = raised(at_m, -half_m);
    }
    CrustMesh mesh;
    mesh.add_face(top_m);
    mesh.add_face(bottom_m);
    for (int corner = 0; corner < 4; ++corner) {
        const int next = (corner + 1) % 4;
        const Vec3 left_m = raised(outline_m[corner], half_m - chamfer_m);
        const Vec3 right_m = raised(outline_m[next], half_m - chamfer_m);
        mesh.add_face(std::array{top_m[corner], left_m, right_m, top_m[next]});
        mesh.add_face(std::array{left_m, bottom_m[3 - corner], bottom_m[3 - next], right_m});
    }
    Random random(seed_of(home_m));
    const float shift_m = random.between(0, 50);
    for (Vec2& coordinate_m : mesh.coordinates_m) coordinate_m += shift_m;
    mesh.finish_vertices(cut_stone(random.unit()));
    return mesh;
}

// The straight sides that collide, with bites out of them.
std::vector<Vec2> ragged_outline_m(const RubblePiece& slab) {
    constexpr float bite_m = 0.11F;
    Random random(seed_of(slab.home_m));
    std::vector<Vec2> outline_m;
    for (int corner = 0; corner < slab.corners; ++corner) {
        const Vec2 from_m = slab.outline_m[corner];
        const Vec2 to_m = slab.outline_m[(corner + 1) % slab.corners];
        outline_m.push_back(from_m);
        const int bites = static_cast<int>(glm::distance(from_m, to_m) / bite_m);
        for (int bite = 1; bite < bites; ++bite) {
            const float along = (static_cast<float>(bite) + random.between(-0.3F, 0.3F)) / static_cast<float>(bites);
            const Vec2 at_m = glm::mix(from_m, to_m, along);
            outline_m.push_back(at_m + glm::normalize(at_m) * random.between(-0.035F, 0.015F));
        }
    }
    return outline_m;
}

void add_slab(RubbleMesh& mesh, const RubblePiece& slab, const Pose& pose, Vec2 coordinate_m) {
    const std::vector<Vec2> outline_m = ragged_outline_m(slab);
    const auto count = static_cast<std::uint32_t>(outline_m.size());
    const float half_m = slab.thickness_m / 2;
    CrustMesh top;
    CrustMesh rest;
    for (std::uint32_t corner = 0; corner <= count; ++corner) {
        const Vec2 at_m = corner < count ? outline_m[corner] : Vec2(0);
        top.add_vertex(raised(at_m, half_m), {0, 1, 0}, coordinate_m + at_m, {1, 0, 0});
        top.crust.emplace_back(corner < count ? 0.02F : 1, 0, 0);
        rest.add_vertex(raised(corner < count ? slab.underside_m(at_m) : at_m, -half_m), {0, -1, 0},
                        coordinate_m + at_m, {-1, 0, 0});
        if (corner == count) break;
        top.indices.insert(top.indices.end(), {count, corner, (corner + 1) % count});
        rest.indices.insert(rest.indices.end(), {count, (corner + 1) % count, corner});
    }
    for (std::uint32_t corner = 0; corner < count; ++corner) {
        const Vec2 left_m = outline_m[corner];
        const Vec2 right_m = outline_m[(corner + 1) % count];
        rest.add_face(std::array{raised(left_m, half_m), raised(slab.underside_m(left_m), -half_m),
                                 raised(slab.underside_m(right_m), -half_m), raised(right_m, half_m)});
    }
    rest.finish_vertices(strata_at(half_m, slab.paving));
    (slab.paving == Paving::asphalt ? mesh.asphalt : mesh.concrete).append(top, pose);
    mesh.broken.append(rest, pose);
}

} // namespace

void CrustMesh::add_wall(Vec3 left_m, Vec3 right_m, Vec2 drops_m, Paving paving) {
    add_face(std::array{left_m, left_m - Vec3(0, drops_m.x, 0), right_m - Vec3(0, drops_m.y, 0), right_m});
    for (const float depth_m : {0.0F, drops_m.x, drops_m.y, 0.0F}) {
        if (crust.size() < positions_m.size()) crust.push_back(strata_at(depth_m, paving));
    }
}

void CrustMesh::append(const CrustMesh& other, const Pose& pose) {
    const auto first = static_cast<std::uint32_t>(positions_m.size());
    const Mat3 turn = glm::mat3_cast(pose.rotation);
    for (std::size_t vertex = 0; vertex < other.positions_m.size(); ++vertex) {
        add_vertex(pose.position_m + turn * other.positions_m[vertex], turn * other.normals[vertex],
                   other.coordinates_m[vertex], turn * other.tangents[vertex]);
    }
    crust.insert(crust.end(), other.crust.begin(), other.crust.end());
    for (const std::uint32_t index : other.indices) indices.push_back(first + index);
}

GpuMesh CrustMesh::upload_with_crust() const {
    GpuMesh gpu = upload();
    gpu.set_attribute(4, crust);
    return gpu;
}

void add_curb(CrustMesh& mesh, const Curb& curb, Vec3 origin_m) {
    const Pose run = ground::pose_of(curb);
    const float length_m = glm::distance(curb.from_m, curb.to_m) / static_cast<float>(curb.stones);
    const float x = curb_width_m / 2;
    const float z = length_m / 2 - 0.002F;
    const std::array<Vec2, 4> outline_m{{{-x, -z}, {-x, z}, {x, z}, {x, -z}}};
    for (int index = 0; index < curb.stones; ++index) {
        const Vec3 middle_m = run.to_world({0, 0, length_m * 0.5F * static_cast<float>(2 * index + 1 - curb.stones)});
        // Rounded, so that a stone keeps its looks when its run is broken.
        const Vec2 home_m = glm::floor(Vec2(middle_m.x, middle_m.z) * 2.0F + 0.37F);
        mesh.append(stone(outline_m, home_m), {middle_m - origin_m, run.rotation});
    }
}

RubbleMesh mesh_rubble(const Rubble& rubble, const TerrainPlan& plan) {
    RubbleMesh mesh{raised(rubble.crater.centre_m, plan.height_at_m(rubble.crater.centre_m))};
    for (const RubblePiece& piece : rubble.pieces) {
        const Pose pose{piece.pose.position_m - mesh.origin_m, piece.pose.rotation};
        if (piece.paving == Paving::none) {
            mesh.broken.append(stone(std::span(piece.outline_m).first<4>(), piece.home_m), pose);
        } else {
            add_slab(mesh, piece, pose, piece.home_m - plan.place_m({0, 0}));
        }
    }
    return mesh;
}

} // namespace crumple::render
