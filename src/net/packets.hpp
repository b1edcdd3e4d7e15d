// The datagrams of the protocol, which docs/multiplayer.md lays out.
#pragma once

#include "core/archive.hpp"
#include "net/keys.hpp"

#include <crumple/replication.hpp>

#include <algorithm>
#include <bitset>

namespace crumple::net {

enum class PacketType : std::uint8_t { hello = 1, challenge, join, refusal, input, poses, segment, goodbye };
enum class Refusal : std::uint8_t { version, password, full };

// Every step of a handshake has this form, so no reply is larger than what asked for it.
struct Handshake {
    static constexpr std::size_t size_bytes = 34;

    PacketType type = PacketType::hello;
    std::uint8_t version = protocol_version;
    std::uint64_t nonce = 0;  // the client's choice
    std::uint64_t cookie = 0; // the server's
    std::uint64_t word = 0;   // the proof of a join, or the reason for a refusal

    Bytes encode() const;
    static std::optional<Handshake> decode(std::span<const std::uint8_t> datagram);
};

// What follows a handshake.
struct Packet {
    static constexpr std::size_t overhead_bytes = 13;
    static constexpr std::size_t room_bytes = datagram_limit_bytes - overhead_bytes;

    PacketType type = PacketType::input;
    std::uint32_t number = 0; // counts from 1
    std::span<const std::uint8_t> content;

    Bytes seal(const Key& key) const;
    // Nothing unless the tag is right.
    static std::optional<Packet> open(std::span<const std::uint8_t> datagram, const Key& key);
};

// A goodbye is never acknowledged, so it is said several times.
inline constexpr int goodbye_copies = 4;
inline constexpr std::uint32_t window_segments = 128;

struct Receipt {
    std::uint32_t next = 0;             // all segments before it have come
    std::bitset<window_segments> later; // bit n is segment `next + n`
};

// All that a client ever tells the server. It names no car, so it can drive none but its own.
struct Input {
    std::uint32_t tick = 0;    // of the client's world
    std::uint16_t echo_ms = 0; // the newest stamp that it has seen, plus the time since
    bool has_echo = false;
    Receipt receipt;
    Controls controls;
};

void transfer(Archive& archive, Input& input);
// In seven bytes.
void transfer_pedals(Archive& archive, Controls& controls);

// As a whole number of steps, and clamped to what the type holds.
template <class Integer>
void transfer_steps(Archive& archive, float& value, float steps_per_unit) {
    constexpr auto most = static_cast<float>(std::numeric_limits<Integer>::max());
    constexpr auto least = static_cast<float>(std::numeric_limits<Integer>::min());
    auto steps =
        static_cast<Integer>(std::isnan(value) ? 0 : std::clamp(std::round(value * steps_per_unit), least, most));
    archive(steps);
    if (archive.is_reading()) value = static_cast<float>(steps) / steps_per_unit;
}

inline void transfer_steps(Archive& archive, Vec3& value, float steps_per_unit) {
    for (int axis = 0; axis < 3; ++axis) transfer_steps<std::int16_t>(archive, value[axis], steps_per_unit);
}

inline std::uint16_t stamp_ms(double time_s) {
    return static_cast<std::uint16_t>(static_cast<std::int64_t>(std::fmod(time_s * 1000, 65536.0)));
}

template <class Write>
Bytes written(const Write& write) {
    Bytes bytes;
    Archive archive(bytes);
    write(archive);
    return bytes;
}

template <class Value>
Bytes encoded(const Value& value) {
    return written([&](Archive& archive) { archive(for_writing(value)); });
}

// Throws Failure.
template <class Value>
Value decoded(std::span<const std::uint8_t> bytes) {
    Archive archive(bytes, protocol_version);
    Value value{};
    archive(value);
    archive.require_end();
    return value;
}

// A credit that refills at a steady rate. It may be overdrawn.
class Allowance {
public:
    Allowance(double per_s, double most) : per_s_(per_s), most_(most), left_(most) {}

    bool has_credit(double now_s) {
        if (filled_s_) left_ = std::min(left_ + std::max(now_s - *filled_s_, 0.0) * per_s_, most_);
        filled_s_ = now_s;
        return left_ >= 1;
    }
    void spend(double amount) { left_ -= amount; }
    // The same, but never so as to owe more than it can hold.
    void spend_some(double amount) { left_ = std::max(left_ - amount, std::min(left_, -most_)); }
    bool take_one(double now_s) {
        if (!has_credit(now_s)) return false;
        spend(1);
        return true;
    }

private:
    double per_s_;
    double most_;
    double left_;
    std::optional<double> filled_s_;
};

} // namespace crumple::net
