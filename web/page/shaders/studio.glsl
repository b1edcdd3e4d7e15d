// The room: its camera, its lamps and its walls. The door faces +X.
uniform vec3 eye_m;
uniform mat3 lens; // takes (x, y, 1) of the picture to a direction
uniform vec3 door_low_m;
uniform vec3 door_high_m;
uniform float floor_m;

const vec3 to_key = vec3(0.42, 0.62, 0.663);
const vec3 key_light = vec3(1.6, 1.53, 1.42);

#include "tone.glsl"

vec4 to_clip(vec3 position_m) {
    const float near_m = 0.05;
    vec3 seen = inverse(lens) * (position_m - eye_m);
    return vec4(seen.xy, seen.z - 2.0 * near_m, seen.z);
}

// 1 within `half_width` of 0, with an edge that blurs outwards and dims as it does.
float band(float offset, float half_width, float blur) {
    return (1.0 - smoothstep(-blur, blur, abs(offset) - half_width)) * min(1.0, 1.3 * half_width / blur);
}

// Long strips, as in a body shop: a dent shows by how it bends them.
vec3 lamps(vec3 direction, float roughness) {
    float blur = 0.006 + 1.3 * roughness * roughness;
    float rise = direction.y;
    float aside = atan(direction.z, direction.x);
    float softbox = band(rise - 0.72, 0.2, blur) * band(aside + 0.3, 1.3, blur) * (0.3 + 1.6 * max(rise - 0.55, 0.0));
    float strips = band(rise - 0.07, 0.045, blur) + 0.4 * band(rise + 0.13, 0.013, blur) +
                   0.5 * band(rise + 0.42, 0.03, blur);
    float posts = band(aside + 1.3, 0.09, blur) + 0.6 * band(aside - 1.2, 0.1, blur);
    // Each strip also washes the wall above it.
    float wash = 0.6 * smoothstep(-blur, blur, rise + 0.13) * exp(-22.0 * max(rise + 0.13, 0.0)) +
                 1.5 * smoothstep(-blur, blur, rise - 0.07) * exp(-9.0 * max(rise - 0.07, 0.0));
    return vec3(0.92, 0.96, 1.06) * (0.05 + (wash + 14.0 * strips) * band(aside + 0.35, 0.8, blur + 0.4)) +
           vec3(1.0, 0.97, 0.92) * (6.5 * softbox + 6.0 * posts * band(rise, 0.5, blur + 0.1));
}

vec3 all_round_light(vec3 normal) {
    return vec3(0.92, 0.96, 1.04) * (0.24 + 0.2 * normal.y - 0.04 * normal.z);
}

// What the camera sees of the empty room: a lit floor that sweeps up into a dark wall.
vec3 backdrop(vec3 direction) {
    vec3 centre_m = 0.5 * (door_low_m + door_high_m);
    vec3 nearest_m = eye_m + direction * dot(centre_m - eye_m, direction) - centre_m;
    float glow = exp(-0.75 * dot(nearest_m, nearest_m));
    vec3 light = vec3(0.85, 0.95, 1.2) * (0.004 + 0.05 * glow);

    vec2 on_floor_m = (eye_m + direction * (floor_m - eye_m.y) / min(direction.y, -1e-4)).xz - centre_m.xz;
    float pool = exp(-0.55 * dot(on_floor_m, on_floor_m));
    vec2 beyond_m = vec2(on_floor_m.x + 0.1, max(abs(on_floor_m.y) - 0.36 * (door_high_m.z - door_low_m.z), 0.0));
    float shadow = exp(-16.0 * dot(beyond_m, beyond_m));
    return (light + vec3(0.085, 0.088, 0.098) * pool) * (1.0 - 0.75 * shadow);
}

// Noise of half a level hides the bands in dark gradients.
vec3 shown(vec3 light, vec2 pixel) {
    return tone_mapped(light) + (fract(52.98 * fract(dot(pixel, vec2(0.06711, 0.00584)))) - 0.5) / 255.0;
}
