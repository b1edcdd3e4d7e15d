// Multiplayer over any transport. See docs/multiplayer.md. Each frame: receive what has come, step the world, then send
// what the update gives. `now_s` is any clock that never runs backwards. A world can be one server or one client.
#pragma once

#include <crumple/c/driving.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef struct CrumpleServerDef {
    const char* password; // null lets anyone in
    int32_t client_limit;
    float poses_per_s;      // from 1 to 60
    float peak_bytes_per_s; // to each client; at least 16,000
    float timeout_s;
} CrumpleServerDef;

typedef struct CrumpleClientDef {
    const char* password;
    float timeout_s;
} CrumpleClientDef;

// At most 1,200 bytes, which last until the next update.
typedef struct CrumpleDatagram {
    uint64_t to; // as the game gave it to `crumple_server_receive`; 0 in a client's
    CrumpleBytes bytes;
} CrumpleDatagram;

typedef struct CrumpleClientEvent {
    uint32_t client;
    CrumpleBool joined; // or else it left
    CrumpleCar car;     // that it drove when it left
} CrumpleClientEvent;

typedef struct CrumpleNetworkTraffic {
    uint64_t sent_bytes;
    uint64_t received_bytes;
    uint64_t refused_datagrams;
    uint64_t waiting_bytes; // that the other side has yet to acknowledge
    float round_trip_s;
} CrumpleNetworkTraffic;

typedef int32_t CrumpleClientState;
enum {
    CRUMPLE_CLIENT_STATE_CONNECTING,
    CRUMPLE_CLIENT_STATE_LOADING,
    CRUMPLE_CLIENT_STATE_PLAYING,
    CRUMPLE_CLIENT_STATE_CLOSED,
};

typedef struct CrumpleClientStatus {
    CrumpleClientState state;
    CrumpleCar own_car;     // none for a spectator
    const char* why_closed; // it lasts until the next call on the client
    CrumpleNetworkTraffic traffic;
} CrumpleClientStatus;

typedef int32_t CrumpleLocalKind;
enum { CRUMPLE_LOCAL_KIND_CAR, CRUMPLE_LOCAL_KIND_PATCH, CRUMPLE_LOCAL_KIND_BODY };

CRUMPLE_API CrumpleResult crumple_default_server_def(CrumpleServerDef* def);
CRUMPLE_API CrumpleResult crumple_server_start(CrumpleWorld world, const CrumpleServerDef* def);
// Takes any bytes from anywhere. `from` is whatever the transport knows the peer by.
CRUMPLE_API CrumpleResult crumple_server_receive(CrumpleWorld world, uint64_t from, const uint8_t bytes[],
                                                 int32_t count, double now_s);
// Who joined or left in the last update.
CRUMPLE_API CrumpleResult crumple_server_events(CrumpleWorld world, CrumpleClientEvent events[], int32_t capacity,
                                                int32_t* count);
CRUMPLE_API CrumpleResult crumple_server_clients(CrumpleWorld world, uint32_t clients[], int32_t capacity,
                                                 int32_t* count);
// No car makes the client a spectator, as it is when it joins.
CRUMPLE_API CrumpleResult crumple_server_assign_car(CrumpleWorld world, uint32_t client, CrumpleCar car);
CRUMPLE_API CrumpleResult crumple_server_disconnect(CrumpleWorld world, uint32_t client);
// Client zero stands for all.
CRUMPLE_API CrumpleResult crumple_server_traffic(CrumpleWorld world, uint32_t client, CrumpleNetworkTraffic* traffic);
// Clients move this body of the level, such as a drum or a gate, as the server does.
CRUMPLE_API CrumpleResult crumple_server_share_motion(CrumpleWorld world, uint32_t body);
// Keeps a car, a patch or a body's surface from the clients. Call it before the update that would first send it.
CRUMPLE_API CrumpleResult crumple_server_mark_local(CrumpleWorld world, CrumpleLocalKind kind, uint32_t number);

CRUMPLE_API CrumpleResult crumple_default_client_def(CrumpleClientDef* def);
// The world must have the server's definition and level, built in the same order. Give every model that it may use.
CRUMPLE_API CrumpleResult crumple_client_start(CrumpleWorld world, const CrumpleClientDef* def,
                                               const CrumpleModel models[], int32_t count);
CRUMPLE_API CrumpleResult crumple_client_receive(CrumpleWorld world, const uint8_t bytes[], int32_t count,
                                                 double now_s);
CRUMPLE_API CrumpleResult crumple_client_set_controls(CrumpleWorld world, const CrumpleControls* controls);
CRUMPLE_API CrumpleResult crumple_client_status(CrumpleWorld world, CrumpleClientStatus* status);
// The car here that has this number on the server, or none.
CRUMPLE_API CrumpleResult crumple_client_local_car(CrumpleWorld world, uint32_t number_on_server, CrumpleCar* car);
CRUMPLE_API CrumpleResult crumple_client_server_number(CrumpleCar car, uint32_t* number_on_server);
// The next update tells the server. The cars stay.
CRUMPLE_API CrumpleResult crumple_client_disconnect(CrumpleWorld world);

// For a server or a client, after every step or advance, and before reading its events.
CRUMPLE_API CrumpleResult crumple_replication_update(CrumpleWorld world, double now_s);
// What the last update gave to send.
CRUMPLE_API CrumpleResult crumple_replication_datagrams(CrumpleWorld world, CrumpleDatagram datagrams[],
                                                        int32_t capacity, int32_t* count);
// Ends it without a word to the peers, after which the world can start again.
CRUMPLE_API CrumpleResult crumple_replication_stop(CrumpleWorld world);

// NOLINTEND(modernize-use-using, readability-identifier-naming)
