// Bytes in terms of others that the reader has already, so that a swinging door does not cost all of a car's parts.
#pragma once

#include "core/archive.hpp"

namespace crumple::net {

// Seven bits to a byte.
void transfer_size(Archive& archive, std::size_t& size);

void write_delta(Archive& archive, std::span<const std::uint8_t> before, std::span<const std::uint8_t> after);
// Throws Failure for a result of more than `limit_bytes`.
Bytes read_delta(Archive& archive, std::span<const std::uint8_t> before, std::size_t limit_bytes);

} // namespace crumple::net
