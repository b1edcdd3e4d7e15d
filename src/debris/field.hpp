// Small pieces that fly, bounce and come to rest on whatever a ray can find.
#pragma once

#include "core/random.hpp"

#include <crumple/debris.hpp>
#include <crumple/ids.hpp>

#include <array>
#include <functional>
#include <optional>
#include <span>

namespace crumple::debris {

inline constexpr float heaviest_piece_kg = 0.005F;
inline constexpr int usual_supports = 64; // bodies that pieces lie on; more than this allocate

// In the order of DetailTier.
enum class Tier : std::uint8_t { low, medium, high };

// When a budget is full, its own oldest piece makes way.
enum class Budget : std::uint8_t { glass, solids, flakes, sparks };
inline constexpr int budget_count = 4;
int capacity(Budget budget, Tier tier);

float mass_kg(DebrisKind kind, float size_m);

struct Landing {
    float fraction = 0; // of the travel
    Vec3 normal{0, 1, 0};
    BodyId body;
};

// The nearest face that the ray enters, of those that debris lands on.
using CastRay = std::function<std::optional<Landing>(Vec3 from_m, Vec3 travel_m)>;

// A level floor without end.
CastRay floor_at(float height_m);

struct Launch {
    DebrisKind kind = DebrisKind::crumb;
    Vec3 position_m{0};
    Vec3 clear_m{0}; // a point nearby that is in the open: the piece starts on this side of anything in between
    Vec3 velocity_mps{0};
    Vec3 colour{1};
    float size_m = 0.01F; // cut down to what weighs `heaviest_piece_kg`
};

class Field {
public:
    explicit Field(Tier tier = Tier::medium, std::uint64_t seed = 0,
                   Vec3 gravity_mps2 = {0, -standard_gravity_mps2, 0});

    // The piece sets off in the next step. One with a number that is not finite is dropped.
    void add(const Launch& launch);
    void step(float dt_s, const CastRay& cast_ray);
    void clear();
    // `time_s` is only passed on.
    DebrisView view(double time_s = 0) const;

    // The bodies that settled pieces lie on, in order of id.
    struct Support {
        BodyId body;
        int pieces = 0;
    };
    std::span<const Support> supports() const { return supports_; }
    // The body has moved by `change`. Its pieces go with it, and fall off once it tips.
    void carry(BodyId body, const Pose& change);
    // The body is gone.
    void drop_from(BodyId body);
    // The ground may have changed shape: all settled pieces feel for it within the next few steps.
    void unsettle();
    // The world's origin has moved.
    void shift(Vec3 by_m);

    void set_gravity(Vec3 gravity_mps2);
    Vec3 up() const { return up_; }
    Tier tier() const { return tier_; }
    Random& random() { return random_; }
    int flying_count() const { return static_cast<int>(flying_.size()); }
    int settled_count() const { return settled_count_; }

private:
    friend struct Saved;

    enum class Phase : std::uint8_t { unused, launched, flying, landing, settled };

    // Flight is in legs of constant acceleration, each cleared by one ray. Between their ends a piece costs nothing.
    struct Piece {
        double leg_end_s = 0;
        double born_s = 0;
        float leg_s = 0;
        float life_s = 0;
        Vec3 position_m{0}; // these two are at the start of the leg
        Vec3 velocity_mps{0};
        Vec3 acceleration_mps2{0};
        Vec3 end_m{0};        // of the leg; until the first, the launch's clear point
        Vec3 normal{0, 1, 0}; // of what it is landing on, or lies on
        Vec3 spin_axis{0, 1, 0};
        float spin_radps = 0;
        Vec3 colour{1};
        float size_m = 0;
        BodyId support;
        DebrisKind kind = DebrisKind::crumb;
        Phase phase = Phase::unused;
        std::uint8_t shape = 0;
        std::uint8_t bounces = 0;
    };
    struct Ring {
        int first = 0;
        int size = 0;
        int next = 0;
    };

    void start_leg(Piece& piece, const CastRay& cast_ray);
    void end_leg(Piece& piece, const CastRay& cast_ray);
    void bounce(Piece& piece);
    void settle(Piece& piece, BodyId support);
    void lift(Piece& piece);
    void let_fall(int slot);
    void patrol(const CastRay& cast_ray);
    bool can_lie_on(Vec3 normal) const;
    static std::optional<Landing> feel_for_ground(const Piece& piece, const CastRay& cast_ray);

    Tier tier_;
    Random random_;
    Vec3 gravity_mps2_{0};
    Vec3 up_{0, 1, 0};
    double now_s_ = 0;
    std::array<Ring, budget_count> rings_;
    std::vector<Piece> pieces_;
    std::vector<int> flying_; // slots of `pieces_`
    std::vector<Support> supports_;
    int settled_count_ = 0;
    int patrol_slot_ = 0;
    int doubtful_slots_ = 0;
    mutable std::shared_ptr<const std::vector<DebrisPiece>> settled_view_; // none while out of date
};

} // namespace crumple::debris
