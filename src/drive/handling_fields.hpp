// The numbers of a Handling with their names and ranges, for both the file reader and the check on set-ups from code.
#pragma once

#include <crumple/handling.hpp>

namespace crumple::drive {

struct HandlingField {
    const char* section;
    const char* key;
    float* value;
    float low;
    float high;
};

// They point into `handling`.
std::vector<HandlingField> fields_of(Handling& handling);

inline constexpr std::size_t longest_list = 32;
inline constexpr float weakest_torque_share = 0.05F;
inline constexpr float lowest_ratio = 0.1F;
inline constexpr float highest_ratio = 30;

// The first value that is wrong, if any.
struct HandlingComplaint {
    std::string section;
    std::string key;
    std::string complaint;
};
std::optional<HandlingComplaint> find_complaint(Handling handling);

// Empty if the coefficients make a usable tyre.
std::string tyre_complaint(const Tyre& tyre);

} // namespace crumple::drive
