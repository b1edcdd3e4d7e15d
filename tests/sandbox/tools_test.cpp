// The garage, the mouse's tools, the views, and the words for what they cause.
#include "game/interpolation.hpp"
#include "game/picking.hpp"
#include "game/words.hpp"
#include "playing.hpp"

#include <crumple/parts.hpp>
#include <crumple/terrain.hpp>

namespace crumple::sandbox {
namespace {

class SandboxTools : public testing::Test {
protected:
    void start(std::string_view scene = "") {
        game.emplace(or_fail(
            Game::create({.scene_file = written(folder / "scene.toml", scene), .stock_folder = test::stock_folder()})));
        play(0.1);
    }

    void play(double duration_s) {
        for (int frame = 0; frame < std::lround(duration_s / frame_s); ++frame) game->update({}, frame_s);
        EXPECT_EQ(game->error, "");
    }

    // Through the renderer's own projection.
    Vec2 place_of(Vec3 point_m) const {
        const Vec4 clip = view_projection(game->cameras.camera(), 1) * Vec4(point_m, 1);
        return Vec2(clip) / clip.w / 2.0F;
    }

    void click(Tool tool, Vec3 point_m) {
        game->settings.tools.chosen = tool;
        game->update({.clicks = {place_of(point_m)}}, 0);
    }

    float rear_health() const { return health_of(*game).sides[static_cast<int>(Side::rear)]; }

