#pragma once

#include <compare>
#include <cstdint>

namespace crumple {

// Zero means none. An id is not reused while its owner lives, so a stale one is detected.
template <class Tag>
struct Id {
    std::uint32_t value = 0;

    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

using CarId = Id<struct CarTag>;
using BodyId = Id<struct BodyTag>; // a rigid body of the host; the host chooses the values
using PatchId = Id<struct PatchTag>;
using ZoneId = Id<struct ZoneTag>;

} // namespace crumple
