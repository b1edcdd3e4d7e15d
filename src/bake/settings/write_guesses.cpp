#include "bake/settings/limits.hpp"
#include "bake/settings/words.hpp"
#include "formats/toml_table.hpp"

#include <crumple/bake.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace crumple {
namespace {

using formats::toml_quote;

// The shortest digits that read back as the same float.
std::string exact(float value) {
    return fmt::format("{}", value + 0.0F);
}
std::string exact(Vec3 value) {
    return fmt::format("[{}, {}, {}]", exact(value.x), exact(value.y), exact(value.z));
}
std::string rounded(Vec3 value) {
    return exact(glm::round(value * 1000.0F) / 1000.0F);
}

template <class Names>
std::string list(const Names& names) {
    std::vector<std::string> quoted;
    quoted.reserve(names.size());
    for (const std::string& name : names) quoted.push_back(toml_quote(name));
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string frame_section(const BakedCar& baked) {
    const BakeSettings& guesses = baked.report.guesses;
    return fmt::format(R"(# The baker's guesses. Change what is wrong and pass this file to `crumple bake --config`.
# Whatever you delete is guessed again. A line that starts with # shows a guess without fixing it.

# Directions in the model file: three numbers, or an axis such as "+y" or "-z".
up = {}
forward = {}
# Metres per unit of the file. To give the length instead, delete this line and use the next.
scale = {}
# length_m = {:.3f}

)",
                       exact(*guesses.up), exact(*guesses.forward), exact(*guesses.scale), baked.car.bounds_m.size().z);
}

std::string car_section(const BakedCar& baked) {
    const BakeSettings& guesses = baked.report.guesses;
    const CarModel& car = baked.car;
    // Places along the car move with `forward` and `scale`, so a guess of one is never fixed.
    const auto place = [](std::string_view key, std::optional<float> given, float value_m) {
        return given ? fmt::format("{} = {}", key, exact(*given)) : fmt::format("# {} = {:.3f}", key, value_m);
    };
    std::string text =
        fmt::format(R"(# One of {}.
vehicle_class = "{}"
mass_kg = {}
# The share of the weight on the front axle.
front_weight_share = {}
rear_engine = {}
# The firewall, and the back of the passenger space, in metres ahead of the middle of the car.
{}
{}
# The artist's paint, which a car's own colour replaces: linear red, green and blue from 0 to 1.
paint_colour = {}
# Texels along a side of the paint atlas.
atlas_size = {}

# Names of nodes or materials to leave out, and never to leave out.
drop = {}
keep = {}
)",
                    fmt::join(bake::class_words, ", "), name_of(*guesses.vehicle_class), exact(*guesses.mass_kg),
                    exact(*guesses.front_weight_share), *guesses.rear_engine,
                    place("cabin_front_m", guesses.cabin_front_m, car.cabin_front_m),
                    place("cabin_rear_m", guesses.cabin_rear_m, car.cabin_rear_m), exact(*guesses.paint_colour),
                    guesses.atlas_size, list(guesses.drop), list(guesses.keep));
    for (const std::string& note : baked.report.dropped) text += fmt::format("# Left out {}\n", toml_quote(note));
    return text;
}

std::string roles_section(const BakedCar& baked) {
    std::string text =
        "\n# What surfaces are, by the name of a node or a material. A material's name wins over a node's.\n[roles]\n";
    for (std::size_t role = 0; role < bake::role_words.size(); ++role) {
        std::set<std::string> found;
        for (const CarMesh& mesh : baked.car.meshes) {
            if (mesh.role == static_cast<MeshRole>(role) && !mesh.generated)
                found.insert(baked.car.materials[mesh.surface.material].name);
        }
        std::vector<std::string> given;
        for (const auto& [name, its_role] : baked.report.guesses.roles) {
            if (its_role == static_cast<MeshRole>(role)) given.push_back(name);
        }
        if (!found.empty()) text += fmt::format("# Found among the materials {}\n", list(found));
        text += fmt::format("{} = {}\n", bake::role_words[role], list(given));
    }
    return text;
}

std::string wheels_section(const BakedCar& baked) {
    std::string text = "\n# Every wheel, in the model file's own space and units. A dual pair is one wheel.\n";
    const std::vector<WheelSetting>& wheels = baked.report.guesses.wheels;
    for (std::size_t at = 0; at < wheels.size(); ++at) {
        const WheelSetting& wheel = wheels[at];
        text += fmt::format("[[wheels]] # {}\ncentre = {}\nradius = {}\nwidth = {}\n", baked.car.wheels[at].name,
                            exact(wheel.centre), exact(wheel.radius), exact(wheel.width));
        if (wheel.axis) text += fmt::format("axis = {}\n", exact(*wheel.axis));
        text += fmt::format("dual = {}\n\n", wheel.dual);
    }
    return text;
}

std::string joint_lines(const std::vector<Joint>& joints, std::string_view prefix, std::string (*write)(Vec3)) {
    if (joints.empty()) return "";
    std::string text = fmt::format("{}joints = [\n", prefix);
    for (const Joint& joint : joints) {
        const std::string axis = joint.kind == JointKind::hinge ? ", axis = " + write(joint.axis) : "";
        text += fmt::format("{}    {{ kind = \"{}\", position_m = {}{} }},\n", prefix, name_of(joint.kind),
                            write(joint.position_m), axis);
    }
    return text + fmt::format("{}]\n", prefix);
}

std::string given_part(const PartSetting& part) {
    std::string text =
        fmt::format("\n[[parts]]\nname = {}\nkind = \"{}\"\n", toml_quote(part.name), name_of(part.kind));
    if (!part.nodes.empty()) text += fmt::format("nodes = {}\n", list(part.nodes));
    if (part.box_m)
        text += fmt::format("box_low_m = {}\nbox_high_m = {}\n", exact(part.box_m->low), exact(part.box_m->high));
    if (part.mass_kg) text += fmt::format("mass_kg = {}\n", exact(*part.mass_kg));
    return text + joint_lines(part.joints, "", exact);
}

std::string parts_section(const BakedCar& baked) {
    const PanelSettings& panels = baked.report.guesses.panels;
    std::string text = fmt::format(R"([panels]
# Cut out of the body the parts that the artist did not model.
cut = {}
# Add inner faces, an engine bay, a boot well and a cabin where there are none.
interiors = {}
# How many side doors to cut: 0, 2 or 4.
{}doors = {}
# Names of parts or nodes that stay on the shell.
keep_on_body = {}

# Parts, in the car's frame: metres, +Y up, +Z forward, from the ground under its middle.
# To choose what a part is made of, add `nodes = ["Name"]`, or `box_low_m` and `box_high_m`.
)",
                                   panels.cut, panels.interiors, panels.doors ? "" : "# ",
                                   panels.doors.value_or(bake::most_cut_doors), list(panels.keep_on_body));
    std::set<std::string> given{"body"};
    for (const PartSetting& part : panels.parts) {
        text += given_part(part);
        given.insert(part.name);
    }
    for (const Part& part : baked.car.parts) {
        if (given.contains(part.name)) continue;
        text +=
            fmt::format("\n# [[parts]]\n# name = {}\n# kind = \"{}\"\n# mass_kg = {:.1f}\n{}", toml_quote(part.name),
                        name_of(part.kind), part.mass_kg, joint_lines(part.joints, "# ", rounded));
    }
    return text;
}

} // namespace

std::string guesses_as_toml(const BakedCar& baked) {
    return frame_section(baked) + car_section(baked) + roles_section(baked) + wheels_section(baked) +
           parts_section(baked);
}

} // namespace crumple
