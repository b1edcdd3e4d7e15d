// A server and a client in one process, with no socket between them.
#include "support.h"

enum { client_address = 42, most_datagrams = 256 };

static void exchange(CrumpleWorld server, CrumpleWorld client, int ticks) {
    static double now_s;
    CrumpleDatagram datagrams[most_datagrams];
    int32_t count;
    while (ticks-- > 0) {
        now_s += 1.0 / 60;
        step(client, 1);
        OK(crumple_replication_update(client, now_s));
        OK(crumple_replication_datagrams(client, datagrams, most_datagrams, &count));
        for (int32_t at = 0; at < count; ++at)
            OK(crumple_server_receive(server, client_address, datagrams[at].bytes.data, datagrams[at].bytes.size,
                                      now_s));
        step(server, 1);
        OK(crumple_replication_update(server, now_s));
        OK(crumple_replication_datagrams(server, datagrams, most_datagrams, &count));
        for (int32_t at = 0; at < count; ++at) {
            CHECK(datagrams[at].to == client_address);
            OK(crumple_client_receive(client, datagrams[at].bytes.data, datagrams[at].bytes.size, now_s));
        }
    }
}

void test_a_client_in_other_conventions_drives_into_the_servers_wall(void) {
    const CrumpleJoltDef server_axes = jolt_def(CRUMPLE_ENGINE_GLTF);
    const CrumpleJoltDef client_axes = jolt_def(CRUMPLE_ENGINE_UNITY);
    const CrumpleWorld server = make_yard(&server_axes);
    const CrumpleWorld client = make_yard(&client_axes);
    const CrumpleCar car = add_sedan(server, &server_axes.world.conventions, 3, 0, 0);
    const CrumpleModel model = sedan();
    CrumpleServerDef server_def;
    CrumpleClientDef client_def;
    CrumpleClientStatus status;
    CrumpleCar local;
    uint32_t player;
    int32_t count;
    OK(crumple_default_server_def(&server_def));
    OK(crumple_default_client_def(&client_def));
    server_def.password = client_def.password = "open";
    FAILS(crumple_replication_update(server, 0), UNSUPPORTED, "neither");
    OK(crumple_server_start(server, &server_def));
    OK(crumple_client_start(client, &client_def, &model, 1));
    FAILS(crumple_server_start(client, &server_def), REFUSED, "already");
    FAILS(crumple_replication_update(server, NAN), NOT_FINITE, "now_s");
    exchange(server, client, 30);
    OK(crumple_server_clients(server, &player, 1, &count));
    CHECK(count == 1);

    OK(crumple_server_assign_car(server, player, car));
    exchange(server, client, 10);
    OK(crumple_client_set_controls(client, &(CrumpleControls){.throttle = 1, .gear = 1}));
    exchange(server, client, 240);
    OK(crumple_client_set_controls(client, &(CrumpleControls){.brake = 1, .gear = 1}));
    exchange(server, client, 120);
    OK(crumple_client_status(client, &status));
    OK(crumple_client_local_car(client, car.number, &local));
    CHECK(status.state == CRUMPLE_CLIENT_STATE_PLAYING && local.number == status.own_car.number);
    CHECK(status_of(car).health.front < 0.95F);
    NEAR(status_of(local).health.front, status_of(car).health.front, 0.01);
    NEAR(status_of(local).state.pose.position_m.x, -status_of(car).state.pose.position_m.x, 0.05);

    OK(crumple_client_disconnect(client));
    exchange(server, client, 5);
    FAILS(crumple_server_assign_car(server, player, car), STALE_ID, "no such client");
    OK(crumple_replication_stop(server));
    OK(crumple_world_destroy(client));
}
