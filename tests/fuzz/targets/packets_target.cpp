// What a client or a server receives in a session, with no sockets. The first byte says which, and the rest is a list
// of deliveries: a byte for the Wrapping, two for the length, and the content. The harness plays the other side's part
// in the handshake, so it has the keys to put a right tag on anything.
#include "fuzz/targets/inputs.hpp"
#include "fuzz/targets/toy_world.hpp"
#include "net/feed.hpp"

#include <crumple/terrain.hpp>

namespace crumple::test {
namespace {

enum class Receiver : std::uint8_t { server, client, client_with_street };
enum class Wrapping : std::uint8_t {
    none,
    tagged,  // its first byte is the type of packet
    message, // of the reliable stream; for a server, a datagram from a stranger
    tick,    // no delivery: the world steps
};

constexpr PeerAddress joined_peer = 1;
constexpr std::uint64_t session_nonce = 5;
constexpr std::uint64_t session_cookie = 7;
constexpr int most_session_ticks = 4;

void add_delivery(Bytes& input, Wrapping wrapping, FuzzInput content = {}) {
    const auto length = static_cast<std::uint16_t>(content.size());
    input.push_back(static_cast<std::uint8_t>(wrapping));
    input = joined(joined(input, net::encoded(length)), content);
}

void add_packet(Bytes& input, net::PacketType type, FuzzInput content = {}) {
    add_delivery(input, Wrapping::tagged, joined(Bytes{static_cast<std::uint8_t>(type)}, content));
}

template <class Take>
void for_each_delivery(FuzzInput rest, const Take& take) {
    constexpr std::size_t header_bytes = 3;
    int ticks = 0;
    while (rest.size() >= header_bytes) {
        const auto wrapping = static_cast<Wrapping>(rest[0] % 4);
        const std::size_t length = std::min<std::size_t>(rest[1] + 256 * rest[2], rest.size() - header_bytes);
        if (wrapping == Wrapping::tick && ++ticks > most_session_ticks) break;
        take(wrapping, rest.subspan(header_bytes, length));
        rest = rest.subspan(header_bytes + length);
    }
    take(Wrapping::tick, FuzzInput());
}

struct Tagger {
    net::Key key;
    std::uint32_t number = 0;

    Bytes seal(net::PacketType type, FuzzInput content) { return net::Packet{type, ++number, content}.seal(key); }
    Bytes seal(FuzzInput typed) {
        return typed.empty() ? Bytes() : seal(static_cast<net::PacketType>(typed.front()), typed.subspan(1));
    }
};

Bytes server_seed() {
    Bytes input{static_cast<std::uint8_t>(Receiver::server)};
    add_delivery(input, Wrapping::message, net::Handshake{.nonce = 9}.encode());
    add_delivery(input, Wrapping::tick);
    add_packet(input, net::PacketType::input,
               net::encoded(net::Input{1, 2, true, {1, 2}, {.throttle = 1, .steer = 1}}));
    add_delivery(input, Wrapping::tick);
    add_packet(input, net::PacketType::goodbye);
    return input;
}

// What a server says to a client that joins, and again after each change.
class Session {
public:
    explicit Session(Receiver receiver) : input{static_cast<std::uint8_t>(receiver)} {
        if (receiver == Receiver::client_with_street) toys.add_street();
        ledger_.emplace(WorldState::of(toys.world));
        feed_.emplace(*ledger_);
    }

    void report(CarId seat) {
        WorldState& world = WorldState::of(toys.world);
        now_s_ += 0.5;
        ledger_->listen(now_s_);
        ledger_->refresh(now_s_);
        feed_->fill(*ledger_, seat, now_s_);
        for (FuzzInput segment; !(segment = feed_->stream.next_segment(0, 1)).empty();) reader_.take_segment(segment);
        while (const std::optional<Bytes> message = reader_.next_message())
            add_delivery(input, Wrapping::message, *message);
        net::Poses poses{.tick = static_cast<std::uint32_t>(world.tick), .lead_ticks = 0};
        for (const auto& car : world.cars) poses.places.push_back(net::place_of(world.host, *car, 0));
        poses.places.push_back({.body = toys.floor, .state = world.host.state(toys.floor)});
        add_packet(input, net::PacketType::poses, net::encoded(poses));
        add_delivery(input, Wrapping::tick);
    }

