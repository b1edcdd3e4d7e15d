#include "listening.hpp"
#include "sound/clips.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

Event impact(float energy_j, Vec3 point_m = {0, 0, 5}) {
    return {.type = EventType::impact, .car = CarId{1}, .point_m = point_m, .energy_j = energy_j};
}

class Hearing : public testing::Test, protected Studio {
protected:
    void SetUp() override { ASSERT_EQ(sound.problem(), ""); }

    Samples shots(std::vector<Event> heard, float length_s = 1.6F) {
        events = std::move(heard);
        Samples samples = record(length_s);
        clear();
        return samples;
    }

    // Once the loops have faded in.
    Samples steady() {
        record(0.25F);
        Samples samples = record(0.5F);
        clear();
        return samples;
    }

    Samples engine(float rpm, float load, Vec3 velocity_mps = Vec3(0)) {
        CarView& car = add_car();
        car.velocity_mps = velocity_mps;
        readings.engines = {{car.id, rpm, load}};
        return steady();
    }

    Samples skid(SurfaceId surface, float amount = 1, bool on_ground = true) {
        add_car().wheels.assign(4, {.on_ground = on_ground, .contact_m{0, 0, 5}, .skid = amount, .surface = surface});
        return steady();
    }

    void fill_arena(int cars) {
        sound::Dice dice(7);
        for (int index = 0; index < cars; ++index) {
            CarView& car = add_car({dice.between(-40, 40), 0, dice.between(-40, 40)});
            car.wheels.assign(4, {.on_ground = true, .contact_m = car.pose.position_m, .skid = dice.between(0, 1)});
            readings.engines.push_back({car.id, dice.between(800, 6500), dice.between(0, 1)});
        }
    }
};

TEST_F(Hearing, NothingHappensInSilence) {
    add_car().wheels.assign(4, {.on_ground = true});
    EXPECT_EQ(peak(record(0.3F)), 0);
    EXPECT_EQ(sound.voices(), 0);
}

TEST_F(Hearing, OldEventsAreSilent) {
    for (const EventType type : {EventType::impact, EventType::glass_cracked, EventType::glass_broken,
                                 EventType::joint_broken, EventType::tyre_punctured, EventType::crater}) {
        EXPECT_LT(peak(shots({{.type = type, .energy_j = 1e5F, .is_old = true}}, 0.2F)), 1e-6F) << name_of(type);
        EXPECT_GT(peak(shots({{.type = type, .energy_j = 1e5F}}, 0.2F)), 0.05F) << name_of(type);
    }
}

TEST_F(Hearing, ImpactsGrowWithEnergy) {
    float last = 0;
    for (const float energy_j : {30.0F, 300.0F, 3e3F, 3e4F, 3e5F}) {
        const float now = level(shots({impact(energy_j)}));
        EXPECT_GT(now, 1.5F * last) << energy_j;
        last = now;
    }
}

TEST_F(Hearing, AHitBetweenTwoCarsIsOneSound) {
    events = {impact(5e4F), impact(5e4F)};
    events[0].other_car = events[1].car = CarId{2};
    events[1].other_car = CarId{1};
    record(frame_s);
    EXPECT_EQ(sound.voices(), 1);
    record(2);
    EXPECT_EQ(sound.voices(), 0);
}

TEST_F(Hearing, GlassIsHighAndMetalLow) {
    EXPECT_GT(Spectrum(shots({{.type = EventType::glass_broken}})).share_between(2000, 16000), 0.9F);
    EXPECT_GT(Spectrum(shots({impact(1e5F)})).share_between(20, 2000), 0.7F);
}

TEST_F(Hearing, PitchFollowsRevs) {
    for (const float rpm : {900.0F, 2000.0F, 4100.0F, 6500.0F}) {
        const float firing_hz = rpm / 30;
        EXPECT_NEAR(Spectrum(engine(rpm, 0)).strongest_hz(), firing_hz, 3) << rpm;
    }
}

