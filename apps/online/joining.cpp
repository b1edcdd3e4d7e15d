#include "online/joining.hpp"

#include <thread>

namespace crumple::online {

Scene level_of(Scene scene) {
    scene.cars.clear();
    scene.blasts.clear();
    return scene;
}

Result<Joining> Joining::open(World& world, const std::string& address, const ClientDef& def) {
    Result<ReplicationClient> client = ReplicationClient::create(world, def);
    if (!client) return client.error();
    const Result<PeerAddress> server = resolve(address);
    if (!server) return server.error();
    Result<UdpSocket> socket = UdpSocket::connect(*server);
    if (!socket) return socket.error();
    return Joining(*std::move(socket), *std::move(client));
}

void Joining::receive() {
    const double now_s = steady_s();
    socket_.receive([&](PeerAddress /*from*/, std::span<const std::uint8_t> bytes) { client_.receive(bytes, now_s); });
}

void Joining::send() {
    for (const Datagram& datagram : client_.update(steady_s())) socket_.send(datagram.to, datagram.bytes);
}

Status Joining::wait_for_car(double limit_s) {
    for (const double end_s = steady_s() + limit_s; steady_s() < end_s;) {
        receive();
        send();
        if (client_.state() == ClientState::closed) return Error{client_.why_closed()};
        if (client_.state() == ClientState::playing && client_.own_car()) return {};
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    const bool was_heard = client_.state() != ClientState::connecting;
    close();
    return Error{was_heard ? "the server has not sent a car in time" : "the server does not answer"};
}

void Joining::close() {
    client_.disconnect();
    send();
}

} // namespace crumple::online
