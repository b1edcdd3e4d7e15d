// The door and its stand, or their image in the floor.
#include "studio.glsl"
uniform float in_floor;
VARYING vec3 position_m;
VARYING vec3 smooth_normal;
VARYING vec2 atlas_uv;
VARYING vec4 colour;
flat VARYING vec4 finish; // metallic, roughness, 1 for paint, and 1 where the map applies

vec3 through_floor(vec3 point_m) {
    return vec3(point_m.x, mix(point_m.y, 2.0 * floor_m - point_m.y, in_floor), point_m.z);
}

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position_m;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in vec4 vertex_finish;

void main() {
    position_m = vertex_position_m;
    smooth_normal = vertex_normal;
    atlas_uv = vertex_uv;
    colour = vertex_colour;
    finish = vertex_finish;
    gl_Position = to_clip(through_floor(position_m));
}
#else
#include "paint.glsl"
uniform sampler2D paint_map;
uniform vec3 new_colour;
uniform float view; // paint, tilt, scuff or scratch
out vec4 pixel;

vec3 paint_reflection(vec3 direction, float roughness) { return lamps(direction, roughness); }
vec3 paint_ambient(vec3 normal) { return all_round_light(normal); }

// Tilt has the colours of a normal map. The others are white on a grey that shows the door's shape.
vec3 channel_light(vec4 texel, vec3 normal) {
    vec3 grey = 0.07 * all_round_light(normal);
    if (finish.w < 0.5) return 0.5 * grey;
    if (view < 1.5) return tone_unmapped(vec3(texel.rg, 0.9));
    return grey + tone_unmapped(vec3(view < 2.5 ? texel.b : texel.a));
}

void main() {
    vec3 to_eye = normalize(through_floor(eye_m) - position_m);
    vec3 normal = normalize(smooth_normal) * (gl_FrontFacing == (in_floor < 0.5) ? 1.0 : -1.0);
    PaintSurface surface = paint_clean(new_colour, normal);
    if (finish.z < 0.5) surface = PaintSurface(colour.rgb, finish.x, finish.y, normal, 0.0, 0.0, normal);
    PaintSurface damaged = paint_damaged(surface, paint_map, atlas_uv, position_m, paint_defaults);
    if (finish.w > 0.5) surface = damaged;
    PaintShade shade = paint_shade(surface, to_eye, to_key, key_light, 1.0);

    vec3 light = (shade.matt + shade.shine) * colour.a;
    vec4 texel = texture(paint_map, atlas_uv);
    if (view > 0.5) light = channel_light(texel, normal);
    if (in_floor > 0.5) {
        float mirrored = 0.16 * exp(-6.0 * (position_m.y - floor_m));
        light = backdrop(normalize(through_floor(position_m) - eye_m)) * (1.0 - 2.0 * mirrored) + light * mirrored;
    }
    float cover = in_floor > 0.5 ? 1.0 : mix(colour.a, 1.0, shade.mirrored);
    pixel = vec4(shown(light / cover, gl_FragCoord.xy) * cover, cover);
}
#endif
