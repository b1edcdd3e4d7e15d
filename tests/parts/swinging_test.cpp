#include "part_trial.hpp"

namespace crumple::test {
namespace {

const char* const door_name = "door_front_left";

TEST(Swinging, AGameOpensAndShutsEveryHingedPart) {
    for (const std::string& name : stock_names) {
        PartTrial trial(yard({car_at({0, 0, 0}, Vec3(0), yawed(30), stock_car(name))}));
        trial.play(2);
        std::vector<int> hinged;
        for (int part = 1; part < trial.part_count(); ++part) {
            if (open_part(trial.world(), trial.car(), part)) hinged.push_back(part);
        }
        trial.play(4, [&] { ASSERT_FALSE(trial.status().lattice_live); });
        EXPECT_TRUE(trial.status().asleep) << name;
        EXPECT_TRUE(are_parts_at_rest(trial.world())) << name;
        for (const int part : hinged) {
            EXPECT_GT(trial.part(part).open_rad, 0.95) << name << " " << part;
            EXPECT_LT(sunk_m(trial.view(), part), 0.01) << name << " " << part;
            or_fail(shut_part(trial.world(), trial.car(), part));
        }
        trial.play(1.5F);
        EXPECT_TRUE(trial.view().parts.empty()) << name;
        EXPECT_EQ(trial.count(EventType::latch_closed), std::ssize(hinged)) << name;
        EXPECT_EQ(trial.least_health(), 100) << name;
    }
}

TEST(Swinging, AnUnlatchedDoorIgnoresSmallMovementsAndSlamsOpenUnderBraking) {
    SceneCar car = car_at({0, 0, 0}, {0, 0, mps(40)});
    car.script = {{0, {.steer = 0.03F}}, {1, {.steer = -0.03F}}, {2, {.brake = 1}}};
    PartTrial trial(yard({car}));
    or_fail(unlatch_part(trial.world(), trial.car(), trial.index(door_name)));
    trial.play(2, [&] { ASSERT_EQ(trial.part(door_name).open_rad, 0); });

    // Ajar, braking has a lever on it.
    or_fail(open_part(trial.world(), trial.car(), trial.index(door_name)));
    trial.play(0.1F);
    or_fail(unlatch_part(trial.world(), trial.car(), trial.index(door_name)));
    float widest_rad = 0;
    trial.play(2, [&] {
        widest_rad = std::max(widest_rad, trial.part(door_name).open_rad);
        ASSERT_FALSE(trial.status().lattice_live);
    });
    EXPECT_FLOAT_EQ(widest_rad, stock_part_profile(PartKind::door).open_stop_rad);
    EXPECT_LT(trial.part(door_name).joints[0].health, 100);
    EXPECT_GT(trial.part(door_name).joints[0].health, 50);
}

TEST(Swinging, TheWindShutsADoorAndGravityALid) {
    PartTrial trial(yard({car_at({0, 0, 0})}));
    for (const char* name : {door_name, "bonnet"}) or_fail(open_part(trial.world(), trial.car(), trial.index(name)));
    trial.play(1);
    or_fail(unlatch_part(trial.world(), trial.car(), trial.index("bonnet")));
    or_fail(unlatch_part(trial.world(), trial.car(), trial.index(door_name)));
    trial.play(1.5F);
    EXPECT_EQ(trial.part("bonnet").state, PartState::seated);
    EXPECT_GT(trial.part(door_name).open_rad, 1);
    or_fail(trial.world().teleport(trial.car(), {trial.status().state.pose, {0, 0, mps(100)}}));
    trial.play(1.5F);
    EXPECT_EQ(trial.part(door_name).state, PartState::seated);
}

TEST(Swinging, ADoorThatLeansOnAPostComesToRest) {
    // Nose down on a slope, so that the door's weight opens it.
    const Quat slope = trig::rotation({1, 0, 0}, 0.25F);
    SceneCar car = car_at({0, 0, 0}, Vec3(0), slope);
    car.script = {{0, {.brake = 1, .gear = 0}}};
    PartTrial trial(
        {"slope",
         5,
         {car},
         {fixed(Box{{30, 2, 30}}, slope * Vec3(0, -1, 0), slope), fixed(Cylinder{0.08F, 3}, {1.45F, 1, 0.2F})}});
    trial.play(1);
    or_fail(open_part(trial.world(), trial.car(), trial.index(door_name)));
    trial.play(0.1F);
    or_fail(unlatch_part(trial.world(), trial.car(), trial.index(door_name)));
    trial.play(5);
    EXPECT_NEAR(trial.part(door_name).open_rad, 0.55, 0.2);
    EXPECT_TRUE(trial.status().asleep);
    EXPECT_TRUE(are_parts_at_rest(trial.world()));
}

TEST(Swinging, ALatchWithHalfItsHealthOrLessDoesNotCatch) {
    Scene scene = crash_of(CrashTest::wall, 20);
    PartTrial trial(scene);
    trial.play(2);
    const int bonnet = trial.index("bonnet");
    const JointStatus latch = trial.part(bonnet).joints[2];
    ASSERT_TRUE(latch.holds && latch.health <= 50) << latch.health;
    or_fail(trial.world().teleport(trial.car(), {{{0, 0, -10}}}));
    or_fail(open_part(trial.world(), trial.car(), bonnet));
    trial.play(1);
    or_fail(shut_part(trial.world(), trial.car(), bonnet));
    trial.play(1);
    EXPECT_EQ(trial.part(bonnet).state, PartState::open);
    EXPECT_EQ(trial.part(bonnet).open_rad, 0);
    or_fail(mend_joint(trial.world(), trial.car(), bonnet, 2));
    EXPECT_EQ(trial.part(bonnet).state, PartState::seated);
}

TEST(Swinging, TheCarMakesUpForADoorsMomentum) {
    PartTrial trial(yard({car_at({0, 500, 0})}));
    const int door = trial.index(door_name);
    const float door_kg = stock_car()->parts[door].mass_kg;
    or_fail(open_part(trial.world(), trial.car(), door));
    trial.play(0.15F);
    const float door_mps = trial.host().state(trial.part(door).body).velocity_mps.x;
    const CarStatus car = trial.status();
    EXPECT_GT(door_mps, 0.8);
    EXPECT_NEAR(door_kg * door_mps + (car.mass.mass_kg - door_kg) * car.state.velocity_mps.x, 0,
                0.1 * door_kg * door_mps);
}

TEST(Swinging, APartThatIsKickedOffTakesItsAngularMomentumFromTheCar) {
    PartTrial trial(yard({car_at({0, 500, 0})}));
    const int fender = trial.index("fender_front_left");
    or_fail(detach_part(trial.world(), trial.car(), fender));
    trial.play(1.0F / 60);
    // About the upright through the origin, where the fall adds none.
    const auto angular_momentum_nms = [](const BodyState& state, const MassProperties& mass) {
        const Quat turn = state.pose.rotation;
        return (glm::cross(state.pose.to_world(mass.centre_m), mass.mass_kg * state.velocity_mps) +
                turn * (mass.inertia_kgm2 * (glm::conjugate(turn) * state.spin_radps)))
            .y;
    };
    const BodyId loose = trial.part(fender).body;
    const float fender_nms = angular_momentum_nms(trial.host().state(loose), trial.host().mass_of(loose));
    EXPECT_GT(std::abs(fender_nms), 2);
    EXPECT_NEAR(angular_momentum_nms(trial.status().state, trial.status().mass), -fender_nms,
                0.1 * std::abs(fender_nms));
}

TEST(Swinging, APartOnOneMountDroopsAlikeOnBothSides) {
    std::array<float, 2> droops_rad{};
    for (const int side : {0, 1}) {
        PartTrial trial(yard({car_at({0, 0, 0})}));
        const int fender = trial.index(side == 0 ? "fender_front_left" : "fender_front_right");
        const int bumper = trial.index("bumper_rear");
        // With mounts too weak for its weight, one breaks at a time once the other is mended.
        PartProfile weak = stock_part_profile(PartKind::fender);
        weak.name = "weak";
        weak.mount = {1e5F, 1, 5};
        or_fail(define_part_profile(trial.world(), weak));
        for (const auto& [part, kept] : {std::pair(fender, 1), {bumper, side}}) {
            or_fail(set_part_profile(trial.world(), trial.car(), part, "weak"));
            for (int tick = 0; tick < 300 && trial.part(part).joints[1 - kept].holds; ++tick) {
                or_fail(mend_joint(trial.world(), trial.car(), part, kept));
                trial.play(1.0F / 60);
            }
            or_fail(set_part_profile(trial.world(), trial.car(), part, "bumper"));
        }
        trial.play(3);
        ASSERT_EQ(trial.part(fender).state, PartState::hanging);
        droops_rad[side] = trial.part(fender).droop_rad;
        for (const int part : {fender, bumper}) {
            const Vec3 centre_m = parts::Geometry(*stock_car(), part).centre_m;
            EXPECT_LT(trial.view().parts[part].pose.to_world(centre_m).y, centre_m.y - 0.01) << part;
            EXPECT_LT(sunk_m(trial.view(), part), 0.01) << part;
        }
        or_fail(trial.world().teleport(trial.car(), {{{0, 0.3F, 0}}}));
        Bounds range_rad;
        trial.play(2, [&] { range_rad.add(Vec3(trial.part(fender).droop_rad)); });
        EXPECT_GT(range_rad.size().x, 0.02);
        EXPECT_GE(range_rad.low.x, 0);
        EXPECT_LE(range_rad.high.x, 10 * pi / 180 + 1e-6);
    }
    EXPECT_GT(droops_rad[0], 0.04);
    EXPECT_NEAR(droops_rad[0], droops_rad[1], 0.01);
}

TEST(Swinging, GrindingAlongAWallLeavesAClosedDoorOn) {
    SceneCar car = car_at({0, 0, 0}, yawed(4) * Vec3(0, 0, mps(70)), yawed(4));
    car.script = {{0, {.throttle = 0.6F, .steer = 0.1F}}};
    PartTrial trial(yard({car}, {fixed(Box{{1, 3, 400}}, {1.9F, 1.5F, 150})}));
    trial.play(5);
    EXPECT_GT(trial.count(EventType::impact), 0);
    EXPECT_GT(trial.status().state.pose.position_m.z, 50);
    for (const char* name : {door_name, "door_rear_left"}) EXPECT_EQ(trial.part(name).state, PartState::seated);
}

TEST(Swinging, APostRemovesAnOpenDoorAndMissesAShutOne) {
    for (const std::string& name : stock_names) {
        for (const float kmh : {-12.0F, -40.0F, 40.0F, 70.0F}) {
            const SharedCarModel model = stock_car(name);
            const Vec3 post_m(model->bounds_m.high.x + 0.45F, 1, std::copysign(3.5F, kmh) + 1);
            PartTrial trial(yard({car_at({0, 0, 0}, Vec3(0), yawed(0), model)}, {fixed(Cylinder{0.08F, 3}, post_m)}));
            or_fail(open_part(trial.world(), trial.car(), trial.index(door_name)));
            trial.play(1);
            or_fail(trial.world().teleport(trial.car(), {trial.status().state.pose, {0, 0, mps(kmh)}}));
            trial.play(2);
            const PartStatus door = trial.part(door_name);
            EXPECT_EQ(door.state, PartState::loose)
                << name << " at " << kmh << ": " << door.joints[0].health << " " << door.joints[1].health;
            EXPECT_EQ(trial.count(EventType::part_detached), 1) << name << " at " << kmh;
        }
    }
}

} // namespace
} // namespace crumple::test
