#include "command.hpp"

#include <crumple/tools/pictures.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>

namespace crumple::cli {
namespace {

struct ViewArguments {
    std::string model;
    std::string output;
    std::optional<float> yaw_degrees;
    std::optional<float> pitch_degrees;
    std::optional<float> zoom;
    std::vector<float> target_m;
    ReadOptions reading;
};

std::optional<Viewpoint> viewpoint_of(const ViewArguments& arguments) {
    if (!arguments.yaw_degrees && !arguments.pitch_degrees && !arguments.zoom && arguments.target_m.empty()) return {};
    Viewpoint viewpoint;
    if (arguments.yaw_degrees) viewpoint.yaw_rad = glm::radians(*arguments.yaw_degrees);
    if (arguments.pitch_degrees) viewpoint.pitch_rad = glm::radians(*arguments.pitch_degrees);
    if (arguments.zoom) viewpoint.zoom = *arguments.zoom;
    if (const auto& target = arguments.target_m; !target.empty())
        viewpoint.target_m = Vec3(target[0], target[1], target[2]);
    return viewpoint;
}

Status view(const ViewArguments& arguments) {
    const Result<Model> model = read_model(arguments.model, arguments.reading);
    if (!model) return model.error();
    for (const std::string& warning : model->warnings) std::fprintf(stderr, "warning: %s\n", warning.c_str());
    const Result<Image> picture = draw_model(*model, viewpoint_of(arguments));
    if (!picture) return picture.error();
    const Result<Bytes> png = encode_png(*picture);
    if (!png) return png.error();
    return write_file(arguments.output, *png);
}

std::function<Status()> declare_view(CLI::App& command) {
    const auto arguments = std::make_shared<ViewArguments>();
    command.add_option("model", arguments->model, "A glTF, GLB, OBJ or FBX file")->required();
    command.add_option("-o,--output", arguments->output, "The PNG file to write")->required();
    command
        .add_option("--yaw", arguments->yaw_degrees, "One large view, from this many degrees round from +Z towards +X")
        ->check(CLI::Range(-360.0, 360.0));
    command.add_option("--pitch", arguments->pitch_degrees, "Degrees above the horizon")
        ->check(CLI::Range(-90.0, 90.0));
    command.add_option("--zoom", arguments->zoom, "1 just holds the model")->check(CLI::Range(0.05, 100.0));
    command.add_option("--target", arguments->target_m, "The point to look at: X,Y,Z in the file's units")
        ->expected(3)
        ->delimiter(',');
    command.add_flag("--allow-outside-files", arguments->reading.allow_outside_files,
                     "Let the model refer to files outside its folder");
    return [arguments] { return view(*arguments); };
}

const CommandRegistration view_command({"view", "Draw a model file as it is", declare_view});

} // namespace
} // namespace crumple::cli
