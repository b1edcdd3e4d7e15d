#include "net/feed.hpp"
#include "net/gate.hpp"
#include "net/pose_rota.hpp"

namespace crumple {
namespace {

using namespace net;

constexpr double slowest_flush_s = 0.05;
constexpr double inputs_per_s = 150;
// After this long a client's car brakes, and it is sent only enough to find its way back.
constexpr double absent_s = 1;
// A client that is silent for this long is busy, and has not lost what it has yet to acknowledge.
constexpr double stalled_s = 0.2;
constexpr double longest_round_trip_s = 3;
constexpr std::size_t most_replies = 256; // between two updates
constexpr Controls parked{.brake = 1, .handbrake = 1, .gear = 0};

struct Peer {
    Peer(ClientId new_id, const SessionKeys& session, const Ledger& ledger, const ServerDef& def, double now_s)
        : id(new_id),
          keys(session),
          feed(ledger),
          outflow(def.peak_bytes_per_s, 2 * slowest_flush_s * def.peak_bytes_per_s),
          heard_s(now_s),
          probed_s(now_s) {}

    ClientId id;
    SessionKeys keys;
    Feed feed;
    Allowance outflow;
    Allowance inflow{inputs_per_s, inputs_per_s};
    double heard_s;
    double probed_s;
    std::uint32_t sent_packets = 0;
    std::uint32_t newest_packet = 0;
    std::optional<std::uint32_t> lead_ticks;
    std::optional<double> round_trip_s;
    CarId car;
    bool is_leaving = false;
    NetworkTraffic traffic;
};

// A steady beat, whatever the rate of the calls, that does not make up for a stall.
bool is_due(std::optional<double>& due_s, double interval_s, double now_s) {
    if (due_s && now_s < *due_s - 1e-4) return false;
    due_s = std::max(due_s.value_or(now_s) + interval_s, now_s + interval_s / 2);
    return true;
}

} // namespace

struct ReplicationServer::State {
    State(World& served, const ServerDef& settings)
        : world(served), def(settings), gate(settings), ledger(WorldState::of(served)) {}

    Peer* find(ClientId client) {
        const auto found = std::ranges::find(peers, client, [](const auto& peer) { return peer.second.id; });
        return found != peers.end() ? &found->second : nullptr;
    }

    void send(PeerAddress to, Peer& peer, PacketType type, std::span<const std::uint8_t> content) {
        outgoing.push_back({to, Packet{type, ++peer.sent_packets, content}.seal(peer.keys.to_client)});
        peer.traffic.sent_bytes += outgoing.back().bytes.size();
        peer.outflow.spend_some(static_cast<double>(outgoing.back().bytes.size()));
    }

    // A second session from one address waits until the first has ended.
    bool greet(PeerAddress from, const Handshake& asked, double now_s) {
        if (peers.contains(from) || replies.size() >= most_replies) return false;
        const Gate::Answer answer = gate.answer(from, asked, std::ssize(peers) < def.client_limit, now_s);
        if (answer.reply) replies.push_back({from, answer.reply->encode()});
        if (answer.admitted) {
            const ClientId id{++last_client};
            peers.try_emplace(from, id, *answer.admitted, ledger, def, now_s);
            coming_events.push_back({ClientEvent::Type::joined, id});
        }
        return answer.reply || answer.admitted;
    }

    // The tag is checked first, so that nobody can use up another's allowance.
    bool hear(Peer& peer, std::span<const std::uint8_t> datagram, double now_s) {
        const std::optional<Packet> packet = Packet::open(datagram, peer.keys.to_server);
        if (!packet || packet->number <= peer.newest_packet) return false;
        if (packet->type == PacketType::goodbye) return peer.is_leaving = true;
        if (packet->type != PacketType::input || !peer.inflow.take_one(now_s)) return false;
        const Result<Input> input = catch_failure("", [&] { return decoded<Input>(packet->content); });
        if (!input) return false;
        peer.newest_packet = packet->number;
        peer.heard_s = now_s;
        peer.lead_ticks = input->tick - static_cast<std::uint32_t>(ledger.world.tick);
        peer.feed.stream.acknowledge(input->receipt);
        if (input->has_echo) {
            const auto trip_ms = static_cast<std::int16_t>(stamp_ms(now_s) - input->echo_ms);
            const double trip_s = std::clamp(trip_ms / 1000.0, 0.0, longest_round_trip_s);
            peer.round_trip_s = 0.9 * peer.round_trip_s.value_or(trip_s) + 0.1 * trip_s;
        }
        set_controls(world, peer.car, input->controls);
        return true;
    }