    const Vec3 tail_m{0.3F, 0.7F, test::stock_car()->bounds_m.low.z + 0.1F};
    test::ScratchFolder folder;
    std::optional<Game> game;
};

TEST_F(SandboxTools, AClickHitsWhatIsUnderItAndAnotherStraightensIt) {
    start();
    const std::optional<CarPick> pick = pick_in(game->frame(), ray_through(game->cameras.camera(), place_of(tail_m)));
    ASSERT_TRUE(pick);
    EXPECT_LT(glm::distance(pick->undamaged_m, tail_m), 0.15F);

    game->settings.tools.hit.energy_j = 4e4F;
    click(Tool::none, tail_m);
    click(Tool::hit, {4, 0, 0});
    EXPECT_EQ(lines_with(game->feed(), "Click on a car"), 1);
    EXPECT_TRUE(game->hit_log().hits().empty());

    game->settings.paused = true;
    click(Tool::hit, tail_m);
    EXPECT_LT(rear_health(), 0.85F);
    EXPECT_EQ(lines_with(game->feed(), "Hit with 40 kJ"), 1);

    game->settings.tools.straighten_s = 0;
    game->settings.tools.straighten_radius_m = 1.5F;
    click(Tool::straighten, tail_m);
    EXPECT_EQ(rear_health(), 1);
}

TEST_F(SandboxTools, TheSameHitsComeAgainUnderNewSettings) {
    start();
    game->settings.damage.model = DamageModel::dent;
    for (const float across_m : {0.0F, -0.2F, -0.5F}) {
        click(Tool::hit, tail_m + Vec3(across_m, 0, 0));
        play(0.4);
    }
    const auto worst_section = [&] {
        return std::ranges::max(sections_of(game->world(), game->player().id), {}, &Section::damage).damage;
    };
    const float health = rear_health();
    const float damage = worst_section();
    ASSERT_GT(damage, 0.05F);
    game->same_hits_again();
    EXPECT_EQ(rear_health(), 1);
    play(1);
    EXPECT_EQ(game->hit_log().hits().size(), 3);
    EXPECT_NEAR(rear_health(), health, 0.02F);
    EXPECT_NEAR(worst_section(), damage, 0.02F);

    game->settings.dent.accumulation_rate = 0;
    game->same_hits_again();
    play(1);
    EXPECT_EQ(worst_section(), 0);
    EXPECT_LT(rear_health(), 1);
}

TEST_F(SandboxTools, ACrashIsLoggedShownAndMendedFromTheGarage) {
    start("[[car]]\nspeed_kmh = 80\nposition_m = [0, 0, 8]" +
          std::string(wall_scene.substr(wall_scene.find("\n[[prop]]"))));
    play(1.5);
    ASSERT_FALSE(game->hit_log().hits().empty());
    EXPECT_LT(game->hit_log().hits()[0].hit.direction->z, -0.9F);
    game->settings.show_sections = true;
    const auto shows = [&](Vec3 colour) {
        return std::ranges::count(game->overlays(), colour, &DebugLine::colour) > 0;
    };
    EXPECT_TRUE(shows(damage_colour(1)));

    const CarId car = game->player().id;
    game->order({JobKind::straighten_side, static_cast<int>(Side::front)});
    play(3);
    EXPECT_GT(health_of(*game).overall, 0.98F);
    for (int part = 1; part < std::ssize(game->player().model->parts); ++part) game->order({JobKind::refit_part, part});
    play(frame_s);
    EXPECT_FALSE(shows(damage_colour(1)));
    const std::vector<Offer> faults = faults_of(game->world(), car);
    EXPECT_NE(std::ranges::find(faults, "Radiator leaking", &Offer::words), faults.end());
    for (const Offer& fault : faults) game->order(fault.job);
    play(0.2);
    EXPECT_TRUE(faults_of(game->world(), car).empty());
}

TEST_F(SandboxTools, EachOfferForAPartDoesWhatItSays) {
    start();
    const int door = find_part(*game->player().model, "door_front_left");
    for (const auto& [word, state] : {std::pair("Open", PartState::open),
                                      {"Shut", PartState::seated},
                                      {"Drop", PartState::loose},
                                      {"Refit", PartState::seated},
                                      {"Drop", PartState::loose},
                                      {"New", PartState::seated}}) {
        const std::vector<Offer> offers = offers_for_part(game->world(), game->player().id, door);
        const auto offer = std::ranges::find(offers, word, &Offer::words);
        ASSERT_NE(offer, offers.end()) << word;
        game->order(offer->job);
        play(1.5);
        EXPECT_EQ(part_status(game->world(), game->player().id, door)->state, state) << word;
    }
    EXPECT_EQ(lines_with(game->feed(), "Front left door"), 1);
    EXPECT_EQ(lines_with(game->feed(), "Front left door came off"), 1);
}

TEST_F(SandboxTools, ZonesAreDrawnCountHitsAndOutlastARestart) {
    start();
    click(Tool::hit, tail_m);
    game->add_zone(HitZone{.threshold_j = 5000});
    game->perform(Action::restart);
    play(0.1);
    EXPECT_EQ(game->overlays().size(), 12);
    click(Tool::hit, tail_m);
    play(0.1);
    EXPECT_EQ(lines_with(game->feed(), "A hit zone reached its threshold"), 1);
    EXPECT_EQ(zone_words(zones_of(game->world(), game->player().id)[0]), "Hit zone 1: 10 kJ in 1 hit");
}

TEST_F(SandboxTools, ABlastDigsWhereTheClickIs) {
    game.emplace(or_fail(Game::create(
        {.scene_file = test::stock_folder() / "../scenes/craters.toml", .stock_folder = test::stock_folder()})));
    const Vec3 ahead_m = game->player().pose.to_world({2.5F, 0, 5});
    const std::size_t before = craters(game->world()).size();
    click(Tool::blast, ahead_m);
    ASSERT_EQ(craters(game->world()).size(), before + 1);
    EXPECT_LT(glm::distance(craters(game->world()).back().centre_m, Vec2(ahead_m.x, ahead_m.z)), 0.5F);
    play(0.1);
    EXPECT_GE(lines_with(game->feed(), "Crater: "), 1);
}

TEST_F(SandboxTools, TheFeedIgnoresWhatIsNoisyOrOld) {
    start();
    Feed feed;
    for (const EventType type : {EventType::scrape, EventType::zone_hit, EventType::latch_closed, EventType::repaired,
                                 EventType::part_removed, EventType::panel_swapped})
        feed.report({.type = type, .car = game->player().id}, game->world());
    feed.report({.type = EventType::crater, .is_old = true}, game->world());
    EXPECT_TRUE(feed.lines().empty());
    feed.report({.type = EventType::crater, .slabs = 12, .curb_pieces = 1}, game->world());
    EXPECT_EQ(lines_with(feed, "Crater: 12 slabs and 1 length of curb"), 1);
}

TEST(SandboxBlend, AnOpeningDoorKeepsToItsHingeAndALooseOneLiesStill) {
    const SharedCarModel model = test::stock_car();
    const int door = find_part(*model, "door_front_left");
    const Vec3 hinge_m = std::ranges::find(model->parts[door].joints, JointKind::hinge, &Joint::kind)->position_m;
    const auto turn = [](float angle_rad) { return Pose{Vec3(0), glm::angleAxis(angle_rad, Vec3(0, 1, 0))}; };
    const auto frame_with = [&](double time_s, const Pose& pose, const PartView& part) {
        CarView car{.id = {1}, .model = model, .pose = pose};
        car.parts.resize(model->parts.size());
        car.parts[door] = part;
        return Frame{time_s, {car}};
    };
    const Frame shut{0, {{.id = {1}, .model = model}}};
    const Frame open = frame_with(frame_s, {}, {PartState::open, Pose{hinge_m} * turn(-1) * Pose{-hinge_m}});
    const Pose ajar = blend(shut, open, 0.5F).cars[0].parts[door].pose;
    EXPECT_LT(glm::distance(ajar.to_world(hinge_m), hinge_m), 1e-4F);
    EXPECT_NEAR(glm::angle(ajar.rotation), 0.5F, 1e-3F);

    const Pose lying{{20, 0, 0}};
    PartView crushed{PartState::loose, turn(-0.5F) * lying};
    for (const LatticeNode& node : model->lattice.nodes) crushed.nodes_m.push_back(0.5F * node.position_m);
    const CarView car =
        blend(frame_with(0, {}, {PartState::loose, lying}), frame_with(frame_s, turn(0.5F), crushed), 0.5F).cars[0];
    EXPECT_LT(glm::distance((car.pose * car.parts[door].pose).position_m, lying.position_m), 1e-3F);
    EXPECT_LT(glm::distance(car.parts[door].nodes_m[0], 0.75F * model->lattice.nodes[0].position_m), 1e-5F);
}

TEST(SandboxBlend, PropsOfOneShapeKeepTheirPlacesWhenOneGoes) {
    const auto post = std::make_shared<const Shape>(Box{Vec3(1)});
    const auto at = [&](float x_m) { return PropView{post, {{x_m, 0, 0}}}; };
    const Frame frame = blend({0, {}, {at(0), at(2), at(4)}}, {frame_s, {}, {at(2), at(4.5F)}}, 0.5F);
    EXPECT_EQ(frame.props[0].pose.position_m.x, 2);
    EXPECT_EQ(frame.props[1].pose.position_m.x, 4.25F);
}

} // namespace
} // namespace crumple::sandbox
