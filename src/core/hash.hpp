#pragma once

#include "core/random.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <type_traits>

namespace crumple {

// A quick 64-bit digest of exact bits. It detects accidents, not forgeries.
class Hasher {
public:
    void add_bytes(std::span<const std::byte> bytes) {
        for (std::size_t at = 0; at < bytes.size(); at += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes.data() + at, std::min<std::size_t>(8, bytes.size() - at));
            digest_ = scramble(digest_ ^ word);
        }
        digest_ = scramble(digest_ + bytes.size());
    }

    // T must have no padding.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void add(const T& value) {
        add_bytes(std::as_bytes(std::span(&value, 1)));
    }

    template <class Range>
    void add_all(const Range& values) {
        add_bytes(std::as_bytes(std::span(values)));
    }

    std::uint64_t digest() const { return digest_; }

private:
    std::uint64_t digest_ = 0x6372756D706C6521ULL;
};

} // namespace crumple
