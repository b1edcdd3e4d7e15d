// Thick blue ice, with white fractures, trapped bubbles and patches of frost.
#define GLOSSY

// Fractures run straight: each cell of a turned grid has one, which tapers away before the cell ends.
float fracture(Spot spot, float cell_m, float angle, float jitter_m) {
    vec2 at = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * spot.at_m / cell_m + angle;
    vec4 luck = hash4(floor(at));
    vec2 offset = fract(at) - 0.5;
    float aside_m = (dot(offset, normalize(luck.xy - 0.499)) + 0.3 * (luck.z - 0.5)) * cell_m + jitter_m;
    float strength = ramp(0.5, 0.3, max(abs(offset.x), abs(offset.y))) * resolved(spot, 0.1 * cell_m);
    float veil = 0.3 * ramp(0.025 * cell_m, 0.0, abs(aside_m)) * saturate(aside_m / spot.pixel_m + 0.5);
    return strength * (line_cover(abs(aside_m), 0.0025 * cell_m, spot.pixel_m) + veil);
}

Look look(Spot spot) {
    vec3 depth = grain(spot, 2.7);
    vec3 cloud = grain(spot, 0.6);
    vec3 feathers = grain(spot, 0.11);
    vec3 rime = fine_grain(spot, 0.012);
    float jitter_m = 0.12 * cloud.x + 0.02 * feathers.x;
    float fractures = fracture(spot, 4.3, 0.4, jitter_m) + fracture(spot, 2.9, 1.5, jitter_m) + fracture(spot, 1.3, 2.3, jitter_m);
#ifndef COARSE
    fractures += 0.35 * stone(spot, 0.016, 0.04 + 0.2 * cloud.x, 1.0).cover;
#endif
    float frost = ramp(0.05, 0.55, 0.7 * depth.x + 0.45 * cloud.x + 0.22 * feathers.x + 0.2 * rime.x);
    vec3 colour = mix(vec3(0.07, 0.15, 0.22), vec3(0.22, 0.34, 0.43), saturate(0.5 + depth.x + 0.4 * cloud.x));
    colour = mix(colour, vec3(0.72, 0.8, 0.87), saturate(0.8 * frost + 0.8 * fractures));
    return Look(colour, 0.012 * cloud.yz + 0.006 * feathers.yz + 0.1 * frost * rime.yz, mix(0.08, 0.5, frost), vec3(0.06), 1.0, 0.5);
}
