#include "core/failure.hpp"
#include "drive/handling_fields.hpp"
#include "formats/toml_table.hpp"

#include <algorithm>

namespace crumple::formats {
namespace {

void read_tyre_table(const TomlTable& table, const std::filesystem::path& folder, Tyre& tyre) {
    const std::optional<int> kind = table.choice("kind", {"all_season", "sport", "off_road", "winter"});
    if (kind) tyre = stock_tyre(static_cast<TyreKind>(*kind));
    if (std::optional<std::string> name = table.text("file")) {
        std::ranges::replace(*name, '\\', '/');
        const Result<Tyre> measured = read_tyre(folder / *name);
        if (!measured) table.refuse("file", "cannot be used: " + measured.error().message);
        // A measured tyre has its own grip on dry tarmac; the kind says only how it fares elsewhere.
        auto affinity = tyre.affinity;
        for (float& share : affinity) share /= tyre.affinity[0];
        tyre = *measured;
        tyre.affinity = affinity;
    }
    if (const std::optional<TomlTable> affinities = table.table("affinity")) {
        constexpr std::array<const char*, surface_class_count> classes = {"paved", "wet",  "loose",
                                                                          "soft",  "snow", "ice"};
        for (std::size_t index = 0; index < classes.size(); ++index) {
            tyre.affinity[index] = affinities->number(classes[index], 0.01F, 10).value_or(tyre.affinity[index]);
        }
    }
}

Handling parse_handling(const std::filesystem::path& path, const CarModel& car) {
    const TomlTable file = TomlTable::read(path);
    const int preset = file.choice("preset", {"street", "arcade", "drift"}).value_or(0);
    Handling handling = handling_for(car, static_cast<HandlingPreset>(preset));
    for (const drive::HandlingField& field : drive::fields_of(handling)) {
        if (const auto table = file.table(field.section)) {
            *field.value = table->number(field.key, field.low, field.high).value_or(*field.value);
        }
    }
    if (const auto table = file.table("engine")) {
        if (auto curve = table->numbers("torque_curve", drive::weakest_torque_share, 1))
            handling.engine.torque_curve = std::move(*curve);
    }
    if (const auto table = file.table("transmission")) {
        Handling::Transmission& transmission = handling.transmission;
        if (const auto driven = table->choice("driven", {"front", "rear", "all"}))
            transmission.driven = static_cast<DrivenWheels>(*driven);
        if (auto ratios = table->numbers("ratios", drive::lowest_ratio, drive::highest_ratio))
            transmission.ratios = std::move(*ratios);
    }
    if (const auto table = file.table("assists")) {
        Handling::Assists& assists = handling.assists;
        assists.abs = table->flag("abs").value_or(assists.abs);
        assists.traction_control = table->flag("traction_control").value_or(assists.traction_control);
    }
    if (const auto table = file.table("tyres")) read_tyre_table(*table, path.parent_path(), handling.tyres.tyre);
    file.refuse_unknown_keys();
    if (const auto wrong = drive::find_complaint(handling)) {
        file.table(wrong->section).value_or(file).refuse(wrong->key, wrong->complaint);
    }
    return handling;
}

} // namespace
} // namespace crumple::formats

namespace crumple {

Result<Handling> read_handling(const std::filesystem::path& toml_file, const CarModel& car) {
    return catch_failure("", [&] { return formats::parse_handling(toml_file, car); });
}

} // namespace crumple
