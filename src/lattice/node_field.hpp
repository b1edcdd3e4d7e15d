#pragma once

#include <crumple/math.hpp>

#include <new>
#include <vector>

namespace crumple::lattice {

// Nodes are processed in blocks of this many, whatever the width of the processor's vectors.
inline constexpr int block_size = 8;
// Links are stepped this many at a time at most, so a lattice has a whole number of these.
inline constexpr int link_block_size = 2 * block_size;

template <class T>
struct CacheLineAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    CacheLineAllocator() = default;
    template <class Other>
    CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const CacheLineAllocator&) const = default;
};

template <class T>
using Aligned = std::vector<T, CacheLineAllocator<T>>;

// A vector for every node, stored as all the x, then all the y, then all the z.
class NodeField {
public:
    NodeField() = default;
    explicit NodeField(int slots) : slots_(slots), values_(3 * static_cast<std::size_t>(slots)) {}

    Vec3 operator[](int node) const { return {values_[node], values_[slots_ + node], values_[2 * slots_ + node]}; }
    void set(int node, Vec3 value) {
        values_[node] = value.x;
        values_[slots_ + node] = value.y;
        values_[2 * slots_ + node] = value.z;
    }
    void add(int node, Vec3 change) { set(node, (*this)[node] + change); }

    float* data() { return values_.data(); }
    const float* data() const { return values_.data(); }
    const Aligned<float>& values() const { return values_; }

private:
    int slots_ = 0;
    Aligned<float> values_;
};

} // namespace crumple::lattice
