// Numbers that the glTF 2.0 specification assigns.
#pragma once

#include <bit>
#include <cstdint>

namespace crumple::formats::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are stored");

inline constexpr std::uint32_t glb_magic = 0x46546C67;
inline constexpr std::uint32_t glb_version = 2;
inline constexpr std::uint32_t json_chunk_type = 0x4E4F534A;
inline constexpr std::uint32_t binary_chunk_type = 0x004E4942;
inline constexpr std::uint32_t glb_header_bytes = 12;
inline constexpr std::uint32_t chunk_header_bytes = 8;

inline constexpr int type_int8 = 5120;
inline constexpr int type_uint8 = 5121;
inline constexpr int type_int16 = 5122;
inline constexpr int type_uint16 = 5123;
inline constexpr int type_uint32 = 5125;
inline constexpr int type_float = 5126;

inline constexpr int mode_triangles = 4;
inline constexpr int mode_strip = 5;
inline constexpr int mode_fan = 6;

inline constexpr int target_vertices = 34962;
inline constexpr int target_indices = 34963;

inline constexpr int filter_nearest = 9728;
inline constexpr int filter_linear = 9729;
inline constexpr int filter_trilinear = 9987;
inline constexpr int wrap_clamp = 33071;
inline constexpr int wrap_mirror = 33648;
inline constexpr int wrap_repeat = 10497;

} // namespace crumple::formats::gltf
