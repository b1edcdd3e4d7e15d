// What the top of breakable ground adds to a look: road paint where PAINTED, and a dark rim along a broken edge.
in vec3 crust; // x is the distance to that edge

#ifdef PAINTED
// Three rows each: the start and direction; the length, width, period of dashes and their share of it; the colour.
uniform vec4 markings[96];
uniform float marking_count;

void paint_road(inout Look ground, Spot spot) {
    vec2 across_pixel_m = dFdx(spot.at_m);
    vec2 down_pixel_m = dFdy(spot.at_m);
    vec4 paint = vec4(0.0);
    for (int row = 0; row < 3 * int(marking_count); row += 3) {
        vec4 line = markings[row];
        vec4 size_m = markings[row + 1];
        mat2 turn = mat2(line.z, -line.w, line.w, line.z);
        vec2 own_m = turn * (spot.at_m - line.xy);
        vec2 pixel_m = abs(turn * across_pixel_m) + abs(turn * down_pixel_m) + 1e-4;
        float cover = line_cover(own_m.x - 0.5 * size_m.x, size_m.x, pixel_m.x) * line_cover(own_m.y, size_m.y, pixel_m.y) *
                      stripes(own_m.x, size_m.z, size_m.w, pixel_m.x);
        paint = mix(paint, vec4(markings[row + 2].rgb, 1.0), cover);
    }
    // Tyres wear it thin in blotches, and off the tops of the stones.
    float worn = ramp(0.1, 0.55, 0.7 * grain(spot, 0.33).x + 0.8 * grain(spot, 0.024).x);
    paint *= 0.92 - 0.7 * worn;
    ground.colour = ground.colour * (1.0 - paint.a) + paint.rgb;
    ground.slope *= 1.0 - 0.5 * paint.a;
}
#endif

void finish_crust(inout Look ground, Spot spot) {
#ifdef PAINTED
    paint_road(ground, spot);
#endif
    ground.colour *= mix(0.5, 1.0, ramp(0.0, 0.06, crust.x));
}
