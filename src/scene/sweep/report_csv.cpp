#include "scene/sweep/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace crumple::sweep {
namespace {

// A spreadsheet would run a name that starts like a formula.
std::string cell(const std::string& text) {
    std::string safe = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) safe.append(letter == '"' ? 2 : 1, letter);
    return safe.find_first_of(",;\"\n\r") == std::string::npos ? safe : '"' + safe + '"';
}

} // namespace

std::string results_csv(const Results& results) {
    std::string text =
        "number,scenario,car,other_cars,speed_kmh,angle_deg,from_origin_m,failures,crush_m,health,pieces_lost,"
        "energy_gain_percent,energy_excess_percent,sunk_m,piece_sunk_m,overlap_m,inverted_cells,spikes,duration_s,"
        "still_moving,state_hash\n";
    for (const auto& [number, row] : results.outcomes) {
        const std::string others = fmt::format("{}", fmt::join(std::span(row.cars).subspan(1), " "));
        text += fmt::format("{},{},{},{},{:.1f},{:.1f},{:.0f},{},", number, cell(row.scenario), cell(row.cars.front()),
                            cell(others), row.speed_kmh, row.angle_deg, row.from_origin_m, row.failures());
        text += fmt::format("{:.3f},{:.2f},{},{:.3f},{:.3f},{:.3f},{:.3f},{:.3f},{},{},{:.2f},{},{:#018x}\n",
                            row.crush_m, row.health, row.pieces_lost, row.energy_gain_percent,
                            row.energy_excess_percent, row.sunk_m, row.piece_sunk_m, row.overlap_m, row.inverted_cells,
                            row.spikes, row.duration_s, cell(row.still_moving), row.state_hash);
    }
    return text;
}

} // namespace crumple::sweep
