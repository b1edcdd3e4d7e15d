#include "core/failure.hpp"
#include "formats/toml_table.hpp"

#include <crumple/part_profiles.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace crumple {
namespace {

void read_joint(const formats::TomlTable& profile, std::string_view key, JointStrength& joint) {
    const auto table = profile.table(key);
    if (!table) return;
    joint.stiffness_n_per_m = table->number("stiffness_n_per_m", 1e3F, 1e8F).value_or(joint.stiffness_n_per_m);
    joint.strength_n = table->number("strength_n", 1, 1e8F).value_or(joint.strength_n);
    joint.break_impulse_ns = table->number("break_impulse_ns", 0.01F, 1e8F).value_or(joint.break_impulse_ns);
}

PartProfile read_profile(const formats::TomlTable& table) {
    std::vector<std::string> kinds;
    for (int kind = 0; kind <= static_cast<int>(PartKind::fender); ++kind)
        kinds.push_back(stock_part_profile(static_cast<PartKind>(kind)).name);
    table.require("name");
    const std::string name = *table.text("name");
    const std::optional<int> base = table.choice("based_on", kinds);
    const auto own_kind = std::ranges::find(kinds, name);
    if (!base && own_kind == kinds.end()) {
        table.refuse("name", fmt::format("is {}; use one of {}, or give based_on to make a new profile",
                                         formats::toml_quote(name), fmt::join(kinds, ", ")));
    }
    PartProfile profile = stock_part_profile(static_cast<PartKind>(base.value_or(own_kind - kinds.begin())));
    profile.name = name;
    read_joint(table, "hinge", profile.hinge);
    read_joint(table, "latch", profile.latch);
    read_joint(table, "mount", profile.mount);
    profile.kick_ns = table.number("kick_ns", 0, 1000).value_or(profile.kick_ns);
    if (const auto stop_deg = table.number("open_stop_deg", 6, 180)) profile.open_stop_rad = *stop_deg / 180 * pi;
    if (const Status valid = validate_part_profile(profile); !valid)
        table.refuse("name", "is of a profile that cannot be used: " + valid.error().message);
    return profile;
}

} // namespace

Result<std::vector<PartProfile>> read_part_profiles(const std::filesystem::path& toml_file) {
    return catch_failure("", [&] {
        const formats::TomlTable root = formats::TomlTable::read(toml_file);
        std::vector<PartProfile> profiles;
        for (const formats::TomlTable& table : root.tables("profile")) {
            PartProfile profile = read_profile(table);
            if (std::ranges::find(profiles, profile.name, &PartProfile::name) != profiles.end())
                table.refuse("name", "is that of an earlier profile; put all its settings in one [[profile]]");
            profiles.push_back(std::move(profile));
        }
        root.refuse_unknown_keys();
        return profiles;
    });
}

} // namespace crumple
