// Tyre property files: [SECTIONS] of KEY = value lines, with comments after $ or !.
#include "core/failure.hpp"
#include "core/trig.hpp"
#include "drive/handling_fields.hpp"
#include "formats/text.hpp"

#include <crumple/tyre.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace crumple::formats {
namespace {

constexpr std::uint64_t tir_limit_bytes = 4U << 20U;

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding = " \t\r'\"";
    const std::size_t first = text.find_first_not_of(padding);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

class PropertyFile {
public:
    explicit PropertyFile(std::string_view text) {
        bool in_units = false;
        for (int line_number = 1; !text.empty(); ++line_number) {
            std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(text.size(), line.size() + 1));
            line = trimmed(line.substr(0, line.find_first_of("$!")));
            if (line.starts_with('[')) in_units = lower_case(line).find("units") != std::string::npos;
            const std::size_t equals = line.find('=');
            if (equals == std::string_view::npos) continue;
            const std::string key = lower_case(trimmed(line.substr(0, equals)));
            (in_units ? units_ : values_).insert({key, {std::string(trimmed(line.substr(equals + 1))), line_number}});
        }
    }

    std::optional<float> find(std::string_view key) const {
        std::optional<float> found;
        const auto [first, last] = values_.equal_range(lower_case(key));
        for (auto entry = first; entry != last; ++entry) {
            const float value = number_in(key, entry->second);
            if (found && *found != value) {
                throw Failure(fmt::format("line {}: {} was given another value on line {}", entry->second.line, key,
                                          first->second.line));
            }
            found = value;
        }
        return found;
    }
    float get(std::string_view key) const { return find(key).value_or(0); }
    float scale(std::string_view key) const { return find(key).value_or(1); }
    float require(std::string_view key) const {
        if (const std::optional<float> value = find(key)) return *value;
        throw Failure(fmt::format("{} is missing; a whole PAC2002, MF 5.2 or MF 6 tyre file is needed", key));
    }

    // The size of the file's unit in SI.
    float unit(const std::string& quantity, const std::map<std::string, float>& sizes) const {
        const auto entry = units_.find(quantity);
        if (entry == units_.end()) return 1;
        std::string name = lower_case(entry->second.text);
        if (name.ends_with('s')) name.pop_back();
        if (const auto size = sizes.find(name); size != sizes.end()) return size->second;
        throw Failure(fmt::format("line {}: {} is not a known unit of {}", entry->second.line,
                                  in_quotes(entry->second.text), quantity));
    }

private:
    struct Entry {
        std::string text;
        int line = 0;
    };

    static float number_in(std::string_view key, const Entry& entry) {
        std::string text = lower_case(entry.text);
        std::ranges::replace(text, 'd', 'e'); // Fortran's exponent
        const char* end = text.data() + text.size();
        double value = 0;
        const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
        constexpr double largest = 1e30;
        if (error == std::errc{} && stop == end && std::abs(value) < largest) return static_cast<float>(value);
        throw Failure(fmt::format("line {}: {} is {}, which is not a number{}", entry.line, key, in_quotes(entry.text),
                                  text.find(',') != std::string::npos ? "; use a decimal point, and no commas" : ""));
    }

    std::multimap<std::string, Entry> values_;
    std::multimap<std::string, Entry> units_;
};

void read_along(const PropertyFile& file, MagicFormula& f) {
    const float friction = file.scale("LMUX");
    const float curvature = file.scale("LEX");
    const float camber = file.scale("LGAX");
    f.pcx1 = file.require("PCX1") * file.scale("LCX");
    f.pdx1 = file.require("PDX1") * friction;
    f.pdx2 = file.get("PDX2") * friction;
    f.pdx3 = file.get("PDX3") * camber * camber;
    f.pex1 = file.get("PEX1") * curvature;
    f.pex2 = file.get("PEX2") * curvature;
    f.pex3 = file.get("PEX3") * curvature;
    f.pex4 = file.get("PEX4");
    f.pkx1 = file.require("PKX1") * file.scale("LKX");
    f.pkx2 = file.get("PKX2") * file.scale("LKX");
    f.pkx3 = file.get("PKX3");
    f.phx1 = file.get("PHX1") * file.scale("LHX");
    f.phx2 = file.get("PHX2") * file.scale("LHX");
    f.pvx1 = file.get("PVX1") * file.scale("LVX") * friction;
    f.pvx2 = file.get("PVX2") * file.scale("LVX") * friction;
}

