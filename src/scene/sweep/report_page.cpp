#include "scene/sweep/plan.hpp"
#include "scene/sweep/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace crumple::sweep {
namespace {

using Rows = std::vector<const Outcome*>;

constexpr std::size_t most_listed_failures = 200;
// The plotted area of each picture, in its own units.
constexpr float plot_left = 44;
constexpr float plot_top = 10;
constexpr float plot_width = 290;
constexpr float plot_height = 170;

constexpr std::string_view style = R"(<style>
body { font: 15px/1.4 system-ui, sans-serif; color: #1c2128; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.5em } h2 { font-size: 1.15em; margin-top: 2em }
.table { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2em .7em; border-bottom: 1px solid #d8dde3; text-align: right } .words td, .words th, th:first-child { text-align: left }
.bad { color: #c2321e; font-weight: 600 } .none { color: #8a939e }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 1em }
figure { margin: 0 } figcaption { font-weight: 600 } svg { font-size: 11px; fill: #57606a } path { fill: none }
.grid { stroke: #e4e8ec } .limit { stroke: #c2321e; stroke-dasharray: 4 3 }
.passed, .failed { stroke-linecap: round; stroke-width: 3.5 } .passed { stroke: #2f6fb5; opacity: .6 } .failed { stroke: #d9480f }
</style>)";

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
        safe += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return safe;
}

struct Quantity {
    std::string label;
    float Outcome::* value;
    float limit = 0; // none if 0
};

// From 0 to a round number, in steps of 1, 2 or 5 times a power of ten.
struct Axis {
    Axis(const Rows& rows, const Quantity& quantity) {
        float most = std::max(quantity.limit * 1.1F, 0.01F);
        for (const Outcome* row : rows) most = std::max(most, std::min(row->*quantity.value, 1e9F));
        for (int turn = 0; most > 5 * step; ++turn) step *= turn % 3 == 1 ? 2.5 : 2;
        steps = static_cast<int>(std::ceil(most / step - 1e-4));
    }
    double share(double value) const { return std::clamp(value / (step * steps), 0.0, 1.0); }

    double step = 0.001;
    int steps = 1;
};

template <class IsMarked>
std::string scatter(std::string_view title, const Rows& rows, const Quantity& across, const Quantity& upward,
                    const IsMarked& is_marked) {
    const Axis x_axis(rows, across);
    const Axis y_axis(rows, upward);
    const auto x_of = [&](double value) { return std::lround(plot_left + plot_width * x_axis.share(value)); };
    const auto y_of = [&](double value) { return std::lround(plot_top + plot_height * (1 - y_axis.share(value))); };
    std::string svg = fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 350 216" role="img" aria-label="{0}">)", title);
    for (int step = 0; step <= x_axis.steps; ++step) {
        svg += fmt::format(
            R"(<path class="grid" d="M{0} {1}v{2}"/><text x="{0}" y="194" text-anchor="middle">{3:g}</text>)",
            x_of(step * x_axis.step), plot_top, plot_height, step * x_axis.step);
    }
    for (int step = 0; step <= y_axis.steps; ++step) {
        svg += fmt::format(
            R"(<path class="grid" d="M{0} {1}h{2}"/><text x="40" y="{1}" dy="4" text-anchor="end">{3:g}</text>)",
            plot_left, y_of(step * y_axis.step), plot_width, step * y_axis.step);
    }
    svg += fmt::format(
        R"svg(<text x="189" y="211" text-anchor="middle">{}</text><text transform="rotate(-90)" x="-95" y="10" text-anchor="middle">{}</text>)svg",
        across.label, upward.label);
    if (upward.limit > 0)
        svg += fmt::format(R"(<path class="limit" d="M{} {}h{}"/>)", plot_left, y_of(upward.limit), plot_width);
    for (const bool marked : {false, true}) {
        // One dot for each place, so that the page stays small however many crashes there are.
        std::set<std::pair<long, long>> dots;
        for (const Outcome* row : rows) {
            if (is_marked(*row) == marked) dots.emplace(x_of(row->*across.value), y_of(row->*upward.value));
        }
        svg += fmt::format(R"(<path class="{}" d=")", marked ? "failed" : "passed");
        for (const auto& [x, y] : dots) svg += fmt::format("M{} {}h0", x, y);
        svg += R"("/>)";
    }
    return svg + "</svg></figure>\n";
}

bool has_failed(const Outcome& row) {
    return !row.failures().empty();
}

std::string count_cell(std::ptrdiff_t count) {
    return fmt::format(R"(<td class="{}">{}</td>)", count > 0 ? "bad" : "none", count);
}

std::string tally_row(std::string_view name, const Rows& rows) {
    std::string html = fmt::format("<tr><th>{}</th><td>{}</td>", escaped(name), rows.size());
    html += count_cell(std::ranges::count_if(rows, [](const Outcome* row) { return has_failed(*row); }));
    for (std::size_t check = 0; check < check_names.size(); ++check) {
        html += count_cell(
            std::ranges::count_if(rows, [&](const Outcome* row) { return row->fails(static_cast<Check>(check)); }));
    }
    return html + "</tr>\n";
}

std::string tally_table(std::string_view heading, const std::map<std::string, Rows>& groups, const Rows& all) {
    std::string html = fmt::format(
        R"(<h2>Failures by {0}</h2><div class="table"><table><tr><th>{0}</th><th>crashes</th><th>failed</th><th>{1}</th></tr>)",
        heading, fmt::join(check_names, "</th><th>"));
    for (const auto& [name, rows] : groups) html += tally_row(name, rows);
    return html + tally_row("all", all) + "</table></div>\n";
}

std::string check_plots(const Rows& all) {
    const Quantity speed{"speed, km/h", &Outcome::speed_kmh};
    const auto against_limit = [&](std::string_view title, const Quantity& quantity) {
        return scatter(title, all, speed, quantity,
                       [&](const Outcome& row) { return row.*quantity.value > quantity.limit; });
    };
    return R"(<h2>Checks</h2><p>Each dot is a crash. Orange ones fail the plot's check, whose limit is dashed.</p><div class="plots">)" +
           against_limit("Energy gained", {"% of the first", &Outcome::energy_gain_percent, most_energy_gain_percent}) +
           against_limit("Car into prop", {"depth, m", &Outcome::sunk_m, deepest_sinking_m}) +
           against_limit("Car into car", {"depth, m", &Outcome::overlap_m, deepest_overlap_m}) +
           against_limit("Loose piece into prop", {"depth, m", &Outcome::piece_sunk_m, deepest_sinking_m}) +
           scatter("Time to rest", all, speed, {"simulated s", &Outcome::duration_s},
                   [](const Outcome& row) { return row.fails(Check::rest); }) +
           scatter("Cost", all, speed, {"CPU s", &Outcome::cpu_s}, [](const Outcome&) { return false; }) + "</div>\n";
}

std::string crush_plots(const std::map<std::string, Rows>& by_scenario) {
    std::string html = R"(<h2>Deepest crush</h2><p>Orange crashes fail some check.</p><div class="plots">)";
    for (std::size_t scenario = 0; scenario < scenario_names.size(); ++scenario) {
        const auto rows = by_scenario.find(std::string(scenario_names[scenario]));
        if (rows == by_scenario.end()) continue;
        const Quantity across = has_speed(static_cast<Scenario>(scenario))
                                    ? Quantity{"speed, km/h", &Outcome::speed_kmh}
                                    : Quantity{"angle, degrees", &Outcome::angle_deg};
        html += scatter(rows->first, rows->second, across, {"crush, m", &Outcome::crush_m}, has_failed);
    }
    return html + "</div>\n";
}

std::string failure_list(Rows rows) {
    std::erase_if(rows, [](const Outcome* row) { return !has_failed(*row); });
    if (rows.empty()) return "";
    std::string html =
        fmt::format("<h2>{} failed crashes</h2>", rows.size() > most_listed_failures ? "The first" : "All");
    html +=
        R"(<p>Add <code>--only NUMBER</code> to the sweep's command to look into one.</p><div class="table"><table class="words">)"
        "<tr><th>number</th><th>scenario</th><th>cars</th><th>km/h</th><th>fails</th></tr>\n";
    for (const Outcome* row : std::span(rows).first(std::min(rows.size(), most_listed_failures))) {
        html += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td><td>{:.0f}</td><td>{}</td></tr>\n", row->number,
                            escaped(row->scenario), escaped(fmt::format("{}", fmt::join(row->cars, ", "))),
                            row->speed_kmh, row->failures());
    }
    return html + "</table></div>\n";
}

} // namespace

std::string results_page(const Results& results) {
    Rows all;
    std::map<std::string, Rows> by_scenario;
    std::map<std::string, Rows> by_car;
    double cpu_s = 0;
    for (const auto& [number, row] : results.outcomes) {
        all.push_back(&row);
        by_scenario[row.scenario].push_back(&row);
        by_car[row.cars.front()].push_back(&row);
        cpu_s += row.cpu_s;
    }
    const SweepTally tally = results.tally();
    return fmt::format(
               R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{0}</title>{1}
<h1>{0}</h1><p>{2} of {3} crashes have run, in {4:.0f} s of CPU time, and {5} failed a check.</p>)",
               escaped(results.title), style, tally.done, tally.planned, cpu_s, tally.failed) +
           tally_table("scenario", by_scenario, all) + check_plots(all) + crush_plots(by_scenario) +
           tally_table("car", by_car, all) + failure_list(all) + "</html>\n";
}

} // namespace crumple::sweep
