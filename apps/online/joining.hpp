// A player's end of a scene that is hosted over UDP.
#pragma once

#include "online/udp.hpp"

#include <crumple/scene.hpp>

namespace crumple::online {

// What a client builds for itself. Cars and blasts come from the server.
Scene level_of(Scene scene);

class Joining {
public:
    // The world is of the server's `level_of`, and must outlive it.
    static Result<Joining> open(World& world, const std::string& address, const ClientDef& def);

    // Before each step, and after it.
    void receive();
    void send();
    // Returns once the client has loaded and has a car, or has failed to within `limit_s`. The world is not stepped.
    Status wait_for_car(double limit_s);
    void close();

    ReplicationClient& client() { return client_; }
    const ReplicationClient& client() const { return client_; }

private:
    Joining(UdpSocket socket, ReplicationClient client) : socket_(std::move(socket)), client_(std::move(client)) {}

    UdpSocket socket_;
    ReplicationClient client_;
};

} // namespace crumple::online
