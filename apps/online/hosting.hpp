// A scene that others can join over UDP. Whoever joins takes a car that has no driver, dents and all, or else a new
// one.
#pragma once

#include "online/udp.hpp"

#include <crumple/scene.hpp>

#include <map>

namespace crumple::online {

struct HostingDef {
    std::string listen = loopback;
    std::uint16_t port = default_port;
    ServerDef server{.timeout_s = 30}; // a player's first frame may take that long
    bool keeps_first_car = false;      // for a player at the server
};

class Hosting {
public:
    // The simulation is of this scene, and must outlive it. New cars are like the scene's first, which it must have.
    static Result<Hosting> open(Simulation& simulation, const Scene& scene, const HostingDef& def);

    // Before each step, and after it.
    void receive();
    void send();
    // Tells every client that it is over.
    void close();

    PeerAddress address() const { return socket_.address(); }
    ReplicationServer& server() { return server_; }
    const ReplicationServer& server() const { return server_; }

private:
    Hosting(Simulation& simulation, UdpSocket socket, ReplicationServer server, SceneCar first);
    Pose free_place() const;
    void seat(ClientId client);
    void rescue(CarId car);

    Simulation* simulation_;
    UdpSocket socket_;
    ReplicationServer server_;
    SceneCar first_;
    std::vector<CarId> vacant_;
    std::map<CarId, double> upright_s_; // when each driven car was last seen so
};

} // namespace crumple::online
