#include "recording_output.hpp"

#include <crumple/derby.hpp>
#include <crumple/tools/pictures.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple::cli {
namespace {

std::vector<std::string> figure_lines(const CarRecord& car) {
    const CrashFigures& figures = car.figures;
    return {fmt::format("Mass: {:.0f} kg", car.after.model->mass_kg),
            fmt::format("Delta-V: {:.1f} km/h", figures.delta_v_mps * kmh_per_mps),
            fmt::format("Dynamic crush: {:.2f} m", figures.dynamic_crush_m),
            fmt::format("Residual crush: {:.2f} m", car.residual_crush_m),
            fmt::format("Peak: {:.1f} g", figures.peak_g),
            fmt::format("Time to stop: {:.0f} ms", figures.time_to_stop_s * 1000),
            fmt::format("Restitution: {:.2f}", figures.restitution)};
}

std::vector<std::string> derby_lines(const Recording& recording, std::size_t most_places) {
    const DerbyState& derby = *recording.derby;
    const std::vector<int> order = standings(derby);
    const auto name_of_car = [&](int car) {
        return fmt::format("#{} {}", car + 1, recording.cars[car].after.model->name);
    };
    std::vector<std::string> lines = {
        fmt::format("{}: {}", derby.phase == DerbyPhase::over ? "Winner" : "In the lead", name_of_car(order.front())),
        fmt::format("Running after {:.0f} s: {} of {}", std::max(derby.clock_s, 0.0F), derby.running, order.size()),
        fmt::format("Denting impacts: {}", derby.denting_impacts)};
    for (std::size_t place = 0; place < std::min(order.size(), most_places); ++place) {
        const DerbyEntrant& entrant = derby.entrants[order[place]];
        std::string fate(name_of(entrant.fate));
        std::ranges::replace(fate, '_', ' ');
        lines.push_back(fmt::format("{}. {}: {:.0f} points", place + 1, name_of_car(order[place]), entrant.score));
        if (entrant.fate != DerbyFate::running) lines.back() += fmt::format(", {} at {:.0f} s", fate, entrant.out_at_s);
    }
    return lines;
}

std::vector<std::string> summary_lines(const Recording& recording, std::size_t most_places) {
    return recording.derby ? derby_lines(recording, most_places) : figure_lines(recording.cars[0]);
}

std::string caption_for(double time_s) {
    return std::abs(time_s) < 1 ? fmt::format("{:.0f} ms", time_s * 1000) : fmt::format("{:.1f} s", time_s);
}

CrashSheet sheet_of(const Recording& recording) {
    const CarRecord& car = recording.cars[0];
    CrashSheet sheet{.title = recording.title, .figures = summary_lines(recording, 0)};
    for (const Frame& frame : recording.frames)
        sheet.moments.push_back({frame, caption_for(frame.time_s - recording.zero_s)});
    // A landing is seen from the side, like the motion that led to it.
    if (car.first_impact && std::abs(car.first_impact->normal.y) < 0.7F)
        sheet.hit_direction = -car.first_impact->normal;
    for (const Vec2 sample : car.figures.pulse) sheet.pulse.push_back({sample.x, sample.y});
    return sheet;
}

Status write_png(const Image& image, const std::filesystem::path& file) {
    const Result<Bytes> png = encode_png(image);
    return png ? write_file(file, *png) : png.error();
}

} // namespace

Status deliver(const Recording& recording, const OutputOptions& options, const AnimationRecorder* animation) {
    const Result<Bytes> animated = animation != nullptr ? animation->encode(recording.title) : Bytes();
    if (!animated) return animated.error();
    const std::filesystem::path folder = options.folder;
    if (Status written = write_recording(recording, folder); !written) return written;
    std::string files = "report.json, trace.csv, before.glb and after.glb";
    // An earlier run's picture or animation would pass for this one's.
    std::error_code ignored;
    std::filesystem::remove(folder / "crash.png", ignored);
    std::filesystem::remove(folder / "craters.png", ignored);
    if (animation == nullptr) {
        std::filesystem::remove(folder / "animation.glb", ignored);
    } else {
        if (Status written = write_file(folder / "animation.glb", *animated); !written) return written;
        files.insert(0, "animation.glb, ");
    }
    if (!options.no_images) {
        if (const Result<Image> sheet = draw_crash_sheet(sheet_of(recording))) {
            if (Status written = write_png(*sheet, folder / "crash.png"); !written) return written;
            files += fmt::format("; the pictures are in {}", (folder / "crash.png").string());
            if (std::ranges::count(recording.events, EventType::crater, &Event::type) > 0) {
                const Result<Image> craters = draw_crater_sheet(recording.title, recording.frames.back());
                if (Status written = craters ? write_png(*craters, folder / "craters.png") : craters.error(); !written)
                    return written;
                files += " and craters.png";
            }
        } else {
            fmt::print(stderr, "crumple: there are no pictures: {}\n", sheet.error().message);
        }
    }
    if (options.json) {
        fmt::print("{}", report_json(recording));
        return {};
    }
    fmt::print("{}\n", recording.title);
    constexpr std::size_t printed_places = 30;
    for (const std::string& line : summary_lines(recording, printed_places)) fmt::print("  {}\n", line);
    fmt::print("{} holds {}\n", folder.string(), files);
    return {};
}

} // namespace crumple::cli
