#include "net/messages.hpp"
#include "net/party.hpp"

#include <crumple/debris.hpp>
#include <crumple/glass.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>
#include <crumple/terrain.hpp>

namespace crumple::test {
namespace {

int debris_in(const World& world) {
    const Frame frame = world.frame();
    return frame.debris ? static_cast<int>(frame.debris->flying.size() + frame.debris->settled->size()) : 0;
}

int first_part(PartKind kind) {
    const std::vector<Part>& parts = stock_car()->parts;
    return static_cast<int>(std::ranges::find(parts, kind, &Part::kind) - parts.begin());
}

Vec3 position_m(const World& world, CarId car) {
    return world.status(car)->state.pose.position_m;
}

class EachModel : public testing::TestWithParam<DamageModel> {};

TEST_P(EachModel, ACrashReachesPeersOnceAndALateJoinerAsOldNewsAndSoDoesARepair) {
    Party party(yard({car_at({0, 0, 0})}, {wall_at(8)}));
    or_fail(party.world().set_damage(party.car(), {.model = GetParam()}));
    const Guest& early = party.join();
    or_fail(party.world().teleport(party.car(), {{}, {0, 0, mps(100)}}));
    or_fail(break_pane(party.world(), party.car(), 0));
    party.play(2);
    party.settle();
    EXPECT_EQ(party.differences(early), "");
    EXPECT_LT(early.world().status(early.client.local_id(party.car()))->health.overall, 0.95F);
    EXPECT_GT(debris_in(early.world()), 10);
    ASSERT_EQ(early.events.size(), party.events.size());
    for (std::size_t index = 0; index < party.events.size(); ++index) {
        EXPECT_EQ(early.events[index].type, party.events[index].type);
        EXPECT_LT(glm::distance(early.events[index].normal, party.events[index].normal), 1e-3F);
        EXPECT_EQ(early.events[index].car, early.client.local_id(party.car()));
        EXPECT_FALSE(early.events[index].is_old);
    }

    party.play(2);
    const Guest& late = party.join();
    party.settle();
    EXPECT_EQ(party.differences(late), "");
    EXPECT_GT(late.count(EventType::impact, true), 0);
    EXPECT_EQ(late.count(EventType::glass_broken, false), 0);
    EXPECT_EQ(debris_in(late.world()), 0);
    std::printf("a late joiner took %llu bytes\n",
                static_cast<unsigned long long>(late.client.traffic().received_bytes));

    or_fail(repair_all(party.world(), party.car()));
    party.play(0.1F);
    party.settle();
    for (const Guest& guest : party.guests) {
        EXPECT_EQ(party.differences(guest), "");
        EXPECT_EQ(guest.count(EventType::repaired, false), 1);
    }
}

INSTANTIATE_TEST_SUITE_P(Replication, EachModel,
                         testing::Values(DamageModel::lattice, DamageModel::dent, DamageModel::swap));

TEST(Replication, LoosePartsAndWheelsLieWhereTheServerHasThemAndAWreckIsSmall) {
    Party party(yard({car_at({0, 0, 0}, {0, 0, mps(160)}, yawed(25))}, {wall_at(5)}));
    party.play(1);
    const Guest& guest = party.join();
    for (int part = 1; part < std::ssize(stock_car()->parts); ++part)
        std::ignore = detach_part(party.world(), party.car(), part);
    party.play(20);
    party.settle(4.5F); // what lies still is sent every 2 s
    EXPECT_EQ(party.differences(guest), "");
    Car& real = *WorldState::of(party.world()).find(party.car());
    Car& seen = *WorldState::of(guest.world()).find(guest.client.local_id(party.car()));
    const std::vector<net::Piece> pieces = net::loose_pieces(real);
    ASSERT_EQ(net::loose_pieces(seen), pieces);
    const auto loose = static_cast<int>(pieces.size());
    int resting = 0;
    for (const net::Piece piece : pieces) {
        const net::Place there = net::place_of(party.simulation->host(), real, piece);
        const net::Place here = net::place_of(guest.simulation->host(), seen, piece);
        // What still moves is shown ahead of the server, by design.
        const float reach_m =
            0.05F + 0.5F * glm::length(there.state.velocity_mps) + glm::length(there.state.spin_radps);
        EXPECT_LT(glm::distance(there.state.pose.position_m, here.state.pose.position_m), reach_m) << piece;
        resting += there.asleep ? 1 : 0;
    }
    EXPECT_GE(resting, 5);
    std::size_t bytes = 0;
    for (std::size_t facet = 0; facet < net::facet_count; ++facet)
        bytes +=
            net::write_facet(*WorldState::of(party.world()).find(party.car()), static_cast<net::Facet>(facet)).size();
    std::printf("a wreck with %d loose pieces takes %zu bytes\n", loose, bytes);
    EXPECT_LT(bytes, 16'000U);
}

TEST(Replication, ADoorOpensShutsComesOffAndIsRefitted) {
    Party party(yard({car_at({0, 0, 0})}));
    const Guest& guest = party.join();
    const int door = first_part(PartKind::door);
    const CarId seen = guest.client.local_id(party.car());
    const std::array steps = {std::pair(&open_part, PartState::open), std::pair(&shut_part, PartState::seated),
                              std::pair(&detach_part, PartState::loose), std::pair(&refit_part, PartState::seated)};
    for (const auto& [action, state] : steps) {
        or_fail(action(party.world(), party.car(), door));
        party.play(3);
        EXPECT_EQ(part_status(guest.world(), seen, door)->state, state);
        if (state != PartState::open) continue;
        EXPECT_LT(glm::distance(guest.world().view(seen)->parts[door].pose.position_m,
                                party.world().view(party.car())->parts[door].pose.position_m),
                  0.02F);
    }
    party.world().remove_car(party.car());
    party.play(2);
    EXPECT_TRUE(guest.world().cars().empty());
}

TEST(Replication, PaintIsTheSameEverywhereAndBoundedHoweverManyMarks) {
    Party party(yard({car_at({0, 0, 0})}));
    const Guest& early = party.join();
    Random random(5);
    std::vector<const Mesh*> painted;
    for (const CarMesh& mesh : stock_car()->meshes) {
        if (!mesh.atlas_uvs.empty()) painted.push_back(&mesh.surface);
    }
    const auto mark = [&](int count) {
        for (; count > 0; --count) {
            const Mesh& mesh = *painted[random.below(static_cast<int>(painted.size()))];
            const int vertex = random.below(static_cast<int>(mesh.positions.size()));
            const Vec3 outward = mesh.normals[vertex];
            const Vec3 centre_m = mesh.positions[vertex];
            const auto number = static_cast<std::uint32_t>(count);
            const float energy_j = count % (is_sanitized ? 40 : 8) == 0 ? 20'000 : 50;
            or_fail(add_mark(party.world(), party.car(), impact_mark(centre_m, outward, energy_j, number)));
            if (count % 2 == 0) party.step();
        }
    };
    mark(3000);
    party.settle(1);
    const std::uint64_t early_before = early.client.traffic().received_bytes;
    party.weather.loss = party.weather.repeats = 0;
    const Guest& late = party.join();
    std::printf("joining a car with 3,000 marks took %llu bytes\n",
                static_cast<unsigned long long>(late.client.traffic().received_bytes));
    EXPECT_LT(late.client.traffic().received_bytes, 300'000U);
    party.weather = {};
    mark(10);
    or_fail(respray(party.world(), party.car(), first_part(PartKind::door)));
    party.play(0.2F);
    party.settle();
    EXPECT_LT(early.client.traffic().received_bytes - early_before, 30'000U) << "it needs no map";
    EXPECT_GT(party.world().view(party.car())->paint->tile_count(), 100);
    for (const Guest& guest : party.guests) EXPECT_EQ(party.differences(guest), "");

    const SharedPaintMap saved = party.world().view(party.car())->paint;
    for (const SharedPaintMap& map : {SharedPaintMap(), saved}) {
        or_fail(set_paint_map(party.world(), party.car(), map));
        party.settle(map ? 5 : 1.5F);
        for (const Guest& guest : party.guests) EXPECT_EQ(party.differences(guest), "");
    }
}

TEST(Replication, TheGroundAnswersAlikeOnEveryPeerButForWhatIsLocal) {
    Scene scene = yard({car_at({0, 0, 0})}, {fixed(Box{{4, 1, 4}}, {80, 0, 0}), fixed(Box{{4, 1, 4}}, {90, 0, 0})});
    scene.terrain = std::make_shared<const TerrainDef>(
        TerrainDef{.corner_m = {100, 1, 0}, .tiles = {2, 2}, .surface = SurfaceId::tarmac});
    scene.patches = {{SurfaceId::oil, {{-8, 0, 0}}}, {SurfaceId::ice, {{8, 0, 8}}}};
    Party party(scene);
    party.join();
    World& world = party.world();
    const std::vector<BodyId>& props = party.simulation->props();
    const auto slime = static_cast<SurfaceId>(140);
    or_fail(define_surface(world, {.id = slime, .name = "slime", .peak_grip = 0.2F}));
    or_fail(paint_terrain(world, props[0], {2, 5, {slime, SurfaceId::sand, SurfaceId::sand, SurfaceId::mud}}));
    or_fail(paint_body(world, props[1], SurfaceId::snow));
    or_fail(set_parent_body(world, props[2], props[1]));
    remove_patch(world, PatchId{1});
    Random random(3);
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const Vec3 at_m(random.between(-10, 10), 0, random.between(-10, 10));
        or_fail(add_patch(world, {.surface = seed % 2 == 0 ? slime : SurfaceId::puddle,
                                  .pose = {at_m},
                                  .outline_seed = seed,
                                  .priority = random.below(2)}));
    }
    party.server.mark_local(or_fail(add_patch(world, {SurfaceId::oil, {{50, 0, 50}}})));
    party.server.mark_local(or_fail(world.add_car(car_at({40, 0, 0}).def)));
    or_fail(dig_crater(world, {{108, 8}, 3, 0, 7}));
    or_fail(dig_crater(world, {{124, 24}, 2}));
    party.server.mark_crater_local(1);
    party.play(1.5F);
    party.join();
    party.play(0.1F);

    for (const Guest& guest : party.guests) {
        for (int sample = 0; sample < 2000; ++sample) {
            const Vec3 point_m(random.between(-12, 12), 0, random.between(-12, 12));
            ASSERT_EQ(surface_at(guest.world(), props[0], point_m), surface_at(world, props[0], point_m));
        }
        EXPECT_EQ(surface_at(guest.world(), props[2], {90, 0.5F, 0}), SurfaceId::snow);
        EXPECT_EQ(surface_def(guest.world(), slime).peak_grip, 0.2F);
        EXPECT_EQ(surface_at(guest.world(), props[0], {50, 0, 50}), SurfaceId::tarmac);
        EXPECT_EQ(guest.world().cars().size(), 1U);
        EXPECT_EQ(terrain_height_m(guest.world(), {108.3F, 8}), terrain_height_m(world, {108.3F, 8}));
        EXPECT_EQ(craters(guest.world()).size(), 1U);
        EXPECT_EQ(guest.count(EventType::crater, &guest == &party.guests.back()), 1);
    }
}

TEST(Replication, TheOwnCarAnswersAtOnceAndIsCorrectedSmoothlyAndHarmlessly) {
    Party party(yard({car_at({0, 0, 0}), car_at({-30, 0, 0})}));
    Guest& guest = party.join();
    or_fail(party.server.assign_car(guest.id, party.car()));
    party.play(2);
    const CarId own = guest.client.own_car();
    ASSERT_EQ(guest.client.server_id(own), party.car());
    guest.client.set_controls({.throttle = 1, .steer = 1});
    party.play(0.05F);
    EXPECT_GT(dashboard(guest.world(), own).steer_rad, 0);
    EXPECT_EQ(dashboard(party.world(), party.car()).steer_rad, 0);

    float worst_m = 0;
    for (int tick = 0; tick < 480; ++tick) {
        guest.client.set_controls({.throttle = 1, .steer = 0.3F * trig::sin(static_cast<float>(tick) / 30)});
        const CarStatus before = *guest.world().status(own);
        party.step();
        const Vec3 moved_m = position_m(guest.world(), own) - before.state.pose.position_m;
        worst_m = std::max(worst_m, glm::length(moved_m - before.state.velocity_mps / 60.0F));
    }
    const float speed_mps = dashboard(guest.world(), own).speed_mps;
    std::printf("the largest correction in a tick was %.3f m, up to %.1f m/s\n", worst_m, speed_mps);
    EXPECT_GT(speed_mps, 12);
    EXPECT_LT(worst_m, 0.08F);
    guest.client.set_controls({.brake = 1});
    party.play(6);
    EXPECT_LT(glm::distance(position_m(guest.world(), own), position_m(party.world(), party.car())), 0.03F);
    EXPECT_LT(glm::distance(position_m(party.world(), party.car(1)), Vec3(-30, 0, 0)), 0.2F) << "not its car";

    // A wall that only the client has: its car is dragged into it and through it.
    const Vec3 at_m = position_m(party.world(), party.car());
    or_fail(guest.simulation->host().add_body(fixed(Box{{12, 6, 1}}, at_m + Vec3(0, 2, 6)).body));
    or_fail(party.world().teleport(party.car(), {{at_m}, {0, 0, 30}}));
    party.play(6);
    EXPECT_EQ(party.differences(guest), "");
    EXPECT_EQ(guest.world().status(own)->health.overall, 1);
    EXPECT_EQ(guest.count(EventType::impact, false), 0);
    EXPECT_LT(glm::distance(position_m(guest.world(), own), position_m(party.world(), party.car())), 0.1F);
}

TEST(Replication, AServersOwnStallDropsNobody) {
    Party party(yard({car_at({0, 0, 0})}), {.timeout_s = 3});
    party.join();
    double now_s = 1000;
    party.server.update(now_s);
    EXPECT_EQ(party.server.clients().size(), 1U);
    while (now_s < 1004) party.server.update(now_s += 0.1);
    EXPECT_TRUE(party.server.clients().empty()) << "real silence still counts";
}

TEST(Replication, DamageSurvivesAChangeOfDriverAndAVanishedDriverBrakes) {
    Party party(yard({car_at({0, 0, 0})}), {.timeout_s = 3, .seed = 1});
    Guest& first = party.join();
    Guest& second = party.join();
    or_fail(party.server.assign_car(first.id, party.car()));
    Random random(1);
    hit_somewhere(party.world(), party.car(), 8000, random);
    first.client.set_controls({.throttle = 1});
    party.play(2);
    const Looks damaged = looks_of(party.world(), party.car());
    EXPECT_GT(dashboard(party.world(), party.car()).speed_mps, 2);
    first.has_vanished = true;
    party.play(4);
    EXPECT_EQ(party.server.clients(), std::vector{second.id});
    EXPECT_LT(std::abs(dashboard(party.world(), party.car()).speed_mps), 0.1F);

    or_fail(party.server.assign_car(second.id, party.car()));
    second.client.set_controls({.throttle = 1});
    party.play(2);
    EXPECT_GT(dashboard(party.world(), party.car()).speed_mps, 2);
    EXPECT_EQ(difference(damaged, looks_of(second.world(), second.client.own_car())), "");
    second.client.disconnect();
    party.play(0.5F);
    EXPECT_TRUE(party.server.clients().empty());
}

} // namespace
} // namespace crumple::test
