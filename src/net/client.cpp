#include "net/replica.hpp"
#include "net/stream.hpp"

namespace crumple {
namespace {

using namespace net;

constexpr double handshake_interval_s = 0.2;
// New controls go at once, or nearly, and are repeated in case they were lost.
constexpr double shortest_input_interval_s = 0.025;
constexpr double longest_input_interval_s = 0.03;

const char* words_for(std::uint64_t refusal) {
    if (refusal == static_cast<std::uint64_t>(Refusal::password)) return "the server refused the password";
    if (refusal == static_cast<std::uint64_t>(Refusal::full)) return "the server is full";
    return "the server has another version of the protocol";
}

} // namespace

struct ReplicationClient::State {
    State(World& own_world, const ClientDef& def)
        : world(own_world),
          replica(own_world, def.models),
          password(password_key(def.password)),
          nonce(fresh_key(def.seed).front()),
          timeout_s(def.timeout_s) {}

    void close(std::string reason) {
        if (is_closed) return;
        is_closed = true;
        owes_goodbye = cookie.has_value();
        why_closed = std::move(reason);
    }

    bool take_handshake(const Handshake& handshake) {
        if (is_admitted || handshake.nonce != nonce) return false;
        if (handshake.type == PacketType::refusal) {
            cookie.reset();
            close(words_for(handshake.word));
            return true;
        }
        if (handshake.type != PacketType::challenge || cookie) return false;
        cookie = handshake.cookie;
        keys = SessionKeys(password, nonce, handshake.cookie);
        sent_s.reset();
        return true;
    }

    // Throws Failure.
    void take_packet(const Packet& packet, double now_s) {
        is_admitted = true;
        if (packet.number > newest_packet) {
            newest_packet = packet.number;
            heard_s = now_s;
        }
        if (packet.type == PacketType::goodbye) {
            cookie.reset();
            close("the server ended the session");
        } else if (packet.type == PacketType::segment) {
            stream.take_segment(packet.content);
            while (const std::optional<Bytes> message = stream.next_message()) replica.take_message(*message);
        } else if (packet.type == PacketType::poses && packet.number > newest_poses) {
            newest_poses = packet.number;
            const auto poses = decoded<Poses>(packet.content);
            stamp = {poses.stamp_ms, now_s};
            traffic.round_trip_s = static_cast<float>(poses.round_trip_ms) / 1000;
            replica.take_poses(poses);
        }
    }

    void send(PacketType type, std::span<const std::uint8_t> content) {
        outgoing.push_back({0, Packet{type, ++sent_packets, content}.seal(keys.to_server)});
    }

    void send_due(double now_s) {
        const double since_s = sent_s ? now_s - *sent_s : std::numeric_limits<double>::infinity();
        if (!is_admitted) {
            if (since_s < handshake_interval_s) return;
            const Handshake handshake{cookie ? PacketType::join : PacketType::hello, protocol_version, nonce,
                                      cookie.value_or(0), keys.proof};
            outgoing.push_back({0, handshake.encode()});
        } else {
            if (since_s < (controls == sent_controls ? longest_input_interval_s : shortest_input_interval_s)) return;
            Input input{static_cast<std::uint32_t>(WorldState::of(world).tick), 0, stamp.has_value(), stream.receipt(),
                        controls};
            if (stamp) input.echo_ms = static_cast<std::uint16_t>(stamp->first + stamp_ms(now_s - stamp->second));
            send(PacketType::input, encoded(input));
            sent_controls = controls;
        }
        sent_s = now_s;
    }

