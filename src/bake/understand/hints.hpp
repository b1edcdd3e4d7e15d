// What the names of nodes and materials suggest. Hints only ever add to the evidence of geometry.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace crumple::bake {

enum class Hint : std::uint8_t { collider, front, rear, paint, glass, trim, lamp, interior, engine, calliper };

class Hints {
public:
    Hints() = default;
    explicit Hints(std::string_view name);

    bool has(Hint hint) const { return (bits_ & bit(hint)) != 0; }
    bool any() const { return bits_ != 0; }
    void add(Hint hint) { bits_ |= bit(hint); }
    void add(Hints others) { bits_ |= others.bits_; }

private:
    static unsigned bit(Hint hint) { return 1U << static_cast<unsigned>(hint); }

    unsigned bits_ = 0;
};

// The 2 of "Body_LOD2".
std::optional<int> detail_level_in(std::string_view name);

} // namespace crumple::bake
