#include "jolt/flat_face.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace crumple::jolt {
namespace {

// Corners this near to the deepest one share the contact.
constexpr float sharing_m = 0.005F;

// In the box's frame.
struct BoxFace {
    int axis = 0;
    float sign = 1;
};

// The face that a solid within `bounds_m` is outside of, if it is clear of all that face's edges.
std::optional<BoxFace> only_face(const Bounds& bounds_m, Vec3 centre_m, Vec3 half_m) {
    std::optional<BoxFace> face;
    for (int axis = 0; axis < 3; ++axis) {
        if (bounds_m.low[axis] > -half_m[axis] && bounds_m.high[axis] < half_m[axis]) continue;
        if (face || std::abs(centre_m[axis]) <= half_m[axis]) return std::nullopt;
        face = BoxFace{axis, std::copysign(1.0F, centre_m[axis])};
    }
    return face;
}

class HullsOnPlane final : public JPH::TransformedShapeCollector {
public:
    // `plane` has the normal and the other body. Heights are from the plane, and shapes from `origin_m`.
    HullsOnPlane(const Approach& plane, Vec3 origin_m, float origin_height_m, float reach_m,
                 std::vector<Approach>& found)
        : plane_(plane), origin_m_(origin_m), origin_height_m_(origin_height_m), reach_m_(reach_m), found_(found) {}

    void AddHit(const JPH::TransformedShape& leaf) override {
        if (leaf.mShape->GetSubType() != JPH::EShapeSubType::ConvexHull || leaf.GetShapeScale() != JPH::Vec3::sOne()) {
            is_all_hulls = false;
            return;
        }
        const auto& hull = static_cast<const JPH::ConvexHullShape&>(*leaf.mShape);
        const JPH::Vec3 normal = leaf.mShapeRotation.Conjugated() * to_jolt(plane_.normal);
        float least_m = infinity;
        for (JPH::uint corner = 0; corner < hull.GetNumPoints(); ++corner)
            least_m = std::min(least_m, hull.GetPoint(corner).Dot(normal));
        const float height_m = origin_height_m_ + leaf.mShapePositionCOM.Dot(to_jolt(plane_.normal)) + least_m;
        if (height_m > reach_m_) return;
        JPH::Vec3 sum_m = JPH::Vec3::sZero();
        float count = 0;
        for (JPH::uint corner = 0; corner < hull.GetNumPoints(); ++corner) {
            if (hull.GetPoint(corner).Dot(normal) > least_m + sharing_m) continue;
            sum_m += hull.GetPoint(corner);
            ++count;
        }
        Approach& approach = found_.emplace_back(plane_);
        approach.depth_m = std::max(-height_m, 0.0F);
        approach.point_m = origin_m_ + from_jolt(leaf.mShapePositionCOM + leaf.mShapeRotation * (sum_m / count)) +
                           approach.depth_m * plane_.normal;
    }

    bool is_all_hulls = true;

private:
    Approach plane_;
    Vec3 origin_m_;
    float origin_height_m_;
    float reach_m_;
    std::vector<Approach>& found_;
};

} // namespace

bool approach_flat_face(const JPH::Body& body, const JPH::Mat44& start, Vec3 travel_m, float margin_m,
                        const JPH::Body& other, std::vector<Approach>& found) {
    if (!other.IsStatic() || other.GetShape()->GetSubType() != JPH::EShapeSubType::Box) return false;
    const Vec3 half_m = from_jolt(static_cast<const JPH::BoxShape*>(other.GetShape())->GetHalfExtent());
    const JPH::Mat44 to_box = other.GetInverseCenterOfMassTransform();
    const JPH::Mat44 in_box = to_box * start;
    const JPH::AABox start_m = body.GetShape()->GetLocalBounds().Transformed(in_box);
    const Vec3 way_m = from_jolt(to_box.Multiply3x3(to_jolt(travel_m)));
    const Bounds swept_m{from_jolt(start_m.mMin) + glm::min(way_m, 0.0F),
                         from_jolt(start_m.mMax) + glm::max(way_m, 0.0F)};
    const Vec3 centre_m = from_jolt(in_box.GetTranslation());
    const std::optional<BoxFace> face = only_face(swept_m.grown(margin_m), centre_m, half_m);
    if (!face) return false;
    const float nearest_m = face->sign > 0 ? swept_m.low[face->axis] : -swept_m.high[face->axis];
    if (nearest_m - half_m[face->axis] > margin_m) return true;

    const std::size_t known = found.size();
    const Approach plane{.other = from_jolt(other.GetID()),
                         .normal = face->sign * glm::mat3_cast(from_jolt(other.GetRotation()))[face->axis]};
    HullsOnPlane hulls(plane, from_jolt(start.GetTranslation()), face->sign * centre_m[face->axis] - half_m[face->axis],
                       margin_m + std::max(-face->sign * way_m[face->axis], 0.0F), found);
    const JPH::TransformedShape turned(JPH::Vec3::sZero(), start.GetQuaternion(), body.GetShape(), body.GetID());
    turned.CollectTransformedShapes(JPH::AABox(JPH::Vec3::sZero(), 1e4F), hulls);
    if (!hulls.is_all_hulls) found.resize(known);
    return hulls.is_all_hulls;
}

} // namespace crumple::jolt
