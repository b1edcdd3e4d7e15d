// The fine folds of crushed sheet metal: flat facets that meet in sharp lines.
#include "noise.glsl"

// Noise that is linear within each tetrahedron of a simplex grid: its gradient, then its value from -0.5 to 0.5.
vec4 faceted_noise(vec3 at) {
    vec3 skewed = at + (at.x + at.y + at.z) / 3.0;
    vec3 cell = floor(skewed);
    vec3 inside = skewed - cell;
    vec3 ahead = vec3(inside.x >= inside.y, inside.y >= inside.z, inside.z > inside.x);
    vec3 first = min(ahead, 1.0 - ahead.zxy);
    vec3 second = max(ahead, 1.0 - ahead.zxy);

    uvec3 spread = uvec3(ivec3(cell)) * hash_steps;
    uvec3 to_first = uvec3(ivec3(first)) * hash_steps;
    uvec3 to_second = uvec3(ivec3(second)) * hash_steps;
    uint origin = spread.x + spread.y + spread.z;
    float a = unit_from(scramble(origin));
    float b = unit_from(scramble(origin + to_first.x + to_first.y + to_first.z));
    float c = unit_from(scramble(origin + to_second.x + to_second.y + to_second.z));
    float d = unit_from(scramble(origin + hash_steps.x + hash_steps.y + hash_steps.z));

    vec3 slope = (b - a) * first + (c - b) * (second - first) + (d - c) * (1.0 - second);
    return vec4(slope + (slope.x + slope.y + slope.z) / 3.0, a + dot(slope, inside) - 0.5);
}

struct Creases {
    vec3 gradient; // of the height of the folds, over the undamaged body
    float valley;  // 1 at the bottom of a fold
    float ridge;   // 1 along a sharp crest, where paint cracks
};

// Anchored to the undamaged body, so that folds stay put, and bunch up across the direction of crushing.
Creases creases(vec3 rest_m, float crumpling) {
    const mat3 turn = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);
    const float broad_m = 0.34;
    const float fine_m = 0.13;
    vec3 bowed_m = rest_m + 0.018 * sin(rest_m.yzx * 13.0 + rest_m.zxy * 7.0);
    vec4 broad = faceted_noise(turn * bowed_m / broad_m);
    vec4 fine = faceted_noise(bowed_m * turn / fine_m);
    float pixel_m = length(fwidth(rest_m));
    float broad_share = ramp(0.02, 0.4, crumpling);
    float fine_share = ramp(0.2, 0.8, crumpling) * ramp(0.5 * fine_m, 0.1 * fine_m, pixel_m);

    // Turning the noise over where it crosses zero draws long crests that wander from facet to facet.
    Creases folds;
    folds.gradient = -0.36 * broad_share * sign(broad.w) * (broad.xyz * turn) + 0.2 * fine_share * (turn * fine.xyz);
    folds.valley = broad_share * ramp(0.12, 0.42, abs(broad.w)) * ramp(0.1, 0.7, crumpling);
    float crest_m = abs(broad.w) * broad_m / max(length(broad.xyz), 0.3);
    folds.ridge = fine_share * ramp(0.0, 0.25, fine.w) * saturate(0.003 / pixel_m) *
                  ramp(0.003 + pixel_m, 0.0, crest_m);
    return folds;
}
