#include "capi/host_query.hpp"

#include <utility>

using namespace crumple;
using namespace crumple::capi;

namespace {

thread_local HostQuery* current_query = nullptr;

// A fault is an error here, and also in the call that asked, in case the callback does not look.
template <class Member, class Work>
CrumpleResult in_query(const char* function, Member HostQuery::* question, const Work& work) {
    const CrumpleResult result = guarded(function, [&] {
        if (current_query == nullptr || current_query->*question == nullptr)
            refuse(CRUMPLE_RESULT_REFUSED, "this belongs inside the host's callback for it, on that thread");
        work(*current_query, current_query->session.in);
    });
    if (result == CRUMPLE_RESULT_OK || current_query == nullptr) return result;
    guarded(function, [] {
        std::string& fault = current_query->session.bad_answer;
        if (fault.empty()) fault = crumple_last_error();
    });
    return result;
}

ObstacleBuilder& shapes_of(const HostQuery& query) {
    if (!query.obstacle) refuse(CRUMPLE_RESULT_REFUSED, "call crumple_found_obstacle before giving its shapes");
    return *query.obstacles;
}

} // namespace

HostQuery::HostQuery(Session& asker) : session(asker), outer(current_query) {
    current_query = this;
}

HostQuery::~HostQuery() {
    current_query = outer;
}

CrumpleResult crumple_found_approach(const CrumpleApproach* approach) {
    return in_query(__func__, &HostQuery::approaches, [&](const HostQuery& query, const Inward& in) {
        const CrumpleApproach& given = required(approach, "approach");
        query.approaches->push_back({{given.other},
                                     in.point(given.point_m, "point_m"),
                                     in.direction(given.normal, "normal"),
                                     in.length(given.depth_m, "depth_m"),
                                     in.point(given.other_velocity_mps, "other_velocity_mps"),
                                     number(given.other_inverse_mass, "other_inverse_mass")});
    });
}

CrumpleResult crumple_found_body(uint32_t body) {
    return in_query(__func__, &HostQuery::bodies,
                    [&](const HostQuery& query, const Inward&) { query.bodies->push_back({body}); });
}

CrumpleResult crumple_ray_accepts(uint32_t body, CrumpleBool* accepts) {
    return in_query(__func__, &HostQuery::accepts, [&](const HostQuery& query, const Inward&) {
        required(accepts, "accepts") = !*query.accepts || (*query.accepts)({body});
    });
}

CrumpleResult crumple_found_obstacle(const CrumpleObstacle* obstacle) {
    return in_query(__func__, &HostQuery::obstacles, [&](HostQuery& query, const Inward& in) {
        // If this body is refused, so are its shapes.
        const BodyId before = std::exchange(query.obstacle, {});
        const CrumpleObstacle& given = required(obstacle, "obstacle");
        if (given.body <= before.value) refuse(CRUMPLE_RESULT_REFUSED, "bodies must come in order of id, above zero");
        const float unit_m = in.conversion().length(1);
        query.obstacles->begin_body({{given.body},
                                     in.point(given.centre_of_mass_m, "centre_of_mass_m"),
                                     in.point(given.velocity_mps, "velocity_mps"),
                                     in.spin(given.spin_radps, "spin_radps"),
                                     number(given.inverse_mass, "inverse_mass"),
                                     in.matrix(given.inverse_inertia, "inverse_inertia") / (unit_m * unit_m),
                                     number(given.friction, "friction")},
                                    query.reach_m);
        query.obstacle = {given.body};
    });
}

CrumpleResult crumple_found_box(const CrumplePose* pose, CrumpleVec3 size_m) {
    return in_query(__func__, &HostQuery::obstacles, [&](const HostQuery& query, const Inward& in) {
        shapes_of(query).add_box(in.pose(required(pose, "pose")), 0.5F * in.size(size_m, "size_m"));
    });
}

CrumpleResult crumple_found_capsule(const CrumplePose* pose, float length_m, float radius_m) {
    return in_query(__func__, &HostQuery::obstacles, [&](const HostQuery& query, const Inward& in) {
        if (length_m < 0 || radius_m < 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "a capsule's size is negative");
        shapes_of(query).add_capsule(in.pose(required(pose, "pose")), 0.5F * in.length(length_m, "length_m"),
                                     in.length(radius_m, "radius_m"));
    });
}

CrumpleResult crumple_found_faces(const CrumpleVec3* corners_m, int32_t count, CrumpleBool is_convex) {
    return in_query(__func__, &HostQuery::obstacles, [&](const HostQuery& query, const Inward& in) {
        const auto given = list_from(corners_m, count, "corners_m");
        if (count % 3 != 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "count must be a multiple of three");
        std::vector<Corners> faces_m(given.size() / 3);
        for (std::size_t at = 0; at < given.size(); ++at) {
            faces_m[at / 3][in.conversion().reverses_winding() ? 2 - at % 3 : at % 3] =
                in.point(given[at], "corners_m");
        }
        if (faces_m.empty()) return;
        if (is_convex != 0) return shapes_of(query).add_convex(faces_m);
        shapes_of(query).add_surface(faces_m);
    });
}
