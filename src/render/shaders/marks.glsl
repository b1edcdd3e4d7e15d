// Tyre marks, which darken whatever they lie on.
VARYING vec4 mark; // across from -1 to 1, along in metres, darkness, and 1 where the tread leaves its print

#ifdef VERTEX
layout(location = 0) in vec3 position_m;
layout(location = 1) in vec4 corner;
uniform float pull;

void main() {
    mark = corner;
    gl_Position = to_clip * vec4(position_m * (1.0 - pull), 1.0);
}
#else
#include "noise.glsl"
out vec4 pixel;

void main() {
    float sharp = ramp(0.5, 0.15, fwidth(mark.x));
    float grooves = 0.5 + 0.5 * sharp * cos(4.0 * pi * mark.x);
    float blocks = sin((mark.y + 0.04 * abs(mark.x)) * 95.0) * ramp(0.04, 0.01, fwidth(mark.y));
    float streaks = 1.0 + 0.9 * value_noise(vec2(4.0 * mark.x * sharp, 1.3 * mark.y));
    float tread = 0.65 + 0.35 * grooves + 0.3 * mark.w * blocks;
    pixel = vec4(0.0, 0.0, 0.0, saturate(mark.z * tread * streaks) * ramp(1.0, 0.75, abs(mark.x)));
}
#endif
