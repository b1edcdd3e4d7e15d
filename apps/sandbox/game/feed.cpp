#include "game/feed.hpp"

#include <fmt/format.h>

namespace crumple::sandbox {
namespace {

constexpr std::size_t most_lines = 7;
constexpr float line_life_s = 7;
constexpr float slightest_hit_mps = 2;
constexpr double one_crash_s = 1;

std::string wheel_words(const CarModel& model, int index) {
    const Wheel& wheel = model.wheels[index];
    const char* axle = wheel.axle == 0 ? "Front" : wheel.axle == model.wheels.back().axle ? "Rear" : "Middle";
    return fmt::format("{} {}", axle, wheel.centre_m.x > 0 ? "left" : "right");
}

std::string failure_words(const Event& event, const CarModel& model) {
    switch (event.type) {
        case EventType::steering_bent:
            return "Steering bent";
        case EventType::tyre_punctured:
            return wheel_words(model, event.index) + " tyre punctured";
        case EventType::wheel_jammed:
            return wheel_words(model, event.index) + " wheel jammed";
        case EventType::wheel_lost:
            return wheel_words(model, event.index) + " wheel torn off";
        case EventType::radiator_leaking:
            return "Radiator leaking";
        case EventType::engine_overheating:
            return "Engine overheating";
        case EventType::engine_died:
            return "Engine dead";
        case EventType::lamp_broken:
            return model.lamps[event.index].centre_m.z > 0 ? "Headlamp broken" : "Tail lamp broken";
        default:
            return std::string(name_of(event.type));
    }
}

std::string impact_words(const Event& event, const World& world) {
    const float speed_kmh = event.closing_speed_mps * kmh_per_mps;
    const std::optional<CarView> other = world.view(event.other_car);
    if (!other) return fmt::format("Impact at {:.0f} km/h", speed_kmh);
    if (event.striker == event.car) return fmt::format("You hit the {} at {:.0f} km/h", other->model->name, speed_kmh);
    return fmt::format("The {} hit you at {:.0f} km/h", other->model->name, speed_kmh);
}

} // namespace

void Feed::say(std::string text, bool is_damage) {
    std::erase_if(lines_, [&](const FeedLine& line) { return line.text == text; });
    // A bad crash breaks more things than there are lines, and must not push its own line out.
    if (lines_.size() == most_lines) lines_.erase(lines_.begin() + (lines_.front().text == crash_text_ ? 1 : 0));
    lines_.push_back({std::move(text), is_damage, line_life_s});
}

void Feed::report(const Event& event, const World& world) {
    if (event.type == EventType::impact) {
        report_impact(event, world);
    } else {
        say(failure_words(event, *world.view(event.car)->model), true);
    }
}

void Feed::report_impact(const Event& event, const World& world) {
    if (event.closing_speed_mps < slightest_hit_mps) return;
    if (crash_ && event.time_s - crash_->time_s < one_crash_s && event.other_car == crash_->other_car) {
        if (event.closing_speed_mps <= crash_->closing_speed_mps) return;
        std::erase_if(lines_, [&](const FeedLine& line) { return line.text == crash_text_; });
    }
    crash_ = event;
    crash_text_ = impact_words(event, world);
    say(crash_text_);
}

void Feed::pass_time(float elapsed_s) {
    for (FeedLine& line : lines_) line.left_s -= elapsed_s;
    std::erase_if(lines_, [](const FeedLine& line) { return line.left_s <= 0; });
}

} // namespace crumple::sandbox
