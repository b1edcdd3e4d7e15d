// A glTF material on a car.
VARYING vec3 position_m;
VARYING vec3 smooth_normal;
VARYING vec4 vertex_colour;
#ifdef BASE_MAP
VARYING vec2 base_uv;
#endif
#ifdef DETAIL_MAPS
VARYING vec4 metal_rough_and_normal_uv;
VARYING vec4 occlusion_and_emissive_uv;
#endif
#if defined(CRUMPLED) || defined(CRACKED)
VARYING vec4 rest_and_crumpling;
#endif
#ifdef MARKED
VARYING vec2 atlas_uv;
#endif

#ifdef VERTEX
uniform mat4 placement;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in float crumpling;
layout(location = 4) in vec3 rest_position;
layout(location = 5) in vec2 uv_base;
layout(location = 6) in vec2 uv_metal_rough;
layout(location = 7) in vec2 uv_normal;
layout(location = 8) in vec2 uv_occlusion;
layout(location = 9) in vec2 uv_emissive;
layout(location = 10) in vec2 uv_atlas;

void main() {
    position_m = (placement * vec4(position, 1.0)).xyz;
    smooth_normal = mat3(placement) * normal;
    vertex_colour = colour;
#ifdef BASE_MAP
    base_uv = uv_base;
#endif
#ifdef DETAIL_MAPS
    metal_rough_and_normal_uv = vec4(uv_metal_rough, uv_normal);
    occlusion_and_emissive_uv = vec4(uv_occlusion, uv_emissive);
#endif
#if defined(CRUMPLED) || defined(CRACKED)
    rest_and_crumpling = vec4(rest_position, crumpling);
#endif
#ifdef MARKED
    atlas_uv = uv_atlas;
#endif
    gl_Position = to_clip * vec4(position_m, 1.0);
}
#else
#include "light.glsl"
#include "creases.glsl"
#include "cracks.glsl"

uniform sampler2D base_map;
uniform sampler2D metal_rough_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D paint_map;
uniform PaintSettings paint_look;
uniform vec4 base_colour;
uniform vec4 finish; // metallic, roughness, clear coat and its roughness
uniform vec3 emissive;
uniform float normal_scale;
uniform float alpha_cutoff;
uniform float blended;
uniform float transmission;
uniform float unlit;
uniform float openness;
uniform vec4 height_share; // a plane: 0 at the bottom of the car, where it shades itself, and 1 at its top
uniform float paint_coat; // the least clear coat on paint
uniform vec3 old_paint;
uniform vec4 new_paint; // alpha is 1 where it applies
uniform float liveried; // 1 where only part of the mesh may be paint
out vec4 pixel;

vec3 from_srgb(vec3 colour) { return colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125); }

const float black = 0.02;

float shade_of_paint(vec3 colour) { return (brightest(colour) + black) / (brightest(old_paint) + black); }

// 1 for the artist's paint, with its baked shading, and 0 for what is of another hue or much darker or lighter.
float paint_share(vec3 colour) {
    float shade = shade_of_paint(colour);
    vec3 hue = sqrt((colour + black) / (brightest(colour) + black));
    vec3 old_hue = sqrt((old_paint + black) / (brightest(old_paint) + black));
    return mix(1.0, ramp(0.3, 0.15, distance(hue, old_hue)) * ramp(0.15, 0.35, min(shade, 1.0 / shade)), liveried);
}

#ifdef DETAIL_MAPS
vec3 mapped_normal(vec3 normal, vec2 uv) {
    vec3 bump = 2.0 * texture(normal_map, uv).xyz - 1.0;
    vec3 tilt = paint_tangents(position_m, normal, uv) * vec2(bump.x, -bump.y); // glTF's v runs down the image
    return normalize(normal * max(bump.z, 0.05) + normal_scale * tilt);
}
#endif

