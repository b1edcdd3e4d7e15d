#include "online/hosting.hpp"

#include <algorithm>

namespace crumple::online {
namespace {

constexpr int grid_places = 70;
constexpr int grid_columns = 5;
constexpr float gap_m = 2;
constexpr double longest_upset_s = 5;
constexpr float lost_falling_mps = 70;
constexpr std::array<Vec3, 6> colours = {{{0.02F, 0.12F, 0.55F},
                                          {0.8F, 0.55F, 0.02F},
                                          {0.02F, 0.3F, 0.07F},
                                          {0.75F, 0.75F, 0.72F},
                                          {0.8F, 0.16F, 0.01F},
                                          {0.2F, 0.03F, 0.35F}}};

} // namespace

Hosting::Hosting(Simulation& simulation, UdpSocket socket, ReplicationServer server, SceneCar first)
    : simulation_(&simulation), socket_(std::move(socket)), server_(std::move(server)), first_(std::move(first)) {}

Result<Hosting> Hosting::open(Simulation& simulation, const Scene& scene, const HostingDef& def) {
    if (scene.cars.empty()) return Error{"the scene needs a car for the players' cars to be like"};
    Result<ReplicationServer> server = ReplicationServer::create(simulation.world(), def.server);
    if (!server) return server.error();
    const Result<PeerAddress> address = resolve(def.listen, def.port);
    if (!address) return address.error();
    Result<UdpSocket> socket = UdpSocket::listen(*address);
    if (!socket) return socket.error();
    for (std::size_t index = 0; index < scene.props.size(); ++index) {
        if (scene.props[index].body.motion != Motion::fixed) server->share_motion(simulation.props()[index]);
    }
    Hosting hosting(simulation, *std::move(socket), *std::move(server), scene.cars.front());
    for (std::size_t index = def.keeps_first_car ? 1 : 0; index < scene.cars.size(); ++index) {
        if (index == 0 || scene.cars[index].script.empty()) hosting.vacant_.push_back(simulation.cars()[index]);
    }
    return hosting;
}

// On a grid beside and behind the first car's start: clear of everything if it can be, and else of the cars.
Pose Hosting::free_place() const {
    const Pose& start = first_.def.state.pose;
    const Vec3 size_m = first_.def.model->bounds_m.size();
    const World& world = simulation_->world();
    std::optional<Pose> clear_of_cars;
    std::vector<BodyId> bodies;
    for (int place = 0; place < grid_places; ++place) {
        const int column = place % grid_columns;
        const int aside = (column + 1) / 2 * (column % 2 == 0 ? -1 : 1);
        const int row = place / grid_columns;
        const Pose pose = start * Pose{Vec3(aside, 0, -row) * (size_m + gap_m)};
        Bounds room_m;
        for (const Vec3 corner : {Vec3(-1, 0.6F, -1), Vec3(-1, 2, 1), Vec3(1, 2, -1), Vec3(1, 0.6F, 1)})
            room_m.add(pose.to_world(corner * size_m / 2.0F));
        const bool has_car = std::ranges::any_of(world.cars(), [&](CarId car) {
            return room_m.grown(gap_m / 2).contains(world.status(car)->state.pose.position_m);
        });
        if (has_car) continue;
        simulation_->host().find_bodies(room_m, bodies);
        if (bodies.empty()) return pose;
        if (!clear_of_cars) clear_of_cars = pose;
    }
    return clear_of_cars.value_or(start);
}

void Hosting::seat(ClientId client) {
    World& world = simulation_->world();
    if (vacant_.empty()) {
        CarDef def = first_.def;
        def.state = {free_place()};
        def.paint_colour = colours[client.value % colours.size()];
        const Result<CarId> car = world.add_car(def);
        // The scene's first car has shown that the handling is sound.
        if (car && first_.handling) std::ignore = set_handling(world, *car, *first_.handling);
        if (car) vacant_.push_back(*car);
    }
    if (vacant_.empty()) {
        server_.disconnect(client);
    } else if (server_.assign_car(client, vacant_.front())) {
        simulation_->release(vacant_.front());
        vacant_.erase(vacant_.begin());
    }
}

// A client has only its pedals, so a car that lies on its back or has left the map goes back to the grid.
void Hosting::rescue(CarId car) {
    World& world = simulation_->world();
    const std::optional<CarStatus> status = world.status(car);
    if (!status) return;
    double& upright_s = upright_s_.try_emplace(car, world.time_s()).first->second;
    if ((status->state.pose.rotation * Vec3(0, 1, 0)).y > 0.3F) upright_s = world.time_s();
    if (world.time_s() - upright_s < longest_upset_s && status->state.velocity_mps.y > -lost_falling_mps) return;
    std::ignore = world.teleport(car, {free_place()}); // a place on the grid is always valid
    upright_s = world.time_s();
}

void Hosting::receive() {
    const double now_s = steady_s();
    socket_.receive(
        [&](PeerAddress from, std::span<const std::uint8_t> bytes) { server_.receive(from, bytes, now_s); });
}

void Hosting::send() {
    for (const Datagram& datagram : server_.update(steady_s())) socket_.send(datagram.to, datagram.bytes);
    for (const ClientEvent& event : server_.events()) {
        if (event.type == ClientEvent::Type::joined) seat(event.client);
        if (event.type == ClientEvent::Type::left && event.car) vacant_.insert(vacant_.begin(), event.car);
    }
    for (const ClientId client : server_.clients()) rescue(server_.car_of(client));
}

void Hosting::close() {
    for (const ClientId client : server_.clients()) server_.disconnect(client);
    send();
}

} // namespace crumple::online
