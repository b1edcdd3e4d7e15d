// Vectors of up to eight floats, or sixteen. A kernel's file includes this once for each of Highway's targets, in that namespace.

namespace hn = hwy::HWY_NAMESPACE;

#ifdef CRUMPLE_SIXTEEN_LANES
constexpr hn::CappedTag<float, 16> tag;
#else
constexpr hn::CappedTag<float, 8> tag;
#endif
constexpr int lanes = hn::MaxLanes(tag);
using Wide = hn::Vec<decltype(tag)>;

struct Wide3 {
    Wide x, y, z;
};

HWY_INLINE Wide3 load(const float* first, int stride) {
    return {hn::LoadU(tag, first), hn::LoadU(tag, first + stride), hn::LoadU(tag, first + 2 * stride)};
}

HWY_INLINE void store(const Wide3& value, float* first, int stride) {
    hn::StoreU(value.x, tag, first);
    hn::StoreU(value.y, tag, first + stride);
    hn::StoreU(value.z, tag, first + 2 * stride);
}

HWY_INLINE Wide3 add(const Wide3& a, const Wide3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Wide3 subtract(const Wide3& a, const Wide3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Wide3 scale(const Wide3& a, Wide factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Wide within(Wide value, Wide limit) {
    return hn::Min(hn::Max(value, hn::Neg(limit)), limit);
}
