// Shallow water, stirred by the breeze and ringed by drops.
#define GLOSSY

// The slope of the rings that spread from one drop in each cell of a grid.
vec2 rings(Spot spot, float cell_m, float shift) {
    const float wavelength_m = 0.05;
    vec2 at = spot.at_m / cell_m + shift;
    vec4 luck = hash4(floor(at));
    vec2 offset_m = (fract(at) - 0.35 - 0.3 * luck.xy) * cell_m;
    float age = fract(0.5 * time_s + luck.z);
    float past_front_m = length(offset_m) - 0.3 * cell_m * age;
    float height = (1.0 - age) * ramp(1.6 * wavelength_m, 0.0, abs(past_front_m)) * resolved(spot, 0.5 * wavelength_m);
    return normalize(offset_m + 1e-6) * height * sin(2.0 * pi * past_front_m / wavelength_m);
}

Look look(Spot spot) {
    Spot downwind = spot;
    Spot upwind = spot;
    downwind.at_m += time_s * vec2(0.11, 0.05);
    upwind.at_m -= time_s * vec2(0.04, 0.09);
    vec2 slope = 0.016 * grain(downwind, 0.21).yz + 0.012 * grain(upwind, 0.08).yz +
                 0.1 * (rings(spot, 0.9, 0.0) + rings(spot, 1.3, 0.43));
    // The rim is only wet ground, and the bottom fades from sight towards the middle.
    float shore_m = spot.inside_m + 0.09 * grain(spot, 0.13).x;
    float deep = ramp(0.04, 0.1, shore_m);
    return Look(vec3(0.022, 0.024, 0.022), slope * deep, mix(0.5, 0.03, deep), vec3(mix(0.02, 0.09, deep)),
                mix(0.45, 0.75, ramp(0.0, 0.5, shore_m)), 0.7);
}
