#pragma once

#include "capi/values.hpp"

namespace crumple::capi {

Shape shape_from(const CrumpleShape& given, const Conventions& conventions);
// Of a box, a cylinder, a sphere or a hull, whose points are kept in `points_m`.
CrumpleShape shape_for(const Shape& own, const Outward& out, std::vector<CrumpleVec3>& points_m);

} // namespace crumple::capi
