#include "bake_job.hpp"
#include "command.hpp"

#include <crumple/car_file.hpp>
#include <crumple/gltf_export.hpp>
#include <crumple/tools/pictures.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <chrono>

namespace crumple::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds quiet_time{1}; // a bake that ends sooner shows no progress
constexpr int most_jobs = 256;

fs::path car_path(const BakeOptions& options) {
    fs::path output(options.output);
    std::error_code ignored;
    if (output.has_filename() && !fs::is_directory(output, ignored)) return output;
    return output / fs::path(options.input).filename().replace_extension(".crumple");
}

Status check_outputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs,
                     const fs::path& engine_glb) {
    for (std::size_t at = 0; at < outputs.size(); ++at) {
        const auto refuse = [&](std::string_view reason) {
            return Error{fmt::format("cannot write {}: {}", outputs[at].string(), reason)};
        };
        const auto is_it = [&](const fs::path& other) { return same_file(outputs[at], other); };
        std::error_code ignored;
        const fs::file_status status = fs::status(outputs[at], ignored);
        if (std::ranges::any_of(inputs, is_it)) return refuse("this bake reads it; choose another name");
        if (std::ranges::any_of(std::span(outputs).first(at), is_it)) return refuse("two outputs have that name");
        if (is_model_file(outputs[at]) && outputs[at] != engine_glb)
            return refuse("that is the name of a model, and a baked car's name ends in .crumple");
        if (fs::exists(status) && !fs::is_regular_file(status)) return refuse("it is not an ordinary file");
    }
    return {};
}

struct Output {
    fs::path path;
    Bytes content;
};

// Writes every file beside its place before moving any there, so that a failure changes none of them.
Status write_together(const std::vector<Output>& outputs) {
    const auto staged = [](const Output& output) { return fs::path(output.path).concat(".partial"); };
    Status status;
    for (const Output& output : outputs) {
        if (status) status = write_file(staged(output), output.content);
    }
    for (const Output& output : outputs) {
        std::error_code problem;
        if (status) fs::rename(staged(output), output.path, problem);
        if (problem) status = Error{fmt::format("cannot write {}: {}", output.path.string(), problem.message())};
        if (!status) fs::remove(staged(output), problem);
    }
    return status;
}

Result<Bytes> preview_png(const CarModel& car) {
    const Result<Image> picture = draw_bake_preview(car);
    if (!picture) return picture.error();
    return encode_png(*picture);
}

Status bake_one(const BakeOptions& options) {
    if (!options.engine_glb.empty() && fs::path(options.engine_glb).extension() != ".glb")
        return Error{"the name given to --engine-glb must end in .glb"};
    std::vector<fs::path> paths{car_path(options)};
    for (const std::string& path : {options.write_config, options.preview, options.engine_glb}) {
        if (!path.empty()) paths.emplace_back(path);
    }
    if (Status checked = check_outputs(paths, {options.input}, options.engine_glb); !checked) return checked;

    const auto start = std::chrono::steady_clock::now();
    Result<BakedCar> baked = bake_model(options.input, options, [&](std::string_view stage, float done) {
        if (std::chrono::steady_clock::now() - start > quiet_time)
            fmt::print(stderr, "{:3.0f}% {}\n", 100 * done, stage);
    });
    if (!baked) return baked.error();
    if (Status checked = check_outputs(paths, baked->report.files_read, options.engine_glb); !checked) return checked;
    Result<Bytes> encoded = encode_car(baked->car);
    if (!encoded) return encoded.error();

    std::vector<Output> outputs;
    outputs.push_back({paths[0], *std::move(encoded)});
    if (!options.write_config.empty()) {
        const std::string toml = guesses_as_toml(*baked);
        outputs.push_back({options.write_config, {toml.begin(), toml.end()}});
    }
    if (!options.engine_glb.empty()) {
        Result<Bytes> glb = encode_engine_glb(std::make_shared<const CarModel>(baked->car));
        if (!glb) return glb.error();
        outputs.push_back({options.engine_glb, *std::move(glb)});
    }
    if (!options.preview.empty()) {
        Result<Bytes> png = preview_png(baked->car);
        if (png) {
            outputs.push_back({options.preview, *std::move(png)});
        } else {
            baked->report.warnings.push_back("there is no preview: " + png.error().message);
        }
    }
    if (Status written = write_together(outputs); !written) return written;

    for (const std::string& warning : baked->report.warnings) fmt::print(stderr, "warning: {}\n", warning);
    const nlohmann::ordered_json description = describe(*baked);
    fmt::print("{}", options.json ? json_text(description)
                                  : fmt::format("{}: {}\n", paths[0].string(), summarise(description)));
    return {};
}

std::function<Status()> declare_bake(CLI::App& command) {
    const auto options = std::make_shared<BakeOptions>();
    command.add_option("MODEL", options->input, "A glTF, GLB, OBJ or FBX file, or a folder of them")->required();
    command.add_option("-o,--out", options->output,
                       "The .crumple file (default NAME.crumple), or for a folder a folder (default baked)");
    command.add_option("--config", options->config, "Corrections, as TOML (default NAME.bake.toml beside the model)");
    command.add_option("--write-config", options->write_config, "Write the guesses as a commented TOML file to edit");
    command.add_option("--preview", options->preview,
                       "Draw the parts, joints, wheels and lattice, or a folder's contact sheet, as a PNG");
    command.add_option("--engine-glb", options->engine_glb,
                       "Write the car for a game's own renderer, with atlas UVs, tangents and embedding");
    command.add_flag("--json", options->json, "Print the report as JSON");
    command.add_flag("--allow-outside-files", options->allow_outside_files,
                     "Let the model refer to files outside its own folder");
    command.add_flag("--force", options->force, "For a folder: bake what has not changed, too");
    command.add_option("-j,--jobs", options->jobs, "For a folder: how many models to bake at once")
        ->check(CLI::Range(1, most_jobs));
    return [options] {
        std::error_code ignored;
        return fs::is_directory(options->input, ignored) ? bake_folder(*options) : bake_one(*options);
    };
}

const CommandRegistration bake_command({"bake", "Turn a model, or a folder of models, into cars", declare_bake});

} // namespace
} // namespace crumple::cli
