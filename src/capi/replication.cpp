#include "capi/session.hpp"

#include <crumple/replication.hpp>

#include <algorithm>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_CLIENT_STATE_CLOSED == static_cast<int>(ClientState::closed));

// One of the two is set.
struct capi::Replication {
    std::optional<ReplicationServer> server;
    std::optional<ReplicationClient> client;
    std::vector<Datagram> outgoing;
};

namespace {

Replication& replication_of(const Session& session) {
    if (!session.replication) refuse(CRUMPLE_RESULT_UNSUPPORTED, "the world is neither a server nor a client");
    return *session.replication;
}

ReplicationServer& server_of(const Session& session) {
    if (!replication_of(session).server) refuse(CRUMPLE_RESULT_UNSUPPORTED, "the world is a client");
    return *session.replication->server;
}

ReplicationClient& client_of(const Session& session) {
    if (!replication_of(session).client) refuse(CRUMPLE_RESULT_UNSUPPORTED, "the world is a server");
    return *session.replication->client;
}

void check_can_start(const Session& session) {
    if (session.guest)
        refuse(CRUMPLE_RESULT_UNSUPPORTED, "a damage-only world cannot be replicated; send its cars' saves");
    if (session.replication) refuse(CRUMPLE_RESULT_REFUSED, "the world is a server or a client already");
}

ClientId find_client(const Session& session, uint32_t client) {
    if (std::ranges::count(server_of(session).clients(), ClientId{client}) == 0)
        refuse(CRUMPLE_RESULT_STALE_ID, "there is no such client");
    return {client};
}

CrumpleNetworkTraffic traffic_for(const NetworkTraffic& own) {
    return {own.sent_bytes, own.received_bytes, own.refused_datagrams, own.waiting_bytes, own.round_trip_s};
}

} // namespace

CrumpleResult crumple_default_server_def(CrumpleServerDef* def) {
    return guarded(__func__, [&] {
        const ServerDef own;
        required(def, "def") = {nullptr, own.client_limit, own.poses_per_s, own.peak_bytes_per_s, own.timeout_s};
    });
}

CrumpleResult crumple_server_start(CrumpleWorld world, const CrumpleServerDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        check_can_start(session);
        const CrumpleServerDef& given = required(def, "def");
        const ServerDef own{.password = given.password != nullptr ? given.password : "",
                            .client_limit = given.client_limit,
                            .poses_per_s = number(given.poses_per_s, "poses_per_s"),
                            .peak_bytes_per_s = number(given.peak_bytes_per_s, "peak_bytes_per_s"),
                            .timeout_s = number(given.timeout_s, "timeout_s")};
        session.replication = std::make_shared<Replication>(
            Replication{.server = accept(ReplicationServer::create(session.world(), own))});
    });
}

CrumpleResult crumple_server_receive(CrumpleWorld world, uint64_t from, const uint8_t* bytes, int32_t count,
                                     double now_s) {
    return with_world(__func__, world, [&](Session& session) {
        server_of(session).receive(from, list_from(bytes, count, "bytes"), seconds(now_s, "now_s"));
    });
}

CrumpleResult crumple_server_events(CrumpleWorld world, CrumpleClientEvent* events, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        give_list(events, capacity, count, server_of(session).events(), [&](const ClientEvent& own) {
            return CrumpleClientEvent{own.client.value, own.type == ClientEvent::Type::joined, session.name(own.car)};
        });
    });
}

CrumpleResult crumple_server_clients(CrumpleWorld world, uint32_t* clients, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        give_list(clients, capacity, count, server_of(session).clients(), [](ClientId client) { return client.value; });
    });
}

CrumpleResult crumple_server_assign_car(CrumpleWorld world, uint32_t client, CrumpleCar car) {
    return with_world(__func__, world, [&](Session& session) {
        accept(server_of(session).assign_car(find_client(session, client), session.find_or_none(car)));
    });
}

CrumpleResult crumple_server_disconnect(CrumpleWorld world, uint32_t client) {
    return with_world(__func__, world,
                      [&](Session& session) { server_of(session).disconnect(find_client(session, client)); });
}

CrumpleResult crumple_server_traffic(CrumpleWorld world, uint32_t client, CrumpleNetworkTraffic* traffic) {
    return with_world(__func__, world, [&](Session& session) {
        const ClientId id = client != 0 ? find_client(session, client) : ClientId{};
        required(traffic, "traffic") = traffic_for(server_of(session).traffic(id));
    });
}

