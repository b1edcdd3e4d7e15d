// Sun and sky on a metallic-roughness surface.
uniform sampler2D environment_map;
uniform highp sampler2DShadow shadow_map;

// The share of the sun that reaches a point.
float sunlit(vec3 position_m, vec3 normal) {
    vec3 clip = (to_shadow * vec4(position_m + normal * (1.8 * shadow_texel_m), 1.0)).xyz;
    vec3 at = 0.5 * clip + 0.5;
#ifdef SOFT_SHADOWS
    vec3 tap = vec3(0.9, 0.4, 0.0) * shadow_texel;
    vec3 turned = vec3(-tap.y, tap.x, 0.0);
    float lit = 0.25 * (texture(shadow_map, at + tap) + texture(shadow_map, at - tap) +
                        texture(shadow_map, at + turned) + texture(shadow_map, at - turned));
#else
    float lit = texture(shadow_map, at);
#endif
    return mix(lit, 1.0, ramp(0.85, 1.0, max(max(abs(clip.x), abs(clip.y)), abs(clip.z))));
}

// What a white matt surface gives back of the sky and the land.
vec3 ambient(vec3 normal) {
    return mix(vec3(0.26, 0.25, 0.23), vec3(0.46, 0.53, 0.66), 0.5 * normal.y + 0.5);
}

vec3 reflection(vec3 direction, float roughness) {
    vec2 disc = direction.xz * inversesqrt(2.0 * max(1.0 + direction.y, 1e-3));
    vec3 stored = textureLod(environment_map, 0.5 * disc + 0.5, 7.5 * roughness * (1.4 - 0.6 * roughness)).rgb;
    return mix(2.0 * stored * stored, ambient(direction), ramp(0.35, 0.9, roughness));
}

#include "paint.glsl"
#ifdef CAPTURED
#include "capture.glsl"
#else
vec3 paint_reflection(vec3 direction, float roughness) { return reflection(direction, roughness); }
#endif
vec3 paint_ambient(vec3 normal) { return ambient(normal); }

vec3 fresnel(vec3 head_on, float facing, float roughness) { return paint_fresnel(head_on, facing, roughness); }
float highlight(vec3 normal, vec3 to_eye, float roughness) {
    return paint_highlight(normal, to_eye, sun_direction, roughness);
}

vec3 hazed(vec3 light, vec3 position_m) {
    float depth = length(position_m) * haze_per_m;
    return mix(light, 0.62 * haze_colour, depth / (1.0 + depth));
}
