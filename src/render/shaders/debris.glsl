// Debris: cards cut out by the atlas, and sparks as streaks. A card is too small to need lighting at each pixel.
VARYING vec2 card;       // from -1 to 1; along and across a spark
flat VARYING vec4 face;  // as displayed, and opacity
flat VARYING vec4 edge;
flat VARYING vec3 cell;  // of the atlas, and 1 for a spark
flat VARYING vec2 glint; // its strength, and how much the card has grown to hold it

#ifdef VERTEX
#include "light.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 place; // position in the world, and size
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec4 motion; // velocity, and heat
layout(location = 4) in vec3 colour;
layout(location = 5) in vec2 kind_and_shape;
uniform vec3 eye_m;
uniform float focal_px;
uniform float ahead_s;

// As in DebrisKind.
const int glitter = 1;
const int fastener = 3;
const int spark = 5;
const float exposure_s = 0.022;
const float least_px = 2.6; // a smaller card would flicker between pixels, so it grows and fades instead

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 streak(vec3 centre_m, float pixel_m) {
    float heat = motion.w;
    float width_m = max(place.w, 1.6 * pixel_m);
    vec3 trail_m = motion.xyz * exposure_s + vec3(0.0, width_m, 0.0);
    vec3 aside = normalize(cross(trail_m, centre_m) + 1e-9);
    face = vec4(mix(colour * vec3(1.0, 0.45, 0.2), colour, heat), sqrt(place.w / width_m) * ramp(0.0, 0.3, heat));
    edge = vec4(mix(colour, vec3(1.0, 0.97, 0.8), heat), 0.0);
    return centre_m + trail_m * (0.5 * corner.x - 0.5) + aside * (width_m * corner.y);
}

vec3 lit_card(vec3 centre_m, float pixel_m, int kind) {
    vec3 to_eye = normalize(-centre_m);
    vec3 normal = turned(vec3(0.0, 1.0, 0.0));
    normal *= dot(normal, to_eye) < 0.0 ? -1.0 : 1.0;
    float facing = dot(normal, to_eye);
    float sun = sunlit(centre_m, sun_direction);
    vec3 mirrored = reflection(reflect(-to_eye, normal), 0.1);
    // Broken glass has faces that look every way, and one of them may catch the sun.
    vec3 halfway = normalize(to_eye + sun_direction);
    vec3 aligned = abs(vec3(dot(normal, halfway), dot(turned(vec3(0.8, 0.6, 0.0)), halfway),
                            dot(turned(vec3(-0.48, 0.6, 0.64)), halfway)));
    float flash = sun * ramp(0.975, 0.998, brightest(aligned));

    if (kind <= glitter) {
        vec3 scattered = colour * (ambient(vec3(0.0, 1.0, 0.0)) + sun_light * sun * (0.25 + 0.6 * aligned.y));
        face = vec4(to_display(hazed(0.55 * scattered + 0.3 * mirrored, centre_m)), kind == glitter ? 0.9 : 0.7);
        edge = vec4(to_display(hazed(1.3 * scattered, centre_m)), 1.0);
        glint.x = flash;
    } else {
        vec3 matt = colour * (ambient(normal) + sun_light * sun * max(dot(normal, sun_direction), 0.0));
        vec3 gloss = mirrored * fresnel(kind == fastener ? colour : vec3(0.03), facing, 0.5);
        face = vec4(to_display(hazed(0.85 * matt + gloss, centre_m)), 1.0);
        edge = vec4(to_display(hazed(1.2 * matt + gloss + 0.01, centre_m)), 1.0);
        glint.x = kind == fastener ? flash : 0.0;
    }
    float size_m = max(place.w, least_px * pixel_m);
    float fade = place.w / size_m;
    face.a *= fade;
    edge.a *= fade;
    glint = vec2(glint.x * sqrt(fade), 1.0 + 1.5 * glint.x);

    // A piece has some thickness, so seen edge on it is not a line: its card leans towards the eye.
    vec3 shown = normalize(normal + to_eye * (0.7 * (1.0 - facing) + 2.0 * glint.x));
    vec3 along = turned(vec3(1.0, 0.0, 0.0));
    along = normalize(along - dot(along, shown) * shown);
    float reach_m = 0.5 * size_m * glint.y;
    // Coming forward along the line of sight keeps it out of the ground that it lies on.
    return centre_m + (along * corner.x + cross(along, shown) * corner.y + 2.0 * to_eye) * reach_m;
}

void main() {
    int kind = int(kind_and_shape.x);
    int shape = int(kind_and_shape.y);
    vec3 centre_m = place.xyz - eye_m + motion.xyz * ahead_s;
    float pixel_m = length(centre_m) / focal_px;
    card = corner;
    cell = vec3(shape % 3, shape / 3, kind == spark ? 1 : 0);
    glint = vec2(0.0, 1.0);
    gl_Position = to_clip * vec4(kind == spark ? streak(centre_m, pixel_m) : lit_card(centre_m, pixel_m, kind), 1.0);
}
#else
uniform sampler2D base_map;
out vec4 pixel;

void main() {
    vec2 within = card * glint.y;
    vec4 texel = texture(base_map, (cell.xy + 0.5 + 0.5 * within) / 3.0);
    if (cell.z > 0.5) {
        float core = 1.0 - abs(card.y);
        float strength = face.a * core * ramp(-1.0, 0.5, card.x) * ramp(1.0, 0.85, card.x);
        // It covers a little of what is behind, or a bright wall would wash it out.
        pixel = vec4(1.7 * mix(face.rgb, edge.rgb, core * core * ramp(-0.6, 0.9, card.x)), 1.0) * strength;
        return;
    }
    texel *= step(max(abs(within.x), abs(within.y)), 1.0);
    vec4 shade = mix(face, edge, ramp(0.35, 0.9, texel.r / max(texel.a, 0.004)));
    float halo = saturate(1.0 - length(card));
    pixel = vec4(shade.rgb, 1.0) * (shade.a * texel.a);
    pixel.rgb += vec3(1.0, 0.98, 0.92) * (glint.x * (1.3 * halo * halo * halo + 0.6 * texel.a));
}
#endif