void main() {
    vec4 colour = base_colour * vertex_colour;
#ifdef BASE_MAP
    vec4 texel = texture(base_map, base_uv);
    colour *= vec4(from_srgb(texel.rgb), texel.a);
#endif
    float painted = paint_share(colour.rgb);
    colour.rgb = mix(colour.rgb, new_paint.rgb * mix(1.0, shade_of_paint(colour.rgb), liveried), new_paint.a * painted);
    float sky_share = openness * mix(0.6, 1.0, ramp(0.0, 0.55, dot(height_share, vec4(position_m, 1.0))));
    vec3 glow = emissive;

    vec3 panel_normal = normalize(smooth_normal + 1e-9) * (gl_FrontFacing ? 1.0 : -1.0);
    float sun_share = sunlit(position_m, panel_normal);
    PaintSurface surface = PaintSurface(colour.rgb, finish.x, finish.y, panel_normal,
                                        max(finish.z, paint_coat * painted), finish.w, panel_normal);
#ifdef CRUMPLED
    vec3 rest_m = rest_and_crumpling.xyz;
    Creases folds = creases(rest_m, rest_and_crumpling.w);
    vec3 slope = paint_gradient(position_m, panel_normal, folds.gradient * mat2x3(dFdx(rest_m), dFdy(rest_m)));
    surface.coat_normal = normalize(panel_normal - slope * inversesqrt(1.0 + dot(slope, slope)));
    surface.normal = surface.coat_normal;
    sky_share *= 1.0 - 0.35 * folds.valley;
    sun_share *= 1.0 - 0.12 * folds.valley;
    surface.colour = mix(surface.colour, paint_look.primer_colour, 0.7 * folds.ridge * surface.coat);
#endif
#ifdef DETAIL_MAPS
    vec4 metal_rough = texture(metal_rough_map, metal_rough_and_normal_uv.xy);
    surface.metallic *= metal_rough.b;
    surface.roughness *= metal_rough.g;
    surface.normal = mapped_normal(surface.normal, metal_rough_and_normal_uv.zw);
    sky_share *= texture(occlusion_map, occlusion_and_emissive_uv.xy).r;
    glow *= from_srgb(texture(emissive_map, occlusion_and_emissive_uv.zw).rgb);
#endif
    surface.metallic = min(surface.metallic, 1.0 - 0.8 * paint_coat * painted); // see paint_clean
#ifdef MARKED
    surface = paint_damaged(surface, paint_map, atlas_uv, position_m, paint_look);
#endif
#ifdef CRACKED
    Cracks web = cracks(rest_and_crumpling.xyz);
    surface.normal = normalize(surface.normal + paint_tangents(position_m, panel_normal, web.at_m) * web.tilt);
    surface.coat_normal = surface.normal;
#endif
    PaintShade shade = paint_shade(surface, normalize(-position_m), sun_direction, sun_light * sun_share, sky_share);

    // Glass lets through what it neither tints nor mirrors, and mirrors at both its faces however clear it is.
    float solid = mix(1.0, colour.a, blended);
    float clear = transmission * (1.0 - surface.metallic);
    float tint = 0.85 * sqrt(dot(colour.rgb, vec3(0.3, 0.5, 0.2)));
    float gloss_cover = mix(solid, ramp(0.0, 0.1, solid), ramp(0.3, 0.15, surface.roughness));
    float passed = 1.0 - solid * (1.0 - clear * tint);
    float alpha = 1.0 - passed * (1.0 - gloss_cover * shade.mirrored);
    float faces = 1.0 + ramp(0.0, 0.3, passed) * (1.0 - shade.mirrored);
    vec3 light = (shade.matt * (1.0 - 0.95 * clear) + glow) * solid + shade.shine * gloss_cover * faces;
    light = mix(light, colour.rgb * solid, unlit);
#ifdef CRACKED
    // Broken glass scatters light whichever side it comes from.
    vec3 scattered = ambient(vec3(0.0, 1.0, 0.0)) + sun_light * sun_share * (0.25 + 0.4 * abs(dot(surface.normal, sun_direction)));
    light = mix(light, vec3(0.72, 0.82, 0.8) * scattered, web.white);
    alpha = mix(alpha, 1.0, web.white);
#endif
#ifdef MASKED
    if (colour.a < alpha_cutoff) discard;
#endif
    // What lies behind was tone-mapped already. Cover at least enough of it that a bright reflection is not clipped.
    alpha = max(alpha, saturate(0.6 * brightest(light)));
    pixel = vec4(to_display(hazed(light / max(alpha, 0.01), position_m)) * alpha, alpha);
}
#endif