TEST_F(Hearing, LoadIsLouderAndBrighter) {
    const Samples coasting = engine(3000, 0);
    const Samples pulling = engine(3000, 1);
    EXPECT_GT(level(pulling), 1.5F * level(coasting));
    EXPECT_GT(Spectrum(pulling).share_between(250, 4000), 2 * Spectrum(coasting).share_between(250, 4000));
}

TEST_F(Hearing, AnApproachingCarIsSharp) {
    EXPECT_NEAR(Spectrum(engine(6000, 0, {0, 0, -34})).strongest_hz(), 200 * 343.0F / (343 - 34), 3);
}

TEST_F(Hearing, SurfacesDifferInSpectrum) {
    EXPECT_GT(Spectrum(skid(SurfaceId::tarmac)).share_between(650, 1200), 0.7F);
    EXPECT_GT(Spectrum(skid(SurfaceId::gravel)).share_between(1200, 12000), 0.7F);
    EXPECT_GT(Spectrum(skid(SurfaceId::grass)).share_between(20, 650), 0.7F);
    EXPECT_LT(peak(skid(SurfaceId::ice)), 1e-6F);
    EXPECT_LT(peak(skid(SurfaceId::tarmac, 1, false)), 1e-6F);
    EXPECT_GT(level(skid(SurfaceId::tarmac)), 2 * level(skid(SurfaceId::tarmac, 0.1F)));
}

TEST_F(Hearing, AScrapeLastsForAsLongAsItSlides) {
    readings.scrapes = {{.car = add_car().id, .point_m{0, 0, 5}, .severity = 0.1F}};
    const float light = level(record(1));
    readings.scrapes[0].severity = 1;
    record(2);
    EXPECT_GT(level(record(1)), 2 * light);
    readings.scrapes.clear();
    record(0.4F);
    EXPECT_LT(peak(record(0.1F)), 1e-6F);
}

TEST_F(Hearing, SoundsComeFromWhereTheyHappen) {
    const Samples on_the_left = shots({impact(1e4F, {10, 0, 0})});
    EXPECT_GT(level(on_the_left, 0), 3 * level(on_the_left, 1));
    listener.forward = {0, 0, -1};
    const Samples turned_round = shots({impact(1e4F, {10, 0, 0})});
    EXPECT_GT(level(turned_round, 1), 3 * level(turned_round, 0));
    EXPECT_NEAR(level(shots({impact(1e4F, {100, 0, 0})})) / level(turned_round), 0.1F, 0.04F);
}

TEST_F(Hearing, SlowMotionIsLowerAndLonger) {
    const float usual_s = duration_s(shots({{.type = EventType::tyre_punctured}}, 3));
    time_scale = 0.25F;
    EXPECT_NEAR(duration_s(shots({{.type = EventType::tyre_punctured}}, 3)) / usual_s, 2, 0.3F);
    time_scale = 0.25F;
    EXPECT_NEAR(Spectrum(engine(6000, 0)).strongest_hz(), 100, 3);
}

TEST_F(Hearing, PauseAndZeroVolumeFadeEverythingOut) {
    for (const bool by_pause : {true, false}) {
        fill_arena(5);
        events = {{.type = EventType::crater}};
        EXPECT_GT(level(record(0.2F)), 0.02F);
        if (by_pause)
            time_scale = 0;
        else
            sound.set_volume(0);
        record(0.4F);
        EXPECT_LT(peak(record(0.1F)), 1e-6F);
        EXPECT_EQ(sound.voices(), 0);
        clear();
    }
}

TEST_F(Hearing, StartsStopsAndCameraCutsDoNotClick) {
    readings.engines = {{add_car({5, 0, 0}).id, 1500, 1}};
    const float starting = sharpest_corner(record(0.5F));
    const float running = sharpest_corner(record(4));
    EXPECT_LT(starting, 1.3F * running);
    Samples changes;
    for (int change = 0; change < 24; ++change) {
        if (change % 2 == 0) listener.forward *= -1;
        time_scale = change % 3 == 0 ? 0 : 1;
        const Samples more = record(change % 4 == 0 ? 0.3F : 0.05F);
        changes.insert(changes.end(), more.begin(), more.end());
    }
    EXPECT_LT(sharpest_corner(changes), 1.3F * running);
}

