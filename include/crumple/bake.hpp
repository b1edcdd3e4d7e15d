// Turns an ordinary model into a car. See docs/baking.md.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/model_file.hpp>
#include <crumple/panel_settings.hpp>

#include <functional>
#include <string_view>

namespace crumple {

// One wheel, or a dual pair, in the model file's own space and units. A plain wheel is made where the model has none.
struct WheelSetting {
    Vec3 centre{0};
    float radius = 0;
    float width = 0;
    std::optional<Vec3> axis; // if the artist left it steered or cambered
    bool dual = false;
};

// Corrections to the baker's guesses. Whatever is left unset is guessed.
struct BakeSettings {
    std::optional<Vec3> up;        // in the model file's space
    std::optional<Vec3> forward;   // in the model file's space
    std::optional<float> scale;    // metres per unit of the file
    std::optional<float> length_m; // instead of `scale`
    std::vector<WheelSetting> wheels;

    std::vector<std::string> drop;         // nodes or materials to leave out
    std::vector<std::string> keep;         // nodes or materials never to leave out
    std::map<std::string, MeshRole> roles; // by the name of a node or a material

    std::optional<VehicleClass> vehicle_class;
    std::optional<float> mass_kg;
    std::optional<float> front_weight_share;
    std::optional<bool> rear_engine;
    std::optional<float> cabin_front_m;
    std::optional<float> cabin_rear_m;
    std::optional<Vec3> paint_colour; // linear
    int atlas_size = 2048;

    PanelSettings panels;
    ReadOptions reading;
};

struct BakeReport {
    Vec3 source_up{0, 1, 0};      // a unit vector in the model file's space
    Vec3 source_forward{0, 0, 1}; // likewise
    float scale = 1;              // metres per unit of the file
    std::vector<std::string> warnings;
    std::vector<std::string> dropped; // what was left out, each with the reason
    BakeSettings guesses;             // the settings with the guesses filled in; they bake the same car
    std::vector<std::filesystem::path> files_read;
    bool read_completely = true; // false if the reader had to do without something, such as a texture
};

struct BakedCar {
    CarModel car;
    BakeReport report;
};

// Called on the baking thread as each stage begins, with the share of the work done so far.
using BakeProgress = std::function<void(std::string_view stage, float done)>;

Result<BakedCar> bake_car(const Model& model, const BakeSettings& settings = {}, const BakeProgress& progress = {});
// The car is named after the file.
Result<BakedCar> bake_car(const std::filesystem::path& model_file, const BakeSettings& settings = {},
                          const BakeProgress& progress = {});

Result<BakeSettings> read_bake_settings(const std::filesystem::path& toml_file);
// The guesses as a commented TOML file that `read_bake_settings` reads.
std::string guesses_as_toml(const BakedCar& baked);

// Takes the name of a stock car, a .crumple file, or a model file, which it bakes, appending to `warnings`.
Result<SharedCarModel> load_car(const std::string& name_or_path, const std::filesystem::path& stock_folder,
                                std::vector<std::string>* warnings = nullptr);
// ../share/crumple/cars from the running program.
std::filesystem::path default_stock_folder();

// The words that settings and reports use.
std::string_view name_of(VehicleClass vehicle_class);
std::string_view name_of(MeshRole role);
std::string_view name_of(PartKind kind);
std::string_view name_of(JointKind kind);
std::string_view name_of(PaneKind kind);

} // namespace crumple
