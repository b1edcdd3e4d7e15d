// What tyres leave behind them: marks on the ground, and smoke, dust or spray in the air.
#pragma once

#include "core/random.hpp"
#include "render/pass.hpp"

#include <deque>

namespace crumple::render {

class Trails {
public:
    // Moves on to the frame's time. If that has run backwards, everything is forgotten.
    void advance(const Frame& frame);
    void draw_marks(const Pass& pass) const;
    void draw_dust(const Pass& pass) const;

private:
    // A line across a tyre's track.
    struct Edge {
        Vec3 centre_m{0};
        Vec3 half_width_m{0};
        float along_m = 0;
        float darkness = 0;
    };
    struct Mark {
        Edge from;
        Edge to;
        bool printed = false; // rolled into soft ground, and not smeared
    };
    struct Track {
        Edge last;
        Vec3 contact_m{0};
        float puffs_owed = 0;
    };
    struct Puff {
        Vec3 position_m{0};
        Vec3 velocity_mps{0};
        Vec3 colour{1};
        float ground_m = 0;
        float opacity = 1;
        float life_s = 1;
        float seed = 0;
        bool solid = false; // a clod, a stone or a drop
        float age_s = 0;
    };

    void extend_mark(Track& track, const WheelView& wheel, float width_m);
    void raise_dust(Track& track, const CarView& car, const WheelView& wheel, float elapsed_s);

    std::optional<double> time_s_;
    std::map<std::pair<CarId, int>, Track> tracks_; // of the wheels that are on the ground
    std::deque<Mark> marks_;
    std::deque<Puff> puffs_;
    Random random_{1};
};

} // namespace crumple::render
