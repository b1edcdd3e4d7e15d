// A car's paint as a map and the steps since. Peers take the same steps, and so have the same texels.
#pragma once

#include "net/messages.hpp"
#include "world/paint_state.hpp"

#include <deque>

namespace crumple::net {

struct PaintStep {
    enum class Kind : std::uint8_t {
        mark,
        respray, // of the mark's parts
        coarsen, // to what fits in `paint_map_budget_bytes`
    };

    Kind kind = Kind::mark;
    PaintMark mark;
    int most_tiles = 0; // that the server's pool has set aside for the car
};
void transfer(Archive& archive, PaintStep& step);

// Together they come to under 300 kB.
inline constexpr std::size_t paint_map_budget_bytes = 160'000;
inline constexpr std::size_t most_paint_steps = 2000;

// Throws Failure.
SharedPaintMap take_step(const WorldState& world, const Car& car, const SharedPaintMap& map, const PaintStep& step);

class PaintLog {
public:
    void note(const PaintChange& change);
    // Notices a map that came about in any other way.
    void follow(const Car& car);
    // Writes what takes a peer some or all of the way to `end`, and moves its place on. It has none at first.
    // A map that is too large to send is made coarser on the server as well.
    Bytes catch_up(WorldState& world, Car& car, std::optional<std::uint64_t>& place);
    std::uint64_t end() const { return first_ + steps_.size(); }

private:
    void add(const PaintStep& step);
    void restart(std::uint64_t revision);
    void make_base(WorldState& world, Car& car);

    std::uint64_t revision_ = 0; // of the map after the last step
    std::deque<PaintStep> steps_;
    std::uint64_t first_ = 0;
    std::optional<Bytes> base_ = Bytes(); // the map before step `base_at_`; made only when a peer needs it
    std::uint64_t base_at_ = 0;
};

} // namespace crumple::net
