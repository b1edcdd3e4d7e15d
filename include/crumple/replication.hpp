// Multiplayer: a server and a client that turn a world's state into datagrams and back. See docs/multiplayer.md.
// They know no transport and read no clock. Each frame: `receive` what has come, step the world, then send what
// `update` returns. `now_s` is any clock that never runs backwards. The world must outlive them.
#pragma once

#include <crumple/driving.hpp>
#include <crumple/files.hpp>
#include <crumple/world.hpp>

namespace crumple {

inline constexpr std::uint8_t protocol_version = 1;
inline constexpr std::size_t datagram_limit_bytes = 1200;
inline constexpr int most_clients = 64;
inline constexpr int most_replicated_cars = 256;

// Whatever the transport knows a peer by, such as an IPv4 address and a port.
using PeerAddress = std::uint64_t;
using ClientId = Id<struct ClientTag>;

struct Datagram {
    PeerAddress to = 0; // 0 in a client's, which are all for its server
    Bytes bytes;
};

struct NetworkTraffic {
    std::uint64_t sent_bytes = 0;
    std::uint64_t received_bytes = 0;
    std::uint64_t refused_datagrams = 0; // malformed, forged, repeated or over the rate limit
    std::uint64_t waiting_bytes = 0;     // of state that the other side has yet to acknowledge
    float round_trip_s = 0;
};

struct ServerDef {
    std::string password; // empty lets anyone in
    int client_limit = 16;
    float poses_per_s = 20;            // from 1 to 60
    float peak_bytes_per_s = 256'000;  // to each client, as when it joins; at least 16,000
    float timeout_s = 10;              // a client that is silent for this long has left
    std::optional<std::uint64_t> seed; // of the keys, for repeatable tests only; unset asks the system
};

struct ClientEvent {
    enum class Type : std::uint8_t { joined, left };

    Type type = Type::joined;
    ClientId client;
    CarId car; // that it drove when it left
};

// Replicates cars, craters, surfaces and patches, however the game changes them.
class ReplicationServer {
public:
    static Result<ReplicationServer> create(World& world, const ServerDef& def = {});
    ReplicationServer(ReplicationServer&&) noexcept;
    ReplicationServer& operator=(ReplicationServer&&) noexcept;
    ~ReplicationServer();

    // Takes any bytes from anywhere. A client's controls go to its car at once.
    void receive(PeerAddress from, std::span<const std::uint8_t> datagram, double now_s);
    // Call it after every `World::step` or `advance`, so that it sees every event. Valid until the next call.
    std::span<const Datagram> update(double now_s);
    // Who joined or left, up to the last `update` and since the one before.
    std::span<const ClientEvent> events() const;

    std::vector<ClientId> clients() const;
    // Gives the client the controls of this car, damage and all, taking them from any other client. No car makes it a
    // spectator, as it is when it joins. A car that loses its driver brakes.
    Status assign_car(ClientId client, CarId car);
    CarId car_of(ClientId client) const;
    // The next `update` tells it so. A stale id is ignored.
    void disconnect(ClientId client);
    // With no client, the bytes of all that have ever been, and of strangers.
    NetworkTraffic traffic(ClientId client = {}) const;

    // What is local stays on the server. Mark it before the `update` that would first send it.
    void mark_local(CarId car);
    void mark_local(PatchId patch);
    void mark_local(BodyId body);       // its surface
    void mark_crater_local(int crater); // by its index in `craters`

    // Clients move this body of the level, such as a drum or a gate, as the server does.
    void share_motion(BodyId body);

private:
    struct State;
    explicit ReplicationServer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

struct ClientDef {
    std::vector<SharedCarModel> models; // of every car that the server may have
    std::string password;
    float timeout_s = 10;
    std::optional<std::uint64_t> seed; // as in ServerDef
};

enum class ClientState : std::uint8_t {
    connecting,
    loading, // the cars and their damage so far are arriving
    playing,
    closed,
};

// Its world has the server's level and WorldDef, built in the same order so that bodies have the same ids. The client
// adds the server's cars to it, and they take damage only from the server. Whatever the game adds there is local.
class ReplicationClient {
public:
    static Result<ReplicationClient> create(World& world, const ClientDef& def);
    ReplicationClient(ReplicationClient&&) noexcept;
    ReplicationClient& operator=(ReplicationClient&&) noexcept;
    ~ReplicationClient();

    // Takes any bytes from the server's address. The server's events come with the world's next step.
    void receive(std::span<const std::uint8_t> datagram, double now_s);
    // Call it after every `World::step` or `advance`, before reading the world's events. Valid until the next call.
    std::span<const Datagram> update(double now_s);

    // Of its own car, which answers at once.
    void set_controls(const Controls& controls);
    // The next `update` tells the server. The cars stay in the world.
    void disconnect();

    ClientState state() const;
    // One sentence, once it is closed.
    const std::string& why_closed() const;
    // In this world. None for a spectator.
    CarId own_car() const;
    // A car has one id in the server's world and another here. None for a car that is not replicated.
    CarId local_id(CarId on_server) const;
    CarId server_id(CarId local) const;
    NetworkTraffic traffic() const;

private:
    struct State;
    explicit ReplicationClient(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace crumple
