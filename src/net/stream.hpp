// Messages from the server that must all arrive, in order, over datagrams that may not.
#pragma once

#include "net/packets.hpp"

#include <deque>
#include <map>

namespace crumple::net {

inline constexpr std::size_t message_limit_bytes = std::size_t{32} << 20U;

class StreamWriter {
public:
    void add(std::span<const std::uint8_t> message);
    void acknowledge(const Receipt& receipt);
    // The content of a packet: the oldest segment that seems lost, or else a new one. Empty if none is due.
    std::span<const std::uint8_t> next_segment(double now_s, double round_trip_s);

    std::size_t unsent_bytes() const { return unsent_.size(); }
    std::size_t waiting_bytes() const;

private:
    struct Segment {
        Bytes content; // its number first; empty once it is acknowledged
        double sent_s = 0;
        int tries = 1;
    };

    std::deque<std::uint8_t> unsent_;
    std::deque<Segment> window_;
    std::uint32_t first_ = 0; // the number of the window's first
};

// Both of its actions throw Failure.
class StreamReader {
public:
    void take_segment(std::span<const std::uint8_t> content);
    std::optional<Bytes> next_message();
    Receipt receipt() const;

private:
    std::deque<std::uint8_t> in_order_;
    std::map<std::uint32_t, Bytes> early_;
    std::uint32_t next_ = 0;
};

} // namespace crumple::net
