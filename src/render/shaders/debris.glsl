// Debris: cards cut out by the atlas, and sparks as streaks. A card is small, so it is lit as one point.
VARYING vec2 card; // from -1 to 1; along and across a spark
flat VARYING ivec2 kind_and_shape;
flat VARYING vec3 centre_m;
flat VARYING vec3 normal; // on the side of the eye
flat VARYING vec4 tint;   // linear, and opacity
flat VARYING float flash; // how well a facet mirrors the sun, or a spark's heat

// As in DebrisKind.
const int glitter = 1;
const int fastener = 3;
const int spark = 5;
const float flash_growth = 1.5; // the card grows to hold the flash's halo

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place; // position in the world, and size
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec4 motion; // velocity, and heat
layout(location = 4) in vec3 colour;
layout(location = 5) in vec2 sort;
uniform vec3 eye_m;
uniform float focal_px;
uniform float ahead_s;

const float shutter_s = 0.022;
const float least_px = 2.6; // a smaller card would flicker between pixels, so it grows and fades instead

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 streak_corner(float pixel_m) {
    float width_m = max(place.w, 1.3 * pixel_m);
    vec3 trail_m = motion.xyz * shutter_s + vec3(0.0, width_m, 0.0);
    vec3 aside = normalize(cross(trail_m, centre_m) + 1e-9);
    flash = motion.w;
    tint = vec4(colour, sqrt(place.w / width_m) * ramp(0.0, 0.3, flash));
    return centre_m + trail_m * (0.5 * corner.x - 0.5) + aside * (width_m * corner.y);
}

vec3 card_corner(float pixel_m, vec3 to_eye) {
    // Broken glass has faces that look every way, and one of them may catch the sun.
    vec3 halfway = normalize(to_eye + sun_direction);
    vec3 aligned = abs(vec3(dot(normal, halfway), dot(turned(vec3(0.8, 0.6, 0.0)), halfway),
                            dot(turned(vec3(-0.48, 0.6, 0.64)), halfway)));
    bool is_shiny = kind_and_shape.x <= glitter || kind_and_shape.x == fastener;
    flash = is_shiny ? ramp(0.975, 0.998, brightest(aligned)) : 0.0;
    float size_m = max(place.w, least_px * pixel_m);
    tint = vec4(colour, place.w / size_m);

    // A piece has some thickness, so seen edge on it is not a line: its card leans towards the eye.
    vec3 shown = normalize(normal + to_eye * (0.7 * (1.0 - dot(normal, to_eye)) + 2.0 * flash));
    vec3 along = turned(vec3(1.0, 0.0, 0.0));
    along = normalize(along - dot(along, shown) * shown);
    float reach_m = 0.5 * size_m * (1.0 + flash_growth * flash);
    // Coming forward along the line of sight keeps it out of the ground that it lies on.
    return centre_m + (along * corner.x + cross(along, shown) * corner.y + 2.0 * to_eye) * reach_m;
}

void main() {
    card = corner;
    kind_and_shape = ivec2(sort);
    centre_m = place.xyz - eye_m + motion.xyz * ahead_s;
    normal = turned(vec3(0.0, 1.0, 0.0));
    if (dot(normal, centre_m) > 0.0) normal = -normal;
    float pixel_m = length(centre_m) / focal_px;
    vec3 corner_m = kind_and_shape.x == spark ? streak_corner(pixel_m) : card_corner(pixel_m, normalize(-centre_m));
    gl_Position = to_clip * vec4(corner_m, 1.0);
}
#else
#include "light.glsl"
uniform sampler2D base_map;
out vec4 pixel;

// It gives its own light, so these are colours as displayed.
vec4 streak() {
    float core = 1.0 - abs(card.y);
    vec3 glow = mix(tint.rgb * vec3(1.0, 0.45, 0.2), tint.rgb, flash);
    vec3 hot = mix(tint.rgb, vec3(1.0, 0.97, 0.8), flash);
    float strength = tint.a * core * ramp(-1.0, 0.5, card.x) * ramp(1.0, 0.85, card.x);
    // It covers some of what is behind, or a bright wall would wash it out.
    return vec4(1.7 * mix(glow, hot, core * core * ramp(-0.6, 0.9, card.x)), 1.0) * strength;
}

void main() {
    int kind = kind_and_shape.x;
    vec2 within = card * (1.0 + flash_growth * flash);
    vec2 cell = vec2(kind_and_shape.y % 3, kind_and_shape.y / 3);
    vec4 texel = texture(base_map, (cell + 0.5 + 0.5 * within) / 3.0);
    texel *= step(max(abs(within.x), abs(within.y)), 1.0);
    float edge = ramp(0.35, 0.9, texel.r / max(texel.a, 0.004));

    vec3 to_eye = normalize(-centre_m);
    float sun = sunlit(centre_m, sun_direction);
    vec3 mirrored = reflection(reflect(-to_eye, normal), 0.1);
    float sunward = dot(normal, sun_direction);
    vec3 light;
    float opacity = tint.a * texel.a;
    if (kind <= glitter) {
        // Light that enters a shard comes out at its broken edges.
        vec3 scattered = tint.rgb * (ambient(vec3(0.0, 1.0, 0.0)) + sun_light * sun * (0.3 + 0.5 * abs(sunward)));
        light = mix(0.35 * scattered + 0.25 * mirrored, 1.5 * scattered, edge);
        opacity *= mix(kind == glitter ? 0.9 : 0.7, 1.0, edge);
    } else {
        vec3 matt = tint.rgb * (ambient(normal) + sun_light * sun * max(sunward, 0.0));
        vec3 gloss = mirrored * fresnel(kind == fastener ? tint.rgb : vec3(0.03), dot(normal, to_eye), 0.5);
        light = matt * mix(0.85, 1.2, edge) + gloss;
    }
    float halo = saturate(1.0 - length(card));
    float rays = ramp(0.14, 0.0, min(abs(card.x), abs(card.y)));
    float glint = sun * flash * sqrt(tint.a) * (halo * (0.7 * halo * halo + rays) + 0.5 * texel.a);
    pixel = vec4(to_display(hazed(light, centre_m)), 1.0) * opacity + vec4(1.0, 0.98, 0.92, 0.0) * glint;
    if (kind == spark) pixel = streak();
}
#endif
