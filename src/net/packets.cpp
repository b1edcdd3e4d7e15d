#include "net/packets.hpp"

#include <cstring>

namespace crumple::net {
namespace {

constexpr std::uint64_t signature = 0x54454E504D555243ULL; // "CRUMPNET"

} // namespace

Bytes Handshake::encode() const {
    return written([copy = *this](Archive& archive) {
        archive.choice(for_writing(copy.type), PacketType::refusal);
        archive.expect(signature, "");
        archive(for_writing(copy.version), for_writing(copy.nonce), for_writing(copy.cookie), for_writing(copy.word));
    });
}

// Strangers get this far, so nothing is thrown.
std::optional<Handshake> Handshake::decode(std::span<const std::uint8_t> datagram) {
    if (datagram.size() != size_bytes) return std::nullopt;
    Handshake handshake{static_cast<PacketType>(datagram.front())};
    std::uint64_t signed_as = 0;
    Archive(datagram.subspan(1), protocol_version)(signed_as, handshake.version, handshake.nonce, handshake.cookie,
                                                   handshake.word);
    if (signed_as != signature || handshake.type < PacketType::hello || handshake.type > PacketType::refusal)
        return std::nullopt;
    return handshake;
}

Bytes Packet::seal(const Key& key) const {
    Bytes datagram{static_cast<std::uint8_t>(type)};
    datagram.reserve(content.size() + overhead_bytes);
    Archive archive(datagram);
    archive(for_writing(number));
    datagram.insert(datagram.end(), content.begin(), content.end());
    std::uint64_t tag = tag_of(key, datagram);
    archive(tag);
    return datagram;
}

std::optional<Packet> Packet::open(std::span<const std::uint8_t> datagram, const Key& key) {
    if (datagram.size() < overhead_bytes || datagram.size() > datagram_limit_bytes) return std::nullopt;
    std::uint64_t tag = 0;
    const std::span<const std::uint8_t> tagged = datagram.first(datagram.size() - sizeof tag);
    std::memcpy(&tag, datagram.data() + tagged.size(), sizeof tag);
    if (tag != tag_of(key, tagged)) return std::nullopt;
    Packet packet{static_cast<PacketType>(tagged.front())};
    std::memcpy(&packet.number, tagged.data() + 1, sizeof packet.number);
    packet.content = tagged.subspan(1 + sizeof packet.number);
    return packet;
}

void transfer_pedals(Archive& archive, Controls& controls) {
    constexpr float most_gear = 127;
    for (float* pedal : {&controls.throttle, &controls.brake, &controls.handbrake, &controls.clutch})
        transfer_steps<std::uint8_t>(archive, *pedal, 255);
    transfer_steps<std::int8_t>(archive, controls.steer, 127);
    float gear = std::clamp(static_cast<float>(controls.gear), -1.0F, most_gear);
    transfer_steps<std::int8_t>(archive, gear, 1);
    auto switches = static_cast<std::uint8_t>((controls.manual ? 1U : 0U) | (controls.brake_reverses ? 2U : 0U));
    archive.choice(switches, std::uint8_t{3});
    if (!archive.is_reading()) return;
    archive.require(gear >= -1, "there is no such gear");
    controls.steer = std::max(controls.steer, -1.0F);
    controls.gear = static_cast<int>(gear);
    controls.manual = (switches & 1U) != 0;
    controls.brake_reverses = (switches & 2U) != 0;
}

void transfer(Archive& archive, Input& input) {
    archive(input.tick, input.echo_ms, input.has_echo, input.receipt.next);
    std::array<std::uint8_t, window_segments / 8> bits{};
    for (std::size_t bit = 0; bit < window_segments; ++bit) {
        if (input.receipt.later[bit]) bits[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
    }
    archive(bits);
    for (std::size_t bit = 0; archive.is_reading() && bit < window_segments; ++bit)
        input.receipt.later[bit] = (bits[bit / 8] & (1U << (bit % 8))) != 0;
    transfer_pedals(archive, input.controls);
}

} // namespace crumple::net
