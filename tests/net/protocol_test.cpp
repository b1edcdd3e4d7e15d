#include "net/delta.hpp"
#include "net/feed.hpp"
#include "net/party.hpp"
#include "net/replica.hpp"

#include <numeric>

namespace crumple::test {
namespace {

using namespace net;

// The example in the appendix of SipHash's paper.
TEST(Protocol, TagsAreSipHash) {
    Bytes bytes(15);
    std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
    EXPECT_EQ(tag_of({0x0706050403020100ULL, 0x0F0E0D0C0B0A0908ULL}, bytes), 0xA129CA6149BE45E5ULL);
}

TEST(Protocol, ADeltaIsExactAndSmallForASmallChange) {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        Bytes before(random.below(round % 2 == 0 ? 20 : 4000));
        for (std::uint8_t& byte : before) byte = static_cast<std::uint8_t>(random.below(round % 3 == 0 ? 2 : 256));
        Bytes after = mutated(before, random);
        if (round % 3 != 0) after.insert(after.begin() + random.below(static_cast<int>(after.size()) + 1), 5, 7);
        const Bytes delta = written([&](Archive& archive) { write_delta(archive, before, after); });
        Archive archive(delta, protocol_version);
        ASSERT_EQ(read_delta(archive, before, 5000), after);
        EXPECT_TRUE(archive.rest().empty());
        EXPECT_LT(delta.size(), 200U);
    }
}

TEST(Protocol, AClientIsToldWhyItCannotPlay) {
    Party party(yard({car_at({0, 0, 0})}), {.password = "open sesame", .client_limit = 1, .seed = 1});
    party.weather.loss = 0;
    party.overhear = [](PeerAddress /*from*/, const Bytes& bytes) {
        EXPECT_TRUE(std::ranges::search(bytes, std::string_view("sesame"), {}, {}, [](char letter) {
                        return static_cast<std::uint8_t>(letter);
                    }).empty());
    };
    EXPECT_EQ(party.join({{stock_car()}, "open barley"}).client.why_closed(), "the server refused the password");
    EXPECT_NE(party.join({{stock_car("van")}, "open sesame"}).client.why_closed().find("model is missing"),
              std::string::npos);
    party.play(0.5F);
    const Guest& guest = party.join({{stock_car()}, "open sesame"});
    EXPECT_EQ(guest.client.state(), ClientState::playing);
    EXPECT_EQ(party.join({{stock_car()}, "open sesame"}).client.why_closed(), "the server is full");
    party.server.disconnect(guest.id);
    party.play(0.5F);
    EXPECT_EQ(guest.client.why_closed(), "the server ended the session");
    party.weather.loss = 1;
    EXPECT_EQ(party.join({.timeout_s = 1}).client.why_closed(), "the server does not answer");
    EXPECT_FALSE(ReplicationServer::create(party.world()));
    EXPECT_FALSE(ReplicationServer::create(guest.world(), {.poses_per_s = 0}));
}

TEST(Protocol, AnUncheckedAddressGetsNoMoreThanItSentAndOnlySoOften) {
    Party party(yard({car_at({0, 0, 0})}));
    ReplicationServer& server = party.server;
    const Bytes hello = Handshake{.nonce = 9}.encode();
    for (int count = 0; count < 1000; ++count) server.receive(77, hello, 0);
    const std::span<const Datagram> replies = server.update(0);
    ASSERT_EQ(replies.size(), 10U);
    EXPECT_LE(replies.front().bytes.size(), hello.size());
    const std::uint64_t cookie = Handshake::decode(replies.front().bytes)->cookie;
    const SessionKeys keys(password_key(""), 9, cookie);
    const Bytes join = Handshake{PacketType::join, protocol_version, 9, cookie, keys.proof}.encode();

    server.receive(78, join, 1);
    EXPECT_TRUE(server.update(1).empty()) << "the cookie is for another address";
    server.receive(77, join, 2);
    ASSERT_EQ(server.clients().size(), 1U);
    for (std::uint32_t number = 1; number <= 1000; ++number)
        server.receive(77, Packet{PacketType::input, number, encoded(Input())}.seal(keys.to_server), 2);
    EXPECT_EQ(server.traffic(server.clients().front()).refused_datagrams, 850U);
    server.receive(77, Packet{PacketType::goodbye, 2000}.seal(keys.to_server), 2);
    server.update(2);
    for (const double later_s : {3.0, 60.0}) server.receive(77, join, later_s);
    EXPECT_TRUE(server.clients().empty()) << "a join is good only once";
}

TEST(Protocol, GarbageFromStrangersAndFromAClientHarmsNobody) {
    Party party(yard({car_at({0, 0, 0}), car_at({10, 0, 0})}));
    Guest& guest = party.join();
    Random random(2);
    party.overhear = [&](PeerAddress from, const Bytes& bytes) {
        for (int count = 0; count < 10; ++count) {
            party.server.receive(count % 2 == 0 ? from : 1000 + random.next() % 50, mutated(bytes, random),
                                 party.now_s);
            guest.client.receive(count == 0 ? bytes : mutated(bytes, random), party.now_s);
        }
    };
    // One that has joined, and so can put a right tag on anything.
    party.server.receive(500, Handshake{.nonce = 1}.encode(), party.now_s);
    const std::uint64_t cookie = Handshake::decode(party.server.update(party.now_s).front().bytes)->cookie;
    const SessionKeys keys(password_key(""), 1, cookie);
    party.server.receive(500, Handshake{PacketType::join, protocol_version, 1, cookie, keys.proof}.encode(),
                         party.now_s);
    ASSERT_EQ(party.server.clients().size(), 2U);
    or_fail(party.server.assign_car(party.server.clients().back(), party.car(1)));
    for (std::uint32_t tick = 1; tick < 300; ++tick) {
        const Bytes input = mutated(encoded(Input{.has_echo = true, .controls = {.throttle = 1}}), random);
        party.server.receive(500, Packet{PacketType::input, tick, input}.seal(keys.to_server), party.now_s);
        if (tick % 60 == 0) hit_somewhere(party.world(), party.car(), 1000, random);
        party.step();
    }
    party.settle();
    EXPECT_EQ(party.differences(guest), "");
    EXPECT_GT(party.server.traffic().refused_datagrams, 1000U);
    EXPECT_LT(glm::length(party.world().status(party.car())->state.pose.position_m), 0.5F);
    EXPECT_GT(glm::distance(party.world().status(party.car(1))->state.pose.position_m, Vec3(10, 0, 0)), 2);
}

std::vector<Bytes> messages_for_a_joiner(World& world) {
    Ledger ledger(WorldState::of(world));
    Random random(4);
    for (int tick = 0; tick < 40; ++tick) {
        if (tick % 20 == 0) hit_somewhere(world, world.cars().front(), 60'000, random);
        world.step();
        ledger.listen(0);
    }
    ledger.refresh(0);
    Feed feed(ledger);
    feed.fill(ledger, world.cars().front(), 0);
    StreamReader reader;
    for (auto segment = feed.stream.next_segment(0, 1); !segment.empty(); segment = feed.stream.next_segment(0, 1))
        reader.take_segment(segment);
    std::vector<Bytes> messages;
    while (std::optional<Bytes> message = reader.next_message()) messages.push_back(*std::move(message));
    return messages;
}

TEST(Protocol, AClientTakesOrRefusesWhateverAServerSays) {
    Scene scene = yard({car_at({0, 0, 0})});
    scene.patches.emplace_back();
    Trial served(scene);
    const std::vector<Bytes> messages = messages_for_a_joiner(served.world());
    ASSERT_GE(messages.size(), 8U);
    const Bytes poses = encoded(
        Poses{1,
              0,
              0,
              0,
              {place_of(WorldState::of(served.world()).host, *WorldState::of(served.world()).find(served.car()), 0)}});
    Trial client(online::level_of(scene));
    or_fail(client.world().add_car(car_at({50, 0, 0}).def)); // keeps the model's derived data
    Random random(6);
    int refusals = 0;
    const int rounds = is_sanitized ? 40 : 160;
    for (int round = 0; round < rounds; ++round) {
        Replica replica(client.world(), {stock_car()});
        const auto taken = catch_failure("", [&] {
            for (std::size_t index = 0; index < messages.size(); ++index)
                replica.take_message(index == round % messages.size() ? mutated(messages[index], random)
                                                                      : messages[index]);
            replica.take_poses(decoded<Poses>(mutated(poses, random)));
            return true;
        });
        refusals += taken ? 0 : 1;
        client.play(0.05F, [&] { replica.follow(); });
        for (const CarView& car : client.world().frame().cars) {
            ASSERT_TRUE(std::isfinite(glm::length(car.pose.position_m)));
            if (car.id != client.world().cars().front()) client.world().remove_car(car.id);
        }
    }
    EXPECT_GT(refusals, rounds / 4);
}

} // namespace
} // namespace crumple::test
