// The budgets, and the pieces that have come to rest.
#include "debris/field.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "debris/materials.hpp"

#include <algorithm>

namespace crumple::debris {
namespace {

constexpr float longest_flight_s = 12;

// Takes +Y to `normal`.
Quat lying_on(Vec3 normal) {
    return normal.y < -0.999F ? Quat(0, 1, 0, 0) : glm::normalize(Quat(1 + normal.y, normal.z, 0, -normal.x));
}

} // namespace

int capacity(Budget budget, Tier tier) {
    constexpr int table[][budget_count] = {{1000, 400, 300, 150}, {3000, 1000, 1000, 400}, {15000, 3000, 3000, 1200}};
    return table[static_cast<int>(tier)][static_cast<int>(budget)];
}

float mass_kg(DebrisKind kind, float size_m) {
    return stuff_of(kind).sheet_kg_per_m2 * card_coverage * size_m * size_m;
}

CastRay floor_at(float height_m) {
    return [height_m](Vec3 from_m, Vec3 travel_m) -> std::optional<Landing> {
        if (from_m.y < height_m || from_m.y + travel_m.y >= height_m) return std::nullopt;
        return Landing{(height_m - from_m.y) / travel_m.y, {0, 1, 0}, {}};
    };
}

Field::Field(Tier tier, std::uint64_t seed, Vec3 gravity_mps2) : tier_(tier), random_(scramble(seed)) {
    set_gravity(gravity_mps2);
    int slots = 0;
    for (int budget = 0; budget < budget_count; ++budget) {
        rings_[budget] = {slots, capacity(static_cast<Budget>(budget), tier)};
        slots += rings_[budget].size;
    }
    pieces_.resize(slots);
    flying_.reserve(slots);
    supports_.reserve(usual_supports);
}

void Field::set_gravity(Vec3 gravity_mps2) {
    gravity_mps2_ = gravity_mps2;
    up_ = direction_or(-gravity_mps2, {0, 1, 0});
}

void Field::add(const Launch& launch) {
    if (!is_finite(launch.position_m + launch.clear_m + launch.velocity_mps + launch.colour) || !(launch.size_m > 0))
        return;
    Ring& ring = rings_[static_cast<int>(stuff_of(launch.kind).budget)];
    const int slot = ring.first + ring.next;
    ring.next = (ring.next + 1) % ring.size;
    Piece& piece = pieces_[slot];
    if (piece.phase == Phase::unused || piece.phase == Phase::settled) flying_.push_back(slot);
    if (piece.phase == Phase::settled) lift(piece);
    const float largest_m = 0.999F * std::sqrt(heaviest_piece_kg / mass_kg(launch.kind, 1));
    piece = {.leg_end_s = now_s_,
             .born_s = now_s_,
             .life_s = launch.kind == DebrisKind::spark ? random_.between(0.15F, 0.7F) : longest_flight_s,
             .position_m = launch.position_m,
             .velocity_mps = launch.velocity_mps,
             .end_m = launch.clear_m,
             .spin_axis = direction_or(scatter(random_), {1, 0, 0}),
             .spin_radps = random_.between(8, 30),
             .colour = launch.colour,
             .size_m = std::min(launch.size_m, largest_m),
             .kind = launch.kind,
             .phase = Phase::launched,
             .shape = static_cast<std::uint8_t>(random_.below(debris_shape_count))};
}

void Field::clear() {
    std::ranges::fill(pieces_, Piece());
    flying_.clear();
    supports_.clear();
    settled_count_ = 0;
    settled_view_.reset();
}

void Field::settle(Piece& piece, BodyId support) {
    piece.phase = Phase::settled;
    piece.support = support;
    auto known = std::ranges::lower_bound(supports_, support, {}, &Support::body);
    if (known == supports_.end() || known->body != support) known = supports_.insert(known, {support});
    ++known->pieces;
    ++settled_count_;
    settled_view_.reset();
}

void Field::lift(Piece& piece) {
    piece.phase = Phase::flying;
    const auto known = std::ranges::lower_bound(supports_, piece.support, {}, &Support::body);
    if (--known->pieces == 0) supports_.erase(known);
    --settled_count_;
    settled_view_.reset();
}

void Field::let_fall(int slot) {
    Piece& piece = pieces_[slot];
    lift(piece);
    piece.born_s = piece.leg_end_s = now_s_;
    piece.leg_s = 0;
    piece.end_m = piece.position_m;
    piece.velocity_mps = Vec3(0);
    piece.bounces = 0;
    flying_.push_back(slot);
}

void Field::carry(BodyId body, const Pose& change) {
    for (int slot = 0; slot < std::ssize(pieces_); ++slot) {
        Piece& piece = pieces_[slot];
        if (piece.phase != Phase::settled || piece.support != body) continue;
        piece.position_m = change.to_world(piece.position_m);
        piece.normal = glm::normalize(change.rotation * piece.normal);
        if (!can_lie_on(piece.normal)) let_fall(slot);
        settled_view_.reset();
    }
}

void Field::drop_from(BodyId body) {
    for (int slot = 0; slot < std::ssize(pieces_); ++slot) {
        if (pieces_[slot].phase == Phase::settled && pieces_[slot].support == body) let_fall(slot);
    }
}

void Field::shift(Vec3 by_m) {
    for (Piece& piece : pieces_) {
        if (piece.phase == Phase::unused) continue;
        piece.position_m += by_m;
        piece.end_m += by_m;
    }
    settled_view_.reset();
}

void Field::unsettle() {
    doubtful_slots_ = static_cast<int>(pieces_.size());
}

// A slow round catches the changes of ground that nobody reports.
void Field::patrol(const CastRay& cast_ray) {
    constexpr int idle_rays = 2;
    constexpr int idle_slots = 64;
    constexpr int hurried_steps = 8;
    if (settled_count_ == 0) {
        doubtful_slots_ = 0;
        return;
    }
    const auto all_slots = static_cast<int>(pieces_.size());
    int slots = doubtful_slots_ > 0 ? all_slots / hurried_steps + 1 : idle_slots;
    int rays = doubtful_slots_ > 0 ? slots : idle_rays;
    doubtful_slots_ = std::max(doubtful_slots_ - slots, 0);
    for (; slots > 0 && rays > 0; --slots) {
        if (++patrol_slot_ == all_slots) patrol_slot_ = 0;
        if (pieces_[patrol_slot_].phase != Phase::settled) continue;
        --rays;
        if (!feel_for_ground(pieces_[patrol_slot_], cast_ray)) let_fall(patrol_slot_);
    }
}

DebrisView Field::view(double time_s) const {
    const auto drawn = [](const Piece& piece, Quat rotation) {
        return DebrisPiece{piece.position_m, piece.size_m, rotation, Vec3(0), 0, piece.colour, piece.kind, piece.shape};
    };
    if (!settled_view_) {
        std::vector<DebrisPiece> settled;
        settled.reserve(settled_count_);
        for (const Piece& piece : pieces_) {
            if (piece.phase != Phase::settled) continue;
            // Nothing lies quite flat, so that each catches the light in its own way.
            constexpr float tilt = 0.14F;
            const Vec3 axis = piece.spin_axis;
            const Quat lean = glm::normalize(Quat(1, tilt * axis.x, 0, tilt * axis.z));
            const Quat heading = trig::rotation({0, 1, 0}, piece.spin_radps);
            settled.push_back(drawn(piece, lying_on(piece.normal) * lean * heading));
            settled.back().position_m += piece.normal * (0.5F * tilt * piece.size_m);
        }
        settled_view_ = std::make_shared<const std::vector<DebrisPiece>>(std::move(settled));
    }
    DebrisView view{time_s, {}, settled_view_};
    view.flying.reserve(flying_.size());
    for (const int slot : flying_) {
        const Piece& piece = pieces_[slot];
        const auto age_s = static_cast<float>(now_s_ - piece.born_s);
        // A triangle wave stands in for the sine and cosine: a tumble need not be even.
        const float turns = age_s * piece.spin_radps / (4 * pi) + piece.spin_radps;
        const auto wave = [](float phase) { return std::abs(4 * (phase - std::floor(phase)) - 2) - 1; };
        DebrisPiece& shown = view.flying.emplace_back(
            drawn(piece, glm::normalize(Quat(wave(turns), piece.spin_axis * wave(turns + 0.75F)))));
        shown.velocity_mps = piece.velocity_mps;
        if (piece.kind == DebrisKind::spark) shown.heat = std::max(1 - age_s / piece.life_s, 0.0F);
        if (piece.leg_s <= 0) continue;
        const float flown_s = piece.leg_s - static_cast<float>(piece.leg_end_s - now_s_);
        shown.position_m = glm::mix(piece.position_m, piece.end_m, flown_s / piece.leg_s) -
                           0.5F * flown_s * (piece.leg_s - flown_s) * piece.acceleration_mps2;
        shown.velocity_mps += flown_s * piece.acceleration_mps2;
    }
    return view;
}

} // namespace crumple::debris
