#include "ground/craters.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"
#include "ground/layout.hpp"
#include "ground/strips.hpp"

namespace crumple::ground {
namespace {

constexpr int apron_cells = 3;
constexpr float raggedness = 0.1F; // the share by which the rim's radius varies
constexpr float rim_depth_m = 0.2F;
constexpr float ledge_m = 0.3F; // of base course, between the broken pavement and the bowl

// A step down through the pavement, a ledge, and a bowl. Its rim is a seeded, uneven ring.
class Profile {
public:
    explicit Profile(const Crater& crater)
        : centre_m_(crater.centre_m),
          depth_m_(crater.depth_m > 0 ? crater.depth_m : std::max(crater.radius_m / 3, rim_depth_m)) {
        Random random(crater.seed);
        for (float& radius_m : radii_m_) radius_m = crater.radius_m * random.between(1 - raggedness, 1 + raggedness);
    }

    int steps_at(Vec2 at_m) const {
        const Vec2 offset_m = at_m - centre_m_;
        const float distance_m = glm::length(offset_m);
        const float sector = (trig::atan2(offset_m.y, offset_m.x) / (2 * pi) + 1) * sectors;
        const int before = static_cast<int>(sector);
        const float rim_m =
            glm::mix(radii_m_[before % sectors], radii_m_[(before + 1) % sectors], sector - static_cast<float>(before));
        const float step_m = std::min(depth_m_, rim_depth_m);
        const float out = distance_m / (rim_m - ledge_m);
        const float dug_m = step_m * std::clamp((rim_m - distance_m) / terrain_cell_m + 0.45F, 0.0F, 1.0F) +
                            (depth_m_ - step_m) * std::max(1 - out * out, 0.0F);
        return static_cast<int>(std::round(dug_m / depth_step_m));
    }

private:
    static constexpr int sectors = 13;
    Vec2 centre_m_;
    float depth_m_;
    std::array<float, sectors> radii_m_{};
};

struct Block {
    glm::ivec2 low;
    glm::ivec2 high;
};

Block cells_within(const TerrainPlan& plan, Vec2 centre_m, float reach_m) {
    return {plan.cell_at(centre_m - reach_m), plan.cell_at(centre_m + reach_m) + 1};
}

template <class Visit>
void for_tiles_of(const TerrainPlan& plan, Block cells, const Visit& visit) {
    for_each_in(glm::max(cells.low / tile_cells, 0), glm::min(cells.high / tile_cells, plan.tiles - 1),
                [&](glm::ivec2 tile) { visit(tile * tile_cells); });
}

void break_curbs(TerrainGround& ground, std::size_t tile, const Crater& crater, Dig& done) {
    const std::size_t broken_before = done.broken_stones.size();
    std::vector<Curb> standing;
    for (const Curb& curb : ground.tiles[tile]->curbs) {
        const Rectangle run(Strip{on_map(curb.from_m), on_map(curb.to_m), curb_width_m});
        if (run.distance_m(crater.centre_m) > crater_reach_radii * crater.radius_m + 1) {
            standing.push_back(curb);
            continue;
        }
        done.curbs_near.push_back(curb);
        const auto along_m = [&](float stones) {
            return glm::mix(curb.from_m, curb.to_m, stones / static_cast<float>(curb.stones));
        };
        bool follows_standing = false;
        for (int stone = 0; stone < curb.stones; ++stone) {
            const auto start = static_cast<float>(stone);
            const Curb single{along_m(start), along_m(start + 1), 1};
            const bool breaks = std::ranges::any_of(std::array{0.25F, 0.5F, 0.75F}, [&](float share) {
                return ground.is_dug(ground.plan->cell_at(on_map(along_m(start + share))));
            });
            if (breaks) {
                done.broken_stones.push_back(single);
            } else if (follows_standing) {
                standing.back().to_m = single.to_m;
                ++standing.back().stones;
            } else {
                standing.push_back(single);
            }
            follows_standing = !breaks;
        }
    }
    if (done.broken_stones.size() == broken_before) return;
    auto changed = std::make_shared<TerrainTile>(*ground.tiles[tile]);
    changed->curbs = std::move(standing);
    ground.tiles[tile] = std::move(changed);
    done.new_curbs.push_back(tile);
}

} // namespace

Status check(const Crater& crater, const TerrainPlan& plan) {
    if (!(crater.radius_m >= least_crater_radius_m && crater.radius_m <= greatest_crater_radius_m))
        return Error{"a crater's radius must be from 0.5 to 20 m"};
    if (!(crater.depth_m == 0 || (crater.depth_m >= depth_step_m && crater.depth_m <= greatest_depth_m)))
        return Error{"a crater's depth must be from 0.05 to 12.75 m, or 0 for a third of its radius"};
    if (!plan.contains(crater.centre_m)) return Error{"a crater's centre must be on the terrain"};
    return {};
}

Dig dig(TerrainGround& ground, const Crater& crater) {
    const TerrainPlan& plan = *ground.plan;
    const Profile profile(crater);
    const Block hole = cells_within(plan, crater.centre_m, (1 + raggedness) * crater.radius_m + terrain_cell_m / 2);
    const float reach_m = crater_reach_radii * crater.radius_m + (apron_cells + 1) * terrain_cell_m;
    Dig done;
    for_tiles_of(plan, cells_within(plan, crater.centre_m, reach_m), [&](glm::ivec2 first) {
        auto tile = std::make_shared<TerrainTile>(*ground.tiles[plan.tile_index(first)]);
        tile->craters.push_back(crater);
        tile->depth_steps.resize((tile_cells + 1) * (tile_cells + 1));
        bool reshaped = false;
        // The collider's border lies in the neighbours.
        for_each_in(glm::max(hole.low, first - apron_cells), glm::min(hole.high, first + tile_cells + apron_cells),
                    [&](glm::ivec2 sample) {
                        const int dug = profile.steps_at(plan.place_m(sample));
                        reshaped |= dug > 0;
                        if (sample != glm::clamp(sample, first, first + tile_cells)) return;
                        std::uint8_t& steps =
                            tile->depth_steps[(sample.y - first.y) * (tile_cells + 1) + sample.x - first.x];
                        steps = static_cast<std::uint8_t>(std::min(steps + dug, 255));
                    });
        ground.tiles[plan.tile_index(first)] = std::move(tile);
        if (reshaped) done.reshaped.push_back(first);
    });
    for_tiles_of(plan, cells_within(plan, crater.centre_m, reach_m + longest_run_m / 2),
                 [&](glm::ivec2 first) { break_curbs(ground, plan.tile_index(first), crater, done); });
    return done;
}

TileBody tile_body(const TerrainGround& ground, glm::ivec2 first_cell) {
    constexpr int samples = tile_cells + 1 + 2 * apron_cells;
    // A sliding body catches on a border that is less than 4 cm down, and hops on a slope of more than about 3%.
    constexpr float sink_m_a_cell = 0.015F;
    const TerrainPlan& plan = *ground.plan;
    const glm::ivec2 low = first_cell - apron_cells;
    const glm::ivec2 high = low + samples - 1;
    HeightField field{samples, terrain_cell_m};
    field.heights_m.reserve(samples * samples);
    for_each_in(low, high, [&](glm::ivec2 sample) {
        const auto cells_outside = [&](glm::ivec2 from, glm::ivec2 to) {
            const glm::ivec2 beyond = glm::abs(sample - glm::clamp(sample, from, to));
            return static_cast<float>(std::max(beyond.x, beyond.y));
        };
        // Off the map it falls away, at first by little enough to keep the precision of a quantised field.
        const float off_map = cells_outside({0, 0}, plan.tiles * tile_cells);
        const float sunk_m =
            off_map > 0 ? off_map * off_map : sink_m_a_cell * cells_outside(first_cell, first_cell + tile_cells);
        field.heights_m.push_back(ground.height_m(sample) - plan.corner_m.y - sunk_m);
    });
    TerrainSurfaces grip{samples - 1, terrain_cell_m};
    grip.cells.reserve((samples - 1) * (samples - 1));
    const bool cratered = !ground.tiles[plan.tile_index(first_cell)]->craters.empty();
    for_each_in(low, high - 1, [&](glm::ivec2 cell) {
        grip.cells.push_back(cratered && ground.is_dug(cell) ? SurfaceId::dirt : plan.cells[plan.cell_index(cell)]);
    });
    const Vec2 corner_m = plan.place_m(low);
    return {std::move(field), {{corner_m.x, plan.corner_m.y, corner_m.y}}, std::move(grip)};
}

Box box_of(const Curb& curb) {
    return {{curb_width_m, curb_height_m, glm::distance(curb.from_m, curb.to_m)}};
}

Pose pose_of(const Curb& curb) {
    const Vec3 along = glm::normalize(curb.to_m - curb.from_m);
    const Vec3 across = glm::normalize(glm::cross(Vec3(0, 1, 0), along));
    const Vec3 up = glm::cross(along, across);
    return {0.5F * (curb.from_m + curb.to_m - curb_height_m * up), glm::quat_cast(Mat3(across, up, along))};
}

} // namespace crumple::ground
