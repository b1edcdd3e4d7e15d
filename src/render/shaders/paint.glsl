// Crumple's paint: clear-coated metallic paint, with the dents, scuffs and scratches of a car's paint map.
//
// This is GLSL ES 3.00 for a fragment shader, with no uniforms and no includes, and every name in it starts with
// "paint". Put it after your #version and precision lines, and define these two anywhere below it:
//
//     vec3 paint_reflection(vec3 direction, float roughness)   the light from `direction`, blurred by `roughness`
//     vec3 paint_ambient(vec3 normal)                          what a white matt surface gives back of that light
//
// Then, for each pixel:
//
//     PaintSurface surface = paint_clean(artists_colour, normal);
//     surface = paint_damaged(surface, paint_map, atlas_uv, position, paint_defaults); // once there is a map
//     PaintShade shade = paint_shade(surface, to_eye, to_sun, sun_light, 1.0);
//     vec3 light = shade.matt + shade.shine;
//
// An engine with a clear-coat model of its own can stop after `paint_damaged`, and hand the surface to that.
// Define PAINT_COARSE first to leave out the hairlines of a close view, which take 20 more reads of the map.
// Colours and light are linear. Directions are unit vectors in any one space, which `position` shares.
//
// The map is RGBA8, not sRGB and not premultiplied, with linear filtering and its first row at v = 0:
//
//     R, G   the normal's tilt towards +u and towards +v: 128 is none, and 127 either way is full
//     B      scuff, which hazes the paint towards white
//     A      scratch, which shows primer and removes the metal

struct PaintSettings {
    float tilt_strength;  // the normal's slope at full tilt
    float haze;           // how far a full scuff takes the colour towards white
    vec3 primer_colour;   // what a scratch shows
    float worn_roughness; // under a full scuff or scratch
};

const PaintSettings paint_defaults = PaintSettings(1.0, 0.45, vec3(0.5, 0.5, 0.48), 0.65);

// glTF's metallic-roughness material, under its clear coat.
struct PaintSurface {
    vec3 colour;
    float metallic;
    float roughness;
    vec3 normal;
    float coat;
    float coat_roughness;
    vec3 coat_normal;
};

struct PaintShade {
    vec3 matt;
    vec3 shine;
    float mirrored; // the share of the light that is reflected at the surface, and so cannot pass through glass
};

vec3 paint_reflection(vec3 direction, float roughness);
vec3 paint_ambient(vec3 normal);

// Metallic paint is flakes in pigment. As bare metal, a door would only mirror the dark ground.
PaintSurface paint_clean(vec3 colour, vec3 normal) { return PaintSurface(colour, 0.45, 0.35, normal, 1.0, 0.03, normal); }

// The gradient along the surface of a quantity that changes by `per_pixel` to the right and upwards.
vec3 paint_gradient(vec3 position, vec3 normal, vec2 per_pixel) {
    vec3 right = dFdx(position);
    vec3 across_up = cross(dFdy(position), normal);
    float area = dot(right, across_up);
    return (per_pixel.x * across_up + per_pixel.y * cross(normal, right)) * sign(area) / max(abs(area), 1e-20);
}

// The directions of +u and +v. They come from the screen's derivatives, so they follow a panel however it is bent.
mat2x3 paint_tangents(vec3 position, vec3 normal, vec2 uv) {
    vec3 along_u = paint_gradient(position, normal, vec2(dFdx(uv.x), dFdy(uv.x)));
    vec3 along_v = paint_gradient(position, normal, vec2(dFdx(uv.y), dFdy(uv.y)));
    return mat2x3(along_u / (length(along_u) + 1e-9), along_v / (length(along_v) + 1e-9));
}

vec2 paint_tilt(vec4 texel) { return (texel.rg * 255.0 - 128.0) / 127.0; }

const float paint_pi = 3.14159265;
const float paint_directions = 24.0;

// Smooth value noise from 0 to 1.
float paint_noise(vec2 at) {
    uvec2 cell = uvec2(ivec2(floor(at)) + 65536);
    uvec4 bits = (cell.x + uvec4(0u, 1u, 0u, 1u)) * 0x9E3779B1u + (cell.y + uvec4(0u, 0u, 1u, 1u)) * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    vec4 corners = vec4(ivec4(bits >> 16u)) / 65535.0;
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(corners.x, corners.y, blend.x), mix(corners.z, corners.w, blend.x), blend.y);
}

