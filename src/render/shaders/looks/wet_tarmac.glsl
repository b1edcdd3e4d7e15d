#define GLOSSY
#include "looks/old_road.glsl"

Look look(Spot spot) {
    Road road = old_road(spot);
    Look wet = road.look;
    float damp = ramp(-0.25, 0.1, road.depth);
    wet.colour *= mix(0.5, 0.32, damp);
    wet.slope *= mix(0.6, 0.3, damp);
    wet.roughness = mix(0.42, 0.26, damp);
    flood(wet, ramp(0.1 - fwidth(road.depth), 0.15 + fwidth(road.depth), road.depth), vec2(0.0));
    return wet;
}
