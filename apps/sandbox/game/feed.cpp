#include "game/feed.hpp"

#include "game/words.hpp"

#include <crumple/zones.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr std::size_t most_lines = 10;
constexpr float line_life_s = 7;
constexpr float slightest_hit_mps = 2;
constexpr double one_crash_s = 1;

// What happened, and to what. The worse news about one thing takes the place of the milder.
struct News {
    std::string subject;
    std::string fate;
};

std::string zone_name(const Event& event, const World& world) {
    const std::span<const Zone> zones = zones_of(world, event.car);
    const auto zone = std::ranges::find(zones, event.zone, &Zone::id);
    const HitZone* counter = zone != zones.end() ? std::get_if<HitZone>(&zone->def) : nullptr;
    return counter != nullptr && !counter->name.empty() ? fmt::format("Zone \"{}\"", counter->name) : "A hit zone";
}

// Nothing for what comes too often to read, or is plain to see.
std::optional<News> news_of(const Event& event, const World& world, const CarModel& model) {
    switch (event.type) {
        case EventType::steering_bent:
            return News{"Steering", "bent"};
        case EventType::tyre_punctured:
            return News{corner_words(model, event.index), "tyre punctured"};
        case EventType::wheel_jammed:
            return News{corner_words(model, event.index), "wheel jammed"};
        case EventType::wheel_lost:
            return News{corner_words(model, event.index), "wheel torn off"};
        case EventType::radiator_leaking:
            return News{"Radiator", "leaking"};
        case EventType::engine_overheating:
            return News{"Engine", "overheating"};
        case EventType::engine_died:
            return News{"Engine", "dead"};
        case EventType::lamp_broken:
            return News{model.lamps[event.index].centre_m.z > 0 ? "Headlamp" : "Tail lamp", "broken"};
        case EventType::latch_opened:
            return News{part_words(model, event.part), "unlatched"};
        case EventType::joint_broken:
            if (model.parts[event.part].joints[event.index].kind != JointKind::hinge) return std::nullopt;
            return News{part_words(model, event.part), "hinge broken"};
        case EventType::part_detached:
            return News{part_words(model, event.part), "came off"};
        case EventType::glass_cracked:
            return News{pane_words(model, event.index), "cracked"};
        case EventType::glass_broken:
            return News{pane_words(model, event.index), "shattered"};
        case EventType::zone_threshold:
            return News{zone_name(event, world), "reached its threshold"};
        default:
            return std::nullopt;
    }
}

std::string crater_words(const Event& event) {
    const auto count = [](int pieces, const char* one, const char* many) {
        return fmt::format("{} {}", pieces, pieces == 1 ? one : many);
    };
    std::string words = "Crater";
    if (event.slabs > 0) words += ": " + count(event.slabs, "slab", "slabs");
    if (event.curb_pieces > 0)
        words += (event.slabs > 0 ? " and " : ": ") + count(event.curb_pieces, "length of curb", "lengths of curb");
    return words;
}

std::string impact_words(const Event& event, const World& world) {
    if (!event.other_body) return "Hit with " + energy_words(event.energy_j);
    const float speed_kmh = event.closing_speed_mps * kmh_per_mps;
    const std::optional<CarView> other = world.view(event.other_car);
    if (!other) return fmt::format("Impact at {:.0f} km/h", speed_kmh);
    if (event.striker == event.car) return fmt::format("You hit the {} at {:.0f} km/h", other->model->name, speed_kmh);
    return fmt::format("The {} hit you at {:.0f} km/h", other->model->name, speed_kmh);
}

} // namespace

void Feed::say(std::string text, bool is_damage, std::string subject) {
    std::erase_if(lines_, [&](const FeedLine& line) {
        return line.text == text || (!subject.empty() && line.subject == subject);
    });
    // A bad crash breaks more things than there are lines, and must not push its own line out.
    if (lines_.size() == most_lines) lines_.erase(lines_.begin() + (lines_.front().text == crash_text_ ? 1 : 0));
    lines_.push_back({std::move(text), is_damage, line_life_s, std::move(subject)});
}

void Feed::report(const Event& event, const World& world) {
    if (event.is_old) return;
    if (event.type == EventType::crater) say(crater_words(event));
    const std::optional<CarView> car = world.view(event.car);
    if (!car) return;
    if (event.type == EventType::impact) {
        report_impact(event, world);
    } else if (const std::optional<News> news = news_of(event, world, *car->model)) {
        say(news->subject + " " + news->fate, true, news->subject);
    }
}

void Feed::report_impact(const Event& event, const World& world) {
    if (event.other_body && event.closing_speed_mps < slightest_hit_mps) return;
    if (crash_ && event.time_s - crash_->time_s < one_crash_s && event.other_car == crash_->other_car) {
        if (event.energy_j <= crash_->energy_j) return;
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
