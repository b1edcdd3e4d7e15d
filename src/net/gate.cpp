#include "net/gate.hpp"

#include <bit>

namespace crumple::net {
namespace {

constexpr double cookie_period_s = 10; // one is good for the rest of its period and the next
constexpr std::size_t address_slots = 2048;
constexpr double asks_per_address_per_s = 10;
constexpr double hellos_per_s = 2000;
constexpr double joins_per_s = 100;

} // namespace

Gate::Gate(const ServerDef& def)
    : secret_(fresh_key(def.seed)),
      password_(password_key(def.password)),
      by_address_(address_slots, Allowance(asks_per_address_per_s, asks_per_address_per_s)),
      all_hellos_(hellos_per_s, hellos_per_s),
      all_joins_(joins_per_s, joins_per_s) {}

std::uint64_t Gate::cookie_for(PeerAddress from, std::uint64_t nonce, double time_s) const {
    return tag_of(secret_, {from, nonce, std::bit_cast<std::uint64_t>(std::floor(time_s / cookie_period_s) + 0.0)});
}

// Hellos can come from forged addresses, so joins are counted apart from them.
bool Gate::may_ask(PeerAddress from, PacketType type, double now_s) {
    const bool is_join = type == PacketType::join;
    const std::size_t slot = tag_of(secret_, {from}) % (address_slots / 2) * 2 + (is_join ? 1 : 0);
    return by_address_[slot].take_one(now_s) && (is_join ? all_joins_ : all_hellos_).take_one(now_s);
}

Gate::Answer Gate::answer(PeerAddress from, const Handshake& asked, bool has_room, double now_s) {
    const auto refuse = [&](Refusal reason) {
        return Answer{
            Handshake{.type = PacketType::refusal, .nonce = asked.nonce, .word = static_cast<std::uint64_t>(reason)}};
    };
    const std::uint64_t cookie = cookie_for(from, asked.nonce, now_s);
    if (asked.type == PacketType::hello) {
        if (!may_ask(from, asked.type, now_s)) return {};
        if (asked.version != protocol_version) return refuse(Refusal::version);
        return {Handshake{.type = PacketType::challenge, .nonce = asked.nonce, .cookie = cookie}};
    }
    const bool is_checked =
        asked.cookie == cookie || asked.cookie == cookie_for(from, asked.nonce, now_s - cookie_period_s);
    if (asked.type != PacketType::join || asked.version != protocol_version || !is_checked ||
        used_cookies_.contains(asked.cookie) || !may_ask(from, asked.type, now_s))
        return {};
    const SessionKeys keys(password_, asked.nonce, asked.cookie);
    if (asked.word != keys.proof) return refuse(Refusal::password);
    if (!has_room) return refuse(Refusal::full);
    std::erase_if(used_cookies_, [&](const auto& used) { return now_s - used.second > 2 * cookie_period_s; });
    used_cookies_[asked.cookie] = now_s;
    return {std::nullopt, keys};
}

} // namespace crumple::net
