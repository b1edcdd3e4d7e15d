// What a model file may ask for. docs/model-files.md states the same figures.
#pragma once

#include "core/failure.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace crumple::formats {

struct Limit {
    std::uint64_t most;
    std::string_view what;

    void check(std::uint64_t amount) const {
        if (amount <= most) return;
        throw Failure("it is over the limit of " + std::to_string(most) + " " + std::string(what));
    }
};

// A running total under a limit.
class Budget {
public:
    explicit Budget(Limit limit) : limit_(limit) {}

    void spend(std::uint64_t count, std::uint64_t each = 1) {
        // Clamped, so that no product can wrap round.
        const bool over = each != 0 && count > limit_.most / each;
        spent_ += over ? limit_.most + 1 : count * each;
        limit_.check(spent_);
    }

private:
    Limit limit_;
    std::uint64_t spent_ = 0;
};

namespace limits {

inline constexpr std::uint64_t file_bytes = 1U << 30U;
inline constexpr Limit decoded_bytes{1U << 31U, "bytes of data once decompressed"};
inline constexpr Limit triangles{10'000'000, "triangles, counting every instance"};
inline constexpr Limit vertices{3 * triangles.most, "vertices in one mesh"};
inline constexpr Limit nodes{200'000, "nodes, counting every instance"};
inline constexpr Limit meshes{200'000, "meshes, counting every instance"};
inline constexpr Limit materials{65'000, "materials"};
inline constexpr Limit polygon_corners{4'096, "corners in one polygon"};
inline constexpr Limit node_depth{256, "levels of nested nodes"};
inline constexpr Limit text_depth{128, "levels of nested data"};
inline constexpr Limit json_values{10'000'000, "JSON values"};
inline constexpr Limit texture_side{16'384, "pixels along a side"};
inline constexpr Limit texture_pixels{1U << 31U, "pixels in all textures"};
inline constexpr int uv_sets = 8;
// For the process that parses an OBJ or FBX file.
inline constexpr std::uint64_t parser_memory_bytes = 6ULL << 30U;
inline constexpr std::uint64_t parser_time_s = 120;

} // namespace limits
} // namespace crumple::formats
