#include "core/failure.hpp"
#include "scene/derby/arena.hpp"
#include "scene/scene_props.hpp"
#include "scene/scene_terrain.hpp"
#include "scene/scene_track.hpp"
#include "scene/scene_zones.hpp"

#include <crumple/bake.hpp>
#include <crumple/part_profiles.hpp>
#include <crumple/swap.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple {
namespace {

using formats::TomlTable;
namespace fs = std::filesystem;

constexpr float longest_s = 3600;
constexpr int most_cars = 2000;
constexpr int most_props = 10000;
constexpr int most_patches = 100000;

class SceneReader {
public:
    SceneReader(const fs::path& file, fs::path stock_folder)
        : root_(scene::is_track_file(file) ? scene::scene_of_track(file) : TomlTable::read(file)),
          folder_(file.parent_path()),
          stock_folder_(std::move(stock_folder)) {
        scene_.name = root_.text("name").value_or(file.stem().string());
    }

    Scene read(std::optional<int> derby_cars) {
        read_track();
        read_ground();
        read_part_profiles();
        scene::read_terrain(root_, folder_, scene_);
        for (const TomlTable& table : root_.tables("prop")) {
            repeat(table, scene::read_prop(table, folder_), scene_.props, most_props,
                   [](SceneProp& prop) -> Pose& { return prop.body.state.pose; });
        }
        for (const TomlTable& table : root_.tables("pedestrian")) {
            SceneProp figure = scene::pedestrian(scene::read_pose(table));
            figure.colour = scene::read_colour(table).value_or(figure.colour);
            repeat(table, figure, scene_.props, most_props,
                   [](SceneProp& prop) -> Pose& { return prop.body.state.pose; });
        }
        read_derby(derby_cars);
        scene_.duration_s = root_.number("duration_s", 0.1F, longest_s).value_or(scene_.duration_s);
        if (!scene_.blasts.empty() && scene_.blasts.back().at_s >= scene_.duration_s) {
            scene_.warnings.push_back(fmt::format("a recording ends at duration_s = {}, before the blast at {} s",
                                                  scene_.duration_s, scene_.blasts.back().at_s));
        }
        for (const TomlTable& table : root_.tables("patch")) {
            repeat(table, read_patch(table), scene_.patches, most_patches,
                   [](PatchDef& patch) -> Pose& { return patch.pose; });
        }
        for (const TomlTable& table : root_.tables("car")) {
            repeat(table, read_car(table), scene_.cars, most_cars,
                   [](SceneCar& car) -> Pose& { return car.def.state.pose; });
        }
        root_.refuse_unknown_keys();
        if (start_ && scene_.cars.empty()) add_trial_car();
        return std::move(scene_);
    }

private:
    // Adds `count` copies, each `step_m` on from the last.
    template <class Item, class PoseOf>
    static void repeat(const TomlTable& table, Item item, std::vector<Item>& items, int limit, const PoseOf& pose_of) {
        const int count = table.integer("count", 1, limit).value_or(1);
        if (count > 1) table.require("step_m");
        const Vec3 step_m = table.vector("step_m", -scene::farthest_m, scene::farthest_m).value_or(Vec3(0));
        if (std::ssize(items) + count > limit)
            table.refuse("count", "takes the scene past its limit of " + std::to_string(limit));
        for (int copy = 0; copy < count; ++copy) {
            items.push_back(item);
            pose_of(item).position_m += step_m;
        }
    }

    void read_part_profiles() {
        const auto name = root_.text("part_profiles");
        if (!name) return;
        const auto profiles = crumple::read_part_profiles(scene::path_beside(folder_, *name));
        if (!profiles) root_.refuse("part_profiles", "cannot be used: " + profiles.error().message);
        scene_.part_profiles = *profiles;
    }

    void read_track() {
        std::optional<scene::Track> track = scene::read_track(root_, folder_);
        if (!track) return;
        scene_.props = std::move(track->props);
        scene_.warnings = std::move(track->warnings);
        start_ = track->start;
    }

    void read_derby(std::optional<int> cars) {
        const std::optional<TomlTable> table = root_.table("derby");
        if (!table) {
            if (cars) root_.refuse("derby", "is missing, so there is no number of cars to choose");
            return;
        }
        DerbyDef def{.damage = read_damage(*table)};
        def.cars = cars.value_or(table->integer("cars", 1, most_derby_cars).value_or(def.cars));
        for (const std::string& name : table->texts("models").value_or(std::vector<std::string>{"sedan"}))
            def.models.push_back(load_model(*table, "models", name));
        if (def.models.empty()) table->refuse("models", "must name at least one car");
        const auto read = [&](std::string_view key, float& value, float low, float high) {
            value = table->number(key, low, high).value_or(value);
        };
        read("area_per_car_m2", def.area_per_car_m2, scene::least_area_per_car_m2, scene::most_area_per_car_m2);
        read("props_per_car", def.props_per_car, 0, scene::most_props_per_car);
        read("pedestrians_per_car", def.pedestrians_per_car, 0, scene::most_props_per_car);
        read("countdown_s", def.countdown_s, 0, scene::longest_countdown_s);
        read("time_limit_s", def.time_limit_s, 1, longest_s);
        read("stalled_s", def.stalled_s, 1, longest_s);
        read("rejoin_after_s", def.rejoin_after_s, 0, longest_s);
        def.seed = table->integer("seed", 0, std::numeric_limits<int>::max()).value_or(0);
        or_fail(scene::add_derby(scene_, def));
    }

