// Puffs of smoke, dust or spray, and the bits thrown up with them.
VARYING vec4 puff;   // across and up from -1 to 1, a seed, and height above the ground in radii
VARYING vec4 colour; // as displayed, and opacity

#ifdef VERTEX
layout(location = 0) in vec3 position_m;
layout(location = 1) in vec4 corner;
layout(location = 2) in vec4 albedo;

void main() {
    puff = corner;
    colour = vec4(to_display(albedo.rgb * (vec3(0.46, 0.53, 0.66) + sun_light * (0.7 + 0.25 * corner.y))), albedo.a);
    gl_Position = to_clip * vec4(position_m, 1.0);
}
#else
#include "noise.glsl"
out vec4 pixel;

void main() {
    float billow = two_octaves(1.7 * puff.xy + puff.z);
    float density = ramp(1.0, 0.1, length(puff.xy)) * saturate(0.8 + 1.5 * billow) * ramp(0.0, 0.35, puff.w);
    pixel = vec4(colour.rgb * (1.0 + 0.12 * billow), 1.0) * saturate(density * colour.a);
}
#endif
