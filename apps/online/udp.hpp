// UDP over IPv4, on POSIX sockets. A PeerAddress is the address in its upper bits and the port in its lowest 16.
#pragma once

#include <crumple/replication.hpp>

#include <functional>

namespace crumple::online {

inline constexpr std::uint16_t default_port = 27460;
inline constexpr const char* loopback = "127.0.0.1";

// "HOST" or "HOST:PORT", where the host is a name or an IPv4 address.
Result<PeerAddress> resolve(const std::string& text, std::uint16_t port = default_port);
std::string address_text(PeerAddress address);

// Of a clock that never runs backwards.
double steady_s();

// It never blocks.
class UdpSocket {
public:
    // Port 0 takes a free one.
    static Result<UdpSocket> listen(PeerAddress address);
    // It hears nobody else.
    static Result<UdpSocket> connect(PeerAddress server);
    UdpSocket(UdpSocket&& other) noexcept;
    UdpSocket& operator=(UdpSocket&& other) noexcept;
    ~UdpSocket();

    PeerAddress address() const;
    // To 0 is to the server. What cannot be sent is lost, as any datagram may be.
    void send(PeerAddress to, std::span<const std::uint8_t> datagram) const;
    // Takes what has come, but only so much, so that a flood cannot hold up a tick.
    void receive(const std::function<void(PeerAddress, std::span<const std::uint8_t>)>& take) const;

private:
    explicit UdpSocket(int handle) : handle_(handle) {}
    static Result<UdpSocket> open(PeerAddress address, bool listens);

    int handle_;
};

} // namespace crumple::online
