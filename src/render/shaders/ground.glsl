// The level, in the look whose file the preamble names. COVER is a layer of terrain, and BLOB is water or oil.
// CRUST is breakable ground: its top, or with STRATA its inside. CLEAN_EDGE is a layer that does not fray.
VARYING vec3 position_m;
VARYING vec3 smooth_normal;
VARYING vec3 smooth_tangent;
VARYING vec2 ground_m;

#ifdef VERTEX
uniform mat4 placement;
uniform float pull; // the share of its distance by which a surface is nearer in the depth buffer
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinate_m;
layout(location = 3) in vec3 tangent;
#ifdef CRUST
layout(location = 4) in vec3 crust_of_vertex;
out vec3 crust;
#endif
invariant gl_Position;

void main() {
#ifdef CRUST
    crust = crust_of_vertex;
#endif
    position_m = (placement * vec4(position, 1.0)).xyz;
    smooth_normal = mat3(placement) * normal;
    smooth_tangent = mat3(placement) * tangent;
    ground_m = coordinate_m;
    gl_Position = to_clip * vec4(position_m * (1.0 - pull), 1.0);
}
#else
#include "light.glsl"
#if defined(CRUST) && !defined(STRATA)
#include "crust.glsl"
#endif
uniform sampler2D cover_map;
uniform float cover_cell_m;
uniform float cover_width_m;
uniform vec2 cover_corner_m;
uniform vec2 blob_half_size_m;
uniform float blob_mean_radius;
uniform vec4 blob_first_waves;
uniform vec4 blob_last_waves;
out vec4 pixel;

// The share of the sky that the cars leave to a point.
float open_sky() {
    float open = 1.0;
    for (int car = 0; car < occluder_count; ++car) {
        vec3 half_size_m = occluder_half_size_m[car].xyz;
        float reach_m = 0.5 * min(half_size_m.x, half_size_m.z);
        vec3 outside_m = abs((to_occluder[car] * vec4(position_m, 1.0)).xyz) - half_size_m + vec3(reach_m, 0.0, reach_m);
        float near = saturate(1.0 - length(max(outside_m, 0.0)) / (2.4 * reach_m));
        open *= 1.0 - 0.9 * near * near * (3.0 - 2.0 * near);
    }
    return open;
}

vec2 add_angles(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// About how far inside the outline a point is. The outline is that of BlobOutline.
float inside_blob_m() {
    vec2 point = ground_m / blob_half_size_m + 1e-6;
    vec2 once = normalize(point);
    vec2 twice = add_angles(once, once);
    vec2 four_times = add_angles(twice, twice);
    float radius = blob_mean_radius + dot(blob_first_waves, vec4(twice, add_angles(twice, once))) +
                   dot(blob_last_waves, vec4(four_times, add_angles(four_times, once)));
    return (radius - length(point)) / length(once / blob_half_size_m);
}

// The edge of a layer frays, so that the grid of cells does not show.
float layer_cover(Spot spot) {
#ifdef CLEAN_EDGE
    float laid = textureLod(cover_map, (ground_m - cover_corner_m) / cover_width_m, 0.0).r;
    return saturate((laid - 0.5) / (fwidth(laid) + 1e-3) + 0.5);
#else
#ifdef CRUST
    const float wildness = 0.3; // the true edge is known, so there is little to hide
#else
    const float wildness = 1.0;
#endif
    vec2 wander = sloped_noise(next_octave * ground_m * (0.4 / cover_cell_m)).yz * (0.2 * wildness * cover_cell_m);
    float share = textureLod(cover_map, (ground_m - cover_corner_m + wander) / cover_width_m, 0.0).r;
    float fray = 0.3 * wildness * grain(spot, 0.45 * cover_cell_m).x + 0.3 * grain(spot, 0.06).x;
    float edge = min(0.07 * wildness + spot.pixel_m / cover_cell_m, 0.25);
    return ramp(0.5 - edge, 0.5 + edge, share + fray * 4.0 * share * (1.0 - share));
#endif
}

void main() {
    vec3 to_eye = normalize(-position_m);
    vec3 level = normalize(smooth_normal);
    vec2 steps_m = vec2(length(dFdx(ground_m)), length(dFdy(ground_m)));
    Spot spot = Spot(ground_m, fwidth(ground_m) + 1e-6, mix(min(steps_m.x, steps_m.y), max(steps_m.x, steps_m.y), 0.4),
                     saturate(dot(level, to_eye)), 0.0);
    float alpha = 1.0;
#ifdef BLOB
    spot.inside_m = inside_blob_m();
    alpha = saturate(spot.inside_m / (fwidth(spot.inside_m) + 1e-6) + 0.5);
#endif
#ifdef COVER
    alpha = layer_cover(spot);
#endif
    Look ground = look(spot);
#if defined(CRUST) && !defined(STRATA)
    finish_crust(ground, spot);
#endif
    vec3 normal = normalize(level - ground.slope.x * smooth_tangent - ground.slope.y * cross(smooth_tangent, level));

    float open = mix(1.0, open_sky(), 0.45 + 0.55 * max(level.y, 0.0));
    vec3 sun = sun_light * sunlit(position_m, level) * max(dot(normal, sun_direction), 0.0) * mix(0.25, 1.0, open);
    // Bumps shade each other, which brings them out under a high sun.
    sun *= clamp(1.0 + 0.9 * dot(normal - level, sun_direction), 0.0, 1.3);
    float facing = saturate(dot(normal, to_eye));
    vec3 mirrored = min(fresnel(ground.sheen, facing, ground.roughness), ground.most_mirrored);
    mirrored *= ground.sheen / brightest(ground.sheen); // a coloured film stays coloured when seen at a slant
    vec3 bounced = reflect(-to_eye, normal);
#ifdef GLOSSY
    vec3 sky = reflection(vec3(bounced.x, abs(bounced.y), bounced.z), ground.roughness);
    sky = mix(0.6 * haze_colour, sky, ramp(0.08, 0.2, abs(bounced.y))); // the pale hills that are really in view
#else
    vec3 sky = haze_colour;
#endif
    vec3 light = ground.colour * ground.opacity * (1.0 - mirrored) * (sun + ambient(normal) * open) +
                 mirrored * sky * open + ground.sheen * sun * highlight(normal, to_eye, ground.roughness);
    float solid = mix(ground.opacity, 1.0, mirrored.g);
    pixel = vec4(to_display(hazed(light / solid, position_m)), 1.0) * (solid * alpha);
}
#endif
