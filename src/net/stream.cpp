#include "net/stream.hpp"

namespace crumple::net {
namespace {

constexpr std::size_t length_bytes = 4;
// A client acknowledges only so often, and jitter is not loss.
constexpr double grace_s = 0.08;
// Random loss is soon made good, but a link that keeps losing is given room.
constexpr int hasty_tries = 3;
constexpr int most_patience = 8;

} // namespace

void StreamWriter::add(std::span<const std::uint8_t> message) {
    const Bytes length = encoded(static_cast<std::uint32_t>(message.size()));
    unsent_.insert(unsent_.end(), length.begin(), length.end());
    unsent_.insert(unsent_.end(), message.begin(), message.end());
}

void StreamWriter::acknowledge(const Receipt& receipt) {
    for (std::uint32_t index = 0; index < window_.size(); ++index) {
        const std::uint32_t number = first_ + index;
        const bool has_come =
            number < receipt.next || (number - receipt.next < window_segments && receipt.later[number - receipt.next]);
        if (has_come) window_[index].content.clear();
    }
    for (; !window_.empty() && window_.front().content.empty(); ++first_) window_.pop_front();
}

std::span<const std::uint8_t> StreamWriter::next_segment(double now_s, double round_trip_s) {
    for (Segment& segment : window_) {
        const int patience = std::clamp(segment.tries - hasty_tries + 1, 1, most_patience);
        if (segment.content.empty() || now_s - segment.sent_s < patience * (1.2 * round_trip_s + grace_s)) continue;
        segment.sent_s = now_s;
        segment.tries = std::min(segment.tries + 1, hasty_tries + most_patience);
        return segment.content;
    }
    if (unsent_.empty() || window_.size() == window_segments) return {};
    Bytes content = encoded(static_cast<std::uint32_t>(first_ + window_.size()));
    const auto end =
        unsent_.begin() + static_cast<std::ptrdiff_t>(std::min(unsent_.size(), Packet::room_bytes - content.size()));
    content.insert(content.end(), unsent_.begin(), end);
    unsent_.erase(unsent_.begin(), end);
    window_.push_back({std::move(content), now_s});
    return window_.back().content;
}

std::size_t StreamWriter::waiting_bytes() const {
    std::size_t bytes = unsent_.size();
    for (const Segment& segment : window_) bytes += segment.content.size();
    return bytes;
}

void StreamReader::take_segment(std::span<const std::uint8_t> content) {
    Archive archive(content, protocol_version);
    std::uint32_t number = 0;
    archive(number);
    if (number < next_) return;
    archive.require(number - next_ < window_segments, "a segment is outside the window");
    early_.try_emplace(number, archive.rest().begin(), archive.rest().end());
    for (; !early_.empty() && early_.begin()->first == next_; ++next_) {
        in_order_.insert(in_order_.end(), early_.begin()->second.begin(), early_.begin()->second.end());
        early_.erase(early_.begin());
    }
}

std::optional<Bytes> StreamReader::next_message() {
    if (in_order_.size() < length_bytes) return std::nullopt;
    std::size_t length = 0;
    for (std::size_t at = 0; at < length_bytes; ++at) length |= std::size_t{in_order_[at]} << (8 * at);
    if (length > message_limit_bytes) throw Failure("a message is over 32 MB");
    if (in_order_.size() < length_bytes + length) return std::nullopt;
    const auto start = in_order_.begin() + length_bytes;
    const auto end = start + static_cast<std::ptrdiff_t>(length);
    Bytes message(start, end);
    in_order_.erase(in_order_.begin(), end);
    return message;
}

Receipt StreamReader::receipt() const {
    Receipt receipt{next_};
    for (const auto& [number, content] : early_) receipt.later[number - next_] = true;
    return receipt;
}

} // namespace crumple::net
