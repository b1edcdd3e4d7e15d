// The baker's stages, in order.
#include "bake/finish/finish_meshes.hpp"
#include "bake/panels/find_parts.hpp"
#include "bake/settings/limits.hpp"
#include "bake/structure/build_structure.hpp"
#include "bake/swap/artist_meshes.hpp"
#include "bake/swap/crash_panels.hpp"
#include "bake/understand/understand.hpp"
#include "core/failure.hpp"

#include <crumple/bake.hpp>

namespace crumple {
namespace {

BakedCar run_stages(const Model& model, const BakeSettings& settings, const BakeProgress& progress) {
    const auto begin = [&](std::string_view stage, float done) {
        if (progress) progress(stage, done);
    };
    bake::check_settings(settings);
    BakeReport report;
    begin("finding wheels, glass and paint", 0.1F);
    const std::vector<bake::ArtistStages> artist_stages = bake::find_artist_stages(model, settings);
    bake::Draft draft = artist_stages.empty()
                            ? bake::understand_car(model, settings, report)
                            : bake::understand_car(bake::without_damage(model, artist_stages), settings, report);
    begin("finding parts", 0.3F);
    bake::find_parts(draft, settings.panels);
    begin("making the paint atlas and levels of detail", 0.5F);
    bake::finish_meshes(draft.car);
    begin("building the lattice", 0.9F);
    bake::build_structure(draft.car);
    begin("crashing the panels", 0.95F);
    draft.car.swap_panels = bake::crash_panels(draft.car);
    for (const bake::ArtistStages& stages : artist_stages) bake::add_artist_meshes(model, stages, report, draft);

    report.warnings = model.warnings;
    report.warnings.insert(report.warnings.end(), draft.warnings.begin(), draft.warnings.end());
    report.read_completely = model.warnings.empty();
    report.files_read = model.files_read;
    return {std::move(draft.car), std::move(report)};
}

} // namespace

Result<BakedCar> bake_car(const Model& model, const BakeSettings& settings, const BakeProgress& progress) {
    return catch_failure("", [&] { return run_stages(model, settings, progress); });
}

Result<BakedCar> bake_car(const std::filesystem::path& model_file, const BakeSettings& settings,
                          const BakeProgress& progress) {
    if (progress) progress("reading the model", 0);
    const Result<Model> model = read_model(model_file, settings.reading);
    if (!model) return model.error();
    return catch_failure(model_file.string(), [&] {
        BakedCar baked = run_stages(*model, settings, progress);
        baked.car.name = model_file.stem().string();
        return baked;
    });
}

} // namespace crumple
