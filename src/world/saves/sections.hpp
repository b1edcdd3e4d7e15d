// A car's damage as sections that can be written and read one by one. A damage save is all of them, in order.
#pragma once

#include <crumple/files.hpp>
#include <crumple/ids.hpp>
#include <crumple/paint_map.hpp>

#include <functional>

namespace crumple {

struct Car;
struct WorldState;

enum class Section : std::uint8_t { shape, dents, swaps, parts, glass, mechanics, paint };
inline constexpr int section_count = 7;

enum class Precision : std::uint8_t {
    exact,
    compact, // lengths to within half a millimetre, and paint within `compact_paint_bytes`
};

inline constexpr std::size_t compact_paint_bytes = 240'000;

// A section that is as new takes one byte.
Bytes write_section(const Car& car, Section section, Precision precision);

// Gives the car what was read, in place of what it had. It cannot fail, and raises no event. Call it at most once,
// between steps, while the car lives.
using SectionChange = std::function<void()>;

// Checks everything, and changes nothing. A part or a wheel that is off in the section but on the car becomes gone,
// with no body in the host; one that is off already keeps its body.
Result<SectionChange> read_section(WorldState& world, Car& car, Section section, std::span<const std::uint8_t> bytes);

// Exact if that fits in `budget_bytes`, and otherwise as fine as fits. A peer that wants the very same map as the
// others takes back what `decode_paint_map` makes of its own bytes. Null is clean.
Bytes encode_paint_map(const PaintMap* map, std::size_t budget_bytes);
// Refuses a map of any other `size`.
Result<SharedPaintMap> decode_paint_map(std::span<const std::uint8_t> bytes, int size);
int paint_map_size(const Car& car);

// By wheel: the host's body of one that was torn off.
std::span<BodyId> loose_wheels_of(Car& car);

} // namespace crumple
