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
#ifdef CRUMPLED
VARYING vec4 rest_and_crumpling;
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
#ifdef CRUMPLED
    rest_and_crumpling = vec4(rest_position, crumpling);
#endif
    gl_Position = to_clip * vec4(position_m, 1.0);
}
#else
#include "light.glsl"
#include "creases.glsl"

uniform sampler2D base_map;
uniform sampler2D metal_rough_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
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

// The gradient along the surface of a quantity that changes by `per_pixel` to the right and upwards.
vec3 surface_gradient(vec3 normal, vec2 per_pixel) {
    vec3 right = dFdx(position_m);
    vec3 across_up = cross(dFdy(position_m), normal);
    float area = dot(right, across_up);
    return (per_pixel.x * across_up + per_pixel.y * cross(normal, right)) * sign(area) / max(abs(area), 1e-20);
}

#ifdef DETAIL_MAPS
vec3 mapped_normal(vec3 normal, vec2 uv) {
    vec3 bump = 2.0 * texture(normal_map, uv).xyz - 1.0;
    vec3 tangent = surface_gradient(normal, vec2(dFdx(uv.x), dFdy(uv.x)));
    vec3 bitangent = -surface_gradient(normal, vec2(dFdx(uv.y), dFdy(uv.y))); // glTF's v runs down the image
    vec3 tilt = bump.x * tangent / (length(tangent) + 1e-9) + bump.y * bitangent / (length(bitangent) + 1e-9);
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
    float metallic = finish.x;
    float roughness = finish.y;
    float coat = max(finish.z, paint_coat * painted);
    float sky_share = openness * mix(0.6, 1.0, ramp(0.0, 0.55, dot(height_share, vec4(position_m, 1.0))));
    vec3 glow = emissive;

    vec3 to_eye = normalize(-position_m);
    vec3 panel_normal = normalize(smooth_normal + 1e-9) * (gl_FrontFacing ? 1.0 : -1.0);
    float sun_share = sunlit(position_m, panel_normal);
    // Where the normal swings within one pixel, a sharp reflection would only sparkle.
    float blur = min(0.9 * length(fwidth(panel_normal)), 0.35);
    vec3 coat_normal = panel_normal;
#ifdef CRUMPLED
    vec3 rest_m = rest_and_crumpling.xyz;
    Creases folds = creases(rest_m, rest_and_crumpling.w);
    vec3 slope = surface_gradient(panel_normal, folds.gradient * mat2x3(dFdx(rest_m), dFdy(rest_m)));
    coat_normal = normalize(panel_normal - slope * inversesqrt(1.0 + dot(slope, slope)));
    sky_share *= 1.0 - 0.5 * folds.valley;
    sun_share *= 1.0 - 0.4 * folds.valley;
    colour.rgb = mix(colour.rgb, vec3(0.5), 0.7 * folds.ridge * coat);
#endif
    vec3 normal = coat_normal;
#ifdef DETAIL_MAPS
    vec4 metal_rough = texture(metal_rough_map, metal_rough_and_normal_uv.xy);
    metallic *= metal_rough.b;
    roughness *= metal_rough.g;
    normal = mapped_normal(normal, metal_rough_and_normal_uv.zw);
    sky_share *= texture(occlusion_map, occlusion_and_emissive_uv.xy).r;
    glow *= from_srgb(texture(emissive_map, occlusion_and_emissive_uv.zw).rgb);
#endif
#ifdef MASKED
    if (colour.a < alpha_cutoff) discard;
#endif
    // Metallic paint is flakes in pigment. As bare metal, a door would only mirror the dark ground.
    metallic = min(metallic, 1.0 - 0.8 * paint_coat * painted);
    roughness = max(roughness, blur);
    float coat_roughness = max(finish.w, blur);

    vec3 sun = sun_light * sun_share * max(dot(normal, sun_direction), 0.0);
    vec3 head_on = mix(vec3(0.04), colour.rgb, metallic);
    vec3 mirrored = fresnel(head_on, saturate(dot(normal, to_eye)), roughness);
    vec3 shine = mirrored * reflection(reflect(-to_eye, normal), roughness) * sky_share +
                 head_on * sun * highlight(normal, to_eye, roughness);
    vec3 matt = colour.rgb * (1.0 - metallic) * (1.0 - mirrored) * (sun + ambient(normal) * sky_share);

    // A real coat mirrors 4% head on, under a sky far brighter than a display can show. More makes up for that.
    float coat_share = coat * fresnel(vec3(0.06), saturate(dot(coat_normal, to_eye)), coat_roughness).x;
    vec3 coat_shine = coat_share * reflection(reflect(-to_eye, coat_normal), coat_roughness) * sky_share +
                      0.04 * coat * sun * highlight(coat_normal, to_eye, coat_roughness);

    // Glass lets through what it neither tints nor mirrors, and mirrors as much however clear it is.
    float solid = mix(1.0, colour.a, blended);
    float clear = transmission * (1.0 - metallic);
    float tint = 0.85 * sqrt(dot(colour.rgb, vec3(0.3, 0.5, 0.2)));
    float gloss_cover = mix(solid, ramp(0.0, 0.1, solid), ramp(0.3, 0.15, roughness));
    float see_through = (1.0 - solid * (1.0 - clear * tint)) * (1.0 - gloss_cover * mirrored.g);
    vec3 light = (matt * solid * (1.0 - 0.95 * clear) + shine * gloss_cover * (1.0 + see_through)) * (1.0 - coat_share) +
                 (coat_shine + glow) * solid;
    light = mix(light, colour.rgb * solid, unlit);

    float alpha = 1.0 - see_through;
    pixel = vec4(to_display(hazed(light / max(alpha, 0.01), position_m)) * alpha, alpha);
}
#endif
