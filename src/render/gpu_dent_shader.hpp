// dent/kernel.cpp in GLSL, line for line. The reasons are given there.
#pragma once

namespace crumple::render {

inline constexpr const char* dent_vertex_shader = R"glsl(#version 300 es
precision highp float;

layout(location = 0) in vec3 rest_m;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in float softness;
layout(location = 3) in vec3 old_offset_m;
layout(location = 4) in vec3 old_first_m;
layout(location = 5) in vec3 old_second_m;

out vec3 position_m;
out vec3 normal;
out float crumpling;
out vec3 offset_m;
out vec3 first_offset_m;
out vec3 second_offset_m;

uniform float companion_m, kept_share;
uniform vec3 point_m, direction, axis_u, axis_v, drag, phases;
uniform vec2 patch_low_m, patch_high_m, to_rim_along, to_rim_aside, before_m, after_m, deepest_m, middle_m, girth_m;
uniform vec4 curve;
uniform float depth_m, buckling, hit_cap_m, wavelength_m, unevenness, wrinkle_m, fold_m, ridge_m;

float saturate(float value) { return clamp(value, 0.0, 1.0); }
float zigzag(float phase) { return 1.0 - 4.0 * abs(phase - floor(phase) - 0.5); }

float felt(float inside) {
    float share = min(inside, 1.0);
    return (1.0 - share) * (1.0 - 0.5 * share);
}

float falloff(float to_rim) {
    return dot(curve - vec4(curve.yzw, 0.0), clamp(vec4(1.0, 2.0, 3.0, 4.0) - 4.0 * to_rim, 0.0, 1.0));
}

vec3 pressed(vec3 at_m, vec3 earlier_m) {
    if (depth_m <= 0.0) return earlier_m * kept_share;
    vec3 from_m = at_m - point_m;
    vec2 across_m = vec2(dot(from_m, axis_u), dot(from_m, axis_v));
    float under_m = dot(from_m, direction);

    vec3 waves = at_m / wavelength_m;
    float first = zigzag(dot(waves, vec3(0.31, 0.23, -0.19)) + phases.x);
    float second = zigzag(dot(waves, vec3(-0.29, 0.47, 0.37)) + phases.y + 0.2 * first);
    float third = zigzag(dot(waves, vec3(0.67, -0.33, 0.59)) + phases.z + 0.22 * second);

    vec2 past_m = across_m - clamp(across_m, patch_low_m, patch_high_m);
    float uneven = 1.0 + 0.25 * unevenness * (first + second);
    float in_front = saturate(2.0 + 2.0 * under_m / after_m.y);
    float footprint = falloff(length(vec2(dot(past_m, to_rim_along), dot(past_m, to_rim_aside))) * uneven) * in_front;

    float inside_m = max(under_m, 0.0);
    float inside = inside_m / after_m.y;
    float squeeze = after_m.x * felt(inside) - before_m.x * felt(inside_m / before_m.y);
    float influence = footprint * saturate(squeeze / (after_m.x - before_m.x));
    float push_m = depth_m * influence * (1.0 + buckling * influence);

    float creased = saturate(3.0 * influence);
    float wrinkle = 0.6 * third + 0.4 * second;
    float pleat = zigzag(under_m / wavelength_m + 0.16 * (first + second) + 0.07 * third);
    float ridge = saturate(1.0 - 3.0 * abs(inside + 0.05 * first - 0.5));
    float bulge_m = fold_m * creased * (pleat + 0.35) + ridge_m * footprint * ridge;
    vec2 side = clamp((across_m - middle_m) / girth_m, -1.0, 1.0);
    vec3 outward = axis_u * (0.6 * side.x * side.x * side.x) + axis_v * side.y;

    vec3 step_m = direction * (push_m + wrinkle_m * creased * wrinkle) + drag * push_m + outward * bulge_m;
    step_m *= max(softness, 0.0);
    step_m *= min(hit_cap_m / max(length(step_m), 1e-9), 1.0);

    float cap_m = deepest_m.x * felt(inside_m / deepest_m.y) * saturate(1.4 * footprint);
    float limit_m2 = max(cap_m * cap_m, dot(earlier_m, earlier_m));
    vec3 sum_m = earlier_m + step_m;
    float length_m2 = dot(sum_m, sum_m);
    return length_m2 > limit_m2 ? sum_m * sqrt(limit_m2 / length_m2) : sum_m;
}

vec3 unit(vec3 vector) { return vector / sqrt(max(dot(vector, vector), 1e-20)); }

void main() {
    vec3 up = unit(rest_normal);
    float side = up.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + up.z);
    float b = up.x * up.y * a;
    vec3 first_m = companion_m * vec3(1.0 + side * up.x * up.x * a, side * b, -side * up.x);
    vec3 second_m = companion_m * vec3(b, side + up.y * up.y * a, -up.y);

    offset_m = pressed(rest_m, old_offset_m);
    first_offset_m = pressed(rest_m + first_m, old_first_m);
    second_offset_m = pressed(rest_m + second_m, old_second_m);

    vec3 first_change_m = first_offset_m - offset_m;
    vec3 second_change_m = second_offset_m - offset_m;
    float strain = sqrt(dot(first_change_m, first_change_m) + dot(second_change_m, second_change_m)) / companion_m;
    position_m = rest_m + offset_m;
    normal = unit(cross(first_m + first_change_m, second_m + second_change_m));
    crumpling = min(0.6 * strain + 1.5 * length(offset_m), 1.0);
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
)glsl";

// OpenGL ES links no program without one, though it never runs.
inline constexpr const char* dent_fragment_shader = "#version 300 es\nvoid main() {}\n";

} // namespace crumple::render
