// What the looks of the ground are made from. Each pattern fades to its mean as it nears the size of a pixel.
// With COARSE, the finest are left out.
#include "noise.glsl"

struct Spot {
    vec2 at_m;
    vec2 pixel_span_m; // along each coordinate
    float pixel_m;
    float facing;   // 1 when seen from straight above
    float inside_m; // from the edge of a blob
};

struct Look {
    vec3 colour;
    vec2 slope;
    float roughness;
    vec3 sheen; // what it mirrors head on
    float opacity;
    float most_mirrored; // at a slant
};

Look dry(vec3 colour, vec2 slope, float roughness) { return Look(colour, slope, roughness, vec3(0.025), 1.0, 0.7); }

float resolved(Spot spot, float size_m) { return ramp(1.3 * size_m, 0.35 * size_m, spot.pixel_m); }

// Noise of one size, followed by its slope. Each size lies at an angle of its own.
vec3 grain(Spot spot, float size_m) {
    float angle = 0.6 + 41.0 * size_m;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 noise = sloped_noise(turn * spot.at_m / size_m + 13.7);
    return vec3(noise.x, noise.yz * turn) * resolved(spot, size_m);
}

vec3 fine_grain(Spot spot, float size_m) {
#ifdef COARSE
    return vec3(0.0);
#else
    return grain(spot, size_m);
#endif
}

// The share of a pixel that is covered by a line, from the distance to its middle.
float line_cover(float distance_m, float width_m, float pixel_m) {
    return saturate((min(distance_m + 0.5 * pixel_m, 0.5 * width_m) - max(distance_m - 0.5 * pixel_m, -0.5 * width_m)) / pixel_m);
}

// The share of a pixel that is covered by stripes, which fill the first `duty` of each period.
float stripes(float at_m, float period_m, float duty, float pixel_m) {
    float span = max(pixel_m / period_m, 1e-3);
    vec2 ends = fract(at_m / period_m) + vec2(-0.5, 0.5) * span;
    vec2 total = floor(ends) * duty + min(fract(ends), duty);
    return (total.y - total.x) / span;
}

// A crack along the line where `noise`, of `size_m`, is zero once `jitter_m` has made it ragged.
float crack(Spot spot, vec3 noise, float size_m, float jitter_m, float width_m) {
    float distance_m = abs(noise.x * size_m / (length(noise.yz) + 0.05) + jitter_m);
    return line_cover(distance_m, width_m, spot.pixel_m) * resolved(spot, 0.1 * size_m);
}

struct Stone {
    float cover;
    float shadow; // on what lies around it
    vec2 slope;
    vec4 luck;
};

// One angular stone in a share of the cells of a turned grid. Several such layers make a heap.
Stone stone(Spot spot, float cell_m, float share, float angle) {
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 at = turn * spot.at_m / cell_m + 5.3 * angle;
    at.x += 0.37 * floor(at.y);
    vec4 luck = hash4(floor(at));
    float radius = 0.2 + 0.16 * luck.z;
    vec2 offset = fract(at) - 0.5 - (luck.xy - 0.5) * (0.8 - 2.0 * radius);
    vec2 long_axis = normalize(luck.wx - 0.499);
    mat2 lie = mat2(long_axis.x, -long_axis.y, long_axis.y, long_axis.x);
    vec2 own = lie * offset;
    vec3 sides = vec3(0.85 * own.x + 0.2 * own.y, 1.25 * own.y, dot(own, vec2(0.65, -0.9 + 0.4 * luck.y)));
    float reach = mix(brightest(abs(sides)), length(own), 0.3) / radius;
    float edge = spot.pixel_m / (cell_m * radius);
    float shown = step(fract(luck.w * 7.0), share) * resolved(spot, 0.7 * cell_m);
    vec2 facet = (step(brightest(abs(sides)), abs(sides.xy)) * sign(own) * 0.5 + own / radius * 0.6) * ramp(0.3, 0.8, reach);
    return Stone(shown * saturate((1.0 - reach) / edge + 0.5), shown * ramp(1.45, 0.9, reach),
                 -(facet * lie) * turn + 0.6 * (luck.yx - 0.5), luck);
}

void lay_stone(inout Look ground, Stone laid, vec3 colour) {
    ground.colour = mix(ground.colour * (1.0 - 0.5 * laid.shadow), colour, laid.cover);
    ground.slope = mix(ground.slope, laid.slope, laid.cover);
}

// Standing water over a share of a look.
void flood(inout Look ground, float share, vec2 ripples) {
    ground.slope = mix(ground.slope, ripples, share);
    ground.roughness = mix(ground.roughness, 0.03, share);
    ground.sheen = mix(ground.sheen, vec3(0.07), share);
}
