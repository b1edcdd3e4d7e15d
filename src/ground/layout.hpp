// From a terrain's definition to its ground, before any crater.
#pragma once

#include <crumple/terrain.hpp>

namespace crumple::ground {

// The runs of a curb are no longer than this, so that those near a crater are in the tiles near it.
inline constexpr int most_run_stones = 8;
inline constexpr float longest_run_m = 1.5F * most_run_stones;

struct Layout {
    TerrainPlan plan;
    std::vector<Curb> curbs;
    std::vector<StreetPiece> pieces;
};

// `surfaces` gives the definition of each id.
Result<Layout> lay_out(const TerrainDef& def, const std::array<const SurfaceDef*, 256>& surfaces);

// The steps of `lay_out`, which has checked their input.
void lay_area(TerrainPlan& plan, const TerrainArea& area);
void lay_marking(TerrainPlan& plan, const Marking& marking);
void lay_streets(Layout& layout, std::span<const StreetDef> streets);

} // namespace crumple::ground