    // While the server itself stands still, as it may to load something, it cannot tell who is silent.
    void excuse_own_stall(double now_s) {
        const double stall_s = now_s - updated_s.value_or(now_s) - absent_s;
        updated_s = now_s;
        if (stall_s <= 0) return;
        for (auto& [address, peer] : peers) peer.heard_s = std::min(peer.heard_s + stall_s, now_s);
    }

    void see_off(double now_s) {
        for (auto at = peers.begin(); at != peers.end();) {
            Peer& peer = at->second;
            if (!ledger.cars.contains(peer.car)) peer.car = {};
            const double silent_s = now_s - peer.heard_s;
            if (peer.is_leaving || silent_s > std::min<double>(absent_s, def.timeout_s))
                set_controls(world, peer.car, parked);
            if (!peer.is_leaving && silent_s <= def.timeout_s) {
                ++at;
                continue;
            }
            for (int copy = 0; copy < goodbye_copies; ++copy) send(at->first, peer, PacketType::goodbye, {});
            coming_events.push_back({ClientEvent::Type::left, peer.id, peer.car});
            at = peers.erase(at);
        }
    }

    void send_poses(double now_s) {
        const std::vector<Place> places = rota.next(ledger);
        for (auto& [address, peer] : peers) {
            if (now_s - peer.heard_s > absent_s && now_s - peer.probed_s < absent_s / 4) continue;
            peer.probed_s = now_s;
            Poses poses{static_cast<std::uint32_t>(ledger.world.tick), stamp_ms(now_s),
                        stamp_ms(peer.round_trip_s.value_or(0)), peer.lead_ticks, places};
            const auto is_own = [car = peer.car](const Place& place) { return place.car == car && place.piece == 0; };
            if (peer.car && std::ranges::none_of(places, is_own))
                poses.places.push_back(place_of(ledger.world.host, *ledger.world.find(peer.car), 0));
            send(address, peer, PacketType::poses, encoded(poses));
        }
    }

    void send_state(double now_s) {
        constexpr double first_guess_s = 0.3;
        ledger.refresh(now_s);
        for (auto& [address, peer] : peers) {
            if (now_s - peer.heard_s > stalled_s) continue;
            peer.feed.fill(ledger, peer.car, now_s);
            // Poses may have used up all the credit, and state must still get through.
            for (bool is_first = true; peer.outflow.has_credit(now_s) || is_first; is_first = false) {
                const auto segment = peer.feed.stream.next_segment(now_s, peer.round_trip_s.value_or(first_guess_s));
                if (segment.empty()) break;
                send(address, peer, PacketType::segment, segment);
            }
        }
    }