// Hairlines from -0.5 to 0.5, in one of a fixed set of directions. Turning one noise freely would make it swirl.
float paint_hairlines(vec2 at_texels, float direction, float pixel_texels) {
    float turn = mod(direction, paint_directions) * (paint_pi / paint_directions);
    vec2 at = at_texels * mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    return 0.6 * (paint_noise(at * vec2(1.6, 0.07)) - 0.5) +
           0.6 * (paint_noise(at * vec2(4.5, 0.16)) - 0.5) * (1.0 - smoothstep(0.15, 0.4, pixel_texels));
}

struct PaintWear {
    vec2 tilt;
    float scuff;
    float scratch;
    float bare;  // the share of the pixel where the paint is cut away
    float shade; // of the primer there, which is scored and dirty
};

// A texel is some 6 mm wide and a scratch far less, so a close look would show only smears. This finds the way that
// the marks run, smooths them along it, and breaks them into hairlines with sharp edges.
PaintWear paint_close_up(sampler2D map, vec2 uv, vec2 size, float pixel_texels) {
    vec4 mean = vec4(0.0);
    vec4 rows[4];
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            vec4 texel = textureLod(map, uv + (vec2(x, y) - 1.5) / size, 0.0);
            mean += texel / 16.0;
            rows[y][x] = texel.b + texel.a * (1.0 + 0.5 * length(paint_tilt(texel))); // tilt shows where wear is full
        }
    }
    // Gradients are summed at twice their angle, so that the two walls of a groove agree.
    vec2 doubled = vec2(1e-7, 0.0);
    vec2 ramp = vec2(0.0);
    float change = 1e-4;
    for (int y = 0; y < 3; ++y) {
        vec4 sums = rows[y] + rows[y + 1];
        vec4 steps = rows[y + 1] - rows[y];
        vec3 right = sums.yzw - sums.xyz;
        vec3 up = steps.yzw + steps.xyz;
        doubled += vec2(dot(right, right) - dot(up, up), 2.0 * dot(right, up));
        ramp += vec2(dot(right, vec3(1.0)), dot(up, vec3(1.0)));
        change += dot(right, right) + dot(up, up);
    }
    float turn = 0.5 * atan(doubled.y, doubled.x);
    // The even fading of a dent's scuff has a direction too, but is no streak.
    float uneven = smoothstep(0.01, 0.06, change - dot(ramp, ramp) / 9.0 + mean.a);
    float streaked = uneven * smoothstep(0.2, 0.7, length(doubled) / change);
    vec2 along = vec2(-sin(turn), cos(turn)) * (1.2 * streaked) / size;
    vec4 texel = (textureLod(map, uv, 0.0) + textureLod(map, uv + along, 0.0) + textureLod(map, uv - along, 0.0)) / 3.0;

    vec2 at_texels = uv * size;
    float direction = turn * (paint_directions / paint_pi);
    float lines = mix(paint_hairlines(at_texels, floor(direction), pixel_texels),
                      paint_hairlines(at_texels, floor(direction) + 1.0, pixel_texels),
                      smoothstep(0.3, 0.7, fract(direction)));
    float chips = paint_noise(1.9 * at_texels) - 0.5;

    // A faint groove that stands out from its surroundings is a thin cut, and not a shallow one.
    float depth = (2.3 * texel.a - 1.4 * mean.a) * (1.0 + streaked * lines * (3.4 - 1.2 * texel.a) + 0.35 * chips);
    float edge = 0.03 + 0.25 * pixel_texels;
    float cut = smoothstep(-edge, edge, depth - 0.37);
    float shade = 1.0 - 0.68 * smoothstep(0.5, 1.35, depth);
    // The slope of a groove's walls belongs to the cut. The paint beside it keeps only that of the dent.
    vec2 tilt = paint_tilt(mix(texel, mean, smoothstep(0.0, 0.06, mean.a) * (1.0 - cut)));
    float grain = max(1.0 + 3.5 * streaked * lines + 1.2 * uneven * chips, 0.0);
    float scuff = max(texel.b, 0.6 * texel.a) * mix(grain, 1.0, texel.b * texel.b * (1.0 - streaked));
    return PaintWear(tilt, min(scuff, 1.0), texel.a, cut, shade);
}

PaintWear paint_wear(sampler2D map, vec2 uv) {
    vec4 texel = texture(map, uv, -0.7); // a sharper mipmap keeps a chart's neighbours out of it
    PaintWear wear = PaintWear(paint_tilt(texel), texel.b, texel.a, min(1.1 * texel.a, 1.0),
                               1.0 - 0.35 * texel.a);
#ifndef PAINT_COARSE
    vec2 size = vec2(textureSize(map, 0));
    float pixel_texels = sqrt(length(dFdx(uv) * size) * length(dFdy(uv) * size));
    float close = 1.0 - smoothstep(0.6, 1.2, pixel_texels);
    vec4 nearby = textureLod(map, uv, 1.0);
    if (close > 0.0 && nearby.b + nearby.a > 0.0) {
        PaintWear fine = paint_close_up(map, uv, size, pixel_texels);
        wear = PaintWear(mix(wear.tilt, fine.tilt, close), mix(wear.scuff, fine.scuff, close),
                         mix(wear.scratch, fine.scratch, close), mix(wear.bare, fine.bare, close),
                         mix(wear.shade, fine.shade, close));
    }
#endif
    return wear;
}

