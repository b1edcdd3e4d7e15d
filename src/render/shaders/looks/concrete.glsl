// Brushed slabs between saw cuts, each from a pour of its own.

Look look(Spot spot) {
    const float slab_m = 4.0;
    const float cut_m = 0.014;
    vec4 pour = hash4(floor(spot.at_m / slab_m + 0.5));
    vec2 to_cut_m = (0.5 - abs(fract(spot.at_m / slab_m + 0.5) - 0.5)) * slab_m;
    vec3 stain = grain(spot, 1.7);
    vec3 blotch = grain(spot, 0.37);
    vec3 mottle = grain(spot, 0.06);
    vec3 sand = fine_grain(spot, 0.006);
    vec3 brush = sloped_noise(spot.at_m * vec2(2.5, 70.0)) * ramp(0.02, 0.004, spot.pixel_span_m.y);

    float shade = 1.0 + 0.2 * (pour.x - 0.5) * resolved(spot, slab_m) + 0.22 * stain.x + 0.15 * blotch.x +
                  0.12 * mottle.x + 0.25 * sand.x + 0.07 * brush.x;
    shade *= 1.0 - 0.16 * ramp(0.2, 0.5, stain.x + 0.5 * blotch.x + 0.2 * mottle.x);
    shade *= 1.0 - 0.16 * ramp(0.12 + 0.2 * blotch.x, 0.0, min(to_cut_m.x, to_cut_m.y)) * resolved(spot, 0.25);
    shade *= 1.0 - 0.5 * ramp(0.36, 0.46, sand.x + 0.3 * mottle.x);
    shade *= 1.0 - 0.6 * step(0.8, pour.y) * crack(spot, stain, 1.7, 0.1 * blotch.x + 0.02 * mottle.x, 0.003);
    vec2 from_cut_m = spot.at_m + 0.5 * (slab_m + cut_m);
    shade *= 1.0 - 0.85 * max(stripes(from_cut_m.x, slab_m, cut_m / slab_m, spot.pixel_span_m.x),
                              stripes(from_cut_m.y, slab_m, cut_m / slab_m, spot.pixel_span_m.y));
    return dry(vec3(0.3, 0.285, 0.26) * shade, 0.07 * sand.yz + vec2(0.0, 0.05 * brush.z), 0.85);
}
