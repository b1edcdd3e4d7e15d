// How hard a hit or how fast a slide makes what mark.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "paint/common.hpp"

#include <crumple/painter.hpp>

namespace crumple {
namespace {

static_assert(std::is_trivially_copyable_v<PaintMark> && sizeof(PaintMark) == 64);

constexpr float shortest_scratch_m = 0.6F;
constexpr float scratch_offset = 0.75F;

bool is_unit_share(float value) {
    return value >= 0 && value <= 1;
}

bool is_radius(float radius_m) {
    constexpr float least_m = 0.001F;
    return radius_m >= least_m && radius_m <= largest_mark_radius_m;
}

} // namespace

std::span<const ImpactSeverity> stock_impact_severities() {
    static constexpr std::array<ImpactSeverity, 6> table = {{{100, 0.08F, 0.15F, 0.1F},
                                                             {3000, 0.18F, 0.35F, 0.25F},
                                                             {10000, 0.36F, 0.6F, 0.5F},
                                                             {30000, 0.55F, 0.8F, 0.7F},
                                                             {70000, 0.7F, 0.92F, 0.85F},
                                                             {150000, 0.8F, 1, 0.95F}}};
    return table;
}

Status validate_impact_severities(std::span<const ImpactSeverity> table) {
    if (table.empty()) return Error{"the table of impact severities needs at least one row"};
    for (std::size_t index = 0; index < table.size(); ++index) {
        const ImpactSeverity& row = table[index];
        const std::string name = "row " + std::to_string(index) + " of the impact severities";
        if (!std::isfinite(row.energy_j) || row.energy_j < 0 ||
            (index > 0 && row.energy_j <= table[index - 1].energy_j))
            return Error{name + " needs a finite energy, not negative, and above that of the row before"};
        if (!is_radius(row.radius_m)) return Error{name + " needs a radius from 0.001 to 4 m"};
        if (!is_unit_share(row.strength) || !is_unit_share(row.scuff))
            return Error{name + " needs a strength and a scuff from 0 to 1"};
    }
    return {};
}

Status validate_mark(const PaintMark& mark) {
    const auto is_direction = [](Vec3 vector) {
        return std::isfinite(length_squared(vector)) && length_squared(vector) > 1e-12F;
    };
    if (mark.kind != MarkKind::impact && mark.kind != MarkKind::scrape) return Error{"a mark is an impact or a scrape"};
    if (!std::isfinite(length_squared(mark.centre_m))) return Error{"a mark's centre must be finite"};
    if (!is_direction(mark.outward)) return Error{"a mark's outward direction must be finite, and not zero"};
    if (!is_radius(mark.radius_m)) return Error{"a mark's radius must be from 0.001 to 4 m"};
    if (!is_unit_share(mark.strength) || !is_unit_share(mark.scuff))
        return Error{"a mark's strength and scuff must be from 0 to 1"};
    if (mark.kind == MarkKind::impact) return {};
    if (!is_direction(mark.slide)) return Error{"a scrape's slide must be finite, and not zero"};
    if (mark.variant >= scratch_count) return Error{"a scrape's variant must be from 0 to 7"};
    return {};
}

PaintMark impact_mark(Vec3 centre_m, Vec3 outward, float energy_j, std::uint32_t number,
                      std::span<const ImpactSeverity> table) {
    PaintMark mark{.variant = number, .centre_m = centre_m, .outward = outward, .radius_m = 0};
    // `validate_mark` refuses the mark that these leave.
    if (table.empty() || !std::isfinite(energy_j)) return mark;
    const auto above = std::ranges::upper_bound(table, energy_j, {}, &ImpactSeverity::energy_j);
    const ImpactSeverity& low = above == table.begin() ? table.front() : *(above - 1);
    const ImpactSeverity& high = above == table.end() ? table.back() : *above;
    const float share = high.energy_j > low.energy_j ? (energy_j - low.energy_j) / (high.energy_j - low.energy_j) : 0;
    const auto blend = [&](float from, float to) {
        return std::clamp(from + share * (to - from), std::min(from, to), std::max(from, to));
    };
    mark.radius_m = blend(low.radius_m, high.radius_m);
    mark.strength = blend(low.strength, high.strength);
    mark.scuff = blend(low.scuff, high.scuff);
    return mark;
}

float scrape_severity(float slide_speed_mps) {
    if (!(slide_speed_mps > slowest_scrape_mps)) return 0;
    return std::min((slide_speed_mps - slowest_scrape_mps) / (heaviest_scrape_mps - slowest_scrape_mps), 1.0F);
}

PaintMark scrape_mark(Vec3 centre_m, Vec3 outward, Vec3 slide_mps, std::uint64_t seed) {
    constexpr float last = scratch_count - 1;
    const float severity = scrape_severity(glm::length(slide_mps));
    const float place = severity * last + Random(seed).between(-scratch_offset, scratch_offset);
    return {.kind = MarkKind::scrape,
            .variant = static_cast<std::uint32_t>(std::clamp(std::floor(place + 0.5F), 0.0F, last)),
            .centre_m = centre_m,
            .outward = outward,
            .slide = slide_mps,
            .radius_m = 0.5F * shortest_scratch_m * (1 + 0.5F * severity),
            .strength = 0.75F + 0.25F * severity,
            .scuff = 0.7F + 0.3F * severity};
}

} // namespace crumple
