// Laminated glass that has cracked: spokes from the point that was hit, joined by chords, like a spider's web.
// Needs noise.glsl.
uniform vec4 crack; // where it starts on the undamaged car, and the crazing
uniform vec3 pane_normal;

struct Cracks {
    vec2 at_m;   // in the pane, from the start
    vec2 tilt;   // of the piece of glass, along those axes
    float white; // how much of the pixel is broken faces, which scatter light
};

// The share of a pixel that a line covers. One that is thinner than the pixel grows fainter instead.
float hairline(float distance_m, float width_m, float pixel_m) {
    return saturate(1.0 - distance_m / max(width_m, pixel_m)) * min(width_m / pixel_m, 1.0);
}

// One web of `spokes` spokes, which reach about `reach_m`: its lines, then the tilt of the piece between them.
vec3 crack_web(vec2 at_m, float spokes, float reach_m, float seed, float pixel_m) {
    float radius_m = length(at_m) + 1e-5;
    vec2 outward = at_m / radius_m;
    // Spokes are unevenly spaced, and wander a little on their way out.
    float around = spokes * atan(outward.y, outward.x + 1e-9) / (2.0 * pi) +
                   1.1 * value_noise(outward * (0.14 * spokes) + seed) + 0.3 * value_noise(at_m * 4.0 + seed);
    float wedge_m = 2.0 * pi * radius_m / spokes;
    float across = fract(around);
    vec4 spoke = hash4(vec2(mod(floor(around + 0.5), spokes), seed));
    float spoke_line = hairline(min(across, 1.0 - across) * wedge_m, 0.0016, pixel_m) *
                       ramp(1.0, 0.6, radius_m / (reach_m * (0.45 + 1.3 * spoke.x * spoke.x)));

    // Chords run straight across each wedge, further apart as they go out, and more and more are missing.
    float wedge = mod(floor(around), spokes);
    vec4 own = hash4(vec2(wedge, seed + 1.0));
    float straight_m = radius_m * cos((across - 0.5) * 2.0 * pi / spokes) * (1.0 + 0.16 * (own.y - 0.5) * (across - 0.5));
    const float rings_per_root_m = 15.0;
    float ring = rings_per_root_m * sqrt(straight_m) + 0.6 * own.x;
    vec4 chord = hash4(vec2(wedge + 100.0 * seed, floor(ring)));
    float from_chord = fract(ring) - 0.25 - 0.5 * chord.y;
    float webbed = ramp(0.75, 0.1, radius_m / reach_m);
    float chord_line = hairline(abs(from_chord) * 2.0 * sqrt(straight_m) / rings_per_root_m, 0.0013, pixel_m) *
                       step(chord.x, 1.1 * webbed - 0.05);
    vec2 tilt = hash4(vec2(wedge + 100.0 * seed, floor(ring) + step(0.0, from_chord))).zw - 0.5;
    return vec3(max(spoke_line * (0.6 + 0.4 * spoke.y), chord_line * (0.5 + 0.5 * chord.z)), tilt * webbed);
}

Cracks cracks(vec3 rest_m) {
    float crazing = crack.w;
    vec3 sideways = normalize(cross(abs(pane_normal.y) < 0.95 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), pane_normal));
    vec2 at_m = (rest_m - crack.xyz) * mat2x3(sideways, cross(pane_normal, sideways));
    float pixel_m = 0.6 * length(fwidth(at_m)) + 1e-6;
    float seed = floor(97.0 * fract(dot(crack.xyz, vec3(7.1, 3.3, 5.7))));

    vec3 wide = crack_web(at_m, 17.0, mix(0.5, 1.9, crazing), seed, pixel_m);
    vec3 fine = crack_web(at_m, 47.0, mix(0.1, 1.0, crazing * crazing), seed + 2.0, pixel_m);
    // Around the start the glass is powder, and as the pane nears its end it clouds all over.
    float grain = value_noise(at_m * 130.0) * ramp(0.008, 0.002, pixel_m) + value_noise(at_m * 23.0);
    float powder = ramp(1.0, 0.0, length(at_m) / mix(0.045, 0.2, crazing) + 0.45 * grain);
    float cloud = 0.3 * crazing * crazing * (1.0 + wide.y + 0.8 * fine.z) * ramp(1.6, 0.0, length(at_m));
    float clear = (1.0 - 0.9 * wide.x) * (1.0 - 0.7 * fine.x) * (1.0 - 0.8 * powder) * (1.0 - cloud);
    return Cracks(at_m, mix(0.05, 0.16, crazing) * (wide.yz + 0.5 * fine.yz), 1.0 - clear);
}
