// Flakes of paint, cut out by the debris atlas, and sparks as streaks.
#include "studio.glsl"
VARYING vec2 card;       // from -1 to 1; along and across a spark
flat VARYING vec4 shade; // as displayed, and the shape: -1 for a spark

#ifdef VERTEX
layout(location = 0) in vec4 position_and_size_m;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec4 velocity_mps_and_heat;
layout(location = 3) in vec4 colour_and_shape;

const float exposure_s = 0.02;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main() {
    card = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 position_m = position_and_size_m.xyz;
    float size_m = position_and_size_m.w;
    vec3 to_eye = normalize(eye_m - position_m);
    vec3 light = colour_and_shape.rgb;
    if (colour_and_shape.w < 0.0) {
        vec3 trail_m = velocity_mps_and_heat.xyz * exposure_s + vec3(0.0, size_m, 0.0);
        position_m += trail_m * (0.5 * card.x - 0.5) + normalize(cross(trail_m, to_eye)) * (0.4 * size_m * card.y);
        light *= 6.0 * velocity_mps_and_heat.w * velocity_mps_and_heat.w;
    } else {
        vec3 normal = turned(vec3(0.0, 1.0, 0.0));
        normal = faceforward(normal, -to_eye, normal);
        position_m += 0.5 * size_m * turned(vec3(card.x, 0.0, card.y));
        light = light * (all_round_light(normal) + 0.6 * key_light * max(dot(normal, to_key), 0.0)) +
                0.03 * lamps(reflect(-to_eye, normal), 0.3);
    }
    shade = vec4(tone_mapped(light), colour_and_shape.w);
    gl_Position = to_clip(position_m);
}
#else
uniform sampler2D atlas;
out vec4 pixel;

void main() {
    vec2 cell = vec2(mod(shade.w, 3.0), floor((shade.w + 0.5) / 3.0));
    float cover = texture(atlas, (cell + 0.5 + 0.5 * card) / 3.0).a;
    float glow = (1.0 - abs(card.y)) * smoothstep(-1.0, 0.6, card.x);
    pixel = shade.w < 0.0 ? vec4(shade.rgb * glow, 0.0) : vec4(shade.rgb, 1.0) * cover;
}
#endif
