// The server's side of a handshake. It keeps nothing for a stranger until the stranger has answered from its address.
#pragma once

#include "net/packets.hpp"

#include <map>

namespace crumple::net {

class Gate {
public:
    explicit Gate(const ServerDef& def);

    struct Answer {
        std::optional<Handshake> reply;
        std::optional<SessionKeys> admitted;
    };
    Answer answer(PeerAddress from, const Handshake& asked, bool has_room, double now_s);

private:
    std::uint64_t cookie_for(PeerAddress from, std::uint64_t nonce, double time_s) const;
    bool may_ask(PeerAddress from, PacketType type, double now_s);

    Key secret_;
    Key password_;
    std::vector<Allowance> by_address_; // addresses whose tags collide share one
    Allowance all_hellos_;
    Allowance all_joins_;
    std::map<std::uint64_t, double> used_cookies_; // and when, so that a recorded join is of no use
};

} // namespace crumple::net
