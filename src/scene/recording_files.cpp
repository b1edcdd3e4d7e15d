#include <crumple/derby.hpp>
#include <crumple/swap.hpp>
#include <crumple/tools/crash.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace crumple {
namespace {

using OrderedJson = nlohmann::ordered_json;

double rounded(double value) {
    return std::round(value * 1e4) / 1e4 + 0.0;
}

OrderedJson json_of(Vec3 vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

OrderedJson json_of(const CarRecord& car) {
    const Health& health = car.status.health;
    return {{"name", car.after.model->name},
            {"damage", damage_model_names[static_cast<int>(car.status.damage.model)]},
            {"mass_kg", rounded(car.after.model->mass_kg)},
            {"delta_v_kmh", rounded(car.figures.delta_v_mps * kmh_per_mps)},
            {"dynamic_crush_m", rounded(car.figures.dynamic_crush_m)},
            {"residual_crush_m", rounded(car.residual_crush_m)},
            {"deepest_crush_m", rounded(car.deepest_crush_m)},
            {"peak_g", rounded(car.figures.peak_g)},
            {"time_to_stop_ms", rounded(car.figures.time_to_stop_s * 1000)},
            {"restitution", rounded(car.figures.restitution)},
            {"inverted_cells", car.status.inverted_cells},
            {"at_rest", car.status.asleep},
            {"health",
             {{"overall", rounded(health.overall)},
              {"front", rounded(health.sides[0])},
              {"rear", rounded(health.sides[1])},
              {"left", rounded(health.sides[2])},
              {"right", rounded(health.sides[3])},
              {"roof", rounded(health.sides[4])}}}};
}

// What an event's index counts.
const char* index_name(EventType type) {
    switch (type) {
        case EventType::lamp_broken:
            return "lamp";
        case EventType::glass_cracked:
        case EventType::glass_broken:
            return "pane";
        case EventType::latch_opened:
        case EventType::latch_closed:
        case EventType::joint_broken:
            return "joint";
        case EventType::panel_swapped:
            return "panel";
        default:
            return "wheel";
    }
}

OrderedJson json_of(const Event& event, const Recording& recording) {
    const auto index_of = [&](CarId car) {
        return std::ranges::find(recording.cars, car, [](const CarRecord& record) { return record.before.id; }) -
               recording.cars.begin();
    };
    OrderedJson json = {{"t_s", rounded(event.time_s - recording.zero_s)},
                        {"type", name_of(event.type)},
                        {"car", index_of(event.car)},
                        {"point_m", json_of(event.point_m)}};
    if (event.index >= 0) json[index_name(event.type)] = event.index;
    if (event.part >= 0 && event.car)
        json["part"] = recording.cars[index_of(event.car)].before.model->parts[event.part].name;
    if (event.type == EventType::scrape) json["slide_speed_kmh"] = rounded(event.slide_speed_mps * kmh_per_mps);
    if (event.zone) {
        json["zone"] = event.zone.value;
        json["energy_j"] = std::round(event.energy_j);
    }
    if (event.type == EventType::crater) {
        json.erase("car");
        json["slabs"] = event.slabs;
        json["curb_pieces"] = event.curb_pieces;
    }
    if (event.type != EventType::impact) return json;
    json["closing_speed_kmh"] = rounded(event.closing_speed_mps * kmh_per_mps);
    json["energy_j"] = std::round(event.energy_j);
    if (event.other_car) {
        json["other_car"] = index_of(event.other_car);
        json["striker"] = index_of(event.striker);
    }
    return json;
}

OrderedJson json_of(const DerbyState& derby) {
    const std::vector<int> order = standings(derby);
    OrderedJson json = {{"clock_s", rounded(derby.clock_s)},
                        {"winner", derby.phase == DerbyPhase::over ? OrderedJson(order.front()) : OrderedJson()},
                        {"denting_impacts", derby.denting_impacts},
                        {"standings", OrderedJson::array()}};
    for (const int car : order) {
        const DerbyEntrant& entrant = derby.entrants[car];
        OrderedJson row = {{"car", car}, {"score", std::lround(entrant.score)}, {"fate", name_of(entrant.fate)}};
        if (entrant.fate != DerbyFate::running) row["out_at_s"] = rounded(entrant.out_at_s);
        json["standings"].push_back(std::move(row));
    }
    return json;
}

std::string trace_csv(const Recording& recording) {
    std::string csv = "t_s,car,x,y,z,vx,vy,vz\n";
    for (std::size_t car = 0; car < recording.cars.size(); ++car) {
        for (const auto& [time_s, position_m, velocity_mps] : recording.cars[car].trace) {
            if (time_s < recording.zero_s - lattice_step_s / 4) continue;
            fmt::format_to(std::back_inserter(csv), "{:.7f},{},{:.5f},{:.5f},{:.5f},{:.5f},{:.5f},{:.5f}\n",
                           std::max(time_s - recording.zero_s, 0.0), car, position_m.x, position_m.y, position_m.z,
                           velocity_mps.x, velocity_mps.y, velocity_mps.z);
        }
    }
    return csv;
}

Result<Bytes> glb_of(const CarView& car) {
    const Result<Model> model = car_as_model(car);
    return model ? encode_glb(*model) : model.error();
}

} // namespace

std::string report_json(const Recording& recording) {
    OrderedJson report = {{"test", recording.test},
                          {"speed_kmh", std::round(recording.speed_kmh * 1000.0) / 1000},
                          {"state_hash", fmt::format("{:016x}", recording.state_hash)},
                          {"cars", OrderedJson::array()},
                          {"events", OrderedJson::array()}};
    for (const CarRecord& car : recording.cars) report["cars"].push_back(json_of(car));
    for (const Event& event : recording.events) report["events"].push_back(json_of(event, recording));
    if (recording.derby) report["derby"] = json_of(*recording.derby);
    return report.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

Status write_recording(const Recording& recording, const std::filesystem::path& folder) {
    // Everything that can fail for another reason than the disk comes before the first write.
    const Result<Bytes> before = glb_of(recording.cars[0].before);
    if (!before) return before.error();
    const Result<Bytes> after = glb_of(recording.cars[0].after);
    if (!after) return after.error();
    const std::string trace = trace_csv(recording);
    const std::string report = report_json(recording);
    const auto text_of = [](const Bytes& bytes) {
        return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    const std::array<std::pair<std::filesystem::path, std::string_view>, 4> files = {
        {{folder / "before.glb", text_of(*before)},
         {folder / "after.glb", text_of(*after)},
         {folder / "trace.csv", trace},
         {folder / "report.json", report}}};
    for (const auto& [path, content] : files) {
        std::error_code ignored;
        if (std::filesystem::is_directory(path, ignored))
            return Error{"cannot write " + path.string() + ": it is a folder"};
    }
    for (const auto& [path, content] : files) {
        if (Status written = write_file(path, content); !written) return written;
    }
    return {};
}

} // namespace crumple
