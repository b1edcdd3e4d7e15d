// A server and its clients in one process, on a clock of their own.
#pragma once

#include "net/peers.hpp"
#include "online/joining.hpp"

#include <deque>

namespace crumple::test {

struct Guest {
    Guest(const Scene& scene, const ClientDef& def)
        : simulation(or_fail(Simulation::create(online::level_of(scene)))),
          client(or_fail(ReplicationClient::create(simulation->world(), def))) {}

    World& world() const { return simulation->world(); }
    int count(EventType type, bool old) const {
        return static_cast<int>(std::ranges::count_if(
            events, [&](const Event& event) { return event.type == type && event.is_old == old; }));
    }

    std::unique_ptr<Simulation> simulation;
    ReplicationClient client;
    ClientId id;
    std::vector<Event> events;
    bool has_vanished = false;
};

class Party {
public:
    explicit Party(Scene of_scene, const ServerDef& def = {.seed = 1})
        : scene(std::move(of_scene)),
          simulation(or_fail(Simulation::create(scene))),
          server(or_fail(ReplicationServer::create(simulation->world(), def))) {}

    World& world() const { return simulation->world(); }
    CarId car(int index = 0) const { return simulation->cars()[index]; }

    // Its address is its place among the guests, from 1.
    Guest& join(ClientDef def = {{stock_car()}}) {
        def.seed = guests.size();
        Guest& guest = guests.emplace_back(scene, def);
        for (int tick = 0; tick < 1200 && guest.client.state() < ClientState::playing; ++tick) {
            step();
            for (const ClientEvent& event : server.events()) {
                if (event.type == ClientEvent::Type::joined) guest.id = event.client;
            }
        }
        return guest;
    }

    void step(bool server_moves = true) {
        now_s += 1.0 / 60;
        up_.deliver(now_s, [&](const Datagram& datagram) { server.receive(datagram.to, datagram.bytes, now_s); });
        if (server_moves) {
            simulation->step();
            events.insert(events.end(), world().events().begin(), world().events().end());
        }
        for (const Datagram& datagram : server.update(now_s)) {
            EXPECT_LE(datagram.bytes.size(), datagram_limit_bytes);
            if (datagram.to <= guests.size()) down_.post(datagram, weather, now_s);
        }
        down_.deliver(now_s,
                      [&](const Datagram& datagram) { guests[datagram.to - 1].client.receive(datagram.bytes, now_s); });
        for (std::size_t index = 0; index < guests.size(); ++index) {
            Guest& guest = guests[index];
            if (guest.has_vanished) continue;
            guest.simulation->step();
            for (const Datagram& datagram : guest.client.update(now_s)) {
                up_.post({index + 1, datagram.bytes}, weather, now_s);
                if (overhear) overhear(index + 1, datagram.bytes);
            }
            guest.events.insert(guest.events.end(), guest.world().events().begin(), guest.world().events().end());
        }
    }
    void play(float duration_s, bool server_moves = true) {
        for (int tick = 0; static_cast<float>(tick) < 60 * duration_s; ++tick) step(server_moves);
    }
    // Holds the server's world still while the news gets round.
    void settle(float duration_s = 2.5F) { play(duration_s, false); }

    std::string differences(const Guest& guest) const {
        std::string words = guest.client.why_closed();
        for (const CarId id : world().cars())
            words += difference(looks_of(world(), id), looks_of(guest.world(), guest.client.local_id(id)));
        return words;
    }

    Scene scene;
    std::unique_ptr<Simulation> simulation;
    ReplicationServer server;
    std::deque<Guest> guests;
    std::vector<Event> events; // the server's
    Weather weather;
    double now_s = 100;
    std::function<void(PeerAddress, const Bytes&)> overhear; // what the guests send

private:
    BadLine up_{1}; // its datagrams name the sender
    BadLine down_{2};
};

} // namespace crumple::test