    World& world;
    ServerDef def;
    Gate gate;
    Ledger ledger;
    PoseRota rota;
    std::map<PeerAddress, Peer> peers;
    std::uint32_t last_client = 0;
    std::vector<Datagram> replies;
    std::vector<Datagram> outgoing;
    std::vector<ClientEvent> events;
    std::vector<ClientEvent> coming_events;
    std::optional<double> poses_due_s;
    std::optional<double> state_due_s;
    std::optional<double> updated_s;
    NetworkTraffic traffic;
};

ReplicationServer::ReplicationServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
ReplicationServer::ReplicationServer(ReplicationServer&&) noexcept = default;
ReplicationServer& ReplicationServer::operator=(ReplicationServer&&) noexcept = default;
ReplicationServer::~ReplicationServer() = default;

Result<ReplicationServer> ReplicationServer::create(World& world, const ServerDef& def) {
    if (def.client_limit < 1 || def.client_limit > most_clients)
        return Error{"the limit on clients must be from 1 to 64"};
    if (!(def.poses_per_s >= 1 && def.poses_per_s <= 60))
        return Error{"poses must be sent from 1 to 60 times a second"};
    if (!(def.peak_bytes_per_s >= 16'000 && def.peak_bytes_per_s <= 1e9F))
        return Error{"the peak rate must be from 16,000 to 1,000,000,000 bytes a second"};
    if (!(def.timeout_s > 0)) return Error{"the timeout must be above zero"};
    if (paint_of(WorldState::of(world)).journal) return Error{"this world has a server already"};
    return catch_failure("", [&] { return ReplicationServer(std::make_unique<State>(world, def)); });
}

void ReplicationServer::receive(PeerAddress from, std::span<const std::uint8_t> datagram, double now_s) {
    State& state = *state_;
    const auto known = state.peers.find(from);
    Peer* peer = known != state.peers.end() ? &known->second : nullptr;
    bool is_taken = false;
    if (std::isfinite(now_s)) {
        const std::optional<Handshake> asked = Handshake::decode(datagram);
        is_taken = asked ? state.greet(from, *asked, now_s) : peer != nullptr && state.hear(*peer, datagram, now_s);
    }
    for (NetworkTraffic* traffic : {&state.traffic, peer != nullptr ? &peer->traffic : nullptr}) {
        if (traffic == nullptr) continue;
        traffic->received_bytes += datagram.size();
        if (!is_taken) ++traffic->refused_datagrams;
    }
}

std::span<const Datagram> ReplicationServer::update(double now_s) {
    if (!std::isfinite(now_s)) return {};
    State& state = *state_;
    state.outgoing = std::exchange(state.replies, {});
    state.ledger.listen(now_s);
    state.excuse_own_stall(now_s);
    state.see_off(now_s);
    state.events = std::exchange(state.coming_events, {});
    if (!state.peers.empty()) {
        if (is_due(state.poses_due_s, 1.0 / state.def.poses_per_s, now_s)) state.send_poses(now_s);
        if (is_due(state.state_due_s, slowest_flush_s, now_s)) state.send_state(now_s);
    }
    for (const Datagram& datagram : state.outgoing) state.traffic.sent_bytes += datagram.bytes.size();
    return state.outgoing;
}

std::span<const ClientEvent> ReplicationServer::events() const {
    return state_->events;
}

std::vector<ClientId> ReplicationServer::clients() const {
    std::vector<ClientId> ids;
    ids.reserve(state_->peers.size());
    for (const auto& [address, peer] : state_->peers) ids.push_back(peer.id);
    std::ranges::sort(ids);
    return ids;
}

Status ReplicationServer::assign_car(ClientId client, CarId car) {
    Peer* peer = state_->find(client);
    if (peer == nullptr) return Error{"there is no such client"};
    if (car && WorldState::of(state_->world).find(car) == nullptr) return stale_car_error();
    if (state_->ledger.locals.cars.contains(car)) return Error{"a local car cannot be given to a client"};
    if (peer->car == car) return {};
    for (auto& [address, other] : state_->peers) {
        if (other.car == car) other.car = {};
    }
    set_controls(state_->world, std::exchange(peer->car, car), parked);
    return {};
}

CarId ReplicationServer::car_of(ClientId client) const {
    const Peer* peer = state_->find(client);
    return peer != nullptr ? peer->car : CarId();
}

void ReplicationServer::disconnect(ClientId client) {
    if (Peer* peer = state_->find(client)) peer->is_leaving = true;
}

NetworkTraffic ReplicationServer::traffic(ClientId client) const {
    if (!client) return state_->traffic;
    const Peer* peer = state_->find(client);
    if (peer == nullptr) return {};
    NetworkTraffic traffic = peer->traffic;
    traffic.waiting_bytes = peer->feed.stream.waiting_bytes();
    traffic.round_trip_s = static_cast<float>(peer->round_trip_s.value_or(0));
    return traffic;
}

void ReplicationServer::mark_local(CarId car) {
    if (car) state_->ledger.locals.cars.insert(car);
}

void ReplicationServer::mark_local(PatchId patch) {
    state_->ledger.locals.ground.insert({GroundKey::Kind::patch, patch.value});
}

void ReplicationServer::mark_local(BodyId body) {
    state_->ledger.locals.ground.insert({GroundKey::Kind::body, body.value});
}

void ReplicationServer::mark_crater_local(int crater) {
    state_->ledger.locals.craters.insert(crater);
}

void ReplicationServer::share_motion(BodyId body) {
    if (state_->ledger.is_of_level(body)) state_->rota.shared_bodies.insert(body);
}

} // namespace crumple