CrumpleResult crumple_server_share_motion(CrumpleWorld world, uint32_t body) {
    return with_world(__func__, world,
                      [&](Session& session) { server_of(session).share_motion(session.find_body(body)); });
}

CrumpleResult crumple_server_mark_local(CrumpleWorld world, CrumpleLocalKind kind, uint32_t number) {
    return with_world(__func__, world, [&](Session& session) {
        ReplicationServer& server = server_of(session);
        check_range(kind, CRUMPLE_LOCAL_KIND_CAR, CRUMPLE_LOCAL_KIND_BODY, "kind");
        if (kind == CRUMPLE_LOCAL_KIND_CAR) return server.mark_local(session.find({world, number}));
        if (kind == CRUMPLE_LOCAL_KIND_BODY) return server.mark_local(session.find_body(number));
        if (!session.patches.contains(number)) refuse(CRUMPLE_RESULT_STALE_ID, "there is no such patch in this world");
        server.mark_local(PatchId{number});
    });
}

CrumpleResult crumple_default_client_def(CrumpleClientDef* def) {
    return guarded(__func__, [&] { required(def, "def") = {nullptr, ClientDef{}.timeout_s}; });
}

CrumpleResult crumple_client_start(CrumpleWorld world, const CrumpleClientDef* def, const CrumpleModel* models,
                                   int32_t count) {
    return with_world(__func__, world, [&](Session& session) {
        check_can_start(session);
        const CrumpleClientDef& given = required(def, "def");
        ClientDef own{.password = given.password != nullptr ? given.password : "",
                      .timeout_s = number(given.timeout_s, "timeout_s")};
        for (const CrumpleModel model : list_from(models, count, "models")) own.models.push_back(find_model(model));
        session.replication = std::make_shared<Replication>(
            Replication{.client = accept(ReplicationClient::create(session.world(), own))});
    });
}

CrumpleResult crumple_client_receive(CrumpleWorld world, const uint8_t* bytes, int32_t count, double now_s) {
    return with_world(__func__, world, [&](Session& session) {
        client_of(session).receive(list_from(bytes, count, "bytes"), seconds(now_s, "now_s"));
    });
}

CrumpleResult crumple_client_set_controls(CrumpleWorld world, const CrumpleControls* controls) {
    return with_world(__func__, world,
                      [&](Session& session) { client_of(session).set_controls(controls_from(controls)); });
}

CrumpleResult crumple_client_status(CrumpleWorld world, CrumpleClientStatus* status) {
    return with_world(__func__, world, [&](Session& session) {
        const ReplicationClient& client = client_of(session);
        required(status, "status") = {static_cast<CrumpleClientState>(client.state()), session.name(client.own_car()),
                                      client.why_closed().c_str(), traffic_for(client.traffic())};
    });
}

CrumpleResult crumple_client_local_car(CrumpleWorld world, uint32_t number_on_server, CrumpleCar* car) {
    return with_world(__func__, world, [&](Session& session) {
        required(car, "car") = session.name(client_of(session).local_id({number_on_server}));
    });
}

CrumpleResult crumple_client_server_number(CrumpleCar car, uint32_t* number_on_server) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        required(number_on_server, "number_on_server") = client_of(session).server_id(id).value;
    });
}

CrumpleResult crumple_client_disconnect(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) { client_of(session).disconnect(); });
}

CrumpleResult crumple_replication_update(CrumpleWorld world, double now_s) {
    return with_world(__func__, world, [&](Session& session) {
        auto& [server, client, outgoing] = replication_of(session);
        seconds(now_s, "now_s");
        const std::span<const Datagram> datagrams = server ? server->update(now_s) : client->update(now_s);
        outgoing.assign(datagrams.begin(), datagrams.end());
    });
}

CrumpleResult crumple_replication_datagrams(CrumpleWorld world, CrumpleDatagram* datagrams, int32_t capacity,
                                            int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        give_list(datagrams, capacity, count, replication_of(session).outgoing,
                  [](const Datagram& own) { return CrumpleDatagram{own.to, bytes_of(own.bytes)}; });
    });
}

CrumpleResult crumple_replication_stop(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) {
        replication_of(session);
        session.replication.reset();
    });
}
