// The level.
VARYING vec3 position_m;
VARYING vec3 smooth_normal;
VARYING vec3 smooth_tangent;
VARYING vec2 ground_m;

#ifdef VERTEX
uniform mat4 placement;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinate_m;
layout(location = 3) in vec3 tangent;
invariant gl_Position;

void main() {
    position_m = (placement * vec4(position, 1.0)).xyz;
    smooth_normal = mat3(placement) * normal;
    smooth_tangent = mat3(placement) * tangent;
    ground_m = coordinate_m;
    gl_Position = to_clip * vec4(position_m, 1.0);
}
#else
#include "light.glsl"
uniform vec3 tint;
out vec4 pixel;

// The share of the sky that the cars leave to a point.
float open_sky() {
    float open = 1.0;
    for (int car = 0; car < occluder_count; ++car) {
        vec3 half_size_m = occluder_half_size_m[car].xyz;
        float reach_m = 0.5 * min(half_size_m.x, half_size_m.z);
        vec3 outside_m = abs((to_occluder[car] * vec4(position_m, 1.0)).xyz) - half_size_m + vec3(reach_m, 0.0, reach_m);
        float near = saturate(1.0 - length(max(outside_m, 0.0)) / (2.8 * reach_m));
        open *= 1.0 - 0.9 * near * near * (3.0 - 2.0 * near);
    }
    return open;
}

void main() {
    vec3 normal = normalize(smooth_normal);
    float open = open_sky();
    vec3 sun = sun_light * sunlit(position_m, normal) * max(dot(normal, sun_direction), 0.0) * mix(0.5, 1.0, open);
    pixel = vec4(to_display(hazed(tint * (sun + ambient(normal) * open), position_m)), 1.0);
}
#endif
