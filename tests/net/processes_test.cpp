// A server and its players as processes on loopback, with this one as the bad network between them.
#include "net/packets.hpp"
#include "net/peers.hpp"
#include "online/hosting.hpp"
#include "online/joining.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <thread>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using online::steady_s;
using online::UdpSocket;

constexpr int car_count = 8;
// Under sanitizers the same would take minutes.
constexpr int driver_count = is_sanitized ? 2 : car_count;
constexpr int hit_count = is_sanitized ? 60 : 1000;
constexpr double hitting_s = 10;
// Only a watchdog: the test ends as soon as all agree, and ten processes on a slow machine take their time.
constexpr double limit_s = 240;
constexpr std::size_t udp_header_bytes = 28;

void sleep_s(double duration_s) {
    std::this_thread::sleep_for(std::chrono::duration<double>(duration_s));
}

// A ring of cars that face its middle.
Scene arena() {
    std::vector<SceneCar> cars;
    cars.reserve(car_count);
    for (int car = 0; car < car_count; ++car) {
        const Quat turn = yawed(45.0F * static_cast<float>(car));
        cars.push_back(car_at(turn * Vec3(0.6F, 0, -18 - static_cast<float>(car)), Vec3(0), turn));
    }
    return yard(std::move(cars));
}

// The processes tell each other of their progress through files.
struct Match {
    Scene scene = arena();
    ScratchFolder folder;
    double end_s = steady_s() + limit_s;

    bool has(const char* name) const { return fs::exists(folder / name); }
    template <class Value>
    void post(const std::string& name, const Value& value) const {
        or_fail(write_file(folder / name, net::encoded(value)));
    }
    template <class Value>
    Value read(const std::string& name) const {
        return net::decoded<Value>(or_fail(read_file(folder / name, 1U << 24U)));
    }
    // Calls `tick` up to 60 times a second for as long as it returns true, and there is time.
    template <class Tick>
    void beat(const Tick& tick) const {
        for (double due_s = steady_s(); steady_s() < end_s && tick();) {
            due_s = std::max(due_s + 1.0 / 60, steady_s() - 0.05);
            sleep_s(due_s - steady_s());
        }
    }
};

std::vector<Looks> all_looks(const World& world, const ReplicationClient* client) {
    std::vector<Looks> looks;
    looks.reserve(car_count);
    for (std::uint32_t id = 1; id <= car_count; ++id)
        looks.push_back(looks_of(world, client != nullptr ? client->local_id({id}) : CarId{id}));
    return looks;
}