void read_across(const PropertyFile& file, MagicFormula& f) {
    const float friction = file.scale("LMUY");
    const float camber = file.scale("LGAY");
    f.pcy1 = file.require("PCY1") * file.scale("LCY");
    f.pdy1 = file.require("PDY1") * friction;
    f.pdy2 = file.get("PDY2") * friction;
    f.pdy3 = file.get("PDY3") * camber * camber;
    f.pey1 = file.get("PEY1") * file.scale("LEY");
    f.pey2 = file.get("PEY2") * file.scale("LEY");
    f.pey3 = file.get("PEY3");
    f.pey4 = file.get("PEY4") * camber;
    f.pky1 = file.require("PKY1") * file.scale("LKY");
    f.pky2 = file.require("PKY2");
    f.pky3 = file.get("PKY3") * camber;
    // Converters from older fits write a zero for what the fit lacked.
    if (file.get("PKY4") != 0) f.pky4 = file.get("PKY4");
    f.phy1 = file.get("PHY1") * file.scale("LHY");
    f.phy2 = file.get("PHY2") * file.scale("LHY");
    f.phy3 = file.get("PHY3") * camber;
    f.pvy1 = file.get("PVY1") * file.scale("LVY") * friction;
    f.pvy2 = file.get("PVY2") * file.scale("LVY") * friction;
    f.pvy3 = file.get("PVY3") * camber * friction;
    f.pvy4 = file.get("PVY4") * camber * friction;
    if (const float camber_stiffness = file.get("PKY6") * file.scale("LKYC"); camber_stiffness != 0) {
        // MF 6 gives the whole camber stiffness, where PAC2002 gives the shift that makes it up.
        f.phy3 = (camber_stiffness - f.pvy3) / (f.pky1 * trig::sin(f.pky4 * trig::atan2(1, f.pky2)));
    }
}

void read_combined(const PropertyFile& file, MagicFormula& f) {
    f.rbx1 = file.get("RBX1") * file.scale("LXAL");
    f.rbx2 = file.get("RBX2");
    f.rcx1 = file.get("RCX1");
    f.rex1 = file.get("REX1");
    f.rex2 = file.get("REX2");
    f.rhx1 = file.get("RHX1");
    f.rby1 = file.get("RBY1") * file.scale("LYKA");
    f.rby2 = file.get("RBY2");
    f.rby3 = file.get("RBY3");
    f.rcy1 = file.get("RCY1");
    f.rey1 = file.get("REY1");
    f.rey2 = file.get("REY2");
    f.rhy1 = file.get("RHY1");
    f.rhy2 = file.get("RHY2");
}

// At the nominal load. A file without these terms keeps the defaults.
void read_relaxation(const PropertyFile& file, Tyre& tyre) {
    const float metres = file.unit("length", {{"meter", 1},
                                              {"metre", 1},
                                              {"m", 1},
                                              {"centimeter", 0.01F},
                                              {"cm", 0.01F},
                                              {"millimeter", 0.001F},
                                              {"millimetre", 0.001F},
                                              {"mm", 0.001F},
                                              {"inch", 0.0254F},
                                              {"foot", 0.3048F}});
    const float radius_m = file.get("UNLOADED_RADIUS") * metres * file.scale("LFZO");
    const float along_m = file.get("PTX1") * radius_m * file.scale("LSGKP");
    const float across_m =
        file.get("PTY1") * trig::sin(2 * trig::atan2(1, file.get("PTY2"))) * radius_m * file.scale("LSGAL");
    constexpr float shortest_m = 0.01F;
    if (along_m > shortest_m) tyre.relaxation_along_m = along_m;
    if (across_m > shortest_m) tyre.relaxation_across_m = across_m;
}

Tyre tyre_in(std::string_view text) {
    const PropertyFile file(text);
    const float newtons = file.unit("force", {{"newton", 1},
                                              {"n", 1},
                                              {"knewton", 1000},
                                              {"kilonewton", 1000},
                                              {"kn", 1000},
                                              {"kg_force", 9.80665F},
                                              {"pound_force", 4.448222F},
                                              {"lbf", 4.448222F}});
    Tyre tyre{.nominal_load_n = file.require("FNOMIN") * file.scale("LFZO") * newtons};
    if (tyre.nominal_load_n <= 0) throw Failure("FNOMIN and LFZO must be above zero");
    read_along(file, tyre.formula);
    read_across(file, tyre.formula);
    read_combined(file, tyre.formula);
    read_relaxation(file, tyre);
    if (const std::string complaint = drive::tyre_complaint(tyre); !complaint.empty()) throw Failure(complaint);
    return tyre;
}

} // namespace
} // namespace crumple::formats

namespace crumple {

Result<Tyre> read_tyre(const std::filesystem::path& tir_file) {
    const Result<std::string> text = read_text_file(tir_file, formats::tir_limit_bytes);
    if (!text) return text.error();
    return catch_failure(tir_file.string(), [&] { return formats::tyre_in(*text); });
}

} // namespace crumple
