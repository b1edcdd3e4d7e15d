#include "online/udp.hpp"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstring>
#include <system_error>

namespace crumple::online {
namespace {

constexpr int most_at_once = 4096;
constexpr int buffer_bytes = 1 << 20;

sockaddr_in to_socket(PeerAddress address) {
    sockaddr_in socket_address{};
    socket_address.sin_family = AF_INET;
    socket_address.sin_addr.s_addr = htonl(static_cast<std::uint32_t>(address >> 16U));
    socket_address.sin_port = htons(static_cast<std::uint16_t>(address));
    return socket_address;
}

PeerAddress from_socket(const sockaddr_in& address) {
    return PeerAddress{ntohl(address.sin_addr.s_addr)} << 16U | ntohs(address.sin_port);
}

} // namespace

Result<PeerAddress> resolve(const std::string& text, std::uint16_t port) {
    const std::size_t colon = text.find(':');
    const std::string host = text.substr(0, colon);
    const char* const end = text.data() + text.size();
    const bool has_bad_port = colon != std::string::npos && [&] {
        const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, port);
        return error != std::errc() || stop != end;
    }();
    if (host.empty() || has_bad_port)
        return Error{"\"" + text + "\" is no address: write a name or an IPv4 address, as in 127.0.0.1:27460"};
    addrinfo wanted{};
    wanted.ai_family = AF_INET;
    wanted.ai_socktype = SOCK_DGRAM;
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &found); error != 0)
        return Error{"cannot find \"" + host + "\": " + gai_strerror(error)};
    sockaddr_in address{};
    std::memcpy(&address, found->ai_addr, sizeof address);
    freeaddrinfo(found);
    address.sin_port = htons(port);
    return from_socket(address);
}

std::string address_text(PeerAddress address) {
    std::string text;
    for (unsigned shift = 40; shift >= 16; shift -= 8) text += std::to_string(address >> shift & 0xFFU) + '.';
    text.back() = ':';
    return text + std::to_string(address & 0xFFFFU);
}

double steady_s() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Result<UdpSocket> UdpSocket::open(PeerAddress address, bool listens) {
    UdpSocket opened(socket(AF_INET, SOCK_DGRAM, 0));
    const sockaddr_in place = to_socket(address);
    const auto attach = listens ? ::bind : ::connect;
    if (opened.handle_ < 0 || fcntl(opened.handle_, F_SETFL, O_NONBLOCK) != 0 ||
        attach(opened.handle_, reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0) {
        const std::string cause = std::generic_category().message(errno);
        return Error{(listens ? "cannot listen on " : "cannot reach ") + address_text(address) + ": " + cause};
    }
    // The system may grant less, which only costs datagrams in a stall.
    setsockopt(opened.handle_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    return opened;
}

Result<UdpSocket> UdpSocket::listen(PeerAddress address) {
    return open(address, true);
}

Result<UdpSocket> UdpSocket::connect(PeerAddress server) {
    return open(server, false);
}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}

UdpSocket& UdpSocket::operator=(UdpSocket&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

UdpSocket::~UdpSocket() {
    if (handle_ >= 0) close(handle_);
}

PeerAddress UdpSocket::address() const {
    sockaddr_in place{};
    socklen_t size = sizeof place;
    getsockname(handle_, reinterpret_cast<sockaddr*>(&place), &size);
    return from_socket(place);
}

void UdpSocket::send(PeerAddress to, std::span<const std::uint8_t> datagram) const {
    const sockaddr_in place = to_socket(to);
    sendto(handle_, datagram.data(), datagram.size(), 0, to != 0 ? reinterpret_cast<const sockaddr*>(&place) : nullptr,
           to != 0 ? sizeof place : 0);
}

void UdpSocket::receive(const std::function<void(PeerAddress, std::span<const std::uint8_t>)>& take) const {
    // One that is too long is cut off, but stays too long.
    std::array<std::uint8_t, datagram_limit_bytes + 1> buffer{};
    for (int count = 0; count < most_at_once; ++count) {
        sockaddr_in place{};
        socklen_t size = sizeof place;
        const ssize_t bytes =
            recvfrom(handle_, buffer.data(), buffer.size(), 0, reinterpret_cast<sockaddr*>(&place), &size);
        if (bytes < 0 && errno != ECONNREFUSED && errno != EINTR) return;
        if (bytes >= 0) take(from_socket(place), std::span(buffer).first(static_cast<std::size_t>(bytes)));
    }
}

} // namespace crumple::online