    World& world;
    Replica replica;
    Key password;
    std::uint64_t nonce;
    float timeout_s;
    std::optional<std::uint64_t> cookie;
    SessionKeys keys;
    StreamReader stream;
    Controls controls{.gear = 0};
    Controls sent_controls;
    std::uint32_t sent_packets = 0;
    std::uint32_t newest_packet = 0;
    std::uint32_t newest_poses = 0;
    std::optional<std::pair<std::uint16_t, double>> stamp; // the server's, and when it came
    std::optional<double> heard_s;
    std::optional<double> sent_s;
    bool is_admitted = false;
    bool is_closed = false;
    bool owes_goodbye = false;
    std::string why_closed;
    std::vector<Datagram> outgoing;
    NetworkTraffic traffic;
};

ReplicationClient::ReplicationClient(std::unique_ptr<State> state) : state_(std::move(state)) {}
ReplicationClient::ReplicationClient(ReplicationClient&&) noexcept = default;
ReplicationClient& ReplicationClient::operator=(ReplicationClient&&) noexcept = default;
ReplicationClient::~ReplicationClient() = default;

Result<ReplicationClient> ReplicationClient::create(World& world, const ClientDef& def) {
    if (std::ranges::find(def.models, nullptr) != def.models.end()) return Error{"one of the client's models is null"};
    if (!(def.timeout_s > 0)) return Error{"the timeout must be above zero"};
    return catch_failure("", [&] { return ReplicationClient(std::make_unique<State>(world, def)); });
}

void ReplicationClient::receive(std::span<const std::uint8_t> datagram, double now_s) {
    State& state = *state_;
    state.traffic.received_bytes += datagram.size();
    if (state.is_closed) return;
    if (const std::optional<Handshake> handshake = Handshake::decode(datagram)) {
        if (!state.take_handshake(*handshake)) ++state.traffic.refused_datagrams;
        return;
    }
    const std::optional<Packet> packet = state.cookie ? Packet::open(datagram, state.keys.to_client) : std::nullopt;
    if (!packet || !std::isfinite(now_s)) {
        ++state.traffic.refused_datagrams;
        return;
    }
    // Only the server can have made it, so one that is wrong ends the session.
    const Result<bool> taken = catch_failure("", [&] {
        state.take_packet(*packet, now_s);
        return true;
    });
    if (!taken) state.close(taken.error().message);
}

std::span<const Datagram> ReplicationClient::update(double now_s) {
    State& state = *state_;
    state.outgoing.clear();
    if (!std::isfinite(now_s)) return {};
    if (!state.heard_s) state.heard_s = now_s;
    if (now_s - *state.heard_s > state.timeout_s)
        state.close(state.is_admitted ? "the server has stopped answering" : "the server does not answer");
    state.replica.follow();
    crumple::set_controls(state.world, own_car(), state.controls);
    if (!state.is_closed) state.send_due(now_s);
    if (std::exchange(state.owes_goodbye, false)) {
        for (int copy = 0; copy < goodbye_copies; ++copy) state.send(PacketType::goodbye, {});
    }
    for (const Datagram& datagram : state.outgoing) state.traffic.sent_bytes += datagram.bytes.size();
    return state.outgoing;
}

void ReplicationClient::set_controls(const Controls& controls) {
    // The prediction drives with just what the server will be given.
    const Bytes bytes = written([&](Archive& archive) { transfer_pedals(archive, for_writing(controls)); });
    Archive archive(bytes, protocol_version);
    transfer_pedals(archive, state_->controls);
    crumple::set_controls(state_->world, own_car(), state_->controls);
}

void ReplicationClient::disconnect() {
    state_->close("you left the session");
}

ClientState ReplicationClient::state() const {
    if (state_->is_closed) return ClientState::closed;
    if (!state_->is_admitted) return ClientState::connecting;
    return state_->replica.is_ready() ? ClientState::playing : ClientState::loading;
}

const std::string& ReplicationClient::why_closed() const {
    return state_->why_closed;
}

CarId ReplicationClient::own_car() const {
    return state_->replica.own_car();
}

CarId ReplicationClient::local_id(CarId on_server) const {
    return state_->replica.local_id(on_server);
}

CarId ReplicationClient::server_id(CarId local) const {
    return state_->replica.server_id(local);
}

NetworkTraffic ReplicationClient::traffic() const {
    return state_->traffic;
}

} // namespace crumple
