#include "net/keys.hpp"

#include "core/random.hpp"

#include <bit>
#include <cstring>
#include <random>

namespace crumple::net {
namespace {

class Sip {
public:
    explicit Sip(const Key& key)
        : v_{key[0] ^ 0x736F6D6570736575ULL, key[1] ^ 0x646F72616E646F6DULL, key[0] ^ 0x6C7967656E657261ULL,
             key[1] ^ 0x7465646279746573ULL} {}

    void add(std::uint64_t word) {
        v_[3] ^= word;
        mix(2);
        v_[0] ^= word;
    }

    std::uint64_t finish() {
        v_[2] ^= 0xFFU;
        mix(4);
        return v_[0] ^ v_[1] ^ v_[2] ^ v_[3];
    }

private:
    void mix(int rounds) {
        for (; rounds > 0; --rounds) {
            v_[0] += v_[1];
            v_[1] = std::rotl(v_[1], 13) ^ v_[0];
            v_[0] = std::rotl(v_[0], 32);
            v_[2] += v_[3];
            v_[3] = std::rotl(v_[3], 16) ^ v_[2];
            v_[0] += v_[3];
            v_[3] = std::rotl(v_[3], 21) ^ v_[0];
            v_[2] += v_[1];
            v_[1] = std::rotl(v_[1], 17) ^ v_[2];
            v_[2] = std::rotl(v_[2], 32);
        }
    }

    std::array<std::uint64_t, 4> v_;
};

} // namespace

std::uint64_t tag_of(const Key& key, std::span<const std::uint8_t> bytes) {
    Sip sip(key);
    std::uint64_t last = static_cast<std::uint64_t>(bytes.size()) << 56U;
    for (; bytes.size() >= sizeof last; bytes = bytes.subspan(sizeof last)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        sip.add(word);
    }
    for (std::size_t at = 0; at < bytes.size(); ++at) last |= std::uint64_t{bytes[at]} << (8 * at);
    sip.add(last);
    return sip.finish();
}

std::uint64_t tag_of(const Key& key, std::initializer_list<std::uint64_t> words) {
    return tag_of(key, {reinterpret_cast<const std::uint8_t*>(words.begin()), words.size() * sizeof(std::uint64_t)});
}

Key fresh_key(std::optional<std::uint64_t> seed) {
    if (seed) return {scramble(*seed + 1), scramble(~*seed)};
    std::random_device device;
    Key key{};
    for (int part = 0; part < 4; ++part) key[part / 2] = key[part / 2] << 32U | device();
    return key;
}

Key password_key(std::string_view password) {
    constexpr int rounds = 1 << 16;
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(password.data()), password.size());
    Key key{tag_of({0, 1}, bytes), tag_of({0, 2}, bytes)};
    for (int round = 0; round < rounds && !password.empty(); ++round) key = {key[1], tag_of(key, {key[0]})};
    return key;
}

SessionKeys::SessionKeys(const Key& password, std::uint64_t nonce, std::uint64_t cookie) {
    const auto word = [&](std::uint64_t use) { return tag_of(password, {nonce, cookie, use}); };
    proof = word(0);
    to_client = {word(1), word(2)};
    to_server = {word(3), word(4)};
}

} // namespace crumple::net
