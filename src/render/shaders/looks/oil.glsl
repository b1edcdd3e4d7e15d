// Black oil. Light interferes in its skin, whose thickness swirls and thins towards the edge.
#define GLOSSY

Look look(Spot spot) {
    Spot swirled = spot;
    swirled.at_m += 0.22 * grain(spot, 0.7).zy * vec2(1.0, -1.0);
    vec3 film = grain(swirled, 0.9);
    float thickness = 1.2 + 2.2 * film.x + 0.6 * grain(swirled, 0.23).x + 1.1 * ramp(0.0, 0.45, spot.inside_m);
    float waves = thickness * (0.8 + 0.3 * spot.facing);
    vec3 colours = cos(2.0 * pi * waves * vec3(1.0, 1.2, 1.42)) * ramp(0.5, 0.15, fwidth(waves));
    float vivid = 0.04 + 0.36 * ramp(0.25, -0.25, film.x + 0.3 * min(spot.inside_m, 1.0) - 0.1);
    return Look(vec3(0.006, 0.005, 0.004), 0.006 * film.yz, 0.14, 0.03 * (1.0 + vivid * colours),
                mix(0.7, 0.97, ramp(0.0, 0.08, spot.inside_m)), 0.065);
}
