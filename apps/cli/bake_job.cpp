#include "bake_job.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace crumple::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

// Without the noise digits that a float gains as a double.
double tidy(float value) {
    return std::round(static_cast<double>(value) * 1e5) / 1e5 + 0.0;
}
Json tidy(Vec3 value) {
    return Json::array({tidy(value.x), tidy(value.y), tidy(value.z)});
}

Json describe_parts(const CarModel& car) {
    Json parts = Json::array();
    for (const Part& part : car.parts) {
        Json joints = Json::array();
        for (const Joint& joint : part.joints)
            joints.push_back({{"kind", name_of(joint.kind)}, {"position_m", tidy(joint.position_m)}});
        parts.push_back({{"name", part.name},
                         {"kind", name_of(part.kind)},
                         {"origin", part.origin == PartOrigin::cut ? "cut" : "mesh"},
                         {"mass_kg", tidy(part.mass_kg)},
                         {"joints", joints}});
    }
    return parts;
}

void describe_fittings(const CarModel& car, Json& description) {
    for (const char* key : {"wheels", "parts", "panes", "lamps", "sockets"}) description[key] = Json::array();
    for (const Wheel& wheel : car.wheels) {
        description["wheels"].push_back({{"name", wheel.name},
                                         {"centre_m", tidy(wheel.centre_m)},
                                         {"radius_m", tidy(wheel.radius_m)},
                                         {"width_m", tidy(wheel.width_m)},
                                         {"axle", wheel.axle},
                                         {"dual", wheel.dual}});
    }
    description["parts"] = describe_parts(car);
    for (const Pane& pane : car.panes) {
        description["panes"].push_back({{"name", pane.name},
                                        {"kind", name_of(pane.kind)},
                                        {"part", car.parts[pane.part].name},
                                        {"area_m2", tidy(pane.area_m2)}});
    }
    for (const Lamp& lamp : car.lamps)
        description["lamps"].push_back({{"name", lamp.name}, {"part", car.parts[lamp.part].name}});
    for (const Socket& socket : car.sockets)
        description["sockets"].push_back({{"name", socket.name}, {"part", car.parts[socket.part].name}});
}

} // namespace

bool is_model_file(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return extension == ".glb" || extension == ".gltf" || extension == ".obj" || extension == ".fbx";
}

bool same_file(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    const auto full = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path, ignored), ignored); };
    return fs::equivalent(first, second, ignored) || (!full(first).empty() && full(first) == full(second));
}

std::optional<fs::path> settings_file_for(const fs::path& model, const BakeOptions& options) {
    const bool config_is_for_it = !options.config.empty() && model == options.input;
    fs::path beside = fs::path(model).replace_extension(".bake.toml");
    std::error_code ignored;
    if (!config_is_for_it && fs::exists(beside, ignored)) return beside;
    if (options.config.empty()) return std::nullopt;
    return options.config;
}

Result<BakedCar> bake_model(const fs::path& model, const BakeOptions& options, const BakeProgress& progress) {
    const std::optional<fs::path> settings_file = settings_file_for(model, options);
    Result<BakeSettings> settings = settings_file ? read_bake_settings(*settings_file) : BakeSettings{};
    if (!settings) return settings.error();
    settings->reading.allow_outside_files = options.allow_outside_files;
    Result<BakedCar> baked = bake_car(model, *settings, progress);
    if (baked && settings_file) baked->report.files_read.push_back(*settings_file);
    return baked;
}

Json describe(const BakedCar& baked) {
    const CarModel& car = baked.car;
    std::size_t indices = 0;
    for (const CarMesh& mesh : car.meshes) indices += mesh.surface.indices.size();
    const Vec3 size_m = car.bounds_m.size();
    Json description{{"name", car.name},
                     {"vehicle_class", name_of(car.vehicle_class)},
                     {"length_m", tidy(size_m.z)},
                     {"width_m", tidy(size_m.x)},
                     {"height_m", tidy(size_m.y)},
                     {"mass_kg", tidy(car.mass_kg)},
                     {"front_weight_share", tidy(car.front_weight_share)},
                     {"source_up", tidy(baked.report.source_up)},
                     {"source_forward", tidy(baked.report.source_forward)},
                     {"scale_m_per_unit", baked.report.scale},
                     {"nodes", car.lattice.nodes.size()},
                     {"links", car.lattice.link_count()},
                     {"triangles", indices / 3}};
    describe_fittings(car, description);
    description["dropped"] = baked.report.dropped;
    description["warnings"] = baked.report.warnings;
    return description;
}

std::string summarise(const Json& description) {
    return fmt::format("{}, {:.2f} m, {:.0f} kg, {} wheels, {} parts, {} panes",
                       description.at("vehicle_class").get<std::string>(), description.at("length_m").get<double>(),
                       description.at("mass_kg").get<double>(), description.at("wheels").size(),
                       description.at("parts").size(), description.at("panes").size());
}

std::string json_text(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace crumple::cli
