// The manual's samples of files, saves and replication.
#include "stage.hpp"

#include <crumple/car_file.hpp>
#include <crumple/model_file.hpp>
#include <crumple/replication.hpp>
#include <crumple/saves.hpp>

namespace crumple::test {
namespace {

TEST_F(SamplesWithNoWorld, CarFile) {
    std::filesystem::create_directory_symlink(stock_folder(), "cars");

    Result<CarModel> car = load_car("cars/sedan.crumple");
    if (!car) std::puts(car.error().message.c_str());

    ASSERT_TRUE(car);
    EXPECT_EQ(car->wheels.size(), 4U);
}

TEST_F(SamplesWithNoWorld, ModelFiles) {
    std::filesystem::copy(stock_folder() / "sedan.glb", "car.glb");

    Result<Model> model = read_model("car.glb");
    if (!model) std::puts(model.error().message.c_str());

    ASSERT_TRUE(model);
    EXPECT_FALSE(model->nodes.empty());
}

TEST_F(Samples, DamageSaves) {
    hit_nose(car, 100e3);
    run_for(0.1F);
    Stage other;
    World& other_world = other.world;
    const CarId fresh_car = other.car;

    Status saved = save_damage("garage/taxi.damage", world, car);
    Status loaded = load_damage("garage/taxi.damage", other_world, fresh_car);

    ASSERT_TRUE(saved && loaded);
    EXPECT_LT(other.health(fresh_car), 0.9F);
}

TEST_F(Samples, Snapshots) {
    const std::array models = {model};
    run_for(0.1F);
    const std::uint64_t hash = world.state_hash();

    Status saved = save_snapshot("quick.snapshot", world, *host);
    world.remove_car(car);
    Status loaded = load_snapshot("quick.snapshot", world, *host, models);

    ASSERT_TRUE(saved && loaded);
    EXPECT_EQ(world.state_hash(), hash);
}

ReplicationServer server_of(World& world) {
    ReplicationServer server = *ReplicationServer::create(world, {.password = "secret"});
    return server;
}

ReplicationClient client_of(World& world, const std::vector<SharedCarModel>& models) {
    ReplicationClient client = *ReplicationClient::create(world, {.models = models, .password = "secret"});
    return client;
}

struct Wire {
    std::vector<std::pair<PeerAddress, Bytes>> to_server;
    std::vector<Bytes> to_client;
};

void serve_frame(ReplicationServer& server, Stage& stage, Wire& wire, double now_s) {
    World& world = stage.world;
    const double elapsed_s = stage.frame_s;
    const auto arrived = std::exchange(wire.to_server, {});
    const auto send = [&](PeerAddress /*to*/, const Bytes& bytes) { wire.to_client.push_back(bytes); };
    const auto free_car = [&] { return stage.car; };

    for (const auto& [from, bytes] : arrived) server.receive(from, bytes, now_s);
    world.advance(elapsed_s);
    for (const Datagram& datagram : server.update(now_s)) send(datagram.to, datagram.bytes);
    for (const ClientEvent& event : server.events()) {
        if (event.type == ClientEvent::Type::joined) std::ignore = server.assign_car(event.client, free_car());
    }
}

void play_frame(ReplicationClient& client, Stage& stage, Wire& wire, double now_s, int& impacts) {
    World& world = stage.world;
    const double elapsed_s = stage.frame_s;
    const Controls controls{.throttle = 1};
    const auto arrived = std::exchange(wire.to_client, {});
    const auto send = [&](const Bytes& bytes) { wire.to_server.emplace_back(1, bytes); };
    const auto play_sounds = [&](std::span<const Event> events) {
        impacts += std::ranges::count(events, EventType::impact, &Event::type);
    };

    for (const Bytes& bytes : arrived) client.receive(bytes, now_s);
    client.set_controls(controls);
    world.advance(elapsed_s);
    for (const Datagram& datagram : client.update(now_s)) send(datagram.bytes);
    play_sounds(world.events());
}

TEST_F(Samples, Multiplayer) {
    ReplicationServer server = server_of(world);
    Stage player;
    player.world.remove_car(player.car);
    ReplicationClient client = client_of(player.world, {model});
    Wire wire;
    int impacts = 0;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 60) hit_nose(car, 1000);
        serve_frame(server, *this, wire, frame * frame_s);
        play_frame(client, player, wire, frame * frame_s, impacts);
    }
    EXPECT_EQ(client.server_id(client.own_car()), car);
    EXPECT_GT(world.status(car)->state.velocity_mps.z, 1);
    EXPECT_EQ(impacts, 1);
}

} // namespace
} // namespace crumple::test