    ToyWorld toys;
    Bytes input;

private:
    std::optional<net::Ledger> ledger_;
    std::optional<net::Feed> feed_;
    net::StreamReader reader_;
    double now_s_ = 0;
};

Bytes crash_seed() {
    Session session(Receiver::client);
    const CarId car = or_fail(session.toys.add_car());
    session.report(car);
    session.toys.play(1);
    session.report(car);
    session.toys.wreck(car);
    session.report(car);
    return session.input;
}

Bytes wreck_seed() {
    Session session(Receiver::client);
    const CarId car = or_fail(session.toys.add_car());
    session.toys.wreck(car);
    session.report({});
    session.toys.world.remove_car(car);
    session.report({});
    return session.input;
}

Bytes ground_seed(Receiver receiver) {
    Session session(receiver);
    World& world = session.toys.world;
    const CarId car = or_fail(world.add_car({toy_model(), {{{0, 0, -3}}, {0, 0, 5}}}));
    SurfaceDef surface = surface_def(world, SurfaceId::gravel);
    surface.id = SurfaceId::first_custom;
    surface.name = "ash";
    or_fail(define_surface(world, surface));
    or_fail(paint_terrain(world, session.toys.floor, {2, 1, std::vector(4, surface.id)}));
    or_fail(add_patch(world, {.surface = surface.id, .size_m = {9, 1, 9}, .follows = world.status(car)->body}));
    if (receiver == Receiver::client_with_street) or_fail(dig_crater(world, {{-16.5F, 0}, 0.8F}));
    session.report(car);
    add_packet(session.input, net::PacketType::segment, Bytes{9, 0, 0, 0, 1});
    return session.input;
}

std::vector<Bytes> packets_seeds() {
    return {server_seed(), crash_seed(), wreck_seed(), ground_seed(Receiver::client),
            ground_seed(Receiver::client_with_street)};
}

bool run_server(ToyWorld& toys, FuzzInput deliveries) {
    const CarId car = or_fail(toys.world.add_car({toy_model(), {{{0, 0, -3}}}}));
    ReplicationServer server = or_fail(ReplicationServer::create(toys.world, {.client_limit = 2, .seed = 1}));
    double now_s = 0;
    server.receive(joined_peer, net::Handshake{.nonce = session_nonce}.encode(), now_s);
    const std::uint64_t cookie = net::Handshake::decode(server.update(now_s).front().bytes).value().cookie;
    const net::SessionKeys keys(net::password_key(""), session_nonce, cookie);
    server.receive(joined_peer,
                   net::Handshake{net::PacketType::join, protocol_version, session_nonce, cookie, keys.proof}.encode(),
                   now_s);
    or_fail(server.assign_car(server.clients().at(0), car));
    Tagger tagger{keys.to_server};
    for_each_delivery(deliveries, [&](Wrapping wrapping, FuzzInput content) {
        if (wrapping == Wrapping::none) server.receive(joined_peer, content, now_s);
        if (wrapping == Wrapping::tagged) server.receive(joined_peer, tagger.seal(content), now_s);
        if (wrapping == Wrapping::message) server.receive(joined_peer + 1, content, now_s);
        if (wrapping != Wrapping::tick) return;
        toys.play(1);
        for (const Datagram& datagram : server.update(now_s += 0.06))
            promise(datagram.bytes.size() <= datagram_limit_bytes, "a datagram fits the limit");
    });
    return server.traffic().refused_datagrams == 0;
}

bool run_client(ToyWorld& toys, FuzzInput deliveries) {
    ReplicationClient client = or_fail(ReplicationClient::create(toys.world, {.models = {toy_model()}, .seed = 1}));
    double now_s = 0;
    const std::uint64_t nonce = net::Handshake::decode(client.update(now_s).front().bytes).value().nonce;
    client.receive(net::Handshake{net::PacketType::challenge, protocol_version, nonce, session_cookie}.encode(), now_s);
    Tagger tagger{net::SessionKeys(net::password_key(""), nonce, session_cookie).to_client};
    net::StreamWriter stream;
    for_each_delivery(deliveries, [&](Wrapping wrapping, FuzzInput content) {
        if (wrapping == Wrapping::none) client.receive(content, now_s);
        if (wrapping == Wrapping::tagged) client.receive(tagger.seal(content), now_s);
        if (wrapping == Wrapping::message) stream.add(content);
        for (FuzzInput segment; !(segment = stream.next_segment(0, 1)).empty();)
            client.receive(tagger.seal(net::PacketType::segment, segment), now_s);
        if (wrapping != Wrapping::tick) return;
        toys.play(1);
        client.update(now_s += 0.06);
    });
    return client.state() == ClientState::playing;
}

bool run_packets(FuzzInput input) {
    if (input.empty() || input.front() > static_cast<std::uint8_t>(Receiver::client_with_street)) return false;
    const auto receiver = static_cast<Receiver>(input.front());
    ToyWorld toys;
    if (receiver == Receiver::client_with_street) toys.add_street();
    return receiver == Receiver::server ? run_server(toys, input.subspan(1)) : run_client(toys, input.subspan(1));
}

} // namespace

const FuzzTarget packets_target{"packets", packets_seeds, run_packets, change_binary_number};

} // namespace crumple::test
