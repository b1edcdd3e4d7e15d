// Estimates of the memory that keeping a frame costs.
#pragma once

#include <crumple/view.hpp>

namespace crumple::sandbox {

template <class T>
std::size_t bytes_in(const std::vector<T>& list) {
    return list.capacity() * sizeof(T);
}

// What it shares with no other frame.
std::size_t own_bytes(const Frame& frame);
// What the earlier frame shared with the world, and the later one does not: paint, dents, settled debris and ground.
std::size_t replaced_bytes(const Frame& earlier, const Frame& later);

} // namespace crumple::sandbox
