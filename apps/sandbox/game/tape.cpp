#include "game/tape.hpp"

#include "game/frame_bytes.hpp"
#include "game/interpolation.hpp"

#include <algorithm>

namespace crumple::sandbox {

void Tape::charge(Moment& moment, std::size_t bytes) {
    moment.bytes += bytes;
    bytes_ += bytes;
}

// What several ticks share is charged to the last of them, since that is the one with which it is freed.
void Tape::record(Frame frame, std::span<const Event> events, sound::Readings readings) {
    Moment moment{std::move(frame), {}, {events.begin(), events.end()}, std::move(readings)};
    Moment* last = moments_.empty() ? nullptr : &moments_.back();
    std::span<const Nodes> unmatched = last != nullptr ? last->nodes : std::span<const Nodes>();
    for (std::size_t index = 0; index < moment.frame.cars.size(); ++index) {
        const std::size_t count = unmatched.empty() ? 0 : 1 + last->frame.cars[index].parts.size();
        const auto keep = [&](std::vector<Vec3> nodes_m, std::size_t place) {
            const Nodes before = place < count ? unmatched[place] : nullptr;
            const bool is_same = before ? *before == nodes_m : nodes_m.empty();
            if (is_same) {
                moment.nodes.push_back(before);
                return;
            }
            const auto kept = std::make_shared<std::vector<Vec3>>();
            kept->swap(nodes_m);
            moment.nodes.emplace_back(kept);
        };
        CarView& car = moment.frame.cars[index];
        keep(std::move(car.nodes_m), 0);
        for (std::size_t part = 0; part < car.parts.size(); ++part) keep(std::move(car.parts[part].nodes_m), part + 1);
        unmatched = unmatched.subspan(count);
    }
    if (last != nullptr) {
        charge(*last, replaced_bytes(last->frame, moment.frame));
        std::vector<const void*> kept(moment.nodes.size());
        std::ranges::transform(moment.nodes, kept.begin(), [](const Nodes& nodes) { return nodes.get(); });
        std::ranges::sort(kept);
        for (const Nodes& nodes : last->nodes) {
            if (nodes && !std::ranges::binary_search(kept, static_cast<const void*>(nodes.get())))
                charge(*last, bytes_in(*nodes));
        }
    }
    charge(moment, sizeof(Moment) + own_bytes(moment.frame) + bytes_in(moment.nodes) + bytes_in(moment.events) +
                       bytes_in(moment.readings.engines) + bytes_in(moment.readings.scrapes));
    moments_.push_back(std::move(moment));
    while (moments_.size() > 2 && (bytes_ > limits_.bytes || end_s() - start_s() > limits_.length_s)) {
        bytes_ -= moments_.front().bytes;
        moments_.pop_front();
    }
}

Frame Tape::whole_frame(const Moment& moment) {
    Frame frame = moment.frame;
    auto next = moment.nodes.begin();
    const auto restore = [&](std::vector<Vec3>& nodes_m) {
        if (const Nodes& kept = *next++) nodes_m = *kept;
    };
    for (CarView& car : frame.cars) {
        restore(car.nodes_m);
        for (PartView& part : car.parts) restore(part.nodes_m);
    }
    return frame;
}

// Of the first tick that ended then or later.
std::size_t Tape::index_at(double time_s) const {
    const auto time_of = [](const Moment& moment) { return moment.frame.time_s; };
    return std::ranges::lower_bound(moments_.begin(), moments_.end() - 1, time_s, {}, time_of) - moments_.begin();
}

Frame Tape::frame_at(double time_s) const {
    const std::size_t index = index_at(time_s);
    if (index == 0) return whole_frame(moments_.front());
    const Frame earlier = whole_frame(moments_[index - 1]);
    const double share = (time_s - earlier.time_s) / (moments_[index].frame.time_s - earlier.time_s);
    return blend(earlier, whole_frame(moments_[index]), static_cast<float>(share));
}

std::vector<Event> Tape::events_between(double from_s, double to_s) const {
    std::vector<Event> events;
    for (std::size_t index = index_at(from_s); index < moments_.size(); ++index) {
        const Moment& moment = moments_[index];
        if (moment.frame.time_s > to_s) break;
        if (moment.frame.time_s > from_s) events.insert(events.end(), moment.events.begin(), moment.events.end());
    }
    return events;
}

} // namespace crumple::sandbox
