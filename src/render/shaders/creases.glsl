// The fine folds of crushed sheet metal: curved facets that meet in sharp lines.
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

// The gradient of a smooth wave through space.
vec3 swell(vec3 at) { return cos(at) * cos(at.yzx) - sin(at) * sin(at.zxy); }

// Anchored to the undamaged body, so that folds stay put, and bunch up across the direction of crushing.
Creases creases(vec3 rest_m, float crumpling) {
    const mat3 turn = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);
    const float broad_m = 0.36;
    const float fine_m = 0.15;
    vec3 bow = swell(rest_m * turn * 15.0);
    vec4 broad = faceted_noise(turn * (rest_m + 0.012 * bow) / broad_m);
    vec4 fine = faceted_noise((rest_m + 0.008 * bow) * turn / fine_m);
    float pixel_m = length(fwidth(rest_m));
    float broad_share = ramp(0.02, 0.5, crumpling);
    float fine_share = ramp(0.25, 0.9, crumpling) * ramp(0.5 * fine_m, 0.1 * fine_m, pixel_m);

    // Turning the noise over where it crosses zero draws long crests that run straight and then kink. The sheet is
    // steepest beside a crest, and curves away into a hollow.
    float crest_m = abs(broad.w) * broad_m / max(length(broad.xyz), 0.3);
    float side = sign(broad.w) * saturate(crest_m / (0.002 + pixel_m));
    float steepness = 0.1 + 0.42 * ramp(0.26, 0.0, abs(broad.w));
    float fine_steepness = 0.08 + 0.16 * ramp(0.2, 0.0, abs(fine.w));
    Creases folds;
    folds.gradient = broad_share * (0.09 * (turn * bow) - steepness * side * (broad.xyz * turn)) +
                     fine_share * fine_steepness * sign(fine.w) * (turn * fine.xyz);
    folds.valley = broad_share * ramp(0.08, 0.38, abs(broad.w)) * ramp(0.1, 0.7, crumpling);
    // Paint flakes off a crest in chips, and only along parts of it.
    float chipped = ramp(0.0, 0.2, fine.w) * 0.004 * saturate(0.3 + 2.0 * value_noise(rest_m.zy * 90.0 + rest_m.x * 70.0));
    folds.ridge = fine_share * saturate(chipped / pixel_m) * saturate((chipped - crest_m) / pixel_m + 0.5);
    return folds;
}
