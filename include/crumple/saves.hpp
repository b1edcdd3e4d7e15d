// Saves of one car's damage, and snapshots of a whole world. See docs/saves.md.
// All are versioned and checksummed. Bytes that are damaged, newer or for another car are refused, changing nothing.
// Call these between steps.
#pragma once

#include <crumple/files.hpp>
#include <crumple/host_saves.hpp>
#include <crumple/world.hpp>

namespace crumple {

inline constexpr std::uint32_t damage_file_version = 1;
inline constexpr std::uint32_t snapshot_file_version = 1;
inline constexpr std::uint64_t save_limit_bytes = std::uint64_t{1} << 30U;

// Of all in a model that damage depends on. Names, materials and textures are left out, so a new livery is the same
// car.
std::uint64_t car_fingerprint(const CarModel& model);

// Shape, parts, glass, paint, dents, swap stages and mechanics.
Result<Bytes> encode_damage(const World& world, CarId car);
// Replaces all of the car's damage. It keeps its place, motion and settings. Parts and wheels that were off are gone.
Status restore_damage(World& world, CarId car, std::span<const std::uint8_t> bytes);

// Everything that the next tick depends on, the host's bodies included. `host` is the world's own.
Result<Bytes> encode_snapshot(const World& world, const HostSaves& host);
// Replaces all cars and bodies, under the ids that they had. Each car's model must be that of a car now in the world,
// or one of `models`. The world must have the tick, seed and detail tier of the saved one.
Status restore_snapshot(World& world, HostSaves& host, std::span<const std::uint8_t> bytes,
                        std::span<const SharedCarModel> models = {});

// The same with files. Saving is atomic: an earlier file stays whole, even if the process is killed. Errors name the
// file.
Status save_damage(const std::filesystem::path& path, const World& world, CarId car);
Status load_damage(const std::filesystem::path& path, World& world, CarId car);
Status save_snapshot(const std::filesystem::path& path, const World& world, const HostSaves& host);
Status load_snapshot(const std::filesystem::path& path, World& world, HostSaves& host,
                     std::span<const SharedCarModel> models = {});

} // namespace crumple