TEST_F(Hearing, APileUpNeitherClipsNorRunsOutOfVoices) {
    fill_arena(200);
    sound::Dice dice(3);
    Samples all;
    for (int count = 0; count < 120; ++count) {
        for (int hit = 0; hit < 6; ++hit)
            events.push_back(impact(dice.spread(1e3F, 1e6F), {dice.between(-8, 8), 0, dice.between(-8, 8)}));
        const Samples more = record(frame_s);
        all.insert(all.end(), more.begin(), more.end());
        ASSERT_LE(sound.voices(), sound::most_voices);
    }
    EXPECT_GT(level(all), 0.1F);
    EXPECT_LE(peak(all), 1);
    // A clipped wave has flat tops.
    const auto is_flat_top = [](Vec2 one, Vec2 next) { return one.x == next.x && std::abs(one.x) > 0.9F; };
    EXPECT_EQ(std::ranges::adjacent_find(all, is_flat_top), all.end());
}

TEST_F(Hearing, TheNearestAndLoudestWin) {
    for (int index = 0; index < 200; ++index) readings.engines.push_back({add_car({-150, 0, index}).id, 2000, 1});
    const Samples crowd = record(0.5F);
    EXPECT_LT(level(crowd, 0), 0.3F * level(crowd, 1));
    readings.engines.push_back({add_car({5, 0, 0}).id, 6000, 0});
    record(0.2F);
    EXPECT_NEAR(Spectrum(record(0.4F)).strongest_hz(), 200, 3);
    events = {{.type = EventType::glass_broken, .point_m{0, 0, 5}}};
    EXPECT_GT(Spectrum(record(0.4F)).share_between(2500, 16000), 0.2F);
}

TEST_F(Hearing, NumbersThatAreNotFiniteSpoilNothing) {
    const float not_a_number = std::nanf("");
    readings.engines = {{add_car().id, infinity, not_a_number}, {add_car(Vec3(not_a_number)).id, 3000, 1}};
    events = {impact(not_a_number), impact(1e4F, Vec3(infinity)), impact(-5)};
    EXPECT_EQ(peak(record(0.2F)), 0);
    EXPECT_GT(level(shots({impact(1e4F)})), 0.005F);
}

TEST(Clips, LoopsHaveNoSeamAndShotsEndAtZero) {
    for (int index = 0; index < sound::clip_count; ++index) {
        const auto clip = static_cast<sound::Clip>(index);
        for (int take = 0; take < sound::takes_of(clip); ++take) {
            const sound::Signal signal = sound::synthesise(clip, take);
            Samples samples;
            for (const float sample : signal) samples.emplace_back(sample);
            EXPECT_LT(peak(samples), 1) << index;
            if (sound::loops(clip)) {
                const Samples seam{samples.end()[-2], samples.back(), samples[0], samples[1]};
                EXPECT_LE(sharpest_corner(seam), sharpest_corner(samples)) << index;
            } else {
                EXPECT_EQ(signal.front(), 0) << index;
                EXPECT_EQ(signal.back(), 0) << index;
            }
        }
    }
}

// OpenAL reads its settings once, so this needs a process of its own.
TEST(NoAudioDevice, IsNoErrorAndPrintsNothing) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto play = [] {
        unsetenv("ALSOFT_LOGLEVEL");
        setenv("ALSOFT_DRIVERS", "alsa", 1);
        setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
        Studio studio{.sound = sound::Sound::open(), .events = {impact(1e5F)}};
        const bool is_silent = peak(studio.record(0.1F)) == 0 && studio.sound.voices() == 0;
        _exit(is_silent && studio.sound.problem() == "There is no audio device." ? 0 : 1);
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(0), "^$");
}

} // namespace
} // namespace crumple::test
