#include "clips.hpp"

#include "sound.hpp"

#include <cmath>

namespace crumple::sound {
namespace {

constexpr float loop_s = 2;
constexpr float loop_level = 0.25F;
constexpr float shot_level = 0.95F;
// Each of four cylinders fires once in two turns.
constexpr float cycle_hz = clip_rpm / 120;
constexpr int cylinders = 4;

// The firing note and its harmonics, over the weaker orders that come of cylinders' being unequal.
Signal engine_hum(Dice& dice) {
    Signal mix = silence(loop_s);
    const Signal unsteadiness = wander(loop_s, 14, dice);
    for (int order = 2; order <= 40; ++order) {
        const bool is_firing = order % cylinders == 0;
        if (!is_firing && order > 14) continue;
        const float strength = is_firing ? 1 : dice.between(0.08F, 0.22F);
        const float harmonic = std::max(1.0F, static_cast<float>(order) / cylinders);
        add_tone(mix, cycle_hz * order, strength / harmonic, unsteadiness, 0.006F);
    }
    add(mix, band(noise(loop_s, dice), 500, 0.8F), 0.06F);
    return finished_loop(mix, loop_level);
}

// Each firing rings the exhaust and lets out a puff of noise.
Signal engine_roar(Dice& dice) {
    constexpr float firing_hz = cycle_hz * cylinders;
    constexpr std::array<float, cylinders> strengths{1, 0.72F, 0.9F, 0.62F};
    Signal firings = silence(loop_s);
    Signal puffs = noise(loop_s, dice);
    const auto period = static_cast<std::size_t>(sample_rate_hz / firing_hz);
    for (std::size_t index = 0; index < firings.size(); ++index) {
        const float age = static_cast<float>(index % period) / static_cast<float>(period);
        if (index % period == 0) firings[index] = strengths[index / period % cylinders] * dice.between(0.8F, 1.2F);
        puffs[index] *= age * std::exp(-7 * age);
    }
    Signal mix = silence(loop_s);
    add(mix, band(firings, 310, 2.5F), 1);
    add(mix, band(firings, 720, 4), 0.6F);
    add(mix, band(band(puffs, 1500, 1), 1500, 0.7F), 0.35F);
    return finished_loop(mix, loop_level);
}

// Tread blocks stick and slip at about a kilohertz, and no two tyres agree.
Signal skid_squeal(Dice& dice) {
    Signal mix = silence(loop_s);
    for (const float note_hz : {870.0F, 1040.0F}) {
        Signal tyre = silence(loop_s);
        const Signal stray = wander(loop_s, 23, dice);
        for (int harmonic = 1; harmonic <= 3; ++harmonic)
            add_tone(tyre, note_hz * harmonic, 1.0F / (harmonic * harmonic), stray, 0.035F);
        add(mix, modulated(tyre, wander(loop_s, 11, dice), 0.6F), 1);
    }
    add(mix, band(noise(loop_s, dice), 1100, 2), 0.5F);
    return finished_loop(mix, loop_level);
}

Signal skid_gravel(Dice& dice) {
    Signal mix = silence(loop_s);
    add(mix, band(crackle(loop_s, 900, dice), 3800, 1.5F), 1);
    add(mix, band(crackle(loop_s, 500, dice), 1900, 3), 0.7F);
    add(mix, band(noise(loop_s, dice), 160, 1), 0.45F);
    return finished_loop(modulated(mix, wander(loop_s, 17, dice), 0.4F), loop_level);
}

Signal skid_soft(Dice& dice) {
    Signal mix = silence(loop_s);
    add(mix, band(band(noise(loop_s, dice), 320, 0.7F), 320, 0.5F), 1);
    add(mix, band(noise(loop_s, dice), 2500, 0.7F), 0.12F);
    return finished_loop(modulated(mix, wander(loop_s, 9, dice), 0.35F), loop_level);
}

// Grit excites a panel's modes, which come and go as the contact moves over it.
Signal scrape(Dice& dice) {
    Signal mix = silence(loop_s);
    const Signal grit = crackle(loop_s, 2500, dice);
    for (const float mode_hz : {430.0F, 790.0F, 1370.0F, 2110.0F, 2930.0F, 4270.0F})
        add(mix, modulated(band(grit, mode_hz, 35), wander(loop_s, 13, dice), 0.9F), 0.5F);
    add(mix, band(grit, 2400, 0.7F), 0.7F);
    add(mix, band(noise(loop_s, dice), 130, 1.2F), 0.5F);
    return finished_loop(mix, loop_level);
}

struct Blow {
    float length_s;
    float thump_hz; // of the whole body
    int buckles;    // panels that give way, one after another
    float buckling_s;
    float highest_hz;
    float tearing; // the level of the crackle
};

Signal blow(const Blow& def, Dice& dice) {
    Signal mix = silence(def.length_s);
    for (const float ratio : {1.0F, 1.47F, 2.3F})
        add_ring(mix, 0, def.thump_hz * ratio * dice.between(0.9F, 1.1F), 0.11F * def.length_s / ratio, 1 / ratio);
    for (int buckle = 0; buckle < def.buckles; ++buckle) {
        const float lateness = buckle == 0 ? 0 : std::pow(dice.between(0, 1), 2.0F);
        for (int mode = 0; mode < 7; ++mode) {
            const float mode_hz = dice.spread(2.5F * def.thump_hz, def.highest_hz);
            add_ring(mix, lateness * def.buckling_s, mode_hz, dice.between(0.3F, 1.1F) / std::sqrt(mode_hz),
                     dice.between(-0.33F, 0.33F) * (1 - 0.85F * lateness));
        }
    }
    const Signal tears = band(crackle(def.length_s, 2200, dice), 0.5F * def.highest_hz, 0.8F);
    add(mix, struck(tears, 0.002F, 0.45F * def.buckling_s), def.tearing);
    add(mix, struck(band(noise(def.length_s, dice), 5 * def.thump_hz, 0.7F), 0.001F, 0.07F * def.length_s), 0.07F);
    return finished_shot(mix, shot_level);
}

Signal clank(Dice& dice) {
    Signal mix = silence(0.4F);
    for (const float at_s : {0.0F, dice.between(0.03F, 0.07F)}) {
        for (int mode = 0; mode < 6; ++mode)
            add_ring(mix, at_s, dice.spread(450, 3200), dice.between(0.015F, 0.05F),
                     dice.between(-1, 1) * (1 - 8 * at_s));
    }
    return finished_shot(mix, shot_level);
}

// A snap, then shards that ring high and briefly as they part and land.
Signal glass(float length_s, int shards, Dice& dice) {
    Signal mix = silence(length_s);
    add(mix, struck(band(noise(length_s, dice), 4500, 0.9F), 0.0005F, 0.05F * length_s), 0.09F);
    for (int shard = 0; shard < shards; ++shard) {
        const float lateness = std::pow(dice.between(0, 1), 2.2F);
        const float note_hz = dice.spread(2600, 7500);
        const float amplitude = dice.between(0.05F, 0.4F) * (1 - 0.8F * lateness);
        for (const float ratio : {1.0F, 1.59F})
            add_ring(mix, 0.8F * length_s * lateness, note_hz * ratio, dice.between(0.004F, 0.022F), amplitude / ratio);
    }
    return finished_shot(mix, shot_level);
}

Signal tyre_burst(Dice& dice) {
    constexpr float length_s = 1;
    Signal mix = silence(length_s);
    add_ring(mix, 0, 140, 0.03F, 1);
    add(mix, struck(band(noise(length_s, dice), 900, 0.6F), 0.0005F, 0.015F), 0.06F);
    add(mix, struck(band(noise(length_s, dice), 5200, 1.5F), 0.02F, 0.28F), 0.035F);
    return finished_shot(mix, shot_level);
}

Signal blast(Dice& dice) {
    constexpr float length_s = 2.4F;
    Signal mix = silence(length_s);
    add(mix, struck(band(band(noise(length_s, dice), 65, 0.8F), 65, 0.6F), 0.004F, 0.5F), 1);
    add(mix, struck(band(noise(length_s, dice), 500, 0.5F), 0.001F, 0.1F), 0.6F);
    add(mix, struck(band(crackle(length_s, 160, dice), 1300, 2), 0.5F, 0.6F), 0.1F);
    return finished_shot(mix, shot_level);
}

} // namespace

Signal synthesise(Clip clip, int take) {
    Dice dice(static_cast<std::uint32_t>(1 + 16 * static_cast<int>(clip) + take));
    switch (clip) {
        case Clip::engine_hum:
            return engine_hum(dice);
        case Clip::engine_roar:
            return engine_roar(dice);
        case Clip::skid_squeal:
            return skid_squeal(dice);
        case Clip::skid_gravel:
            return skid_gravel(dice);
        case Clip::skid_soft:
            return skid_soft(dice);
        case Clip::scrape:
            return scrape(dice);
        case Clip::knock:
            return blow({0.35F, 105, 1, 0.03F, 1200, 0.01F}, dice);
        case Clip::bang:
            return blow({0.7F, 78, 7, 0.14F, 3000, 0.07F}, dice);
        case Clip::crash:
            return blow({1.3F, 56, 30, 0.5F, 5000, 0.13F}, dice);
        case Clip::clank:
            return clank(dice);
        case Clip::glass_crack:
            return glass(0.2F, 6, dice);
        case Clip::glass_shatter:
            return glass(1.3F, 110, dice);
        case Clip::tyre_burst:
            return tyre_burst(dice);
        case Clip::blast:
            return blast(dice);
    }
    return {};
}

} // namespace crumple::sound
