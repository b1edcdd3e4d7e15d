// The .crumple file, which holds one baked car. docs/car-file.md describes its layout.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/files.hpp>
#include <crumple/result.hpp>

namespace crumple {

inline constexpr std::uint32_t car_file_version = 2;
inline constexpr std::uint64_t car_file_limit_bytes = std::uint64_t{1} << 30U;

// Checks every index, size, enum and number that the runtime relies on, and names the first fault.
// Saving and loading both do this; call it on a car that was built or edited in code.
Status validate_car(const CarModel& car);

// The same car always gives the same bytes.
Result<Bytes> encode_car(const CarModel& car);
Result<CarModel> decode_car(std::span<const std::uint8_t> bytes);

// Atomic: on any failure, an earlier file of that name stays as it was. Errors name the file.
Status save_car(const std::filesystem::path& path, const CarModel& car);
Result<CarModel> load_car(const std::filesystem::path& path);

} // namespace crumple
