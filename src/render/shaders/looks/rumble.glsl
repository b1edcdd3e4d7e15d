// Ridged concrete, painted red and white in turn along Z, and scuffed by tyres.

Look look(Spot spot) {
    const float stripe_m = 0.5;
    const float ridge_m = 0.125;
    float red = mix(0.5, stripes(spot.at_m.y, 2.0 * stripe_m, 0.5, spot.pixel_span_m.y),
                    ramp(2.0 * stripe_m, stripe_m, spot.pixel_span_m.y));
    float phase = 2.0 * pi * spot.at_m.y / ridge_m;
    float ridged = ramp(0.6 * ridge_m, 0.15 * ridge_m, spot.pixel_span_m.y);
    vec3 blotch = grain(spot, 0.3);
    vec3 flakes = grain(spot, 0.018);
    float rubber = ramp(0.0, 0.5, two_octaves(spot.at_m * vec2(7.0, 0.45))) * resolved(spot, 0.3);

    vec3 colour = mix(vec3(0.72, 0.71, 0.67), vec3(0.45, 0.018, 0.014), red) * (1.0 + 0.15 * blotch.x + 0.12 * flakes.x);
    colour = mix(colour, vec3(0.25, 0.24, 0.22), ramp(0.42, 0.5, flakes.x + 0.4 * blotch.x + 0.08 * cos(phase)));
    colour *= (1.0 - 0.4 * rubber * (0.7 + 0.3 * cos(phase) * ridged)) * (0.88 + 0.12 * cos(phase) * ridged);
    return dry(colour, vec2(0.0, -0.5 * sin(phase) * ridged) + 0.04 * flakes.yz, 0.55);
}
