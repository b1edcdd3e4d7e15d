#include "looks/old_road.glsl"

Look look(Spot spot) { return old_road(spot).look; }