    // It pulls away from the start, and stops.
    void add_trial_car() {
        const CarDef def{or_fail(load_car("sedan", stock_folder_)), {*start_}};
        scene_.cars.push_back({def, {}, {{0, {.throttle = 0.7F}}, {3, {.brake = 1}}}});
    }

    void read_ground() {
        SurfaceId surface = SurfaceId::tarmac;
        float size_m = start_ && !root_.has("ground") ? 0 : 2000;
        if (const auto ground = root_.table("ground")) {
            surface = scene::read_surface(*ground).value_or(surface);
            size_m = ground->number("size_m", 0, scene::farthest_m).value_or(size_m);
        }
        if (size_m > 0) scene_.props.push_back(flat_ground(surface, size_m));
    }

    static PatchDef read_patch(const TomlTable& table) {
        table.require("surface");
        PatchDef patch{*scene::read_surface(table), scene::read_pose(table)};
        patch.size_m = table.vector("size_m", 0.001F, scene::farthest_m).value_or(patch.size_m);
        patch.visible = table.flag("visible").value_or(patch.visible);
        patch.outline_seed = table.integer("seed", 0, std::numeric_limits<int>::max()).value_or(0);
        patch.priority = table.integer("priority", -1000, 1000).value_or(0);
        return patch;
    }

    // A stock name has neither a folder nor an extension.
    SharedCarModel load_model(const TomlTable& table, std::string_view key, const std::string& name) {
        SharedCarModel& loaded = models_[{name, 0}];
        if (!loaded) {
            const bool is_file = name.find_first_of("./\\") != std::string::npos;
            const auto model =
                load_car(is_file ? scene::path_beside(folder_, name).string() : name, stock_folder_, &scene_.warnings);
            if (!model) table.refuse(key, "cannot be used: " + model.error().message);
            loaded = *model;
        }
        return loaded;
    }

    SharedCarModel model_of(const TomlTable& table) {
        const std::string name = table.text("model").value_or("sedan");
        const auto mass_kg = table.number("mass_kg", 50, 1e5F);
        SharedCarModel loaded = load_model(table, "model", name);
        if (!mass_kg) return loaded;
        SharedCarModel& weighted = models_[{name, *mass_kg}];
        if (!weighted) weighted = std::make_shared<const CarModel>(with_mass(*loaded, *mass_kg));
        return weighted;
    }

    std::optional<Handling> read_handling(const TomlTable& table, const CarModel& model) const {
        const auto name = table.text("handling");
        if (!name) return std::nullopt;
        if (name->find('.') == std::string::npos) {
            return handling_for(model,
                                static_cast<HandlingPreset>(*table.choice("handling", {"street", "arcade", "drift"})));
        }
        const Result<Handling> handling = crumple::read_handling(scene::path_beside(folder_, *name), model);
        if (!handling) table.refuse("handling", "cannot be used: " + handling.error().message);
        return *handling;
    }

    static TimedControls read_input(const TomlTable& table) {
        TimedControls input{table.number("at_s", 0, longest_s).value_or(0)};
        input.controls.throttle = table.number("throttle", 0, 1).value_or(0);
        input.controls.brake = table.number("brake", 0, 1).value_or(0);
        input.controls.steer = table.number("steer", -1, 1).value_or(0);
        input.controls.handbrake = table.number("handbrake", 0, 1).value_or(0);
        input.controls.gear = table.integer("gear", -1, 1).value_or(1);
        return input;
    }

    static DamageSettings read_damage(const TomlTable& table) {
        DamageSettings damage;
        damage.toughness = table.number("toughness", least_toughness, greatest_toughness).value_or(damage.toughness);
        damage.model = static_cast<DamageModel>(
            table.choice("damage", {damage_model_names.begin(), damage_model_names.end()}).value_or(0));
        damage.mode =
            static_cast<DamageMode>(table.choice("damage_mode", {"full", "cosmetic", "invulnerable"}).value_or(0));
        damage.crush_cap_m = table.number("crush_cap_m", 0, 100).value_or(damage.crush_cap_m);
        return damage;
    }

    SceneCar read_car(const TomlTable& table) {
        SceneCar car{{model_of(table), scene::read_body_state(table), scene::read_colour(table)}};
        if (BodyState& state = car.def.state; start_ && !table.has("position_m")) {
            state.pose = *start_ * state.pose;
            if (table.has("speed_kmh")) state.velocity_mps = start_->rotation * state.velocity_mps;
        }
        car.def.damage = read_damage(table);
        car.zones = scene::read_zones(table);
        car.handling = read_handling(table, *car.def.model);
        for (const TomlTable& input : table.tables("input")) car.script.push_back(read_input(input));
        std::ranges::stable_sort(car.script, {}, &TimedControls::at_s);
        return car;
    }

    TomlTable root_;
    fs::path folder_;
    fs::path stock_folder_;
    Scene scene_;
    std::optional<Pose> start_;                                      // if there is a track
    std::map<std::pair<std::string, float>, SharedCarModel> models_; // by name and mass; 0 is the model's own
};

} // namespace

Result<Scene> read_scene(const fs::path& toml_file, const fs::path& stock_folder, std::optional<int> derby_cars) {
    return catch_failure("", [&] { return SceneReader(toml_file, stock_folder).read(derby_cars); });
}

} // namespace crumple
