// The sky behind the scene or, with ENVIRONMENT, the map that reflections read.
VARYING vec3 ray;

#ifdef VERTEX
uniform mat4 from_clip;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
#ifdef ENVIRONMENT
    ray = vec3(corner, 0.0);
#else
    ray = (from_clip * vec4(corner, 0.0, 1.0)).xyz;
#endif
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
#include "noise.glsl"
out vec4 pixel;

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    float lowness = (1.0 - height) * (1.0 - height);
    vec3 colour = mix(vec3(0.15, 0.32, 0.78), haze_colour, lowness * lowness * lowness * 0.7 + lowness * 0.3);

    vec2 overhead = direction.xz / (height + 0.16) * 1.3 + vec2(4.2, 1.7);
    float density = four_octaves(overhead);
    float cover = ramp(0.0, 0.24, density) * ramp(0.0, 0.14, height);
    vec3 cloud = mix(vec3(1.55, 1.5, 1.45), vec3(0.74, 0.79, 0.9), ramp(0.14, 0.46, density));
    return mix(colour, cloud, 0.92 * cover);
}

// The sine of the elevation of the far hills.
float skyline(vec3 direction) { return 0.022 + 0.04 * two_octaves(normalize(direction.xz + 1e-6) * 4.5); }

void main() {
#ifdef ENVIRONMENT
    // Lambert's equal-area disc, centred on the zenith.
    float radius2 = min(dot(ray.xy, ray.xy), 1.0);
    vec2 plan = 2.0 * ray.xy * sqrt(1.0 - radius2);
    vec3 direction = vec3(plan.x, 1.0 - 2.0 * radius2, plan.y);
    // A dark, sharp horizon is what shows the shape of a panel, and each dent in it.
    vec3 land = mix(vec3(0.05, 0.06, 0.05), vec3(0.3, 0.29, 0.275), ramp(0.02, -0.25, direction.y));
    land *= 1.0 + 0.9 * value_noise(direction.xz * 7.0);
    float trees = 2.0 * skyline(direction) + 0.03 * value_noise(direction.xz * 22.0);
    vec3 light = mix(land, 1.25 * sky(direction), ramp(-0.006, 0.006, direction.y - trees));
    light = mix(light, vec3(light.g), 0.4); // or else the blue would turn red paint purple
    pixel = vec4(sqrt(light / 2.0), 1.0);
#else
    vec3 direction = normalize(ray);
    float to_sun = max(dot(direction, sun_direction), 0.0);
    float glow = to_sun * to_sun * to_sun * to_sun;
    vec3 light = sky(direction) + sun_light * (0.12 * glow * glow + 8.0 * ramp(0.9993, 0.9998, to_sun));
    vec3 hills = haze_colour * mix(vec3(0.36, 0.42, 0.34), vec3(0.6, 0.63, 0.64), ramp(-0.06, 0.04, direction.y));
    float edge = fwidth(direction.y);
    light = mix(hills, light, ramp(-edge, edge, direction.y - skyline(direction)));
    pixel = vec4(to_display(light), 1.0);
#endif
}
#endif
