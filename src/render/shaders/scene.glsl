// What every shader knows about the frame. Positions are relative to the camera, on the world's axes.
const int most_occluders = 6;

layout(std140) uniform Scene {
    mat4 to_clip;
    mat4 to_shadow;
    vec3 sun_direction;
    float time_s;
    float shadow_texel;
    float shadow_texel_m;
    float haze_per_m;
    int occluder_count;
    mat4 to_occluder[most_occluders];
    vec4 occluder_half_size_m[most_occluders];
    float exposure;
};

const float pi = 3.14159265;
const vec3 sun_light = vec3(1.55, 1.43, 1.25); // what a white surface facing the sun gives back
const vec3 haze_colour = vec3(0.74, 0.92, 1.2);

float saturate(float value) { return clamp(value, 0.0, 1.0); }
// Like smoothstep, which is undefined for a falling edge.
float ramp(float from, float to, float value) {
    float share = saturate((value - from) / (to - from));
    return share * share * (3.0 - 2.0 * share);
}
float brightest(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

#include "tone.glsl"

// Every shader ends with this, since OpenGL ES 3.0 need not draw into a target of floats.
vec3 to_display(vec3 light) { return tone_mapped(light * exposure); }