void serve(const Match& run) {
    const auto simulation = or_fail(Simulation::create(run.scene));
    World& world = simulation->world();
    auto hosting = or_fail(
        online::Hosting::open(*simulation, run.scene, {.port = 0, .server = {.password = "derby", .timeout_s = 15}}));
    run.post("address", hosting.address());
    Random random(8);
    std::optional<double> started_s;
    int hits = 0;
    int joined = 0;
    int left = 0;
    int ticks_with_all = 0;
    run.beat([&] {
        hosting.receive();
        // The hits keep to the clock, so that a busy machine has them in fewer ticks, but never all in one.
        const double share = started_s ? std::min((steady_s() - *started_s) / hitting_s, 1.0) : 0;
        for (const int most = hits + 8; hits < share * hit_count && hits < most; ++hits)
            hit_somewhere(world, simulation->cars()[hits % car_count],
                          hits % 37 == 0 ? 40'000 : random.between(20, 400), random);
        if (ticks_with_all < 20) simulation->step();
        hosting.send();
        for (const ClientEvent& event : hosting.server().events())
            ++(event.type == ClientEvent::Type::joined ? joined : left);
        if (!started_s && joined == driver_count) started_s = steady_s();
        if (hits == hit_count && left > 0 && !run.has("hits")) run.post("hits", hits);
        if (joined > driver_count && ++ticks_with_all == 20) run.post("server", all_looks(world, nullptr));
        return !run.has("over");
    });
}

// A headless player who makes for the middle, and stays until it sees what the server ended with.
void drive(const Match& run, PeerAddress relay, int number) {
    const auto simulation = or_fail(Simulation::create(online::level_of(run.scene)));
    World& world = simulation->world();
    // Nine players would leave their server a tenth of the processor.
    std::ignore = nice(5);
    if (number == driver_count) run.beat([&] { return !run.has("hits"); });
    auto joining =
        or_fail(online::Joining::open(world, online::address_text(relay), {{stock_car()}, "derby", limit_s}));
    ReplicationClient& client = joining.client();
    int ticks = 0;
    int driven_ticks = 0;
    run.beat([&] {
        joining.receive();
        if (const std::optional<CarStatus> own = world.status(client.own_car())) {
            const Vec3 aim = own->state.pose.to_local(Vec3(0));
            const bool backs = ++driven_ticks % 360 > 270;
            client.set_controls(
                {.throttle = 1, .steer = backs ? 0 : std::clamp(-0.2F * aim.x, -1.0F, 1.0F), .gear = backs ? -1 : 1});
        }
        simulation->step();
        joining.send();
        if (client.state() == ClientState::closed) return false;
        if (number == 0 && driven_ticks == 20) return false; // it vanishes without a word
        if (++ticks % 15 != 0 || !run.has("server")) return true;
        const std::vector<Looks> seen = all_looks(world, &client);
        run.post("player" + std::to_string(number), seen);
        return !std::ranges::equal(seen, run.read<std::vector<Looks>>("server"),
                                   [](const Looks& a, const Looks& b) { return difference(a, b).empty(); });
    });
    if (client.state() == ClientState::closed) throw Failure(client.why_closed());
}

class Child {
public:
    template <class Work>
    explicit Child(const Work& work) {
        std::fflush(nullptr);
        pid_ = fork();
        if (pid_ < 0) throw Failure("cannot fork");
        if (pid_ > 0) return;
        alarm(static_cast<unsigned>(limit_s) + 5);
        const auto done = catch_failure("", [&] {
            work();
            return true;
        });
        if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
        _exit(done ? 0 : 1);
    }
    ~Child() {
        if (!has_ended() && kill(pid_, SIGKILL) == 0) waitpid(pid_, &status_, 0);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    bool has_ended() { return has_ended_ = has_ended_ || waitpid(pid_, &status_, WNOHANG) == pid_; }
    bool has_succeeded() { return has_ended() && status_ == 0; }

private:
    pid_t pid_;
    int status_ = 0;
    bool has_ended_ = false;
};

// To the server, each player is a socket of the relay's.
class Relay {
public:
    struct Player {
        UdpSocket socket;
        double first_s = 0;
        double last_s = 0;
        std::size_t bytes = 0; // both ways, with headers and with all that is lost
    };

    PeerAddress address() const { return front_.address(); }

    void pass_on(PeerAddress server) {
        const double now_s = steady_s();
        front_.receive([&](PeerAddress from, std::span<const std::uint8_t> bytes) {
            if (!players.contains(from)) players.emplace(from, Player{or_fail(UdpSocket::connect(server)), now_s});
            Player& player = players.at(from);
            player.bytes += bytes.size() + udp_header_bytes;
            player.last_s = now_s;
            const Datagram datagram{from, {bytes.begin(), bytes.end()}};
            up_.post(datagram, {}, now_s);
            // Garbage comes both from a player's address and from a stranger's.
            if (Bytes garbage = mutated(datagram.bytes, random_); garbage.size() != net::Handshake::size_bytes)
                (random_.below(2) == 0 ? player.socket : stranger_).send(server, garbage);
        });
        for (auto& [address, player] : players) {
            player.socket.receive(
                [&, to = address, &counted = player](PeerAddress /*from*/, std::span<const std::uint8_t> bytes) {
                    counted.bytes += bytes.size() + udp_header_bytes;
                    counted.last_s = now_s;
                    down_.post({to, {bytes.begin(), bytes.end()}}, {}, now_s);
                });
        }
        up_.deliver(now_s, [&](const Datagram& datagram) { players.at(datagram.to).socket.send(0, datagram.bytes); });
        down_.deliver(now_s, [&](const Datagram& datagram) { front_.send(datagram.to, datagram.bytes); });
    }

    std::map<PeerAddress, Player> players;

private:
    static UdpSocket on_loopback() { return or_fail(UdpSocket::listen(or_fail(online::resolve(online::loopback, 0)))); }

    UdpSocket front_ = on_loopback();
    UdpSocket stranger_ = on_loopback();
    BadLine up_{1};
    BadLine down_{2};
    Random random_{3};
};

void expect_modest_traffic(const Relay& relay) {
    double bytes = 0;
    double connected_s = 0;
    for (const auto& [address, player] : relay.players) {
        const double duration_s = player.last_s - player.first_s;
        std::printf("%zu bytes in %.1f s\n", player.bytes, duration_s);
        bytes += static_cast<double>(player.bytes);
        connected_s += duration_s;
    }
    std::printf("%.1f kB/s for each player\n", bytes / connected_s / 1000);
    EXPECT_LT(bytes / connected_s, 30'000);
}

TEST(Processes, EightCarsEndAlikeThroughABadNetworkAndForALateJoiner) {
    const Match run;
    Relay relay;
    Child server([&] { serve(run); });
    run.beat([&] { return !run.has("address") && !server.has_ended(); });
    const auto address = run.read<PeerAddress>("address");
    std::deque<Child> players;
    for (int number = 0; number <= driver_count; ++number)
        players.emplace_back([&] { drive(run, relay.address(), number); });
    while (steady_s() < run.end_s && !std::ranges::all_of(players, &Child::has_ended)) {
        relay.pass_on(address);
        sleep_s(0.002);
    }
    run.post("over", true);
    run.beat([&] { return !server.has_ended(); });
    EXPECT_TRUE(server.has_succeeded());
    EXPECT_EQ(run.read<int>("hits"), hit_count);

    const auto truth = run.read<std::vector<Looks>>("server");
    Trial unharmed(yard({car_at({0, 0, 0})}));
    float worst_m = 0;
    for (int number = 1; number <= driver_count; ++number) {
        EXPECT_TRUE(players[number].has_succeeded()) << "player " << number;
        const auto seen = run.read<std::vector<Looks>>("player" + std::to_string(number));
        for (int car = 0; car < car_count; ++car) {
            EXPECT_EQ(difference(truth[car], seen[car]), "") << "player " << number << ", car " << car;
            EXPECT_NE(truth[car].paint, looks_of(unharmed.world(), unharmed.car()).paint);
            worst_m = std::max(worst_m, worst_gap_m(truth[car], seen[car]));
        }
    }
    std::printf("shapes are within %.2f mm\n", 1000 * worst_m);
    EXPECT_GT(worst_m, 0) << "no car was bent";
    expect_modest_traffic(relay);
}

} // namespace
} // namespace crumple::test
