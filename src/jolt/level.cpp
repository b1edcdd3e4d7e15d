#include "core/geometry.hpp"
#include "core/trig.hpp"

#include <crumple/level.hpp>
#include <crumple/model_file.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr float fastest_mps = 400;
constexpr float fastest_spin_radps = 45;

// The shorter way round.
Vec3 turn_rad(Quat from, Quat to) {
    Quat turn = glm::normalize(to) * glm::conjugate(from);
    if (turn.w < 0) turn = -turn;
    const Vec3 axis(turn.x, turn.y, turn.z);
    return direction_or(axis, Vec3(0)) * (2 * trig::atan2(glm::length(axis), turn.w));
}

Result<TerrainSurfaces> cells_of(const LevelPiece& piece, const Level& level) {
    const auto* field = std::get_if<HeightField>(&piece.shape);
    const std::int64_t columns = field != nullptr ? std::int64_t{field->samples} - 1 : 0;
    if (std::ssize(piece.cells) != columns * columns)
        return Error{"cells belong to a height field, which needs one for each square between its samples"};
    if (std::ranges::max(piece.cells) >= piece.cell_materials.size())
        return Error{"a cell has an index past cell_materials"};
    std::vector<SurfaceId> surfaces;
    surfaces.reserve(piece.cell_materials.size());
    for (const std::string& material : piece.cell_materials) surfaces.push_back(level.surface_of(material));
    TerrainSurfaces terrain{field->samples - 1, field->cell_m};
    terrain.cells.reserve(piece.cells.size());
    for (const std::uint8_t cell : piece.cells) terrain.cells.push_back(surfaces[cell]);
    return terrain;
}

} // namespace

SurfaceId Level::surface_of(const std::string& material) const {
    if (const auto chosen = surfaces_.find(material); chosen != surfaces_.end()) return chosen->second;
    for (int value = static_cast<int>(SurfaceId::first_custom); value <= UINT8_MAX; ++value) {
        const SurfaceDef& own = surface_def(world_, static_cast<SurfaceId>(value));
        if (own.name == material) return own.id;
    }
    return guess_surface(material).value_or(SurfaceId::tarmac);
}

Result<BodyId> Level::add(const LevelPiece& piece) {
    Result<TerrainSurfaces> terrain = piece.cells.empty() ? TerrainSurfaces{} : cells_of(piece, *this);
    if (!terrain) return terrain.error();
    const Motion motion = piece.kinematic ? Motion::kinematic : Motion::fixed;
    Result<BodyId> body = host_.add_body({piece.shape, {piece.pose}, motion, 0, piece.friction});
    if (!body) return body;
    pieces_[*body] = motion;
    Status painted = paint_body(world_, *body, surface_of(piece.material));
    if (painted && !piece.cells.empty()) painted = paint_terrain(world_, *body, *std::move(terrain));
    if (painted) return body;
    remove(*body);
    return painted.error();
}

Result<std::vector<BodyId>> Level::add(const Model& model, const Pose& pose) {
    std::vector<BodyId> bodies;
    for (LevelPiece& piece : pieces_of(model)) {
        piece.pose = pose;
        const Result<BodyId> body = add(piece);
        if (!body) {
            for (const BodyId added : bodies) remove(added);
            return Error{"material \"" + piece.material + "\": " + body.error().message};
        }
        bodies.push_back(*body);
    }
    if (bodies.empty()) return Error{"the model has no triangles"};
    return bodies;
}

Status Level::move(BodyId piece, const Pose& target, float time_s) {
    const auto found = pieces_.find(piece);
    if (found == pieces_.end() || !host_.has_body(piece)) return Error{"there is no such piece in this level"};
    if (found->second != Motion::kinematic) return Error{"only a kinematic piece can be moved"};
    if (!(time_s > 0)) return Error{"a move must take some time"};
    if (!is_finite(target.position_m) || !(std::abs(glm::length(target.rotation) - 1) < 0.5F))
        return Error{"a piece needs a finite position and a unit quaternion"};
    const Pose now = host_.state(piece).pose;
    const BodyState state{now, (target.position_m - now.position_m) / time_s,
                          turn_rad(now.rotation, target.rotation) / time_s};
    if (!(glm::length(state.velocity_mps) <= fastest_mps && glm::length(state.spin_radps) <= fastest_spin_radps))
        return Error{"a piece can move at 400 m/s and spin at 45 rad/s at most; to jump, remove it and add it again"};
    host_.set_state(piece, state);
    return {};
}

void Level::remove(BodyId piece) {
    if (pieces_.erase(piece) == 0) return;
    unpaint_body(world_, piece);
    host_.remove_body(piece);
}

} // namespace crumple
