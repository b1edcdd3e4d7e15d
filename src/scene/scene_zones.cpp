#include "scene/scene_zones.hpp"

#include "scene/scene_props.hpp"

namespace crumple::scene {
namespace {

using formats::TomlTable;

constexpr float longest_m = 1000;
constexpr float most_energy_j = 1e12F;

ZoneBox read_box(const TomlTable& table) {
    table.require("size_m");
    return {read_pose(table), *table.vector("size_m", 0.001F, longest_m)};
}

ZoneDef read_damage_zone(const TomlTable& table) {
    DamageZone zone{read_box(table)};
    if (const auto type = table.choice("type", {zone_type_names.begin(), zone_type_names.end()}))
        zone.type = static_cast<ZoneType>(*type);
    zone.resistance = table.number("resistance", least_resistance, greatest_resistance);
    zone.blend_m = table.number("blend_m", 0, longest_m).value_or(zone.blend_m);
    return zone;
}

ZoneDef read_protection(const TomlTable& table) {
    return ProtectionBox{read_box(table), table.number("blend_m", 0, longest_m).value_or(ProtectionBox{}.blend_m)};
}

ZoneDef read_hit_zone(const TomlTable& table) {
    HitZone zone{read_box(table), table.text("name").value_or(""), table.text("group").value_or("")};
    zone.least_energy_j = table.number("least_energy_j", 0, most_energy_j).value_or(zone.least_energy_j);
    zone.sphere_radius_m = table.number("sphere_radius_m", 0, longest_m).value_or(zone.sphere_radius_m);
    zone.threshold_j = table.number("threshold_j", 1, most_energy_j).value_or(zone.threshold_j);
    zone.repeats = table.flag("repeats").value_or(zone.repeats);
    return zone;
}

} // namespace

std::shared_ptr<const SceneZones> read_zones(const TomlTable& car) {
    SceneZones zones;
    const auto read_all = [&](std::string_view key, ZoneDef (*read)(const TomlTable&)) {
        for (const TomlTable& table : car.tables(key)) zones.defs.push_back(read(table));
        if (std::ssize(zones.defs) > most_zones) car.refuse(key, "takes the car past its limit of 256 zones");
    };
    read_all("damage_zone", read_damage_zone);
    read_all("protection", read_protection);
    read_all("hit_zone", read_hit_zone);
    return zones.defs.empty() ? nullptr : std::make_shared<const SceneZones>(std::move(zones));
}

} // namespace crumple::scene
