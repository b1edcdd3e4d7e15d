#include "benchmark.hpp"
#include "lattice/skin_part.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/own_renderer.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 15;

Result<Measurement> skinning(const Subject& subject) {
    const Result<Recording> crash = record_crash({CrashTest::offset, 64 / kmh_per_mps, subject.sedan});
    if (!crash) return crash.error();
    // Every part follows the body, as it does in the baseline.
    const CarView wreck{.model = subject.sedan, .nodes_m = crash->cars[0].after.nodes_m};
    const CarView built{.model = subject.sedan};
    Status status;
    const auto update_us = [&](CarDrawing& drawing, const CarView& car) {
        return time_us([&] {
            if (Status updated = drawing.update(car); !updated) status = updated;
        });
    };
    const auto wrecking = [&](CarDrawing& drawing) {
        return [&] {
            update_us(drawing, built);
            return update_us(drawing, wreck);
        };
    };
    // A copy of the model, of which nothing is known yet.
    const auto unseen = std::make_shared<const CarModel>(*subject.sedan);
    const double first_us = time_us([&] { std::ignore = CarDrawing::create(unseen); });
    CarDrawing simd = *CarDrawing::create(subject.sedan);
    CarDrawing scalar = *CarDrawing::create(subject.sedan, {.simd = false});
    CarDrawing unreal = *CarDrawing::create(subject.sedan, {Conventions::unreal()});
    CarDrawing gpu = *CarDrawing::create(subject.sedan, {.skinning = Skinning::gpu});

    Measurement measured = race(rounds, wrecking(simd), [&] {
        return time_us([&] { lattice::skin_vertex_by_vertex(*subject.sedan, wreck.nodes_m); });
    });
    measured.baseline = "the same wreck, a vertex at a time and without tangents";
    const Measurement kernels = race(rounds, wrecking(scalar), wrecking(unreal));
    const Measurement light = race(rounds, wrecking(gpu), [&] { return update_us(simd, wreck); });
    const auto fresh_us = [&] { return time_us([&] { skin_car(wreck); }); };
    double vertices = 0;
    for (const CarMesh& mesh : subject.sedan->meshes)
        vertices += mesh.wheel < 0 ? static_cast<double>(mesh.embedding.size()) : 0;
    measured.figures = {{"vertices", vertices},
                        {"scalar_kernel_us", kernels.us},
                        {"unreal_conventions_us", kernels.baseline_us},
                        {"node_rows_us", light.us},
                        {"unchanged_us", light.baseline_us},
                        {"skin_car_us", race(rounds, fresh_us, fresh_us).us},
                        {"first_create_us", first_us}};
    if (!status) return status.error();
    return measured;
}

const Registration registration("skinning", skinning);

} // namespace
} // namespace crumple::bench