// Where the map is blank, the surface comes back unchanged. Call it outside any branch that varies between pixels.
PaintSurface paint_damaged(PaintSurface surface, sampler2D map, vec2 uv, vec3 position, PaintSettings settings) {
    PaintWear wear = paint_wear(map, uv);

    // Both layers tilt, so that the dent bends reflections as well as light.
    vec3 slope = paint_tangents(position, surface.coat_normal, uv) * (wear.tilt * settings.tilt_strength);
    surface.normal = normalize(surface.normal + slope);
    surface.coat_normal = normalize(surface.coat_normal + slope);

    vec3 hazed = mix(surface.colour, vec3(0.8), settings.haze * wear.scuff * sqrt(wear.scuff));
    surface.colour = mix(hazed, settings.primer_colour * wear.shade, wear.bare);
    surface.metallic *= 1.0 - wear.bare;
    surface.coat *= 1.0 - wear.bare;
    float worn = max(wear.scuff, wear.scratch);
    surface.roughness = mix(surface.roughness, max(surface.roughness, settings.worn_roughness), worn);
    surface.coat_roughness = mix(surface.coat_roughness, max(surface.coat_roughness, settings.worn_roughness), worn);
    return surface;
}

// Schlick's Fresnel term, which a rough surface never takes all the way to white.
vec3 paint_fresnel(vec3 head_on, float facing, float roughness) {
    float edge = 1.0 - clamp(facing, 0.0, 1.0);
    float gloss = (1.0 - roughness) * (1.0 - roughness);
    return head_on + (max(vec3(gloss), head_on) - head_on) * (edge * edge * edge * edge * edge);
}

// The GGX lobe with Kelemen's visibility, as a multiple of a white matt surface's response.
float paint_highlight(vec3 normal, vec3 to_eye, vec3 to_sun, float roughness) {
    vec3 halfway = normalize(to_eye + to_sun);
    float width = max(roughness * roughness, 0.012);
    float aligned = max(dot(normal, halfway), 0.0);
    float spread = aligned * aligned * (width * width - 1.0) + 1.0;
    float grazing = dot(halfway, to_sun);
    return width * width / (spread * spread * 4.0 * max(grazing * grazing, 0.1));
}

// `sun_light` is what a white matt surface facing the sun gives back, after shadows.
// `openness` is the share of the surroundings' light that reaches the point: 1 with no ambient occlusion.
PaintShade paint_shade(PaintSurface surface, vec3 to_eye, vec3 to_sun, vec3 sun_light, float openness) {
    vec3 normal = surface.normal;
    vec3 coat_normal = surface.coat_normal;
    // Where the normal swings within one pixel, a sharp reflection would only sparkle.
    float blur = min(0.9 * length(fwidth(coat_normal)), 0.3);
    float roughness = max(surface.roughness, blur);
    float coat_roughness = max(surface.coat_roughness, blur);

    vec3 sun = sun_light * max(dot(normal, to_sun), 0.0);
    vec3 head_on = mix(vec3(0.04), surface.colour, surface.metallic);
    vec3 mirrored = paint_fresnel(head_on, dot(normal, to_eye), roughness);
    vec3 shine = mirrored * paint_reflection(reflect(-to_eye, normal), roughness) * openness +
                 head_on * sun * paint_highlight(normal, to_eye, to_sun, roughness);
    vec3 matt = surface.colour * (1.0 - surface.metallic) * (1.0 - mirrored) * (sun + paint_ambient(normal) * openness);

    // A real coat mirrors 4% head on, under a sky far brighter than a display can show. More makes up for that.
    float coat_share = surface.coat * paint_fresnel(vec3(0.06), dot(coat_normal, to_eye), coat_roughness).x;
    vec3 coat_shine = coat_share * paint_reflection(reflect(-to_eye, coat_normal), coat_roughness) * openness +
                      0.04 * surface.coat * sun * paint_highlight(coat_normal, to_eye, to_sun, coat_roughness);
    return PaintShade(matt * (1.0 - coat_share), shine * (1.0 - coat_share) + coat_shine,
                      mix(mirrored.g, 1.0, coat_share));
}
