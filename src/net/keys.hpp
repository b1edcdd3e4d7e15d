// Tags that only the holder of a key can make.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace crumple::net {

using Key = std::array<std::uint64_t, 2>;

// SipHash-2-4.
std::uint64_t tag_of(const Key& key, std::span<const std::uint8_t> bytes);
std::uint64_t tag_of(const Key& key, std::initializer_list<std::uint64_t> words);

// With no seed, from the system's entropy.
Key fresh_key(std::optional<std::uint64_t> seed);
// Slow on purpose, for whoever tries guesses against a handshake that they have overheard.
Key password_key(std::string_view password);

// Each way has its own, so that no datagram can be turned back on its sender.
struct SessionKeys {
    SessionKeys() = default;
    SessionKeys(const Key& password, std::uint64_t nonce, std::uint64_t cookie);

    std::uint64_t proof = 0; // that the client knows the password
    Key to_client{};
    Key to_server{};
};

} // namespace crumple::net
