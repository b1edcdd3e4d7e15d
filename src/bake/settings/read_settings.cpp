#include "bake/settings/limits.hpp"
#include "bake/settings/words.hpp"
#include "core/failure.hpp"
#include "formats/toml_table.hpp"

#include <algorithm>

namespace crumple {
namespace {

using namespace bake;
using formats::TomlTable;

std::optional<float> number(const TomlTable& table, std::string_view key, Range range) {
    return table.number(key, range.low, range.high);
}

std::optional<Vec3> vector(const TomlTable& table, std::string_view key, Range range) {
    return table.vector(key, range.low, range.high);
}

std::vector<std::string> names(const TomlTable& table, std::string_view key) {
    return table.texts(key).value_or(std::vector<std::string>{});
}

template <class Enum, std::size_t Count>
std::optional<Enum> word(const TomlTable& table, std::string_view key,
                         const std::array<std::string_view, Count>& words) {
    const std::optional<int> position = table.choice(key, {words.begin(), words.end()});
    if (!position) return std::nullopt;
    return static_cast<Enum>(*position);
}

// Three numbers, or an axis such as "-z".
std::optional<Vec3> direction(const TomlTable& table, std::string_view key) {
    if (table.holds_text(key)) {
        const int choice = *table.choice(key, {"+x", "+y", "+z", "-x", "-y", "-z", "x", "y", "z"});
        Vec3 axis{0};
        axis[choice % 3] = choice / 3 == 1 ? -1 : 1;
        return axis;
    }
    const std::optional<Vec3> given = vector(table, key, file_coordinate_range);
    if (given && glm::length(*given) < 1e-6F) table.refuse(key, "has no direction");
    return given;
}

WheelSetting read_wheel(const TomlTable& table) {
    for (const char* key : {"centre", "radius", "width"}) table.require(key);
    return {*vector(table, "centre", file_coordinate_range), *number(table, "radius", file_size_range),
            *number(table, "width", file_size_range), direction(table, "axis"), table.flag("dual").value_or(false)};
}

void read_roles(const TomlTable& table, BakeSettings& settings) {
    for (std::size_t role = 0; role < role_words.size(); ++role) {
        for (const std::string& name : names(table, role_words[role])) {
            const auto [entry, added] = settings.roles.emplace(name, static_cast<MeshRole>(role));
            if (added || entry->second == static_cast<MeshRole>(role)) continue;
            table.refuse(role_words[role], "lists " + formats::toml_quote(name) + ", which is under " +
                                               std::string(name_of(entry->second)) + " too");
        }
    }
}

Joint read_joint(const TomlTable& table) {
    table.require("kind");
    table.require("position_m");
    Joint joint{*word<JointKind>(table, "kind", joint_words), *vector(table, "position_m", car_coordinate_range_m)};
    if (joint.kind == JointKind::hinge) table.require("axis");
    joint.axis = glm::normalize(direction(table, "axis").value_or(joint.axis));
    return joint;
}

PartSetting read_part(const TomlTable& table) {
    table.require("name");
    table.require("kind");
    PartSetting part{*table.text("name"), *word<PartKind>(table, "kind", part_words), names(table, "nodes")};
    if (part.name.empty() || part.name == "body")
        table.refuse("name", "must not be empty or \"body\", which is the shell");
    if (table.has("box_low_m") || table.has("box_high_m")) {
        table.require("box_low_m");
        table.require("box_high_m");
        part.box_m = Bounds{*vector(table, "box_low_m", car_coordinate_range_m),
                            *vector(table, "box_high_m", car_coordinate_range_m)};
        if (!glm::all(glm::lessThan(part.box_m->low, part.box_m->high)))
            table.refuse("box_high_m", "must exceed box_low_m along each axis");
    }
    for (const TomlTable& joint : table.tables("joints")) part.joints.push_back(read_joint(joint));
    part.mass_kg = number(table, "mass_kg", part_mass_range_kg);
    return part;
}

void read_panels(const TomlTable& root, PanelSettings& panels) {
    if (const auto table = root.table("panels")) {
        panels.cut = table->flag("cut").value_or(panels.cut);
        panels.interiors = table->flag("interiors").value_or(panels.interiors);
        panels.doors = table->integer("doors", 0, most_cut_doors);
        if (panels.doors.value_or(0) % 2 != 0) table->refuse("doors", "must be 0, 2 or 4");
        panels.keep_on_body = names(*table, "keep_on_body");
    }
    for (const TomlTable& table : root.tables("parts")) {
        PartSetting part = read_part(table);
        if (std::ranges::find(panels.parts, part.name, &PartSetting::name) != panels.parts.end())
            table.refuse("name", "is that of an earlier part");
        panels.parts.push_back(std::move(part));
    }
}

BakeSettings read_settings(const TomlTable& root) {
    BakeSettings settings;
    settings.up = direction(root, "up");
    settings.forward = direction(root, "forward");
    settings.scale = number(root, "scale", scale_range);
    settings.length_m = number(root, "length_m", length_range_m);
    if (settings.scale && settings.length_m) root.refuse("length_m", "and scale both set the size; remove one of them");
    settings.vehicle_class = word<VehicleClass>(root, "vehicle_class", class_words);
    settings.mass_kg = number(root, "mass_kg", mass_range_kg);
    settings.front_weight_share = number(root, "front_weight_share", weight_share_range);
    settings.rear_engine = root.flag("rear_engine");
    settings.cabin_front_m = number(root, "cabin_front_m", car_coordinate_range_m);
    settings.cabin_rear_m = number(root, "cabin_rear_m", car_coordinate_range_m);
    settings.paint_colour = vector(root, "paint_colour", colour_range);
    settings.atlas_size = root.integer("atlas_size", smallest_atlas, largest_atlas).value_or(settings.atlas_size);
    settings.drop = names(root, "drop");
    settings.keep = names(root, "keep");
    if (const auto roles = root.table("roles")) read_roles(*roles, settings);
    for (const TomlTable& wheel : root.tables("wheels")) settings.wheels.push_back(read_wheel(wheel));
    read_panels(root, settings.panels);
    root.refuse_unknown_keys();
    return settings;
}

} // namespace

Result<BakeSettings> read_bake_settings(const std::filesystem::path& toml_file) {
    Result<BakeSettings> settings = catch_failure("", [&] { return read_settings(TomlTable::read(toml_file)); });
    if (!settings) return settings;
    return catch_failure(toml_file.string(), [&] {
        check_settings(*settings);
        return *settings;
    });
}

} // namespace crumple
