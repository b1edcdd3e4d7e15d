// What breaking the ground costs: a slab, a crater, rubble at rest, and cracks in a picture.
#include "benchmark.hpp"
#include "core/failure.hpp"

#include <crumple/driving.hpp>
#include <crumple/jolt.hpp>
#include <crumple/render.hpp>
#include <crumple/terrain.hpp>
#include <crumple/world.hpp>

#include <ctime>

namespace crumple::bench {
namespace {

// A square of tarmac on the high tier, with a street through its middle along z.
struct Town {
    explicit Town(int tiles, SurfaceId surface = SurfaceId::tarmac) {
        const float half_m = static_cast<float>(tiles) * tile_m / 2;
        TerrainDef def{{-half_m, 0, -half_m}, {tiles, tiles}, surface};
        def.streets.push_back({.road = {{0, -half_m}, {0, half_m}, 11}, .crosswalks_m = {half_m}});
        or_fail(add_terrain(world, def));
    }

    void settle() {
        constexpr int most_ticks = 3000;
        for (int tick = 0; !is_rubble_at_rest(world); ++tick) {
            if (tick == most_ticks) throw Failure("the rubble did not come to rest");
            world.step();
        }
    }

    std::unique_ptr<JoltHost> host = JoltHost::create();
    World world{*host, {.detail = DetailTier::high}};
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

// Each is on the curb, and reshapes the four tiles that meet near it.
Crater on_the_curb(int round) {
    return {{round % 2 == 0 ? -2.9F : 2.9F, tile_m * static_cast<float>(round - 3)},
            3,
            0,
            static_cast<std::uint32_t>(round)};
}

constexpr int crater_rounds = 7;

Measurement slab_spawn() {
    std::vector<double> slab_us;
    std::vector<double> box_us;
    for (int pass = 0; pass < 3; ++pass) {
        Town live(8);
        Town replayed(8);
        for (int round = 0; round < crater_rounds; ++round) {
            CraterOutcome outcome;
            const double with_us = time_us([&] { outcome = or_fail(dig_crater(live.world, on_the_curb(round))); });
            const double without_us =
                time_us([&] { or_fail(dig_crater(replayed.world, on_the_curb(round), Digging::replayed)); });
            const int pieces = outcome.slabs + outcome.curb_pieces;
            slab_us.push_back((with_us - without_us) / pieces);
            box_us.push_back(time_us([&] {
                                 for (int box = 0; box < pieces; ++box)
                                     replayed.host->add_loose_body(Box{{0.7F, 0.13F, 0.6F}}, 120, {{{box, 50, round}}});
                             }) /
                             pieces);
        }
    }
    return {median(slab_us), median(box_us), "adding a plain box to the host"};
}

// The median of several craters, each at its quickest.
Measurement crater() {
    constexpr int passes = 4;
    std::vector<double> large_us(crater_rounds, infinity);
    std::vector<double> small_us = large_us;
    double pieces = 0;
    for (int pass = 0; pass < passes; ++pass) {
        Town large(most_terrain_tiles);
        Town small(8);
        for (int round = 0; round < crater_rounds; ++round) {
            for (Town* town : {&large, &small}) {
                town->world.step();
                CraterOutcome outcome;
                double& least_us = (town == &large ? large_us : small_us)[round];
                least_us = std::min(least_us,
                                    time_us([&] { outcome = or_fail(dig_crater(town->world, on_the_curb(round))); }));
                pieces += outcome.slabs + outcome.curb_pieces;
            }
        }
    }
    return {median(large_us),
            median(small_us),
            "the same crater in a map of 128 m, and not 1,024 m",
            {{"pieces", pieces / (2 * passes * crater_rounds)}}};
}

Measurement rubble_at_rest(const SharedCarModel& model) {
    constexpr int cars = 8;
    constexpr int ticks = 20;
    constexpr int rounds = 25;
    Town littered(20);
    Town swept(20);
    int pieces = 0;
    for (int index = 0; pieces < 3000; ++index) {
        const glm::ivec2 plot(index % 8, index / 8);
        const Crater crater{Vec2(30, -140) + 15.0F * Vec2(plot), 3, 0, static_cast<std::uint32_t>(index)};
        pieces += or_fail(dig_crater(littered.world, crater)).slabs;
        or_fail(dig_crater(swept.world, crater, Digging::replayed));
    }
    littered.settle();
    for (Town* town : {&littered, &swept}) {
        for (int car = 0; car < cars; ++car) {
            const CarId id = or_fail(town->world.add_car({model, {{{2.5F, 0, -150 + 12 * car}}, {0, 0, 10}}}));
            set_controls(town->world, id, {.throttle = 0.15F});
        }
    }
    const auto trial = [](Town& town) {
        return [&town] {
            return time_us([&] {
                       for (int tick = 0; tick < ticks; ++tick) town.world.step();
                   }) /
                   ticks;
        };
    };
    Measurement result = race(rounds, trial(littered), trial(swept));
    const auto view = [](Town& town) { return [&town] { return time_us([&] { town.world.frame(); }); }; };
    const Measurement views = race(rounds, view(littered), view(swept));
    result.baseline = "the same tick of 8 driving cars, with the craters but without their 3,000 slabs";
    result.figures = {{"added_to_frame_us", views.us - views.baseline_us}};
    return result;
}

Measurement crack_frame() {
    constexpr int rounds = 25;
    Town town(12, SurfaceId::grass);
    std::uint32_t seed = 0;
    for (const Vec2 centre_m : {Vec2(2, 0), Vec2(-3.5F, 8), Vec2(2.5F, 17)})
        or_fail(dig_crater(town.world, {centre_m, 3, 0, ++seed}));
    town.settle();
    const Frame cracked = town.world.frame();
    Frame plain = cracked;
    plain.terrain =
        std::make_shared<const TerrainView>(TerrainView{cracked.terrain->ground, cracked.terrain->rubble, false});
    OffscreenRenderer renderer = or_fail(OffscreenRenderer::create());
    const Camera camera{{0, 1.7F, -8}, {0, 0, 5}};
    // Software rendering spreads over the cores, so its processor time is the steadier figure on a busy machine.
    std::vector<double> cracked_ticks;
    std::vector<double> plain_ticks;
    const auto trial = [&](const Frame& frame) {
        return [&] {
            const std::clock_t start = std::clock();
            const double us =
                time_us([&] { or_fail(renderer.render(frame, camera, 960, 540, {.quality = RenderQuality::medium})); });
            (&frame == &cracked ? cracked_ticks : plain_ticks).push_back(static_cast<double>(std::clock() - start));
            return us;
        };
    };
    Measurement result = race(rounds, trial(cracked), trial(plain));
    result.baseline = "the same picture of three craters, 960 by 540, without cracks";
    result.figures = {{"processor_time_ratio", median(cracked_ticks) / median(plain_ticks)}};
    return result;
}

const Registration slab("slab_spawn", [](const Subject&) { return catch_failure("", slab_spawn); });
const Registration hole("crater", [](const Subject&) { return catch_failure("", crater); });
const Registration rubble("rubble_at_rest", [](const Subject& subject) {
    return catch_failure("", [&] { return rubble_at_rest(subject.sedan); });
});
const Registration cracks("crack_frame", [](const Subject&) { return catch_failure("", crack_frame); });

} // namespace
} // namespace crumple::bench
