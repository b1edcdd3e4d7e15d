// The last few things that happened to the player, in words.
#pragma once

#include <crumple/world.hpp>

namespace crumple::sandbox {

struct FeedLine {
    std::string text;
    bool is_damage = false;
    float left_s = 0; // until it goes
    std::string subject;
};

class Feed {
public:
    // It takes the place of any line with the same text, or about the same subject.
    void say(std::string text, bool is_damage = false, std::string subject = {});
    // A crater, or an event of the player's car. One crash makes one line, however many times the car touches.
    void report(const Event& event, const World& world);
    void pass_time(float elapsed_s);

    // Oldest first.
    const std::vector<FeedLine>& lines() const { return lines_; }

private:
    void report_impact(const Event& event, const World& world);

    std::vector<FeedLine> lines_;
    std::optional<Event> crash_;
    std::string crash_text_;
};

} // namespace crumple::sandbox
