// What baking one model and baking a folder have in common.
#pragma once

#include <crumple/bake.hpp>

#include <nlohmann/json_fwd.hpp>

namespace crumple::cli {

struct BakeOptions {
    std::string input;
    std::string output;
    std::string config;
    std::string write_config;
    std::string preview;
    std::string engine_glb;
    bool json = false;
    bool allow_outside_files = false;
    bool force = false;
    int jobs = 0; // 0 for one on each core
};

bool is_model_file(const std::filesystem::path& path);
bool same_file(const std::filesystem::path& first, const std::filesystem::path& second);

// --config, or else NAME.bake.toml beside the model if there is one. A folder's --config is only the default.
std::optional<std::filesystem::path> settings_file_for(const std::filesystem::path& model, const BakeOptions& options);

// The settings file counts among the report's `files_read`.
Result<BakedCar> bake_model(const std::filesystem::path& model, const BakeOptions& options,
                            const BakeProgress& progress = {});

nlohmann::ordered_json describe(const BakedCar& baked);
// One line, from what `describe` gave.
std::string summarise(const nlohmann::ordered_json& description);
std::string json_text(const nlohmann::ordered_json& value);

Status bake_folder(const BakeOptions& options);

} // namespace crumple::cli
