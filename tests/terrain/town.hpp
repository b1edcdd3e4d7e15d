// A small terrain in a world of its own.
#pragma once

#include "core/failure.hpp"

#include <crumple/jolt.hpp>
#include <crumple/terrain.hpp>
#include <crumple/world.hpp>

namespace crumple::test {

// 64 m square, with a corner of four tiles at the origin.
inline TerrainDef square_of(SurfaceId surface) {
    return {{-32, 0, -32}, {4, 4}, surface};
}

// Along z through grass. Its curbs' faces are at x = 4 and -4, its sidewalks end at 7, and a crosswalk is at z = 0.
inline TerrainDef one_street() {
    TerrainDef def = square_of(SurfaceId::grass);
    def.streets.push_back({.road = {{0, -32}, {0, 32}, 8}, .crosswalks_m = {32}});
    return def;
}

struct Town {
    explicit Town(const TerrainDef& def, DetailTier detail = DetailTier::high) : world(*host, {.detail = detail}) {
        or_fail(add_terrain(world, def));
    }

    CraterOutcome dig(const Crater& crater, Digging digging = Digging::live) {
        return or_fail(dig_crater(world, crater, digging));
    }

    void play(float duration_s) {
        for (auto ticks = std::lround(duration_s / world.tick_s()); ticks > 0; --ticks) world.step();
    }

    std::vector<RubblePiece> rubble() const {
        std::vector<RubblePiece> all;
        const Frame frame = world.frame();
        for (const auto& heap : frame.terrain->rubble) all.insert(all.end(), heap->pieces.begin(), heap->pieces.end());
        return all;
    }

    // It must be in the air, clear of the others.
    void move_slab(std::size_t index, const BodyState& state) const {
        const Vec3 at_m = rubble().at(index).pose.position_m;
        std::vector<BodyId> found;
        host->find_bodies({at_m, at_m}, found);
        host->set_state(found.at(0), state);
    }

    struct Probe {
        float height_m = 0;
        SurfaceId surface = SurfaceId::tarmac;
    };

    // What is fixed under a place, as the host has it.
    Probe probe(Vec2 at_m) const {
        const Vec3 from_m(at_m.x, 10, at_m.y);
        const Vec3 travel_m(0, -30, 0);
        const RayHit hit =
            host->cast_ray(from_m, travel_m, [&](BodyId body) { return host->mass_of(body).mass_kg == 0; }).value();
        const Vec3 point_m = from_m + hit.fraction * travel_m;
        return {point_m.y, surface_at(world, hit.body, point_m)};
    }

    std::unique_ptr<JoltHost> host = JoltHost::create();
    World world;
};

} // namespace crumple::test
